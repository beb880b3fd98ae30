//! Swept events against an oracle that places the bodies at many moments of the frame.

use carom::{Body, EventKind, Handle, Layers, Shape, Vec2, Watch, World, overlaps};
use fastrand::Rng;

use super::script::{pick, shape, vector};

struct Traveller {
    body: Handle,
    shape: Shape,
    angle: f64,
    corners: Vec<Vec2>,
}

impl Traveller {
    fn at(&self, fraction: f64) -> carom::Placed<'_> {
        let legs = || self.corners.windows(2).map(|leg| (leg[0], leg[1] - leg[0]));
        let mut left = fraction * legs().map(|(_, delta)| delta.length()).sum::<f64>();
        let position = legs().find_map(|(from, delta)| {
            let share = left / delta.length();
            left -= delta.length();
            (share <= 1.0).then(|| from + delta * share)
        });
        self.shape.at(position.unwrap_or(self.corners[self.corners.len() - 1]), self.angle).unwrap()
    }
}

#[test]
fn between_its_events_a_pair_is_what_they_say_whatever_the_order_of_the_moves() {
    let (mut count, mut inside_samples) = (0, 0);
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::new();
        world.watch("default", "default", Watch::new()).unwrap();
        // With few movers the still bodies are found through the index, and long moves have planks.
        let (movers, reach) = (pick(rng, &[2, 12]), pick(rng, &[10, 60, 400]));
        let travellers = (0..12).map(|index| {
            let (shape, angle, start) = (shape(rng), pick(rng, &[0.0, 0.0, 2.0]), vector(rng, 40));
            let body = Body::new(&shape).angle(angle).position(start).blocked_by(Layers::NONE);
            let mut corners = vec![start];
            for leg in 0..if index < movers { rng.u8(1..4).into() } else { 0 } {
                corners.push(corners[leg] * 0.5 + vector(rng, reach));
            }
            Traveller { body: world.add(body, ()).unwrap(), shape, angle, corners }
        });
        let travellers: Vec<Traveller> = travellers.collect();
        let before = world.end_frame();

        let play = |mut world: World, order: &mut dyn Iterator<Item = &Traveller>| {
            for Traveller { body, corners, .. } in order {
                corners.windows(2).for_each(|leg| _ = world.move_and_stop(*body, leg[1] - leg[0]));
            }
            world.end_frame()
        };
        let events = play(world.clone(), &mut travellers.iter());
        assert_eq!(events, play(world, &mut travellers.iter().rev()));
        count += events.len();

        for (index, a) in travellers.iter().enumerate() {
            for b in &travellers[index + 1..] {
                let is_ours = |event: &&carom::Event| (event.a, event.b) == (a.body, b.body);
                let ours: Vec<_> = events.iter().filter(is_ours).collect();
                let was_inside = before.iter().any(|event| is_ours(&event));
                // The middle of each span finds false events, and the even steps missing ones.
                let middles = ours.windows(2).map(|two| (two[0].fraction + two[1].fraction) / 2.0);
                for time in middles.chain((0..40).map(|step| (f64::from(step) + 0.43) / 40.0)) {
                    if ours.iter().all(|event| (event.fraction - time).abs() > 1e-5) {
                        let last = ours.iter().rfind(|event| event.fraction < time);
                        let is_inside = last.map_or(was_inside, |it| it.kind == EventKind::Enter);
                        let truth = overlaps(&a.at(time), &b.at(time));
                        assert_eq!(is_inside, truth, "seed {seed} at {time}: {ours:#?}");
                        inside_samples += usize::from(truth);
                    }
                }
            }
        }
    }
    assert!(count > 3000 && inside_samples > 10_000, "{count} events, {inside_samples} samples");
}
