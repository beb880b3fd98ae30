//! Aseprite files.

use carom::{Value, Vec2};
use carom_levels::{BoxRole, Sprite, SpriteAnimation, SpriteBox};

use super::files::{Attempt, Files};
use super::shape_bytes;
use crate::retained::{Retain, Retained};
use crate::values::Bytes;
use crate::wire::{Encode, Output, Result};

export!(sprite_read, sprite_mask, sprite_boxes, sprite_animations, sprite_box_set);

/// As in `src/levels/sprite.ts`.
const ROLES: [BoxRole; 3] = [BoxRole::Hitbox, BoxRole::Hurtbox, BoxRole::Other];

impl Encode for Sprite {
    fn encode(self, output: &mut Output) {
        output.write((self.width(), self.height(), self.frame_count()));
        output.list(self.warnings());
        output.write(Retain(self));
    }
}

impl Encode for SpriteBox {
    fn encode(self, output: &mut Output) {
        let role = ROLES.iter().position(|role| *role == self.role).unwrap_or(ROLES.len() - 1);
        output.write((self.name, role, shape_bytes(self.shape), self.pivot, self.text));
    }
}

impl Encode for SpriteAnimation {
    fn encode(self, output: &mut Output) {
        let frames: Vec<_> = self.frames.iter().map(|it| (it.frame, it.milliseconds)).collect();
        output.write((self.name, frames, self.loops));
    }
}

fn sprite_read(files: Files<'_>, roles: Vec<(&str, usize)>) -> Result<Attempt<Sprite>> {
    files.read(|name, bytes, resolve| {
        let sprite = Sprite::from_bytes(name, bytes, resolve)?;
        roles.iter().try_fold(sprite, |sprite, &(name, role)| sprite.with_role(name, ROLES[role]))
    })
}

fn sprite_mask(
    sprite: Retained<Sprite>,
    layer: Option<&str>,
    frame: usize,
    alpha: u32,
) -> Result<Bytes> {
    Ok(shape_bytes(match layer {
        Some(layer) => sprite.layer_mask(layer, frame, alpha as u8)?,
        None => sprite.mask(frame, alpha as u8)?,
    }))
}

fn sprite_boxes(sprite: Retained<Sprite>, frame: usize) -> Result<Vec<SpriteBox>> {
    Ok(sprite.boxes(frame)?)
}

fn sprite_animations(sprite: Retained<Sprite>) -> Result<Vec<SpriteAnimation>> {
    Ok(sprite.animations()?)
}

fn sprite_box_set(sprite: Retained<Sprite>, ticks_per_second: f64, origin: Vec2) -> Result<Value> {
    Ok(sprite.box_set(ticks_per_second, origin)?.to_value())
}
