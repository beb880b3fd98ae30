use fastrand::Rng;

use super::{all_pieces, star};
use crate::math::Vec2;
use crate::shape::convex::corners_of;
use crate::shape::polygon::{edges, side};
use crate::shape::{AsShape, Convex, Mask, Polygon};

fn area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(a, b)| (a - ring[0]).cross(b - ring[0])).sum::<f64>() / 2.0
}

/// Checks that the pieces are convex, use the given points and add up to the whole.
fn count_pieces(polygon: &Polygon) -> usize {
    let bits = |point: &Vec2| [point.x + 0.0, point.y + 0.0].map(f64::to_bits);
    let given: std::collections::HashSet<_> = polygon.points().iter().map(bits).collect();
    let (pieces, mut total) = (all_pieces(&polygon.placed()), 0.0);
    for piece in &pieces {
        let ring = corners_of(&piece.convex).0;
        assert!(ring.iter().all(|point| given.contains(&bits(point))));
        let mut turns = edges(&ring).zip(ring.iter().cycle().skip(2));
        assert!(ring.len() < 3 || turns.all(|((a, b), &c)| side(a, b, c) > 0.0), "{ring:?}");
        total += area(&ring);
    }
    let whole = area(polygon.points()).abs();
    assert!((total - whole).abs() <= 1e-6 * (1.0 + whole), "{total} of {whole} in {polygon:?}");
    pieces.len()
}

#[test]
fn a_convex_outline_is_one_piece() {
    let disc = (0..10_000).map(|step| Vec2::new(500.0, 0.0).rotated(f64::from(step) * -6.283e-4));
    assert_eq!(count_pieces(&Polygon::new(disc).unwrap()), 1);
    // Rounding puts some of these a hair inside the slope.
    let slope = (0..=100).map(|step| (f64::from(step) * 0.1, f64::from(step) * 0.3));
    assert_eq!(count_pieces(&Polygon::new(slope.chain([(0.0, 30.0)])).unwrap()), 1);
    let square = Polygon::new([(0, 0), (0, 0), (0, 4), (2, 4), (4, 4), (4, 0), (0, 0)]).unwrap();
    assert!(matches!(square.placed().as_convex(), Some(Convex::Box(_))));
}

#[test]
fn points_in_line_make_a_segment_or_a_point() {
    let line = Polygon::new([(2, 2), (6, 6), (0, 0), (5, 5), (2, 2)]).unwrap();
    let segment = Convex::Capsule { a: Vec2::ZERO, b: Vec2::new(6.0, 6.0), radius: 0.0 };
    assert_eq!(line.placed().as_convex(), Some(segment));
    assert!(matches!(
        line.rotated(1.0).unwrap().placed().as_convex(),
        Some(Convex::Capsule { .. })
    ));
    let dot = Polygon::new([(0, 0), (0, 0)]).unwrap();
    assert_eq!(dot.placed().as_convex(), Some(Convex::Circle { center: Vec2::ZERO, radius: 0.0 }));
}

#[test]
fn straight_edges_have_exact_normals() {
    let ramp = Polygon::new([(0.1, 0.7), (9.3, 0.7), (9.3, -3.0)]).unwrap();
    let Some(Convex::Hull { vertices, .. }) = ramp.placed().as_convex() else { panic!() };
    let normals: Vec<_> = vertices.iter().map(|vertex| vertex.normal).collect();
    assert_eq!(normals[1..], [Vec2::RIGHT, Vec2::DOWN]);
}

#[test]
fn a_concave_outline_has_few_pieces() {
    let mut random = Rng::with_seed(1);
    for points in (4..80).chain([10_000]) {
        let ring = star(&mut random, points, 300.0);
        let turns = edges(&ring).zip(ring.iter().cycle().skip(2));
        let dents = turns.filter(|&((a, b), &c)| side(a, b, c) < 0.0).count();
        assert!(count_pieces(&Polygon::new(ring).unwrap()) <= 2 * dents + 1);
    }
    let tee =
        Polygon::new([(0, 0), (9, 0), (9, 3), (6, 3), (6, 9), (3, 9), (3, 3), (0, 3)]).unwrap();
    assert!(count_pieces(&tee) <= 3);
}

#[test]
fn outlines_that_touch_themselves_survive_any_turn() {
    let mut random = Rng::with_seed(2);
    let mut rings: Vec<Polygon> = [
        &[(0, 0), (9, 0), (9, 9), (6, 9), (4, 0), (3, 9), (0, 9)][..],
        &[(4, 0), (3, 9), (0, 9), (0, 0), (9, 0), (9, 9), (6, 9)],
        &[(0, 0), (9, 0), (9, 4), (20, 4), (15, 4), (9, 4), (9, 9), (0, 9)],
        &[(0, 0), (9, 0), (9, 9), (0, 9), (0, 5), (7, 5), (7, 7), (7, 2), (3, 2), (3, 5), (0, 5)],
    ]
    .map(|ring| {
        Polygon::new(ring.iter().copied()).unwrap_or_else(|error| panic!("{ring:?}: {error}"))
    })
    .into();
    for _ in 0..6 {
        let noise = Mask::from_fn(14, 14, |_, _| random.bool()).unwrap();
        rings.extend(noise.outline(0.0).unwrap());
    }
    for ring in rings {
        for _ in 0..100 {
            let moved = ring.at((random.f64() * 1e3, -0.1), random.f64() * 7.0).unwrap().to_shape();
            let Ok(crate::Shape::Polygon(moved)) = moved else { panic!("{ring:?}: {moved:?}") };
            count_pieces(&moved.flipped(true, false));
        }
    }
}

#[test]
fn any_points_on_a_small_grid_are_refused_or_split_rightly() {
    let (mut random, mut accepted) = (Rng::with_seed(3), 0);
    for _ in 0..20_000 {
        let count = random.usize(1..9);
        let Ok(polygon) = Polygon::new((0..count).map(|_| (random.i8(0..4), random.i8(0..4))))
        else {
            continue;
        };
        accepted += 1;
        count_pieces(&polygon);
        let turned =
            polygon.rotated(random.f64()).unwrap_or_else(|error| panic!("{polygon:?}: {error}"));
        count_pieces(&turned);
    }
    assert!((8_000..16_000).contains(&accepted), "{accepted}");
}
