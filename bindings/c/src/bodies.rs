//! Adding, linking and removing bodies.

use std::ffi::c_char;

use carom::{Body, BodyKind, Handle, Layers, Until, World};

use crate::pointers::{Buffer, INITIALIZED, Out, optional_text, options, texts};
use crate::shape::{CaromShape, owned};
use crate::state::{WORLDS, edit, with_body};
use crate::status::{CaromStatus, Result, call};
use crate::types::{CaromBody, CaromLayers, CaromVec2, CaromWorld};

/// All of a new body but its shape.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromBodyOptions {
    pub initialized: u32,
    pub enabled: bool,
    /// Whether its own moves take its riders along.
    pub carries: bool,
    /// It is added to the shape's own x and y.
    pub position: CaromVec2,
    pub angle: f64,
    /// The name of its layer. NULL is "default".
    pub layer: *const c_char,
    /// What stops its moves: the solids, by default.
    pub blocked_by: CaromLayers,
    /// The bits of the layers whose actors its moves push.
    pub pushes: u64,
    /// The way that a one-way solid faces: (0, -1) for a platform. (0, 0) blocks every way.
    pub one_way: CaromVec2,
    /// For `carom_separate`.
    pub mass: f64,
    /// The game's own: an index, or a pointer.
    pub user_data: u64,
    /// More layers for `blocked_by` and for `pushes`, by name. They are created with the body.
    pub blocked_by_names: *const *const c_char,
    pub blocked_by_count: usize,
    pub pushes_names: *const *const c_char,
    pub pushes_count: usize,
    pub reserved: [u64; 8],
}

/// The default options of a body.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_body_options() -> CaromBodyOptions {
    CaromBodyOptions {
        initialized: INITIALIZED,
        enabled: true,
        carries: false,
        position: CaromVec2::default(),
        angle: 0.0,
        layer: std::ptr::null(),
        blocked_by: carom::SOLIDS.into(),
        pushes: 0,
        one_way: CaromVec2::default(),
        mass: 1.0,
        user_data: 0,
        blocked_by_names: std::ptr::null(),
        blocked_by_count: 0,
        pushes_names: std::ptr::null(),
        pushes_count: 0,
        reserved: [0; _],
    }
}

unsafe fn add(
    world: CaromWorld,
    shape: *const CaromShape,
    body_options: *const CaromBodyOptions,
    out: *mut CaromBody,
    kind: BodyKind,
) -> Result {
    let options = options(body_options, carom_default_body_options)?;
    let body = Body::new(owned(shape)?).position(options.position).angle(options.angle);
    let body = body.enabled(options.enabled).mass(options.mass);
    let body = body.carries(options.carries);
    let body = options.one_way.facing().into_iter().fold(body, Body::one_way);
    let body = optional_text(options.layer, "layer")?
        .into_iter()
        .fold(body, |body, name| body.layer(name.to_owned()));
    let blockers = texts(options.blocked_by_names, options.blocked_by_count, "blocked_by_names")?;
    let pushed = texts(options.pushes_names, options.pushes_count, "pushes_names")?;
    let pushes = Layers::from(CaromLayers { bits: options.pushes, solids: false });
    WORLDS.with(world, |state| {
        state.check_room_for(1)?;
        let added = state.world.add_with(kind, options.user_data, |layers| {
            let body = body.blocked_by(layers.create(blockers)? | Layers::from(options.blocked_by));
            Ok(body.pushes(layers.create(pushed)? | pushes))
        })?;
        Out::optional(out).set(state.tag.pack(added))
    })
}

/// Adds a plain body, which queries and events find. Here and in the next two, `body` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_add(
    world: CaromWorld,
    shape: *const CaromShape,
    options: *const CaromBodyOptions,
    body: *mut CaromBody,
) -> CaromStatus {
    call(|| add(world, shape, options, body, BodyKind::Plain))
}

/// Adds a solid, which also blocks moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_add_solid(
    world: CaromWorld,
    shape: *const CaromShape,
    options: *const CaromBodyOptions,
    body: *mut CaromBody,
) -> CaromStatus {
    call(|| add(world, shape, options, body, BodyKind::Solid))
}

/// Adds an actor, which solids also carry and push.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_add_actor(
    world: CaromWorld,
    shape: *const CaromShape,
    options: *const CaromBodyOptions,
    body: *mut CaromBody,
) -> CaromStatus {
    call(|| add(world, shape, options, body, BodyKind::Actor))
}

/// Removes a body. Removing it again does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn carom_remove(world: CaromWorld, body: CaromBody) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.remove(body).map(drop)))
}

/// Whether `body` is a living body of this world.
#[unsafe(no_mangle)]
pub extern "C" fn carom_is_alive(world: CaromWorld, body: CaromBody) -> bool {
    with_body(world, body, |state, body| Ok(state.world.get(body).is_some())).unwrap_or(false)
}

fn link(
    world: CaromWorld,
    body: CaromBody,
    other: CaromBody,
    link: impl FnOnce(&mut World<u64>, Handle, Handle) -> carom::Result<()>,
) -> Result {
    with_body(world, body, |state, body| {
        let other = state.unpack(other)?;
        Ok(link(&mut state.world, body, other)?)
    })
}

/// Makes `child` follow `parent`, along the same swept path. If it `turns`, it swings with it too.
#[unsafe(no_mangle)]
pub extern "C" fn carom_attach(
    world: CaromWorld,
    child: CaromBody,
    parent: CaromBody,
    turns: bool,
) -> CaromStatus {
    call(|| link(world, child, parent, if turns { World::attach_turning } else { World::attach }))
}

/// Frees a child from its parent.
#[unsafe(no_mangle)]
pub extern "C" fn carom_detach(world: CaromWorld, child: CaromBody) -> CaromStatus {
    call(|| edit(world, child, |world, child| world.detach(child)))
}

/// Makes an actor ride a body that it touches, such as a wall that it clings to. 0 lets go.
#[unsafe(no_mangle)]
pub extern "C" fn carom_ride(
    world: CaromWorld,
    actor: CaromBody,
    carrier: CaromBody,
) -> CaromStatus {
    call(|| {
        with_body(world, actor, |state, actor| {
            let carrier = state.unpack_optional(carrier)?;
            Ok(state.world.ride(actor, carrier)?)
        })
    })
}

/// Makes two bodies pass through each other, with no events. With `until_clear`, that ends as soon
/// as they do not overlap.
#[unsafe(no_mangle)]
pub extern "C" fn carom_ignore(
    world: CaromWorld,
    a: CaromBody,
    b: CaromBody,
    until_clear: bool,
) -> CaromStatus {
    let until = if until_clear { Until::Clear } else { Until::Unignored };
    call(|| link(world, a, b, |world, a, b| world.ignore(a, b, until)))
}

/// Ends a `carom_ignore`.
#[unsafe(no_mangle)]
pub extern "C" fn carom_unignore(world: CaromWorld, a: CaromBody, b: CaromBody) -> CaromStatus {
    call(|| link(world, a, b, |world, a, b| world.unignore(a, b).map(drop)))
}

/// The bodies that one ignores.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_ignored(
    world: CaromWorld,
    body: CaromBody,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        with_body(world, body, |state, body| {
            let ignored: Vec<_> = state.world.body(body)?.ignored().collect();
            Buffer::new(bodies, capacity, count)?.fill(state.pack_all(&ignored))
        })
    })
}
