//! Pixel-perfect overlap of two masks with the same rotation, by bitwise AND of 64 pixels at a time.

use std::sync::Arc;

use super::block::{Block, shifted};
use super::row_spans::RowSpans;
use super::{Mask, MaskData, PixelRect};
use crate::math::{EPSILON, Pose, Vec2};
use crate::shape::grid::nearest_whole;

/// The whole offsets at which pixels lie on each other, for frames that are `offset` apart.
#[inline]
pub(super) fn whole_offsets(offset: f64) -> (i32, i32) {
    let whole = offset as i32;
    let rest = offset - f64::from(whole);
    (
        whole - i32::from(rest < -EPSILON) + i32::from(rest >= 1.0 - EPSILON),
        whole + i32::from(rest > EPSILON) - i32::from(rest <= EPSILON - 1.0),
    )
}

impl Mask {
    /// Whether two placed masks overlap; `None` unless their rows run the same way.
    #[inline(always)]
    pub(crate) fn bitwise_overlap(
        &self,
        pose: &Pose,
        other: &Self,
        other_pose: &Pose,
    ) -> Option<bool> {
        let offset = self.0.offset_of(pose, &other.0, other_pose)?;
        Some(self.0.meets_at(&other.0, offset))
    }
}

impl MaskData {
    /// Where the frame of `other` starts, in this one's pixels; `None` if it is turned against it.
    #[inline(always)]
    pub(super) fn offset_of(&self, pose: &Pose, other: &Self, other_pose: &Pose) -> Option<Vec2> {
        // A mask's own turn is never a half turn, so its sine tells.
        let is_upright = |data: &Self| data.pose.rotation.sin == 0.0;
        if pose.rotation.is_identity()
            & other_pose.rotation.is_identity()
            & is_upright(self)
            & is_upright(other)
        {
            return Some(
                (other.pose.position + other_pose.position) - (self.pose.position + pose.position),
            );
        }
        self.turned_offset_of(*pose, other, *other_pose)
    }

    #[inline(never)]
    fn turned_offset_of(&self, pose: Pose, other: &Self, other_pose: Pose) -> Option<Vec2> {
        let (frame, other_frame) = (self.pose.then(&pose), other.pose.then(&other_pose));
        (frame.rotation == other_frame.rotation).then(|| frame.to_local(other_frame.position))
    }

    /// Whether two pixels overlap, with the frame of `other` at `offset`.
    #[inline(always)]
    pub(super) fn meets_at(&self, other: &Self, offset: Vec2) -> bool {
        // Any offset that is not a small whole number fails to come back.
        let whole = (nearest_whole(offset.x) as i16, nearest_whole(offset.y) as i16);
        if (f64::from(whole.0) == offset.x) & (f64::from(whole.1) == offset.y) {
            self.meets(other, (whole.0.into(), whole.1.into()))
        } else {
            self.meets_between(other, offset)
        }
    }

    #[inline(never)]
    fn meets_between(&self, other: &Self, offset: Vec2) -> bool {
        if offset.longer_side() >= f64::from(Mask::MAX_SIDE) {
            return false;
        }
        let ((left, right), (top, bottom)) = (whole_offsets(offset.x), whole_offsets(offset.y));
        (top..=bottom).any(|y| (left..=right).any(|x| self.meets(other, (x, y))))
    }

    #[inline]
    fn spans(&self) -> Option<&RowSpans> {
        self.spans.get_or_init(|| Some(Arc::new(RowSpans::new(&self.grid, self.height)))).as_deref()
    }

    /// Whether a pixel is set in both, with the frame of `other` at `offset`.
    #[inline(always)]
    pub(super) fn meets(&self, other: &Self, offset: (i32, i32)) -> bool {
        if let (Some(own), Some(theirs)) = (self.grid.only_chunk(), other.grid.only_chunk()) {
            return (offset.0.abs() < 64) & (offset.1.abs() < 64) && own.meets(theirs, offset);
        }
        let common = self.extent.common(other.extent.moved(offset));
        !common.is_empty() && self.meets_within(other, offset, common)
    }

    #[inline(never)]
    fn meets_within(&self, other: &Self, (right, down): (i32, i32), common: PixelRect) -> bool {
        if let (Some(own), Some(theirs)) = (self.spans(), other.spans()) {
            let middle = |extent: PixelRect| extent.left + extent.right;
            let PixelRect { top, bottom, .. } = common;
            let is_clear = if middle(self.extent) <= middle(other.extent) + 2 * right {
                own.is_left_of(theirs, (right, down), top..bottom)
            } else {
                theirs.is_left_of(own, (-right, -down), top - down..bottom - down)
            };
            if is_clear {
                return false;
            }
        }
        self.meets_in_blocks(other, (right, down), common)
    }

    #[inline(never)]
    fn meets_in_blocks(&self, other: &Self, (right, down): (i32, i32), common: PixelRect) -> bool {
        common.places().any(|(x, y)| {
            let Some(own) = self.grid.get((x, y)) else { return false };
            let square =
                PixelRect { left: 0, top: 0, right: 64, bottom: 64 }.moved((x * 64, y * 64));
            square.common(common).moved((-right, -down)).places().any(|(other_x, other_y)| {
                let offset = ((other_x - x) * 64 + right, (other_y - y) * 64 + down);
                other.grid.get((other_x, other_y)).is_some_and(|theirs| own.meets(theirs, offset))
            })
        })
    }
}

impl Block {
    /// Whether a pixel is set in both, with `other` less than a block away.
    #[inline(always)]
    fn meets(&self, other: &Self, (right, down): (i32, i32)) -> bool {
        let rows = self.used_rows & shifted(other.used_rows, down);
        if rows == 0 || self.used_columns & shifted(other.used_columns, right) == 0 {
            return false;
        }
        let (top, bottom) = (rows.trailing_zeros() as i32, 64 - rows.leading_zeros() as i32);
        let own = &self.rows[top as usize..bottom as usize];
        let theirs = &other.rows[(top - down) as usize..(bottom - down) as usize];
        let (left, rest, shift) =
            if right >= 0 { (own, theirs, right) } else { (theirs, own, -right) };
        // Shapes that overlap mostly do so in the middle of the rows that they share.
        let middle = left.len() / 2;
        left[middle] >> shift & rest[middle] != 0
            || left.iter().zip(rest).fold(0, |any, (a, b)| any | a >> shift & b) != 0
    }
}
