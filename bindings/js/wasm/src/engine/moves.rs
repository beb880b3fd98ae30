//! Swept moves.

use carom::{Carry, Handle, Hit, Impact, Move, Result, Slide, Vec2, Walk};

use super::figure::Figure;
use super::handles::{Key, Member, Selection, Shared, handles};
use crate::wire::{self, Give, Input, Output, Take};

export!(move_and_stop, move_and_slide, move_and_walk, move_and_bounce, move_and_carry);
export!(move_adjust, body_fits, body_probe, world_move_many, world_impact, world_separate);

impl Give for Move {
    fn give(self, output: &mut Output) {
        output.give((self.position(), self.remainder(), self.started_inside(), self.stuck()));
        output.list(self.hits().iter().copied());
        output.give((self.floor().copied(), self.wall().copied(), self.ceiling().copied()));
        output.list(self.surfaces());
    }
}

impl Give for Carry {
    fn give(self, output: &mut Output) {
        output.give(self.position);
        output.list(self.crushed.iter().map(|crush| (crush.actor, crush.against, crush.depth)));
    }
}

impl Give for Impact {
    fn give(self, output: &mut Output) {
        output.give((self.a, self.b, self.fraction, self.normal, self.point));
    }
}

impl Take<'_> for Walk {
    fn take(input: &mut Input<'_>) -> wire::Result<Self> {
        Ok(Self::new()
            .up(input.take::<Vec2>()?)
            .max_slope_degrees(input.number())
            .snap_distance(input.number())
            .step_height(input.number())
            .corner_nudge(input.number())
            .drop_through(input.take()?))
    }
}

fn move_and_stop(body: Member, delta: Vec2) -> Result<Move> {
    body.edit(|world, body| world.move_and_stop(body, delta))
}

fn move_and_slide(body: Member, delta: Vec2, corner_nudge: f64) -> Result<Move> {
    let options = Slide::new().corner_nudge(corner_nudge);
    body.edit(|world, body| world.move_and_slide(body, delta, options))
}

fn move_and_walk(body: Member, delta: Vec2, options: Walk) -> Result<Move> {
    body.edit(|world, body| world.move_and_walk(body, delta, options))
}

fn move_and_bounce(body: Member, delta: Vec2, restitution: f64) -> Result<Move> {
    body.edit(|world, body| world.move_and_bounce(body, delta, restitution))
}

fn move_and_carry(body: Member, delta: Vec2) -> Result<Carry> {
    body.edit(|world, body| world.move_and_carry(body, delta))
}

fn move_adjust(surfaces: Vec<f64>, velocity: Vec2) -> Result<Vec2> {
    Ok(Move::adjust_to_surfaces(&surfaces, velocity.checked("velocity")?))
}

fn body_fits(body: Member, shape: Figure) -> Result<bool> {
    body.world.borrow().fits(body.handle, &shape)
}

fn body_probe(body: Member, delta: Vec2) -> Result<Option<Hit<Handle>>> {
    body.world.borrow().probe(body.handle, delta)
}

fn world_move_many(world: Shared, bodies: &[Key], deltas: &[[f64; 2]]) -> Result<()> {
    let world = &mut *world.borrow_mut();
    world.move_many(&handles(world, bodies), deltas)
}

fn world_impact(
    world: Shared,
    bodies: &[Key],
    deltas: &[[f64; 2]],
    moves: bool,
) -> Result<Option<Impact>> {
    let world = &mut *world.borrow_mut();
    let bodies = handles(world, bodies);
    if moves { world.move_to_impact(&bodies, deltas) } else { world.first_impact(&bodies, deltas) }
}

fn world_separate(world: Shared, layers: Selection<'_>, strength: f64) -> wire::Result<usize> {
    let world = &mut *world.borrow_mut();
    Ok(world.separate(layers.find(world)?, strength)?)
}
