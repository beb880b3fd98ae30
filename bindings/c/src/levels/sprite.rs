//! Aseprite sprites and PNG images.

use std::ffi::c_char;

use carom::Value;
use carom_levels::{BoxRole, Image, Sprite};

use super::files::{CaromFile, Files};
use crate::boxes::{BOX_SETS, CaromBoxSet};
use crate::handles::{Kind, Table};
use crate::pointers::{Buffer, Out, optional_text, text};
use crate::shape::{CaromShape, store_all};
use crate::status::{CaromStatus, call};
use crate::types::{CaromVec2, choose};
use crate::values::{CaromValue, VALUES};

/// An Aseprite file, or its JSON export.
pub type CaromSprite = u64;
/// A PNG image.
pub type CaromImage = u64;

pub static SPRITES: Table<Sprite> = Table::new(Kind::Sprite);
pub static IMAGES: Table<Image> = Table::new(Kind::Image);

/// What a slice or a layer of a sprite stands for.
#[repr(C)]
pub enum CaromBoxRole {
    CaromBoxHitbox,
    CaromBoxHurtbox,
    CaromBoxOther,
}

/// A slice or a box layer in one frame of a sprite.
#[repr(C)]
pub struct CaromSpriteBox {
    pub role: CaromBoxRole,
    pub has_pivot: bool,
    pub pivot: CaromVec2,
    /// A new shape.
    pub shape: CaromShape,
    /// A new map of its `name` and `text`.
    pub details: CaromValue,
}

/// Reads a sprite from `file_count` files in memory, or with NULL for them from the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_load_sprite(
    path: *const c_char,
    files: *const CaromFile,
    file_count: usize,
    sprite: *mut CaromSprite,
) -> CaromStatus {
    call(|| {
        let path = text(path, "path")?;
        Out::new(sprite, "sprite")?.set(SPRITES.insert(match Files::read(files, file_count)? {
            Some(files) => Sprite::from_bytes(path, files.get(path)?, |name| files.open(name))?,
            None => Sprite::load(path)?,
        })?)
    })
}

/// Gives the slice or layer with this name a `CaromBoxRole`, where its name does not say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_sprite_set_role(
    sprite: CaromSprite,
    name: *const c_char,
    role: u32,
) -> CaromStatus {
    call(|| {
        let role = choose(
            role,
            "CaromBoxRole",
            [
                (CaromBoxRole::CaromBoxHitbox as u32, BoxRole::Hitbox),
                (CaromBoxRole::CaromBoxHurtbox as u32, BoxRole::Hurtbox),
                (CaromBoxRole::CaromBoxOther as u32, BoxRole::Other),
            ],
        )?;
        SPRITES.with(sprite, |sprite| {
            *sprite = sprite.clone().with_role(text(name, "name")?, role)?;
            Ok(())
        })
    })
}

/// A new mask of a frame's pixels whose alpha is above `threshold`: of one layer, or with NULL of all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_sprite_mask(
    sprite: CaromSprite,
    layer: *const c_char,
    frame: usize,
    threshold: u8,
    mask: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        let made = SPRITES.with(sprite, |sprite| match optional_text(layer, "layer")? {
            Some(layer) => Ok(sprite.layer_mask(layer, frame, threshold)?),
            None => Ok(sprite.mask(frame, threshold)?),
        })?;
        Out::new(mask, "mask")?.set(CaromShape::store(made)?)
    })
}

/// The slices and box layers of a frame, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_sprite_boxes(
    sprite: CaromSprite,
    frame: usize,
    boxes: *mut CaromSpriteBox,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let found = SPRITES.with(sprite, |sprite| Ok(sprite.boxes(frame)?))?;
        Buffer::new(boxes, capacity, count)?.fill(found.into_iter().map(|it| {
            CaromSpriteBox {
                role: match it.role {
                    BoxRole::Hitbox => CaromBoxRole::CaromBoxHitbox,
                    BoxRole::Hurtbox => CaromBoxRole::CaromBoxHurtbox,
                    _ => CaromBoxRole::CaromBoxOther,
                },
                has_pivot: it.pivot.is_some(),
                pivot: it.pivot.unwrap_or_default().into(),
                shape: CaromShape::store(it.shape).unwrap_or_default(),
                details: VALUES
                    .insert(Value::map([("name", it.name.into()), ("text", it.text.into())]))
                    .unwrap_or(0),
            }
        }))
    })
}

/// A new box set of a sprite's tags, with the point (x, y) of the sprite as the body's (0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_sprite_box_set(
    sprite: CaromSprite,
    ticks_per_second: f64,
    x: f64,
    y: f64,
    set: *mut CaromBoxSet,
) -> CaromStatus {
    call(|| {
        Out::new(set, "set")?.set(BOX_SETS.insert(
            SPRITES.with(sprite, |sprite| Ok(sprite.box_set(ticks_per_second, (x, y))?))?,
        )?)
    })
}

/// Reads an image from `file_count` files in memory, or with NULL for them from the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_load_image(
    path: *const c_char,
    files: *const CaromFile,
    file_count: usize,
    image: *mut CaromImage,
) -> CaromStatus {
    call(|| {
        let path = text(path, "path")?;
        Out::new(image, "image")?.set(IMAGES.insert(match Files::read(files, file_count)? {
            Some(files) => Image::from_bytes(files.get(path)?)?,
            None => Image::load(path)?,
        })?)
    })
}

/// A new mask of the pixels whose alpha is above `threshold`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_image_mask(
    image: CaromImage,
    threshold: u8,
    mask: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        Out::new(mask, "mask")?
            .set(CaromShape::store(IMAGES.with(image, |image| Ok(image.mask(threshold)?))?)?)
    })
}

/// A new mask of the pixels whose colour is not `key`, which is 0xRRGGBB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_image_mask_without(
    image: CaromImage,
    key: u32,
    mask: *mut CaromShape,
) -> CaromStatus {
    let [_, key @ ..] = key.to_be_bytes();
    call(|| {
        Out::new(mask, "mask")?
            .set(CaromShape::store(IMAGES.with(image, |image| Ok(image.mask_without(key)?))?)?)
    })
}

/// A new mask for each frame of a sprite sheet, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_image_frames(
    image: CaromImage,
    width: u32,
    height: u32,
    margin: u32,
    spacing: u32,
    threshold: u8,
    masks: *mut CaromShape,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let frames = IMAGES.with(image, |image| {
            Ok(image.frames((width, height), margin, spacing, threshold)?)
        })?;
        Buffer::new(masks, capacity, count)?.fill(store_all(frames))
    })
}
