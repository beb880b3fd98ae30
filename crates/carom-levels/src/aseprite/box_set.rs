//! A sprite's boxes as the box set of a fighter.

use std::collections::HashMap;

use carom::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Vec2};

use super::{BoxRole, Sprite, SpriteFrame};
use crate::error::{Error, Result};
use crate::limits::Budget;

impl Sprite {
    /// Its hitboxes and hurtboxes, with a state for each of its [`animations`](Self::animations).
    ///
    /// `origin` is the point of the canvas that lies at the body's position. Frames end at the tick
    /// nearest to their time, and last one tick at least. A slice's user data is its box's `"text"`.
    pub fn box_set(&self, ticks_per_second: f64, origin: impl Into<Vec2>) -> Result<BoxSet> {
        if !(1e-3..=1e5).contains(&ticks_per_second) {
            let message =
                format!("ticks_per_second must be from 0.001 to 100000, but is {ticks_per_second}");
            return Err(Error::invalid(message));
        }
        let shift = -origin.into().checked("origin")?;
        let (mut boxes, mut budget) = (HashMap::new(), Budget::frames());
        let mut uses = HashMap::new();
        let mut states = Vec::new();
        for animation in self.animations()? {
            let (mut time, mut tick, mut frames) = (0.0, 0.0, Vec::new());
            for SpriteFrame { frame: index, milliseconds } in animation.frames {
                time += f64::from(milliseconds);
                let ticks = ((time * ticks_per_second / 1000.0).round() - tick).max(1.0);
                tick += ticks;
                if let std::collections::hash_map::Entry::Vacant(unseen) = boxes.entry(index) {
                    unseen.insert(self.boxes(index)?);
                }
                budget.spend(boxes[&index].len() as u64)?;
                let mut frame = Frame::new(ticks as u32);
                for found in &boxes[&index] {
                    let (shape, name) = (found.shape.translated(shift)?, found.name.as_str());
                    let text =
                        Some(found.text.as_str()).filter(|text| !text.is_empty()).into_iter();
                    frame = match found.role {
                        BoxRole::Hitbox => {
                            frame.hitbox(text.fold(Hitbox::new(shape).named(name), |it, text| {
                                it.with("text", text)
                            }))
                        }
                        BoxRole::Hurtbox => {
                            frame.hurtbox(text.fold(Hurtbox::new(shape).named(name), |it, text| {
                                it.with("text", text)
                            }))
                        }
                        BoxRole::Other => frame,
                    };
                }
                frames.push(frame);
            }
            // Aseprite lets tags share a name, and calls each new one "Tag".
            let count =
                *uses.entry(animation.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name =
                if count == 1 { animation.name } else { format!("{} ({count})", animation.name) };
            let state = Animation::new(name.as_str(), frames);
            states.push(if animation.loops { state.looping() } else { state });
        }
        Ok(BoxSet::new(states)?)
    }
}
