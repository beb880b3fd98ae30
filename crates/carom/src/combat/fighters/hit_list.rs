//! A fighter's hit list: what each of its attacks has struck already, so that an attack that is
//! active for several ticks strikes once.

use serde::{Deserialize, Serialize};

use crate::combat::{Hitbox, Hurtbox, Repeat};
use crate::digest::Digest;
use crate::handle::Handle;

/// What of another body an attack met. It is saved: add to the end, change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Target {
    Body,
    /// The hurtboxes whose name has this hash.
    Part(u64),
    /// Its hitboxes of this group.
    Attack(u32),
}

/// The attack's group, the bits of the other body's handle, and what of it was met.
type HitListKey = (u32, u64, Target);

/// Each key, in order, and how many ticks ago it was.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HitList(Vec<(HitListKey, u32)>);

impl HitList {
    pub const EMPTY: Self = Self(Vec::new());

    /// Whether one that was read from bytes can be searched.
    pub fn is_in_order(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0)
    }

    fn find(&self, key: HitListKey) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |&(key, _)| key)
    }

    /// Gives whether the key is new.
    fn note(&mut self, key: HitListKey) -> bool {
        let found = self.find(key);
        match found {
            Ok(place) => self.0[place].1 = 0,
            Err(place) => self.0.insert(place, (key, 0)),
        }
        found.is_err()
    }

    pub fn may_strike(&self, hitbox: &Hitbox, victim: Handle, hurtbox: &Hurtbox) -> bool {
        let age = |target| {
            self.find((hitbox.group(), victim.to_bits(), target)).ok().map(|at| self.0[at].1)
        };
        match hitbox.repeat() {
            Repeat::Once => age(Target::Body).is_none(),
            Repeat::OncePerPart => age(part(hurtbox)).is_none(),
            Repeat::Every(ticks) => age(Target::Body).is_none_or(|age| age >= ticks),
        }
    }

    pub fn note_strike(&mut self, hitbox: &Hitbox, victim: Handle, hurtbox: &Hurtbox) {
        for target in [Target::Body, part(hurtbox)] {
            self.note((hitbox.group(), victim.to_bits(), target));
        }
    }

    /// Gives whether the clash is new.
    pub fn note_clash(&mut self, own: &Hitbox, rival: Handle, theirs: &Hitbox) -> bool {
        self.note((own.group(), rival.to_bits(), Target::Attack(theirs.group())))
    }

    /// Ends the attacks of the groups for which `is_over` holds.
    pub fn forget(&mut self, is_over: impl Fn(u32) -> bool) {
        self.0.retain(|&((group, ..), _)| !is_over(group));
    }

    /// Ends a tick, and keeps only the entries for the bodies for which `matters` holds.
    pub fn age(&mut self, matters: impl Fn(u64) -> bool) {
        self.0.retain_mut(|((_, body, _), age)| {
            *age = age.saturating_add(1);
            matters(*body)
        });
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        let start = digest.word(self.0.len() as u64);
        self.0.iter().fold(start, |digest, &((group, body, target), age)| {
            let (tag, detail) = match target {
                Target::Body => (0, 0),
                Target::Part(name) => (1, name),
                Target::Attack(group) => (2, group.into()),
            };
            digest.word(group.into()).word(body).word(tag).word(detail).word(age.into())
        })
    }
}

fn part(hurtbox: &Hurtbox) -> Target {
    Target::Part(Digest::START.text(hurtbox.name()).0)
}
