//! What tile maps and masks share: a sparse grid of chunks, and the search along a swept AABB.

mod sparse;
mod traversal;

pub(super) use sparse::{Chunk, Grid};
pub(super) use traversal::{GridTraversal, bit_range, nearest_whole, ones};

use super::{ROUNDING, mirror};
use crate::error::Result;
use crate::math::{self, Aabb, Pose, Rotation, Vec2};

/// The pose of a grid's mirror image, whose content is mirrored too.
pub(super) fn mirror_pose(pose: &Pose, x: bool, y: bool) -> Pose {
    let rotation = if x == y { pose.rotation } else { pose.rotation.inverse() };
    Pose { position: mirror(pose.position, x, y), rotation }
}

/// The pose of a grid that lay at `own` and is moved by `outer`.
pub(super) fn moved_pose(own: &Pose, outer: &Pose) -> Result<Pose> {
    let Pose { position, mut rotation } = own.then(outer);
    // Turns that add up to quarter turns are exact.
    if math::min(rotation.cos.abs(), rotation.sin.abs()) < ROUNDING {
        let whole = |part: f64| libm::round(part) + 0.0;
        rotation = Rotation { cos: whole(rotation.cos), sin: whole(rotation.sin) };
    }
    Ok(Pose { position: position.checked("position")?.without_negative_zero(), rotation })
}

/// The bounds of a grid's `content` at its `own` pose, when that is turned by `rotation`.
#[inline]
pub(super) fn turned_bounds(content: &Aabb, own: &Pose, rotation: Rotation) -> Aabb {
    let content = if content.min.x <= content.max.x { *content } else { Aabb::default() };
    if own.rotation.keeps_axes() {
        rotation.apply_to_bounds(&own.apply_to_bounds(&content))
    } else {
        own.then(&Pose { position: Vec2::ZERO, rotation }).apply_to_bounds(&content)
    }
}
