//! What bodies do to each other: carrying, pushing, crowding and ignoring.

use carom::{Carry, Handle, Motion, Result, Until, Vec2};

use super::handles::{BodyArg, LayerSelection, PackedHandle, WorldArg, handles, layer_names};
use crate::wire::{self, Encode, Output};

export!(move_and_carry, world_move_and_carry, body_pixel_position);
export!(body_pushes, body_set_pushes, body_carries, body_set_carries);
export!(body_mass, body_set_mass, body_ignore, body_unignore, body_ignored);

impl Encode for Carry {
    fn encode(self, output: &mut Output) {
        output.write(self.position);
        output.list(self.crushed.iter().map(|crush| (crush.actor, crush.against, crush.depth)));
        output.list(self.pushed.iter().map(|push| (push.actor, push.normal, push.velocity)));
    }
}

fn move_and_carry(body: BodyArg, delta: Vec2, turn: f64) -> Result<Carry> {
    body.edit(|world, body| world.move_and_carry(body, Motion::new(delta, turn)))
}

fn world_move_and_carry(
    world: WorldArg,
    solids: &[PackedHandle],
    delta: Vec2,
    turn: f64,
) -> Result<Carry> {
    let world = &mut *world.borrow_mut();
    world.move_and_carry_many(&handles(world, solids), Motion::new(delta, turn))
}

fn body_pixel_position(body: BodyArg) -> wire::Result<Vec2> {
    body.read(|body| body.pixel_position())
}

fn body_pushes(body: BodyArg) -> wire::Result<(bool, Vec<String>)> {
    Ok(layer_names(&body.world.borrow(), body.read(|body| body.pushes())?))
}

fn body_set_pushes(body: BodyArg, layers: LayerSelection<'_>) -> wire::Result {
    body.edit(|world, body| {
        let layers = layers.create(world)?;
        Ok(world.set_pushes(body, layers)?)
    })
}

fn body_carries(body: BodyArg) -> wire::Result<bool> {
    body.read(|body| body.carries())
}

fn body_set_carries(body: BodyArg, carries: bool) -> Result<()> {
    body.edit(|world, body| world.set_carries(body, carries))
}

fn body_mass(body: BodyArg) -> wire::Result<f64> {
    body.read(|body| body.mass())
}

fn body_set_mass(body: BodyArg, mass: f64) -> Result<()> {
    body.edit(|world, body| world.set_mass(body, mass))
}

fn body_ignore(body: BodyArg, other: BodyArg, until_clear: bool) -> Result<()> {
    let until = if until_clear { Until::Clear } else { Until::Unignored };
    body.edit(|world, body| world.ignore(body, other.handle, until))
}

fn body_unignore(body: BodyArg, other: BodyArg) -> Result<bool> {
    body.edit(|world, body| world.unignore(body, other.handle))
}

fn body_ignored(body: BodyArg) -> wire::Result<Vec<Handle>> {
    body.read(|body| body.ignored().collect())
}
