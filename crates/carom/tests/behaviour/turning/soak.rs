//! Random turns in random rooms. `CAROM_SOAK_MOVES` makes it longer, and `CAROM_SOAK_SEED` different.

use carom::{Body, Boundary, Handle, Motion, Rect, SOLIDS, Vec2, Walk, World, distance, overlaps};
use fastrand::Rng;

use super::substeps::{any_turn, turning_shape};
use crate::length::setting;
use crate::random::{any_shape, between, vector};

const MOVES_A_ROOM: u64 = 400;
const HALF: f64 = 70.0;

struct Room {
    rng: Rng,
    world: World,
    origin: Vec2,
    /// The boundary, and other solids that never move.
    walls: Vec<Handle>,
    /// The solids that turn, each with whether it is one-way.
    rotors: Vec<(Handle, bool)>,
    actors: Vec<Handle>,
}

impl Room {
    fn new(seed: u64) -> Self {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        let origin = [Vec2::ZERO, Vec2::new(1e6 + 0.1, -1e6)][rng.usize(..2)];
        let boundary = Boundary::new(Rect::new(-HALF, -HALF, 2.0 * HALF, 2.0 * HALF).unwrap());
        let mut walls = vec![world.add_solid(Body::new(boundary).position(origin), ()).unwrap()];
        let mut rotors = Vec::new();
        for index in 0..6 {
            let body = Body::new(turning_shape(&mut rng)).position(origin + vector(&mut rng, 50.0));
            let is_one_way = index == 5;
            let solid = world
                .add_solid(if is_one_way { body.one_way(Vec2::UP) } else { body }, ())
                .unwrap();
            if index < 2 { walls.push(solid) } else { rotors.push((solid, is_one_way)) }
        }
        let crowd = world.layer("actor").unwrap();
        let blockers = if rng.bool() { SOLIDS | crowd } else { SOLIDS };
        let mut actor = |_| {
            let body = Body::new(any_shape(&mut rng, 20.0)).layer(crowd).blocked_by(blockers);
            world.add_actor(body.enabled(false), ()).unwrap()
        };
        let actors = (0..6).map(&mut actor).collect();
        Self { rng, world, origin, walls, rotors, actors }
    }

    fn is_in(&self, actor: Handle, solid: Handle) -> bool {
        overlaps(&self.world.body(actor).unwrap(), &self.world.body(solid).unwrap())
    }

    fn is_clear(&self, actor: Handle) -> bool {
        let body = self.world.body(actor).unwrap();
        self.world.fits(actor, body.shape()).unwrap()
    }

    /// Puts each actor that is not clear somewhere free, or else switches it off.
    fn respawn(&mut self) {
        for actor in self.actors.clone() {
            if !self.world.body(actor).unwrap().enabled() || !self.is_clear(actor) {
                self.world.set_position(actor, self.origin + vector(&mut self.rng, 55.0)).unwrap();
                self.world.set_enabled(actor, self.is_clear(actor)).unwrap();
            }
        }
    }

    fn live_actors(&self) -> Vec<Handle> {
        self.actors.iter().copied().filter(|&it| self.world.body(it).unwrap().enabled()).collect()
    }

    fn turn_actor(&mut self, actor: Handle, context: &str) {
        let (turn, before) = (any_turn(&mut self.rng), self.world.body(actor).unwrap().angle());
        let how = [World::turn_and_stop, World::turn_and_slide][self.rng.usize(..2)];
        let made = how(&mut self.world, actor, turn).unwrap();
        assert!(!made.started_inside() && self.is_clear(actor), "{context}: {made:?}");
        assert!((made.angle() + made.remainder() - before - turn).abs() < 1e-9, "{context}");
        if made.remainder() != 0.0 {
            let body = self.world.body(actor).unwrap();
            let gaps =
                made.hits().iter().map(|hit| distance(&body, &self.world.body(hit.body).unwrap()));
            assert!(
                gaps.fold(f64::INFINITY, f64::min) < 1e-3,
                "{context}: it stopped short, {made:?}"
            );
        }
    }

    fn turn_rotor(&mut self, context: &str) {
        let (rotor, is_one_way) = self.rotors[self.rng.usize(..self.rotors.len())];
        let home =
            self.origin + vector(&mut self.rng, 50.0) - self.world.body(rotor).unwrap().position();
        let shift = home * [0.0, 0.02, 0.5][self.rng.usize(..3)];
        let turn = if self.rng.u8(..8) == 0 {
            any_turn(&mut self.rng)
        } else {
            between(&mut self.rng, -0.3, 0.3)
        };
        let made = self.world.move_and_carry(rotor, Motion::new(shift, turn)).unwrap();
        for actor in self.live_actors() {
            let is_crushed = made.crushed.iter().any(|crush| crush.actor == actor);
            assert!(
                is_crushed || is_one_way || !self.is_in(actor, rotor),
                "{context}: {actor:?} is in the rotor"
            );
            assert!(
                self.walls.iter().all(|&wall| !self.is_in(actor, wall)),
                "{context}: {actor:?} is in a wall"
            );
        }
    }

    fn play(&mut self, context: &str) {
        self.respawn();
        let actors = self.live_actors();
        match (self.rng.u8(..4), self.rng.choice(&actors).copied()) {
            (0, Some(actor)) => self.turn_actor(actor, context),
            (1, _) => {
                for actor in actors {
                    let fall = Vec2::new(between(&mut self.rng, -3.0, 3.0), 15.0);
                    let made = self.world.move_and_walk(actor, fall, Walk::new()).unwrap();
                    assert!(!made.started_inside(), "{context}");
                }
            }
            _ => self.turn_rotor(context),
        }
        for actor in self.live_actors() {
            let Vec2 { x, y } = self.world.body(actor).unwrap().bounds().center() - self.origin;
            assert!(x.abs().max(y.abs()) <= HALF + 1e-5, "{context}: {actor:?} has left the room");
        }
    }
}

#[test]
fn no_turn_leaves_an_actor_in_a_solid_unless_it_is_crushed() {
    let first = setting("CAROM_SOAK_SEED", 0) << 32;
    for seed in first..first + setting("CAROM_SOAK_MOVES", 4000).div_ceil(MOVES_A_ROOM) {
        let mut room = Room::new(seed);
        (0..MOVES_A_ROOM).for_each(|index| room.play(&format!("seed {seed}, move {index}")));
    }
}
