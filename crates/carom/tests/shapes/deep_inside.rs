//! Queries that begin deep inside a shape of many pieces, which trade exactness for a bounded cost.

use carom::{Circle, Mask, Polygon, TileMap, Vec2, contact, distance, overlaps, raycast};

#[test]
fn a_ray_inside_a_large_map_points_out_of_an_exposed_tile_and_otherwise_backward() {
    let map = TileMap::from_rows(vec!["#".repeat(20); 20], (16, 16)).unwrap();
    let normal = |origin: (i32, i32)| {
        let hit = raycast(origin, (30, 40), &map).unwrap();
        assert!(hit.started_inside && hit.fraction == 0.0 && hit.point == origin.into());
        hit.normal
    };
    // The nearest face of this tile is a seam.
    assert_eq!(normal((162, 10)), Vec2::UP);
    assert_eq!(normal((315, 100)), Vec2::RIGHT);
    assert_eq!(normal((165, 165)), Vec2::new(-0.6, -0.8));
}

#[test]
fn a_ray_inside_a_small_concave_polygon_points_the_shortest_way_out() {
    let ell = Polygon::new([(0, 0), (10, 0), (10, 10), (20, 10), (20, 20), (0, 20)]).unwrap();
    let normal = raycast((9, 11), (-1, 0), &ell).unwrap().normal;
    assert!((normal - Vec2::new(1.0, -1.0).normalized().unwrap()).length() < 1e-9);
}

#[test]
fn the_contact_of_large_masks_at_different_angles_ends_touching_and_is_nearly_the_shortest() {
    let mut rng = fastrand::Rng::with_seed(4);
    let [a, b] = [20.0, 36.0]
        .map(|radius| Mask::from_shape(&Circle::new(0.0, 0.0, radius).unwrap()).unwrap());
    for _ in 0..24 {
        let (depth, origin) = (1.0 + rng.f64() * 20.0, Vec2::new(rng.f64(), rng.f64()) * 1e4);
        let position = origin + Vec2::new(56.0 - depth, 0.0).rotated(rng.f64() * 7.0);
        let (angle, still) =
            (rng.f64() * 7.0, b.at(origin, [0.0, rng.f64()][rng.usize(..2)]).unwrap());
        let mover = a.at(position, angle).unwrap();
        let found = contact(&mover, &still).unwrap();
        let parted = a.at(position + found.normal * found.depth, angle).unwrap();
        assert!(!overlaps(&parted, &still) && distance(&parted, &still) < 1e-5, "{found:?}");
        assert!((found.depth - depth).abs() < 2.0, "{found:?} for {depth}");
        let point = Circle::new(found.point.x, found.point.y, 0.0).unwrap();
        assert!(distance(&point, &mover) < 1e-6 && distance(&point, &still) < 1e-6, "{found:?}");
    }
}
