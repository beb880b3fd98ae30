//! The boxes that bodies wear, and their playback. A tick is one `carom_end_frame`.

use std::ffi::c_char;

use crate::boxes::{AnyBox, BOX_SETS, BOXES, CaromBox, CaromBoxSet};
use crate::pointers::{Buffer, Out, optional_text, read, text};
use crate::shape::CaromShape;
use crate::state::{edit, with_body};
use crate::status::{CaromStatus, Error, call};
use crate::types::{CaromBody, CaromWorld};

/// A body's state as a fighter.
#[repr(C)]
pub struct CaromFighterInfo {
    /// The frame of its state, counted from 0.
    pub frame: usize,
    /// The x that its boxes are mirrored about, or NaN for the middle of its shape.
    pub mirror_axis: f64,
    /// For how many more ticks it cannot be struck.
    pub invulnerable: u32,
    pub grace: u32,
    /// Whether a state that does not loop has ended.
    pub finished: bool,
    pub paused: bool,
    pub mirrored: bool,
    pub reserved: [u64; 2],
}

/// A box that a body wears now, and its shape in the world. Both are new objects.
#[repr(C)]
pub struct CaromPlacedBox {
    pub hitbox_or_hurtbox: CaromBox,
    pub shape: CaromShape,
}

/// Gives a body a hitbox or a hurtbox, in place of any of that kind and name.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_box(
    world: CaromWorld,
    body: CaromBody,
    hitbox_or_hurtbox: CaromBox,
) -> CaromStatus {
    call(|| match BOXES.get(hitbox_or_hurtbox)? {
        AnyBox::Hit(hitbox) => edit(world, body, |world, body| world.set_hitbox(body, hitbox)),
        AnyBox::Hurt(hurtbox) => edit(world, body, |world, body| world.set_hurtbox(body, hurtbox)),
    })
}

/// Takes away a body's hitbox of this name. `removed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_remove_hitbox(
    world: CaromWorld,
    body: CaromBody,
    name: *const c_char,
    removed: *mut bool,
) -> CaromStatus {
    call(|| {
        let name = text(name, "name")?;
        Out::optional(removed)
            .set(edit(world, body, |world, body| world.remove_hitbox(body, name))?)
    })
}

/// Takes away a body's hurtbox of this name. `removed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_remove_hurtbox(
    world: CaromWorld,
    body: CaromBody,
    name: *const c_char,
    removed: *mut bool,
) -> CaromStatus {
    call(|| {
        let name = text(name, "name")?;
        Out::optional(removed)
            .set(edit(world, body, |world, body| world.remove_hurtbox(body, name))?)
    })
}

/// Begins a new attack, with a hitbox that lasts for `ticks`.
#[unsafe(no_mangle)]
pub extern "C" fn carom_attack(
    world: CaromWorld,
    body: CaromBody,
    hitbox: CaromBox,
    ticks: u32,
) -> CaromStatus {
    call(|| match BOXES.get(hitbox)? {
        AnyBox::Hit(hitbox) => edit(world, body, |world, body| world.attack(body, hitbox, ticks)),
        AnyBox::Hurt(_) => Err(Error::invalid("an attack needs a hitbox, but this is a hurtbox")),
    })
}

/// Lets a body's hitboxes strike again those whom they have struck.
#[unsafe(no_mangle)]
pub extern "C" fn carom_new_attack(world: CaromWorld, body: CaromBody) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.new_attack(body)))
}

/// Gives a body a box set, or with 0 takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_box_set(
    world: CaromWorld,
    body: CaromBody,
    set: CaromBoxSet,
) -> CaromStatus {
    call(|| {
        let set = BOX_SETS.get_optional(set)?;
        edit(world, body, |world, body| world.set_box_set(body, set.as_ref()))
    })
}

/// Goes to a state of the body's box set. If it is in that state already, only `restart` restarts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_play(
    world: CaromWorld,
    body: CaromBody,
    state: *const c_char,
    restart: bool,
) -> CaromStatus {
    call(|| {
        let state = text(state, "state")?;
        edit(
            world,
            body,
            |world, body| if restart { world.replay(body, state) } else { world.play(body, state) },
        )
    })
}

/// Goes to a frame of the state, counted from 0.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_frame(world: CaromWorld, body: CaromBody, frame: usize) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_frame(body, frame)))
}

