//! The calls that take an object of any kind.

use crate::boxes::{BOX_SETS, BOXES};
use crate::draw::DRAWINGS;
#[cfg(feature = "levels")]
use crate::levels;
use crate::pointers::Out;
use crate::shape::SHAPES;
use crate::snapshots::SNAPSHOTS;
use crate::state::WORLDS;
use crate::status::{CaromStatus, Error, call};
use crate::tiles::{self, TILES};
use crate::values::{CaromValue, VALUES};

fn refuse(handle: u64, wanted: &str) -> Error {
    Error::new(CaromStatus::CaromDeadHandle, format_args!("{handle:#x} is no object {wanted}"))
}

/// Frees a world, tile, value, box, box set, snapshot, drawing, level, sprite or image. 0 does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn carom_destroy(object: u64) -> CaromStatus {
    call(|| match object {
        0 => Ok(()),
        _ if WORLDS.is_for(object) => WORLDS.remove(object),
        _ if SHAPES.is_for(object) => SHAPES.remove(object),
        _ if TILES.is_for(object) => TILES.remove(object),
        _ if VALUES.is_for(object) => VALUES.remove(object),
        _ if BOXES.is_for(object) => BOXES.remove(object),
        _ if BOX_SETS.is_for(object) => BOX_SETS.remove(object),
        _ if SNAPSHOTS.is_for(object) => SNAPSHOTS.remove(object),
        _ if DRAWINGS.is_for(object) => DRAWINGS.remove(object),
        #[cfg(feature = "levels")]
        _ if levels::LEVELS.is_for(object) => levels::LEVELS.remove(object),
        #[cfg(feature = "levels")]
        _ if levels::SPRITES.is_for(object) => levels::SPRITES.remove(object),
        #[cfg(feature = "levels")]
        _ if levels::IMAGES.is_for(object) => levels::IMAGES.remove(object),
        _ => Err(refuse(object, "that can be destroyed")),
    })
}

/// A new map of an object's details:
///
/// - a tile's `name`, `id`, `properties` and `is_full`
/// - a box's `kind`, `name`, `priority` and `data`, and a hitbox's `repeat`, `group`, `clashes` and `trail`
/// - a box set, in the form of its JSON
/// - a level's `bounds`, `properties`, `solid`, `objects`, `areas`, `level_names`, `decisions` and `warnings`
/// - a sprite's `width`, `height`, `frame_count`, `animations` and `warnings`
/// - an image's `width` and `height`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_describe(object: u64, details: *mut CaromValue) -> CaromStatus {
    call(|| {
        let value = match object {
            _ if TILES.is_for(object) => tiles::describe(&TILES.get(object)?),
            _ if BOXES.is_for(object) => BOXES.get(object)?.describe(),
            _ if BOX_SETS.is_for(object) => BOX_SETS.get(object)?.to_value(),
            #[cfg(feature = "levels")]
            _ if levels::LEVELS.is_for(object) => {
                levels::LEVELS.with(object, levels::describe_level)?
            }
            #[cfg(feature = "levels")]
            _ if levels::SPRITES.is_for(object) => {
                levels::SPRITES.with(object, levels::describe_sprite)?
            }
            #[cfg(feature = "levels")]
            _ if levels::IMAGES.is_for(object) => {
                levels::IMAGES.with(object, levels::describe_image)?
            }
            _ => return Err(refuse(object, "that has details")),
        };
        Out::new(details, "details")?.set(VALUES.insert(value)?)
    })
}
