//! The lower envelope of edges around the eye: which edge is nearest in each direction.
//!
//! Each quadrant is solved alone, turned so that its directions are `(1 - t, t)` for a pseudo-angle
//! `t` from 0 to 1. The inverse of the depth of a straight edge is linear in `t`, so this is the
//! classic envelope of line segments, found by divide and conquer. Unlike an angular sweep with an
//! ordered set of edges, it allows edges to cross, as those of overlapping solids do.

use std::cmp::Ordering;

use crate::math::{Vec2, clamp, max, min};

/// An interval of directions within one quadrant, and what is there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    pub from: f64,
    pub to: f64,
    pub surface: Surface,
}

/// The part of an edge that lies in one quadrant, or something that touches the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Surface {
    /// The edge's index, or [`AT_EYE`](Self::AT_EYE).
    pub edge: u32,
    /// A pseudo-angle, the inverse depth there, and how that changes with the pseudo-angle.
    origin: f64,
    inverse_depth: f64,
    slope: f64,
}

impl Surface {
    pub const AT_EYE: Self =
        Self { edge: u32::MAX, origin: 0.0, inverse_depth: f64::INFINITY, slope: 0.0 };

    pub fn inverse_depth_at(&self, angle: f64) -> f64 {
        self.inverse_depth + (angle - self.origin) * self.slope
    }
}

/// The quadrant that a vector lies in. Each holds the axis at which it begins.
fn quadrant_of(vector: Vec2) -> usize {
    (0..3)
        .find(|&at| matches!(to_quadrant(vector, at), Vec2 { x, y } if x > 0.0 && y >= 0.0))
        .unwrap_or(3)
}

/// A vector in the coordinates of a quadrant.
fn to_quadrant(vector: Vec2, quadrant: usize) -> Vec2 {
    let Vec2 { x, y } = vector;
    [vector, Vec2::new(y, -x), Vec2::new(-x, -y), Vec2::new(-y, x)][quadrant % 4]
}

/// The quadrant and the pseudo-angle of a direction.
pub(super) fn pseudo_angle(direction: Vec2) -> (usize, f64) {
    let quadrant = quadrant_of(direction);
    let Vec2 { x, y } = to_quadrant(direction, quadrant);
    (quadrant, y / (x + y))
}

/// The direction with this pseudo-angle. Depths are measured in its length.
pub(super) fn direction(quadrant: usize, angle: f64) -> Vec2 {
    to_quadrant(Vec2::new(1.0 - angle, angle), 4 - quadrant)
}

/// Surfaces by quadrant, in no order.
#[derive(Default)]
pub(super) struct Envelope([Vec<Sector>; 4]);

impl Envelope {
    /// Adds an edge whose ends, relative to the eye, have a positive cross product.
    pub fn add_edge(&mut self, edge: u32, start: Vec2, end: Vec2) {
        let first = quadrant_of(start);
        let (mut start, mut end) = (to_quadrant(start, first), to_quadrant(end, first));
        for quadrant in first..first + 3 {
            let is_last = end.x >= 0.0;
            let exit =
                if is_last { end } else { Vec2::new(0.0, start.cross(end) / (start.x - end.x)) };
            let depths = [start.x + start.y, exit.x + exit.y];
            let (from, to) = (start.y / depths[0], exit.y / depths[1]);
            if from < to {
                let [first, last] = depths.map(f64::recip);
                // Measuring from the further end avoids cancellation on an edge that passes the eye.
                let (origin, inverse_depth) = if first < last { (from, first) } else { (to, last) };
                let slope = (last - first) / (to - from);
                let surface = Surface { edge, origin, inverse_depth, slope };
                self.0[quadrant % 4].push(Sector { from, to, surface });
            }
            if is_last {
                break;
            }
            (start, end) = (to_quadrant(exit, 1), to_quadrant(end, 1));
        }
    }

    /// Blocks all sight from the direction `start` round to `end`, turning x toward y.
    pub fn add_blind_cone(&mut self, start: Vec2, end: Vec2) {
        let ((first, from), (last, to)) = (pseudo_angle(start), pseudo_angle(end));
        let last = if (last, to) < (first, from) { last + 4 } else { last };
        for quadrant in first..=last {
            let from = if quadrant == first { from } else { 0.0 };
            let to = if quadrant == last { to } else { 1.0 };
            if from < to {
                self.0[quadrant % 4].push(Sector { from, to, surface: Surface::AT_EYE });
            }
        }
    }

    /// For each quadrant, the nearest surfaces in order of angle. Open directions are left out.
    pub fn solve(self) -> [Vec<Sector>; 4] {
        self.0.map(|mut sectors| {
            // Neighbours in this order seldom overlap, which keeps most merges short.
            sectors.sort_by(|a, b| a.from.total_cmp(&b.from));
            let mut nearest = Vec::with_capacity(4 * sectors.len());
            push_envelope(&sectors, &mut nearest);
            nearest
        })
    }
}

/// Appends the envelope of `sectors` to `stack`.
fn push_envelope(sectors: &[Sector], stack: &mut Vec<Sector>) {
    if sectors.len() < 2 {
        return stack.extend_from_slice(sectors);
    }
    let (first_half, second_half) = sectors.split_at(sectors.len() / 2);
    let start = stack.len();
    push_envelope(first_half, stack);
    let middle = stack.len();
    push_envelope(second_half, stack);
    let end = stack.len();
    if stack[middle - 1].to <= stack[middle].from {
        return;
    }
    let (mut left, mut right, mut angle) = (start, middle, 0.0);
    while left < middle || right < end {
        let next = |at: usize, end: usize| {
            (at < end).then(|| Sector { from: max(stack[at].from, angle), ..stack[at] })
        };
        let (a, b) = (next(left, middle), next(right, end));
        for sector in first_step(a, b).into_iter().flatten().filter(|it| it.from < it.to) {
            angle = sector.to;
            match stack[end..].last_mut() {
                Some(last) if last.to == sector.from && last.surface == sector.surface => {
                    last.to = sector.to;
                }
                _ => stack.push(sector),
            }
        }
        left += usize::from(a.is_some_and(|a| a.to <= angle));
        right += usize::from(b.is_some_and(|b| b.to <= angle));
    }
    stack.drain(start..end);
}

/// The envelope of two sectors, up to the next angle at which one begins or ends.
fn first_step(a: Option<Sector>, b: Option<Sector>) -> [Option<Sector>; 2] {
    let (Some(a), Some(b)) = (a, b) else { return [a.or(b), None] };
    match a.from.partial_cmp(&b.from) {
        Some(Ordering::Less) => return [Some(Sector { to: min(a.to, b.from), ..a }), None],
        Some(Ordering::Greater) => return [Some(Sector { to: min(b.to, a.from), ..b }), None],
        _ => {}
    }
    let (from, to) = (a.from, min(a.to, b.to));
    let lead = |angle| a.surface.inverse_depth_at(angle) - b.surface.inverse_depth_at(angle);
    let (before, after) = (lead(from), lead(to));
    let nearer = |lead: f64| if lead < 0.0 { b } else { a };
    if before * after < 0.0 {
        let crossing = clamp(from + (to - from) * (before / (before - after)), from, to);
        [
            Some(Sector { to: crossing, ..nearer(before) }),
            Some(Sector { from: crossing, to, ..nearer(after) }),
        ]
    } else {
        [Some(Sector { to, ..nearer(before + after) }), None]
    }
}
