//! The resource that holds the carom world, and which body belongs to which entity.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::prelude::*;
use carom::{Handle, Watch};

use crate::collider::Collider;
use crate::components::BodyKind;
use crate::pose::{Planar, Pose};
use crate::settings::Settings;

/// Every collider's body, in `f64`. Systems reach it through [`Moves`](crate::Moves) and
/// [`SpatialQuery`](crate::SpatialQuery), which both dereference to it.
#[derive(Resource, Default)]
pub struct CollisionWorld {
    pub(crate) state: State,
    pub(crate) warnings: Warnings,
    /// The entities that gained or lost a component in the command that is being applied.
    pub(crate) edited: Vec<Entity>,
}

/// All that a snapshot saves.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub bodies: carom::World<Entity>,
    /// By entity index. A handle here may be dead, or belong to an earlier entity.
    pub handles: Vec<Option<Handle>>,
    /// By handle index.
    pub links: Vec<Option<Link>>,
    pub actors: BTreeSet<Handle>,
    /// The bodies that are attached to each body.
    pub children: BTreeMap<Handle, BTreeSet<Handle>>,
    /// The bodies removed in this step, which its events may still name.
    pub removed: BTreeMap<Handle, Entity>,
    /// The entities whose components must be read again before or after `FixedUpdate`.
    pub stale: Vec<Entity>,
    pub moved: Moved,
}

/// Which bodies may have left their transforms behind.
#[derive(Clone, Default)]
pub(crate) struct Moved {
    pub bodies: Vec<Handle>,
    pub any_actor: bool,
    pub any_body: bool,
    /// The first `indexed` of `bodies`. It is filled on demand, so that a move pays nothing for it.
    index: HashSet<Handle>,
    indexed: usize,
}

impl Moved {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty() && !self.any_actor && !self.any_body
    }

    pub fn contains(&mut self, body: Handle, kind: BodyKind) -> bool {
        self.index.extend(&self.bodies[self.indexed..]);
        self.indexed = self.bodies.len();
        self.any_body || (self.any_actor && kind == BodyKind::Actor) || self.index.contains(&body)
    }
}

/// How an entity stood when it and its body last agreed.
#[derive(Clone)]
pub(crate) struct Link {
    pub entity: Entity,
    pub handle: Handle,
    /// A `Transform` that differs from this was set by the game.
    pub local: Planar,
    /// The angle of `local`, before it was rounded.
    pub local_angle: f64,
    /// `None` for an entity without a parent.
    pub parent: Option<Arc<Parent>>,
    /// Whether [`Moves::teleport`](crate::Moves::teleport) has moved it since.
    pub was_teleported: bool,
    pub synced: Arc<SyncedComponents>,
}

/// Where an entity's parent is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Parent {
    /// The nearest ancestor that has a body, and that body's scale.
    pub anchor: Option<(Handle, carom::Vec2)>,
    /// The parent's pose within the anchor, or else in the world.
    pub pose: Pose,
}

/// The components that a body was last given.
pub(crate) struct SyncedComponents {
    pub collider: Collider,
    pub scale: carom::Vec2,
    pub settings: Settings,
}

impl State {
    #[inline]
    pub fn link(&self, entity: Entity) -> Option<&Link> {
        let handle = (*self.handles.get(entity.index_u32() as usize)?)?;
        self.links[handle.index()].as_ref().filter(|link| link.entity == entity)
    }

    #[inline]
    pub fn link_mut(&mut self, entity: Entity) -> Option<&mut Link> {
        let handle = (*self.handles.get(entity.index_u32() as usize)?)?;
        self.links[handle.index()].as_mut().filter(|link| link.entity == entity)
    }

    #[inline]
    pub fn handle(&self, entity: Entity) -> Option<Handle> {
        self.link(entity).map(|link| link.handle)
    }

