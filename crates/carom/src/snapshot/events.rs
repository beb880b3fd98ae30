//! The stored form of the watches, and of the frame that is under way.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::fields::{self, StoredVec2, require};
use super::state::StateRef;
use crate::broad::Pair;
use crate::error::Result;
use crate::events::{Watch, WatchStage, WatchState};
use crate::math::{Motion, Pose, Rotation, Vec2, check};
use crate::shape::{Cell, Placed, Shape};
use crate::store::{
    Change, ColliderState, ContactRecord, HitRecord, JournalEntry, PriorState, Store, TurnRecord,
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredEvents {
    watchers: Vec<StoredWatcher>,
    has_begun: bool,
    /// Each with its slot and position.
    entries: Vec<(u32, StoredVec2, StoredChange)>,
    contacts: Vec<StoredContact>,
}

#[derive(Serialize, Deserialize)]
struct StoredWatcher {
    layers: (u8, u8),
    priority: i32,
    hits: bool,
    once: bool,
    stage: StoredStage,
    inside: Vec<(u32, u32)>,
    spent: Vec<u64>,
    muted: Vec<(u64, u64)>,
}

#[derive(Serialize, Deserialize)]
enum StoredStage {
    New,
    Running,
    Ending,
}

#[derive(Serialize, Deserialize)]
enum StoredChange {
    Teleport,
    Sweep,
    /// The collider is a layer, a shape and an angle.
    Edit {
        generation: u32,
        collider: Option<(u8, u64, f64)>,
    },
    /// The generation and the collider as in an edit, then the pivot, the shift, the turn and the length.
    Turn(u32, Option<(u8, u64, f64)>, StoredVec2, StoredVec2, f64, f64),
}

#[derive(Serialize, Deserialize)]
struct StoredContact {
    bodies: (u64, u64),
    layers: (u8, u8),
    /// The entry, the normal, the point and the cell.
    hit: Option<(u32, StoredVec2, StoredVec2, Option<Cell>)>,
}

impl StoredEvents {
    pub fn of(state: StateRef, number_of: &mut impl FnMut(&Shape) -> u64) -> Self {
        let store = &state.scene.store;
        let mut priors = store.journal.priors.iter();
        let entries = store.journal.entries.iter().filter_map(|entry| {
            let step = match entry.step {
                Change::Teleport => StoredChange::Teleport,
                Change::Sweep => StoredChange::Sweep,
                Change::Edit | Change::Turn => {
                    let PriorState { generation, collider, turn, .. } = priors.next()?;
                    let collider =
                        collider.as_ref().map(|it| (it.layer.0, number_of(&it.shape), it.angle));
                    match *turn {
                        None => StoredChange::Edit { generation: *generation, collider },
                        Some(TurnRecord { pivot, motion, length }) => {
                            let (pivot, shift) = (pivot.into(), motion.shift.into());
                            StoredChange::Turn(
                                *generation,
                                collider,
                                pivot,
                                shift,
                                motion.turn,
                                length,
                            )
                        }
                    }
                }
            };
            Some((entry.slot, entry.from.into(), step))
        });
        Self {
            watchers: state.watchers.iter().map(StoredWatcher::of).collect(),
            has_begun: store.journal.has_begun,
            entries: entries.collect(),
            contacts: store.journal.contacts.iter().map(StoredContact::of).collect(),
        }
    }

    /// Gives the watches, and adds the journal to a store that has its bodies.
    pub fn read(self, shapes: &[Shape], store: &mut Store) -> Result<Vec<WatchState>> {
        let mut watchers = Vec::<WatchState>::new();
        for watcher in self.watchers {
            let watcher = watcher.read(store)?;
            let is_new = watchers.iter().all(|other| other.layers != watcher.layers);
            require(is_new, "two watches have the same layers")?;
            store.journal.layers |= watcher.mask();
            watchers.push(watcher);
        }
        store.journal.has_begun = self.has_begun;
        for (slot, from, step) in self.entries {
            let (slot, from) = (fields::slot(store, slot)?, fields::point("a position", from)?);
            let step = match step {
                StoredChange::Teleport => Change::Teleport,
                StoredChange::Sweep => Change::Sweep,
                StoredChange::Edit { generation, collider } => {
                    let collider =
                        collider.map(|it| read_collider(it, shapes, store)).transpose()?;
                    store.journal.priors.push(PriorState {
                        slot,
                        generation,
                        collider,
                        turn: None,
                    });
                    Change::Edit
                }
                StoredChange::Turn(generation, collider, pivot, shift, turn, length) => {
                    let collider =
                        collider.map(|it| read_collider(it, shapes, store)).transpose()?;
                    let turn = Some(read_turn(pivot, shift, turn, length)?);
                    store.journal.priors.push(PriorState { slot, generation, collider, turn });
                    Change::Turn
                }
            };
            store.journal.has_sweeps |= matches!(step, Change::Sweep | Change::Turn);
            store.journal.entries.push(JournalEntry { from, slot, step });
        }
        let contacts = self.contacts.into_iter().map(|contact| contact.read(store));
        store.journal.contacts = contacts.collect::<Result<_>>()?;
        Ok(watchers)
    }
}

fn read_turn(pivot: StoredVec2, shift: StoredVec2, turn: f64, length: f64) -> Result<TurnRecord> {
    let motion = Motion::new(fields::point("a shift", shift)?, check::turn("a turn", turn)?);
    let length = check::between("a turn's length", length, 0.0, 1e100)?;
    Ok(TurnRecord { pivot: fields::point("a pivot", pivot)?, motion, length })
}

fn read_collider(
    (layer, shape, angle): (u8, u64, f64),
    shapes: &[Shape],
    store: &Store,
) -> Result<ColliderState> {
    let (layer, shape) = (fields::layer(store, layer)?, fields::shape(shapes, shape)?);
    let rotation = Rotation::new(check::coordinate("an angle", angle)?);
    let local = Placed::new(&shape, Pose { position: Vec2::ZERO, rotation }).local_bounds();
    Ok(ColliderState { layer, shape, angle, rotation, local })
}

impl StoredWatcher {
    fn of(watcher: &WatchState) -> Self {
        let Watch { priority, hits, once } = watcher.options;
        Self {
            layers: (watcher.layers.0.0, watcher.layers.1.0),
            priority,
            hits,
            once,
            stage: match watcher.stage {
                WatchStage::New => StoredStage::New,
                WatchStage::Running => StoredStage::Running,
                WatchStage::Ending => StoredStage::Ending,
            },
            inside: watcher.inside.iter().map(|pair| (pair.first(), pair.second())).collect(),
            spent: watcher.spent.iter().copied().collect(),
            muted: watcher.muted.iter().copied().collect(),
        }
    }

    fn read(self, store: &Store) -> Result<WatchState> {
        require(self.inside.is_sorted_by(|a, b| a < b), "a watch's pairs are out of order")?;
        let pair = |&(a, b)| Ok(Pair::new(fields::slot(store, a)?, fields::slot(store, b)?));
        // `collect` would bring a sort and a second way to build a tree into the program.
        let (mut spent, mut muted) = (BTreeSet::new(), BTreeSet::new());
        spent.extend(self.spent);
        muted.extend(self.muted);
        Ok(WatchState {
            layers: fields::layers(store, self.layers)?,
            options: Watch { priority: self.priority, hits: self.hits, once: self.once },
            stage: match self.stage {
                StoredStage::New => WatchStage::New,
                StoredStage::Running => WatchStage::Running,
                StoredStage::Ending => WatchStage::Ending,
            },
            inside: self.inside.iter().map(pair).collect::<Result<_>>()?,
            spent,
            muted,
        })
    }
}

impl StoredContact {
    fn of(contact: &ContactRecord) -> Self {
        let hit = contact.hit.map(|it| (it.entry, it.normal.into(), it.point.into(), it.cell));
        Self { bodies: contact.bodies, layers: (contact.layers.0.0, contact.layers.1.0), hit }
    }

    fn read(self, store: &Store) -> Result<ContactRecord> {
        for body in <[u64; 2]>::from(self.bodies) {
            fields::slot(store, store.handle_from_bits(body).slot)?;
        }
        let hit = self.hit.map(|(entry, normal, point, cell)| -> Result<HitRecord> {
            let (normal, point) =
                (fields::point("a normal", normal)?, fields::point("a hit", point)?);
            Ok(HitRecord { entry, normal, point, cell })
        });
        let layers = fields::layers(store, self.layers)?;
        Ok(ContactRecord { bodies: self.bodies, layers, hit: hit.transpose()? })
    }
}
