//! An app whose every update is one fixed step, and shorthands for it.

use std::cell::RefCell;
use std::time::Duration;

pub use bevy_app::prelude::*;
pub use bevy_carom::prelude::*;
pub use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
pub use bevy_math::{IVec2, Quat, Rect, Vec2, Vec3, vec2};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;

pub const STEP: Duration = Duration::from_millis(16);

pub struct Game(pub App);

impl Game {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(first: impl FnOnce(&mut App)) -> Self {
        if log::set_logger(&Logger).is_ok() {
            log::set_max_level(log::LevelFilter::Warn);
        }
        let mut app = App::new();
        first(&mut app);
        app.add_plugins((TimePlugin, CaromPlugin))
            .insert_resource(Time::<Fixed>::from_duration(STEP))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        app.update();
        Self(app)
    }

    pub fn step(&mut self) {
        self.0.update();
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    /// A wide solid whose top is at `y`.
    pub fn floor(&mut self, y: f32) -> Entity {
        self.spawn((BodyKind::Solid, Collider::rectangle(1000.0, 10.0), at(0.0, y - 5.0)))
    }

    /// An actor of 10 by 10 on the layer "hero".
    pub fn hero(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((BodyKind::Actor, square(), CollisionLayer::new("hero"), at(x, y)))
    }

    /// Makes some moves, and runs a step.
    pub fn moves<T>(&mut self, moves: impl FnOnce(&mut Moves) -> T) -> T {
        let mut state = SystemState::<Moves>::new(self.world());
        let result = moves(&mut state.get_mut(self.world()).unwrap());
        self.step();
        result
    }

    pub fn walk(&mut self, entity: Entity, x: f32, y: f32) -> Move {
        self.moves(|moves| moves.move_and_walk(entity, vec2(x, y), Walk::new())).unwrap()
    }

    pub fn query(&self) -> &CollisionWorld {
        self.0.world().resource()
    }

    pub fn at_point(&self, x: f32, y: f32) -> Vec<Entity> {
        self.query().point_intersections(vec2(x, y), &SpatialQueryFilter::default())
    }

    pub fn bounds(&self, entity: Entity) -> Rect {
        self.query().bounds(entity).unwrap()
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn translation(&self, entity: Entity) -> Vec2 {
        self.0.world().get::<Transform>(entity).unwrap().translation.truncate()
    }

    pub fn messages<M: Message>(&mut self) -> Vec<M> {
        self.world().resource_mut::<Messages<M>>().drain().collect()
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn square() -> Collider {
    Collider::rectangle(10.0, 10.0)
}

#[track_caller]
pub fn assert_near(a: Vec2, b: Vec2) {
    assert!(a.distance(b) < 1e-3, "{a} is not near {b}");
}

thread_local!(static LOGGED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// What this thread has logged since the last call. The plugin's systems run on the app's thread.
pub fn logged() -> Vec<String> {
    LOGGED.take()
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOGGED.with_borrow_mut(|lines| lines.push(record.args().to_string()));
    }

    fn flush(&self) {}
}
