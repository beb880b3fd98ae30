//! Finds the pieces of a tile map along a swept AABB.

use super::chunk::{SHIFT, SIDE, TileChunk, place_box};
use super::{MapData, TileMap, TilePart};
use crate::math::{Aabb, Pose, SweptAabb, Vec2, max, min};
use crate::shape::grid::{GridTraversal, bit_range, nearest_whole, ones};
use crate::shape::{AsShape, Cell, Convex, Piece, Placed, Shape, Visitor, local_swept_aabb};

/// A swept AABB no larger than this, in cells, is not worth following: all its cells are offered.
const SMALL: f64 = 4.0;

/// Up to this size, in cells, visiting every row costs less than skipping empty chunks would.
const MEDIUM: f64 = 128.0;

/// Within this many cells of the origin, rounding is less than [`GridTraversal::SLACK`].
const NEAR: f64 = (1 << 29) as f64;

/// The cell that holds `x`, or perhaps the one before it when `x` is on an edge.
#[inline]
fn floor(x: f64) -> i32 {
    nearest_whole(x - 0.5)
}

/// How far left and right `start` gets within a row if it moves along `delta` without end, and how
/// that changes for each further row. All three are 32.32 fixed-point numbers of cells.
#[inline]
fn columns_in_row(start: &Aabb, delta: Vec2, row: i32) -> (i64, i64, i64) {
    let fixed = |cells: f64| (cells * (1_u64 << 32) as f64) as i64;
    let slope = delta.x / delta.y;
    if slope.abs() <= 4.0 * MEDIUM {
        let a = (f64::from(row) - start.max.y) * slope;
        let b = (f64::from(row) + 1.0 - start.min.y) * slope;
        let step = delta.x / delta.y.abs();
        (fixed(start.min.x + min(a, b)), fixed(start.max.x + max(a, b)), fixed(step))
    } else {
        (i64::MIN, i64::MAX, 0)
    }
}

struct TileSearch<'s, 'v, 'a> {
    map: &'a MapData,
    pose: &'s Pose,
    swept_aabb: &'s SweptAabb,
    upright: bool,
    visit: &'s mut Visitor<'v, 'a>,
}

impl TileMap {
    /// Visits each shape of the tiles near `view`, in the world, with its one-way facing.
    pub(in crate::shape) fn visit_shapes(
        &self,
        pose: &Pose,
        view: &Aabb,
        visit: &mut dyn FnMut(Placed<'_>, Option<Vec2>),
    ) {
        let (map, mut last) = (&*self.0, None);
        self.visit_pieces(pose, &SweptAabb::still(*view), &mut |piece| {
            // A cell's pieces come together.
            if let Some(cell) = piece.cell.filter(|&cell| last.replace(cell) != Some(cell)) {
                let pose = self.cell_pose(cell).then(pose);
                for (shape, facing) in
                    self.get(cell).into_iter().flat_map(|tile| tile.shapes(map.cell_size))
                {
                    visit(
                        Placed::new(&shape, pose),
                        facing.map(|facing| pose.rotation.apply(facing)),
                    );
                }
            }
            1.0
        });
    }

    pub(in crate::shape) fn visit_pieces<'a>(
        &'a self,
        pose: &Pose,
        swept_aabb: &SweptAabb,
        visit: &mut Visitor<'_, 'a>,
    ) -> f64 {
        let map = &*self.0;
        let upright = pose.rotation.is_identity() & map.pose.rotation.is_identity();
        let mut search = TileSearch { map, pose, swept_aabb, upright, visit };
        if upright {
            let (region, origin) = (swept_aabb.bounds(), map.pose.position + pose.position);
            let size = search.in_cells(region.size());
            let region = search.with_overhang(&region.translated(-origin));
            let far = region.max.max(-region.min).max(search.in_cells(
                map.pose.position.max(-map.pose.position) + pose.position.max(-pose.position),
            ));
            let size = size.longer_side();
            if (far.x < NEAR) & (far.y < NEAR) {
                if size <= SMALL {
                    return search.gather(&region.inflated(GridTraversal::SLACK));
                } else if region.size().longer_side() <= MEDIUM {
                    let start = search.with_overhang(&swept_aabb.start.translated(-origin));
                    let delta = search.in_cells(swept_aabb.delta);
                    return search.scan(&start.inflated(GridTraversal::SLACK), delta);
                }
            }
        }
        search.follow()
    }
}

impl<'a> TileSearch<'_, '_, 'a> {
    #[inline]
    fn in_cells(&self, pixels: Vec2) -> Vec2 {
        Vec2::new(pixels.x * self.map.cells_per_pixel.x, pixels.y * self.map.cells_per_pixel.y)
    }

