use carom::{Body, SOLIDS, Tile, TileMap, Vec2, World};

use crate::stage::{circle, rect, stages, tiles};

#[test]
fn a_small_body_in_a_long_one_is_paired() {
    for mut stage in stages() {
        let (platform, small) = (stage.solid(rect(0, 0, 400, 32)), stage.boxed(10, 10, 2, 2));
        let pairs = stage.world.pairs().all();
        assert!(pairs == [(platform, small)] || pairs == [(small, platform)]);
    }
}

#[test]
fn a_body_is_named_once() {
    for mut stage in stages() {
        let (body, map) = (stage.boxed(28, 28, 8, 8), stage.solid(tiles(&["####", "####"])));
        assert_eq!(
            stage.world.overlapping(&stage.frame.shape(&rect(0, 0, 64, 64))).all(),
            [body, map]
        );
        let hits =
            stage.world.raycast(stage.frame.point((-10, 30)), stage.frame.vector((100, 0))).all();
        assert_eq!(hits.iter().map(|hit| hit.body).collect::<Vec<_>>(), [map, body]);
    }
}

#[test]
fn a_query_sees_a_move_at_once() {
    for mut stage in stages() {
        let body = stage.boxed(0, 0, 10, 10);
        stage.teleport(body, (500, 300));
        let hit =
            stage.world.raycast(stage.frame.point((505, 0)), stage.frame.vector((0, 600))).first();
        stage.frame.assert_near(hit.unwrap().fraction, 0.5);
    }
}

#[test]
fn a_hit_names_the_cell_and_sees_edits() {
    let mut world = World::new();
    let map = world.add_solid(TileMap::new((16, 16)).unwrap(), ()).unwrap();
    let cell =
        |world: &World| world.raycast((-0.5, -100), (0, 200)).first().and_then(|hit| hit.cell);
    assert_eq!(cell(&world), None);
    assert_eq!(world.nearest((0, 0)).first(), None);
    world.set_tile(map, (-1, 2), Some(&Tile::full())).unwrap();
    world.set_tile(map, (-1, -3), Some(&Tile::full())).unwrap();
    assert_eq!(cell(&world), Some((-1, -3)));
    world.set_tile(map, (-1, -3), None).unwrap();
    assert_eq!(cell(&world), Some((-1, 2)));
}

#[test]
fn equal_fractions_go_to_the_lower_handle() {
    for shapes in [[circle(15, 0, 5), rect(10, -5, 5, 10)], [rect(10, -5, 5, 10), circle(15, 0, 5)]]
    {
        let mut world = World::new();
        let bodies = shapes.map(|shape| world.add(shape, ()).unwrap());
        assert_eq!(world.raycast((0, 0), (20, 0)).first().unwrap().body, bodies[0]);
        assert_eq!(world.nearest((0, 0)).first(), Some(bodies[0]));
    }
}

#[test]
fn layers_and_solids_narrow_a_query() {
    let mut world = World::new();
    let coin = world.add(Body::new(circle(0, 0, 5)).layer("coin"), ()).unwrap();
    let wall = world.add_solid(Body::new(circle(0, 0, 5)).layer("wall"), ()).unwrap();
    let on = |names: &[&str]| world.find_layers(names).unwrap();
    assert_eq!(world.at_point((0, 0)).layers(on(&["coin"])).all(), [coin]);
    assert_eq!(world.at_point((0, 0)).layers(SOLIDS).all(), [wall]);
    assert_eq!(world.at_point((0, 0)).layers(SOLIDS | on(&["coin"])).ignore(&[wall]).all(), [coin]);
    assert!(!world.at_point((0, 0)).layers(on(&["unknown"])).any());
    assert_eq!(world.at_point((0, 0)).layers(SOLIDS).layers(on(&["coin"])).all(), [coin]);
    assert_eq!(world.pairs().between(SOLIDS, on(&["coin"])).all(), [(wall, coin)]);
    world.set_enabled(wall, false).unwrap();
    assert_eq!(world.at_point((0, 0)).all(), [coin]);
}

#[test]
fn a_boundary_keeps_bodies_in() {
    let mut world = World::new();
    world.add_boundary(carom::Rect::new(0.0, 0.0, 800.0, 600.0).unwrap(), ()).unwrap();
    let ball = world.add(Body::new(circle(0, 0, 10)).position((795, 300)), ()).unwrap();
    let slide = carom::Slide::new();
    assert_eq!(
        world.move_and_slide(ball, (0, 0), slide).unwrap().position(),
        Vec2::new(790.0, 300.0)
    );
    assert_eq!(
        world.move_and_slide(ball, (-1e9, 1e9), slide).unwrap().position(),
        Vec2::new(10.0, 590.0)
    );
    assert!(world.pairs().all().is_empty());
}

#[test]
fn retain_removes_by_data_and_a_world_can_be_shared() {
    fn shared<W: Clone + Send + Sync>(world: &W) -> W {
        world.clone()
    }
    let mut world = World::new();
    let bodies: Vec<_> = (0..6).map(|number| world.add(circle(0, 0, 1), number).unwrap()).collect();
    let copy = shared(&world);
    world.retain(|body| body.data() % 2 == 0);
    assert_eq!(world.at_point((0, 0)).all(), [bodies[0], bodies[2], bodies[4]]);
    assert_eq!(copy.at_point((0, 0)).all(), bodies);
}
