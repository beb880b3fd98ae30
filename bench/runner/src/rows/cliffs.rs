//! Scenes that should cost about as much as a similar, easy one, which is the rival.

use std::hint::black_box;

use carom::{Body, Circle, SOLIDS, Vec2, Watch, World};
use scenes::{Contender, Rng, Round, Scene, Workload};

use super::crowd::{Crowd, shape};
use super::{CAROM, Row};
use crate::race::Race;

const COUNT: usize = 10_000;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("layouts/impact-column", || {
            Race::new(impacts(CAROM, Vec2::DOWN), COUNT).against(impacts("in a row", Vec2::RIGHT))
        }),
        Row::new("layouts/watched-layers", || watched_layers(Crowd::follow)),
        Row::new("layouts/watched-layers-swept", || watched_layers(Crowd::sweep)),
        Row::new("layouts/slowest-ray", || {
            Race::new(slowest_ray(CAROM, true), 1).against(slowest_ray("no build_index", false))
        }),
    ]
}

/// The first impact among balls in a line, which all move along it.
fn impacts(name: &str, direction: Vec2) -> Contender {
    let (mut world, mut rng) = (World::new(), Rng(3));
    let ball = Body::new(Circle::new(0.0, 0.0, 5.0).unwrap());
    let add = |i| world.add(ball.clone().position(direction * (16.0 * i as f64)), ()).unwrap();
    let balls: Vec<_> = (0..COUNT).map(add).collect();
    let deltas: Vec<_> = balls.iter().map(|_| direction * rng.between(-4.0, 4.0)).collect();
    Contender::repeating(name, 8, move || {
        world.first_impact(&balls, &deltas).unwrap().map_or(0, |impact| impact.a.index())
    })
}

/// A swarm spread over 40 layers, of which every pair is watched.
fn watched_layers(advance: fn(&mut Crowd, &Scene)) -> Race {
    let workload = Workload::named("swarm-10k").unwrap();
    let scene = workload.scene();
    let contender = |name: &str, layer_count: usize| {
        let (mut crowd, mut events) = (Crowd::new(&scene), Vec::new());
        let layer = |number: usize| crowd.world.layer(&format!("layer {number}")).unwrap();
        let layers: Vec<_> = (0..layer_count).map(layer).collect();
        for (&body, &layer) in crowd.handles.iter().zip(layers.iter().cycle()) {
            crowd.world.set_layer(body, layer).unwrap();
        }
        for (index, &a) in layers.iter().enumerate() {
            layers[index..].iter().for_each(|&b| crowd.world.watch(a, b, Watch::new()).unwrap());
        }
        Contender::following(name, &scene, workload.event_frames(), move |scene: &Scene| {
            advance(&mut crowd, scene);
            crowd.world.end_frame_into(&mut events);
            black_box(&events).len()
        })
    };
    Race::new(contender(CAROM, 40), scene.movers).against(contender("on one layer", 1))
}

/// The slowest of the first 100 rays in a new level of 100,000 solids.
fn slowest_ray(name: &str, builds_index: bool) -> Contender {
    let scene = Workload::named("swarm-100k").unwrap().scene();
    let mut level = World::new();
    for (&center, &half_size) in scene.centers.iter().zip(&scene.half_sizes) {
        level.add_solid(Body::new(shape(half_size, false)).position(center), ()).unwrap();
    }
    Contender::new(name, move || {
        let (mut world, mut rng, mut round) = (level.clone(), Rng(4), Round::default());
        if builds_index {
            world.build_index(SOLIDS);
        }
        for _ in 0..100 {
            let (origin, delta) = (rng.point(0.0, scene.side), Vec2::from(rng.direction()) * 1e3);
            round.lap(|| usize::from(world.raycast(origin, delta).first().is_some()));
        }
        Round { laps: round.laps.iter().copied().max().into_iter().collect(), ..round }
    })
}