    /// The region, in cells, whose tiles may reach into `pixels`.
    #[inline]
    fn with_overhang(&self, pixels: &Aabb) -> Aabb {
        let overhang = &self.map.palette.overhang;
        Aabb {
            min: self.in_cells(pixels.min - overhang.max),
            max: self.in_cells(pixels.max - overhang.min),
        }
    }

    fn local_swept_aabb(&self) -> SweptAabb {
        local_swept_aabb(&local_swept_aabb(self.swept_aabb, self.pose), &self.map.pose)
    }

    /// Offers every tile in `region`.
    #[inline]
    fn gather(&mut self, region: &Aabb) -> f64 {
        let (left, right) = (floor(region.min.x), floor(region.max.x));
        let (top, bottom) = (floor(region.min.y), floor(region.max.y));
        let (width, height) = ((right - left + 1) as u32, (bottom - top + 1) as u32);
        if ((left ^ right) | (top ^ bottom)) >> SHIFT != 0 || width > 16 || height > 4 {
            return self.gather_chunks((left, top), (right, bottom));
        }
        // The usual region lies in one chunk, and its cells fit one word, at 16 bits a row.
        let Some(cells) = self.map.grid.get((left >> SHIFT, top >> SHIFT)) else { return 1.0 };
        let row_bits = |row: i32| {
            let bits = cells.rows[((top + row) & (SIDE - 1)) as usize] >> (left & (SIDE - 1));
            u64::from(bits as u16) << (16 * row)
        };
        let wanted =
            (((1_u64 << width) - 1) * 0x0001_0001_0001_0001) & (u64::MAX >> (64 - 16 * height));
        let mut reach = 1.0;
        for bit in ones((row_bits(0) | row_bits(1) | row_bits(2) | row_bits(3)) & wanted) {
            reach = self.offer(cells, (left + bit as i32 % 16, top + bit as i32 / 16), reach);
            if reach < 0.0 {
                break;
            }
        }
        reach
    }

    #[inline(never)]
    fn gather_chunks(&mut self, (left, mut top): Cell, (right, bottom): Cell) -> f64 {
        if (right - left) | (bottom - top) >= 4 * SIDE {
            return self.follow();
        }
        let mut reach = 1.0;
        while top <= bottom {
            let (last_row, mut first) = (bottom.min(top | (SIDE - 1)), left);
            while first <= right {
                let (base, last) = (first & !(SIDE - 1), right.min(first | (SIDE - 1)));
                if let Some(cells) = self.map.grid.get((first >> SHIFT, top >> SHIFT)) {
                    let wanted = bit_range((first - base) as u32, (last - base) as u32);
                    for row in top..last_row + 1 {
                        for column in
                            ones(u64::from(cells.rows[(row & (SIDE - 1)) as usize]) & wanted)
                        {
                            reach = self.offer(cells, (base + column as i32, row), reach);
                            if reach < 0.0 {
                                return reach;
                            }
                        }
                    }
                }
                first = last + 1;
            }
            top = last_row + 1;
        }
        reach
    }

    /// Offers the tiles that `start` crosses as it moves by `delta`, both in cells, from near to far.
    ///
    /// This is a scanline DDA. The columns that are crossed in a row advance by a fixed-point step
    /// from one row to the next, and one AND tests them all.
    #[inline(never)]
    fn scan(&mut self, start: &Aabb, delta: Vec2) -> f64 {
        let cells_within = |reach: f64| {
            let Aabb { min, max } = start.union(&start.translated(delta * reach));
            (floor(min.x), floor(max.x), floor(if delta.y < 0.0 { min.y } else { max.y }))
        };
        let (mut leftmost, mut rightmost, mut last_row) = cells_within(1.0);
        let down = if delta.y < 0.0 { -1 } else { 1 };
        let mut row = floor(if delta.y < 0.0 { start.max.y } else { start.min.y });
        let (mut left, mut right, step) = columns_in_row(start, delta, row);
        let (mut reach, mut loaded, mut chunk) = (1.0, (i32::MIN, i32::MIN), None);
        while (last_row - row) * down >= 0 {
            let (mut first, mut last) =
                (leftmost.max((left >> 32) as i32), rightmost.min((right >> 32) as i32));
            while first <= last {
                let base = if delta.x < 0.0 { last } else { first } & !(SIDE - 1);
                if loaded != (base >> SHIFT, row >> SHIFT) {
                    loaded = (base >> SHIFT, row >> SHIFT);
                    chunk = self.map.grid.get(loaded);
                }
                // From `from` to `to`, the columns are known to be empty or have been offered.
                let (mut from, mut to) = (first.max(base), last.min(base + SIDE - 1));
                if let Some(cells) = chunk {
                    let wanted = bit_range((from - base) as u32, (to - base) as u32);
                    let bits = u64::from(cells.rows[(row & (SIDE - 1)) as usize]) & wanted;
                    if bits != 0 {
                        let nearest =
                            if delta.x < 0.0 { bits.ilog2() } else { bits.trailing_zeros() };
                        (from, to) = (base + nearest as i32, base + nearest as i32);
                        reach = self.offer(cells, (from, row), reach);
                        if reach < 0.0 {
                            return reach;
                        }
                        (leftmost, rightmost, last_row) = cells_within(reach);
                        (first, last) = (first.max(leftmost), last.min(rightmost));
                    }
                }
                (first, last) = if delta.x < 0.0 { (first, from - 1) } else { (to + 1, last) };
            }
            (row, left, right) = (row + down, left + step, right + step);
        }
        reach
    }

