//! An image or a sprite as a level, whose pixels are the terrain.

use std::rc::Rc;

use carom::{Mask, Rect};

use crate::aseprite::Sprite;
use crate::draft::{Draft, Item, Label, Piece, Role};
use crate::error::Result;
use crate::image::{HALF_OPAQUE, Image};
use crate::report::WarningKind;

pub fn read_image(image: &Image, name: &str, draft: &mut Draft) -> Result<()> {
    let mut mask = image.mask(HALF_OPAQUE)?;
    if mask.count() == u64::from(image.width()) * u64::from(image.height()) {
        let is_dark = |[red, green, blue, _]: [u8; 4]| {
            [red, green, blue].map(u32::from).iter().sum::<u32>() < 3 * 128
        };
        mask = image.select(is_dark)?;
        let message = "the image has no transparency, so its dark pixels are the terrain";
        draft.warn(WarningKind::Assumed, message.to_owned(), None);
    }
    add_terrain(mask, name, draft)
}

/// Reads the first frame.
pub fn read_sprite(sprite: &Sprite, name: &str, draft: &mut Draft) -> Result<()> {
    add_terrain(sprite.mask(0, HALF_OPAQUE)?, name, draft)?;
    let boxes = sprite.boxes(0)?.into_iter();
    let items =
        boxes.map(|it| Item::new(Rc::new(Label::named(it.name)), vec![Piece::new(it.shape)]));
    draft.add_layer(vec![Rc::new(Label::named("boxes"))], Role::Objects, items.collect());
    for warning in sprite.warnings() {
        draft.warn(warning.kind, warning.message.clone(), None);
    }
    Ok(())
}

fn add_terrain(mask: Mask, name: &str, draft: &mut Draft) -> Result<()> {
    draft
        .areas
        .push((name.to_owned(), Rect::new(0.0, 0.0, mask.width().into(), mask.height().into())?));
    let items = (mask.count() > 0).then(|| Item {
        custom: Some("an image's pixels are its terrain"),
        ..Item::new(Rc::new(Label::named("pixels")), vec![Piece::new(mask.into())])
    });
    draft.add_layer(
        vec![Rc::new(Label::named("image"))],
        Role::Values,
        items.into_iter().collect(),
    );
    Ok(())
}
