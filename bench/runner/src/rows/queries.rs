//! Rays among still bodies, and queries between moves.

use std::hint::black_box;

use carom::{Body, Vec2, World};
use scenes::{Contender, RayScene, Scene, Workload};

use super::crowd::{Crowd, shape};
use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    let rays = |name: &'static str, area| Row::new(name, move || rays(area).against_peers(name));
    vec![
        rays("queries/rays", RayScene::CROWDED),
        rays("queries/rays-sparse", RayScene::SPARSE),
        Row::new("queries/interleaved", interleaved),
    ]
}

fn rays(area_per_target: f64) -> Race {
    let (scene, mut world) = (RayScene::new(area_per_target), World::new());
    for target in &scene.targets {
        let body = Body::new(shape(target.half_size, target.is_circle));
        world.add(body.position(target.center), ()).unwrap();
    }
    let count = scene.rays.len();
    let carom = Contender::repeating(CAROM, RayScene::LAPS, move || {
        let hits = scene.rays.iter().filter_map(|ray| {
            let delta = Vec2::from(ray.direction) * RayScene::RAY_LENGTH;
            black_box(world.raycast(ray.origin, delta).first())
        });
        hits.count()
    });
    Race::new(carom, count).tolerance(1e-3)
}

/// Each body in turn is moved, and then asks what it overlaps.
fn interleaved() -> Race {
    let workload = Workload::named("swarm-10k").unwrap();
    let scene = workload.scene();
    let (Crowd { mut world, handles, .. }, mut found) = (Crowd::new(&scene), Vec::new());
    let carom =
        Contender::following(CAROM, &scene, workload.pair_frames(), move |scene: &Scene| {
            let mut count = 0;
            for (&handle, &center) in handles.iter().zip(&scene.centers) {
                world.set_position(handle, center).unwrap();
                world.body(handle).unwrap().overlapping().fill(&mut found);
                count += black_box(&found).len();
            }
            count
        });
    Race::new(carom, scene.movers).against_peers("queries/interleaved").tolerance(scene.tolerance())
}
