//! Who plays each row, with the settings that made each peer fastest there.

use scenes::{Contender, Duels, Kind, Level, RayScene, Workload};

use crate::{
    box2d, box2d_frames, box2d_narrow, broccoli, grid, packed_index, parry, parry_narrow, rapier,
    static_index, visibility,
};

const PACKED_INDEX: &str = "packed_spatial_index";

pub fn for_row(row: &str) -> Option<Vec<Contender>> {
    match row.split_once('/')? {
        ("frames", name) => box2d_frames::enter(name).map(|box2d| vec![box2d]),
        ("pairs", name) => Workload::named(name).map(pairs),
        ("events", name) => Workload::named(name).map(events),
        ("queries", "rays") => Some(rays(RayScene::CROWDED)),
        ("queries", "rays-sparse") => Some(rays(RayScene::SPARSE)),
        ("queries", "interleaved") => Workload::named("swarm-10k").map(interleaved),
        ("narrow", name) => Duels::named(name)
            .map(|duels| vec![parry_narrow::enter(&duels), box2d_narrow::enter(&duels)]),
        ("moves", "characters") => Some(vec![
            Contender::repeating("rapier2d", 1, rapier::characters(Level::generate())),
            Contender::repeating("Box2D", 1, box2d::characters(Level::generate())),
        ]),
        ("sight", "visibility") => Some(vec![visibility::enter()]),
        ("rollback", "snapshot") => Some(rapier::rollbacks()),
        _ => None,
    }
}

fn pairs(workload: Workload) -> Vec<Contender> {
    const STATIC_INDEX: &str = "static_aabb2d_index";
    let (scene, frames) = (&workload.scene(), workload.pair_frames());
    let rebuild_every = workload.rebuild_every();
    let mut contenders = match scene.kind {
        Kind::Sleepy => vec![
            Contender::following(STATIC_INDEX, scene, frames, static_index::sleepy_pairs(scene)),
            Contender::following("parry2d", scene, frames, parry::sleepy_pairs(scene)),
        ],
        Kind::Bullets => vec![
            Contender::following(STATIC_INDEX, scene, frames, static_index::bullet_pairs()),
            Contender::following(
                "parry2d",
                scene,
                frames,
                parry::bullet_pairs(scene, rebuild_every),
            ),
        ],
        _ => vec![
            Contender::following("parry2d", scene, frames, parry::pairs(scene, rebuild_every)),
            Contender::following("broccoli", scene, frames, broccoli::pairs(scene)),
        ],
    };
    // Strays leave all the other bodies on one point of its Hilbert curve, and a round takes minutes.
    if !matches!(scene.kind, Kind::Sleepy | Kind::Bullets | Kind::Strays) {
        contenders.push(Contender::following(PACKED_INDEX, scene, frames, packed_index::pairs()));
    }
    if matches!(scene.kind, Kind::Swarm | Kind::Dense | Kind::Churn) {
        contenders.push(
            Contender::following(grid::NAME, scene, frames, grid::pairs(scene)).into_reference(),
        );
    }
    contenders
}

fn events(workload: Workload) -> Vec<Contender> {
    let (scene, frames) = (&workload.scene(), workload.event_frames());
    let is_lopsided = matches!(scene.kind, Kind::Sleepy | Kind::Bullets);
    let pixels_per_unit = match scene.kind {
        Kind::Mixed => 256.0,
        _ if is_lopsided => 128.0,
        _ => 32.0,
    };
    let rapier = rapier::events(scene, pixels_per_unit);
    let mut contenders = vec![Contender::following("rapier2d", scene, frames, rapier)];
    // With more sensors than this Box2D takes several times as long as rapier, and most of the run.
    if is_lopsided || scene.count() <= 10_000 {
        contenders.push(Contender::following("Box2D", scene, frames, box2d::events(scene)));
    }
    contenders
}

fn rays(area_per_target: f64) -> Vec<Contender> {
    let (scene, is_sparse) = (RayScene::new(area_per_target), area_per_target >= RayScene::SPARSE);
    vec![
        Contender::repeating("parry2d", RayScene::LAPS, parry::rays(&scene)),
        Contender::repeating(PACKED_INDEX, RayScene::LAPS, packed_index::rays(scene, is_sparse)),
    ]
}

fn interleaved(workload: Workload) -> Vec<Contender> {
    let (scene, frames) = (&workload.scene(), workload.pair_frames());
    let parry = parry::interleaved(scene, workload.rebuild_every());
    vec![
        Contender::following("parry2d", scene, frames, parry),
        Contender::following(grid::NAME, scene, frames, grid::interleaved(scene)).into_reference(),
    ]
}
