//! The component that gives an entity a shape.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::primitives;
use bevy_math::{IVec2, Vec2};
use bevy_transform::components::Transform;
use carom::{Boundary, Capsule, Circle, Polygon, Rect, Segment, Shape, Tile, TileMap};

use crate::axes::to_carom;

/// An entity's shape, placed and scaled by its `Transform` and those of its ancestors.
///
/// Constructors never fail. A collider with a bad value is logged once with its entity, and collides
/// with nothing. `Collider::from` takes Bevy's 2D primitives, and any [`carom::Shape`] the way up
/// that carom draws it: a tile map or a mask has its top left corner at the entity.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Collider(Result<Shape, Arc<str>>);

impl Collider {
    fn new(shape: carom::Result<impl Into<Shape>>) -> Self {
        Self(shape.map(Into::into).map_err(|error| error.to_string().into()))
    }

    /// A rectangle, centred on the entity.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::new(Rect::from_center((0, 0), (width, height)))
    }

    /// A circle, centred on the entity.
    pub fn circle(radius: f32) -> Self {
        Self::new(Circle::new(0.0, 0.0, radius.into()))
    }

    /// An upright capsule, centred on the entity. `length` is between the centres of its ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        if length < 0.0 {
            return Self(Err(format!("length must not be negative, but is {length}").into()));
        }
        let end = Vec2::new(0.0, length / 2.0);
        Self::capsule_endpoints(radius, -end, end)
    }

    /// A capsule whose round ends have their centres at `a` and `b`.
    pub fn capsule_endpoints(radius: f32, a: Vec2, b: Vec2) -> Self {
        Self::new(Capsule::new(to_carom(a), to_carom(b), radius.into()))
    }

    /// A line between two points.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self::new(Segment::new(to_carom(a), to_carom(b)))
    }

    /// A filled outline: convex or concave, and wound either way.
    #[doc(alias("triangle", "convex_decomposition"))]
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Polygon::new(points.into_iter().map(to_carom)))
    }

    /// Four walls that keep bodies inside a rectangle, which is centred on the entity.
    pub fn boundary(width: f32, height: f32) -> Self {
        Self::new(Rect::from_center((0, 0), (width, height)).map(Boundary::new))
    }

    /// A tile map drawn as text, with its top left corner at the entity: full `#`, slopes `/` and
    /// `\`, one-way `-`. Its cells are numbered by column and row, from the top.
    #[doc(alias("tilemap", "voxels"))]
    pub fn tiles(rows: impl IntoIterator<Item = impl AsRef<str>>, cell_size: Vec2) -> Self {
        Self::new(TileMap::from_rows(rows, cell_size.to_array()))
    }

    /// The tile in a cell, if this is a tile map.
    pub fn tile(&self, cell: IVec2) -> Option<&Tile> {
        let Ok(Shape::TileMap(map)) = &self.0 else { return None };
        map.get(cell.into())
    }

    /// Fills or empties a cell.
    ///
    /// # Errors
    /// If this is no tile map, or the cell is out of range. Nothing changes.
    pub fn set_tile(&mut self, cell: IVec2, tile: Option<&Tile>) -> Result {
        let Ok(Shape::TileMap(map)) = &mut self.0 else {
            return Err("the collider is not a tile map".into());
        };
        Ok(map.set(cell.into(), tile)?)
    }

    /// Its unscaled shape in carom's axes, where y points down, or why it has none.
    pub fn shape(&self) -> Result<&Shape, &str> {
        self.0.as_ref().map_err(|message| &**message)
    }
}

/// Unlike carom's `==`, this tells a level's tiles of one shape apart by name, id and properties.
impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Ok(Shape::TileMap(a)), Ok(Shape::TileMap(b))) => {
                a.checksum() == b.checksum() && a == b
            }
            (a, b) => a == b,
        }
    }
}

macro_rules! from_shapes {
    ($($shape:ty),+) => {$(
        impl From<$shape> for Collider {
            fn from(shape: $shape) -> Self {
                Self(Ok(shape.into()))
            }
        }
    )+};
}

from_shapes!(Shape, Rect, Circle, Capsule, Segment, Polygon, Boundary, TileMap, carom::Mask);

impl From<primitives::Rectangle> for Collider {
    fn from(rectangle: primitives::Rectangle) -> Self {
        Self::rectangle(rectangle.size().x, rectangle.size().y)
    }
}

impl From<primitives::Circle> for Collider {
    fn from(circle: primitives::Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<primitives::Capsule2d> for Collider {
    fn from(capsule: primitives::Capsule2d) -> Self {
        Self::capsule(capsule.radius, capsule.half_length * 2.0)
    }
}

impl From<primitives::Segment2d> for Collider {
    fn from(segment: primitives::Segment2d) -> Self {
        Self::segment(segment.point1(), segment.point2())
    }
}

impl From<primitives::Triangle2d> for Collider {
    fn from(triangle: primitives::Triangle2d) -> Self {
        Self::polygon(triangle.vertices)
    }
}
