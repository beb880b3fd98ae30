//! PNG files.

use carom_levels::Image;

use super::files::{Attempt, Files};
use super::shape_bytes;
use crate::retained::{Retain, Retained};
use crate::values::Bytes;
use crate::wire::{Encode, Output, Result};

export!(image_read, image_mask, image_mask_without, image_frames);

impl Encode for Image {
    fn encode(self, output: &mut Output) {
        output.write((self.width(), self.height(), Retain(self)));
    }
}

fn image_read(files: Files<'_>) -> Result<Attempt<Image>> {
    files.read(|_, bytes, _| Image::from_bytes(bytes))
}

fn image_mask(image: Retained<Image>, threshold: u32) -> Result<Bytes> {
    Ok(shape_bytes(image.mask(threshold as u8)?))
}

fn image_mask_without(image: Retained<Image>, key: u32) -> Result<Bytes> {
    let [_, key @ ..] = key.to_be_bytes();
    Ok(shape_bytes(image.mask_without(key)?))
}

fn image_frames(
    image: Retained<Image>,
    size: (u32, u32),
    margin: u32,
    spacing: u32,
    threshold: u32,
) -> Result<Vec<Bytes>> {
    Ok(image.frames(size, margin, spacing, threshold as u8)?.into_iter().map(shape_bytes).collect())
}
