//! Sight and free space.

use crate::filter::{CaromFilter, carom_default_filter, carom_default_solids_filter, query};
use crate::pointers::{Buffer, OptionalOut, Out, read, slice};
use crate::shape::{CaromShape, ShapeArg};
use crate::status::{CaromStatus, call};
use crate::types::{CaromRect, CaromVec2, CaromWorld};

/// Casts `count` rays, and writes the fraction of each one's first hit, or INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_raycast_many(
    world: CaromWorld,
    origins: *const CaromVec2,
    deltas: *const CaromVec2,
    count: usize,
    filter: *const CaromFilter,
    fractions: *mut f64,
) -> CaromStatus {
    call(|| {
        let (origins, deltas) =
            (slice(origins, count, "origins")?, slice(deltas, count, "deltas")?);
        query(world, (filter, carom_default_filter), |state, filter| {
            let rays =
                filter.apply(state.world.raycast_many(origins, deltas)?).one_way(filter.one_way);
            let mut written = 0;
            Buffer::new(fractions, count, &raw mut written)?.fill(rays.fractions().into_iter())
        })
    })
}

/// The outline of all that an eye sees within `radius`, and within `fov` radians about the angle
/// `direction`. `CAROM_TAU` sees all around.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_visibility(
    world: CaromWorld,
    x: f64,
    y: f64,
    radius: f64,
    direction: f64,
    fov: f64,
    filter: *const CaromFilter,
    corners: *mut CaromVec2,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        query(world, (filter, carom_default_solids_filter), |state, filter| {
            let sight =
                filter.apply(state.world.visibility((x, y), radius)?).cone(direction, fov)?;
            let outline = sight.one_way(filter.one_way).outline();
            Buffer::new(corners, capacity, count)?.fill(outline.into_iter().map(Into::into))
        })
    })
}

/// The position nearest to (x, y) at which a shape overlaps nothing, if there is one `within` that
/// distance, which may be INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_free_spot(
    world: CaromWorld,
    shape: *const CaromShape,
    x: f64,
    y: f64,
    within: f64,
    filter: *const CaromFilter,
    spot: *mut CaromVec2,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        let shape = ShapeArg::read(shape, "shape")?;
        query(world, (filter, carom_default_solids_filter), |state, filter| {
            let first = filter
                .apply(state.world.free_spot(&shape.placed()?, (x, y))?)
                .within(within)?
                .first();
            OptionalOut::new(spot, found)?.set(first.map(Into::into))
        })
    })
}

/// A new mask with a pixel for each cell of a grid over `area`. It is set where `shape`, placed at the
/// cell's middle, overlaps something. A NULL shape is the cell itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_occupancy(
    world: CaromWorld,
    area: *const CaromRect,
    cell_width: f64,
    cell_height: f64,
    shape: *const CaromShape,
    filter: *const CaromFilter,
    mask: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        let shape = (!shape.is_null()).then(|| ShapeArg::read(shape, "shape")).transpose()?;
        let shape = shape.as_ref().map(ShapeArg::placed).transpose()?;
        query(world, (filter, carom_default_solids_filter), |state, filter| {
            let grid = filter.apply(
                state.world.occupancy(read(area, "area")?.checked()?, (cell_width, cell_height))?,
            );
            Out::new(mask, "mask")?.set(CaromShape::store(
                shape.as_ref().map_or(grid, |shape| grid.shape(shape)).mask(),
            )?)
        })
    })
}
