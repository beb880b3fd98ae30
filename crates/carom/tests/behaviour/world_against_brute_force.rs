//! A world under random edits answers as a plain list of shapes does.

use carom::{Body, Handle, Layers, SOLIDS, Vec2, World, distance, overlaps, sweep};
use fastrand::Rng;

use crate::random::{any_shape, between, vector};
use crate::stage::{rect, tiles};

const LAYERS: [&str; 3] = ["a", "b", "c"];

fn edit(world: &mut World, rng: &mut Rng, home: Vec2) {
    let bodies: Vec<Handle> = world.bodies().map(|body| body.handle()).collect();
    let (place, layer) = (home + vector(rng, 150.0), LAYERS[rng.usize(..3)]);
    let angle = if rng.bool() { 0.0 } else { between(rng, -4.0, 4.0) };
    let shape = if rng.u8(..20) == 0 { tiles(&["#./", "-##"]) } else { any_shape(rng, 40.0) };
    match (rng.u8(..12), rng.choice(bodies)) {
        (0, Some(body)) => drop(world.remove(body).unwrap()),
        (1, Some(body)) => world.set_enabled(body, rng.bool()).unwrap(),
        (2, Some(body)) => world.set_layer(body, layer).unwrap(),
        (3, Some(body)) => world.set_shape(body, shape).unwrap(),
        (4, Some(body)) => world.set_angle(body, angle).unwrap(),
        (5, Some(body)) => drop(world.move_and_stop(body, vector(rng, 30.0)).unwrap()),
        (6..=9, Some(body)) => world.set_position(body, place).unwrap(),
        (kind, _) => {
            let body = Body::new(shape).position(place).angle(angle).layer(layer);
            if kind == 10 { world.add_solid(body, ()) } else { world.add(body, ()) }.unwrap();
        }
    }
}

fn check(world: &World, rng: &mut Rng, home: Vec2) {
    let some = world.find_layers([LAYERS[rng.usize(..3)]]).unwrap();
    let layers = [Layers::ALL, SOLIDS, some, some | SOLIDS][rng.usize(..4)];
    let ignored: Vec<Handle> =
        world.bodies().map(|body| body.handle()).filter(|_| rng.u8(..9) == 0).collect();
    let on = |layers: Layers| {
        world.bodies().filter(move |body| {
            let is_solid = body.kind() == carom::BodyKind::Solid;
            body.enabled() && (layers.contains(body.layer()) || layers.has_solids() && is_solid)
        })
    };
    let listed = || on(layers).filter(|body| !ignored.contains(&body.handle()));
    // Off the whole numbers, so that no two bodies make a seam for the sweep.
    let point = home + vector(rng, 150.0) + Vec2::new(0.137, 0.291);
    let shape =
        if rng.bool() { any_shape(rng, 60.0) } else { rect(0, 0, 0, 0) }.translated(point).unwrap();

    let query = world.overlapping(&shape).layers(layers).ignore(&ignored);
    let expected: Vec<_> =
        listed().filter(|body| overlaps(&shape, body)).map(|body| body.handle()).collect();
    assert_eq!((query.first(), query.any()), (expected.first().copied(), !expected.is_empty()));
    assert_eq!(query.all(), expected);

    let holds = |body: &carom::BodyRef<()>| carom::AsShape::placed(body).contains(point);
    let expected: Vec<_> = listed().filter(holds).map(|body| body.handle()).collect();
    assert_eq!(world.at_point(point).layers(layers).ignore(&ignored).all(), expected);

    let dot = rect(point.x, point.y, 0, 0);
    let mut expected: Vec<_> =
        listed().map(|body| (distance(&dot, &body), body.handle())).collect();
    expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let query = world.nearest(point).layers(layers).ignore(&ignored);
    assert_eq!(query.first(), expected.first().map(|near| near.1));
    let near: Vec<_> = expected.iter().filter(|near| near.0 <= 40.0).map(|near| near.1).collect();
    assert_eq!(query.within(40.0).all(), near);

    let delta = vector(rng, 200.0);
    let hit_on =
        |body: carom::BodyRef<()>| Some((sweep(&shape, delta, &body)?.fraction, body.handle()));
    let mut expected: Vec<_> = listed().filter_map(hit_on).collect();
    expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let query = world.sweep(&shape, delta).layers(layers).ignore(&ignored);
    assert_eq!(
        query.all().iter().map(|hit| (hit.fraction, hit.body)).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(query.any(), !expected.is_empty());

    let ordered = |(a, b): (Handle, Handle)| (a.min(b), a.max(b));
    let mut expected = Vec::new();
    for a in on(layers) {
        let partners = on(some).filter(|b| a.handle() != b.handle() && overlaps(&a, b));
        expected.extend(partners.map(|b| ordered((a.handle(), b.handle()))));
    }
    expected.sort();
    expected.dedup();
    let mut found: Vec<_> =
        world.pairs().between(layers, some).all().into_iter().map(ordered).collect();
    found.sort();
    assert_eq!(found, expected);
}

#[test]
fn every_query_agrees_after_every_edit() {
    for (seed, home) in [(1, Vec2::ZERO), (2, Vec2::new(3e7, -5e7))] {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        for _ in 0..900 {
            edit(&mut world, &mut rng, home);
            check(&world, &mut rng, home);
        }
        assert!(world.len() > 40);
    }
}
