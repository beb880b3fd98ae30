//! Watches, and the events of a frame.

use std::ffi::c_char;

use carom::{Event, EventKind, Watch};

use crate::boxes::{AnyBox, BOXES, CaromBox};
use crate::pointers::{Buffer, INITIALIZED, Out, options, text};
use crate::state::{State, WORLDS, WorldTag, edit, with_body};
use crate::status::{CaromStatus, Error, call};
use crate::types::{CaromBody, CaromCell, CaromVec2, CaromWorld, layer_bit};

/// Which events a watch gives.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromWatch {
    pub initialized: u32,
    /// Events of a higher priority come first.
    pub priority: i32,
    /// Whether a blocked move gives a hit event.
    pub hits: bool,
    /// Whether a body on the second layer is entered only once, until `carom_rearm`.
    pub once: bool,
    pub reserved: [u64; 4],
}

/// The default options of a watch.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_watch() -> CaromWatch {
    CaromWatch { initialized: INITIALIZED, priority: 0, hits: false, once: false, reserved: [0; _] }
}

/// What happened. Later releases may add kinds.
#[repr(C)]
pub enum CaromEventKind {
    /// The two began to overlap.
    CaromEventEnter,
    /// The two stopped overlapping.
    CaromEventExit,
    /// One blocked the other's move.
    CaromEventHit,
    /// A hitbox of `a` struck a hurtbox of `b`.
    CaromEventStrike,
    /// Their hitboxes met.
    CaromEventClash,
}

/// Something that happened to two bodies. Either may have been removed since.
#[repr(C)]
pub struct CaromEvent {
    pub kind: CaromEventKind,
    pub priority: i32,
    /// The body on the watch's first layer.
    pub a: CaromBody,
    pub b: CaromBody,
    /// The bits of their layers at the time.
    pub layer_a: u64,
    pub layer_b: u64,
    /// When in the frame, from 0 to 1.
    pub fraction: f64,
    /// These two count if `has_point`.
    pub normal: CaromVec2,
    pub point: CaromVec2,
    /// It counts if `has_cell`.
    pub cell: CaromCell,
    pub has_point: bool,
    pub has_cell: bool,
    pub reserved: [u64; 2],
}

fn convert(event: &Event, tag: WorldTag) -> CaromEvent {
    CaromEvent {
        kind: match event.kind {
            EventKind::Enter => CaromEventKind::CaromEventEnter,
            EventKind::Exit => CaromEventKind::CaromEventExit,
            EventKind::Strike => CaromEventKind::CaromEventStrike,
            EventKind::Clash => CaromEventKind::CaromEventClash,
            _ => CaromEventKind::CaromEventHit,
        },
        priority: event.priority,
        a: tag.pack(event.a),
        b: tag.pack(event.b),
        layer_a: layer_bit(event.layers.0),
        layer_b: layer_bit(event.layers.1),
        fraction: event.fraction,
        normal: event.normal.unwrap_or_default().into(),
        point: event.point.unwrap_or_default().into(),
        cell: event.cell.unwrap_or_default().into(),
        has_point: event.point.is_some(),
        has_cell: event.cell.is_some(),
        reserved: [0; _],
    }
}

/// Asks for events between the layers with these names, or within one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_watch(
    world: CaromWorld,
    a: *const c_char,
    b: *const c_char,
    watch: *const CaromWatch,
) -> CaromStatus {
    call(|| {
        let CaromWatch { priority, hits, once, .. } = options(watch, carom_default_watch)?;
        let (a, b) = (text(a, "a")?.to_owned(), text(b, "b")?.to_owned());
        WORLDS.with(world, |state| {
            Ok(state.world.watch(a, b, Watch::new().priority(priority).hits(hits).once(once))?)
        })
    })
}

/// Ends a watch. `was_watched` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_unwatch(
    world: CaromWorld,
    a: *const c_char,
    b: *const c_char,
    was_watched: *mut bool,
) -> CaromStatus {
    call(|| {
        let (a, b) = (text(a, "a")?.to_owned(), text(b, "b")?.to_owned());
        Out::optional(was_watched).set(WORLDS.with(world, |state| Ok(state.world.unwatch(a, b)?))?)
    })
}

/// Whether the next `carom_end_frame` may have events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_is_watching(
    world: CaromWorld,
    is_watching: *mut bool,
) -> CaromStatus {
    call(|| {
        Out::new(is_watching, "is_watching")?
            .set(WORLDS.with(world, |state| Ok(state.world.is_watching()))?)
    })
}

/// Ends the frame, and keeps its events for `carom_get_events`. Their `count` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_end_frame(world: CaromWorld, count: *mut usize) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |State { world, events, .. }| {
            world.try_end_frame_into(events)?;
            Out::optional(count).set(events.len())
        })
    })
}

/// The events of the frame that ended last: by priority, and then in the order of time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_events(
    world: CaromWorld,
    events: *mut CaromEvent,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            Buffer::new(events, capacity, count)?
                .fill(state.events.iter().map(|event| convert(event, state.tag)))
        })
    })
}

/// New copies of the two boxes of a strike or a clash, by its index among the frame's events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_event_boxes(
    world: CaromWorld,
    index: usize,
    of_a: *mut CaromBox,
    of_b: *mut CaromBox,
) -> CaromStatus {
    call(|| {
        let (of_a, of_b) = (Out::new(of_a, "of_a")?, Out::new(of_b, "of_b")?);
        let (a, b) = WORLDS.with(world, |state| {
            let event = state.events.get(index);
            match (event.and_then(Event::strike), event.and_then(Event::clash)) {
                (Some(it), _) => Ok((it.hitbox.clone(), AnyBox::Hurt(it.hurtbox.clone()))),
                (_, Some(it)) => Ok((it.hitbox_a.clone(), AnyBox::Hit(it.hitbox_b.clone()))),
                _ => Err(Error::invalid(format_args!("event {index} is no strike or clash"))),
            }
        })?;
        of_a.set(BOXES.insert(AnyBox::Hit(a))?).and(of_b.set(BOXES.insert(b)?))
    })
}

/// The bodies that overlap `zone` now, on the layers that are watched together with its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_inside(
    world: CaromWorld,
    zone: CaromBody,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        with_body(world, zone, |state, zone| {
            Buffer::new(bodies, capacity, count)?.fill(state.pack_all(&state.world.inside(zone)?))
        })
    })
}

/// Lets a zone that is watched `once` be entered again.
#[unsafe(no_mangle)]
pub extern "C" fn carom_rearm(world: CaromWorld, zone: CaromBody) -> CaromStatus {
    call(|| edit(world, zone, |world, zone| world.rearm(zone)))
}
