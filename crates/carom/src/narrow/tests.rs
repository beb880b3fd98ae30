//! Each shortcut for AABBs, circles and small polygons against the general Minkowski difference.

use fastrand::Rng;

use super::convex_contact::convex_contact;
use super::convex_overlap::convex_overlap;
use super::convex_results::{Cast, Feature, Separation};
use super::minkowski::MinkowskiDifference;
use super::sat::{self, SatResult};
use super::separation::{of_difference, separation};
use super::support::{support, support_of_hull, touch_point, touch_point_of_hulls};
use super::time_of_impact::{cast, cast_at_difference};
use crate::for_each_simd_level;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::shape::{AsShape, Convex, Polygon};

const CLOSE: f64 = 1e-9;

/// Half of the numbers are whole, so that touching and ties are common.
fn number(rng: &mut Rng, most: f64) -> f64 {
    let number = rng.f64() * most;
    if rng.bool() { number.round() } else { number }
}

fn point(rng: &mut Rng, most: f64) -> Vec2 {
    Vec2::new(number(rng, 2.0 * most) - most, number(rng, 2.0 * most) - most)
}

fn rounded_box(rng: &mut Rng) -> Convex<'static> {
    let min = point(rng, 6.0);
    let kind = rng.u8(..4);
    if kind == 1 {
        let axis = if rng.bool() { Vec2::DOWN } else { Vec2::RIGHT };
        let b = min + axis * (1.0 + number(rng, 4.0));
        Convex::Capsule { a: min, b, radius: 1.0 + number(rng, 2.0) }
    } else if kind == 0 {
        Convex::Circle { center: min, radius: 1.0 + number(rng, 3.0) }
    } else {
        let size = Vec2::new(1.0 + number(rng, 5.0), 1.0 + number(rng, 5.0));
        Convex::Box(Aabb { min, max: min + size })
    }
}

fn general_separation(a: &Convex, b: &Convex) -> Separation {
    MinkowskiDifference::with(a, b, |difference| of_difference(difference, f64::INFINITY)).unwrap()
}

/// Whether moving `a` by the separation leaves it just touching `b`. Ties allow several normals.
fn ends_touching(a: &Convex, b: &Convex, normal: Vec2, distance: f64) -> bool {
    general_separation(&a.translated(normal * -distance), b).distance.abs() < CLOSE
}

fn assert_same_cast(quick: Option<Cast>, general: Option<Cast>, case: &dyn std::fmt::Debug) {
    let is_same = match (quick, general) {
        (Some(quick), Some(general)) => {
            let is_near = |a: Vec2, b: Vec2| (a - b).length() < 1e-7;
            let has_same_face = match (quick.feature, general.feature) {
                (Feature::Corner(mine), Feature::Corner(theirs)) => {
                    is_near(quick.normal + mine, general.normal + theirs)
                }
                (Feature::Face | Feature::Arc, Feature::Face | Feature::Arc) => {
                    is_near(quick.normal, general.normal)
                }
                (mine, theirs) => mine == theirs,
            };
            has_same_face && (quick.fraction - general.fraction).abs() < CLOSE
        }
        (quick, general) => quick.is_none() && general.is_none(),
    };
    assert!(is_same, "{quick:?} is not {general:?} for {case:?}");
}

#[test]
fn casts_of_boxes_circles_and_upright_capsules_equal_the_general_cast() {
    let (mut rng, mut hits) = (Rng::with_seed(1), 0);
    for _ in 0..40_000 {
        let (a, delta, b) = (rounded_box(&mut rng), point(&mut rng, 10.0), rounded_box(&mut rng));
        let found = cast(&a, delta, &b);
        assert_same_cast(found, cast_at_difference(&a, delta, &b), &(a, delta, b));
        hits += u32::from(found.is_some_and(|found| found.feature != Feature::Inside));
    }
    assert!(hits > 3000, "{hits}");
}

