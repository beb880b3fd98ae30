//! Continuous events, for watches whose bodies made swept moves. Each candidate pair is swept by
//! its relative motion along both paths, which gives the time of every enter and exit.

use std::slice::from_ref;

use super::discrete::visit_union;
use super::event::{EVENT_BYTES, Event, EventKind};
use super::routing::WatchPairs;
use super::watch::{WatchStage, WatchState};
use crate::broad::{Pair, PairFilter, merge};
use crate::ignore::Ignores;
use crate::math::EPSILON;
use crate::memory::{TooManyPairs, check_room};
use crate::narrow::{
    Interval, OverlapSweep, overlaps, visit_convex_transitions, visit_turning_transitions,
};
use crate::pairs::OverlapFilter;
use crate::shape::Convex;
use crate::store::{
    BodyPath, PathKind, PathSegment, PathSpan, Paths, ShapeClass, Store, visit_spans,
};

#[derive(Default)]
pub(super) struct ContinuousEvents {
    /// The pairs that must be swept, and whether each overlapped when the frame began.
    unsettled: Vec<(Pair, bool)>,
    /// Those of them that overlap at the end.
    ended_inside: Vec<Pair>,
    /// In order, the bodies of which one blocked or carried the other, the lower first.
    in_contact: Vec<(u64, u64)>,
    timeline: Timeline,
}

impl ContinuousEvents {
    pub fn read(&mut self, store: &Store) {
        self.in_contact.clear();
        self.in_contact
            .extend(store.journal.contacts.iter().map(|contact| in_order(contact.bodies)));
        self.in_contact.sort_unstable();
    }

    /// Adds the enters and exits of a watch's sorted candidates, and fills the list's `inside`.
    pub fn follow(
        &mut self,
        (store, ignores): (&Store, &Ignores),
        paths: &mut Paths,
        (watcher, list): (&WatchState, &mut WatchPairs),
        events: &mut Vec<Event>,
    ) -> Result<(), TooManyPairs> {
        self.settle((store, ignores), paths, watcher, list);
        let Self { unsettled, ended_inside, in_contact, timeline } = self;
        let first_lives = unsettled.iter().map(|&(slots, was)| (slots, Pair::new(0, 0), was));
        let later_lives = list.later_lives.iter().map(|&(slots, lives)| (slots, lives, false));
        ended_inside.clear();
        for (slots, lives, was_inside) in first_lives.chain(later_lives) {
            let lone = |slot| paths.lone_segment(store, slot).filter(|_| ignores.is_empty());
            let lone = lone(slots.first()).zip(lone(slots.second()));
            if lone.is_none() {
                paths.trace(store, slots.first());
                paths.trace(store, slots.second());
            }
            let tracer = PairTracer { store, ignores, paths, watcher, in_contact };
            let (a, b, are_present) = match &lone {
                Some(((a, on_a), (b, on_b))) => ((a, from_ref(on_a)), (b, from_ref(on_b)), true),
                None => {
                    let life = |slot, life: u32| {
                        let lives = paths.lives(slot);
                        let path = &lives[life as usize];
                        ((path, paths.segments(path)), life as usize + 1 == lives.len())
                    };
                    let (a, b) =
                        (life(slots.first(), lives.first()), life(slots.second(), lives.second()));
                    (a.0, b.0, a.1 & b.1)
                }
            };
            let is_inside = are_present && tracer.overlap_now(slots);
            if tracer.follow((a, b), (was_inside, is_inside), timeline, events)? {
                ended_inside.push(slots);
            }
        }
        if !list.later_lives.is_empty() {
            ended_inside.sort_unstable();
        }
        merge(&mut list.inside, ended_inside);
        Ok(())
    }

