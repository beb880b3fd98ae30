//! An occupancy grid of a few bodies, which culls most of a much larger set with one lookup each
//! before they query the BVH: thousands of bullets against some enemies.

use super::proxy_set::{ProxySet, sample};
use crate::broad::quantize::ROUNDER;
use crate::broad::simd::scratch;
use crate::math::{Aabb, Vec2, max};

/// Cells per side. The grid wraps at its edges, which only adds false positives.
const SIDE: usize = 256;

#[derive(Default)]
pub(super) struct OccupancyGrid {
    /// Whether a body no larger than `small`, with its top left in the cell, may meet one of the
    /// few.
    cells: Vec<bool>,
    origin: Vec2,
    cells_per_pixel: Vec2,
    small: Vec2,
}

impl OccupancyGrid {
    /// Fewer queries than this do not repay the rasterization.
    pub const MIN_QUERIES: usize = 1024;

    /// Marks the cells of `few`. Returns false if they cover too many for the grid to help.
    pub fn rasterize(&mut self, few: &[u32], many: ProxySet, bounds: &[Aabb]) -> bool {
        let sizes = sample(std::slice::from_ref(&many), 32).map(|id| bounds[id as usize].size());
        self.small = sizes.fold(Vec2::ZERO, Vec2::max) * 1.125;
        // A little over, since `small` is compared with sizes that were rounded.
        let margin = self.small * 1.001;
        let zones = few.iter().map(|&id| {
            let Aabb { min, max } = bounds[id as usize];
            Aabb { min: min - margin, max }
        });
        let all = zones.clone().fold(Aabb::EMPTY, |all, zone| all.union(&zone));
        // If the grid were no larger than a lone body, its wrapped copies would cover the plane.
        let room = max(1.0, 16.0 / (few.len() as f64).sqrt());
        let per_pixel = |length: f64| (SIDE - 1) as f64 / max(length * room, 1e-9);
        self.origin = all.min;
        self.cells_per_pixel = Vec2::new(per_pixel(all.size().x), per_pixel(all.size().y));

        scratch(&mut self.cells, SIDE * SIDE).fill(false);
        let mut covered = 0;
        for zone in zones {
            let ([left, top], [right, bottom]) = (self.cell_at(zone.min), self.cell_at(zone.max));
            covered += (right - left + 1) * (bottom - top + 1);
            if covered > 2 * SIDE * SIDE {
                return false;
            }
            for row in top..=bottom {
                self.cells[row * SIDE..][left..=right].fill(true);
            }
        }
        true
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> [usize; 2] {
        let (Vec2 { x, y }, scale) = (point - self.origin, self.cells_per_pixel);
        let cell = |number: f64| (number + ROUNDER).to_bits() as usize % SIDE;
        [cell(x * scale.x), cell(y * scale.y)]
    }

    /// Those of `ids` that may meet one of the few.
    pub fn retain<'a>(&self, ids: &[u32], bounds: &[Aabb], passed: &'a mut Vec<u32>) -> &'a [u32] {
        let (cells, passed) = (&self.cells[..SIDE * SIDE], scratch(passed, ids.len()));
        let mut len = 0;
        for &id in ids {
            let bounds = &bounds[id as usize];
            let ([column, row], size) = (self.cell_at(bounds.min), bounds.size());
            passed[len] = id;
            let is_large = (size.x > self.small.x) | (size.y > self.small.y);
            len += usize::from(cells[row * SIDE + column] | is_large);
        }
        &passed[..len]
    }
}
