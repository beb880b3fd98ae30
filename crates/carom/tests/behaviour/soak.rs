//! Random moves in random rooms. `CAROM_SOAK_MOVES` makes it longer, and `CAROM_SOAK_SEED` different.

use carom::{Body, Handle, Move, SOLIDS, Slide, TileMap, Vec2, Walk, World};
use carom::{contact, distance, overlaps, raycast};
use fastrand::Rng;

use crate::course::View;
use crate::length::setting;
use crate::random::{any_shape, between, full_shape, hills, ledge, number, vector};
use crate::stage::{circle, rect};

const CELLS: usize = 20;
const SIDE: f64 = 16.0 * CELLS as f64;
const MOVES_A_ROOM: u64 = 2000;

struct Room {
    seed: u64,
    rng: Rng,
    world: World,
    origin: Vec2,
    angle: f64,
    /// The solids that no body may be in, but for the one-way tiles, which have a map of their own.
    walls: Vec<Handle>,
    platforms: Vec<Handle>,
    lifts: Vec<Handle>,
    actors: Vec<Handle>,
    has_smoothed_mask: bool,
}

impl Room {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let origin = [Vec2::ZERO, Vec2::new(1e6, -1e6), vector(&mut rng, 5e7)][rng.usize(..3)];
        let angle = if rng.u8(..4) == 0 { between(&mut rng, -3.0, 3.0) } else { 0.0 };
        let (world, walls, platforms, lifts, actors) = Default::default();
        let mut room = Self {
            seed,
            rng,
            world,
            origin,
            angle,
            walls,
            platforms,
            lifts,
            actors,
            has_smoothed_mask: false,
        };
        let map = room.map("#", "................##/\\");
        room.walls.push(room.world.add_solid(map, ()).unwrap());
        let platforms = room.map(".", "..............-");
        room.platforms.push(room.world.add_solid(platforms, ()).unwrap());
        for _ in 0..8 {
            let (shape, angle) = (any_shape(&mut room.rng, 50.0), number(&mut room.rng, 0.0, 1.4));
            let body = Body::new(shape).position(room.spot()).angle(angle);
            room.walls.push(room.world.add_solid(body, ()).unwrap());
        }
        for shape in [rect(0, 0, 48, 8), full_shape(&mut room.rng, 40.0)] {
            let body = Body::new(shape).position(room.spot());
            room.lifts.push(room.world.add_solid(body, ()).unwrap());
        }
        for _ in 0..6 {
            let shape = if room.rng.u8(..6) == 0 {
                rect(0, 0, 16, 16)
            } else {
                full_shape(&mut room.rng, 20.0)
            };
            let actor = room.world.add_actor(shape, ()).unwrap();
            room.respawn(actor);
            room.actors.push(actor);
        }
        room
    }

    /// Adds ledges with all kinds of edge, and a smoothed mask.
    fn roughen(&mut self) {
        let mut shapes = vec![hills(&mut self.rng, 90, 40).into()];
        shapes.extend((0..6).map(|_| View::PLAIN.shape(&ledge(&mut self.rng, 0.0, 0.0))));
        for shape in shapes {
            let body = Body::new(shape).position(self.spot()).angle(self.angle);
            self.walls.push(self.world.add_solid(body, ()).unwrap());
        }
        self.has_smoothed_mask = true;
        self.actors.clone().into_iter().for_each(|actor| self.respawn(actor));
    }

    /// Puts an actor in the walls by a teleport or a change of its own, and lets it come out.
    fn embed_actor(&mut self) {
        let actor = self.actors[self.rng.usize(..6)];
        let center = |world: &World| world.body(actor).unwrap().bounds().center();
        let (shape, mut before) =
            (self.world.body(actor).unwrap().shape().clone(), center(&self.world));
        let offset = vector(&mut self.rng, 12.0);
        match self.rng.u8(..3) {
            0 => {
                let position = self.world.body(actor).unwrap().position() + offset;
                self.world.set_position(actor, position).unwrap();
                before = center(&self.world);
            }
            1 => self.world.set_angle(actor, offset.x).unwrap(),
            _ => {
                let other = full_shape(&mut self.rng, 36.0).translated(offset).unwrap();
                self.world.set_shape(actor, other).unwrap();
            }
        }
        let made = self.world.move_and_stop(actor, (0, 0)).unwrap();
        if made.started_inside() {
            assert_eq!(
                self.is_in(actor, &self.walls) || self.is_in(actor, &self.lifts),
                made.stuck()
            );
            self.check_side(actor, before);
        }
        self.world.set_shape(actor, shape).unwrap();
        self.world.set_angle(actor, 0.0).unwrap();
        self.respawn(actor);
    }

    /// Checks that no wall lies between a body that is clear and where its centre was.
    fn check_side(&self, actor: Handle, before: Vec2) {
        let solids =
            || self.walls.iter().chain(&self.lifts).map(|&wall| self.world.body(wall).unwrap());
        let was_open = solids().all(|wall| distance(&circle(before.x, before.y, 0), &wall) > 1e-4);
        if was_open && !self.is_in(actor, &self.walls) && !self.is_in(actor, &self.lifts) {
            let way = self.world.body(actor).unwrap().bounds().center() - before;
            let is_crossed = |wall| {
                raycast(before, way, &wall)
                    .is_some_and(|hit| -way.dot(hit.normal) * (1.0 - hit.fraction) > 1e-5)
            };
            assert!(
                !solids().any(is_crossed),
                "seed {}: beyond a wall, {way} from {before}",
                self.seed
            );
        }
    }

    fn map(&mut self, border: &str, fillings: &str) -> Body {
        let mut cell = |row: usize, column: usize| {
            let is_border = [row, column].iter().any(|&at| at == 0 || at == CELLS - 1);
            let choices = if is_border { border } else { fillings };
            char::from(choices.as_bytes()[self.rng.usize(..choices.len())])
        };
        let rows: Vec<String> =
            (0..CELLS).map(|row| (0..CELLS).map(|column| cell(row, column)).collect()).collect();
        Body::new(TileMap::from_rows(&rows, (16, 16)).unwrap())
            .position(self.origin)
            .angle(self.angle)
    }

    fn spot(&mut self) -> Vec2 {
        let local = vector(&mut self.rng, SIDE / 2.0 - 24.0) + Vec2::new(SIDE, SIDE) / 2.0;
        self.origin + local.rotated(self.angle)
    }

    fn respawn(&mut self, actor: Handle) {
        loop {
            let spot = self.spot();
            self.world.set_position(actor, spot).unwrap();
            if !self.is_in(actor, &self.walls) && !self.is_in(actor, &self.lifts) {
                return;
            }
        }
    }

    fn is_in(&self, actor: Handle, solids: &[Handle]) -> bool {
        let body = self.world.body(actor).unwrap();
        solids.iter().any(|&solid| overlaps(&body, &self.world.body(solid).unwrap()))
    }

    fn delta(&mut self, most: f64) -> Vec2 {
        let speed = 10_f64.powf(between(&mut self.rng, -2.0, most.log10()));
        match self.rng.u8(..4) {
            0 => vector(&mut self.rng, 6.0),
            1 => Vec2::new(speed, 0.0)
                .rotated(f64::from(self.rng.u8(..8)) * std::f64::consts::FRAC_PI_4),
            _ => Vec2::new(speed, 0.0).rotated(between(&mut self.rng, 0.0, 6.3)),
        }
    }

    fn check(&self, actor: Handle, what: &dyn std::fmt::Debug) {
        let body = self.world.body(actor).unwrap();
        let local = (body.position() - self.origin).rotated(-self.angle);
        let is_in_room = local.x > 0.0 && local.y > 0.0 && local.x < SIDE && local.y < SIDE;
        let is_clear = !self.is_in(actor, &self.walls);
        assert!(
            is_in_room && is_clear,
            "seed {}: {:?} at {local} after {what:?}, in {:?}",
            self.seed,
            body.shape(),
            self.walls.iter().map(|&wall| self.world.body(wall).unwrap()).find_map(|wall| {
                Some((contact(&body, &wall)?, wall.position(), wall.shape().clone()))
            })
        );
    }

    fn move_lift(&mut self) {
        let lift = self.lifts[self.rng.usize(..2)];
        let home = self.spot() - self.world.body(lift).unwrap().position();
        let delta = if self.rng.u8(..10) == 0 { home } else { self.delta(10.0) };
        let carry = self.world.move_and_carry(lift, delta).unwrap();
        for actor in self.actors.clone() {
            self.check(actor, &(delta, &carry));
            if carry.crushed.iter().any(|crush| crush.actor == actor) {
                // It must not get through a wall on its way out.
                let made = self.world.move_and_walk(actor, (1, 1), Walk::new()).unwrap();
                self.check(actor, &made);
                self.respawn(actor);
            }
            assert!(!self.is_in(actor, &self.lifts), "seed {}: in a lift after {delta}", self.seed);
        }
    }

    fn make_move(&mut self, actor: Handle, delta: Vec2) -> (Move, bool) {
        let mut option =
            |most: f64| if self.rng.bool() { number(&mut self.rng, 0.0, most) } else { 0.0 };
        let (snap, step, nudge, tilt) =
            (option(8.0), option(8.0), option(4.0), option(1.0) * option(3.0));
        let walk = Walk::new().snap_distance(snap).step_height(step).corner_nudge(nudge);
        let walk =
            walk.up(Vec2::UP.rotated(tilt)).max_slope_degrees(45.0 + option(40.0) - option(40.0));
        let kind = self.rng.u8(..8);
        let made = match kind {
            0 => self.world.move_and_stop(actor, delta),
            1 => self.world.move_and_bounce(actor, delta, self.rng.f64()),
            2 | 3 => self.world.move_and_slide(actor, delta, Slide::new().corner_nudge(nudge)),
            _ => self.world.move_and_walk(actor, delta, walk.drop_through(self.rng.u8(..9) == 0)),
        };
        (made.unwrap(), kind >= 4 && (snap > 0.0 || self.has_smoothed_mask))
    }

    fn move_actor(&mut self) {
        let (actor, delta) = (self.actors[self.rng.usize(..6)], self.delta(10_000.0));
        let body = self.world.body(actor).unwrap();
        let (from, is_unblocked) =
            (body.position(), !self.world.sweep(&body, delta).layers(SOLIDS).any());
        let (made, may_snap) = self.make_move(actor, delta);
        let story = (from, delta, &made);
        self.check(actor, &story);
        let seed = self.seed;
        assert!(
            !made.started_inside() && !self.is_in(actor, &self.lifts),
            "seed {seed}: {story:?}"
        );
        if is_unblocked && !(may_snap && made.on_floor()) {
            assert!(
                (made.position() - from - delta).length() < 1e-5,
                "seed {seed}: held back {story:?}"
            );
        }
        if made.on_floor() {
            // Halfway up a step, the floor is the step's top, which may be another body's.
            let body = self.world.body(actor).unwrap();
            let is_touched =
                |solid: &Handle| distance(&body, &self.world.body(*solid).unwrap()) < 1e-5;
            let is_held =
                self.walls.iter().chain(&self.platforms).chain(&self.lifts).any(is_touched);
            assert!(is_held, "seed {seed}: afloat {story:?}");
        }
    }
}