/// Stops or resumes the playback.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_paused(
    world: CaromWorld,
    body: CaromBody,
    paused: bool,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_paused(body, paused)))
}

/// Mirrors a body's boxes, for a fighter that faces the other way.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_mirrored(
    world: CaromWorld,
    body: CaromBody,
    mirrored: bool,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_mirrored(body, mirrored)))
}

/// Sets the x that boxes are mirrored about. NULL is the middle of the body's shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_set_mirror_axis(
    world: CaromWorld,
    body: CaromBody,
    x: *const f64,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_mirror_axis(body, read(x, "x").ok())))
}

/// Puts a body on a team, whose members do not strike each other. NULL is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_set_team(
    world: CaromWorld,
    body: CaromBody,
    team: *const c_char,
) -> CaromStatus {
    call(|| {
        let team = optional_text(team, "team")?;
        edit(world, body, |world, body| world.set_team(body, team))
    })
}

/// Keeps a body from being struck for the next `ticks`.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_invulnerable(
    world: CaromWorld,
    body: CaromBody,
    ticks: u32,
) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_invulnerable(body, ticks)))
}

/// Sets for how many ticks a body is invulnerable after each strike on it.
#[unsafe(no_mangle)]
pub extern "C" fn carom_set_grace(world: CaromWorld, body: CaromBody, ticks: u32) -> CaromStatus {
    call(|| edit(world, body, |world, body| world.set_grace(body, ticks)))
}

/// A body's playback, mirroring and invulnerability.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_fighter(
    world: CaromWorld,
    body: CaromBody,
    info: *mut CaromFighterInfo,
) -> CaromStatus {
    call(|| {
        Out::new(info, "info")?.set(edit(world, body, |world, body| {
            let fighter = world.body(body)?.fighter();
            Ok(CaromFighterInfo {
                frame: fighter.frame(),
                mirror_axis: fighter.mirror_axis().unwrap_or(f64::NAN),
                invulnerable: fighter.invulnerable(),
                grace: fighter.grace(),
                finished: fighter.finished(),
                paused: fighter.paused(),
                mirrored: fighter.mirrored(),
                reserved: [0; _],
            })
        })?)
    })
}

/// The name of the state that a body plays, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_state(
    world: CaromWorld,
    body: CaromBody,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        with_body(world, body, |state, body| {
            Buffer::new(name, capacity, count)?
                .fill_text(state.world.body(body)?.fighter().state().unwrap_or_default())
        })
    })
}

/// The name of a body's team, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_team(
    world: CaromWorld,
    body: CaromBody,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        with_body(world, body, |state, body| {
            Buffer::new(name, capacity, count)?
                .fill_text(state.world.body(body)?.fighter().team().unwrap_or_default())
        })
    })
}

/// A new copy of a body's box set, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_box_set(
    world: CaromWorld,
    body: CaromBody,
    set: *mut CaromBoxSet,
) -> CaromStatus {
    call(|| {
        let found =
            edit(world, body, |world, body| Ok(world.body(body)?.fighter().box_set().cloned()))?;
        Out::new(set, "set")?.set(found.map_or(Ok(0), |found| BOX_SETS.insert(found))?)
    })
}

/// The hitboxes and then the hurtboxes that a body wears now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_boxes(
    world: CaromWorld,
    body: CaromBody,
    boxes: *mut CaromPlacedBox,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let worn: Vec<_> = edit(world, body, |world, body| {
            let fighter = world.body(body)?.fighter();
            let hitboxes = fighter.hitboxes().map(|(it, placed)| (AnyBox::Hit(it.clone()), placed));
            let hurtboxes =
                fighter.hurtboxes().map(|(it, placed)| (AnyBox::Hurt(it.clone()), placed));
            hitboxes.chain(hurtboxes).map(|(it, placed)| Ok((it, placed.to_shape()?))).collect()
        })?;
        Buffer::new(boxes, capacity, count)?.fill(worn.into_iter().map(|(it, shape)| {
            CaromPlacedBox {
                hitbox_or_hurtbox: BOXES.insert(it).unwrap_or(0),
                shape: CaromShape::store(shape).unwrap_or_default(),
            }
        }))
    })
}
