//! Seeded random shapes.

use std::f64::consts::TAU;

use carom::{Capsule, Circle, Mask, Polygon, Segment, Shape, Vec2};
use fastrand::Rng;

use crate::course::Figure;
use crate::stage::{circle, rect};

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

/// Often a whole number, since flush faces and exact fits are where faults hide.
pub fn number(rng: &mut Rng, low: f64, high: f64) -> f64 {
    let number = between(rng, low, high);
    if rng.bool() { number.round() } else { number }
}

pub fn vector(rng: &mut Rng, most: f64) -> Vec2 {
    Vec2::new(number(rng, -most, most), number(rng, -most, most))
}

/// A shape with an area, about (0, 0), no wider than `size`.
pub fn full_shape(rng: &mut Rng, size: f64) -> Shape {
    let half = size / 2.0;
    match rng.u8(..6) {
        0 | 1 => {
            let (width, height) = (number(rng, 2.0, size * 0.7), number(rng, 2.0, size * 0.7));
            rect(-width / 2.0, -height / 2.0, width, height)
        }
        2 => circle(0, 0, number(rng, 1.0, half)),
        3 => {
            let end = Vec2::new(0.0, number(rng, 1.0, half / 2.0));
            Capsule::new(-end, end, number(rng, 1.0, half / 2.0)).unwrap().into()
        }
        kind => {
            let corners = rng.usize(3..9);
            let least = if kind == 4 { half } else { half / 3.0 };
            let corner = |index: usize| {
                let angle = TAU * (index as f64 + rng.f64() * 0.4) / corners as f64;
                Vec2::new(between(rng, least, half), 0.0).rotated(angle)
            };
            Polygon::new((0..corners).map(corner)).unwrap().into()
        }
    }
}

pub fn any_shape(rng: &mut Rng, size: f64) -> Shape {
    match rng.u8(..8) {
        0 => Segment::new(vector(rng, size / 2.0), vector(rng, size / 2.0)).unwrap().into(),
        _ => full_shape(rng, size),
    }
}

/// Something to step onto, or too high for that, that begins at `x` on a floor at `y`.
pub fn ledge(rng: &mut Rng, x: f64, y: f64) -> Figure {
    let (width, height) = (between(rng, 1.0, 40.0), between(rng, 0.5, 12.0));
    let (top, right) = (y - height, x + width);
    match rng.u8(..7) {
        0 => Figure::Rect(x, top, width, height * between(rng, 0.2, 1.5)),
        1 => Figure::Circle(x, y - between(rng, -0.8, 1.0) * height, height),
        2 => {
            let (end, radius) = ((right, top + between(rng, -5.0, 5.0)), between(rng, 0.2, 4.0));
            Figure::Capsule((x, top), end, radius)
        }
        3 => Figure::Capsule(
            (x, y),
            (x + between(rng, -9.0, 9.0), top - between(rng, 0.0, 30.0)),
            0.0,
        ),
        4 => {
            Figure::Polygon(vec![(x, y), (x + between(rng, -6.0, 30.0), top - height), (right, y)])
        }
        _ => {
            let shoulder = (x + between(rng, -2.0, 0.4), top + height * between(rng, 0.1, 0.9));
            let crest = (x + width * between(rng, 0.5, 1.0).powi(8).max(0.5 / width), top);
            let back = (right + 1.0, top - between(rng, -0.3, 6.0));
            Figure::Polygon(vec![(x, y), shoulder, crest, back, (right + 1.0, y)])
        }
    }
}

/// Smoothed hills with craters in them.
pub fn hills(rng: &mut Rng, width: u32, height: u32) -> Mask {
    let waves = [0.05, 0.2]
        .map(|most| (between(rng, 0.01, most), between(rng, 0.0, 1.2 / most), rng.f64() * TAU));
    let level = |x: f64| {
        waves.iter().map(|(rate, size, phase)| size * (rate * x + phase).sin()).sum::<f64>()
    };
    let tops: Vec<f64> = (0..width).map(|x| f64::from(height) / 2.0 + level(x.into())).collect();
    let mut mask = Mask::from_fn(width, height, |x, y| f64::from(y) > tops[x as usize]).unwrap();
    for _ in 0..rng.u8(..5) {
        let x = rng.usize(..tops.len());
        let y = tops[x] + between(rng, -10.0, 10.0);
        mask.erase(&Circle::new(x as f64 + rng.f64(), y, between(rng, 2.0, 30.0)).unwrap());
    }
    mask.with_smoothing(rng.u32(2..7)).unwrap()
}
