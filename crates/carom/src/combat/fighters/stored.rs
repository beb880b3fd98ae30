//! The form in which combat state is saved. It is released: change nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fighter::{Fighter, FighterSettings};
use super::hit_list::HitList;
use super::playback::Playback;
use super::state::{Combat, RemovedFighter};
use crate::combat::{BoxSet, StoredBox, StoredHitbox, StoredSet};
use crate::error::{Error, Result};
use crate::math::{MAX_COORDINATE, check};
use crate::store::Store;

#[derive(Serialize, Deserialize)]
struct StoredCombat {
    /// Each once, however many fighters share it.
    sets: Vec<StoredSet>,
    fighters: Vec<(u32, StoredFighter)>,
    /// Each with its handle's bits, its angle and its leader.
    removed: Vec<(u64, f64, u32, StoredFighter)>,
}

#[derive(Serialize, Deserialize)]
struct StoredFighter {
    hitboxes: Vec<(StoredHitbox, Option<u32>)>,
    hurtboxes: Vec<StoredBox>,
    /// The set's place in the list, the state, the frame and the ticks that it has had.
    playback: Option<[u32; 4]>,
    settings: FighterSettings,
    hit_list: HitList,
    trails: Vec<(String, [f64; 2])>,
}

impl StoredFighter {
    fn of(fighter: &Fighter, number_of: &mut impl FnMut(&BoxSet) -> u32) -> Self {
        let hitboxes = fighter.own_hitboxes.iter().map(|(it, left)| (StoredHitbox::of(it), *left));
        let place = |now: &Playback| [number_of(&now.set), now.state, now.frame, now.elapsed];
        Self {
            hitboxes: hitboxes.collect(),
            hurtboxes: fighter.own_hurtboxes.iter().map(|it| StoredBox::of(&it.region)).collect(),
            playback: fighter.playback.as_ref().map(place),
            settings: fighter.settings.clone(),
            hit_list: fighter.hit_list.clone(),
            trails: fighter.trails.clone(),
        }
    }

    fn read(self, sets: &[BoxSet]) -> Result<Fighter> {
        let Self { hitboxes, hurtboxes, playback, settings, hit_list, trails } = self;
        // The middle of a shape can lie somewhat beyond the range of coordinates.
        let middles = trails.iter().flat_map(|(_, middle)| *middle).chain(settings.mirror_axis);
        for middle in middles {
            check::between("a box's middle", middle, -4.0 * MAX_COORDINATE, 4.0 * MAX_COORDINATE)?;
        }
        if !hit_list.is_in_order() {
            return Err(Error::invalid("a fighter's victims are out of order"));
        }
        let hitboxes = hitboxes.into_iter().map(|(hitbox, left)| Ok((hitbox.read()?, left)));
        Ok(Fighter {
            own_hitboxes: hitboxes.collect::<Result<_>>()?,
            own_hurtboxes: hurtboxes.into_iter().map(StoredBox::read).collect::<Result<_>>()?,
            playback: playback.map(|place| read_playback(place, sets)).transpose()?,
            settings,
            hit_list,
            trails,
        })
    }
}

fn read_playback(place: [u32; 4], sets: &[BoxSet]) -> Result<Playback> {
    let [set, state, frame, elapsed] = place;
    let found = sets.get(set as usize).filter(|set| {
        let shown = set.states().get(state as usize).and_then(|it| it.frames().get(frame as usize));
        shown.is_some_and(|shown| elapsed <= shown.ticks())
    });
    let set = found.ok_or_else(|| Error::invalid(format_args!("no box set has {place:?}")))?;
    Ok(Playback { set: set.clone(), state, frame, elapsed })
}

impl StoredCombat {
    fn of(combat: &Combat) -> Self {
        let mut sets: Vec<BoxSet> = Vec::new();
        let mut number_of = |set: &BoxSet| {
            let known = sets.iter().position(|known| known.content_hash() == set.content_hash());
            known.unwrap_or_else(|| {
                sets.push(set.clone());
                sets.len() - 1
            }) as u32
        };
        let mut store = |fighter| StoredFighter::of(fighter, &mut number_of);
        let fighters = combat.fighters.iter().map(|(&slot, it)| (slot, store(it))).collect();
        let gone =
            combat.removed.iter().map(|it| (it.body, it.angle, it.leader, store(&it.fighter)));
        let removed = gone.collect();
        Self { sets: sets.iter().map(StoredSet::of).collect(), fighters, removed }
    }

    fn read(self) -> Result<Combat> {
        let sets = self.sets.into_iter().map(StoredSet::read).collect::<Result<Vec<_>>>()?;
        let mut fighters = BTreeMap::new();
        for (slot, fighter) in self.fighters {
            fighters.insert(slot, fighter.read(&sets)?);
        }
        let removed = self.removed.into_iter().map(|(body, angle, leader, fighter)| {
            let angle = check::coordinate("angle", angle)?;
            Ok(RemovedFighter { body, angle, leader, fighter: fighter.read(&sets)? })
        });
        Ok(Combat { fighters, removed: removed.collect::<Result<_>>()? })
    }
}

impl Serialize for Combat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredCombat::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Combat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredCombat::deserialize(deserializer)?.read().map_err(serde::de::Error::custom)
    }
}

impl Combat {
    /// Checks that state which was read from bytes suits the bodies of `store`.
    pub fn validate(&self, store: &Store) -> Result<()> {
        let is_alive = |slot: u32| store.headers.get(slot as usize).is_some_and(|it| it.is_alive);
        let living = self.fighters.keys().copied().filter(|&slot| !is_alive(slot));
        let removed = self.removed.iter().map(|gone| store.handle_from_bits(gone.body));
        let strays = removed
            .filter(|&body| body.index() >= store.states.len() || store.living(body).is_some());
        match living.chain(strays.map(|body| body.slot)).next() {
            Some(slot) => {
                Err(Error::invalid(format_args!("fighter {slot} does not suit its body")))
            }
            None => Ok(()),
        }
    }
}
