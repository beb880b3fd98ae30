//! Points and segments on internal edges, the seams between flush pieces.
//!
//! A shape with an area cannot be on a seam without overlapping a piece. A ray or a segment only
//! touches the pieces on either side, and would slip between them, so here the two sides are paired up.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::NOISE;
use super::convex_overlap::overlaps_a_piece;
use super::convex_results::Feature;
use super::minkowski::{Hull, MinkowskiDifference};
use super::obstacles::{Mover, Obstacles, line_of};
use super::separation::separation_within;
use super::support::support;
use super::time_of_impact::cast;
use crate::math::{EPSILON, STOP, SweptAabb, Vec2, max, min};
use crate::shape::{Convex, Piece};

/// How far along a face a probe goes to learn whether a neighbour covers it.
pub(super) const PROBE_ALONG: f64 = 1024.0 * EPSILON;
/// How far off the face that probe goes, when it has no width of its own.
pub(super) const PROBE_OUT: f64 = 4.0 * EPSILON;

/// An interval of a move during which a point slides along the boundary of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Graze<'a> {
    /// The point, which is the mover's or, when `is_reversed`, the obstacle's.
    tip: Vec2,
    is_reversed: bool,
    /// The unit direction from the point's line into the piece.
    inward: Vec2,
    /// Distances along the move.
    pub from: f64,
    to: f64,
    /// The mover's part at (0, 0), and the obstacle.
    pub part: Convex<'a>,
    pub body: u32,
    pub piece: Piece<'a>,
}

/// Where the line of a [`Graze`] enters its piece.
#[derive(Clone, Copy)]
pub(super) struct GrazeEntry {
    pub distance: f64,
    pub normal: Vec2,
    /// The unit direction across the move, away from the piece.
    pub outward: Vec2,
    /// Whether the piece comes to the line with a vertex or an arc, and not with a face.
    pub is_closed: bool,
}

/// The leading end of a piece that has no width across the unit `direction`.
#[inline]
fn tip_of(convex: &Convex, direction: Vec2) -> Option<Vec2> {
    let (a, b) = line_of(convex)?;
    (direction.cross(b - a).abs() <= EPSILON)
        .then(|| if direction.dot(b - a) > 0.0 { b } else { a })
}

impl<'a> Graze<'a> {
    /// The graze, if any, of `part` moving from `position` along the unit `direction`.
    #[inline]
    pub fn find(
        part: &Convex<'a>,
        (position, direction): (Vec2, Vec2),
        body: u32,
        piece: &Piece<'a>,
    ) -> Option<Self> {
        let (tip, is_reversed) = match tip_of(part, direction) {
            Some(tip) => (tip + position, false),
            None => (tip_of(&piece.convex, -direction)? - position, true),
        };
        let (passed, heading) =
            if is_reversed { (part, -direction) } else { (&piece.convex, direction) };
        if clearly_off_line(passed, tip, heading) {
            return None;
        }
        let across = heading.perp();
        let (right, left) = (support(passed, across, tip), support(passed, -across, tip));
        let (inward, from, to) = match (right.reach, left.reach) {
            (near, far) if near.abs() <= EPSILON && far > EPSILON => {
                (-across, -right.to, -right.from)
            }
            (far, near) if near.abs() <= EPSILON && far > EPSILON => (across, left.from, left.to),
            _ => return None,
        };
        Some(Self { tip, is_reversed, inward, from, to, part: *part, body, piece: *piece })
    }

    /// The length of the mover's part, if the point is its leading end.
    fn trailing_length(&self) -> Option<f64> {
        line_of(&self.part).filter(|_| !self.is_reversed).map(|(a, b)| (b - a).length())
    }

    /// Where the mover would enter the piece if a thin wall kept it from passing beside it. There is
    /// no such place if it is in the piece or past it already.
    pub fn entry(&self, direction: Vec2) -> Option<GrazeEntry> {
        let length = self.trailing_length()?;
        let is_thin = line_of(&self.piece.convex).is_some();
        // A point and a thin wall have no thickness between them, which is a case of its own.
        if self.from < -PROBE_ALONG || self.to + length <= NOISE || is_thin && length <= EPSILON {
            return None;
        }
        let (normal, side) =
            (self.entry_normal(direction), support(&self.piece.convex, -self.inward, self.tip));
        let closing = -direction.dot(normal);
        let gap = self.from * closing + side.reach * self.inward.dot(normal);
        let is_closed = !is_thin && (side.is_round || self.to - self.from <= EPSILON);
        (closing > 0.0 && gap >= -EPSILON).then(|| GrazeEntry {
            distance: gap / closing,
            normal,
            outward: -self.inward,
            is_closed,
        })
    }

