//! Turns the nearest surface in each direction into the corners of a polygon.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use super::edges::OccluderEdge;
use super::envelope::{Sector, SeenEdge, direction, pseudo_angle};
use crate::math::{EPSILON, Vec2, max, min};
use crate::narrow::NOISE;

/// Chords of five degrees stay within 0.00096 of the radius.
const CHORDS_IN_QUADRANT: usize = 18;

/// The pseudo-angles at which the circle of sight is cut. Fixed ones do not shimmer as the eye moves.
static CIRCLE_CUTS: LazyLock<[f64; CHORDS_IN_QUADRANT]> = LazyLock::new(|| {
    let step = FRAC_PI_2 / CHORDS_IN_QUADRANT as f64;
    std::array::from_fn(|at| pseudo_angle(Vec2::RIGHT.rotated(step * at as f64)).1)
});

/// What is seen in an interval of directions.
#[derive(Clone, Copy)]
struct VisibleSpan {
    quadrant: usize,
    from: f64,
    to: f64,
    /// `None` where sight reaches the radius.
    surface: Option<SeenEdge>,
    /// The first and last points, relative to the eye.
    ends: [Vec2; 2],
}

/// An eye, and the edges that its surfaces refer to.
pub(super) struct OutlineBuilder<'e> {
    pub eye: Vec2,
    pub radius: f64,
    pub edges: &'e [OccluderEdge],
}

impl OutlineBuilder<'_> {
    /// Appends the corners to an empty `outline`. If the eye is one of them, it comes first.
    pub fn trace(&self, nearest: &[Vec<Sector>; 4], outline: &mut Vec<Vec2>) {
        let spans = self.without_slits(&self.spans(nearest));
        for (span, next) in spans.iter().zip(spans.iter().cycle().skip(1)) {
            if span.surface.is_none() {
                let cuts = CIRCLE_CUTS.iter().filter(|&&cut| span.from < cut && cut < span.to);
                for &cut in cuts {
                    push_corner(outline, self.eye + self.point(span.quadrant, cut, None));
                }
            }
            let (end, start) = (span.ends[1], next.ends[0]);
            if (end - start).longer_side() <= EPSILON {
                push_corner(outline, self.exact(end, &[span, next]));
            } else {
                push_corner(outline, self.exact(end, &[span]));
                push_corner(outline, self.exact(start, &[next]));
            }
        }
        close(outline);
        if let Some(at) = outline.iter().position(|&corner| corner == self.eye) {
            outline.rotate_left(at);
        }
    }

    /// The sectors of all quadrants, with the open directions between them.
    fn spans(&self, nearest: &[Vec<Sector>; 4]) -> Vec<VisibleSpan> {
        let mut spans = Vec::with_capacity(nearest.iter().map(|it| 2 * it.len() + 1).sum());
        for (quadrant, sectors) in nearest.iter().enumerate() {
            let mut push = |from: f64, to: f64, surface| {
                if from < to {
                    let ends = [from, to].map(|angle| self.point(quadrant, angle, surface));
                    spans.push(VisibleSpan { quadrant, from, to, surface, ends });
                }
            };
            let mut angle = 0.0;
            for sector in sectors {
                push(angle, sector.from, None);
                push(sector.from, sector.to, Some(sector.surface));
                angle = sector.to;
            }
            push(angle, 1.0, None);
        }
        spans
    }

    fn point(&self, quadrant: usize, angle: f64, surface: Option<SeenEdge>) -> Vec2 {
        let direction = direction(quadrant, angle);
        match surface {
            Some(surface) => direction / surface.inverse_depth_at(angle),
            None => direction * (self.radius / direction.length()),
        }
    }

    /// Leaves out what is seen through a seam: a gap too narrow for a ray.
    fn without_slits(&self, spans: &[VisibleSpan]) -> Vec<VisibleSpan> {
        // Right beside the eye, even a wide angle is a narrow gap.
        let least_distance = max(self.radius, 10.0) * 1e-3;
        let (before, after) =
            (spans.iter().cycle().skip(spans.len() - 1), spans.iter().cycle().skip(1));
        let is_wide = |&(span, (before, after)): &(&VisibleSpan, (&VisibleSpan, &VisibleSpan))| {
            let distance = min(before.ends[1].longer_side(), after.ends[0].longer_side());
            (span.to - span.from) * max(distance, least_distance) > EPSILON
        };
        spans.iter().zip(before.zip(after)).filter(is_wide).map(|(span, _)| *span).collect()
    }

    /// A point of these spans in the world, with the very coordinates of a corner or of an
    /// axis-aligned edge that it lies on.
    fn exact(&self, relative: Vec2, spans: &[&VisibleSpan]) -> Vec2 {
        let mut point = self.eye + relative;
        for surface in spans.iter().filter_map(|span| span.surface) {
            let Some(&OccluderEdge { start, end }) = self.edges.get(surface.edge as usize) else {
                return self.eye;
            };
            if let Some(corner) = [start, end].into_iter().find(|&it| are_same(it, point)) {
                return corner;
            }
            point.x = if start.x == end.x { start.x } else { point.x };
            point.y = if start.y == end.y { start.y } else { point.y };
        }
        point
    }
}

fn are_same(a: Vec2, b: Vec2) -> bool {
    (a - b).longer_side() <= NOISE
}

/// Whether `b` is no corner on the way from `a` to `c`.
fn is_collinear(a: Vec2, b: Vec2, c: Vec2) -> bool {
    (b - a).cross(c - a).abs() <= NOISE * (c - a).longer_side() && (b - a).dot(c - b) >= 0.0
}

fn push_corner(outline: &mut Vec<Vec2>, corner: Vec2) {
    match outline[..] {
        [.., last] if are_same(last, corner) => {}
        [.., before, ref mut last] if is_collinear(before, *last, corner) => *last = corner,
        _ => outline.push(corner),
    }
}

/// Removes the needless corners where the outline's end meets its start. One with no area is emptied.
fn close(outline: &mut Vec<Vec2>) {
    while let [first, second, .., last] = outline[..] {
        if is_collinear(outline[outline.len() - 2], last, first) {
            outline.pop();
        } else if is_collinear(last, first, second) {
            outline.remove(0);
        } else {
            return;
        }
    }
    outline.clear();
}
