//! The intervals of a linear move during which two shapes overlap, for swept triggers and hitboxes.
//!
//! A convex pair enters at its time of impact, and exits at that of the reversed move. A compound
//! shape takes the union of its pieces' intervals.

use smallvec::SmallVec;

use super::convex_results::{Cast, Feature};
use super::internal_edges::{Graze, visit_pinches};
use super::obstacles::Mover;
use super::overlap::{is_simpler, overlaps};
use super::time_of_impact::cast;
use crate::math::{EPSILON, Vec2, clamp, max, min};
use crate::shape::{Convex, Placed};

/// A first and a last fraction of the move.
pub(crate) type Interval = (f64, f64);

/// A move of `mover` by `delta` that nothing stops, past `other`.
pub(crate) struct OverlapSweep<'a> {
    pub mover: Placed<'a>,
    pub delta: Vec2,
    pub other: Placed<'a>,
    /// Whether they overlap at the start.
    pub starts_inside: bool,
    /// Whether they overlap at the end.
    pub ends_inside: bool,
}

impl OverlapSweep<'_> {
    /// Gives `flip` each fraction at which they meet or part, in order. The flips always lead from
    /// the state at the start to that at the end. `spans` is scratch space.
    #[inline]
    pub fn visit_transitions(&self, spans: &mut Vec<Interval>, mut flip: impl FnMut(f64)) {
        let (starts_inside, ends_inside) = (self.starts_inside, self.ends_inside);
        if let (Some(mover), Some(other)) = (self.mover.as_convex(), self.other.as_convex()) {
            return visit_convex_transitions(
                &mover,
                self.delta,
                &other,
                (starts_inside, ends_inside),
                flip,
            );
        }
        self.gather(spans);
        for (index, &(first, last)) in spans.iter().enumerate() {
            if index > 0 || !starts_inside {
                flip(first);
            }
            if index + 1 < spans.len() || !ends_inside {
                flip(last);
            }
        }
    }

    /// The spans of all pairs of pieces, joined where no true gap lies between them.
    fn gather(&self, spans: &mut Vec<Interval>) {
        spans.clear();
        spans.extend(self.starts_inside.then_some((0.0, 0.0)));
        spans.extend(self.ends_inside.then_some((1.0, 1.0)));
        if is_simpler(&self.mover, &self.other) {
            add_spans(&self.mover, self.delta, &self.other, spans);
        } else {
            add_spans(&self.other, -self.delta, &self.mover, spans);
        }
        spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let length = self.delta.length();
        spans.dedup_by(|next, kept| {
            let is_joined = (next.0 - kept.1) * length <= 2.0 * EPSILON
                || self.overlaps_at((kept.1 + next.0) * 0.5);
            if is_joined {
                kept.1 = max(kept.1, next.1);
            }
            is_joined
        });
    }

    fn overlaps_at(&self, fraction: f64) -> bool {
        let pose = self.mover.pose.translated(self.delta * fraction);
        overlaps(&self.mover.with_pose(pose), &self.other)
    }
}

/// [`OverlapSweep::visit_transitions`] for two convex pieces, given whether they overlap at each end.
#[inline]
pub(crate) fn visit_convex_transitions(
    mover: &Convex,
    delta: Vec2,
    other: &Convex,
    are_inside: (bool, bool),
    mut flip: impl FnMut(f64),
) {
    match are_inside {
        (true, true) => {}
        (false, true) => flip(entry(mover, delta, other).map_or(0.0, |found| found.fraction)),
        (true, false) => flip(departure(mover, delta, other).unwrap_or(1.0)),
        (false, false) => {
            span(mover, delta, other).into_iter().flat_map(<[f64; 2]>::from).for_each(flip);
        }
    }
}

fn add_spans(small: &Placed, delta: Vec2, large: &Placed, spans: &mut Vec<Interval>) {
    let (position, length) = (small.pose.position, delta.length());
    let Some(direction) = delta.normalized() else { return };
    let mut grazes = SmallVec::<[Graze; 8]>::new();
    Mover::new(small).visit_pairs((position, delta), 0.0, large, |part, body, piece| {
        match span(&part.translated(position), delta, &piece.convex) {
            Some(span) => spans.push(span),
            None => grazes.extend(Graze::find(part, (position, direction), body, piece)),
        }
        1.0
    });
    // A point that runs along a seam is in neither piece, but it is in the shape.
    visit_pinches(&mut grazes, |pinch| {
        if pinch.closer.from < length - EPSILON {
            let share = |distance: f64| clamp(distance / length, 0.0, 1.0);
            spans.push((share(min(pinch.closer.from, pinch.to)), share(pinch.to)));
        }
    });
}

/// When two convex pieces overlap, or pass through each other.
#[inline]
fn span(mover: &Convex, delta: Vec2, other: &Convex) -> Option<Interval> {
    let entry = entry(mover, delta, other)?;
    // A move that only ends flush has an entry, and no departure.
    let last =
        departure(mover, delta, other).or((entry.feature == Feature::Inside).then_some(0.0))?;
    Some((entry.fraction, max(entry.fraction, last)))
}

/// When they part: the first hit of the same move made backward.
#[inline]
fn departure(mover: &Convex, delta: Vec2, other: &Convex) -> Option<f64> {
    entry(&mover.translated(delta), -delta, other).map(|found| 1.0 - found.fraction)
}

#[inline(never)]
fn entry(mover: &Convex, delta: Vec2, other: &Convex) -> Option<Cast> {
    cast(mover, delta, other)
}
