//! The stored form of the watches, and of the frame that is under way.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::fields::{self, Point, require};
use crate::broad::Pair;
use crate::error::Result;
use crate::math::{Pose, Rotation, Vec2, check};
use crate::shape::{Cell, Placed, Shape};
use crate::world::Watch;
use crate::world::events::journal::{Bump, Entry, Former, Guise, Step, Touch};
use crate::world::events::watch::{Stage, Watcher};
use crate::world::scene::Scene;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFrame {
    watchers: Vec<StoredWatcher>,
    has_begun: bool,
    /// Each with its slot and position.
    entries: Vec<(u32, Point, StoredStep)>,
    bumps: Vec<StoredBump>,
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
enum StoredStep {
    Jumped,
    Swept,
    /// The guise is a layer, a shape and an angle.
    Changed {
        generation: u32,
        guise: Option<(u8, u64, f64)>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredBump {
    bodies: (u64, u64),
    layers: (u8, u8),
    /// The entry, the normal, the point and the cell.
    touch: Option<(u32, Point, Point, Option<Cell>)>,
}

impl StoredFrame {
    pub fn of(scene: &Scene, number_of: &mut impl FnMut(&Shape) -> u64) -> Self {
        let mut formers = scene.journal.formers.iter();
        let entries = scene.journal.entries.iter().filter_map(|entry| {
            let step = match entry.step {
                Step::Jumped => StoredStep::Jumped,
                Step::Swept => StoredStep::Swept,
                Step::Changed => {
                    let Former { generation, guise, .. } = formers.next()?;
                    let guise =
                        guise.as_ref().map(|it| (it.layer.0, number_of(&it.shape), it.angle));
                    StoredStep::Changed { generation: *generation, guise }
                }
            };
            Some((entry.slot, entry.from.into(), step))
        });
        Self {
            watchers: scene.watchers.iter().map(StoredWatcher::of).collect(),
            has_begun: scene.journal.has_begun,
            entries: entries.collect(),
            bumps: scene.journal.bumps.iter().map(StoredBump::of).collect(),
        }
    }

    /// Adds this to a scene that has its bodies.
    pub fn read(self, shapes: &[Shape], scene: &mut Scene) -> Result<()> {
        for watcher in self.watchers {
            let watcher = watcher.read(scene)?;
            let is_new = scene.watchers.iter().all(|other| other.layers != watcher.layers);
            require(is_new, "two watches have the same layers")?;
            scene.watchers.push(watcher);
        }
        scene.note_watched_layers();
        scene.journal.has_begun = self.has_begun;
        for (slot, from, step) in self.entries {
            let (slot, from) = (fields::slot(scene, slot)?, fields::point("a position", from)?);
            let step = match step {
                StoredStep::Jumped => Step::Jumped,
                StoredStep::Swept => Step::Swept,
                StoredStep::Changed { generation, guise } => {
                    let guise = guise.map(|guise| read_guise(guise, shapes, scene)).transpose()?;
                    scene.journal.formers.push(Former { slot, generation, guise });
                    Step::Changed
                }
            };
            scene.journal.has_sweeps |= step == Step::Swept;
            scene.journal.entries.push(Entry { from, slot, step });
        }
        let bumps = self.bumps.into_iter().map(|bump| bump.read(scene));
        scene.journal.bumps = bumps.collect::<Result<_>>()?;
        Ok(())
    }
}

fn read_guise(
    (layer, shape, angle): (u8, u64, f64),
    shapes: &[Shape],
    scene: &Scene,
) -> Result<Guise> {
    let (layer, shape) = (fields::layer(scene, layer)?, fields::shape(shapes, shape)?);
    let rotation = Rotation::new(check::coordinate("an angle", angle)?);
    let local = Placed::new(&shape, Pose { position: Vec2::ZERO, rotation }).local_bounds();
    Ok(Guise { layer, shape, angle, rotation, local })
}

impl StoredWatcher {
    fn of(watcher: &Watcher) -> Self {
        let Watch { priority, hits, once } = watcher.options;
        Self {
            layers: (watcher.layers.0.0, watcher.layers.1.0),
            priority,
            hits,
            once,
            stage: match watcher.stage {
                Stage::New => StoredStage::New,
                Stage::Running => StoredStage::Running,
                Stage::Ending => StoredStage::Ending,
            },
            inside: watcher.inside.iter().map(|pair| (pair.first(), pair.second())).collect(),
            spent: watcher.spent.iter().copied().collect(),
            muted: watcher.muted.iter().copied().collect(),
        }
    }

    fn read(self, scene: &Scene) -> Result<Watcher> {
        require(self.inside.is_sorted_by(|a, b| a < b), "a watch's pairs are out of order")?;
        let pair = |&(a, b)| Ok(Pair::new(fields::slot(scene, a)?, fields::slot(scene, b)?));
        // `collect` would bring a sort and a second way to build a tree into the program.
        let (mut spent, mut muted) = (BTreeSet::new(), BTreeSet::new());
        spent.extend(self.spent);
        muted.extend(self.muted);
        Ok(Watcher {
            layers: fields::layers(scene, self.layers)?,
            options: Watch { priority: self.priority, hits: self.hits, once: self.once },
            stage: match self.stage {
                StoredStage::New => Stage::New,
                StoredStage::Running => Stage::Running,
                StoredStage::Ending => Stage::Ending,
            },
            inside: self.inside.iter().map(pair).collect::<Result<_>>()?,
            spent,
            muted,
        })
    }
}

impl StoredBump {
    fn of(bump: &Bump) -> Self {
        let touch = bump.touch.map(|it| (it.entry, it.normal.into(), it.point.into(), it.cell));
        Self { bodies: bump.bodies, layers: (bump.layers.0.0, bump.layers.1.0), touch }
    }

    fn read(self, scene: &Scene) -> Result<Bump> {
        for body in <[u64; 2]>::from(self.bodies) {
            fields::slot(scene, scene.handle_from_bits(body).slot)?;
        }
        let touch = self.touch.map(|(entry, normal, point, cell)| -> Result<Touch> {
            let (normal, point) =
                (fields::point("a normal", normal)?, fields::point("a hit", point)?);
            Ok(Touch { entry, normal, point, cell })
        });
        let layers = fields::layers(scene, self.layers)?;
        Ok(Bump { bodies: self.bodies, layers, touch: touch.transpose()? })
    }
}
