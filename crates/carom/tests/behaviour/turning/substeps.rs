//! Turning sweeps and their events against fine substeps, for every kind of shape on either side.

use std::f64::consts::TAU;

use carom::{
    Body, Boundary, EventKind, Mask, Motion, Placed, Rect, Shape, Vec2, Watch, World, distance,
    overlaps, sweep,
};
use fastrand::Rng;

use super::segment;
use crate::length::setting;
use crate::random::{any_shape, between, number, vector};
use crate::stage::{circle, rect, tiles};

const SUBSTEPS: u32 = 300;

/// Any shape, often a thin or a compound one, and often off its pivot.
pub fn turning_shape(rng: &mut Rng) -> Shape {
    let shape = match rng.u8(..12) {
        0 => rect(0, 0, number(rng, 5.0, 40.0), 0.01),
        1 => segment((0, 0), vector(rng, 30.0)),
        2 => circle(0, 0, [0.0, 0.05][rng.usize(..2)]),
        3 => tiles([&["#.", "/#"], &["\\.", ".#"]][rng.usize(..2)]),
        4 => Mask::from_fn(7, 6, |x, y| (x + y) % 3 == 0 || rng.bool()).unwrap().into(),
        5 if rng.u8(..4) == 0 => Boundary::new(Rect::new(-50.0, -50.0, 99.0, 99.0).unwrap()).into(),
        _ => any_shape(rng, 36.0),
    };
    if rng.bool() { shape.translated(vector(rng, 15.0)).unwrap() } else { shape }
}

pub fn any_turn(rng: &mut Rng) -> f64 {
    let most = [0.1, 2.0, 2.0, 2.5 * TAU][rng.usize(..4)];
    if rng.u8(..5) == 0 { TAU / 4.0 * f64::from(rng.i8(-5..6)) } else { between(rng, -most, most) }
}

#[derive(Debug)]
struct Party {
    shape: Shape,
    position: Vec2,
    angle: f64,
    motion: Motion,
}

impl Party {
    fn new(rng: &mut Rng, origin: Vec2) -> Self {
        let angle = if rng.bool() { 0.0 } else { between(rng, -TAU, TAU) };
        let shift = if rng.bool() { Vec2::ZERO } else { vector(rng, 50.0) };
        let (shape, position) = (turning_shape(rng), origin + vector(rng, 22.0));
        Self { shape, position, angle, motion: Motion::new(shift, any_turn(rng)) }
    }

    fn at(&self, time: f64) -> Placed<'_> {
        let position = self.position + self.motion.delta() * time;
        self.shape.at(position, self.angle + self.motion.turn() * time).unwrap()
    }
}

fn parties(seed: u64) -> (Party, Party) {
    let rng = &mut Rng::with_seed(seed);
    let origin = [Vec2::ZERO, Vec2::new(1e6 + 0.1, -3e5)][rng.usize(..2)];
    (Party::new(rng, origin), Party::new(rng, origin))
}

fn seeds(default: u64) -> impl Iterator<Item = u64> {
    let first = setting("CAROM_SOAK_SEED", 0) << 32;
    first..first + setting("CAROM_TURN_CASES", default)
}

fn times(until: f64) -> impl Iterator<Item = f64> {
    (0..=SUBSTEPS).map(move |step| until * f64::from(step) / f64::from(SUBSTEPS))
}

#[test]
fn a_sweep_hits_no_later_than_any_substep_and_where_the_shapes_touch() {
    let (mut hits, mut misses) = (0, 0);
    for seed in seeds(1500) {
        let (a, b) = parties(seed);
        let (other, found) = (b.at(0.0), sweep(&a.at(0.0), a.motion, &b.at(0.0)));
        assert_eq!(
            found.is_some_and(|hit| hit.started_inside),
            overlaps(&a.at(0.0), &other),
            "{seed}"
        );
        if found.is_some_and(|hit| hit.started_inside) {
            continue;
        }
        for time in times(found.map_or(1.0, |hit| hit.fraction)) {
            assert!(!overlaps(&a.at(time), &other), "{seed}: inside at {time}, before {found:?}");
        }
        let Some(hit) = found else {
            misses += 1;
            continue;
        };
        let (there, point) = (a.at(hit.fraction), circle(hit.point.x, hit.point.y, 0));
        for gap in [distance(&there, &other), distance(&point, &there), distance(&point, &other)] {
            assert!(gap < 1e-3, "{seed}: {gap} from {hit:?}");
        }
        assert!(distance(&there, &other) < 1e-6, "{seed}");
        let arm = hit.point - (a.position + a.motion.delta() * hit.fraction);
        let velocity = a.motion.delta() + Vec2::new(-arm.y, arm.x) * a.motion.turn();
        assert!(velocity.dot(hit.normal) < 0.1, "{seed}: it leaves at {hit:?}");
        hits += 1;
    }
    assert!(hits > 200 && misses > 200, "{hits} hits and {misses} misses");
}

#[test]
fn events_of_two_turning_bodies_agree_with_every_substep() {
    let mut visits = 0;
    for seed in seeds(500) {
        let (a, b) = parties(seed);
        let mut world = World::new();
        world.watch("a", "b", Watch::new()).unwrap();
        let bodies = [("a", &a), ("b", &b)].map(|(layer, party)| {
            let body = Body::new(&party.shape).position(party.position).angle(party.angle);
            (world.add_solid(body.layer(layer), ()).unwrap(), party.motion)
        });
        let began_inside = !world.end_frame().is_empty();
        for (body, motion) in bodies {
            world.move_and_carry(body, motion).unwrap();
        }
        let events = world.end_frame();
        visits += events.iter().filter(|event| event.kind == EventKind::Exit).count();
        for time in
            times(1.0).filter(|time| events.iter().all(|it| (it.fraction - time).abs() > 1e-5))
        {
            let last = events.iter().rfind(|event| event.fraction < time);
            let is_inside = last.map_or(began_inside, |event| event.kind == EventKind::Enter);
            let (a, b) = (a.at(time), b.at(time));
            // A parting so brief that the gap stays under a thousandth of their size may go unreported.
            let agrees = if is_inside { distance(&a, &b) < 0.05 } else { !overlaps(&a, &b) };
            assert!(agrees, "{seed}: inside is not {is_inside} at {time}");
        }
        for event in events {
            let gap = distance(&a.at(event.fraction), &b.at(event.fraction));
            assert!(gap < 1e-5, "{seed}: {gap} apart at {event:?}");
        }
    }
    assert!(visits > 100, "{visits}");
}