    /// Puts the pairs that plainly overlapped all through the frame in the list's `inside`, and the
    /// others in `unsettled`. In a crowd the first are the most by far.
    fn settle(
        &mut self,
        (store, ignores): (&Store, &Ignores),
        paths: &Paths,
        watcher: &WatchState,
        list: &mut WatchPairs,
    ) {
        // Two convex shapes that overlap at both ends of a straight move overlap all along it.
        let is_plain = |slot| {
            (paths.kind(slot) != PathKind::Other) & (store.shape_class(slot) != ShapeClass::Other)
        };
        let room = watcher.inside.len() + list.pairs.len();
        list.inside.resize(room, Pair::default());
        self.unsettled.resize(room, Default::default());
        let (inside, unsettled) = (&mut list.inside[..], &mut self.unsettled[..]);
        let (mut inside_len, mut unsettled_len) = (0, 0);
        let is_running = watcher.stage == WatchStage::Running;
        visit_union(&watcher.inside, &list.pairs, |pair, was_inside, _| {
            let (a, b) = (pair.first(), pair.second());
            let is_ignored =
                !ignores.is_empty() && (ignores.contains(a, b) || !ignores.ended.is_empty());
            let is_still = (paths.kind(a) == PathKind::Still) & (paths.kind(b) == PathKind::Still);
            let is_unchanged = is_still & is_running;
            let overlaps_now = is_plain(a) & is_plain(b) && OverlapFilter(store).is_pair(a, b);
            let is_settled = (is_unchanged | (was_inside & overlaps_now)) & !is_ignored;
            // Which list a pair goes to is unpredictable, so this writes it to both.
            (inside[inside_len], unsettled[unsettled_len]) = (pair, (pair, was_inside));
            inside_len += usize::from(is_settled & was_inside);
            unsettled_len += usize::from(!is_settled);
        });
        list.inside.truncate(inside_len);
        self.unsettled.truncate(unsettled_len);
    }
}

fn in_order((a, b): (u64, u64)) -> (u64, u64) {
    (a.min(b), a.max(b))
}

/// When one pair of bodies met and parted.
#[derive(Default)]
struct Timeline {
    is_inside: bool,
    transitions: Vec<f64>,
    spans: Vec<Interval>,
}

impl Timeline {
    /// Leaves only the net change up to the fraction `until`. If that is past the frame's end, the
    /// two end apart.
    fn skip_until(&mut self, until: f64, was_inside: bool) {
        self.is_inside &= until <= 1.0;
        let skipped = self.transitions.partition_point(|&fraction| fraction <= until);
        self.transitions.drain(..skipped);
        if was_inside != (self.is_inside ^ (self.transitions.len() % 2 == 1)) {
            self.transitions.insert(0, until.min(1.0));
        }
    }

    #[inline]
    fn set(&mut self, is_inside: bool, fraction: f64) {
        if std::mem::replace(&mut self.is_inside, is_inside) != is_inside {
            self.transitions.push(fraction);
        }
    }
}

type Path<'p> = (&'p BodyPath, &'p [PathSegment]);

/// The narrow phase of continuous events.
struct PairTracer<'f> {
    store: &'f Store,
    ignores: &'f Ignores,
    paths: &'f Paths,
    watcher: &'f WatchState,
    in_contact: &'f [(u64, u64)],
}

