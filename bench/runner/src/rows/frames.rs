//! The frames that ordinary games play, through the calls that the manual recommends.

use carom::{
    Body, Capsule, Circle, EventKind, Handle, Layer, Mask, Polygon, Rect, SOLIDS, Shape, Slide,
    TileMap, Walk, Watch, World,
};
use scenes::frames::{
    Bullets, Ground, Horde, HordeShape, HordeSimulation, SightLines, Sliders, Walkers,
};
use scenes::{Contender, Dungeon, Point, TILE};

use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    let [x, y] = Walkers::HALF_SIZE;
    let grounds = [
        ("hills", Ground::Hills, hills as fn() -> World),
        ("ramps", Ground::Ramps, || tiled(&Ground::ramp_rows())),
        ("mask", Ground::Hills, smoothed_mask),
    ];
    let mut rows = Vec::new();
    for (ground_name, ground, world) in grounds {
        for (name, shape) in [("capsules", upright_capsule(y - x, x)), ("boxes", rect(x, y))] {
            let name = format!("frames/{name}-on-{ground_name}");
            rows.push(Row::new(name, move || walkers(world(), ground, &shape)));
        }
    }
    rows.push(Row::new("frames/circles-slide", sliders));
    rows.push(Row::new("frames/bullets-swept", bullets));
    rows.extend(Horde::ALL.into_iter().flat_map(horde_rows));
    rows.push(Row::new("frames/tile-rays", sight_lines));
    rows
}

/// A world with one solid tile map, such as the rows of a [`Dungeon`].
pub fn tiled<T: Default>(rows: &[String]) -> World<T> {
    let mut world = World::new();
    world.add_solid(TileMap::from_rows(rows, (TILE, TILE)).unwrap(), T::default()).unwrap();
    world
}

fn hills() -> World {
    let mut world = World::new();
    for quad in Ground::Hills.polygons() {
        world.add_solid(Polygon::new(quad).unwrap(), ()).unwrap();
    }
    world
}

/// The hills, drawn in two masks since one cannot be so wide. Box2D walks on the quads.
fn smoothed_mask() -> World {
    let (mut world, width) = (World::new(), Ground::LENGTH / 2);
    for left in [0, width] {
        let heights: Vec<_> =
            (left..left + width).map(|x| Ground::hill_height(f64::from(x) + 0.5)).collect();
        let is_ground = |x, y| f64::from(y) + 0.5 > heights[x as usize];
        let mask = Mask::from_fn(width, Ground::BOTTOM, is_ground).unwrap();
        let body = Body::new(mask.with_smoothing(4).unwrap()).position((f64::from(left), 0.0));
        world.add_solid(body, ()).unwrap();
    }
    world
}

fn circle(radius: f64) -> Shape {
    Circle::new(0.0, 0.0, radius).unwrap().into()
}

fn rect(half_width: f64, half_height: f64) -> Shape {
    Rect::from_center((0, 0), (2.0 * half_width, 2.0 * half_height)).unwrap().into()
}

fn upright_capsule(half_segment: f64, radius: f64) -> Shape {
    Capsule::new((0.0, -half_segment), (0.0, half_segment), radius).unwrap().into()
}

fn add_actors(world: &mut World, body: &Body, positions: &[Point]) -> Vec<Handle> {
    positions.iter().map(|&at| world.add_actor(body.clone().position(at), ()).unwrap()).collect()
}

fn walkers(mut world: World, ground: Ground, shape: &Shape) -> Race {
    let scene = Walkers::new(ground);
    let actors = add_actors(&mut world, &Body::new(shape.clone()), &scene.starts);
    let walk = Walk::new().snap_distance(4.0).step_height(4.0);
    let carom = Contender::repeating(CAROM, 1, move || {
        world.set_positions(&actors, &scene.starts).unwrap();
        scene.play(|i, delta| world.move_and_walk(actors[i], delta, walk).unwrap().on_floor())
    });
    let peers = match ground {
        Ground::Hills => "frames/hills",
        Ground::Ramps => "frames/ramps",
    };
    // Box2D's mover is always a capsule, and does not snap down slopes, so it is in the air more.
    Race::new(carom, Walkers::MOVES).against_peers(peers).tolerance(0.2)
}

fn sliders() -> Race {
    let dungeon = Dungeon::generate();
    let (scene, mut world) = (Sliders::new(&dungeon), tiled(&dungeon.rows));
    let actors = add_actors(&mut world, &Body::new(circle(Sliders::RADIUS)), &scene.starts);
    let carom = Contender::repeating(CAROM, 1, move || {
        world.set_positions(&actors, &scene.starts).unwrap();
        scene.play(|i, _, delta| {
            world.move_and_slide(actors[i], delta, Slide::new()).unwrap().position().into()
        })
    });
    Race::new(carom, Sliders::MOVES).against_peers("frames/circles-slide").tolerance(0.05)
}

