//! The centroid, convex hull and connected components of a mask, the last by union-find over runs.

use super::block::runs;
use super::{Mask, MaskData};
use crate::math::{Aabb, Vec2};
use crate::shape::Polygon;
use crate::shape::grid::bit_range;
use crate::shape::polygon::convex_hull;

/// Set pixels side by side, from column `start` up to `end`.
#[derive(Clone, Copy)]
pub(super) struct PixelRun {
    pub row: i32,
    pub start: i32,
    pub end: i32,
}

impl PixelRun {
    fn bounds(&self) -> Aabb {
        Aabb { min: (self.start, self.row).into(), max: (self.end, self.row + 1).into() }
    }

    pub fn len(&self) -> u64 {
        (self.end - self.start) as u64
    }
}

impl MaskData {
    /// Visits each row's runs, from the top.
    fn visit_rows(&self, mut visit: impl FnMut(&[PixelRun])) {
        let mut line: Vec<PixelRun> = Vec::new();
        for band in self.grid.chunks().chunk_by(|a, b| a.0.1 == b.0.1) {
            for (within, row) in (0..64).zip(band[0].0.1 * 64..) {
                line.clear();
                for ((x, _), block) in band {
                    for (start, end) in runs(block.rows[within]) {
                        let (start, end) = (x * 64 + start, x * 64 + end);
                        match line.last_mut() {
                            Some(last) if last.end == start => last.end = end,
                            _ => line.push(PixelRun { row, start, end }),
                        }
                    }
                }
                visit(&line);
            }
        }
    }

    /// The runs of each connected part, in reading order.
    pub(super) fn connected_runs(&self) -> Vec<Vec<PixelRun>> {
        let (mut all, mut leaders, mut above) = (Vec::<PixelRun>::new(), Vec::new(), 0);
        self.visit_rows(|line| {
            let first = all.len();
            for run in line {
                let index = all.len();
                all.push(*run);
                leaders.push(index);
                while above < first && (all[above].row + 1, all[above].end) < (run.row, run.start) {
                    above += 1;
                }
                for other in (above..first).take_while(|&other| all[other].start <= run.end) {
                    let (a, b) = (leader(&mut leaders, other), leader(&mut leaders, index));
                    leaders[a.max(b)] = a.min(b);
                }
            }
            above = first;
        });
        let (mut parts, mut part_of) = (Vec::new(), vec![0; all.len()]);
        for (index, run) in all.into_iter().enumerate() {
            let leader = leader(&mut leaders, index);
            if leader == index {
                part_of[index] = parts.len();
                parts.push(Vec::new());
            }
            parts[part_of[leader]].push(run);
        }
        parts
    }

    fn part(&self, runs: &[PixelRun]) -> Mask {
        let bounds = runs.iter().fold(Aabb::EMPTY, |all, run| all.union(&run.bounds()));
        let (left, top, size) = (bounds.min.x as i32, bounds.min.y as i32, bounds.size());
        let across = (size.x as usize).div_ceil(64);
        let mut words = vec![0; across * size.y as usize];
        for run in runs {
            let (first, last) = (run.start - left, run.end - left - 1);
            for x in first >> 6..=last >> 6 {
                let bits =
                    bit_range((first - x * 64).max(0) as u32, (last - x * 64).min(63) as u32);
                words[(run.row - top) as usize * across + x as usize] |= bits;
            }
        }
        self.sibling(size.x as u32, size.y as u32, bounds.min).drawn(|(x, y)| {
            let word = |row| words.get((y as usize * 64 + row) * across + x as usize);
            std::array::from_fn(|row| word(row).copied().unwrap_or(0))
        })
    }
}

/// The first run of the part that run `index` is in.
fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}

impl Mask {
    /// The mean of the set pixels' centres; `None` if there are none.
    pub fn centroid(&self) -> Option<Vec2> {
        let (mut twice_x, mut twice_y) = (0, 0);
        self.0.visit_rows(|line| {
            for run in line {
                twice_x += run.len() * (run.start + run.end) as u64;
                twice_y += run.len() * (2 * run.row + 1) as u64;
            }
        });
        let mean = Vec2::new(twice_x as f64, twice_y as f64) / (2 * self.count()) as f64;
        (self.count() > 0).then(|| self.0.pose.apply(mean))
    }

    /// The groups of pixels that are joined by sides or corners, in reading order.
    ///
    /// Each is a mask just large enough for it, which lies where the group does.
    pub fn parts(&self) -> Vec<Self> {
        self.0.connected_runs().iter().map(|runs| self.0.part(runs)).collect()
    }

    /// The smallest convex polygon around the set pixels; `None` if there are none.
    pub fn convex_hull(&self) -> Option<Polygon> {
        let mut corners = Vec::new();
        self.0.visit_rows(|line| {
            if let (Some(first), Some(last)) = (line.first(), line.last()) {
                corners.extend(first.bounds().union(&last.bounds()).corners());
            }
        });
        Polygon::new(convex_hull(&corners).into_iter().map(|corner| self.0.pose.apply(corner))).ok()
    }
}