    /// The entity of a body that is alive, or was removed in this step.
    #[inline]
    pub fn entity(&self, body: Handle) -> Entity {
        let living = self.bodies.get(body).map(|body| *body.data());
        living.or_else(|| self.removed.get(&body).copied()).unwrap_or(Entity::PLACEHOLDER)
    }

    pub fn insert(&mut self, link: Link) {
        let handle = link.handle;
        if link.synced.settings.kind() == BodyKind::Actor {
            self.actors.insert(handle);
        }
        put(&mut self.handles, link.entity.index_u32() as usize, handle);
        put(&mut self.links, handle.index(), link);
    }

    pub fn remove(&mut self, entity: Entity) {
        let Some(handle) = self.handle(entity) else { return };
        self.set_anchor(handle, None);
        self.links[handle.index()] = None;
        self.actors.remove(&handle);
        self.children.remove(&handle);
        self.removed.insert(handle, entity);
        self.bodies.remove(handle).expect("a linked body is in this world");
    }

    /// Attaches a body to that of an ancestor, or detaches it.
    pub fn set_anchor(&mut self, body: Handle, anchor: Option<Handle>) {
        let former = self.bodies.get(body).and_then(|body| body.parent());
        if let Some(siblings) = former.and_then(|former| self.children.get_mut(&former)) {
            siblings.remove(&body);
        }
        let result = match anchor {
            Some(anchor) => self.bodies.attach_turning(body, anchor),
            None => self.bodies.detach(body),
        };
        if let (Ok(()), Some(anchor)) = (result, anchor) {
            self.children.entry(anchor).or_default().insert(body);
        }
    }

    /// The world pose of a parent, by where its anchor is now.
    pub fn pose_of(&self, parent: &Parent) -> Pose {
        let anchor = parent.anchor.and_then(|(body, scale)| Some((self.bodies.get(body)?, scale)));
        anchor.map_or(parent.pose, |(body, scale)| {
            Pose { position: body.position(), angle: body.angle(), scale, is_sheared: false }
                .compose(&parent.pose)
        })
    }
}

fn put<T: Clone>(list: &mut Vec<Option<T>>, index: usize, value: T) {
    if list.len() <= index {
        list.resize(index + 1, None);
    }
    list[index] = Some(value);
}

/// Logs each entity's bad value once for each topic, which is a component or a call.
#[derive(Default)]
pub(crate) struct Warnings(Mutex<BTreeMap<Option<Entity>, HashSet<&'static str>>>);

impl Warnings {
    #[cold]
    pub fn warn(&self, entity: Option<Entity>, topic: &'static str, message: &dyn Display) {
        let mut logged = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.entry(entity).or_default().insert(topic) {
            match entity {
                Some(entity) => log::warn!("entity {entity}: {topic}: {message}"),
                None => log::warn!("{topic}: {message}"),
            }
        }
    }

    #[inline]
    pub fn check<T>(
        &self,
        entity: impl Into<Option<Entity>>,
        topic: &'static str,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        result.map_err(|error| self.warn(entity.into(), topic, &error)).ok()
    }

    pub fn forget(&mut self, entity: Entity) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).remove(&Some(entity));
    }
}

impl CollisionWorld {
    /// Asks for the events between two layers, or within one. An event's `entity` is on layer `a`.
    pub fn watch(&mut self, a: &str, b: &str, options: Watch) {
        self.warnings.check(None, "watch", self.state.bodies.watch(a, b, options));
    }

    /// Ends a watch, and gives whether there was one. Each of its enters still gets its exit.
    pub fn unwatch(&mut self, a: &str, b: &str) -> bool {
        self.state.bodies.unwatch(a, b).unwrap_or(false)
    }

    /// A number that stands for all collision state, for peers to compare. It leaves out entity ids.
    pub fn checksum(&self) -> u64 {
        self.state.bodies.checksum()
    }

    /// The carom world itself, in which y points down, for the queries that this crate does not wrap.
    pub fn carom(&self) -> &carom::World<Entity> {
        &self.state.bodies
    }
}