    /// The normal of the face by which the move reaches this graze.
    pub fn entry_normal(&self, direction: Vec2) -> Vec2 {
        let (passed, sign) =
            if self.is_reversed { (&self.part, -1.0) } else { (&self.piece.convex, 1.0) };
        let heading = direction * sign;
        let start = self.tip + heading * (self.from - 1.0) + self.inward * PROBE_OUT;
        match cast(&Convex::point(start), heading * 2.0, passed) {
            Some(found) if matches!(found.feature, Feature::Face | Feature::Corner(_)) => {
                (found.normal * sign).without_negative_zero()
            }
            _ => -direction,
        }
    }
}

/// Where the segment `part`, which does not move along itself, enters a piece whose outermost vertex
/// its leading end passes within [`EPSILON`].
pub(super) fn oblique_entry<'a>(
    part: &Convex<'a>,
    (position, delta): (Vec2, Vec2),
    (body, piece): (u32, &Piece<'a>),
) -> Option<GrazeEntry> {
    let (a, b) = line_of(part)?;
    let heading = if delta.dot(b - a) > 0.0 { b - a } else { a - b }.normalized()?;
    [heading.perp(), -heading.perp()].into_iter().find_map(|outward| {
        // Shifted sideways by this, the segment would graze the piece if it moved along itself.
        let shift = support(&piece.convex, outward, a + position).reach;
        let graze = Graze::find(part, (position + outward * shift, heading), body, piece)?;
        let entry = graze.entry(heading).filter(|entry| entry.outward.dot(outward) > 0.0)?;
        let gap = -(heading * entry.distance + outward * shift).dot(entry.normal);
        let closing = -delta.dot(entry.normal);
        let fraction = max(gap, 0.0) / closing;
        let is_at_vertex = (delta.dot(outward) * fraction - shift).abs() <= EPSILON;
        let distance = fraction * delta.length();
        (closing > 0.0 && is_at_vertex).then_some(GrazeEntry { distance, ..entry })
    })
}

/// An early out for boxes and circles, since most rays graze nothing.
#[inline]
fn clearly_off_line(convex: &Convex, origin: Vec2, direction: Vec2) -> bool {
    let (center, half_width) = match *convex {
        Convex::Box(bounds) => {
            let half = bounds.size() * 0.5;
            (bounds.center(), half.x * direction.y.abs() + half.y * direction.x.abs())
        }
        Convex::Circle { center, radius } => (center, radius),
        _ => return false,
    };
    (direction.cross(center - origin).abs() - half_width).abs() > 2.0 * EPSILON
}

/// An interval of a move with a [`Graze`] on each side: the point is on an internal edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pinch<'g, 'a> {
    /// The side that begins later, and so closes the way.
    pub closer: &'g Graze<'a>,
    pub to: f64,
}

/// Visits the pinches that reach beyond the move's start, from the nearest.
pub(super) fn visit_pinches<'a>(grazes: &mut [Graze<'a>], mut visit: impl FnMut(Pinch<'_, 'a>)) {
    // On a tie the later cell comes first: it is the one that holds a point on the line. Parts
    // of one polygon still tie, and only a stable sort orders those alike on every target.
    let name = |graze: &Graze| (graze.body, Reverse(graze.piece.cell));
    grazes.sort_by(|a, b| a.from.total_cmp(&b.from).then(name(a).cmp(&name(b))));
    let mut open = SmallVec::<[&Graze; 8]>::new();
    for graze in grazes.iter() {
        open.retain(|earlier| earlier.to + EPSILON >= graze.from);
        for &earlier in &open {
            let to = min(earlier.to, graze.to);
            let is_same_tip = earlier.tip == graze.tip && earlier.is_reversed == graze.is_reversed;
            // A point at a pinch may be leaving it. A segment's leading end can only be entering.
            let is_ahead = to > EPSILON
                || graze.from >= -EPSILON
                    && graze.trailing_length().is_some_and(|length| length > PROBE_OUT);
            if is_same_tip && earlier.inward != graze.inward && is_ahead {
                let begin_together = graze.from - earlier.from <= NOISE;
                let prefers_earlier = begin_together && name(earlier) < name(graze);
                visit(Pinch { closer: if prefers_earlier { earlier } else { graze }, to });
            }
        }
        open.push(graze);
    }
}

