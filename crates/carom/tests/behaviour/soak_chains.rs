//! Random rooms of lifts, pistons, stacks and pushers, each beside its mirror image.
//! `CAROM_SOAK_MOVES` sets the length, and `CAROM_SOAK_SEED` the first room.

use carom::{Body, Capsule, Carry, Handle, Polygon, SOLIDS, Shape, Vec2, Walk, World};
use fastrand::Rng;

use crate::length::setting;
use crate::stage::{circle, rect, stages};

/// A thin wall at x = 0 parts a room of this half width and height.
const SIZE: f64 = 90.0;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

fn mirrored(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.x, vector.y)
}

fn random_shape(rng: &mut Rng, are_all_boxes: bool) -> Shape {
    let (width, height) = (between(rng, 3.0, 9.0), between(rng, 3.0, 9.0));
    match if are_all_boxes { 0 } else { rng.u8(..6) } {
        3 => circle(0, 0, width),
        4 => Capsule::new((0.0, -height / 2.0), (0.0, height / 2.0), width / 2.0).unwrap().into(),
        5 => Polygon::new([
            (-width, height),
            (width, height),
            (width / 2.0, -height),
            (-width / 3.0, -height),
        ])
        .unwrap()
        .into(),
        _ => rect(-width, -height, 2.0 * width, 2.0 * height),
    }
}

struct Room {
    /// The room and its mirror image. A body has the same bits in both.
    worlds: [World; 2],
    actors: Vec<Handle>,
    /// The groups of solids that move as one.
    lifts: Vec<Vec<Handle>>,
    place: String,
}

impl Room {
    fn new(rng: &mut Rng) -> Self {
        let worlds = [World::new(), World::new()];
        let mut room = Self { worlds, actors: Vec::new(), lifts: Vec::new(), place: String::new() };
        let walls = [-SIZE - 1.0, -0.5, SIZE].map(|x| rect(x, -1, 1, SIZE + 2.0));
        let lids = [-1.0, SIZE].map(|y| rect(-SIZE, y, 2.0 * SIZE, 1));
        let are_all_boxes = rng.bool();
        let mut still: Vec<Shape> = walls.into_iter().chain(lids).collect();
        still.extend(
            (0..3).map(|_| random_shape(rng, are_all_boxes).translated(Self::spot(rng)).unwrap()),
        );
        still.iter().for_each(|shape| _ = room.add(shape, |world, body| world.add_solid(body, ())));
        for _ in 0..4 {
            let (at, width, height) =
                (Self::spot(rng), between(rng, 8.0, 25.0), between(rng, 4.0, 20.0));
            let blocks = (0..rng.u8(1..3))
                .map(|block| rect(at.x + f64::from(block) * width, at.y, width, height));
            let lift = blocks
                .map(|shape| room.add(&shape, |world, body| world.add_solid(body, ())))
                .collect();
            room.lifts.push(lift);
        }
        for _ in 0..24 {
            let (shape, pushes, carries) =
                (random_shape(rng, are_all_boxes), rng.u8(..3) == 0, rng.u8(..3) == 0);
            let actor = room.add(&shape, |world, body| {
                let crates = world.layer("crate")?;
                let body = body.layer(crates).blocked_by(SOLIDS | crates).carries(carries);
                world.add_actor(if pushes { body.pushes(crates) } else { body }, ())
            });
            room.actors.push(actor);
            room.respawn(rng, actor);
        }
        room
    }

    fn spot(rng: &mut Rng) -> Vec2 {
        Vec2::new(between(rng, -SIZE, SIZE), between(rng, 0.0, SIZE))
    }

    fn add(
        &mut self,
        shape: &Shape,
        add: impl Fn(&mut World, Body) -> carom::Result<Handle>,
    ) -> Handle {
        add(&mut self.worlds[1], Body::new(shape.flipped(true, false))).unwrap();
        add(&mut self.worlds[0], Body::new(shape.clone())).unwrap()
    }

    fn twin(&self, body: Handle) -> Handle {
        self.worlds[1].handle_from_bits(body.to_bits())
    }

    fn position(&self, body: Handle) -> Vec2 {
        self.worlds[0].body(body).unwrap().position()
    }

    fn teleport(&mut self, body: Handle, position: Vec2) {
        self.worlds[0].set_position(body, position).unwrap();
        self.worlds[1].set_position(self.twin(body), mirrored(position)).unwrap();
    }

    fn respawn(&mut self, rng: &mut Rng, actor: Handle) {
        self.teleport(actor, Self::spot(rng));
        while self.worlds[0].body(actor).unwrap().overlapping().any() {
            self.teleport(actor, Self::spot(rng));
        }
    }

