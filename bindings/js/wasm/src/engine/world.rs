//! Making worlds, and adding and placing their bodies.

use std::cell::RefCell;

use carom::{Body, BodyKind, Shape, Vec2, World};

use super::handles::{
    FullHandle, LayerSelection, PackedHandle, RetainedWorld, WorldArg, handle, handles,
};
use crate::retained::{Retain, Retained};
use crate::wire::{Decode, Encode, Input, Result, encode_with};

export!(world_new, world_len, world_bodies, world_layers, world_create_layers, world_add);
export!(world_build_index, world_set_positions, world_positions);

/// As in `src/world/body-table.ts`.
const KINDS: [BodyKind; 3] = [BodyKind::Plain, BodyKind::Solid, BodyKind::Actor];

fn world_new(layers: Option<Vec<&str>>) -> Result<Retain<RetainedWorld>> {
    let world = layers.map_or_else(|| Ok(World::new()), World::with_layers)?;
    Ok(Retain(RetainedWorld { world: world.into(), tiles: RefCell::default() }))
}

fn world_build_index(world: WorldArg, layers: LayerSelection<'_>) -> Result {
    let world = &mut *world.borrow_mut();
    world.build_index(layers.find(world)?);
    Ok(())
}

fn world_len(world: WorldArg) -> usize {
    world.borrow().len()
}

fn world_bodies(world: WorldArg) -> impl Encode {
    encode_with(move |output| {
        output.list(world.borrow().bodies().map(|body| {
            let kind = KINDS.iter().position(|kind| *kind == body.kind()).unwrap_or(0);
            (FullHandle(body.handle()), kind, body.layer_name())
        }));
    })
}

fn world_layers(world: WorldArg) -> impl Encode {
    encode_with(move |output| output.list(world.borrow().layers().map(|(_, name)| name)))
}

fn world_create_layers(world: WorldArg, names: Vec<&str>) -> carom::Result<()> {
    world.borrow_mut().create_layers(&names).map(drop)
}

impl Decode<'_> for Body {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (shape, position, angle, one_way, enabled): (Shape, Vec2, _, Option<Vec2>, _) =
            input.read()?;
        let body = Self::new(shape).position(position).angle(angle).enabled(enabled);
        let body = body.carries(input.read()?);
        let body = input.read::<Option<f64>>()?.into_iter().fold(body, Self::mass);
        Ok(one_way.into_iter().fold(body, Self::one_way))
    }
}

fn world_add(
    world: WorldArg,
    kind: usize,
    body: Body,
    layer: &str,
    blocked_by: LayerSelection<'_>,
    pushes: LayerSelection<'_>,
) -> Result<FullHandle> {
    let added = world.borrow_mut().add_with(KINDS[kind], (), |layers| {
        let blocked_by = blocked_by.others | layers.create(&blocked_by.names)?;
        let pushes = pushes.others | layers.create(&pushes.names)?;
        Ok(body.layer(layer).blocked_by(blocked_by).pushes(pushes))
    });
    Ok(FullHandle(added?))
}

fn world_set_positions(
    world: WorldArg,
    bodies: &[PackedHandle],
    positions: &[[f64; 2]],
) -> carom::Result<()> {
    let world = &mut *world.borrow_mut();
    world.set_positions(&handles(world, bodies), positions)
}

fn world_positions(world: WorldArg, bodies: &[PackedHandle]) -> Result<Vec<Vec2>> {
    let world = &*world.borrow();
    Ok(world.positions(&handles(world, bodies))?)
}

/// The commonest call of all, without the wire. It only says whether it worked.
///
/// # Safety
///
/// `world` is the number of a world that has not been released.
#[unsafe(no_mangle)]
unsafe extern "C" fn body_teleport(
    world: usize,
    index: u32,
    generation: u32,
    x: f64,
    y: f64,
) -> bool {
    // SAFETY: as the caller promises.
    let retained = unsafe { Retained::<RetainedWorld>::at(world) };
    retained.world.try_borrow_mut().is_ok_and(|mut world| {
        let body = handle(&world, [index, generation]);
        world.set_position(body, Vec2::new(x, y)).is_ok()
    })
}
