//! Characters that walk about a platformer level, with snapping and steps on.

use carom::{Body, Rect, Tile, TileMap, Vec2, Walk, World};
use scenes::{Contender, Level, Moved, Round};

use super::{CAROM, Row};
use crate::race::Race;

const TILE: f64 = 16.0;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("moves/characters", || race(add_tile_map)),
        Row::new("moves/characters-solids", || race(add_rects)),
    ]
}

/// The level counts tiles upward, and carom pixels downward.
pub fn pixels([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x, -y) * TILE
}

pub fn rect(center: [f64; 2], half_size: [f64; 2]) -> Rect {
    Rect::from_center(pixels(center), Vec2::from(half_size) * 2.0 * TILE).unwrap()
}

pub fn add_tile_map(world: &mut World, level: &Level) {
    let (mut map, full) = (TileMap::new((TILE, TILE)).unwrap(), Tile::full());
    for (y, row) in (0..).zip(&level.solid) {
        for (x, _) in (0..).zip(row).filter(|(_, is_solid)| **is_solid) {
            map.set((x, -y - 1), Some(&full)).unwrap();
        }
    }
    world.add_solid(map, ()).unwrap();
}

pub fn add_rects(world: &mut World, level: &Level) {
    for (center, half_size) in level.rectangles() {
        world.add_solid(rect(center, half_size), ()).unwrap();
    }
}

fn race(add_solids: fn(&mut World, &Level)) -> Race {
    let (level, mut world) = (Level::generate(), World::new());
    add_solids(&mut world, &level);
    let body = Body::new(rect([0.0; 2], Level::CHARACTER_HALF_SIZE));
    let starts: Vec<_> =
        level.characters.iter().map(|character| pixels(character.center)).collect();
    let actors: Vec<_> =
        starts.iter().map(|_| world.add_actor(body.clone(), ()).unwrap()).collect();
    let moves = actors.len() * Level::FRAMES;
    let walk = Walk::new().snap_distance(TILE / 4.0).step_height(TILE / 4.0);
    let carom = Contender::new(CAROM, move || {
        world.set_positions(&actors, &starts).unwrap();
        let mut round = Round::default();
        round.lap(|| {
            level.play(|i, character| {
                let moved =
                    world.move_and_walk(actors[i], pixels(character.velocity), walk).unwrap();
                let by = (moved.position() - pixels(character.center)) / TILE;
                Moved { by: [by.x, -by.y], grounded: moved.on_floor() }
            })
        });
        round
    });
    // Box2D moves a capsule and both peers keep a skin, so they only roughly agree with carom on
    // how often characters are on the ground.
    Race::new(carom, moves).against_peers("moves/characters").tolerance(0.15)
}
