//! Watches that share one pair search, against each watch in a world of its own.

use carom::{Body, Circle, Event, Handle, Shape, Watch, World};
use fastrand::Rng;

use super::rect;
use super::script::vector;

const LAYERS: [&str; 9] = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];

/// The events of each frame. What the bodies do depends only on the seed.
fn play(seed: u64, watches: &[(usize, usize)]) -> Vec<Vec<Event>> {
    let (rng, mut world) = (&mut Rng::with_seed(seed), World::with_layers(LAYERS).unwrap());
    // The first sweep of a watched body begins the frame, so all the worlds begin it here.
    for &(a, b) in watches {
        let options = Watch::new().priority([0, 1, -1000][a % 3]).once(b == 2);
        world.watch(LAYERS[a], LAYERS[b], options).unwrap();
    }
    world.end_frame();
    let (side, swept_layers) = ([30, 150][seed as usize % 2], [0, 3, 9][seed as usize % 3]);
    let add = |world: &mut World, rng: &mut Rng| {
        let (layer, round) = (rng.usize(..LAYERS.len()), Circle::new(0.0, 0.0, 9.0).unwrap());
        let shape: Shape =
            if rng.bool() { round.into() } else { rect(0.0, 0.0, 16.0, 12.0).into() };
        let body = Body::new(shape).layer(LAYERS[layer]).position(vector(rng, side));
        (world.add(body, ()).unwrap(), layer)
    };
    let mut bodies: Vec<(Handle, usize)> = (0..180).map(|_| add(&mut world, rng)).collect();
    let frame = |frame: usize| {
        for entry in bodies.iter_mut().step_by(1 + frame % 2 * 16) {
            let (body, layer) = *entry;
            match rng.u8(..12) {
                0 => {
                    world.remove(body).unwrap();
                    *entry = add(&mut world, rng);
                }
                1 => world.set_position(body, vector(rng, side)).unwrap(),
                choice if layer < swept_layers => {
                    world
                        .move_and_stop(body, vector(rng, if choice == 2 { 90 } else { 5 }))
                        .unwrap();
                }
                _ => {}
            }
        }
        world.end_frame()
    };
    (0..4).map(frame).collect()
}

#[test]
fn each_of_many_watches_has_the_events_that_it_would_have_alone() {
    let summary =
        |event: &Event| (event.kind, event.a.to_bits(), event.b.to_bits(), event.fraction);
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let all = (0..LAYERS.len()).flat_map(|a| (0..LAYERS.len()).map(move |b| (a, b)));
        let watches: Vec<_> = all.filter(|_| rng.u8(..3) > 0).collect();
        let together = play(seed, &watches);
        assert!(together[2].len() > 20);
        for frame in &together {
            assert!(frame.is_sorted_by_key(|it| (-it.priority, it.fraction, it.a, it.b)));
        }
        for &watch in watches.iter().step_by(3) {
            let world: World = World::with_layers(LAYERS).unwrap();
            let layer = |index: usize| world.layers().find(|it| it.1 == LAYERS[index]).unwrap().0;
            for (alone, together) in play(seed, &[watch]).iter().zip(&together) {
                let own =
                    together.iter().filter(|it| it.layers == (layer(watch.0), layer(watch.1)));
                assert!(own.map(summary).eq(alone.iter().map(summary)), "seed {seed}, {watch:?}");
            }
        }
    }
}
