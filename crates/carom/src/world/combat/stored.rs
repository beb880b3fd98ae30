//! The form in which combat state is saved. It is released: change nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fighter::{Fighter, Stance};
use super::memory::Memory;
use super::playback::Playback;
use super::{Combat, Departed};
use crate::combat::{BoxSet, StoredBox, StoredHitbox, StoredSet};
use crate::error::{Error, Result};
use crate::math::{MAX_COORDINATE, check};
use crate::world::scene::Scene;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Each once, however many fighters share it.
    sets: Vec<StoredSet>,
    fighters: Vec<(u32, StoredFighter)>,
    /// Each with its handle's bits, its angle and its leader.
    departed: Vec<(u64, f64, u32, StoredFighter)>,
}

#[derive(Serialize, Deserialize)]
struct StoredFighter {
    hitboxes: Vec<(StoredHitbox, Option<u32>)>,
    hurtboxes: Vec<StoredBox>,
    /// The set's place in the list, the state, the frame and the ticks that it has had.
    playback: Option<[u32; 4]>,
    stance: Stance,
    memory: Memory,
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
            stance: fighter.stance.clone(),
            memory: fighter.memory.clone(),
            trails: fighter.trails.clone(),
        }
    }

    fn read(self, sets: &[BoxSet]) -> Result<Fighter> {
        let Self { hitboxes, hurtboxes, playback, stance, memory, trails } = self;
        // The middle of a shape can lie somewhat beyond the range of coordinates.
        let middles = trails.iter().flat_map(|(_, middle)| *middle).chain(stance.mirror_axis);
        for middle in middles {
            check::between("a box's middle", middle, -4.0 * MAX_COORDINATE, 4.0 * MAX_COORDINATE)?;
        }
        if !memory.is_in_order() {
            return Err(Error::invalid("a fighter's victims are out of order"));
        }
        let hitboxes = hitboxes.into_iter().map(|(hitbox, left)| Ok((hitbox.read()?, left)));
        Ok(Fighter {
            own_hitboxes: hitboxes.collect::<Result<_>>()?,
            own_hurtboxes: hurtboxes.into_iter().map(StoredBox::read).collect::<Result<_>>()?,
            playback: playback.map(|place| read_playback(place, sets)).transpose()?,
            stance,
            memory,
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

impl Stored {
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
            combat.departed.iter().map(|it| (it.body, it.angle, it.leader, store(&it.fighter)));
        let departed = gone.collect();
        Self { sets: sets.iter().map(StoredSet::of).collect(), fighters, departed }
    }

    fn read(self) -> Result<Combat> {
        let sets = self.sets.into_iter().map(StoredSet::read).collect::<Result<Vec<_>>>()?;
        let mut fighters = BTreeMap::new();
        for (slot, fighter) in self.fighters {
            fighters.insert(slot, fighter.read(&sets)?);
        }
        let departed = self.departed.into_iter().map(|(body, angle, leader, fighter)| {
            let angle = check::coordinate("angle", angle)?;
            Ok(Departed { body, angle, leader, fighter: fighter.read(&sets)? })
        });
        Ok(Combat { fighters, departed: departed.collect::<Result<_>>()? })
    }
}

impl Serialize for Combat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Combat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.read().map_err(serde::de::Error::custom)
    }
}

impl Combat {
    /// Checks that state which was read from bytes suits the bodies of `scene`.
    pub fn validate(&self, scene: &Scene) -> Result<()> {
        let is_alive =
            |slot: u32| scene.identities.get(slot as usize).is_some_and(|it| it.is_alive);
        let living = self.fighters.keys().copied().filter(|&slot| !is_alive(slot));
        let departed = self.departed.iter().map(|gone| scene.handle_from_bits(gone.body));
        let strays = departed
            .filter(|&body| body.index() >= scene.places.len() || scene.living(body).is_some());
        match living.chain(strays.map(|body| body.slot)).next() {
            Some(slot) => {
                Err(Error::invalid(format_args!("fighter {slot} does not suit its body")))
            }
            None => Ok(()),
        }
    }
}
