//! Spawn points inside walls.

use carom::{Rect, Shape, Vec2};
use carom_levels::{Level, Object};

use super::finding::Finding;
use crate::{Result, output, terrain};

const SPAWN_WORDS: [&str; 9] =
    ["spawn", "player", "hero", "start", "checkpoint", "entrance", "enemy", "monster", "npc"];
/// An editor's icon is often a little larger than the body that the game gives it.
const TOLERATED_SHARE: f64 = 0.25;

fn is_spawn(object: &Object) -> bool {
    let says = |name: &str| SPAWN_WORDS.iter().any(|word| name.to_lowercase().contains(word));
    let names = [object.name(), object.class(), object.layer()];
    // A patrol's path or a region is no place to stand.
    let is_region = ["area", "zone", "region", "path", "trigger"]
        .iter()
        .any(|word| names[..2].iter().any(|name| name.to_lowercase().contains(word)));
    let is_place = !object.is_solid() && object.points().is_empty() && !is_region;
    is_place && (names.into_iter().any(says) || matches!(object.name(), "P" | "@" | "Mob"))
}

/// The places that an object marks, with its shape at each: one, or one for each of its cells.
fn places(object: &Object) -> Result<Vec<(Vec2, Shape)>> {
    let Shape::TileMap(map) = object.shape() else {
        return Ok(vec![(
            object.position(),
            object.shape().at(object.position(), object.angle())?.to_shape()?,
        )]);
    };
    if !object.id().is_empty() {
        return Ok(vec![(object.position(), object.bounds().into())]);
    }
    let size = map.cell_size();
    let place = |(column, row): (i32, i32)| {
        let corner =
            object.position() + Vec2::new(f64::from(column) * size.x, f64::from(row) * size.y);
        Ok((corner, Rect::new(corner.x, corner.y, size.x, size.y)?.into()))
    };
    map.cells().map(|(cell, _)| place(cell)).collect()
}

pub fn find(level: &Level) -> Result<Vec<Finding>> {
    let spawns: Vec<&Object> = level.objects().iter().filter(|object| is_spawn(object)).collect();
    if spawns.is_empty() {
        return Ok(Vec::new());
    }
    let walls = terrain::walls(level)?;
    let mut findings = Vec::new();
    for spawn in spawns {
        for (position, shape) in places(spawn)? {
            let size = shape.bounds().size();
            // A point on the seam between two walls touches both and overlaps neither.
            let probe = if size == Vec2::ZERO { shape.inflated(1e-3)? } else { shape };
            let tolerated = (TOLERATED_SHARE * size.x.min(size.y)).max(1.5e-3);
            let touched = walls.overlapping(&probe).all();
            let mut deepest: Option<(f64, &Object)> = None;
            for wall in touched.iter().map(|wall| walls.body(*wall)) {
                let wall = wall?;
                let depth = carom::contact(&probe, &wall).map_or(0.0, |contact| contact.depth);
                deepest =
                    deepest.filter(|deepest| deepest.0 >= depth).or(Some((depth, *wall.data())));
            }
            let Some((depth, wall)) = deepest else { continue };
            let around = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
                .map(|way| probe.bounds().center() + Vec2::from(way) * 5e-4);
            if depth > tolerated || around.iter().all(|point| walls.at_point(*point).any()) {
                let (spawn, wall) = (terrain::describe(spawn), terrain::describe(wall));
                let depth = output::rounded((depth * 100.0).round() / 100.0);
                let how_deep = if depth > 0.0 { format!("{depth} px ") } else { String::new() };
                let message = format!("{spawn} is {how_deep}inside a wall: {wall}");
                findings.push(Finding { kind: "spawn_in_wall", message, position: Some(position) });
            }
        }
    }
    Ok(findings)
}
