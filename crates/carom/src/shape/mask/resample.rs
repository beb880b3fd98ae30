//! Conservative rasterisation of a rotated mask into the pixel grid of another.
//!
//! Two masks on one grid can be compared 64 pixels at a time. Only the outline is transformed: each
//! edge marks the pixels that it passes through, and an even-odd fill marks those inside.

use super::{Mask, MaskData};
use crate::math::{Aabb, Pose, Vec2, max, min};
use crate::shape::grid::bit_range;

/// Rows of bits, without blocks.
struct Bitmap {
    words_per_row: usize,
    /// The pixels that an edge passes through.
    outline: Vec<u64>,
    /// In each row, the first pixel centre after each edge that crosses the row's centre line.
    crossings: Vec<u64>,
}

impl Bitmap {
    /// Adds an edge, whose coordinates are not negative.
    #[inline]
    fn add_edge(&mut self, a: Vec2, b: Vec2) {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let slope = (bottom.x - top.x) / max(bottom.y - top.y, 1e-100);
        let (mut x, last_row) = (top.x, bottom.y as i32);
        for row in top.y as i32..last_row + 1 {
            let (y, base) = (f64::from(row), row as usize * self.words_per_row);
            let next = if row == last_row { bottom.x } else { top.x + (y + 1.0 - top.y) * slope };
            let (left, right) = (min(x, next) as u32, max(x, next) as u32);
            for word in left / 64..right / 64 + 1 {
                let (first, last) = (left.saturating_sub(word * 64), (right - word * 64).min(63));
                self.outline[base + word as usize] |= bit_range(first, last);
            }
            if (top.y <= y + 0.5) & (y + 0.5 < bottom.y) {
                let column = (top.x + (y + 0.5 - top.y) * slope + 0.5) as u32;
                self.crossings[base + column as usize / 64] ^= 1 << (column % 64);
            }
            x = next;
        }
    }

    /// The pixels on the outline or inside it.
    fn filled(mut self) -> Vec<u64> {
        // Each row has an even number of crossings, so the parity can run on from row to row.
        let mut is_inside = 0_u64;
        for (pixels, &crossings) in self.outline.iter_mut().zip(&self.crossings) {
            let parity =
                [1, 2, 4, 8, 16, 32].iter().fold(crossings, |bits, shift| bits ^ bits << shift);
            let inside = parity ^ is_inside.wrapping_neg();
            (*pixels, is_inside) = (*pixels | inside, inside >> 63);
        }
        self.outline
    }
}

impl Mask {
    /// The pixels of a grid at `frame` that this mask overlaps when it is at `pose`, and where in
    /// the grid the result starts. `None` if it would be larger than a mask can be.
    pub(super) fn resampled(&self, pose: &Pose, frame: &Pose) -> Option<(Self, Vec2)> {
        let rotation = pose.rotation.then(frame.rotation.inverse());
        let position = frame.to_local(pose.position);
        let Aabb { min, max } = self.turned_bounds(rotation).translated(position).inflated(2.0);
        let corner = Vec2::new(libm::floor(min.x), libm::floor(min.y));
        let data = MaskData::blank(max.x - corner.x + 1.0, max.y - corner.y + 1.0).ok()?;
        let words_per_row = data.width.div_ceil(64) as usize;
        let blank = vec![0; words_per_row * data.height as usize];
        let mut bitmap = Bitmap { words_per_row, outline: blank.clone(), crossings: blank };
        let to_grid = Pose { position: position - corner, rotation };
        let everything = self.turned_bounds(Pose::IDENTITY.rotation).inflated(2.0);
        self.visit_edges(&everything, &mut |[a, b]| {
            bitmap.add_edge(to_grid.apply(a), to_grid.apply(b))
        });
        let words = bitmap.filled();
        let word = |x: i32, row: usize| {
            words.get(row * words_per_row + x as usize).map_or(0, |word| *word)
        };
        Some((
            data.drawn(|(x, y)| std::array::from_fn(|row| word(x, y as usize * 64 + row))),
            corner,
        ))
    }
}
