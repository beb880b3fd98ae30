//! Tests of the pieces that shapes are made of, which no public call shows.

mod pieces;
mod polygons;

use super::{Piece, Placed};
use crate::math::{Aabb, SweptAabb, Vec2};

fn pieces_along<'a>(shape: &Placed<'a>, swept_aabb: &SweptAabb) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    shape.visit_pieces(swept_aabb, &mut |piece| {
        pieces.push(*piece);
        1.0
    });
    pieces
}

fn all_pieces<'a>(shape: &Placed<'a>) -> Vec<Piece<'a>> {
    pieces_along(shape, &SweptAabb::still(Aabb::at(Vec2::ZERO).inflated(f64::INFINITY)))
}

/// A spiky outline around the origin, which cannot cross itself.
fn star(random: &mut fastrand::Rng, points: u32, radius: f64) -> Vec<Vec2> {
    let spike =
        |index| Vec2::RIGHT.rotated(f64::from(index) / f64::from(points) * std::f64::consts::TAU);
    (0..points).map(|index| spike(index) * radius * (0.2 + random.f64())).collect()
}
