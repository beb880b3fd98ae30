//! An image or a sprite as a level, whose pixels are the terrain.

use std::rc::Rc;

use carom::{Mask, Rect};

use crate::aseprite::Sprite;
use crate::error::Result;
use crate::image::{HALF_OPAQUE, Image};
use crate::raw::{Item, Label, LayerKind, RawLevel, RawShape};
use crate::report::WarningKind;

pub fn read_image(image: &Image, name: &str, raw: &mut RawLevel) -> Result<()> {
    let mut mask = image.mask(HALF_OPAQUE)?;
    if mask.count() == u64::from(image.width()) * u64::from(image.height()) {
        let is_dark = |[red, green, blue, _]: [u8; 4]| {
            [red, green, blue].map(u32::from).iter().sum::<u32>() < 3 * 128
        };
        mask = image.select(is_dark)?;
        let message = "the image has no transparency, so its dark pixels are the terrain";
        raw.warn(WarningKind::Assumed, message.to_owned(), None);
    }
    add_terrain(mask, name, raw)
}

/// Reads the first frame.
pub fn read_sprite(sprite: &Sprite, name: &str, raw: &mut RawLevel) -> Result<()> {
    add_terrain(sprite.mask(0, HALF_OPAQUE)?, name, raw)?;
    let boxes = sprite.boxes(0)?.into_iter();
    let items =
        boxes.map(|it| Item::new(Rc::new(Label::named(it.name)), vec![RawShape::new(it.shape)]));
    raw.add_layer(vec![Rc::new(Label::named("boxes"))], LayerKind::Objects, items.collect());
    for warning in sprite.warnings() {
        raw.warn(warning.kind, warning.message.clone(), None);
    }
    Ok(())
}

fn add_terrain(mask: Mask, name: &str, raw: &mut RawLevel) -> Result<()> {
    raw.add_area(name, Rect::new(0.0, 0.0, mask.width().into(), mask.height().into())?);
    // The pixels are the collision shape.
    let items = (mask.count() > 0).then(|| Item {
        shaped: true,
        ..Item::new(Rc::new(Label::named("pixels")), vec![RawShape::new(mask.into())])
    });
    raw.add_layer(
        vec![Rc::new(Label::named("image"))],
        LayerKind::Values,
        items.into_iter().collect(),
    );
    Ok(())
}
