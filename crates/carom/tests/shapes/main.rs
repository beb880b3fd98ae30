//! Shapes by themselves: making, asking, transforming and saving them.

mod bytes;
mod deep_inside;
#[path = "../support/length.rs"]
mod length;
mod mask_queries;
mod masks;
mod plain;
mod polygons;
mod terrain;
mod tiles;

use std::fmt::Debug;

use carom::{Boundary, Capsule, Circle, Mask, Polygon, Rect, Segment, Shape, Tile, TileMap};

fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(x.into(), y.into(), width.into(), height.into()).unwrap()
}

#[track_caller]
fn assert_refused(result: carom::Result<impl Debug>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

fn one_of_each() -> Vec<Shape> {
    let arrow = Polygon::new([(0, 0), (20, 10), (0, 20), (6, 10)]).unwrap();
    let mask = Mask::from_fn(70, 20, |x, y| (x / 3 + y / 2) % 3 != 0).unwrap();
    let mut map = TileMap::from_rows(["#-.", "/#\\"], (8, 6)).unwrap();
    let odd = Tile::new([Shape::from(&arrow), mask.cropped(0, 0, 5, 5).unwrap().into()]).unwrap();
    map.set((-2, -3), Some(&odd.with(&Tile::full().one_way((1, 1)).unwrap()))).unwrap();
    vec![
        rect(2, -3, 20, 10).into(),
        Circle::new(4.0, -1.0, 9.0).unwrap().into(),
        Capsule::new((1, 2), (-9, 14), 4.0).unwrap().into(),
        Segment::new((1, 2), (-9, 14)).unwrap().into(),
        arrow.inflated(1.5).unwrap().into(),
        arrow.into(),
        Boundary::new(rect(-3, -4, 12, 9)).into(),
        map.rotated(0.5).unwrap().translated((3, 1)).unwrap().into(),
        map.into(),
        mask.rotated(-0.3).unwrap().translated((-4, 2)).unwrap().into(),
        mask.with_smoothing(3).unwrap().into(),
    ]
}
