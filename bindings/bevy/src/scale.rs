//! Applies a transform's scale to a shape, where the result is again one of carom's shapes.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use carom::{Boundary, Capsule, Circle, Polygon, Rect, Segment, Shape, Tile, TileMap, Value, Vec2};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const ONE: Vec2 = Vec2::new(1.0, 1.0);

#[inline]
pub fn times(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x * b.x, a.y * b.y)
}

/// `shape`, mirrored on each axis whose scale is negative.
pub fn mirrored(shape: &Shape, scale: Vec2) -> Shape {
    let (x, y) = (scale.x < 0.0, scale.y < 0.0);
    if x || y { shape.flipped(x, y) } else { shape.clone() }
}

pub fn scaled(shape: &Shape, scale: Vec2) -> Result<Shape> {
    resized(mirrored(shape, scale), Vec2::new(scale.x.abs(), scale.y.abs()))
}

/// The direction of a face's normal after scaling, which goes by the inverse scale.
pub fn scaled_normal(normal: Vec2, scale: Vec2) -> Vec2 {
    Vec2::new(normal.x / scale.x, normal.y / scale.y).normalized().unwrap_or(normal)
}

fn resized(shape: Shape, scale: Vec2) -> Result<Shape> {
    if scale == ONE {
        return Ok(shape);
    }
    let point = |point: Vec2| times(point, scale);
    let rect = |rect: Rect| {
        let size = point(rect.size());
        Rect::new(rect.x() * scale.x, rect.y() * scale.y, size.x, size.y)
    };
    let radius = |radius: f64| {
        let stays_round = radius == 0.0 || scale.x == scale.y;
        stays_round.then_some(radius * scale.x).ok_or("a round shape needs equal x and y scales")
    };
    Ok(match shape {
        Shape::Rect(it) => rect(it)?.into(),
        Shape::Boundary(it) => Boundary::new(rect(it.inner())?).into(),
        Shape::Segment(it) => Segment::new(point(it.a()), point(it.b()))?.into(),
        Shape::Capsule(it) => {
            Capsule::new(point(it.a()), point(it.b()), radius(it.radius())?)?.into()
        }
        Shape::Circle(it) => {
            let center = point(it.center());
            Circle::new(center.x, center.y, radius(it.radius())?)?.into()
        }
        Shape::Polygon(it) => {
            let outline = Polygon::new(it.points().iter().copied().map(point))?;
            outline.inflated(radius(it.radius())?)?.into()
        }
        Shape::TileMap(it) => resized_map(&it, scale)?.into(),
        _ => return Err("a mask can only be mirrored".into()),
    })
}

fn resized_map(map: &TileMap, scale: Vec2) -> Result<TileMap> {
    let mut result = TileMap::new(times(map.cell_size(), scale))?;
    // By checksum, since `==` does not tell a level's tiles of one shape apart.
    let mut tiles = HashMap::new();
    for (cell, tile) in map.cells() {
        let resized = match tiles.entry(tile.checksum()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(resized_tile(tile, map.cell_size(), scale)?),
        };
        result.set(cell, Some(resized))?;
    }
    Ok(result)
}

fn resized_tile(tile: &Tile, cell_size: Vec2, scale: Vec2) -> Result<Tile> {
    if tile.is_full() {
        return Ok(tile.clone());
    }
    let mut result = Tile::new([] as [Shape; 0])?;
    for (shape, facing) in tile.shapes(cell_size) {
        let part = Tile::new([resized(shape, scale)?])?;
        result = result.with(&match facing {
            Some(facing) => part.one_way(scaled_normal(facing, scale))?,
            None => part,
        });
    }
    if let Value::Map(properties) = tile.properties() {
        result = result.with_properties(properties.iter().cloned())?;
    }
    if let Some(id) = tile.id() {
        result = result.with_id(id);
    }
    Ok(result.named(tile.name()))
}
