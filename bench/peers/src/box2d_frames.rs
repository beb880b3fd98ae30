//! Box2D 3 on the `frames/` rows, in pixels.
//!
//! Safety, throughout: every id passed is live, every pointer outlives its call, and each world is
//! used by one thread.

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use scenes::frames::{Bullets, Ground, Horde, HordeShape, HordeSimulation, Sliders, Walkers};
use scenes::{Contender, Dungeon, Point, TILE};

use crate::box2d::keep_plane;

const NAME: &str = "Box2D";
const WALLS: u64 = 1;
const ENEMIES: u64 = 2;

pub fn enter(row: &str) -> Option<Contender> {
    Some(match row {
        "hills" => walkers(Ground::Hills),
        "ramps" => walkers(Ground::Ramps),
        "circles-slide" => sliders(),
        "bullets-swept" => bullets(),
        _ => match row.strip_suffix("-overlap") {
            Some(name) => Horde::named(name).map(|it| it.overlap(NAME, Enemies::new(it)))?,
            None => Horde::timed(NAME, Enemies::new(Horde::named(row)?)),
        },
    })
}

fn vec2([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x: x as f32, y: y as f32 }
}

fn upright_capsule(half_segment: f64, radius: f64) -> b2Capsule {
    let [center1, center2] = [-half_segment, half_segment].map(|y| vec2([0.0, y]));
    b2Capsule { center1, center2, radius: radius as f32 }
}

struct World(b2WorldId);

impl World {
    fn with_walls(walls: &[Vec<Point>]) -> Self {
        unsafe {
            b2SetLengthUnitsPerMeter(TILE as f32);
            let mut definition = b2DefaultWorldDef();
            definition.gravity = vec2([0.0; 2]);
            let world = b2CreateWorld(&definition);
            let ground = b2CreateBody(world, &b2DefaultBodyDef());
            for wall in walls {
                let points: Vec<_> = wall.iter().copied().map(vec2).collect();
                let hull = b2ComputeHull(points.as_ptr(), points.len() as i32);
                b2CreatePolygonShape(ground, &b2DefaultShapeDef(), &b2MakePolygon(&hull, 0.0));
            }
            b2World_RebuildStaticTree(world);
            Self(world)
        }
    }

    fn add_enemy(&self, at: Point, shape: HordeShape, kind: b2BodyType) -> b2BodyId {
        unsafe {
            let mut definition = b2DefaultBodyDef();
            (definition.position, definition.type_) = (vec2(at), kind);
            definition.motionLocks.angularZ = !matches!(shape, HordeShape::Circle { .. });
            let body = b2CreateBody(self.0, &definition);
            let mut options = b2DefaultShapeDef();
            (options.filter.categoryBits, options.material.friction) = (ENEMIES, 0.0);
            match shape {
                HordeShape::Circle { radius } => {
                    let circle = b2Circle { center: vec2([0.0; 2]), radius: radius as f32 };
                    b2CreateCircleShape(body, &options, &circle)
                }
                HordeShape::Box { half_side } => {
                    b2CreatePolygonShape(body, &options, &b2MakeSquare(half_side as f32))
                }
                HordeShape::UprightCapsule { half_segment, radius } => {
                    b2CreateCapsuleShape(body, &options, &upright_capsule(half_segment, radius))
                }
            };
            body
        }
    }

    /// Box2D's recipe for a mover: collect planes, solve them, cast, and repeat.
    /// Gives where it ends, and whether that is on the ground.
    fn slide(
        &self,
        capsule: &b2Capsule,
        from: Point,
        delta: Point,
        planes: &mut Vec<b2CollisionPlane>,
    ) -> (Point, bool) {
        let (mut at, goal) = (from, [from[0] + delta[0], from[1] + delta[1]]);
        for _ in 0..5 {
            planes.clear();
            let (free, fraction) = unsafe {
                let (filter, context) = (b2DefaultQueryFilter(), std::ptr::from_mut(planes).cast());
                b2World_CollideMover(self.0, vec2(at), capsule, filter, Some(keep_plane), context);
                let left = vec2([goal[0] - at[0], goal[1] - at[1]]);
                let free =
                    b2SolvePlanes(left, planes.as_mut_ptr(), planes.len() as i32).translation;
                (free, b2World_CastMover(self.0, vec2(at), capsule, free, filter))
            };
            let step = [f64::from(free.x * fraction), f64::from(free.y * fraction)];
            at = [at[0] + step[0], at[1] + step[1]];
            if (fraction == 1.0 && planes.is_empty()) || step[0].hypot(step[1]) < 0.16 {
                break;
            }
        }
        (at, planes.iter().any(|hit| hit.plane.normal.y < -0.7))
    }

