//! Scanline rasterisation of a shape into the pixels of a mask, a block at a time.

use super::{BlockIndex, Mask, MaskData, PixelRect, Rows};
use crate::math::{Aabb, EPSILON, Pose, STOP, SweptAabb, Vec2, max, min};
use crate::shape::convex::corners_of;
use crate::shape::grid::bit_range;
use crate::shape::polygon::edges;
use crate::shape::{Convex, Placed, local_swept_aabb};

/// Which pixels count as covered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    /// Those whose centres are inside, and those that a shape with no width passes through.
    Centers,
    /// Those that the shape overlaps.
    Overlapped,
}

/// Moves a sample off the edge that it would otherwise be on, to the right and down.
const SAMPLE_OFFSET: f64 = EPSILON / 2.0;

/// Closes the cracks that rounding leaves between the pieces of a shape.
const CRACK_MARGIN: f64 = EPSILON / 128.0;

pub(super) struct Rasterizer<'a> {
    shape: Placed<'a>,
    /// The shape, if it is a mask whose pixels coincide with the frame's, and where it starts.
    aligned: Option<(&'a MaskData, (i32, i32))>,
    cover: Coverage,
    margin: f64,
}

impl<'a> Rasterizer<'a> {
    /// `shape`, in the pixels of a frame that lies at `frame`.
    pub fn new(shape: Placed<'a>, frame: &Pose, cover: Coverage) -> Self {
        let rotation = if shape.pose.rotation == frame.rotation {
            Pose::IDENTITY.rotation
        } else {
            shape.pose.rotation.then(frame.rotation.inverse())
        };
        let shape =
            shape.with_pose(Pose { position: frame.to_local(shape.pose.position), rotation });
        let aligned = shape.as_mask().and_then(|mask| {
            let Pose { position, rotation } = mask.0.pose.then(&shape.pose);
            let start = (position.x as i32, position.y as i32);
            let is_near = position.longer_side() <= f64::from(Mask::MAX_SIDE);
            (rotation.is_identity() && is_near && Vec2::from(start) == position)
                .then_some((&*mask.0, start))
        });
        Self { shape, aligned, cover, margin: 0.0 }
    }

    /// The stencil of the shape with `margin` around it.
    pub fn grown(self, margin: f64) -> Self {
        Self { aligned: None, margin, ..self }
    }

    /// The places in `extent` whose blocks may be covered.
    pub fn places(&self, extent: PixelRect) -> impl Iterator<Item = BlockIndex> + use<> {
        extent.near(&self.shape.world_bounds().inflated(self.margin + EPSILON)).places()
    }

    pub fn block(&self, (x, y): BlockIndex) -> Rows {
        if let Some((mask, (left, top))) = self.aligned {
            return mask.window(x * 64 - left, y * 64 - top);
        }
        let corner = Vec2::from((x * 64, y * 64));
        let region = Aabb { min: corner, max: corner + Vec2::new(64.0, 64.0) };
        let swept_aabb =
            local_swept_aabb(&SweptAabb::still(region.inflated(self.margin)), &Pose::IDENTITY);
        let mut painter =
            ScanlineFill { rows: [0; 64], extremes: [(0.0, 0.0); 64], low: 0.0, high: 0.0 };
        self.shape.visit_pieces(&swept_aabb, &mut |piece| {
            painter.paint(&piece.convex.translated(-corner), self.margin, self.cover);
            if painter.rows.iter().all(|&row| row == u64::MAX) { STOP } else { 1.0 }
        });
        painter.rows
    }
}

/// Paints convex pieces into a block. A pixel is set when a piece meets its *sample*: the square
/// from `low` to `high` within it.
struct ScanlineFill {
    rows: Rows,
    /// How far left and right the current piece gets in each row's samples.
    extremes: [(f64, f64); 64],
    low: f64,
    high: f64,
}

impl ScanlineFill {
    fn paint(&mut self, convex: &Convex<'_>, margin: f64, cover: Coverage) {
        let (corners, radius) = corners_of(convex);
        let has_width = matches!(corners[..], [a, b, c, ..] if a != b && b != c);
        let radius = radius + margin;
        (self.low, self.high) = match cover {
            Coverage::Overlapped => {
                (EPSILON + 2.0 * CRACK_MARGIN, 1.0 - EPSILON - 2.0 * CRACK_MARGIN)
            }
            Coverage::Centers if radius > 0.0 => (0.5, 0.5),
            Coverage::Centers if has_width => (0.5 + SAMPLE_OFFSET, 0.5 + SAMPLE_OFFSET),
            Coverage::Centers => (0.0, 1.0 - SAMPLE_OFFSET),
        };
        let bounds = convex.bounds().inflated(margin);
        let rows = self.sampled(bounds.min.y, bounds.max.y);
        self.extremes[rows.clone()].fill((f64::INFINITY, f64::NEG_INFINITY));
        self.trace(&corners, radius);
        for row in rows {
            let columns = self.sampled(self.extremes[row].0, self.extremes[row].1);
            if !columns.is_empty() {
                self.rows[row] |= bit_range(columns.start as u32, columns.end as u32 - 1);
            }
        }
    }

    /// The rows or columns whose samples meet the stretch from `from` to `to`.
    #[inline]
    fn sampled(&self, from: f64, to: f64) -> std::ops::Range<usize> {
        let whole = |place: f64| (place as u32).min(64) as usize;
        let first = 64 - whole(64.0 - (from - CRACK_MARGIN - self.high));
        first..whole(to + CRACK_MARGIN - self.low + 1.0).max(first)
    }

    #[inline]
    fn note(&mut self, row: usize, a: f64, b: f64) {
        let (left, right) = self.extremes[row];
        self.extremes[row] = (min(left, min(a, b)), max(right, max(a, b)));
    }

    /// Notes the outline of the hull of `corners`, which run clockwise, rounded by `radius`.
    fn trace(&mut self, corners: &[Vec2], radius: f64) {
        for (a, b) in edges(corners) {
            if radius == 0.0 {
                self.trace_edge(a, b);
                continue;
            }
            self.trace_circle(a, radius);
            if let Some(normal) = (a - b).perp().normalized() {
                self.trace_edge(a + normal * radius, b + normal * radius);
            }
        }
    }

    fn trace_edge(&mut self, a: Vec2, b: Vec2) {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let x_at = |y: f64, level: f64| {
            if slope.is_finite() {
                top.x + (min(max(y, top.y), bottom.y) - top.y) * slope
            } else {
                level
            }
        };
        for row in self.sampled(top.y, bottom.y) {
            self.note(
                row,
                x_at(row as f64 + self.low, top.x),
                x_at(row as f64 + self.high, bottom.x),
            );
        }
    }

    fn trace_circle(&mut self, center: Vec2, radius: f64) {
        for row in self.sampled(center.y - radius, center.y + radius) {
            let rise =
                max(max(row as f64 + self.low - center.y, center.y - row as f64 - self.high), 0.0);
            let half = max((radius - rise) * (radius + rise), 0.0).sqrt();
            self.note(row, center.x - half, center.x + half);
        }
    }
}
