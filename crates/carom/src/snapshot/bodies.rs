//! The stored form of layers and bodies. It holds nothing that can be derived, or that is left over
//! from a dead body or an ended ride.

use serde::{Deserialize, Serialize};

use super::fields::{self, StoredVec2, require};
use crate::broad::BroadPhase;
use crate::error::Result;
use crate::math::{Aabb, Rotation, Vec2, check};
use crate::movement::SlopeLimit;
use crate::ride::Ride;
use crate::scene::Scene;
use crate::shape::{Rect, Shape};
use crate::store::{
    BodyKind, BodyState, Collider, Layer, LayerTable, ShapeClass, SlotHeader, Store,
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredBodies {
    layers: Vec<String>,
    refuses_new_layers: bool,
    /// Each slot's generation, and its body.
    slots: Vec<(u32, Option<StoredBody>)>,
    free: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredBody {
    shape: u64,
    position: StoredVec2,
    angle: f64,
    layer: u8,
    kind: StoredKind,
    is_enabled: bool,
    keeps_path: bool,
    is_blocked_by_solids: bool,
    blocked_by_layers: u64,
    facing: Option<StoredVec2>,
    /// The parent's slot, and the offset from it.
    parent: Option<(u32, StoredVec2)>,
    ride: Option<StoredRide>,
}

#[derive(Serialize, Deserialize)]
enum StoredKind {
    Plain,
    Solid,
    Actor,
}

#[derive(Serialize, Deserialize)]
struct StoredRide {
    slot: u32,
    generation: u32,
    up: [f32; 2],
    is_holding_on: bool,
}

impl StoredBodies {
    pub fn of(scene: &Scene, number_of: &mut impl FnMut(&Shape) -> u64) -> Self {
        let slots = (0..).zip(&scene.store.headers).map(|(slot, header)| {
            (header.generation, header.is_alive.then(|| StoredBody::of(scene, slot, number_of)))
        });
        Self {
            layers: scene.store.layers.names.to_vec(),
            refuses_new_layers: scene.store.layers.is_closed,
            slots: slots.collect(),
            free: scene.store.free.clone(),
        }
    }

    /// A scene with an empty broad phase.
    pub fn read(self, shapes: &[Shape]) -> Result<Scene> {
        let mut layers = LayerTable::default();
        layers.create_all(&self.layers)?;
        require(layers.names.len() == self.layers.len(), "two layers have one name")?;
        require(self.slots.len() <= BroadPhase::MAX_IDS, "it has too many bodies")?;
        let mut scene = Scene::new(Store::with_id(
            0,
            LayerTable { is_closed: self.refuses_new_layers, ..layers },
        ));

        for (slot, (generation, body)) in (0..).zip(self.slots) {
            let is_alive = body.is_some();
            let (state, collider) = match body {
                Some(body) => body.read(shapes, slot, &mut scene)?,
                None => vacancy(),
            };
            scene.store.headers.push(SlotHeader {
                generation,
                is_alive,
                shape_class: ShapeClass::Other,
            });
            scene.store.states.push(state);
            scene.store.colliders.push(collider);
            scene.store.measure(slot);
        }
        read_attachments(&mut scene)?;

        let mut free = self.free.clone();
        free.sort_unstable();
        let dead = (0..).zip(&scene.store.headers).filter(|(_, header)| !header.is_alive);
        require(dead.map(|(slot, _)| slot).eq(free), "its free slots are not its empty ones")?;
        scene.store.free = self.free;
        Ok(scene)
    }
}

impl StoredBody {
    #[inline]
    fn of(scene: &Scene, slot: u32, number_of: &mut impl FnMut(&Shape) -> u64) -> Self {
        let (state, collider) = (scene.store.state(slot), scene.store.collider(slot));
        let parent = state.is_attached.then(|| scene.attachments.parents.get(&slot)).flatten();
        Self {
            shape: number_of(&collider.shape),
            position: state.position.into(),
            angle: collider.angle,
            layer: state.layer.0,
            kind: match state.kind {
                BodyKind::Plain => StoredKind::Plain,
                BodyKind::Solid => StoredKind::Solid,
                BodyKind::Actor => StoredKind::Actor,
            },
            is_enabled: state.is_enabled,
            keeps_path: state.keeps_path,
            is_blocked_by_solids: state.is_blocked_by_solids,
            blocked_by_layers: collider.blocked_by_layers,
            facing: state.is_one_way.then(|| scene.store.facings[&slot].into()),
            parent: parent.map(|&(parent, offset)| (parent, offset.into())),
            ride: scene.rides.get(&scene.store, slot).map(
                |&Ride { slot, generation, up, is_holding_on, .. }| StoredRide {
                    slot,
                    generation,
                    up,
                    is_holding_on,
                },
            ),
        }
    }

    /// Also gives `scene` the body's facing and the link to its parent.
    fn read(self, shapes: &[Shape], slot: u32, scene: &mut Scene) -> Result<(BodyState, Collider)> {
        if let Some(facing) = self.facing {
            scene.store.facings.insert(slot, check::unit("a facing", facing.into())?);
        }
        if let Some((parent, offset)) = self.parent {
            scene.attachments.insert(slot, parent, fields::point("an offset", offset)?);
        }
        if let Some(StoredRide { slot: ridden, generation, up, is_holding_on }) = self.ride {
            fields::point("a rider's up", up.map(f64::from))?;
            let floor_cosine = SlopeLimit::DEFAULT.floor_cosine;
            scene
                .rides
                .set(slot, Ride { slot: ridden, generation, up, floor_cosine, is_holding_on });
        }
        let kind = match self.kind {
            StoredKind::Plain => BodyKind::Plain,
            StoredKind::Solid => BodyKind::Solid,
            StoredKind::Actor => BodyKind::Actor,
        };
        let position = fields::point("a position", self.position)?;
        let state = BodyState {
            is_enabled: self.is_enabled,
            is_one_way: self.facing.is_some(),
            is_riding: self.ride.is_some(),
            is_blocked_by_solids: self.is_blocked_by_solids,
            keeps_path: self.keeps_path,
            ..BodyState::new(position, fields::layer(&scene.store, self.layer)?, kind)
        };
        let angle = check::coordinate("an angle", self.angle)?;
        let (shape, rotation) = (fields::shape(shapes, self.shape)?, Rotation::new(angle));
        Ok((state, Collider { shape, angle, rotation, blocked_by_layers: self.blocked_by_layers }))
    }
}

/// What fills a dead slot.
fn vacancy() -> (BodyState, Collider) {
    let state = BodyState::new(Vec2::ZERO, Layer(0), BodyKind::Plain);
    let (shape, rotation) = (Rect::from_bounds(Aabb::default()).into(), Rotation::IDENTITY);
    (state, Collider { shape, angle: 0.0, rotation, blocked_by_layers: 0 })
}

/// Checks that parents live and that no body follows itself, and marks the attached bodies.
fn read_attachments(scene: &mut Scene) -> Result<()> {
    // By slot, the first body whose line of ancestors led through it.
    let mut reached_from = vec![None; scene.store.states.len()];
    for (&child, &(parent, _)) in &scene.attachments.parents {
        let is_alive =
            scene.store.headers.get(parent as usize).is_some_and(|parent| parent.is_alive);
        require(is_alive, format_args!("body {child} follows {parent}, which is dead"))?;
        scene.store.states[parent as usize].is_attached = true;
        scene.store.states[child as usize].is_attached = true;
    }
    for &child in scene.attachments.parents.keys() {
        let mut line = std::iter::successors(Some(child), |&body| scene.attachments.parent(body));
        let known = line.find_map(|body| {
            let earlier = reached_from[body as usize];
            reached_from[body as usize] = earlier.or(Some(child));
            earlier
        });
        require(known != Some(child), format_args!("body {child} follows a ring of bodies"))?;
    }
    Ok(())
}
