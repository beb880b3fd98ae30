use carom::{ErrorKind, Polygon, Vec2};

use crate::length::setting;
use crate::{assert_refused, rect};

fn polygon(points: &[(i32, i32)]) -> carom::Result<Polygon> {
    Polygon::new(points.iter().copied())
}

/// The even-odd rule, which holds left and top edges. It is exact for whole numbers.
fn holds(ring: &[Vec2], point: Vec2) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = edges.filter(|&(&a, &b)| {
        (a.y <= point.y) != (b.y <= point.y) && (b - a).cross(point - a) * (b.y - a.y) > 0.0
    });
    crossed.count() % 2 == 1
}

#[test]
fn bad_outlines_are_named() {
    let bow_tie = polygon(&[(0, 0), (4, 4), (4, 0), (0, 4)]);
    assert_eq!(bow_tie.as_ref().unwrap_err().kind(), ErrorKind::InvalidPolygon);
    assert_refused(
        bow_tie,
        "from (0.0, 0.0) to (4.0, 4.0) crosses the edge from (4.0, 0.0) to (0.0, 4.0)",
    );
    assert_refused(polygon(&[(0, 0), (2, 2), (4, 4), (4, 0), (2, 2), (0, 4)]), "crosses");
    assert_refused(polygon(&[(0, 0), (4, 0), (0, 4), (0, 0), (4, 0), (0, 4)]), "covers itself");
    assert_refused(polygon(&[(0, -9), (5, 8), (-9, -3), (9, -3), (-5, 8)]), "crosses");
    assert_refused(polygon(&[]), "at least one point");
    assert_refused(Polygon::new([(0.0, 0.0), (1.0, f64::NAN)]), "point 1 of the polygon");
}

#[test]
fn contains_agrees_with_the_even_odd_rule_on_edges_and_seams() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut ring: Vec<_> = (0..12)
            .map(|step| Vec2::new(f64::from(random.u8(5..15)), 0.0).rotated(f64::from(step) * 0.52))
            .map(|point| Vec2::new(point.x.round(), point.y.round()))
            .collect();
        if random.bool() {
            ring.reverse();
        }
        let shape = Polygon::new(ring.clone()).unwrap();
        for point in (-15..16).flat_map(|x| (-15..16).map(move |y| Vec2::from((x, y)))) {
            assert_eq!(shape.contains(point), holds(&ring, point), "{ring:?} {point}");
        }
    }
}

#[test]
fn turning_opens_no_crack_along_a_seam() {
    let corner = polygon(&[(0, 0), (8, 0), (8, 4), (4, 4), (4, 8), (0, 8)]).unwrap();
    for step in 1..400 {
        let (angle, along) = (f64::from(step), f64::from(step) / 100.0);
        for point in [(along, along), (along, 4.0), (4.0, along)] {
            let point = Vec2::from(point).rotated(angle) + Vec2::new(0.1, 0.3);
            assert!(corner.at((0.1, 0.3), angle).unwrap().contains(point));
        }
    }
}

#[test]
fn growing_rounds_the_corners_and_can_be_undone() {
    let square = polygon(&[(0, 0), (10, 0), (10, 10), (0, 10)]).unwrap();
    let grown = square.inflated(2.0).unwrap();
    assert_eq!(grown.bounds(), rect(-2, -2, 14, 14));
    assert!(grown.contains((11.4, 11.4)) && !grown.contains((11.5, 11.5)));
    assert_eq!(grown.inflated(-2.0).unwrap(), square);
    assert_eq!(grown.inflated(-3.0).unwrap().bounds(), rect(1, 1, 8, 8));
    assert_refused(square.inflated(-5.5), "margin must leave the polygon in one piece");
}

#[test]
fn shrinking_drops_the_edges_that_vanish() {
    let bevelled = polygon(&[(1, 0), (20, 0), (20, 20), (0, 20), (0, 1)]).unwrap();
    assert_eq!(bevelled.inflated(-4.0).unwrap().points().len(), 4);
    let chimney = [(0, 0), (8, 0), (8, -9), (10, -9), (10, 0), (20, 0), (20, 20), (0, 20)];
    assert_eq!(polygon(&chimney).unwrap().inflated(-3.0).unwrap().bounds(), rect(3, 3, 14, 14));
    let hourglass = polygon(&[(0, 0), (20, 0), (11, 10), (20, 20), (0, 20), (9, 10)]).unwrap();
    assert!(hourglass.inflated(-0.5).is_ok());
    assert_refused(hourglass.inflated(-2.0), "one piece");
}

