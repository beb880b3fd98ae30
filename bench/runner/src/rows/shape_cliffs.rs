//! Queries on shapes of many pieces. The rival is the same query in its easy case.

use std::f64::consts::TAU;
use std::hint::black_box;

use carom::{
    Body, Capsule, Event, Hitbox, Hurtbox, Mask, Polygon, Shape, Slide, TileMap, Vec2, World,
};
use scenes::Contender;

use super::{CAROM, Row};
use crate::race::Race;

/// Each query is made from this many sides.
const SIDES: usize = 32;

pub fn rows() -> Vec<Row> {
    let turned = |name: &str, contender: fn(&str, f64) -> Contender| {
        Row::new(format!("layouts/{name}"), move || {
            Race::new(contender(CAROM, 0.3), SIDES).against(contender("not turned", 0.0))
        })
    };
    let inside = |name: &str, shape: fn() -> Shape| {
        Row::new(format!("layouts/{name}"), move || {
            Race::new(rays(CAROM, shape(), 500.0), SIDES).against(rays(
                "from outside",
                shape(),
                1200.0,
            ))
        })
    };
    vec![
        turned("turned-mask-contact", contacts),
        turned("turned-mask-strike", strikes),
        inside("ray-inside-polygon", star),
        inside("ray-inside-tiles", full_map),
        Row::new("layouts/move-inside-mask", || {
            let as_polygon = hills().outline(1.0).unwrap().unwrap();
            Race::new(buried_moves(CAROM, hills().into()), SIDES)
                .against(buried_moves("inside a polygon", as_polygon.into()))
        }),
    ]
}

/// Points on a circle around (0, 0).
fn around(radius: f64) -> impl Iterator<Item = Vec2> {
    (0..SIDES)
        .map(move |side| Vec2::new(radius, 0.0).rotated(0.1 + TAU * side as f64 / SIDES as f64))
}

/// A disc with five lobes in a frame of 128 pixels, centred on (0, 0).
fn sprite() -> Mask {
    let is_set = |x, y| {
        let (x, y) = (f64::from(x) - 63.5, f64::from(y) - 63.5);
        x.hypot(y) < 54.0 + 8.0 * (5.0 * y.atan2(x)).sin()
    };
    Mask::from_fn(128, 128, is_set).unwrap().translated((-64, -64)).unwrap()
}

fn contacts(name: &str, angle: f64) -> Contender {
    let mask = sprite();
    Contender::repeating(name, 4, move || {
        let contact = |position| carom::contact(&mask, &mask.at(position, angle).unwrap());
        around(90.0).filter_map(contact).count()
    })
}

fn strikes(name: &str, angle: f64) -> Contender {
    let mask = sprite();
    Contender::repeating(name, 4, move || {
        let strike = |position| {
            let mut world = World::new();
            let victim = world.add(&mask, ()).unwrap();
            let attacker = world.add(Body::new(&mask).position(position).angle(angle), ()).unwrap();
            world.set_hurtbox(victim, Hurtbox::new(&mask)).unwrap();
            world.set_hitbox(attacker, Hitbox::new(&mask)).unwrap();
            world.end_frame().iter().filter_map(Event::strike).count()
        };
        around(90.0).map(strike).sum()
    })
}

/// A concave polygon of 1,000 points, 1,600 across.
fn star() -> Shape {
    let point =
        |i: u32| Vec2::new(800.0 + f64::from(i % 2 * 40), 0.0).rotated(TAU * f64::from(i) / 1000.0);
    Polygon::new((0..1000).map(point)).unwrap().into()
}

/// 100 by 100 full tiles, centred on (0, 0).
fn full_map() -> Shape {
    let map = TileMap::from_rows(vec!["#".repeat(100); 100], (16, 16)).unwrap();
    map.translated((-800, -800)).unwrap().into()
}

/// Rays toward (0, 0), from this far away.
fn rays(name: &str, shape: Shape, distance: f64) -> Contender {
    let origins: Vec<_> = around(distance).collect();
    Contender::repeating(name, 16, move || {
        origins
            .iter()
            .filter_map(|&origin| black_box(carom::raycast(origin, -origin, &shape)))
            .count()
    })
}

fn surface(x: f64) -> f64 {
    100.0 + 30.0 * (x * 0.03).sin()
}

fn hills() -> Mask {
    Mask::from_fn(1200, 400, |x, y| f64::from(y) > surface(x.into())).unwrap()
}

/// A capsule 48 high begins each move buried to its middle. Counts the moves that get out.
fn buried_moves(name: &str, ground: Shape) -> Contender {
    let mut world = World::new();
    world.add_solid(ground, ()).unwrap();
    let digger = world.add_actor(Capsule::new((0, -12), (0, 12), 12.0).unwrap(), ()).unwrap();
    Contender::repeating(name, 4, move || {
        let gets_out = |&place: &usize| {
            let x = 100.3 + 31.0 * place as f64;
            world.set_position(digger, (x, surface(x))).unwrap();
            !world.move_and_slide(digger, (1, 0), Slide::new()).unwrap().stuck()
        };
        (0..SIDES).filter(gets_out).count()
    })
}
