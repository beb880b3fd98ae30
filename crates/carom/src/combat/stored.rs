//! The form in which boxes are saved in a snapshot. It is released: add to the ends of the enums,
//! change nothing. No part of it can hold itself, so damaged bytes cannot make a reader recurse.

use serde::{Deserialize, Serialize};

use super::boxes::BoxData;
use super::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Repeat};
use crate::error::{Error, Result};
use crate::shape::Shape;
use crate::value::stored::StoredValue;

/// A hurtbox, or the part of a hitbox that is like one.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBox {
    name: String,
    shape: Shape,
    priority: i32,
    data: StoredValue,
}

impl StoredBox {
    pub fn of(region: &BoxData) -> Self {
        let data = StoredValue::of(&region.data);
        let BoxData { name, shape, priority, .. } = region;
        Self { name: name.clone(), shape: shape.clone(), priority: *priority, data }
    }

    pub fn read(self) -> Result<Hurtbox> {
        let data = self.data.read().ok_or_else(|| {
            Error::invalid(format_args!("the data of box {:?} is malformed", self.name))
        })?;
        Hurtbox::new(self.shape)
            .named(self.name)
            .with_priority(self.priority)
            .with_data(data)
            .checked()
    }
}

#[derive(Serialize, Deserialize)]
enum StoredRepeat {
    Once,
    OncePerPart,
    Every(u32),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredHitbox {
    region: StoredBox,
    repeat: StoredRepeat,
    group: u32,
    clashes: bool,
    trail: bool,
}

impl StoredHitbox {
    pub fn of(hitbox: &Hitbox) -> Self {
        let repeat = match hitbox.repeat() {
            Repeat::Once => StoredRepeat::Once,
            Repeat::OncePerPart => StoredRepeat::OncePerPart,
            Repeat::Every(ticks) => StoredRepeat::Every(ticks),
        };
        let (group, clashes, trail) = (hitbox.group(), hitbox.clashes(), hitbox.trail());
        Self { region: StoredBox::of(&hitbox.region), repeat, group, clashes, trail }
    }

    pub fn read(self) -> Result<Hitbox> {
        let repeat = match self.repeat {
            StoredRepeat::Once => Repeat::Once,
            StoredRepeat::OncePerPart => Repeat::OncePerPart,
            StoredRepeat::Every(ticks) => Repeat::Every(ticks),
        };
        let hitbox = Hitbox::of(self.region.read()?.region).with_repeat(repeat);
        hitbox.with_group(self.group).with_clashes(self.clashes).with_trail(self.trail).checked()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredFrame {
    ticks: u32,
    hitboxes: Vec<StoredHitbox>,
    hurtboxes: Vec<StoredBox>,
}

impl StoredFrame {
    fn of(frame: &Frame) -> Self {
        Self {
            ticks: frame.ticks(),
            hitboxes: frame.hitboxes().iter().map(StoredHitbox::of).collect(),
            hurtboxes: frame.hurtboxes().iter().map(|it| StoredBox::of(&it.region)).collect(),
        }
    }

    fn read(self) -> Result<Frame> {
        let mut frame = Frame::new(self.ticks);
        for hitbox in self.hitboxes {
            frame = frame.hitbox(hitbox.read()?);
        }
        for hurtbox in self.hurtboxes {
            frame = frame.hurtbox(hurtbox.read()?);
        }
        Ok(frame)
    }
}

/// Each state's name, the state that follows it, and its frames.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSet(Vec<(String, Option<String>, Vec<StoredFrame>)>);

impl StoredSet {
    pub fn of(set: &BoxSet) -> Self {
        let state = |state: &Animation| {
            let next = if state.loops() { Some(state.name()) } else { state.next() };
            let frames = state.frames().iter().map(StoredFrame::of).collect();
            (state.name().into(), next.map(String::from), frames)
        };
        Self(set.states().iter().map(state).collect())
    }

    pub fn read(self) -> Result<BoxSet> {
        let mut states = Vec::new();
        for (name, next, frames) in self.0 {
            let frames = frames.into_iter().map(StoredFrame::read).collect::<Result<Vec<_>>>()?;
            states.push(next.into_iter().fold(Animation::new(name, frames), Animation::then));
        }
        BoxSet::new(states)
    }
}
