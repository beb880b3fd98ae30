//! Move every body that moves, then list the pairs.

use std::hint::black_box;

use scenes::{Contender, Kind, Scene, WORKLOADS, Workload};

use super::crowd::Crowd;
use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    let row = |name: &str, workload: Workload, offset: f64| {
        Row::new(format!("pairs/{name}"), move || race(workload, offset))
    };
    let mut rows: Vec<_> =
        WORKLOADS.iter().map(|&workload| row(workload.name, workload, 0.0)).collect();
    rows.extend(Workload::named("swarm-100k").map(|workload| row("far", workload, 1e9)));
    rows
}

/// The peers play at the origin, whatever carom's offset.
fn race(workload: Workload, offset: f64) -> Race {
    let scene = workload.scene().moved(offset);
    let (mut crowd, mut pairs) = (Crowd::new(&scene), Vec::new());
    let carom =
        Contender::following(CAROM, &scene, workload.pair_frames(), move |scene: &Scene| {
            crowd.follow(scene);
            let (query, [first, second]) = (crowd.world.pairs(), crowd.layers);
            match scene.kind {
                Kind::Sleepy => query.between(first, first | second).fill(&mut pairs),
                Kind::Bullets => query.between(first, second).fill(&mut pairs),
                _ => query.fill(&mut pairs),
            }
            black_box(&pairs).len()
        });
    let row = format!("pairs/{}", workload.name);
    Race::new(carom, scene.movers).against_peers(&row).tolerance(scene.tolerance())
}
