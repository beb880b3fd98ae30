//! The shortcut for a ray's first hit against the full search, which `all` always makes.

use carom::{Body, Circle, Mask, Polygon, Rect, Shape, TileMap, Vec2, World};

use crate::crowd::{Crowd, any_shape, point, rect_or_circle};

#[test]
fn the_first_hit_has_the_same_bits_either_way() {
    let corners = [Vec2::ZERO, Vec2::new(-5e7, 1e6), Vec2::new(1e13, 1e13)];
    for (corner, shape) in corners.into_iter().zip([rect_or_circle, any_shape, rect_or_circle]) {
        let Crowd { mut world, mut rng, side, .. } = Crowd::new(400, corner, shape);
        for _ in 0..300 {
            let cell = Vec2::new(rng.u8(..30).into(), rng.u8(..30).into()) * 8.0;
            let tile = Body::new(Rect::new(0.0, 0.0, 8.0, 8.0).unwrap());
            world.add(tile.position(corner + cell), ()).unwrap();
        }
        let mut hits = 0;
        for _ in 0..8000 {
            let (origin, way) =
                (corner + point(&mut rng, side), point(&mut rng, 200.0) - point(&mut rng, 200.0));
            let deltas = [
                way,
                Vec2::new(way.x, 0.0),
                Vec2::new(0.0, way.y),
                Vec2::new(way.x, way.x),
                way * 0.0,
            ];
            let ray = world.raycast(origin, deltas[rng.usize(..deltas.len())]);
            assert_eq!(
                format!("{:?}", ray.first()),
                format!("{:?}", ray.all().first()),
                "from {origin}"
            );
            hits += usize::from(ray.any());
        }
        assert!((2000..7000).contains(&hits));
    }
}

#[test]
fn it_has_the_same_bits_in_maps_masks_and_concave_polygons() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut row = || {
        (0..80)
            .map(|_| char::from(*rng.choice(b"..............##/\\-").unwrap()))
            .collect::<String>()
    };
    let map = TileMap::from_rows((0..80).map(|_| row()), (4, 4)).unwrap();
    let disc = Mask::from_shape(&Circle::new(160.0, 160.0, 50.0).unwrap()).unwrap();
    let teeth = (0..20).map(|at| (16 * at, 150 + 16 * (at % 2)));
    let comb = Polygon::new(teeth.chain([(304, 200), (0, 200)])).unwrap();
    let shapes: [Shape; 4] = [
        map.rotated(0.2).unwrap().into(),
        map.into(),
        disc.with_smoothing(3).unwrap().into(),
        comb.into(),
    ];
    for shape in shapes {
        let (mut world, mut hits) = (World::new(), 0);
        world.add_solid(shape, ()).unwrap();
        for _ in 0..2000 {
            let mut number = || [rng.f64() * 320.0, f64::from(rng.u16(..80) * 4)][rng.usize(..2)];
            let (origin, target) = (Vec2::new(number(), number()), Vec2::new(number(), number()));
            let way = target - origin;
            let deltas =
                [way, Vec2::new(way.x, 0.0), Vec2::new(0.0, way.y), Vec2::new(way.x, -way.x)];
            let ray = world.raycast(origin, deltas[rng.usize(..4)]);
            assert_eq!(ray.first().as_ref(), ray.all().first(), "from {origin}");
            hits += usize::from(ray.first().is_some());
        }
        assert!(hits > 300, "{hits}");
    }
}
