//! Box2D 3 through its C API.
//!
//! Safety, throughout: every id passed is live, every pointer outlives
//! its call, and each world is used by one thread.

use crate::parry::vector;
use boxdd_sys::ffi::*;
use parry2d::math::Vector;
use scenes::Frame;
use scenes::{Character, ENEMIES, Kind, Level, Moved, Scene};
use std::ffi::c_void;

pub fn vec2(v: Vector) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

struct World(b2WorldId);

impl World {
    /// Box2D scales its margins by `units_per_meter`, which is global to the process.
    fn new(units_per_meter: f32) -> Self {
        unsafe {
            b2SetLengthUnitsPerMeter(units_per_meter);
            let mut definition = b2DefaultWorldDef();
            definition.gravity = vec2(Vector::ZERO);
            definition.enableContinuous = false;
            definition.enableSleep = false;
            Self(b2CreateWorld(&definition))
        }
    }

    /// Movers are kinematic, since letting Box2D move them spares it a teleport per body.
    fn add_body(&self, scene: &Scene, i: usize, center: [f64; 2]) -> b2BodyId {
        let half = vector(scene.half_sizes[i]);
        unsafe {
            let mut definition = b2DefaultBodyDef();
            definition.position = vec2(vector(center));
            if i < scene.movers {
                definition.type_ = b2BodyType_b2_kinematicBody;
                definition.linearVelocity = vec2(vector(scene.velocities[i]));
            }
            let body = b2CreateBody(self.0, &definition);

            let mut shape = b2DefaultShapeDef();
            shape.enableSensorEvents = true;
            shape.invokeContactCreation = false;
            if scene.kind == Kind::Bullets {
                // Each sensor costs a tree query, so only the few enemies are sensors.
                if i < ENEMIES {
                    shape.isSensor = true;
                    shape.filter.categoryBits = 2;
                    shape.filter.maskBits = 1;
                }
                let circle = b2Circle { center: vec2(Vector::ZERO), radius: half.x };
                b2CreateCircleShape(body, &shape, &circle);
            } else {
                shape.isSensor = i < scene.movers;
                b2CreatePolygonShape(body, &shape, &b2MakeBox(half.x, half.y));
            }
            body
        }
    }

    /// Two sensors report each other. This counts such a pair once.
    fn step_and_count_events(&self) -> usize {
        unsafe {
            b2World_Step(self.0, 1.0, 1);
            let events = b2World_GetSensorEvents(self.0);
            let begun = (0..events.beginCount as usize)
                .map(|i| *events.beginEvents.add(i))
                .filter(|event| event.sensorShapeId.index1 < event.visitorShapeId.index1);
            let ended = (0..events.endCount as usize)
                .map(|i| *events.endEvents.add(i))
                .filter(|event| event.sensorShapeId.index1 < event.visitorShapeId.index1);
            begun.count() + ended.count()
        }
    }

    /// Box2D's recipe for a mover: collect planes, solve them, cast, and repeat.
    fn move_character(&self, character: Character, planes: &mut Vec<b2CollisionPlane>) -> Moved {
        let half = vector(Level::CHARACTER_HALF_SIZE);
        let focus = Vector::new(0.0, half.y - half.x);
        let capsule = b2Capsule { center1: vec2(-focus), center2: vec2(focus), radius: half.x };
        let start = vector(character.center);
        let target = start + vector(character.velocity);
        let mut at = start;
        for _ in 0..5 {
            planes.clear();
            let (free, fraction) = unsafe {
                let filter = b2DefaultQueryFilter();
                let context = std::ptr::from_mut(planes).cast();
                b2World_CollideMover(self.0, vec2(at), &capsule, filter, Some(keep_plane), context);
                let solved =
                    b2SolvePlanes(vec2(target - at), planes.as_mut_ptr(), planes.len() as i32);
                let free = solved.translation;
                (free, b2World_CastMover(self.0, vec2(at), &capsule, free, filter))
            };
            let step = Vector::new(free.x, free.y) * fraction;
            at += step;
            let unobstructed = fraction == 1.0 && planes.is_empty();
            if unobstructed || step.length_squared() < 1e-4 {
                break;
            }
        }
        Moved {
            by: (at - start).to_array().map(f64::from),
            grounded: planes.iter().any(|hit| hit.plane.normal.y > 0.7),
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.0) }
    }
}

/// `planes` must point to a `Vec<b2CollisionPlane>`.
pub unsafe extern "C" fn keep_plane(
    _: b2ShapeId,
    result: *const b2PlaneResult,
    planes: *mut c_void,
) -> bool {
    let (result, planes) = unsafe { (&*result, &mut *planes.cast::<Vec<b2CollisionPlane>>()) };
    if result.hit {
        planes.push(b2CollisionPlane {
            plane: result.plane,
            pushLimit: f32::MAX,
            push: 0.0,
            clipVelocity: true,
        });
    }
    true
}

pub fn events(scene: &Scene) -> impl Frame + use<> {
    let world = World::new(32.0);
    let mut bodies: Vec<_> =
        (0..scene.count()).map(|i| world.add_body(scene, i, scene.centers[i])).collect();
    unsafe { b2World_RebuildStaticTree(world.0) };
    move |scene: &Scene| {
        for &i in &scene.bounced {
            unsafe { b2Body_SetLinearVelocity(bodies[i], vec2(vector(scene.velocities[i]))) };
        }
        for &i in &scene.respawned {
            unsafe { b2DestroyBody(bodies[i]) };
            // One frame back, because the step below moves it.
            let center = [0, 1].map(|k| scene.centers[i][k] - scene.velocities[i][k]);
            bodies[i] = world.add_body(scene, i, center);
        }
        world.step_and_count_events()
    }
}

pub fn characters(level: Level) -> impl FnMut() -> usize {
    let world = World::new(1.0);
    unsafe {
        let ground = b2CreateBody(world.0, &b2DefaultBodyDef());
        for (center, [w, h]) in level.rectangles() {
            let upright = b2Rot { c: 1.0, s: 0.0 };
            let polygon = b2MakeOffsetBox(w as f32, h as f32, vec2(vector(center)), upright);
            b2CreatePolygonShape(ground, &b2DefaultShapeDef(), &polygon);
        }
        b2World_RebuildStaticTree(world.0);
    }
    let mut planes = Vec::new();
    move || level.play(|_, character| world.move_character(character, &mut planes))
}
