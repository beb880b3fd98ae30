//! Move every body that moves, then end the frame and take its enters and exits.

use std::hint::black_box;

use carom::Watch;
use scenes::{Contender, Kind, Scene, WORKLOADS, Workload};

use super::crowd::Crowd;
use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    let row = |&workload: &Workload| {
        Row::new(format!("events/{}", workload.name), move || race(workload, Crowd::follow))
    };
    let mut rows: Vec<_> = WORKLOADS.iter().map(row).collect();
    // Only carom sees the pairs that meet and part between two frames, so it has more events.
    rows.extend(Workload::named("swarm-10k").map(|workload| {
        Row::new("events/swarm-10k-swept", move || race(workload, Crowd::sweep).tolerance(0.1))
    }));
    rows
}

fn race(workload: Workload, advance: fn(&mut Crowd, &Scene)) -> Race {
    let scene = workload.scene();
    let (mut crowd, mut events) = (Crowd::new(&scene), Vec::new());
    let [first, second] = crowd.layers;
    let watched: &[_] = match scene.kind {
        Kind::Sleepy => &[first, second],
        Kind::Bullets => &[second],
        _ => &[first],
    };
    watched.iter().for_each(|&other| crowd.world.watch(first, other, Watch::new()).unwrap());
    let carom =
        Contender::following(CAROM, &scene, workload.event_frames(), move |scene: &Scene| {
            advance(&mut crowd, scene);
            crowd.world.end_frame_into(&mut events);
            black_box(&events).len()
        });
    let row = format!("events/{}", workload.name);
    Race::new(carom, scene.movers).against_peers(&row).tolerance(scene.tolerance())
}
