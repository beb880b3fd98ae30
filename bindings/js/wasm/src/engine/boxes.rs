//! Hitboxes, hurtboxes and box sets.

use carom::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Repeat, Shape, Value};

use crate::retained::{Retain, Retained};
use crate::wire::{Decode, Encode, Input, Output, Result, encode_with};

export!(hitbox_new, hurtbox_new);
export!(box_set_new, box_set_from_value, box_set_to_value, box_set_states, box_set_state);

// As in `src/combat/boxes.ts`.
const ONCE: f64 = -1.0;
const PER_PART: f64 = -2.0;

type BoxFields<'a> = (Shape, &'a str, i32, Value);

impl Decode<'_> for Hurtbox {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (shape, name, priority, data): BoxFields<'_> = input.read()?;
        Ok(Self::new(shape).named(name).with_priority(priority).with_data(data))
    }
}

impl Decode<'_> for Hitbox {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (shape, name, priority, data): BoxFields<'_> = input.read()?;
        let hitbox = Self::new(shape).named(name).with_priority(priority).with_data(data);
        let hitbox = hitbox.with_repeat(match input.number() {
            ONCE => Repeat::Once,
            PER_PART => Repeat::OncePerPart,
            ticks => Repeat::Every(ticks as u32),
        });
        Ok(hitbox.with_group(input.read()?).with_clashes(input.read()?).with_trail(input.read()?))
    }
}

impl Encode for &Hurtbox {
    fn encode(self, output: &mut Output) {
        output.write((self.shape().clone(), self.name(), self.priority(), self.data()));
    }
}

impl Encode for &Hitbox {
    fn encode(self, output: &mut Output) {
        output.write((self.shape().clone(), self.name(), self.priority(), self.data()));
        let repeat = match self.repeat() {
            Repeat::OncePerPart => PER_PART,
            Repeat::Every(ticks) => ticks.into(),
            _ => ONCE,
        };
        output.write((repeat, self.group(), self.clashes(), self.trail()));
    }
}

impl Decode<'_> for Frame {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (ticks, hitboxes, hurtboxes): (u32, Vec<Hitbox>, Vec<Hurtbox>) = input.read()?;
        let frame = hitboxes.into_iter().fold(Self::new(ticks), Self::hitbox);
        Ok(hurtboxes.into_iter().fold(frame, Self::hurtbox))
    }
}

impl Encode for &Frame {
    fn encode(self, output: &mut Output) {
        output.write(self.ticks());
        output.list(self.hitboxes());
        output.list(self.hurtboxes());
    }
}

impl Decode<'_> for Animation {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (name, frames, loops, next): (&str, Vec<Frame>, bool, Option<&str>) = input.read()?;
        let state = next.into_iter().fold(Self::new(name, frames), Self::then);
        Ok(if loops { state.looping() } else { state })
    }
}

impl Encode for &Animation {
    fn encode(self, output: &mut Output) {
        output.write(self.name());
        output.list(self.frames());
        output.write((self.loops(), self.next()));
    }
}

fn hitbox_new(hitbox: Hitbox) -> carom::Result<impl Encode> {
    hitbox.checked().map(|hitbox| encode_with(move |output| output.write(&hitbox)))
}

fn hurtbox_new(hurtbox: Hurtbox) -> carom::Result<impl Encode> {
    hurtbox.checked().map(|hurtbox| encode_with(move |output| output.write(&hurtbox)))
}

fn box_set_new(states: Vec<Animation>) -> carom::Result<Retain<BoxSet>> {
    BoxSet::new(states).map(Retain)
}

fn box_set_from_value(document: Value) -> carom::Result<Retain<BoxSet>> {
    BoxSet::from_value(&document).map(Retain)
}

fn box_set_to_value(set: Retained<BoxSet>) -> Value {
    set.to_value()
}

fn box_set_states(set: Retained<BoxSet>) -> impl Encode {
    encode_with(move |output| output.list(set.states()))
}

/// The index of a state.
fn box_set_state(set: Retained<BoxSet>, name: &str) -> Result<usize> {
    set.state(name)?;
    Ok(set.states().iter().take_while(|state| state.name() != name).count())
}
