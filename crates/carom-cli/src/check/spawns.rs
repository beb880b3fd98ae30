//! Spawn points inside walls.

use carom::{Rect, Shape, Vec2, World};
use carom_levels::{Level, Object, name_words};

use super::finding::Finding;
use crate::{Result, output, solids};

const PLAYERS: &str = "player hero start checkpoint entrance respawn";
const SPAWNS: &str = "spawn spawnpoint startpoint playerstart playerspawn";
/// These add nothing to a name: `Spawn Point`, `main player`.
const FILLERS: &str = "point position pos location marker main entity level p";
/// One of these inside a wall may be a ghost or an ambush, so it is only a warning.
const CREATURES: &str = "enemy enemie mob monster npc";
/// An editor's icon is often a little larger than the body that the game gives it.
const TOLERATED_SHARE: f64 = 0.25;
/// An object this many cells across is an area to spawn in, and not a body.
const AREA_CELLS: f64 = 3.0;
/// The size of a cell, in a level without tiles.
const USUAL_CELL: f64 = 32.0;
/// A point on the seam between two walls overlaps neither, so the points around it are tested too.
const NEARBY: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq)]
enum Spawn {
    Player,
    Creature,
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word || word.strip_suffix('s') == Some(known))
}

/// What appears at an object. All words of its names count, so `Player's House Sign` is no spawn.
fn spawn_of(object: &Object) -> Option<Spawn> {
    if object.is_solid() || !object.points().is_empty() {
        return None;
    }
    if matches!(object.name(), "P" | "@") {
        return Some(Spawn::Player);
    }
    let has = |name, list| name_words(name).iter().any(|word| is_among(word, list));
    let is_spawn = |name| {
        let known = |word: &String| [PLAYERS, SPAWNS, FILLERS].iter().any(|it| is_among(word, it));
        name_words(name).iter().all(known) && (has(name, PLAYERS) || has(name, SPAWNS))
    };
    let (name, class, layer) = (object.name(), object.class(), object.layer());
    if [name, class, layer]
        .into_iter()
        .any(|it| name_words(it).last().is_some_and(|it| is_among(it, CREATURES)))
        || has(class, CREATURES)
    {
        return Some(Spawn::Creature);
    }
    // A class says what the object is. A spawn with another name is that creature's.
    let is_player = match (class.is_empty(), name.is_empty()) {
        (true, true) => is_spawn(layer),
        (true, false) => is_spawn(name),
        (false, nameless) => is_spawn(class) && (nameless || has(class, PLAYERS) || is_spawn(name)),
    };
    if is_player { Some(Spawn::Player) } else { is_spawn(class).then_some(Spawn::Creature) }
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

/// The wall that a spawn is well inside, and how deep.
fn penetration<'a>(
    shape: &Shape,
    walls: &World<&'a Object>,
    cell: f64,
) -> Option<(&'a Object, f64)> {
    let bounds = shape.bounds();
    let at = |x: f64, y: f64| {
        Vec2::new(bounds.left() + x * bounds.width(), bounds.top() + y * bounds.height())
    };
    let is_inside = |point: Vec2| {
        let around =
            [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|way| point + Vec2::from(way) * NEARBY);
        around.iter().all(|point| walls.at_point(*point).any())
    };
    let touched = walls.overlapping(shape).all().into_iter().filter_map(|wall| walls.get(wall));
    let depths =
        touched.filter_map(|wall| Some((*wall.data(), carom::contact(shape, &wall)?.depth)));
    let deepest = depths.max_by(|a, b| a.1.total_cmp(&b.1));
    let is_stuck = if bounds.width().max(bounds.height()) > AREA_CELLS * cell {
        // The game picks a free place in an area.
        (0..81).all(|spot| {
            is_inside(at(f64::from(spot % 9) / 10.0 + 0.1, f64::from(spot / 9) / 10.0 + 0.1))
        })
    } else {
        // Seen from above, a character's head is drawn over the wall behind it, so its feet decide.
        let tolerated = TOLERATED_SHARE * bounds.width().min(bounds.height());
        let is_deep = deepest.is_some_and(|it| it.1 > tolerated);
        is_inside(at(0.5, 0.875)) && (is_deep || is_inside(at(0.5, 0.5)))
    };
    let around_center = || {
        Some((
            *walls
                .get(walls.at_point(bounds.center() + Vec2::new(NEARBY, NEARBY)).first()?)?
                .data(),
            0.0,
        ))
    };
    deepest.or_else(around_center).filter(|_| is_stuck)
}

pub fn find(level: &Level, findings: &mut Vec<Finding>, warnings: &mut Vec<String>) -> Result {
    let spawns: Vec<_> =
        level.objects().iter().filter_map(|it| Some((it, spawn_of(it)?))).collect();
    if spawns.is_empty() {
        return Ok(());
    }
    let walls = solids::walls(level)?;
    let cell = solids::of(level).find_map(|object| match object.shape() {
        Shape::TileMap(map) if object.id().is_empty() => {
            Some(map.cell_size().x.max(map.cell_size().y))
        }
        _ => None,
    });
    for (object, spawn) in spawns {
        for (position, shape) in places(object)? {
            let Some((wall, depth)) = penetration(&shape, &walls, cell.unwrap_or(USUAL_CELL))
            else {
                continue;
            };
            let how_deep = if depth >= 0.05 { format!("{depth:.1} px ") } else { String::new() };
            let (what, wall) = (solids::describe(object), solids::describe(wall));
            let message = format!("{what} is {how_deep}inside {wall}");
            if spawn == Spawn::Player {
                findings.push(Finding { kind: "spawn-in-wall", message, position: Some(position) });
            } else {
                warnings.push(format!("{message}, at {}", output::point(position)));
            }
        }
    }
    Ok(())
}
