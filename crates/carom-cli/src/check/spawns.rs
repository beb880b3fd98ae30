//! Spawn points inside walls.

use carom::{Rect, Shape, Vec2, World};
use carom_levels::{Level, Object};

use super::finding::Finding;
use crate::{Result, output, terrain};

const SPAWNS: [&str; 6] = ["spawn", "player", "hero", "start", "checkpoint", "entrance"];
/// One of these inside a wall may be a ghost or an ambush, so it is only a warning.
const CREATURES: [&str; 5] = ["enemy", "enemies", "mob", "monster", "npc"];
const REGIONS: [&str; 7] = ["area", "zone", "region", "path", "trigger", "bound", "camera"];
/// An editor's icon is often a little larger than the body that the game gives it.
const TOLERATED_SHARE: f64 = 0.25;
/// A point on the seam between two walls overlaps neither, so the points around it are tested too.
const NEARBY: f64 = 1e-3;

fn says(names: &[&str], words: &[&str]) -> bool {
    names
        .iter()
        .map(|name| name.to_lowercase())
        .any(|name| words.iter().any(|it| name.contains(it)))
}

fn marks(object: &Object, words: &[&str]) -> bool {
    let names = [object.name(), object.class(), object.layer()];
    // A patrol's path or a region is no place to stand.
    let is_place = !object.is_solid() && object.points().is_empty() && !says(&names, &REGIONS);
    is_place && says(&names, words)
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

/// The wall that a shape is well inside, and how deep.
fn buried<'a>(shape: &Shape, walls: &World<&'a Object>) -> Option<(&'a Object, f64)> {
    let (center, size) = (shape.bounds().center(), shape.bounds().size());
    let touched = walls.overlapping(shape).all().into_iter().filter_map(|wall| walls.get(wall));
    let depths =
        touched.filter_map(|wall| Some((*wall.data(), carom::contact(shape, &wall)?.depth)));
    let deepest = depths.max_by(|a, b| a.1.total_cmp(&b.1));
    let around = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|way| center + Vec2::from(way) * NEARBY);
    if around.iter().all(|point| walls.at_point(*point).any()) {
        return deepest
            .or_else(|| Some((*walls.get(walls.at_point(around[0]).first()?)?.data(), 0.0)));
    }
    deepest.filter(|deepest| deepest.1 > TOLERATED_SHARE * size.x.min(size.y))
}

pub fn find(level: &Level, findings: &mut Vec<Finding>, warnings: &mut Vec<String>) -> Result {
    let is_spawn = |object: &Object| {
        marks(object, &SPAWNS) || (matches!(object.name(), "P" | "@") && !object.is_solid())
    };
    let mut marked =
        level.objects().iter().filter(|it| is_spawn(it) || marks(it, &CREATURES)).peekable();
    if marked.peek().is_none() {
        return Ok(());
    }
    let walls = terrain::walls(level)?;
    for object in marked {
        for (position, shape) in places(object)? {
            let Some((wall, depth)) = buried(&shape, &walls) else { continue };
            let how_deep = if depth >= 0.05 { format!("{depth:.1} px ") } else { String::new() };
            let (what, wall) = (terrain::describe(object), terrain::describe(wall));
            let message = format!("{what} is {how_deep}inside {wall}");
            if is_spawn(object) {
                findings.push(Finding { kind: "spawn_in_wall", message, position: Some(position) });
            } else {
                warnings.push(format!("{message}, at {}", output::point(position)));
            }
        }
    }
    Ok(())
}