/// Whether a `point` on the boundary of a piece is well away from its vertices. A ray cannot come to
/// an internal edge there without first hitting or grazing the piece that covers it.
#[inline]
pub(super) fn is_within_one_face(convex: &Convex, point: Vec2) -> bool {
    let mut buffer = Default::default();
    let hull = Hull::of(convex, &mut buffer);
    let (point, least) = (hull.pose.to_local(point), hull.radius + PROBE_ALONG);
    hull.vertices
        .iter()
        .all(|vertex| (vertex.point - point).dot(vertex.point - point) > least * least)
}

/// The faces that a mover with no area touches at `position`, presses on along `direction`, and
/// could slide along: each with its normal, body and piece.
pub(super) fn open_faces<'a>(
    mover: &Mover,
    position: Vec2,
    direction: Vec2,
    obstacles: &dyn Obstacles<'a>,
) -> SmallVec<[(Vec2, u32, Piece<'a>); 4]> {
    let mut faces = SmallVec::new();
    mover.visit_pairs((position, Vec2::ZERO), 0.0, obstacles, |part, body, piece| {
        MinkowskiDifference::with(&part.translated(position), &piece.convex, |difference| {
            difference.faces(|face| {
                let (normal, along) = (face.normal, face.normal.perp());
                let is_touched = (face.gap() - difference.radius).abs() <= 2.0 * EPSILON
                    && face.overshoot().0 <= 2.0 * EPSILON;
                let is_open = |(end, way): (Vec2, Vec2)| {
                    let probe = position + way * PROBE_ALONG + normal * PROBE_OUT;
                    end.dot(way) > PROBE_OUT && !overlaps_a_piece(mover, probe, obstacles)
                };
                if is_touched
                    && normal.dot(direction) < -1e-9
                    && [(face.end, along), (face.start, -along)].into_iter().any(is_open)
                {
                    faces.push((normal.without_negative_zero(), body, *piece));
                }
            });
        });
        1.0
    });
    faces
}

/// Whether a mover with no area, at `position`, lies on a seam inside the obstacles, or an obstacle
/// with none on a seam inside the mover.
pub(super) fn is_buried(mover: &Mover, position: Vec2, obstacles: &dyn Obstacles) -> bool {
    let Some((a, b)) = mover.line() else { return holds_a_line(mover, position, obstacles) };
    let length = (b - a).length();
    if length <= EPSILON {
        return is_point_buried(a + position, obstacles);
    }
    let direction = (b - a) / length;
    let mut grazes = SmallVec::<[Graze; 4]>::new();
    Mover::point().visit_pairs((a + position, b - a), 0.0, obstacles, |point, body, piece| {
        grazes.extend(Graze::find(point, (a + position, direction), body, piece));
        1.0
    });
    let mut is_buried = false;
    visit_pinches(&mut grazes, |pinch| {
        is_buried |= min(pinch.to, length) - pinch.closer.from > EPSILON;
    });
    is_buried
}

fn holds_a_line(mover: &Mover, position: Vec2, obstacles: &dyn Obstacles) -> bool {
    let Some(parts) = mover.parts() else { return false };
    let mut is_held = false;
    obstacles.visit(&SweptAabb::still(mover.bounds.translated(position)), &mut |_, piece| {
        is_held |= line_of(&piece.convex).is_some()
            && is_buried(&Mover::whole(piece.convex), -position, parts);
        if is_held { STOP } else { 1.0 }
    });
    is_held
}

/// A point is inside when every face that it lies on is covered, both ways along.
fn is_point_buried(point: Vec2, obstacles: &dyn Obstacles) -> bool {
    let here = Convex::point(point);
    let mut touched = SmallVec::<[Convex; 4]>::new();
    let mut normals = SmallVec::<[Vec2; 16]>::new();
    Mover::point().visit_pairs((point, Vec2::ZERO), 0.0, obstacles, |_, _, piece| {
        if let Some(found) = separation_within(&here, &piece.convex, EPSILON) {
            touched.push(piece.convex);
            normals.push(found.normal);
        }
        1.0
    });
    if touched.len() < 2 {
        return false;
    }
    for convex in &touched {
        MinkowskiDifference::with(&here, convex, |difference| {
            difference.faces(|face| {
                if face.gap() - difference.radius >= -EPSILON {
                    normals.push(face.normal);
                }
            });
        });
    }
    normals.iter().flat_map(|&normal| [(normal, 1.0), (normal, -1.0)]).all(|(normal, sign)| {
        let probe =
            Convex::point(point + normal.perp() * (sign * PROBE_ALONG) + normal * PROBE_OUT);
        touched.iter().any(|convex| separation_within(&probe, convex, NOISE).is_some())
    })
}
