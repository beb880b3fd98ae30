//! Worlds and their layers.

use std::ffi::c_char;
use std::sync::atomic::{AtomicU32, Ordering};

use carom::World;

use crate::pointers::{Buffer, Out, text, texts};
use crate::state::{LastMove, State, WORLDS, WorldTag};
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromBody, CaromLayers, CaromWorld, layer_bit};

fn store(world: World<u64>) -> Result<CaromWorld> {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let tag = WorldTag((MADE.fetch_add(1, Ordering::Relaxed) % u32::from(u16::MAX)) as u16 + 1);
    WORLDS.insert(State { world, tag, last_move: LastMove::None, events: vec![], found: vec![] })
}

/// An empty world, in which naming a layer creates it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_world(world: *mut CaromWorld) -> CaromStatus {
    call(|| Out::new(world, "world")?.set(store(World::new())?))
}

/// An empty world that refuses every layer but these and "default", which catches typing errors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_world_with_layers(
    names: *const *const c_char,
    count: usize,
    world: *mut CaromWorld,
) -> CaromStatus {
    call(|| {
        Out::new(world, "world")?.set(store(World::with_layers(texts(names, count, "names")?)?)?)
    })
}

/// A copy of a world. Its bodies have the same handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_world_clone(
    world: CaromWorld,
    copy: *mut CaromWorld,
) -> CaromStatus {
    call(|| Out::new(copy, "copy")?.set(WORLDS.insert(WORLDS.get(world)?)?))
}

/// Every body, disabled ones too. Worlds that were restored from one snapshot list them in one order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_bodies(
    world: CaromWorld,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            let all: Vec<_> = state.world.bodies().map(|body| body.handle()).collect();
            Buffer::new(bodies, capacity, count)?.fill(state.pack_all(&all))
        })
    })
}

/// How many bodies there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_body_count(world: CaromWorld, count: *mut usize) -> CaromStatus {
    call(|| Out::new(count, "count")?.set(WORLDS.with(world, |state| Ok(state.world.len()))?))
}

/// The bit of the layer with this name, which is created if need be. A world has up to 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_layer(
    world: CaromWorld,
    name: *const c_char,
    bit: *mut u64,
) -> CaromStatus {
    call(|| {
        let name = text(name, "name")?;
        Out::new(bit, "bit")?
            .set(layer_bit(WORLDS.with(world, |state| Ok(state.world.layer(name)?))?))
    })
}

/// The bits of the layers with these names. If `create` is set, missing ones are created: all of
/// them, or on an error none. Otherwise they match nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_layers(
    world: CaromWorld,
    names: *const *const c_char,
    count: usize,
    create: bool,
    bits: *mut u64,
) -> CaromStatus {
    call(|| {
        let (names, bits) = (texts(names, count, "names")?, Out::new(bits, "bits")?);
        let layers = WORLDS.with(world, |State { world, .. }| {
            Ok(if create { world.create_layers(names) } else { world.find_layers(names) }?)
        })?;
        bits.set(CaromLayers::from(layers).bits)
    })
}

/// The name of the layer that has this bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_layer_name(
    world: CaromWorld,
    bit: u64,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| match state.world.layers().find(|it| layer_bit(it.0) == bit) {
            Some((_, found)) => Buffer::new(name, capacity, count)?.fill_text(found),
            None => Err(Error::new(
                CaromStatus::CaromUnknownName,
                format_args!("no layer has the bit {bit:#x}"),
            )),
        })
    })
}