/// Counts the bullets that are spent.
fn bullets() -> Race {
    let dungeon = Dungeon::generate();
    let Bullets { guns, velocities, enemies } = Bullets::new(&dungeon);
    let mut world: World<usize> = tiled(&dungeon.rows);
    for at in enemies {
        world.add(Body::new(circle(Bullets::ENEMY_RADIUS)).position(at).layer("enemy"), 0).unwrap();
    }
    let bullet = Body::new(circle(Bullets::RADIUS)).layer("bullet");
    let shots: Vec<_> =
        (0..guns.len()).map(|i| world.add(bullet.clone().position(guns[i]), i).unwrap()).collect();
    world.watch("bullet", "enemy", Watch::new()).unwrap();
    let mut events = Vec::new();
    let carom = Contender::repeating(CAROM, Bullets::FRAMES, move || {
        let mut spent = 0;
        for (i, &shot) in shots.iter().enumerate() {
            if !world.move_and_stop(shot, velocities[i]).unwrap().hits().is_empty() {
                world.set_position(shot, guns[i]).unwrap();
                spent += 1;
            }
        }
        world.end_frame_into(&mut events);
        for event in events.iter().filter(|event| event.kind == EventKind::Enter) {
            let gun = guns[*world.body(event.a).unwrap().data()];
            world.set_position(event.a, gun).unwrap();
            spent += 1;
        }
        spent
    });
    // A bullet whose gun is inside an enemy is spent every frame in Box2D, but enters only once.
    Race::new(carom, Bullets::COUNT).against_peers("frames/bullets-swept").tolerance(0.2)
}

struct Enemies {
    world: World,
    bodies: Vec<Handle>,
    layer: Layer,
}

impl Enemies {
    fn new(horde: Horde) -> Self {
        let shape = match horde.shape {
            HordeShape::Circle { radius } => circle(radius),
            HordeShape::Box { half_side } => rect(half_side, half_side),
            HordeShape::UprightCapsule { half_segment, radius } => {
                upright_capsule(half_segment, radius)
            }
        };
        let dungeon = Dungeon::generate();
        let (mut world, enemy) = (tiled(&dungeon.rows), Body::new(shape).layer("enemy"));
        let bodies = add_actors(&mut world, &enemy, &Horde::starts(&dungeon));
        Self { layer: world.layer("enemy").unwrap(), world, bodies }
    }
}

impl HordeSimulation for Enemies {
    fn step(&mut self) {
        let positions = self.world.positions(&self.bodies).unwrap();
        let deltas: Vec<_> = positions.iter().map(|&at| Horde::chase(at.into())).collect();
        self.world.move_many(&self.bodies, &deltas).unwrap();
        self.world.separate(self.layer, 1.0).unwrap();
    }

    fn positions(&self) -> Vec<Point> {
        self.world.positions(&self.bodies).unwrap().into_iter().map(Point::from).collect()
    }
}

fn horde_rows(horde: Horde) -> [Row; 2] {
    let row = |suffix: &str, race: fn(Horde) -> Race| {
        let name = format!("frames/{}{suffix}", horde.name);
        // Two solvers only roughly agree on how many enemies get near the target.
        Row::new(name.clone(), move || race(horde).against_peers(&name).tolerance(0.1))
    };
    [
        row("", |horde| Race::new(Horde::timed(CAROM, Enemies::new(horde)), Horde::COUNT)),
        row("-overlap", |horde| {
            Race::new(horde.overlap(CAROM, Enemies::new(horde)), Horde::COUNT).unit("px/1000")
        }),
    ]
}

/// Counts the lines that are blocked.
fn sight_lines() -> Race {
    let dungeon = Dungeon::generate();
    let (world, rays): (World, _) = (tiled(&dungeon.rows), SightLines::new(&dungeon).rays);
    let (walls, same_rays) = (dungeon.walls(), rays.clone());
    let carom = Contender::repeating(CAROM, 1, move || {
        let hit = |&(eye, delta)| world.raycast(eye, delta).layers(SOLIDS).first();
        rays.iter().filter(|ray| hit(ray).is_some()).count()
    });
    let peer = Contender::repeating("textbook grid walk", 1, move || {
        same_rays.iter().filter(|&&(eye, delta)| grid_walk(&walls, eye, delta)).count()
    });
    Race::new(carom, SightLines::COUNT).against(peer)
}

/// The grid traversal (DDA) of Amanatides and Woo. Says whether the ray meets a wall.
fn grid_walk(walls: &[bool], eye: Point, delta: Point) -> bool {
    let mut cell = eye.map(|v| (v / TILE) as isize);
    let mut next =
        [0, 1].map(|k| (TILE * (cell[k] + isize::from(delta[k] > 0.0)) as f64 - eye[k]) / delta[k]);
    let stride = delta.map(|v| TILE / v.abs());
    loop {
        let k = usize::from(next[1] < next[0]);
        if next[k] > 1.0 {
            return false;
        }
        (cell[k], next[k]) = (cell[k] + delta[k].signum() as isize, next[k] + stride[k]);
        if walls[cell[1] as usize * Dungeon::SIDE + cell[0] as usize] {
            return true;
        }
    }
}
