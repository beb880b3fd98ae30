//! Collision exceptions: pairs of bodies that do not exist for each other.

use std::collections::BTreeMap;

use crate::broad::Pair;
use crate::handle::Handle;
use crate::narrow::overlaps;
use crate::store::{Paths, Store};

/// How long an exception from [`World::ignore`](crate::World::ignore) lasts, unless one of the
/// bodies is removed first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Until {
    /// Until [`unignore`](crate::World::unignore).
    #[default]
    Unignored,
    /// Until a move of either body, or a frame, ends with the two not overlapping.
    Clear,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ignores {
    /// By slots. Each pair is there in both orders.
    pairs: BTreeMap<Pair, Until>,
    /// The exceptions that ended after a sweep of this frame, by the bits of the two handles, lower
    /// first, with the journal's length at the time. The paths before that give no events.
    pub ended: BTreeMap<(u64, u64), u32>,
}

impl Ignores {
    /// Whether no exception has a bearing on this frame.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty() && self.ended.is_empty()
    }

    #[inline]
    pub fn contains(&self, a: u32, b: u32) -> bool {
        !self.pairs.is_empty() && self.pairs.contains_key(&Pair::new(a, b))
    }

    /// Each pair once, the lower slot first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Until)> {
        let pairs = self.pairs.iter().map(|(pair, &until)| (pair.first(), pair.second(), until));
        pairs.filter(|(a, b, _)| a < b)
    }

    pub fn of(&self, slot: u32) -> impl Iterator<Item = (u32, Until)> {
        let range = Pair::new(slot, 0)..=Pair::new(slot, u32::MAX);
        self.pairs.range(range).map(|(pair, &until)| (pair.second(), until))
    }

    pub fn insert(&mut self, store: &mut Store, a: u32, b: u32, until: Until) {
        for (slot, other) in [(a, b), (b, a)] {
            self.pairs.insert(Pair::new(slot, other), until);
            store.states[slot as usize].has_ignores = true;
        }
    }

    /// Gives whether there was an exception.
    pub fn remove(&mut self, store: &mut Store, a: u32, b: u32) -> bool {
        if !self.contains(a, b) {
            return false;
        }
        for (slot, other) in [(a, b), (b, a)] {
            self.pairs.remove(&Pair::new(slot, other));
            store.states[slot as usize].has_ignores = self.of(slot).next().is_some();
        }
        if store.journal.has_sweeps {
            let entries = store.journal.entries.len() as u32;
            self.ended.insert(key(store.handle(a), store.handle(b)), entries);
        }
        true
    }

    /// Call before a body is removed.
    pub fn remove_body(&mut self, store: &mut Store, slot: u32) {
        if store.state(slot).has_ignores {
            let others: Vec<u32> = self.of(slot).map(|(other, _)| other).collect();
            others.into_iter().for_each(|other| _ = self.remove(store, slot, other));
        }
    }

    /// Call after a body's move.
    pub fn end_move(&mut self, store: &mut Store, slot: u32) {
        self.remove_cleared(
            store,
            self.of(slot).map(|(other, until)| (slot, other, until)).collect(),
        );
    }

    pub fn end_frame(&mut self, store: &mut Store) {
        self.remove_cleared(store, self.iter().collect());
        self.ended.clear();
    }

    fn remove_cleared(&mut self, store: &mut Store, pairs: Vec<(u32, u32, Until)>) {
        for (a, b, until) in pairs {
            if until == Until::Clear && !overlaps(&store.placed(a), &store.placed(b)) {
                self.remove(store, a, b);
            }
        }
    }

    /// The fraction of the frame up to which two bodies ignored each other, or infinity if they
    /// still do. `None` if they did not.
    pub fn ignored_until(&self, store: &Store, paths: &Paths, a: Handle, b: Handle) -> Option<f64> {
        if self.contains(a.slot, b.slot) && store.living(a).and(store.living(b)).is_some() {
            return Some(f64::INFINITY);
        }
        let &entry = self.ended.get(&key(a, b))?;
        let swept =
            [a, b].into_iter().filter(|&body| paths.life(body).is_some_and(|it| it.is_swept));
        let fraction = swept.map(|body| paths.fraction_before(body, entry)).fold(0.0, f64::max);
        (fraction > 0.0).then_some(fraction)
    }
}

fn key(a: Handle, b: Handle) -> (u64, u64) {
    (a.to_bits().min(b.to_bits()), a.to_bits().max(b.to_bits()))
}