    fn walk(&mut self, actor: Handle, delta: Vec2) {
        let before = self.worlds[0].positions(&self.actors).unwrap();
        self.worlds[0].move_and_walk(actor, delta, Walk::new()).unwrap();
        self.worlds[1].move_and_walk(self.twin(actor), mirrored(delta), Walk::new()).unwrap();
        self.check(&before, &[], &[]);
        let ridden = |world: &World, body| world.body(body).unwrap().riding().map(Handle::to_bits);
        if ridden(&self.worlds[0], actor) != ridden(&self.worlds[1], self.twin(actor)) {
            // A body that two others bear equally may ride either. A teleport ends both rides.
            self.teleport(actor, self.position(actor));
        }
    }

    fn carry(&mut self, lift: &[Handle], delta: Vec2) -> Carry {
        let before = self.worlds[0].positions(&self.actors).unwrap();
        let start = self.worlds[0].clone();
        let carry = self.worlds[0].move_and_carry_many(lift, delta).unwrap();
        let twins: Vec<Handle> = lift.iter().map(|&block| self.twin(block)).collect();
        self.worlds[1].move_and_carry_many(&twins, mirrored(delta)).unwrap();
        let crushed: Vec<Handle> = carry.crushed.iter().map(|crush| crush.actor).collect();
        self.check(&before, lift, &crushed);
        for actor in crushed {
            assert!(
                !self.has_room(&at_the_crush(&start, actor, lift, delta), actor, lift, delta),
                "{}: {actor:?} was crushed with room to go {delta}",
                self.place
            );
        }
        carry
    }

    /// Whether an actor, and all that it would push, could go on with the lift.
    fn has_room(&self, world: &World, actor: Handle, lift: &[Handle], delta: Vec2) -> bool {
        let step = delta.normalized().unwrap() * 0.01;
        let (mut chain, mut done) = (vec![actor], 0);
        while let Some(&body) = chain.get(done) {
            let ignored = [lift, &chain].concat();
            for hit in world.sweep(&world.body(body).unwrap(), step).ignore(&ignored).all() {
                if !self.actors.contains(&hit.body) {
                    return false;
                }
                chain.push(hit.body);
            }
            done += 1;
        }
        true
    }

    fn check(&mut self, before: &[Vec2], lift: &[Handle], crushed: &[Handle]) {
        let (place, mut drifted) = (&self.place, Vec::new());
        for (&actor, &before) in self.actors.iter().zip(before) {
            let (now, image) =
                (self.position(actor), self.worlds[1].body(self.twin(actor)).unwrap().position());
            let gap = (now - mirrored(image)).length();
            assert!(gap < 1e-4, "{place}: {actor:?} is at {now}, but its image at {image}");
            drifted.extend((gap > 1e-9).then_some((actor, now)));
            if now == before && lift.is_empty() {
                continue;
            }
            let is_inside = now.x.abs() < SIZE && (0.0..SIZE).contains(&now.y);
            assert!(
                is_inside && now.x * before.x > 0.0,
                "{place}: {actor:?} is beyond a wall, at {now}"
            );
            let excused = if crushed.contains(&actor) { lift } else { &[] };
            let other = self.worlds[0].body(actor).unwrap().overlapping().ignore(excused).first();
            assert_eq!(other, None, "{place}: {actor:?} overlaps at {now}");
        }
        // Rounding differs between the two, and stacks of round bodies would multiply it.
        drifted.into_iter().for_each(|(actor, position)| self.teleport(actor, position));
    }
}

/// The world at the instant of the move at which an actor is first crushed, found by bisection.
fn at_the_crush(start: &World, actor: Handle, lift: &[Handle], delta: Vec2) -> World {
    let after = |share: f64| {
        let mut world = start.clone();
        let crushed = world.move_and_carry_many(lift, delta * share).unwrap().crushed;
        (world, crushed.iter().any(|crush| crush.actor == actor))
    };
    let (mut low, mut high) = (0.0, 1.0);
    while (high - low) * delta.length() > 1e-3 {
        let middle = (low + high) / 2.0;
        *(if after(middle).1 { &mut high } else { &mut low }) = middle;
    }
    after(high).0
}

#[derive(Default)]
struct Counts {
    moves: u64,
    crushes: usize,
    long_pushes: usize,
}

