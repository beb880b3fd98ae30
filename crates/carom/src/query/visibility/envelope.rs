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
    pub surface: SeenEdge,
}

/// The part of an edge that lies in one quadrant, or something that touches the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SeenEdge {
    /// The edge's index, or [`AT_EYE`](Self::AT_EYE).
    pub edge: u32,
    /// A pseudo-angle, the inverse depth there, and how that changes with the pseudo-angle.
    origin: f64,
    inverse_depth: f64,
    slope: f64,
}

impl SeenEdge {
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
pub(super) struct Envelope([Vec<Sector>; 4]);

impl Envelope {
    pub fn with_capacity(edges: usize) -> Self {
        Self(std::array::from_fn(|_| Vec::with_capacity(edges / 2)))
    }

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
                let surface = SeenEdge { edge, origin, inverse_depth, slope };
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
                self.0[quadrant % 4].push(Sector { from, to, surface: SeenEdge::AT_EYE });
            }
        }
    }

    /// For each quadrant, the nearest surfaces in order of angle. Open directions are left out.
    pub fn solve(self) -> [Vec<Sector>; 4] {
        self.0.map(|mut sectors| {
            // Neighbours in this order seldom overlap, which keeps most merges short.
            sectors.sort_by(|a, b| a.from.partial_cmp(&b.from).unwrap_or(Ordering::Equal));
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
    // What ends before the second half begins needs no merging.
    let earliest = stack[middle].from;
    let start = start + stack[start..middle].iter().take_while(|it| it.to <= earliest).count();
    if start < middle {
        merge(stack, start, middle);
    }
}

/// Replaces the two envelopes that end `stack`, which begin at `start` and `middle`, with one.
fn merge(stack: &mut Vec<Sector>, start: usize, middle: usize) {
    let (mut left, mut right, end) = (start, middle, stack.len());
    let push = |stack: &mut Vec<Sector>, sector: Sector| match stack[end..].last_mut() {
        Some(last) if last.to == sector.from && last.surface == sector.surface => {
            last.to = sector.to
        }
        _ if sector.from < sector.to => stack.push(sector),
        _ => {}
    };
    while left < middle && right < end {
        let (first, second) = first_step(&stack[left], &stack[right]);
        push(stack, first);
        second.into_iter().for_each(|second| push(stack, second));
        let angle = second.unwrap_or(first).to;
        for at in [&mut left, &mut right] {
            stack[*at].from = max(stack[*at].from, angle);
            *at += usize::from(stack[*at].to <= angle);
        }
    }
    (left..middle).chain(right..end).for_each(|at| {
        let rest = stack[at];
        push(stack, rest);
    });
    stack.drain(start..end);
}

/// The envelope of two sectors, up to the next angle at which one begins or ends.
fn first_step(&a: &Sector, &b: &Sector) -> (Sector, Option<Sector>) {
    match a.from.partial_cmp(&b.from) {
        Some(Ordering::Less) => return (Sector { to: min(a.to, b.from), ..a }, None),
        Some(Ordering::Greater) => return (Sector { to: min(b.to, a.from), ..b }, None),
        _ => {}
    }
    let (from, to) = (a.from, min(a.to, b.to));
    let lead = |angle| a.surface.inverse_depth_at(angle) - b.surface.inverse_depth_at(angle);
    let (before, after) = (lead(from), lead(to));
    let nearer = |lead: f64| if lead < 0.0 { b } else { a };
    if before * after < 0.0 {
        let crossing = clamp(from + (to - from) * (before / (before - after)), from, to);
        (
            Sector { to: crossing, ..nearer(before) },
            Some(Sector { from: crossing, to, ..nearer(after) }),
        )
    } else {
        (Sector { to, ..nearer(before + after) }, None)
    }
}