fn play(seed: u64) {
    let mut room = Room::new(seed);
    for _ in 0..MOVES_A_ROOM {
        room.move_actor();
        if room.rng.u8(..8) == 0 {
            room.move_lift();
        }
    }
}

fn play_rough(seed: u64) {
    let mut room = Room::new(seed);
    room.roughen();
    for _ in 0..MOVES_A_ROOM {
        room.move_actor();
        if room.rng.u8(..16) == 0 {
            room.embed_actor();
        }
    }
}

#[test]
fn no_body_sinks_into_rough_ground_or_comes_out_beyond_a_wall() {
    let (first, moves) = (setting("CAROM_SOAK_SEED", 0), setting("CAROM_SOAK_MOVES", 20_000));
    (first..first + moves.div_ceil(MOVES_A_ROOM)).for_each(play_rough);
}

#[test]
fn no_body_sinks_escapes_or_is_held_back() {
    let (first, moves) = (setting("CAROM_SOAK_SEED", 0), setting("CAROM_SOAK_MOVES", 100_000));
    (first..first + moves.div_ceil(MOVES_A_ROOM)).for_each(play);
}

#[test]
fn no_body_sinks_in_a_tight_spot() {
    let (round_in_its_own_size, squeezed_by_a_lift) = ([439, 1159], [5462, 12203]);
    let between_askew_tiles = [10997, 18771];
    [round_in_its_own_size, squeezed_by_a_lift, between_askew_tiles]
        .concat()
        .into_iter()
        .for_each(play);
}
