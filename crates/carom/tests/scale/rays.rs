//! The shortcut for a ray's first hit against the full search, which `all` always makes.

use carom::{Body, Rect, Vec2};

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
