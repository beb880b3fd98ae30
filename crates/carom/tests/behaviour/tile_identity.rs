//! Tiles have names, ids and properties, and a map of different tiles is still one shape.

use std::hash::{BuildHasher, RandomState};

use carom::{
    Body, Circle, Polygon, Rect, Shape, Snapshot, Tile, TileMap, Value, Walk, World, overlaps,
};

fn ice() -> Tile {
    Tile::full().named("ice").with_id(1).with_properties([("friction", 0.1.into())]).unwrap()
}

/// Two cells of stone, and then two of ice.
fn floor() -> TileMap {
    let mut map = TileMap::new((16, 16)).unwrap();
    for column in 0..4 {
        let tile = if column < 2 { Tile::full().named("stone") } else { ice() };
        map.set((column, 1), Some(&tile)).unwrap();
    }
    map
}

#[test]
fn a_walker_crosses_from_stone_to_ice_with_no_seam() {
    let mut world = World::new();
    world.add_solid(floor(), ()).unwrap();
    let hero = Body::new(Rect::new(-4.0, -8.0, 8.0, 8.0).unwrap()).position((8.5, 16.0));
    let hero = world.add_actor(hero, ()).unwrap();
    for step in 1..40 {
        let made = world.move_and_walk(hero, (1, 2), Walk::new()).unwrap();
        let x = 8.5 + f64::from(step);
        assert_eq!((made.position(), made.on_wall()), ((x, 16.0).into(), false));
        // With a foot on each, the wider contact decides, which other tests cover.
        if (x - 32.0).abs() > 4.0 {
            assert_eq!(
                made.floor().unwrap().tile(&world).unwrap().name(),
                if x < 32.0 { "stone" } else { "ice" }
            );
        }
    }
    assert!(world.raycast((32, 0), (0, 40)).first().is_some_and(|hit| hit.point.y == 16.0));
}

#[test]
fn tiles_differ_by_name_id_and_properties_and_keep_them_when_changed() {
    let others = [
        ice().named("snow"),
        ice().with_id(2),
        ice().with_properties([("a", Value::Null)]).unwrap(),
    ];
    assert!(others.iter().all(|other| *other != ice() && other.is_full()));
    assert_eq!(Tile::full().named(""), Tile::full());
    let map = floor();
    let (flipped, inflated) = (map.flipped(true, false), map.inflated(1.0).unwrap());
    let changed = [ice().one_way((0, -1)).unwrap(), Tile::full().with(&ice())];
    for tile in changed.iter().chain(flipped.get((-3, 1))).chain(inflated.get((2, 1))) {
        assert_eq!(
            (tile.name(), tile.id(), tile.properties()["friction"].as_f64()),
            ("ice", Some(1), Some(0.1))
        );
    }
    assert!(Tile::full().with_properties([("a", f64::NAN.into())]).is_err());
    assert!(Tile::full().with_properties([("a", 1.into()), ("a", 2.into())]).is_err());
}

#[test]
fn bytes_snapshots_and_the_checksum_keep_them() {
    let shape = Shape::from(floor());
    assert_eq!(Shape::from_bytes(&shape.to_bytes()).unwrap(), shape);

    let mut world = World::new();
    let ground = world.add_solid(floor(), ()).unwrap();
    let (bytes, checksum) = (world.snapshot().to_bytes(), world.checksum());
    world.set_tile(ground, (2, 1), Some(&ice().named("water"))).unwrap();
    assert_ne!(world.checksum(), checksum);
    world.restore(&Snapshot::from_bytes(&bytes).unwrap());
    assert_eq!(
        (world.checksum(), world.body(ground).unwrap().tile((2, 1))),
        (checksum, Some(&ice()))
    );
}

