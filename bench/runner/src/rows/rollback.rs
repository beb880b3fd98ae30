//! Save a level full of characters, and go back to an earlier frame.

use std::hint::black_box;

use carom::{Body, Vec2, Watch, World};
use scenes::{Contender, Level, Round};

use super::moves::{add_rects, add_tile_map, pixels, rect};
use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("rollback/snapshot", || race(add_tile_map)),
        Row::new("rollback/snapshot-solids", || race(add_rects)),
    ]
}

fn race(add_solids: fn(&mut World, &Level)) -> Race {
    let (level, mut world) = (Level::generate(), World::new());
    add_solids(&mut world, &level);
    let body = Body::new(rect([0.0; 2], Level::CHARACTER_HALF_SIZE)).layer("character");
    let starts: Vec<Vec2> = level.characters.iter().map(|it| pixels(it.center)).collect();
    let add = |&start: &Vec2| world.add_actor(body.clone().position(start), ()).unwrap();
    let actors: Vec<_> = starts.iter().map(add).collect();
    world.watch("character", "character", Watch::new()).unwrap();
    world.end_frame();

    let (earlier, count) = (world.snapshot(), actors.len());
    let carom = Contender::new(CAROM, move || {
        let mut round = Round::default();
        for _ in 0..Level::ROLLBACKS {
            for (&actor, character) in actors.iter().zip(&level.characters) {
                world.move_and_stop(actor, pixels(character.velocity)).unwrap();
            }
            world.end_frame();
            round.lap(|| {
                black_box(world.snapshot());
                world.restore(&earlier);
                0
            });
            let positions = world.positions(&actors).unwrap();
            round.count += positions.iter().zip(&starts).filter(|(now, then)| now == then).count();
        }
        round
    });
    Race::new(carom, count).against_peers("rollback/snapshot")
}
