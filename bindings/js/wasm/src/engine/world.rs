//! Making worlds, and adding and placing their bodies.

use std::cell::RefCell;

use carom::{Body, BodyKind, Handle, Shape, Vec2, World};

use super::handles::{Key, Selection, Shared, Whole, handle, handles};
use crate::kept::{Keep, kept};
use crate::wire::{Give, Input, Result, Take, written};

export!(world_new, world_len, world_bodies, world_layers, world_create_layers, world_add);
export!(world_set_positions, world_positions);

/// As in `src/world/roster.ts`.
const KINDS: [BodyKind; 3] = [BodyKind::Plain, BodyKind::Solid, BodyKind::Actor];

fn world_new(layers: Option<Vec<&str>>) -> Result<Keep<RefCell<World>>> {
    Ok(Keep(RefCell::new(layers.map_or_else(|| Ok(World::new()), World::with_layers)?)))
}

fn world_len(world: Shared) -> usize {
    world.borrow().len()
}

fn world_bodies(world: Shared) -> impl Give {
    written(move |output| {
        output.list(world.borrow().bodies().map(|body| {
            let kind = KINDS.iter().position(|kind| *kind == body.kind()).unwrap_or(0);
            (Whole(body.handle()), kind, body.layer_name())
        }));
    })
}

fn world_layers(world: Shared) -> impl Give {
    written(move |output| output.list(world.borrow().layers().map(|(_, name)| name)))
}

fn world_create_layers(world: Shared, names: Vec<&str>) -> carom::Result<()> {
    world.borrow_mut().create_layers(&names).map(drop)
}

impl Take<'_> for Body {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (shape, position, angle, one_way, enabled): (Shape, Vec2, _, Option<Vec2>, _) =
            input.take()?;
        let body = Self::new(shape).position(position).angle(angle).enabled(enabled);
        Ok(one_way.into_iter().fold(body, Self::one_way))
    }
}

fn world_add(
    world: Shared,
    kind: usize,
    body: Body,
    layer: &str,
    blocked_by: Selection<'_>,
) -> Result<Whole> {
    let world = &mut *world.borrow_mut();
    let is_known = |name: &&str| world.layers().any(|(_, known)| known == *name);
    if !blocked_by.names.iter().all(is_known) {
        // A body that is refused must leave no layer behind, so it is tried elsewhere first.
        add(&mut World::new(), kind, body.clone())?;
        world.create_layers([&blocked_by.names[..], &[layer]].concat())?;
    }
    let body = body.layer(layer).blocked_by(blocked_by.find(world)?);
    Ok(Whole(add(world, kind, body)?))
}

fn add(world: &mut World, kind: usize, body: Body) -> carom::Result<Handle> {
    match KINDS[kind] {
        BodyKind::Solid => world.add_solid(body, ()),
        BodyKind::Actor => world.add_actor(body, ()),
        _ => world.add(body, ()),
    }
}

fn world_set_positions(world: Shared, bodies: &[Key], positions: &[[f64; 2]]) -> carom::Result<()> {
    let world = &mut *world.borrow_mut();
    world.set_positions(&handles(world, bodies), positions)
}

fn world_positions(world: Shared, bodies: &[Key]) -> Result<Vec<Vec2>> {
    let world = &*world.borrow();
    Ok(world.positions(&handles(world, bodies))?)
}

/// The commonest call of all, without the wire. It only says whether it worked.
#[unsafe(no_mangle)]
extern "C" fn body_teleport(world: usize, index: u32, generation: u32, x: f64, y: f64) -> bool {
    let world: Shared = kept(world);
    let world = &mut *world.borrow_mut();
    world.set_position(handle(world, [index, generation]), Vec2::new(x, y)).is_ok()
}