#[test]
fn what_is_left_after_shrinking_is_a_margin_from_every_edge() {
    let (mut random, mut shrunk) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..400 {
        let corners = random.u8(3..14);
        let turn = std::f64::consts::TAU / f64::from(corners);
        let ring = (0..corners)
            .map(|step| Vec2::new(8.0 + random.f64() * 12.0, 0.0).rotated(f64::from(step) * turn));
        let (shape, margin) = (Polygon::new(ring).unwrap(), random.f64() * 12.0);
        let Ok(inner) = shape.inflated(-margin) else {
            assert!(margin > 2.0);
            continue;
        };
        shrunk += 1;
        for (&point, step) in
            inner.points().iter().flat_map(|point| (0..20).map(move |step| (point, step)))
        {
            let probe = point + Vec2::new(margin * 0.999, 0.0).rotated(f64::from(step));
            assert!(shape.contains(probe), "{shape:?} {margin}");
        }
    }
    assert!(shrunk > 200, "{shrunk}");
}

#[test]
fn numbers_of_any_size_give_a_polygon_or_an_error() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(3), 0);
    let sizes = [0.0, -0.0, 5e-324, 1e-200, 1e-44, 1e-20, 0.1, 1.0, 1.0 + f64::EPSILON, 1e8, 1e15];
    let rounds = setting("CAROM_FUZZ_ROUNDS", 10_000);
    for _ in 0..rounds {
        let count = random.usize(1..8);
        let mut number = || random.choice(sizes).unwrap() * f64::from(random.i8(-1..2));
        let Ok(shape) = Polygon::new((0..count).map(|_| (number(), number()))) else { continue };
        accepted += 1;
        assert_eq!(shape.flipped(true, false).points()[0].x, -shape.points()[0].x, "{shape:?}");
        let gap = carom::distance(&shape, &shape);
        // Beyond the precise range, a sliver can be thinner than its own rounding.
        let size = shape.bounds().size().length();
        assert!(
            gap <= carom::EPSILON + size * if size < 1e9 { 1e-15 } else { 1e-6 },
            "{shape:?} {gap}"
        );
        if let Ok(inner) = shape.inflated(-random.choice(sizes).unwrap()) {
            assert!(inner.bounds().width() <= shape.bounds().width() + 8.0, "{shape:?} {inner:?}");
        }
    }
    assert!(accepted > rounds * 3 / 10, "{accepted}");
}

#[test]
fn an_outline_that_barely_crosses_itself_is_mirrored_too() {
    let xs = [-1e-44, 0.0, -1e-20, 1e-20, 1e8, 0.1, 1e-20];
    let ys = [1e15, 0.0, 0.0, 1e15, -1.0 - f64::EPSILON, 0.0, 1e-44];
    let mirrored = Polygon::new(xs.into_iter().zip(ys)).unwrap().flipped(true, false);
    assert!(mirrored.contains((-1e6, 1e6)) && !mirrored.contains((1e6, 1e6)));
    assert_eq!(Polygon::new(mirrored.points().iter().copied()), Ok(mirrored));
}

#[test]
fn a_random_walk_is_refused_or_holds_what_the_even_odd_rule_does() {
    let (rounds, mut accepted) = (setting("CAROM_FUZZ_ROUNDS", 10_000), 0);
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (count, stride) = (random.u8(3..24), random.i8(1..6));
        // Short steps about a circle often touch, double back or run in line.
        let ring: Vec<Vec2> = (0..count)
            .map(|step| {
                let on = Vec2::new(9.0, 0.0).rotated(f64::from(step) * 6.3 / f64::from(count));
                let off = Vec2::from((random.i8(-stride..=stride), random.i8(-stride..=stride)));
                Vec2::new(on.x.round(), on.y.round()) + off
            })
            .collect();
        let Ok(shape) = Polygon::new(ring.clone()) else { continue };
        accepted += 1;
        let turned = shape.rotated(random.f64() * 7.0);
        assert!(turned.is_ok(), "seed {seed}: {turned:?}");
        for _ in 0..20 {
            let point = Vec2::new(random.f64() - 0.5, random.f64() - 0.5) * 26.0;
            assert_eq!(shape.contains(point), holds(&ring, point), "seed {seed}: {point}");
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted} were accepted");
}
