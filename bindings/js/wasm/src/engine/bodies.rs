//! Reading and setting one body's properties.

use carom::{Cell, Handle, Rect, Shape, Tile, Vec2, World};

use super::handles::{BodyArg, LayerSelection, layer_names};
use super::shape_codec::ShapeArg;
use crate::wire::Result;

export!(body_position, body_angle, body_shape, body_bounds, body_blocked_by, body_one_way);
export!(body_enabled, body_parent, body_riding);
export!(body_set_position, body_set_angle, body_set_shape, body_set_layer, body_set_blocked_by);
export!(body_set_one_way, body_set_enabled, body_set_tile, body_paint);
export!(body_remove, body_attach, body_detach, body_ride);

fn body_position(body: BodyArg) -> Result<Vec2> {
    body.read(|body| body.position())
}

fn body_angle(body: BodyArg) -> Result<f64> {
    body.read(|body| body.angle())
}

fn body_shape(body: BodyArg) -> Result<Shape> {
    body.read(|body| body.shape().clone())
}

fn body_bounds(body: BodyArg) -> Result<Rect> {
    body.read(|body| body.bounds())
}

fn body_blocked_by(body: BodyArg) -> Result<(bool, Vec<String>)> {
    Ok(layer_names(&body.world.borrow(), body.read(|body| body.blocked_by())?))
}

fn body_one_way(body: BodyArg) -> Result<Option<Vec2>> {
    body.read(|body| body.one_way())
}

fn body_enabled(body: BodyArg) -> Result<bool> {
    body.read(|body| body.enabled())
}

fn body_parent(body: BodyArg) -> Result<Option<Handle>> {
    body.read(|body| body.parent())
}

fn body_riding(body: BodyArg) -> Result<Option<Handle>> {
    body.read(|body| body.riding())
}

fn body_set_position(body: BodyArg, position: Vec2) -> carom::Result<()> {
    body.edit(|world, body| world.set_position(body, position))
}

fn body_set_angle(body: BodyArg, angle: f64) -> carom::Result<()> {
    body.edit(|world, body| world.set_angle(body, angle))
}

fn body_set_shape(body: BodyArg, shape: Shape) -> carom::Result<()> {
    body.edit(|world, body| world.set_shape(body, shape))
}

fn body_set_layer(body: BodyArg, layer: &str) -> carom::Result<()> {
    body.edit(|world, body| world.set_layer(body, layer))
}

fn body_set_blocked_by(body: BodyArg, layers: LayerSelection<'_>) -> Result {
    body.edit(|world, body| {
        let layers = layers.create(world)?;
        Ok(world.set_blocked_by(body, layers)?)
    })
}

fn body_set_one_way(body: BodyArg, facing: Option<Vec2>) -> carom::Result<()> {
    body.edit(|world, body| world.set_one_way(body, facing))
}

fn body_set_enabled(body: BodyArg, enabled: bool) -> carom::Result<()> {
    body.edit(|world, body| world.set_enabled(body, enabled))
}

fn body_set_tile(body: BodyArg, cell: Cell, tile: Option<Tile>) -> carom::Result<()> {
    body.edit(|world, body| world.set_tile(body, cell, tile.as_ref()))
}

fn body_paint(body: BodyArg, shape: ShapeArg, fills: bool) -> carom::Result<u64> {
    body.edit(
        |world, body| if fills { world.fill(body, &shape) } else { world.erase(body, &shape) },
    )
}

/// Says whether the next events may name the body.
fn body_remove(body: BodyArg) -> carom::Result<bool> {
    body.edit(|world, body| world.remove(body).map(|_| world.is_watching()))
}

fn body_attach(body: BodyArg, parent: BodyArg, turns: bool) -> carom::Result<()> {
    let attach = if turns { World::attach_turning } else { World::attach };
    body.edit(|world, body| attach(world, body, parent.handle))
}

fn body_detach(body: BodyArg) -> carom::Result<()> {
    body.edit(World::detach)
}

fn body_ride(body: BodyArg, solid: Option<BodyArg>) -> carom::Result<()> {
    body.edit(|world, body| world.ride(body, solid.map(|solid| solid.handle)))
}
