//! Reading and setting what a body is.

use std::ffi::c_char;

use carom::{BodyKind, BodyRef};

use crate::pointers::{Buffer, Out, slice, text};
use crate::shape::{CaromShape, ShapeArg, owned};
use crate::state::{WORLDS, edit, with_body};
use crate::status::{CaromStatus, Result, call};
use crate::types::{CaromBody, CaromLayers, CaromRect, CaromVec2, CaromWorld, layer_bit};

/// How a body was added.
#[repr(C)]
pub enum CaromBodyKind {
    CaromBodyPlain,
    CaromBodySolid,
    CaromBodyActor,
}

/// What a body is now. `CaromBodyOptions` explains most of it.
#[repr(C)]
pub struct CaromBodyInfo {
    pub kind: CaromBodyKind,
    pub enabled: bool,
    pub carries: bool,
    pub position: CaromVec2,
    /// The position in whole pixels, for drawing. A rider keeps one offset from what it rides.
    pub pixel_position: CaromVec2,
    pub angle: f64,
    /// The bit of its layer.
    pub layer: u64,
    pub blocked_by: CaromLayers,
    pub pushes: u64,
    pub one_way: CaromVec2,
    pub mass: f64,
    /// What it is attached to, or 0.
    pub parent: CaromBody,
    /// What it rides, or 0.
    pub riding: CaromBody,
    pub reserved: [u64; 8],
}

#[inline]
unsafe fn get<T>(
    world: CaromWorld,
    body: CaromBody,
    out: *mut T,
    read: impl FnOnce(BodyRef<u64>) -> T,
) -> Result {
    Out::new(out, "the result")?.set(edit(world, body, |world, body| world.body(body).map(read))?)
}

/// All that a body is, but its shape and user data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_body(
    world: CaromWorld,
    body: CaromBody,
    info: *mut CaromBodyInfo,
) -> CaromStatus {
    call(|| {
        with_body(world, body, |state, body| {
            let (body, pack) = (state.world.body(body)?, |body| state.tag.pack(body));
            Out::new(info, "info")?.set(CaromBodyInfo {
                kind: match body.kind() {
                    BodyKind::Solid => CaromBodyKind::CaromBodySolid,
                    BodyKind::Actor => CaromBodyKind::CaromBodyActor,
                    _ => CaromBodyKind::CaromBodyPlain,
                },
                enabled: body.enabled(),
                carries: body.carries(),
                position: body.position().into(),
                pixel_position: body.pixel_position().into(),
                angle: body.angle(),
                layer: layer_bit(body.layer()),
                blocked_by: body.blocked_by().into(),
                pushes: CaromLayers::from(body.pushes()).bits,
                one_way: body.one_way().unwrap_or_default().into(),
                mass: body.mass(),
                parent: body.parent().map_or(0, pack),
                riding: body.riding().map_or(0, pack),
                reserved: [0; _],
            })
        })
    })
}

/// Where a body is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_position(
    world: CaromWorld,
    body: CaromBody,
    position: *mut CaromVec2,
) -> CaromStatus {
    call(|| get(world, body, position, |body| body.position().into()))
}

/// A body's axis-aligned bounding box (AABB).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_bounds(
    world: CaromWorld,
    body: CaromBody,
    bounds: *mut CaromRect,
) -> CaromStatus {
    call(|| get(world, body, bounds, |body| body.bounds().into()))
}

/// The number that the game keeps on a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_user_data(
    world: CaromWorld,
    body: CaromBody,
    user_data: *mut u64,
) -> CaromStatus {
    call(|| get(world, body, user_data, |body| *body.data()))
}

/// A new copy of a body's shape, in its own coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_shape(
    world: CaromWorld,
    body: CaromBody,
    shape: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        Out::new(shape, "shape")?.set(CaromShape::store(edit(world, body, |world, body| {
            Ok(world.body(body)?.shape().clone())
        })?)?)
    })
}