/// Plays one random room, and checks every move.
fn play_room(seed: u64, counts: &mut Counts) {
    let rng = &mut Rng::with_seed(seed);
    let mut room = Room::new(rng);
    for tick in 0..40 {
        for actor in room.actors.clone() {
            room.place = format!("room {seed}, tick {tick}, the walk of {actor:?}");
            let run = if rng.bool() { between(rng, -6.0, 6.0) } else { 0.0 };
            let fall = if rng.u8(..12) == 0 { -8.0 } else { between(rng, 1.0, 12.0) };
            room.walk(actor, Vec2::new(run, fall));
        }
        for lift in room.lifts.clone() {
            room.place = format!("room {seed}, tick {tick}, the move of {lift:?}");
            let speed = if rng.u8(..10) == 0 { 40.0 } else { 5.0 };
            let (x, y) = (between(rng, -speed, speed), between(rng, -speed, speed));
            let delta = Vec2::from([(x, y), (x, 0.0), (0.0, y)][rng.usize(..3)]);
            let carry = room.carry(&lift, delta);
            carry.crushed.iter().for_each(|crush| room.respawn(rng, crush.actor));
            counts.crushes += carry.crushed.len();
            counts.long_pushes += usize::from(carry.pushed.len() > 2);
        }
        counts.moves += (room.actors.len() + room.lifts.len()) as u64;
    }
}

#[test]
fn chains_never_overlap_pass_a_wall_or_crush_with_room_and_are_the_same_mirrored() {
    let mut counts = Counts::default();
    let mut seeds = setting("CAROM_SOAK_SEED", 0)..;
    while counts.moves < setting("CAROM_SOAK_MOVES", 30_000) {
        play_room(seeds.next().unwrap(), &mut counts);
    }
    let Counts { crushes, long_pushes, .. } = counts;
    assert!(crushes > 20 && long_pushes > 20, "{crushes} crushes and {long_pushes} long pushes");
}

/// A falling carrier's rider pushes a ball round the carrier, into its way and over its start.
#[test]
fn a_jammed_carrier_does_not_end_inside_an_actor_that_it_moved() {
    play_room(675, &mut Counts::default());
}

/// A carrier's walk ends flush with an actor that its rider has touched.
#[test]
fn a_carrier_is_not_jammed_by_an_actor_that_its_path_only_touches() {
    play_room(223, &mut Counts::default());
}

/// A row that is jammed at one end pushes back, by way of a third body that has room.
#[test]
fn a_ring_of_contacts_gives_way_before_it_crushes() {
    for seed in [2441, 3541, 400_086, 1_100_163] {
        play_room(seed, &mut Counts::default());
    }
}

/// A carrier is squeezed out at nearly the speed limit, while the piston pushes its rider.
#[test]
fn a_rider_that_cannot_follow_its_carrier_is_still_pushed() {
    for seed in [3438, 17_835, 18_684] {
        play_room(seed, &mut Counts::default());
    }
}

#[test]
fn a_jam_whose_cause_has_stopped_does_not_crush() {
    play_room(14_686, &mut Counts::default());
}

/// Boxes that are pushed along an axis need no simulation: each goes as far as the furthest of those
/// behind it takes it, but no further than the room that is left ahead.
#[test]
fn a_piston_moves_a_field_of_boxes_as_the_longest_path_says() {
    for seed in 0..setting("CAROM_SOAK_MOVES", 30_000) / 100 {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), stages().next().unwrap());
        let (piston, stroke) = (stage.solid(rect(-200, 0, 200, 20)), rng.i32(1..50));
        stage.solid(rect(70, -50, 1, 150));
        let mut boxes = Vec::<(i32, i32, Handle)>::new();
        for _ in 0..30 {
            let (x, y) = (rng.i32(0..=60), rng.i32(-15..25));
            if boxes.iter().all(|other| (other.0 - x).abs() >= 10 || (other.1 - y).abs() >= 10) {
                boxes.push((x, y, stage.square(x, y)));
            }
        }
        boxes.sort_unstable();
        let in_line = |a: usize, b: usize| (boxes[a].1 - boxes[b].1).abs() < 10;
        let is_struck = |at: usize| (-9..20).contains(&boxes[at].1);
        let (mut furthest, mut ends) = (vec![60; boxes.len()], Vec::<i32>::new());
        for at in (0..boxes.len()).rev() {
            let ahead = (at + 1..boxes.len()).filter(|&other| in_line(at, other));
            furthest[at] = ahead.map(|other| furthest[other] - 10).fold(60, i32::min);
        }
        for at in 0..boxes.len() {
            let behind = (0..at).filter(|&other| in_line(at, other)).map(|other| ends[other] + 10);
            let asked = behind.chain(is_struck(at).then_some(stroke)).fold(boxes[at].0, i32::max);
            ends.push(asked.min(furthest[at]));
        }
        let crushed = stage.carry(piston, (stroke, 0)).crushed;
        for (at, &(_, y, body)) in boxes.iter().enumerate() {
            stage.assert_within(body, (ends[at], y), 1e-9);
            let is_crushed = crushed.iter().any(|crush| crush.actor == body);
            assert_eq!(is_crushed, is_struck(at) && ends[at] < stroke, "seed {seed}, box {at}");
        }
    }
}
