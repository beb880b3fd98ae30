//! Tests between two shapes, with no world.

use carom::{Hit, Vec2};

use crate::pointers::{OptionalOut, Out, read};
use crate::shape::{CaromShape, ShapeArg};
use crate::status::{CaromStatus, Result, call};
use crate::types::{CaromContact, CaromHit, CaromVec2};

#[inline]
unsafe fn both<R>(
    a: *const CaromShape,
    b: *const CaromShape,
    test: impl FnOnce(&carom::Placed, &carom::Placed) -> R,
) -> Result<R> {
    let (a, b) = (ShapeArg::read(a, "a")?, ShapeArg::read(b, "b")?);
    Ok(test(&a.placed()?, &b.placed()?))
}

fn without_body(hit: Option<Hit>) -> Option<CaromHit> {
    hit.map(|hit| CaromHit::new(&hit, 0))
}

/// Whether two shapes overlap. Touching is not overlapping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_overlaps(
    a: *const CaromShape,
    b: *const CaromShape,
    overlaps: *mut bool,
) -> CaromStatus {
    call(|| Out::new(overlaps, "overlaps")?.set(both(a, b, |a, b| carom::overlaps(a, b))?))
}

/// How two shapes overlap, if they do. Wherever a call has `found`, the result before it may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_contact(
    a: *const CaromShape,
    b: *const CaromShape,
    contact: *mut CaromContact,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        OptionalOut::new(contact, found)?
            .set(both(a, b, |a, b| carom::contact(a, b))?.map(Into::into))
    })
}

/// The gap between two shapes: 0 when they touch or overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_distance(
    a: *const CaromShape,
    b: *const CaromShape,
    distance: *mut f64,
) -> CaromStatus {
    call(|| Out::new(distance, "distance")?.set(both(a, b, |a, b| carom::distance(a, b))?))
}

/// The first hit of `a` on `b`, as `a` moves by (dx, dy).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_sweep(
    a: *const CaromShape,
    dx: f64,
    dy: f64,
    b: *const CaromShape,
    hit: *mut CaromHit,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        let delta = Vec2::new(dx, dy).checked("delta")?;
        OptionalOut::new(hit, found)?
            .set(without_body(both(a, b, |a, b| carom::sweep(a, delta, b))?))
    })
}

/// The first hit of `a` on `b`, as both move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_sweep_both(
    a: *const CaromShape,
    a_dx: f64,
    a_dy: f64,
    b: *const CaromShape,
    b_dx: f64,
    b_dy: f64,
    hit: *mut CaromHit,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        let (of_a, of_b) =
            (Vec2::new(a_dx, a_dy).checked("delta_a")?, Vec2::new(b_dx, b_dy).checked("delta_b")?);
        OptionalOut::new(hit, found)?
            .set(without_body(both(a, b, |a, b| carom::sweep_both(a, of_a, b, of_b))?))
    })
}

/// The first hit on a shape of the ray from (x, y) to (x + dx, y + dy).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_shape_raycast(
    x: f64,
    y: f64,
    dx: f64,
    dy: f64,
    shape: *const CaromShape,
    hit: *mut CaromHit,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        let (origin, delta) =
            (Vec2::new(x, y).checked("origin")?, Vec2::new(dx, dy).checked("delta")?);
        let first = carom::raycast(origin, delta, &ShapeArg::read(shape, "shape")?.placed()?);
        OptionalOut::new(hit, found)?.set(without_body(first))
    })
}

/// The shifts that part two shapes, split by inverse mass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_push_apart(
    a: *const CaromShape,
    b: *const CaromShape,
    mass_a: f64,
    mass_b: f64,
    shift_a: *mut CaromVec2,
    shift_b: *mut CaromVec2,
) -> CaromStatus {
    call(|| {
        let (out_a, out_b) = (Out::new(shift_a, "shift_a")?, Out::new(shift_b, "shift_b")?);
        let (first, second) = both(a, b, |a, b| carom::push_apart(a, b, (mass_a, mass_b)))??;
        out_a.set(first.into()).and(out_b.set(second.into()))
    })
}

/// Replaces two velocities with those after a collision. The normal points from `b` toward `a`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_rebound(
    velocity_a: *mut CaromVec2,
    velocity_b: *mut CaromVec2,
    normal_x: f64,
    normal_y: f64,
    mass_a: f64,
    mass_b: f64,
    restitution: f64,
) -> CaromStatus {
    call(|| {
        let (a, b) = (read(velocity_a, "velocity_a")?, read(velocity_b, "velocity_b")?);
        let (a, b) = carom::rebound(a, b, (normal_x, normal_y), (mass_a, mass_b), restitution)?;
        Out::optional(velocity_a).set(a.into()).and(Out::optional(velocity_b).set(b.into()))
    })
}
