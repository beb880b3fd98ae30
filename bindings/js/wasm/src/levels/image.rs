//! PNG files.

use std::rc::Rc;

use carom_levels::Image;

use super::files::{Attempt, Files};
use super::saved;
use crate::kept::Keep;
use crate::plain::Bytes;
use crate::wire::{Give, Output, Result};

export!(image_read, image_mask, image_mask_without, image_frames);

impl Give for Image {
    fn give(self, output: &mut Output) {
        output.give((self.width(), self.height(), Keep(self)));
    }
}

fn image_read(files: Files<'_>) -> Result<Attempt<Image>> {
    files.read(|_, bytes, _| Image::from_bytes(bytes))
}

fn image_mask(image: Rc<Image>, threshold: u32) -> Result<Bytes> {
    Ok(saved(image.mask(threshold as u8)?))
}

fn image_mask_without(image: Rc<Image>, key: u32) -> Result<Bytes> {
    let [_, key @ ..] = key.to_be_bytes();
    Ok(saved(image.mask_without(key)?))
}

fn image_frames(
    image: Rc<Image>,
    size: (u32, u32),
    margin: u32,
    spacing: u32,
    threshold: u32,
) -> Result<Vec<Bytes>> {
    Ok(image.frames(size, margin, spacing, threshold as u8)?.into_iter().map(saved).collect())
}
