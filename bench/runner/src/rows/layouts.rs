//! Layouts that make simple indexes quadratic. The rival is carom itself, on as many bodies in
//! sixteen worlds, so the ratio is near 1 for a linear cost and near 1/16 for a quadratic one.

use std::f64::consts::TAU;
use std::hint::black_box;

use carom::{Body, Circle, Polygon, Rect, Segment, Shape, Vec2, World};
use scenes::{Contender, Rng};

use super::{CAROM, Row};
use crate::race::Race;

const PARTS: usize = 16;
const LAPS: usize = 4;

/// The shape and position of a body, given its number and how many there are.
type Layout = fn(&mut Rng, f64, f64) -> (Shape, Vec2);

fn square(side: f64) -> Shape {
    Rect::new(0.0, 0.0, side, side).unwrap().into()
}

fn swarm(rng: &mut Rng, count: f64, side: f64) -> (Shape, Vec2) {
    (square(side), rng.point(0.0, 2.0 * side * count.sqrt()).into())
}

const LAYOUTS: &[(&str, Layout)] = &[
    ("row", |rng, _, count| (square(16.0), Vec2::new(rng.between(0.0, 32.0 * count), 0.0))),
    ("column", |rng, _, count| (square(16.0), Vec2::new(0.0, rng.between(0.0, 32.0 * count)))),
    ("diagonal", |rng, _, count| {
        (square(16.0), Vec2::new(1.0, 1.0) * rng.between(0.0, 32.0 * count))
    }),
    ("thin-diagonals", |_, number, count| {
        let segment = Segment::new((0.0, 0.0), (4.0 * count, 4.0 * count)).unwrap();
        (segment.into(), Vec2::new(number, -number))
    }),
    ("one-giant", |rng, number, count| match number {
        0.0 => (square(40.0 * count.sqrt()), Vec2::ZERO),
        _ => swarm(rng, count, 16.0),
    }),
    ("two-crowds", |rng, number, count| {
        let (shape, position) = swarm(rng, count / 2.0, 16.0);
        (shape, position + Vec2::new(1e12, -1e9) * (number % 2.0))
    }),
    ("two-scales", |rng, number, count| match number % 2.0 {
        0.0 => swarm(rng, count / 2.0, 0.01),
        _ => swarm(rng, count / 2.0, 1e5),
    }),
];

pub fn rows() -> Vec<Row> {
    let row = |&(name, layout): &(&str, Layout)| {
        Row::new(format!("layouts/{name}"), move || race(64_000, move |count| pairs(layout, count)))
    };
    let mut rows: Vec<_> = LAYOUTS.iter().map(row).collect();
    rows.push(Row::new("layouts/large-polygon", || race(10_000, large_polygon)));
    rows
}

fn race<Work: FnMut() -> usize + 'static>(size: usize, set_up: impl Fn(usize) -> Work) -> Race {
    let mut parts: Vec<_> = (0..PARTS).map(|_| set_up(size / PARTS)).collect();
    let in_parts = move || parts.iter_mut().map(|part| part()).sum();
    Race::new(Contender::repeating(CAROM, LAPS, set_up(size)), size)
        .against(Contender::repeating("carom in 16 parts", LAPS, in_parts))
        .tolerance(0.1)
}

/// Sets every position, and lists the pairs.
fn pairs(layout: Layout, count: usize) -> impl FnMut() -> usize {
    let (mut world, mut rng, mut pairs) = (World::new(), Rng(5), Vec::new());
    let (shapes, positions): (Vec<_>, Vec<_>) =
        (0..count).map(|i| layout(&mut rng, i as f64, count as f64)).unzip();
    let handles: Vec<_> = shapes.into_iter().map(|shape| world.add(shape, ()).unwrap()).collect();
    move || {
        world.set_positions(&handles, &positions).unwrap();
        world.pairs().fill(&mut pairs);
        black_box(&pairs).len()
    }
}

/// Makes a wavy ring of so many points, and finds which of as many circles touch it.
fn large_polygon(points: usize) -> impl FnMut() -> usize {
    let on_rim = move |i: usize| {
        Vec2::new(points as f64 + (i % 2 * 8) as f64, 0.0).rotated(TAU * i as f64 / points as f64)
    };
    move || {
        let mut world = World::new();
        world.add(Polygon::new((0..points).map(on_rim)).unwrap(), ()).unwrap();
        for i in 0..points {
            world
                .add(Body::new(Circle::new(0.0, 0.0, 2.0).unwrap()).position(on_rim(i)), ())
                .unwrap();
        }
        world.pairs().all().len()
    }
}