#[test]
fn tiles_in_gives_the_overlapped_cells_row_by_row() {
    let map = TileMap::from_rows(["###", "##/"], (16, 16)).unwrap();
    let cells = |x, y, width, height| {
        Vec::from_iter(map.tiles_in(&Rect::new(x, y, width, height).unwrap()).iter().map(|it| it.0))
    };
    assert_eq!(cells(12.0, 16.0, 8.0, 4.0), [(0, 1), (1, 1)]);
    assert_eq!(cells(20.0, 12.0, 16.0, 8.0), [(1, 0), (2, 0), (1, 1)]);
    assert_eq!(cells(0.0, -8.0, 48.0, 8.0), []);
}

#[test]
fn tiles_in_agrees_with_a_map_of_each_cell_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut number = |most: f64| random.f64() * most;
    let wide = Tile::new([Circle::new(8.0, 8.0, 14.0).unwrap()]).unwrap();
    let mut map = TileMap::from_rows(["#./-#", ".#\\..", "##.#/"], (16, 16)).unwrap();
    map.set((3, 1), Some(&wide)).unwrap();
    let mut found = 0;
    for _ in 0..200 {
        let (position, angle) = ((number(9.0), number(9.0)), number(0.5));
        let mut world = World::new();
        let ground = world.add(Body::new(map.clone()).position(position).angle(angle), ()).unwrap();
        let probe =
            Polygon::new([(0.0, 0.0), (1.0 + number(40.0), 0.0), (0.0, 1.0 + number(40.0))])
                .unwrap();
        let probe = Shape::from(probe).translated((number(70.0), number(50.0))).unwrap();
        let expected = Vec::from_iter(map.cells().filter(|(cell, tile)| {
            let mut alone = TileMap::new((16, 16)).unwrap();
            alone.set(*cell, Some(tile)).unwrap();
            overlaps(&probe, &alone.at(position, angle).unwrap())
        }));
        assert_eq!(world.body(ground).unwrap().tiles_in(&probe), expected);
        found += expected.len();
    }
    assert!(found > 200);
}

/// Full tiles as a level has them: with a name and an id, with another id, and with no id.
fn imported() -> [Tile; 3] {
    [ice(), ice().with_id(2), Tile::full().named("#")].map(|tile| tile.imported())
}

#[test]
fn imported_tiles_and_their_maps_compare_and_hash_by_their_shapes() {
    let hasher = RandomState::new();
    let mut map = TileMap::new((16, 16)).unwrap();
    for (column, tile) in (0..).zip(imported()) {
        assert_eq!((&tile, hasher.hash_one(&tile)), (&Tile::full(), hasher.hash_one(Tile::full())));
        assert_eq!(tile.one_way((0, -1)), Tile::full().one_way((0, -1)));
        assert!(tile != ice() && Ok(&tile) != tile.one_way((0, -1)).as_ref());
        map.set((column, 0), Some(&tile)).unwrap();
    }
    assert_eq!(map, TileMap::from_rows(["###"], (16, 16)).unwrap());
    assert_ne!(map, TileMap::from_rows(["##-"], (16, 16)).unwrap());
}

#[test]
fn equal_imported_tiles_stay_distinct_in_maps_snapshots_and_the_checksum() {
    let plain = TileMap::from_rows(["##"], (16, 16)).unwrap();
    let mut world = World::new();
    let grounds = imported().map(|tile| {
        let ground = world.add_solid(plain.clone(), ()).unwrap();
        for tile in imported().iter().chain([&tile]) {
            let before = world.body(ground).unwrap().tile((0, 0)).unwrap().checksum();
            let checksum = world.checksum();
            world.set_tile(ground, (0, 0), Some(tile)).unwrap();
            assert_eq!(world.checksum() == checksum, tile.checksum() == before);
        }
        ground
    });
    let checksum = world.checksum();
    world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!(world.checksum(), checksum);
    let tiles = grounds.map(|ground| world.body(ground).unwrap().tile((0, 0)).unwrap());
    assert_eq!(
        tiles.map(|tile| (tile.name(), tile.id())),
        [("ice", Some(1)), ("ice", Some(2)), ("#", None)]
    );
    assert_eq!(tiles, [&Tile::full(); 3]);
}
