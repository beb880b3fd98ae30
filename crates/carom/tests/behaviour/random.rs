//! Seeded random shapes.

use std::f64::consts::TAU;

use carom::{Capsule, Polygon, Segment, Shape, Vec2};
use fastrand::Rng;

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
