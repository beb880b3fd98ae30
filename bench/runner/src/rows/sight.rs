//! Visibility polygons, rays in bulk and occupancy grids, in the dungeon.

use std::f64::consts::TAU;
use std::hint::black_box;

use carom::{Rect, Vec2, World};
use scenes::frames::SightLines;
use scenes::{Contender, Dungeon, Eyes, TILE};

use super::frames::tiled;
use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    let dungeon = || tiled(&Dungeon::generate().rows);
    let race = move |world| Race::new(visibility(CAROM, world), Eyes::COUNT);
    vec![
        // The fan cuts corners, so its area is a little off.
        Row::new("sight/visibility-fan", move || {
            race(dungeon()).against(fan(dungeon())).tolerance(0.02)
        }),
        Row::new("sight/visibility", move || {
            race(dungeon()).against_peers("sight/visibility").tolerance(1e-3)
        }),
        Row::new("sight/visibility-large-map", move || {
            let rows: Vec<_> = Dungeon::generate().rows.iter().map(|row| row.repeat(16)).collect();
            let large = tiled(&vec![rows; 16].concat());
            race(large).against(visibility("a map 256 times smaller", dungeon()))
        }),
        Row::new("sight/raycast-many", move || raycast_many(dungeon())),
        Row::new("sight/occupancy", move || occupancy(dungeon())),
    ]
}

/// Counts the area that the eyes see, from the outline that `see` gives for each.
fn lit_area(name: &str, mut see: impl FnMut(Vec2, &mut Vec<Vec2>) + 'static) -> Contender {
    let (eyes, mut outline) = (Eyes::new(&Dungeon::generate()), Vec::new());
    Contender::repeating(name, 3, move || {
        let areas = eyes.places.iter().map(|&eye| {
            see(eye.into(), &mut outline);
            Eyes::area(outline.iter().map(|corner| [corner.x, corner.y]))
        });
        areas.sum()
    })
}

fn visibility(name: &str, world: World) -> Contender {
    lit_area(name, move |eye, outline| world.visibility(eye, Eyes::RADIUS).unwrap().fill(outline))
}

fn fan(world: World) -> Contender {
    let ray = |at| Vec2::new(Eyes::RADIUS, 0.0).rotated(TAU * f64::from(at) / 360.0);
    let rays: Vec<_> = (0..360).map(ray).collect();
    lit_area("a fan of 360 rays", move |eye, outline| {
        outline.clear();
        let end = |&ray| world.raycast(eye, ray).first().map_or(eye + ray, |hit| hit.point);
        outline.extend(rays.iter().map(end));
    })
}

fn raycast_many(world: World) -> Race {
    let rays = SightLines::new(&Dungeon::generate()).rays[..2000].to_vec();
    let (origins, deltas): (Vec<_>, Vec<_>) = rays.iter().copied().unzip();
    let (same, mut fractions) = (world.clone(), Vec::new());
    let carom = Contender::repeating(CAROM, 20, move || {
        world.raycast_many(&origins, &deltas).unwrap().fill(&mut fractions);
        fractions.iter().filter(|fraction| fraction.is_finite()).count()
    });
    Race::new(carom, 2000).against(Contender::repeating("a loop of raycast", 20, move || {
        rays.iter().filter_map(|&(origin, delta)| same.raycast(origin, delta).first()).count()
    }))
}

fn occupancy(world: World) -> Race {
    const CELLS: usize = Dungeon::SIDE * Dungeon::SIDE;
    let (side, same) = (TILE * Dungeon::SIDE as f64, world.clone());
    let area = Rect::new(0.0, 0.0, side, side).unwrap();
    let carom = Contender::repeating(CAROM, 20, move || {
        black_box(world.occupancy(area, (TILE, TILE)).unwrap().mask()).count() as usize
    });
    Race::new(carom, CELLS).against(Contender::repeating("a loop of overlapping", 20, move || {
        let is_blocked = |at: &usize| {
            let [x, y] = [at % Dungeon::SIDE, at / Dungeon::SIDE].map(|index| TILE * index as f64);
            same.overlapping(&Rect::new(x, y, TILE, TILE).unwrap()).any()
        };
        (0..CELLS).filter(is_blocked).count()
    }))
}