    /// Offers the tiles that the swept AABB crosses, skipping empty space.
    #[inline(never)]
    fn follow(&mut self) -> f64 {
        let local = self.local_swept_aabb();
        let mut scan = GridTraversal::new(&SweptAabb {
            start: self.with_overhang(&local.start),
            delta: self.in_cells(local.delta),
        });
        self.map.grid.search(&mut scan, &mut |scan, (x, y), cells| {
            let (left, top) = (x * SIDE, y * SIDE);
            let row_bits = |row: u32| cells.rows[row as usize].into();
            scan.block((left, top).into(), 1.0, SIDE as u32, row_bits, |scan, column, row| {
                scan.reach =
                    self.offer(cells, (left + column as i32, top + row as i32), scan.reach);
            });
        });
        scan.reach
    }

    #[inline(always)]
    fn offer(&mut self, cells: &TileChunk, cell: Cell, reach: f64) -> f64 {
        if cells.is_full(cell) & self.upright {
            let square = self
                .map
                .square(cell)
                .translated(self.map.pose.position)
                .translated(self.pose.position);
            (self.visit)(&Piece { convex: Convex::Box(square), cell: Some(cell), one_way: None })
        } else {
            self.offer_parts(cells.number(cell), cell, reach)
        }
    }

    #[inline(never)]
    fn offer_parts(&mut self, number: u32, cell: Cell, mut reach: f64) -> f64 {
        let map = self.map;
        let parts = map.tile(number).parts();
        // Most other tiles are one slope.
        if let [TilePart { shape: Some(Shape::Polygon(polygon)), one_way }] = parts
            && self.upright
            && let Some(vertices) = polygon.as_hull()
        {
            let pose = Pose::at(map.corner(cell) + map.pose.position + self.pose.position);
            let convex = Convex::Hull { vertices, pose, radius: polygon.radius() };
            return (self.visit)(&Piece { convex, cell: Some(cell), one_way: *one_way });
        }
        for part in parts {
            let Some(shape) = part.shape.as_ref().map(AsShape::placed) else {
                reach = self.offer_piece(
                    &Convex::Box(Aabb { min: Vec2::ZERO, max: map.cell_size }),
                    cell,
                    part.one_way,
                );
                if reach < 0.0 {
                    break;
                }
                continue;
            };
            if let Some(convex) = shape.as_convex() {
                reach = self.offer_piece(&convex, cell, part.one_way);
            } else {
                let inner = local_swept_aabb(&self.local_swept_aabb(), &Pose::at(map.corner(cell)));
                shape.visit_pieces(&inner, &mut |piece| {
                    reach = self.offer_piece(&piece.convex, cell, part.one_way);
                    reach
                });
            }
            if reach < 0.0 {
                break;
            }
        }
        reach
    }

    /// Offers a piece that is given in its cell's own pixels.
    #[inline]
    fn offer_piece(&mut self, local: &Convex<'a>, cell: Cell, facing: Option<Vec2>) -> f64 {
        let (own, outer) = (&self.map.pose, self.pose);
        let in_map = match local {
            Convex::Box(bounds) => Convex::Box(place_box(bounds, cell, self.map.cell_size)),
            other => other.translated(self.map.corner(cell)),
        };
        let (convex, one_way) = if self.upright {
            (in_map.translated(own.position).translated(outer.position), facing)
        } else {
            let turn =
                |facing| own.rotation.then(outer.rotation).apply(facing).without_negative_zero();
            (in_map.placed(own).placed(outer), facing.map(turn))
        };
        (self.visit)(&Piece { convex, cell: Some(cell), one_way })
    }
}
