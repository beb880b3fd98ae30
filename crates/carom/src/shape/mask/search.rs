//! Finds the pieces of a mask along a swept AABB. A piece is a rectangle of pixels within a block.

use super::block::{Block, run_at};
use super::{BlockIndex, Mask, PixelRect};
use crate::math::{Aabb, Pose, SweptAabb};
use crate::shape::grid::{GridTraversal, bit_range};
use crate::shape::{Convex, Visitor, local_swept_aabb};

/// A move of so few pixels is not worth following: all the pieces in its bounds are offered.
const SHORT: f64 = 2.0;

impl Mask {
    pub(in crate::shape) fn visit_pieces<'a>(
        &self,
        pose: &Pose,
        swept_aabb: &SweptAabb,
        visit: &mut Visitor<'_, 'a>,
    ) -> f64 {
        let own = &self.0.pose;
        let upright = own.rotation.is_identity() & pose.rotation.is_identity();
        let local = local_swept_aabb(&local_swept_aabb(swept_aabb, pose), own);
        let region = local.bounds().inflated(GridTraversal::SLACK);
        let mut offer = |pixels: Aabb| {
            let convex = if upright {
                Convex::Box(pixels.translated(own.position).translated(pose.position))
            } else {
                Convex::placed_box(&pixels, own).placed(pose)
            };
            visit(&convex.into())
        };
        if local.delta.longer_side() <= SHORT && region.size().longer_side() <= 128.0 {
            let pixels = self.0.extent.near(&region);
            let mut reach = 1.0;
            for place in pixels.places() {
                if let Some(block) = self.0.grid.get(place).filter(|_| reach >= 0.0) {
                    reach = offer_all_in(pixels, place, block, reach, &mut offer);
                }
            }
            return reach;
        }
        let mut search = |scan: &mut GridTraversal, place: BlockIndex, block: &Block| {
            if scan.reach >= 0.0 && block.bounds.meets(&region) {
                search_block(scan, place, block, &mut offer);
            }
        };
        let mut scan = GridTraversal::new(&local);
        if region.size().longer_side() <= 64.0 {
            // Four blocks at most: looking them up is quicker than coming down the tree.
            for place in self.0.extent.near(&region).places() {
                if let Some(block) = self.0.grid.get(place) {
                    search(&mut scan, place, block);
                }
            }
        } else {
            self.0.grid.search(&mut scan, &mut search);
        }
        scan.reach
    }
}

fn search_block(
    scan: &mut GridTraversal,
    (x, y): BlockIndex,
    block: &Block,
    offer: &mut impl FnMut(Aabb) -> f64,
) {
    let corner = (x * 64, y * 64).into();
    let mut offered = [0_u64; 64];
    let offered = std::cell::Cell::from_mut(&mut offered).as_array_of_cells();
    let row_bits = |row: u32| block.rows[row as usize] & !offered[row as usize].get();
    scan.rows(corner, 1.0, 64, row_bits, |scan, row, bits| {
        let (run, top, bottom) = block.piece_at(scan.nearest(bits), row);
        offered[top..bottom].iter().for_each(|word| word.set(word.get() | run));
        let (min, max) =
            ((run.trailing_zeros(), top as u32), (64 - run.leading_zeros(), bottom as u32));
        scan.reach = offer(Aabb { min: min.into(), max: max.into() }.translated(corner));
        run
    });
}

/// Offers each piece of a block that has one of these `pixels`, and returns the last reach.
fn offer_all_in(
    pixels: PixelRect,
    (x, y): BlockIndex,
    block: &Block,
    mut reach: f64,
    offer: &mut impl FnMut(Aabb) -> f64,
) -> f64 {
    let PixelRect { left, top, right, bottom } = pixels.moved((-x * 64, -y * 64));
    let columns = bit_range(left.max(0) as u32, right.min(64) as u32 - 1);
    let mut above = 0;
    for row in top.max(0) as u32..bottom.min(64) as u32 {
        let word = block.rows[row as usize];
        let mut bits = if word == above { 0 } else { word & columns };
        while bits != 0 {
            let run = run_at(word, bits.trailing_zeros());
            bits &= !run;
            // A run that repeats the one above it belongs to the same piece.
            if above & (run | run << 1 | run >> 1) != run {
                let (_, first, end) = block.piece_at(run.trailing_zeros(), row);
                let min = (x * 64 + run.trailing_zeros() as i32, y * 64 + first as i32);
                let max = (x * 64 + 64 - run.leading_zeros() as i32, y * 64 + end as i32);
                reach = offer(Aabb { min: min.into(), max: max.into() });
                if reach < 0.0 {
                    return reach;
                }
            }
        }
        above = word;
    }
    reach
}
