//! Hitboxes, hurtboxes, box sets, and the drawing of a world.

mod animation;
mod drawing;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
#[path = "../support/length.rs"]
mod length;
mod oracle;
#[cfg(feature = "json")]
mod rollback;
mod strikes;
mod sweeps;

use std::fmt::Debug;

use carom::{Body, Event, Handle, Rect, Strike, World};

fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(x.into(), y.into(), width.into(), height.into()).unwrap()
}

/// A body of 10 by 10 with no boxes.
fn body_at(world: &mut World, x: i32, y: i32) -> Handle {
    world.add(Body::new(rect(0, 0, 10, 10)).position((x, y)), ()).unwrap()
}

/// A body of 10 by 10 that is all hurtbox.
fn victim_at(world: &mut World, x: i32, y: i32) -> Handle {
    let victim = body_at(world, x, y);
    world.set_hurtbox(victim, rect(0, 0, 10, 10)).unwrap();
    victim
}

/// Ends a frame.
fn strikes(world: &mut World) -> Vec<Strike> {
    world.end_frame().iter().filter_map(Event::strike).cloned().collect()
}

/// Runs `ticks` frames, and gives the tick of each strike.
fn strike_ticks(world: &mut World, ticks: u32, mut act: impl FnMut(&mut World, u32)) -> Vec<u32> {
    let tick = |tick| {
        act(world, tick);
        vec![tick; strikes(world).len()]
    };
    (0..ticks).flat_map(tick).collect()
}

#[track_caller]
fn assert_refused(result: carom::Result<impl Debug>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}