/// The positions of `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_positions(
    world: CaromWorld,
    bodies: *const CaromBody,
    count: usize,
    positions: *mut CaromVec2,
) -> CaromStatus {
    call(|| {
        let found = WORLDS.with(world, |state| {
            Ok(state.world.positions(&state.unpack_all(slice(bodies, count, "bodies")?)?)?)
        })?;
        let mut written = 0;
        Buffer::new(positions, count, &raw mut written)?.fill(found.into_iter().map(Into::into))
    })
}

/// Teleports `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_set_positions(
    world: CaromWorld,
    bodies: *const CaromBody,
    count: usize,
    positions: *const CaromVec2,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            let bodies = state.unpack_all(slice(bodies, count, "bodies")?)?;
            Ok(state.world.set_positions(&bodies, slice(positions, count, "positions")?)?)
        })
    })
}

/// Teleports a body. Nothing blocks it.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_position(
    world: CaromWorld,
    body: CaromBody,
    x: f64,
    y: f64,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_position(body, (x, y))))
}

/// Turns a body to an angle at once. Nothing blocks it.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_angle(world: CaromWorld, body: CaromBody, angle: f64) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_angle(body, angle)))
}

/// Gives a body another shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_set_shape(
    world: CaromWorld,
    body: CaromBody,
    shape: *const CaromShape,
) -> CaromStatus {
    call(|| {
        let shape = owned(shape)?;
        edit(world, body, |world, body| world.set_shape(body, shape))
    })
}

/// Sets or clears the pixels of a body's mask that are in a shape. `changed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_paint(
    world: CaromWorld,
    body: CaromBody,
    shape: *const CaromShape,
    value: bool,
    changed: *mut u64,
) -> CaromStatus {
    call(|| {
        let shape = ShapeArg::read(shape, "shape")?;
        let shape = shape.placed()?;
        Out::optional(changed).set(edit(world, body, |world, body| {
            if value { world.fill(body, &shape) } else { world.erase(body, &shape) }
        })?)
    })
}

/// Puts a body on the layer with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_set_layer(
    world: CaromWorld,
    body: CaromBody,
    layer: *const c_char,
) -> CaromStatus {
    call(|| {
        let layer = text(layer, "layer")?.to_owned();
        edit(world, body, |world, body| world.set_layer(body, layer))
    })
}

/// Sets what stops a body's moves: the layers with these bits, and perhaps the solids.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_blocked_by(
    world: CaromWorld,
    body: CaromBody,
    bits: u64,
    solids: bool,
) -> CaromStatus {
    call(|| {
        edit(world, body, |world, body| world.set_blocked_by(body, CaromLayers { bits, solids }))
    })
}

/// Sets the layers whose actors a body's moves push.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_pushes(world: CaromWorld, body: CaromBody, bits: u64) -> CaromStatus {
    call(|| {
        edit(world, body, |world, body| world.set_pushes(body, CaromLayers { bits, solids: false }))
    })
}

/// Sets whether a body's own moves take its riders along.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_carries(
    world: CaromWorld,
    body: CaromBody,
    carries: bool,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_carries(body, carries)))
}

/// Sets a body's mass, for `carom_separate`. With infinity that does not move it.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_mass(world: CaromWorld, body: CaromBody, mass: f64) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_mass(body, mass)))
}

/// Sets the way that a one-way body faces. (0, 0) makes it block every way.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_one_way(
    world: CaromWorld,
    body: CaromBody,
    x: f64,
    y: f64,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_one_way(body, CaromVec2 { x, y }.facing())))
}

/// Nothing finds a disabled body.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_enabled(
    world: CaromWorld,
    body: CaromBody,
    enabled: bool,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_enabled(body, enabled)))
}

/// Sets the number that the game keeps on a body.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_user_data(
    world: CaromWorld,
    body: CaromBody,
    user_data: u64,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.data_mut(body).map(|data| *data = user_data)))
}
