//! The intervals during which two turning shapes overlap, for swept triggers and hitboxes.

use super::advancement::Advancement;
use super::candidates::{MovingShape, slices, visit_pairs};
use super::first_hit::first_turning_hit;
use super::pair::MovingPair;
use crate::math::{EPSILON, max};
use crate::narrow::{CastOptions, Hit, Interval, overlaps};

/// Gives `flip` each fraction at which `a` and `b` meet or part, in order. The flips lead from whether
/// they overlap at the start to whether they do at the end. `spans` is scratch space.
pub(crate) fn visit_turning_transitions(
    (a, b): (&MovingShape, &MovingShape),
    (starts_inside, ends_inside): (bool, bool),
    spans: &mut Vec<Interval>,
    mut flip: impl FnMut(f64),
) {
    spans.clear();
    spans.extend(starts_inside.then_some((0.0, 0.0)));
    spans.extend(ends_inside.then_some((1.0, 1.0)));
    if let (Some(first), Some(second)) = (a.about_pivot().as_convex(), b.about_pivot().as_convex())
    {
        MovingPair::with((&first, &a.path), (&second, &b.path), (0.0, 1.0), |pair| {
            add_spans(pair, spans)
        });
    } else {
        for slice in slices(&a.path, &b.path) {
            visit_pairs(a, (&b.shape, &b.path), slice, |pair, _, _, _| {
                add_spans(pair, spans);
                1.0
            });
        }
    }
    spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let speed = travel(a) + travel(b);
    spans.dedup_by(|next, kept| {
        let between = (kept.1 + next.0) * 0.5;
        let is_joined =
            (next.0 - kept.1) * speed <= 4.0 * EPSILON || overlaps(&a.at(between), &b.at(between));
        if is_joined {
            kept.1 = max(kept.1, next.1);
        }
        is_joined
    });
    for (index, &(first, last)) in spans.iter().enumerate() {
        if index > 0 || !starts_inside {
            flip(first);
        }
        if index + 1 < spans.len() || !ends_inside {
            flip(last);
        }
    }
}

/// Where two shapes that begin apart first go into each other. Ending flush is only a touch.
pub(crate) fn first_turning_overlap(a: &MovingShape, b: &MovingShape) -> Option<Hit<u32>> {
    let options = CastOptions { skips_overlapped: true, ..CastOptions::QUERY };
    first_turning_hit(a, (&b.shape, &b.path), options).filter(|hit| hit.fraction < 1.0)
}

/// A bound on how far any point of the shape goes.
fn travel(shape: &MovingShape) -> f64 {
    let motion = shape.path.motion;
    motion.shift.length() + motion.turn.abs() * shape.about_pivot().world_bounds().reach()
}

fn add_spans(pair: &MovingPair, spans: &mut Vec<Interval>) {
    let mut from = pair.from;
    loop {
        let (first, inside_at) = match pair.approach(from) {
            Advancement::Clear | Advancement::Flush(_) => return,
            Advancement::Inside => (from, from),
            Advancement::Impact(touch, inside_at) => (touch.time, inside_at),
        };
        let last = pair.departure(inside_at).unwrap_or(pair.until);
        spans.push((first, last));
        if last >= pair.until || last <= from {
            return;
        }
        from = last;
    }
}
