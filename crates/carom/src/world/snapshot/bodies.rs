//! The stored form of layers and bodies. It holds nothing that can be derived, or that is left over
//! from a dead body or an ended ride.

use serde::{Deserialize, Serialize};

use super::fields::{self, Point, require};
use crate::broad::BroadPhase;
use crate::error::Result;
use crate::math::{Aabb, Rotation, Vec2, check};
use crate::shape::{Rect, Shape};
use crate::world::layers::LayerTable;
use crate::world::scene::{Detail, Form, Identity, Place, Ride, Scene};
use crate::world::{BodyKind, Layer};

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
    position: Point,
    angle: f64,
    layer: u8,
    kind: StoredKind,
    is_enabled: bool,
    keeps_path: bool,
    is_blocked_by_solids: bool,
    blocked_by_layers: u64,
    facing: Option<Point>,
    /// The parent's slot, and the offset from it.
    parent: Option<(u32, Point)>,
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
        let slots = (0..).zip(&scene.identities).map(|(slot, identity)| {
            (identity.generation, identity.is_alive.then(|| StoredBody::of(scene, slot, number_of)))
        });
        Self {
            layers: scene.layers.names.to_vec(),
            refuses_new_layers: scene.layers.is_closed,
            slots: slots.collect(),
            free: scene.free.clone(),
        }
    }

    /// A scene with an empty index.
    pub fn read(self, shapes: &[Shape]) -> Result<Scene> {
        let mut layers = LayerTable::default();
        layers.create_all(&self.layers)?;
        require(layers.names.len() == self.layers.len(), "two layers have one name")?;
        require(self.slots.len() <= BroadPhase::MAX_IDS, "it has too many bodies")?;
        let mut scene =
            Scene::with_id(0, LayerTable { is_closed: self.refuses_new_layers, ..layers });

        for (slot, (generation, body)) in (0..).zip(self.slots) {
            let is_alive = body.is_some();
            let (place, detail) = match body {
                Some(body) => body.read(shapes, slot, &mut scene)?,
                None => vacancy(),
            };
            scene.identities.push(Identity { generation, is_alive, form: Form::Other });
            scene.places.push(place);
            scene.details.push(detail);
            scene.measure(slot);
        }
        read_attachments(&mut scene)?;

        let mut free = self.free.clone();
        free.sort_unstable();
        let dead = (0..).zip(&scene.identities).filter(|(_, identity)| !identity.is_alive);
        require(dead.map(|(slot, _)| slot).eq(free), "its free slots are not its empty ones")?;
        scene.free = self.free;
        Ok(scene)
    }
}

impl StoredBody {
    #[inline]
    fn of(scene: &Scene, slot: u32, number_of: &mut impl FnMut(&Shape) -> u64) -> Self {
        let (place, detail) = (scene.place(slot), scene.detail(slot));
        let parent = place.is_attached.then(|| scene.attachments.parents.get(&slot)).flatten();
        let Ride { slot: ridden, generation, up } = detail.ride;
        Self {
            shape: number_of(&detail.shape),
            position: place.position.into(),
            angle: detail.angle,
            layer: place.layer.0,
            kind: match place.kind {
                BodyKind::Plain => StoredKind::Plain,
                BodyKind::Solid => StoredKind::Solid,
                BodyKind::Actor => StoredKind::Actor,
            },
            is_enabled: place.is_enabled,
            keeps_path: place.keeps_path,
            is_blocked_by_solids: place.is_blocked_by_solids,
            blocked_by_layers: detail.blocked_by_layers,
            facing: place.is_one_way.then(|| scene.facings[&slot].into()),
            parent: parent.map(|&(parent, offset)| (parent, offset.into())),
            ride: place.is_riding.then_some(StoredRide {
                slot: ridden,
                generation,
                up,
                is_holding_on: place.is_holding_on,
            }),
        }
    }

    /// Also gives `scene` the body's facing and the link to its parent.
    fn read(self, shapes: &[Shape], slot: u32, scene: &mut Scene) -> Result<(Place, Detail)> {
        if let Some(facing) = self.facing {
            scene.facings.insert(slot, check::unit("a facing", facing.into())?);
        }
        if let Some((parent, offset)) = self.parent {
            scene.attachments.insert(slot, parent, fields::point("an offset", offset)?);
        }
        let ride = self.ride.as_ref().map_or_else(Ride::default, |ride| Ride {
            slot: ride.slot,
            generation: ride.generation,
            up: ride.up,
        });
        fields::point("a rider's up", ride.up.map(f64::from))?;
        let place = Place {
            position: fields::point("a position", self.position)?,
            local: Aabb::default(),
            layer: fields::layer(scene, self.layer)?,
            kind: match self.kind {
                StoredKind::Plain => BodyKind::Plain,
                StoredKind::Solid => BodyKind::Solid,
                StoredKind::Actor => BodyKind::Actor,
            },
            is_enabled: self.is_enabled,
            is_box: false,
            is_one_way: self.facing.is_some(),
            is_attached: false,
            is_riding: self.ride.is_some(),
            is_holding_on: self.ride.is_some_and(|ride| ride.is_holding_on),
            is_blocked_by_solids: self.is_blocked_by_solids,
            keeps_path: self.keeps_path,
        };
        let angle = check::coordinate("an angle", self.angle)?;
        let (shape, rotation) = (fields::shape(shapes, self.shape)?, Rotation::new(angle));
        Ok((
            place,
            Detail { shape, angle, rotation, blocked_by_layers: self.blocked_by_layers, ride },
        ))
    }
}

/// What fills a dead slot.
fn vacancy() -> (Place, Detail) {
    let place = Place {
        position: Vec2::ZERO,
        local: Aabb::default(),
        layer: Layer(0),
        kind: BodyKind::Plain,
        is_enabled: false,
        is_box: false,
        is_one_way: false,
        is_attached: false,
        is_riding: false,
        is_holding_on: false,
        is_blocked_by_solids: false,
        keeps_path: false,
    };
    let (shape, rotation) = (Rect::from_bounds(Aabb::default()).into(), Rotation::IDENTITY);
    (place, Detail { shape, angle: 0.0, rotation, blocked_by_layers: 0, ride: Ride::default() })
}

/// Checks that parents live and that no body follows itself, and marks the attached bodies.
fn read_attachments(scene: &mut Scene) -> Result<()> {
    // By slot, the first body whose line of ancestors led through it.
    let mut reached_from = vec![None; scene.places.len()];
    for (&child, &(parent, _)) in &scene.attachments.parents {
        let is_alive = scene.identities.get(parent as usize).is_some_and(|parent| parent.is_alive);
        require(is_alive, format_args!("body {child} follows {parent}, which is dead"))?;
        scene.places[parent as usize].is_attached = true;
        scene.places[child as usize].is_attached = true;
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
