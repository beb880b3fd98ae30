//! Swept moves.

use carom::{Impact, Result, Slide, Vec2, Walk};

use super::handles::{BodyArg, BodyHit, LayerSelection, PackedHandle, WorldArg, handles};
use super::move_record::{bounce_with, recorded, walk_with};
use super::shape_codec::ShapeArg;
use crate::wire::{self, Decode, Encode, Input, Output};

export!(move_and_stop, move_and_slide, move_and_walk, move_and_bounce);
export!(body_fits, body_probe, world_move_many, world_impact, world_separate);

impl Encode for Impact {
    fn encode(self, output: &mut Output) {
        output.write((self.a, self.b, self.fraction, self.normal, self.point));
    }
}

/// A walk's options, and those of them that `adjust` needs.
pub struct WalkArg(pub Walk, pub [f64; 3]);

impl Decode<'_> for WalkArg {
    fn decode(input: &mut Input<'_>) -> wire::Result<Self> {
        let &[up_x, up_y, slope, snap, step, nudge, drop_through, constant_speed] = input.array();
        let walk = walk_with([up_x, up_y, slope]).snap_distance(snap).step_height(step);
        let walk = walk.corner_nudge(nudge).drop_through(drop_through != 0.0);
        Ok(Self(walk.constant_speed(constant_speed != 0.0), [up_x, up_y, slope]))
    }
}

fn move_and_stop(body: BodyArg, delta: Vec2) -> impl Encode {
    recorded(body, [], move |world, body| world.move_and_stop(body, delta))
}

fn move_and_slide(body: BodyArg, delta: Vec2, corner_nudge: f64) -> impl Encode {
    let options = Slide::new().corner_nudge(corner_nudge);
    recorded(body, [], move |world, body| world.move_and_slide(body, delta, options))
}

fn move_and_walk(body: BodyArg, delta: Vec2, WalkArg(walk, kept): WalkArg) -> impl Encode {
    recorded(body, kept, move |world, body| world.move_and_walk(body, delta, walk))
}

fn move_and_bounce(body: BodyArg, delta: Vec2, restitution: f64, rest_speed: f64) -> impl Encode {
    let bounce = bounce_with(restitution, rest_speed);
    let kept = [restitution, rest_speed, delta.x, delta.y];
    recorded(body, kept, move |world, body| world.move_and_bounce_with(body, delta, bounce))
}

fn body_fits(body: BodyArg, shape: ShapeArg) -> Result<bool> {
    body.world.borrow().fits(body.handle, &shape)
}

fn body_probe(body: BodyArg, delta: Vec2) -> Result<Option<BodyHit>> {
    Ok(body.world.borrow().probe(body.handle, delta)?.map(|hit| body.world.with_tile(hit)))
}

fn world_move_many(world: WorldArg, bodies: &[PackedHandle], deltas: &[[f64; 2]]) -> Result<()> {
    let world = &mut *world.borrow_mut();
    world.move_many(&handles(world, bodies), deltas)
}

fn world_impact(
    world: WorldArg,
    bodies: &[PackedHandle],
    deltas: &[[f64; 2]],
    moves: bool,
) -> Result<Option<Impact>> {
    let world = &mut *world.borrow_mut();
    let bodies = handles(world, bodies);
    if moves { world.move_to_impact(&bodies, deltas) } else { world.first_impact(&bodies, deltas) }
}

fn world_separate(
    world: WorldArg,
    layers: LayerSelection<'_>,
    strength: f64,
) -> wire::Result<usize> {
    let world = &mut *world.borrow_mut();
    Ok(world.separate(layers.find(world)?, strength)?)
}