    /// The category of the first shape that a moving circle meets, or 0.
    fn cast_circle(&self, from: Point, radius: f64, delta: Point) -> u64 {
        let mut found = 0u64;
        unsafe {
            let mut filter = b2DefaultQueryFilter();
            filter.maskBits = WALLS | ENEMIES;
            let proxy = b2MakeProxy(&vec2(from), 1, radius as f32);
            let (origin, context) = (vec2([0.0; 2]), (&raw mut found).cast());
            b2World_CastShape(
                self.0,
                origin,
                &proxy,
                vec2(delta),
                filter,
                Some(keep_first),
                context,
            );
        }
        found
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.0) }
    }
}

/// `found` must point to a `u64`.
unsafe extern "C" fn keep_first(
    shape: b2ShapeId,
    _: b2Vec2,
    _: b2Vec2,
    fraction: f32,
    found: *mut c_void,
) -> f32 {
    unsafe { *found.cast::<u64>() = b2Shape_GetFilter(shape).categoryBits };
    fraction
}

fn walkers(ground: Ground) -> Contender {
    let (scene, world) = (Walkers::new(ground), World::with_walls(&ground.polygons()));
    let [x, y] = Walkers::HALF_SIZE;
    let (capsule, mut planes) = (upright_capsule(y - x, x), Vec::new());
    Contender::repeating(NAME, 1, move || {
        let mut at = scene.starts.clone();
        scene.play(|i, delta| {
            let grounded;
            (at[i], grounded) = world.slide(&capsule, at[i], delta, &mut planes);
            grounded
        })
    })
}

fn sliders() -> Contender {
    let dungeon = Dungeon::generate();
    let (scene, world) = (Sliders::new(&dungeon), World::with_walls(&dungeon.polygons()));
    // A mover must be a capsule, so this one is as nearly round as Box2D allows.
    let (capsule, mut planes) = (upright_capsule(0.05, Sliders::RADIUS), Vec::new());
    Contender::repeating(NAME, 1, move || {
        scene.play(|_, from, delta| world.slide(&capsule, from, delta, &mut planes).0)
    })
}

fn bullets() -> Contender {
    let dungeon = Dungeon::generate();
    let (scene, world) = (Bullets::new(&dungeon), World::with_walls(&dungeon.polygons()));
    for &at in &scene.enemies {
        let shape = HordeShape::Circle { radius: Bullets::ENEMY_RADIUS };
        world.add_enemy(at, shape, b2BodyType_b2_staticBody);
    }
    unsafe { b2World_RebuildStaticTree(world.0) };
    let mut positions = scene.guns.clone();
    Contender::repeating(NAME, Bullets::FRAMES, move || {
        let mut spent = 0;
        for ((at, &gun), &delta) in positions.iter_mut().zip(&scene.guns).zip(&scene.velocities) {
            let is_spent = world.cast_circle(*at, Bullets::RADIUS, delta) != 0;
            *at = if is_spent { gun } else { [at[0] + delta[0], at[1] + delta[1]] };
            spent += usize::from(is_spent);
        }
        spent
    })
}

/// Dynamic bodies, kept apart by Box2D's whole solver.
struct Enemies {
    world: World,
    bodies: Vec<b2BodyId>,
}

impl Enemies {
    fn new(horde: Horde) -> Self {
        let dungeon = Dungeon::generate();
        let world = World::with_walls(&dungeon.polygons());
        let add = |at| world.add_enemy(at, horde.shape, b2BodyType_b2_dynamicBody);
        Self { bodies: Horde::starts(&dungeon).into_iter().map(add).collect(), world }
    }
}

fn position(body: b2BodyId) -> Point {
    let at = unsafe { b2Body_GetPosition(body) };
    [at.x, at.y].map(f64::from)
}

impl HordeSimulation for Enemies {
    fn step(&mut self) {
        for &body in &self.bodies {
            let velocity = Horde::chase(position(body)).map(|v| 60.0 * v);
            unsafe { b2Body_SetLinearVelocity(body, vec2(velocity)) };
        }
        unsafe { b2World_Step(self.world.0, 1.0 / 60.0, 4) };
    }

    fn positions(&self) -> Vec<Point> {
        self.bodies.iter().copied().map(position).collect()
    }
}