impl PairTracer<'_> {
    /// Adds the events of two bodies, and gives whether they overlap at the end.
    #[inline]
    fn follow(
        &self,
        bodies @ ((a, _), (b, _)): (Path, Path),
        (was_inside, is_inside): (bool, bool),
        timeline: &mut Timeline,
        events: &mut Vec<Event>,
    ) -> Result<bool, TooManyPairs> {
        self.follow_bodies(bodies, (was_inside, is_inside), timeline);
        if !self.ignores.is_empty()
            && let Some(until) = self.ignores.ignored_until(self.store, self.paths, a.body, b.body)
        {
            timeline.skip_until(until, was_inside);
        }
        if events.len() + timeline.transitions.len() > events.capacity() {
            check_room(events.len(), 2 * EVENT_BYTES)?;
        }
        self.report((a, b), was_inside, &timeline.transitions, events);
        Ok(timeline.is_inside)
    }

    #[inline]
    fn overlap_now(&self, slots: Pair) -> bool {
        let (a, b) = (self.store.state(slots.first()), self.store.state(slots.second()));
        (a.is_enabled & b.is_enabled & ((a.layer, b.layer) == self.watcher.layers))
            && OverlapFilter(self.store).is_pair(slots.first(), slots.second())
    }

    #[inline]
    fn follow_bodies(
        &self,
        ((a, segments_a), (b, segments_b)): (Path, Path),
        (was_inside, is_inside): (bool, bool),
        timeline: &mut Timeline,
    ) {
        timeline.is_inside = was_inside;
        timeline.transitions.clear();
        if a.is_swept || b.is_swept {
            visit_spans(segments_a, segments_b, |span| {
                self.follow_span((a.body.slot, b.body.slot), span, timeline);
            });
        }
        timeline.set(is_inside, 1.0);
        if timeline.transitions.len() > 1 && a.is_swept && b.is_swept && self.were_in_contact(a, b)
        {
            // Spreading two paths over the frame can lead a rider through its lift, which it only
            // ever touched. Only the net change counts.
            let net = timeline.transitions.last().copied().filter(|_| was_inside != is_inside);
            timeline.transitions.clear();
            timeline.transitions.extend(net);
        }
    }

    fn were_in_contact(&self, a: &BodyPath, b: &BodyPath) -> bool {
        self.in_contact.binary_search(&in_order((a.body.to_bits(), b.body.to_bits()))).is_ok()
    }

    #[inline]
    fn follow_span(&self, slots: (u32, u32), span: &PathSpan, timeline: &mut Timeline) {
        let PathSpan { a, b, start, .. } = span;
        if a.layer.zip(b.layer) != Some(self.watcher.layers) {
            return timeline.set(false, *start);
        }
        let (state_a, state_b) = (self.store.state(slots.0), self.store.state(slots.1));
        if !(state_a.is_box & state_b.is_box & a.has_present_shape() & b.has_present_shape()) {
            return self.follow_shapes(slots, span, timeline);
        }
        let placed = |at_a, at_b| (state_a.local.translated(at_a), state_b.local.translated(at_b));
        let ((mover, other), ends) = (placed(a.from, b.from), placed(a.to, b.to));
        let are_inside = (mover.depth_in(&other) > EPSILON, ends.0.depth_in(&ends.1) > EPSILON);
        timeline.set(are_inside.0, *start);
        let (mover, other) = (Convex::Box(mover), Convex::Box(other));
        visit_convex_transitions(&mover, span.relative_delta(), &other, are_inside, |share| {
            timeline.transitions.push(span.fraction(share));
        });
        timeline.is_inside = are_inside.1;
    }

    #[inline(never)]
    fn follow_shapes(&self, slots: (u32, u32), span: &PathSpan, timeline: &mut Timeline) {
        if span.turns() {
            return self.follow_turns(slots, span, timeline);
        }
        let PathSpan { a, b, start, .. } = span;
        let placed =
            |at_a, at_b| (a.placed(self.store, slots.0, at_a), b.placed(self.store, slots.1, at_b));
        let [starts_inside, ends_inside] =
            [placed(a.from, b.from), placed(a.to, b.to)].map(|(a, b)| overlaps(&a, &b));
        timeline.set(starts_inside, *start);
        let ((mover, other), delta) = (placed(a.from, b.from), span.relative_delta());
        let Timeline { transitions, spans, is_inside } = timeline;
        OverlapSweep { mover, delta, other, starts_inside, ends_inside }
            .visit_transitions(spans, |share| transitions.push(span.fraction(share)));
        *is_inside = ends_inside;
    }

    #[inline(never)]
    fn follow_turns(&self, slots: (u32, u32), span: &PathSpan, timeline: &mut Timeline) {
        let [(a, _), (b, _)] = span.moving_shapes(self.store, slots);
        let are_inside = (overlaps(&a.shape, &b.shape), overlaps(&a.at(1.0), &b.at(1.0)));
        timeline.set(are_inside.0, span.start);
        let Timeline { transitions, spans, is_inside } = timeline;
        visit_turning_transitions((&a, &b), are_inside, spans, |share| {
            transitions.push(span.fraction(share));
        });
        *is_inside = are_inside.1;
    }

    #[inline]
    fn report(
        &self,
        (a, b): (&BodyPath, &BodyPath),
        was_inside: bool,
        transitions: &[f64],
        events: &mut Vec<Event>,
    ) {
        let mut last: Option<(f64, u32)> = None;
        for (index, &fraction) in transitions.iter().enumerate() {
            let enters = was_inside == (index % 2 == 1);
            let kind = if enters { EventKind::Enter } else { EventKind::Exit };
            let event = self.watcher.event(kind, (a.body, b.body));
            let together = last.filter(|&(earlier, _)| earlier == fraction);
            let rank = together.map_or(event.rank, |(_, rank)| rank + 1);
            events.push(Event { fraction, rank, ..event });
            last = Some((fraction, rank));
        }
    }
}
