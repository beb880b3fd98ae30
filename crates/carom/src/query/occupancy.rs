//! The occupancy grid, which path finders take.
//!
//! Instead of a query for each cell, each piece in the area marks the cells that it can reach.

use std::collections::HashSet;
use std::ops::Range;

use super::Query;
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Aabb, EPSILON, Pose, SweptAabb, Vec2, clamp, max};
use crate::narrow::{Mover, Obstacles, SEARCH_MARGIN, convex_overlap, overlaps};
use crate::shape::{AsShape, Convex, Mask, Placed, Rect};

/// The kind of [`World::occupancy`](crate::World::occupancy).
#[derive(Clone, Copy)]
pub struct Occupancy<'s> {
    origin: Vec2,
    cell_size: Vec2,
    columns: u32,
    rows: u32,
    shape: Option<Placed<'s>>,
}

impl Occupancy<'_> {
    pub(crate) fn new(area: Rect, cell_size: Vec2) -> Result<Self> {
        if !(cell_size.is_valid() && cell_size.x > EPSILON && cell_size.y > EPSILON) {
            return Err(Error::invalid(format_args!(
                "cell_size must be finite and more than EPSILON, but is {cell_size}"
            )));
        }
        // A last cell that only rounding has begun does not count.
        let count = |length: f64, cell: f64| max(libm::ceil((length - EPSILON) / cell), 0.0);
        let (columns, rows) = (count(area.width(), cell_size.x), count(area.height(), cell_size.y));
        let limit = Mask::MAX_SIDE;
        if max(columns, rows) > limit.into() {
            return Err(Error::new(
                ErrorKind::LimitExceeded,
                format_args!(
                    "an occupancy grid can be {limit} cells a side at most, but an area of {} in \
                     cells of {cell_size} is {columns}x{rows}",
                    area.size()
                ),
            ));
        }
        let (columns, rows) = (columns as u32, rows as u32);
        Ok(Self { origin: area.to_bounds().min, cell_size, columns, rows, shape: None })
    }

    fn middle(&self, column: u32, row: u32) -> Vec2 {
        let along = |index: u32, size: f64| (f64::from(index) + 0.5) * size;
        self.origin + Vec2::new(along(column, self.cell_size.x), along(row, self.cell_size.y))
    }

    /// The columns and rows of the cells whose middles are in `region`.
    fn cells_in(&self, region: &Aabb) -> (Range<u32>, Range<u32>) {
        let Aabb { min, max } = region.translated(-self.origin);
        let range = |low: f64, high: f64, size: f64, count: u32| {
            let index = |at: f64| clamp(at / size + 0.5, 0.0, count.into()) as u32;
            index(low)..index(high)
        };
        let (size, columns, rows) = (self.cell_size, self.columns, self.rows);
        (range(min.x, max.x, size.x, columns), range(min.y, max.y, size.y, rows))
    }
}

impl<'w> Query<'w, Occupancy<'w>> {
    /// Tests `shape` at the middle of each cell, in place of the cell itself. Give it the shape of
    /// the body that will follow the path.
    pub fn shape(mut self, shape: &'w impl AsShape) -> Self {
        self.kind.shape = Some(shape.placed());
        self
    }

    /// A mask with a pixel for each cell, set where the cell is blocked.
    pub fn mask(self) -> Mask {
        let grid = self.kind;
        let cell = Convex::Box(Aabb::spanning(grid.cell_size * -0.5, grid.cell_size * 0.5));
        let shape = grid.shape.unwrap_or(Placed::from_convex(&cell));
        let at = |position| shape.with_pose(Pose { position, ..shape.pose });
        let mover = Mover::new(&shape);
        // Only a convex shape with an area cannot be inside a body without overlapping a piece of it.
        let convex = at(Vec2::ZERO).as_convex().filter(|_| mover.line().is_none());
        let margin = if convex.is_some() { -EPSILON / 2.0 } else { SEARCH_MARGIN };
        let extent = mover.bounds.inflated(margin);

        let words = grid.columns.div_ceil(64) as usize;
        let mut blocked = vec![0_u64; words * grid.rows as usize];
        // The cells that have been tested against the whole of the body `tested_body`.
        let (mut tested, mut tested_body) = (HashSet::new(), u32::MAX);
        let (first, last) = (grid.middle(0, 0), grid.middle(grid.columns, grid.rows));
        let region = Aabb { min: first + extent.min, max: last + extent.max };
        self.obstacles().visit(&SweptAabb::still(region), &mut |body, piece| {
            let Aabb { min, max } = piece.convex.bounds();
            let (columns, rows) =
                grid.cells_in(&Aabb { min: min - extent.max, max: max - extent.min });
            if std::mem::replace(&mut tested_body, body) != body {
                tested.clear();
            }
            for row in rows {
                for column in columns.clone() {
                    let word = &mut blocked[row as usize * words + column as usize / 64];
                    let (bit, middle) = (1 << (column % 64), grid.middle(column, row));
                    let is_blocked = *word & bit == 0
                        && match &convex {
                            Some(convex) => {
                                convex_overlap(&convex.translated(middle), &piece.convex)
                            }
                            None => {
                                tested.insert((column, row))
                                    && overlaps(&at(middle), &self.store.placed(body))
                            }
                        };
                    *word |= if is_blocked { bit } else { 0 };
                }
            }
            1.0
        });
        Mask::from_words(grid.columns, grid.rows, &blocked)
    }
}
