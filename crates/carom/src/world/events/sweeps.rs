//! The events of a watch whose bodies made swept moves: each pair is followed through the frame.

use super::candidates::Candidates;
use super::event::{Event, EventKind};
use super::jumps::visit_union;
use super::paths::{Life, Paths, Stretch, visit_stretches};
use super::watch::Watcher;
use crate::broad::Pair;
use crate::math::Vec2;
use crate::narrow::{Passage, Span, overlaps};
use crate::world::scene::Scene;

#[derive(Default)]
pub(super) struct Sweeps {
    candidates: Candidates,
    inside: Vec<Pair>,
    /// In order, the bodies of which one blocked or carried the other, the lower first.
    bumped: Vec<(u64, u64)>,
    timeline: Timeline,
}

impl Sweeps {
    /// Adds the watch's enters and exits, and brings its pairs up to date.
    pub fn follow(
        &mut self,
        scene: &Scene,
        paths: &mut Paths,
        watcher: &mut Watcher,
        events: &mut Vec<Event>,
    ) {
        let Self { candidates, inside, bumped, timeline } = self;
        bumped.clear();
        bumped.extend(scene.journal.bumps.iter().map(|bump| in_order(bump.bodies)));
        bumped.sort_unstable();
        inside.clear();
        let candidates = candidates.find(scene, paths, watcher);
        visit_union(&watcher.inside, candidates, |pair, was_inside, _| {
            let slots = [pair.first(), pair.second()];
            let mut is_inside = was_inside;
            if slots.iter().any(|&slot| paths.is_listed(slot)) {
                slots.iter().for_each(|&slot| paths.include(scene, slot));
                let frame = Frame { scene, paths, watcher, bumped };
                is_inside = frame.follow_slots(pair, was_inside, timeline, events);
            }
            if is_inside {
                inside.push(pair);
            }
        });
        std::mem::swap(&mut watcher.inside, inside);
    }
}

fn in_order((a, b): (u64, u64)) -> (u64, u64) {
    (a.min(b), a.max(b))
}

/// When one pair of bodies met and parted.
#[derive(Default)]
struct Timeline {
    is_inside: bool,
    flips: Vec<f64>,
    spans: Vec<Span>,
}

impl Timeline {
    #[inline(always)]
    fn set(&mut self, is_inside: bool, fraction: f64) {
        if std::mem::replace(&mut self.is_inside, is_inside) != is_inside {
            self.flips.push(fraction);
        }
    }
}

struct Frame<'f> {
    scene: &'f Scene,
    paths: &'f Paths,
    watcher: &'f Watcher,
    bumped: &'f [(u64, u64)],
}

impl Frame<'_> {
    /// Follows all bodies that two slots have held. Gives whether the slots overlap at the end.
    #[inline]
    fn follow_slots(
        &self,
        pair: Pair,
        was_inside: bool,
        timeline: &mut Timeline,
        events: &mut Vec<Event>,
    ) -> bool {
        let (firsts, seconds) = (self.paths.lives(pair.first()), self.paths.lives(pair.second()));
        let is_inside = self.overlap_now(pair);
        for (index_a, a) in firsts.iter().enumerate() {
            for (index_b, b) in seconds.iter().enumerate() {
                let is_mirrored = self.watcher.is_within_one_layer() && a.body > b.body;
                if a.body != b.body && !is_mirrored {
                    let was_inside = was_inside && (index_a, index_b) == (0, 0);
                    let are_last = (index_a + 1, index_b + 1) == (firsts.len(), seconds.len());
                    self.follow_bodies((a, b), (was_inside, is_inside && are_last), timeline);
                    self.report((a, b), was_inside, &timeline.flips, events);
                }
            }
        }
        is_inside
    }

    #[inline(always)]
    fn overlap_now(&self, pair: Pair) -> bool {
        let (a, b) = (self.scene.place(pair.first()), self.scene.place(pair.second()));
        (pair.first() != pair.second() && a.is_enabled && b.is_enabled)
            && (a.layer, b.layer) == self.watcher.layers
            && overlaps(&self.scene.placed(pair.first()), &self.scene.placed(pair.second()))
    }

    #[inline(always)]
    fn follow_bodies(
        &self,
        (a, b): (&Life, &Life),
        (was_inside, is_inside): (bool, bool),
        timeline: &mut Timeline,
    ) {
        timeline.is_inside = was_inside;
        timeline.flips.clear();
        if a.is_swept || b.is_swept {
            visit_stretches(self.paths.legs(a), self.paths.legs(b), |stretch| {
                self.follow_stretch((a.body.slot, b.body.slot), stretch, timeline);
            });
        }
        timeline.set(is_inside, 1.0);
        if timeline.flips.len() > 1 && a.is_swept && b.is_swept && self.have_bumped(a, b) {
            // Spreading two paths over the frame can lead a rider through its lift, which it only
            // ever touched. Only the net change counts.
            let net = timeline.flips.last().copied().filter(|_| was_inside != is_inside);
            timeline.flips.clear();
            timeline.flips.extend(net);
        }
    }

    fn have_bumped(&self, a: &Life, b: &Life) -> bool {
        self.bumped.binary_search(&in_order((a.body.to_bits(), b.body.to_bits()))).is_ok()
    }

    #[inline(always)]
    fn follow_stretch(&self, slots: (u32, u32), stretch: &Stretch, timeline: &mut Timeline) {
        let Stretch { a, b, start, .. } = stretch;
        if a.layer.zip(b.layer) != Some(self.watcher.layers) {
            return timeline.set(false, *start);
        }
        let placed =
            |at_a, at_b| (a.placed(self.scene, slots.0, at_a), b.placed(self.scene, slots.1, at_b));
        let ((mover, other), ends) = (placed(a.from, b.from), placed(a.to, b.to));
        let (starts_inside, ends_inside) = (overlaps(&mover, &other), overlaps(&ends.0, &ends.1));
        timeline.set(starts_inside, *start);
        let delta = stretch.relative_delta();
        if delta != Vec2::ZERO {
            let Timeline { flips, spans, is_inside } = timeline;
            Passage { mover, delta, other, starts_inside, ends_inside }
                .visit_flips(spans, |share| flips.push(stretch.fraction(share)));
            *is_inside = ends_inside;
        }
    }

    #[inline(always)]
    fn report(
        &self,
        (a, b): (&Life, &Life),
        was_inside: bool,
        flips: &[f64],
        events: &mut Vec<Event>,
    ) {
        let mut last: Option<(f64, u32)> = None;
        for (index, &fraction) in flips.iter().enumerate() {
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
