use std::f64::consts::{FRAC_PI_2, PI};

use carom::{Boundary, Capsule, Circle, Mask, Polygon, Rect, Segment, Shape, TileMap, Vec2};

use crate::{assert_refused, one_of_each, rect};

#[test]
fn bad_numbers_are_named() {
    assert_refused(Rect::new(0.0, 0.0, -1.0, 1.0), "width must be 0 or more, but is -1.0");
    assert_refused(Rect::new(0.0, f64::NAN, 1.0, 1.0), "y must be a finite number");
    assert_refused(Rect::from_center((0, 0), (2, -2)), "height");
    assert_refused(Circle::new(2e15, 0.0, 1.0), "x must be within ±1e15");
    assert_refused(Capsule::new((0, 0), (1, 1), -0.5), "radius");
    assert_refused(Segment::new((0, 0), (f64::INFINITY, 1)), "b must be finite");
    for shape in one_of_each() {
        assert_refused(shape.rotated(f64::NAN), "angle");
        assert_refused(shape.translated((0.0, f64::NAN)), "delta");
        assert_refused(shape.inflated(f64::INFINITY), "margin");
        assert_refused(shape.at((2e15, 0.0), 0.0), "position");
        assert!(!shape.contains((f64::NAN, 1.0)) && !shape.contains((1.0, f64::INFINITY)));
    }
}

#[test]
fn squares_of_every_kind_hold_their_left_and_top_edges_after_any_quarter_turn() {
    let squares: [Shape; 4] = [
        rect(0, 0, 4, 4).into(),
        Polygon::new([(0, 0), (0, 4), (4, 4), (4, 0)]).unwrap().into(),
        TileMap::from_rows(["##", "#-"], (2, 2)).unwrap().into(),
        Mask::full(4, 4).unwrap().into(),
    ];
    for (square, quarters) in
        squares.iter().flat_map(|square| (-1..4).map(move |turn| (square, turn)))
    {
        let placed = square.at((-7, 3), f64::from(quarters) * FRAC_PI_2).unwrap();
        let (bounds, copy) = (placed.bounds(), placed.to_shape().unwrap());
        assert_eq!((bounds.size(), copy.bounds()), (Vec2::new(4.0, 4.0), bounds));
        for (x, y) in (-1..6).flat_map(|x| (-1..6).map(move |y| (x, y))) {
            let point = (bounds.x() + f64::from(x), bounds.y() + f64::from(y));
            let inside = (0..4).contains(&x) && (0..4).contains(&y);
            assert_eq!(
                (placed.contains(point), copy.contains(point)),
                (inside, inside),
                "{square:?} {quarters} {x} {y}"
            );
        }
    }
}

#[test]
fn round_shapes_and_segments_hold_their_edge() {
    assert!(Circle::new(0.0, 0.0, 5.0).unwrap().contains((3, 4)));
    assert!(!Circle::new(0.0, 0.0, 5.0).unwrap().contains((3.0, 4.001)));
    assert!(Capsule::new((0, 0), (9, 0), 2.0).unwrap().contains((4, 2)));
    let line = Segment::new((0, 0), (49, 98)).unwrap();
    assert!(line.contains((1, 2)) && !line.contains((1.0, 2.001)) && !line.contains((50, 100)));
}

#[test]
fn a_transformed_shape_holds_the_transformed_points() {
    let mut random = fastrand::Rng::with_seed(1);
    for shape in one_of_each() {
        for angle in [0.0, FRAC_PI_2, PI, -FRAC_PI_2, 0.3, -0.5, 4.0] {
            let (x, y, shift) = (random.bool(), random.bool(), Vec2::new(7.25, -3.1));
            let moved = shape.flipped(x, y).rotated(angle).unwrap().translated(shift).unwrap();
            for _ in 0..300 {
                let point = Vec2::new(random.f64() - 0.4, random.f64() - 0.4) * 60.0;
                let mirrored = Vec2::new(
                    if x { -point.x } else { point.x },
                    if y { -point.y } else { point.y },
                );
                let image = mirrored.rotated(angle) + shift;
                assert_eq!(
                    moved.contains(image),
                    shape.contains(point),
                    "{shape:?} {angle} {x} {y} {point}"
                );
                assert!(!moved.contains(image) || moved.bounds().contains(image));
            }
        }
    }
}

#[test]
fn helpers_keep_the_kind_where_they_can() {
    let plank = rect(10, 10, 8, 4);
    assert_eq!(plank.rotated(FRAC_PI_2).unwrap(), rect(-14, 10, 4, 8).into());
    assert!(matches!(plank.rotated(0.1), Ok(Shape::Polygon(_))));
    assert_eq!(plank.flipped(true, false), rect(-18, 10, 8, 4));
    assert_eq!(plank.inflated(-2.0).unwrap(), rect(12, 12, 4, 0));
    assert_refused(plank.inflated(-2.5), "margin must be -2.0 or more");
    assert_eq!(Rect::from_center((14, 12), (8, 4)).unwrap(), plank);
    assert_eq!(
        Segment::new((0, 0), (1, 0)).unwrap().inflated(2.0),
        Capsule::new((0, 0), (1, 0), 2.0)
    );
    assert!(matches!(Boundary::new(plank).rotated(PI), Ok(Shape::Boundary(_))));
    assert_eq!(Boundary::new(plank).inflated(1.0).unwrap().inner(), rect(11, 11, 6, 2));
}

#[test]
fn clamping_moves_a_rect_in_or_centres_it() {
    let screen = rect(0, 0, 100, 50);
    assert_eq!(rect(95, -3, 10, 10).clamped(&screen), rect(90, 0, 10, 10));
    assert_eq!(rect(5, 5, 10, 70).clamped(&screen), rect(5, -10, 10, 70));
}

#[test]
fn walls_are_as_thick_as_the_larger_side() {
    assert_eq!(Boundary::new(rect(0, 0, 8, 6)).bounds(), rect(-8, -8, 24, 22));
    assert_eq!(Boundary::new(rect(0, 0, 0, 0)).bounds(), rect(-1, -1, 2, 2));
}

#[test]
fn shapes_can_be_shared_between_threads() {
    let shapes = one_of_each();
    let bounds = std::thread::scope(|scope| scope.spawn(|| shapes[0].bounds()).join());
    assert_eq!(bounds.unwrap(), rect(2, -3, 20, 10));
}
