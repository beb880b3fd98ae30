//! Hitboxes, hurtboxes and box sets.

use std::rc::Rc;

use carom::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Repeat, Shape, Value};

use crate::kept::Keep;
use crate::wire::{Give, Input, Output, Result, Take, written};

export!(hitbox_new, hurtbox_new);
export!(box_set_new, box_set_from_value, box_set_to_value, box_set_states, box_set_state);

// As in `src/combat/boxes.ts`.
const ONCE: f64 = -1.0;
const PER_PART: f64 = -2.0;

type Region<'a> = (Shape, &'a str, i32, Value);

impl Take<'_> for Hurtbox {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (shape, name, priority, data): Region<'_> = input.take()?;
        Ok(Self::new(shape).named(name).with_priority(priority).with_data(data))
    }
}

impl Take<'_> for Hitbox {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (shape, name, priority, data): Region<'_> = input.take()?;
        let hitbox = Self::new(shape).named(name).with_priority(priority).with_data(data);
        let hitbox = hitbox.with_repeat(match input.number() {
            ONCE => Repeat::Once,
            PER_PART => Repeat::OncePerPart,
            ticks => Repeat::Every(ticks as u32),
        });
        Ok(hitbox.with_group(input.take()?).with_clashes(input.take()?).with_trail(input.take()?))
    }
}

impl Give for &Hurtbox {
    fn give(self, output: &mut Output) {
        output.give((self.shape().clone(), self.name(), self.priority(), self.data()));
    }
}

impl Give for &Hitbox {
    fn give(self, output: &mut Output) {
        output.give((self.shape().clone(), self.name(), self.priority(), self.data()));
        let repeat = match self.repeat() {
            Repeat::OncePerPart => PER_PART,
            Repeat::Every(ticks) => ticks.into(),
            _ => ONCE,
        };
        output.give((repeat, self.group(), self.clashes(), self.trail()));
    }
}

impl Take<'_> for Frame {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (ticks, hitboxes, hurtboxes): (u32, Vec<Hitbox>, Vec<Hurtbox>) = input.take()?;
        let frame = hitboxes.into_iter().fold(Self::new(ticks), Self::hitbox);
        Ok(hurtboxes.into_iter().fold(frame, Self::hurtbox))
    }
}

impl Give for &Frame {
    fn give(self, output: &mut Output) {
        output.give(self.ticks());
        output.list(self.hitboxes());
        output.list(self.hurtboxes());
    }
}

impl Take<'_> for Animation {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (name, frames, loops, next): (&str, Vec<Frame>, bool, Option<&str>) = input.take()?;
        let state = next.into_iter().fold(Self::new(name, frames), Self::then);
        Ok(if loops { state.looping() } else { state })
    }
}

impl Give for &Animation {
    fn give(self, output: &mut Output) {
        output.give(self.name());
        output.list(self.frames());
        output.give((self.loops(), self.next()));
    }
}

fn hitbox_new(hitbox: Hitbox) -> carom::Result<impl Give> {
    hitbox.checked().map(|hitbox| written(move |output| output.give(&hitbox)))
}

fn hurtbox_new(hurtbox: Hurtbox) -> carom::Result<impl Give> {
    hurtbox.checked().map(|hurtbox| written(move |output| output.give(&hurtbox)))
}

fn box_set_new(states: Vec<Animation>) -> carom::Result<Keep<BoxSet>> {
    BoxSet::new(states).map(Keep)
}

fn box_set_from_value(document: Value) -> carom::Result<Keep<BoxSet>> {
    BoxSet::from_value(&document).map(Keep)
}

fn box_set_to_value(set: Rc<BoxSet>) -> Value {
    set.to_value()
}

fn box_set_states(set: Rc<BoxSet>) -> impl Give {
    written(move |output| output.list(set.states()))
}

/// The index of a state.
fn box_set_state(set: Rc<BoxSet>, name: &str) -> Result<usize> {
    set.state(name)?;
    Ok(set.states().iter().take_while(|state| state.name() != name).count())
}
