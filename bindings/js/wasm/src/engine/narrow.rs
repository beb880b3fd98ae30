//! Questions about two shapes.

use carom::{AsShape, Hit, Tile, Vec2};

use super::shape_codec::ShapeArg;
use crate::wire::Result;

export!(
    narrow_overlap,
    narrow_contact,
    narrow_distance,
    narrow_sweep,
    narrow_sweep_both,
    narrow_raycast
);
export!(narrow_rebound, narrow_push_apart);

fn narrow_overlap(a: ShapeArg, b: ShapeArg) -> bool {
    carom::overlaps(&a, &b)
}

fn narrow_contact(a: ShapeArg, b: ShapeArg) -> Option<(Vec2, f64, Vec2)> {
    carom::contact(&a, &b).map(|contact| (contact.normal, contact.depth, contact.point))
}

fn narrow_distance(a: ShapeArg, b: ShapeArg) -> f64 {
    carom::distance(&a, &b)
}

type LoneHit = (Hit, Option<Tile>);

/// A hit, and the tile in its cell of the first of `shapes` that has one.
fn with_tile(hit: Option<Hit>, shapes: &[&ShapeArg]) -> Option<LoneHit> {
    let tile = |cell| shapes.iter().map(|it| it.placed()).find_map(|it| it.tile(cell)).cloned();
    hit.map(|hit| (hit, hit.cell.and_then(tile)))
}

fn narrow_sweep(a: ShapeArg, delta: Vec2, b: ShapeArg) -> Result<Option<LoneHit>> {
    Ok(with_tile(carom::sweep(&a, delta.checked("delta")?, &b), &[&b, &a]))
}

fn narrow_sweep_both(
    a: ShapeArg,
    delta_a: Vec2,
    b: ShapeArg,
    delta_b: Vec2,
) -> Result<Option<LoneHit>> {
    let (delta_a, delta_b) = (delta_a.checked("deltaA")?, delta_b.checked("deltaB")?);
    Ok(with_tile(carom::sweep_both(&a, delta_a, &b, delta_b), &[&b, &a]))
}

fn narrow_raycast(origin: Vec2, delta: Vec2, b: ShapeArg) -> Result<Option<LoneHit>> {
    Ok(with_tile(carom::raycast(origin.checked("origin")?, delta.checked("delta")?, &b), &[&b]))
}

fn narrow_rebound(
    velocity_a: Vec2,
    velocity_b: Vec2,
    normal: Vec2,
    masses: (f64, f64),
    restitution: f64,
) -> carom::Result<(Vec2, Vec2)> {
    carom::rebound(velocity_a, velocity_b, normal, masses, restitution)
}

fn narrow_push_apart(a: ShapeArg, b: ShapeArg, masses: (f64, f64)) -> carom::Result<(Vec2, Vec2)> {
    carom::push_apart(&a, &b, masses)
}