#[test]
fn overlap_separation_and_contact_of_boxes_circles_and_upright_capsules_equal_the_general_ones() {
    let (mut rng, mut overlaps) = (Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let (a, b) = (rounded_box(&mut rng), rounded_box(&mut rng));
        let (quick, general) = (separation(&a, &b), general_separation(&a, &b));
        assert!((quick.distance - general.distance).abs() < CLOSE, "{a:?} {b:?}");
        assert!(ends_touching(&a, &b, quick.normal, quick.distance), "{a:?} {b:?}");
        assert_eq!(convex_overlap(&a, &b), general.distance < -EPSILON, "{a:?} {b:?}");
        let contact = convex_contact(&a, &b);
        assert_eq!(contact.is_some(), general.distance < -EPSILON, "{a:?} {b:?}");
        if let Some(contact) = contact {
            let holds =
                |piece| general_separation(&Convex::point(contact.point), piece).distance < CLOSE;
            assert!((contact.depth + general.distance).abs() < CLOSE && holds(&a) && holds(&b));
            overlaps += 1;
        }
        let touching = a.translated(quick.normal * -quick.distance);
        let miss = touch_point(&touching, &b, quick.normal)
            - touch_point_of_hulls(&touching, &b, quick.normal);
        assert!(miss.length() < CLOSE, "{a:?} {b:?}");
        let (direction, origin) = (quick.normal, point(&mut rng, 9.0));
        let (quick, general) =
            (support(&a, direction, origin), support_of_hull(&a, direction, origin));
        let reach = a.reach(direction, origin);
        let misses = [
            quick.reach - general.reach,
            reach - general.reach,
            quick.from - general.from,
            quick.to - general.to,
        ];
        assert!(misses.iter().all(|miss| miss.abs() < CLOSE), "{a:?} {direction}");
    }
    assert!(overlaps > 2000, "{overlaps}");
}

#[test]
fn the_simd_separating_axis_test_equals_the_general_path_at_every_level() {
    for_each_simd_level(|level| {
        let (mut rng, mut answered) = (Rng::with_seed(3), 0);
        for _ in 0..1500 {
            let polygons = [(); 2].map(|()| {
                let (center, count, turn) = (point(&mut rng, 5.0), rng.u8(3..=8), rng.f64());
                let step = std::f64::consts::TAU / f64::from(count);
                let corner = |at| center + Vec2::new(3.0, 0.0).rotated(turn + step * f64::from(at));
                Polygon::new((0..count).map(corner)).unwrap()
            });
            let [a, b] = [0, 1].map(|at| polygons[at].placed().as_convex().unwrap());
            let (delta, general) = (point(&mut rng, 10.0), general_separation(&a, &b));
            let (quick, plain) =
                (support(&b, general.normal, delta), support_of_hull(&b, general.normal, delta));
            let misses = [quick.reach - plain.reach, quick.from - plain.from, quick.to - plain.to];
            assert!(misses.iter().all(|miss| miss.abs() < CLOSE), "{b:?}");
            match sat::separate(&a, &b, -EPSILON, false) {
                SatResult::Hit(found, _) => {
                    assert!((found.distance - general.distance).abs() < CLOSE, "{level}");
                    assert!(ends_touching(&a, &b, found.normal, found.distance), "{level}");
                }
                _ => assert!(general.distance >= -EPSILON, "{level}"),
            }
            let ray = Convex::point(point(&mut rng, 9.0));
            assert_same_cast(
                cast(&ray, delta, &b),
                cast_at_difference(&ray, delta, &b),
                &(ray, delta, b),
            );
            let found = match sat::cast(&a, delta, &b, false) {
                SatResult::Unsupported => continue,
                SatResult::Separated => None,
                SatResult::Hit(found, _) => Some(found),
            };
            assert_same_cast(found, cast_at_difference(&a, delta, &b), &(level, a, delta, b));
            answered += 1;
        }
        assert!(answered > 1400, "{answered}");
    });
}
