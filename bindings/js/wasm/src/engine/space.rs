//! Sight and free space.

use std::f64::consts::TAU;

use carom::query::OneWay;
use carom::{Mask, Rect, Result, Vec2};

use super::queries::QueryFilter;
use super::shape_codec::ShapeArg;

export!(world_raycast_many, world_visibility, world_free_spot, world_occupancy);

fn world_raycast_many(
    filter: QueryFilter,
    origins: &[[f64; 2]],
    deltas: &[[f64; 2]],
    one_way: OneWay,
) -> Result<Vec<f64>> {
    let world = filter.world.borrow();
    Ok(filter.apply(world.raycast_many(origins, deltas)?).one_way(one_way).fractions())
}

fn world_visibility(
    filter: QueryFilter,
    eye: Vec2,
    radius: f64,
    (direction, fov): (f64, Option<f64>),
    one_way: Option<OneWay>,
) -> Result<Vec<Vec2>> {
    let world = filter.world.borrow();
    let query = filter.apply(world.visibility(eye, radius)?).cone(direction, fov.unwrap_or(TAU))?;
    Ok(one_way.into_iter().fold(query, |query, one_way| query.one_way(one_way)).outline())
}

fn world_free_spot(
    filter: QueryFilter,
    shape: ShapeArg,
    near: Vec2,
    within: f64,
) -> Result<Option<Vec2>> {
    let world = filter.world.borrow();
    Ok(filter.apply(world.free_spot(&shape, near)?).within(within)?.first())
}

fn world_occupancy(
    filter: QueryFilter,
    area: Rect,
    cell_size: Vec2,
    shape: Option<ShapeArg>,
) -> Result<Mask> {
    let world = filter.world.borrow();
    let query = filter.apply(world.occupancy(area, cell_size)?);
    Ok(shape.iter().fold(query, |query, shape| query.shape(shape)).mask())
}
