//! A borrowed shape in its place: what every query takes.

use super::{
    Boundary, Capsule, Circle, Convex, Mask, Piece, Polygon, Rect, Segment, Shape, TileMap,
    Visitor, contains,
};
use crate::error::Result;
use crate::math::{Aabb, Pose, Rotation, STOP, SweptAabb, Vec2};

/// Anything that can stand for a shape in a query: a shape, a [`Placed`] shape or a body.
pub trait AsShape {
    /// The shape, and where it is.
    fn placed(&self) -> Placed<'_>;
}

impl<S: AsShape + ?Sized> AsShape for &S {
    #[inline]
    fn placed(&self) -> Placed<'_> {
        (**self).placed()
    }
}

impl AsShape for Placed<'_> {
    #[inline]
    fn placed(&self) -> Placed<'_> {
        *self
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum ShapeRef<'a> {
    Rect(&'a Rect),
    Circle(&'a Circle),
    Capsule(&'a Capsule),
    Segment(&'a Segment),
    Polygon(&'a Polygon),
    TileMap(&'a TileMap),
    Mask(&'a Mask),
    Boundary(&'a Boundary),
    Convex(&'a Convex<'a>),
}

/// A borrowed shape at a position and an angle.
///
/// ```
/// let blade = carom::Rect::new(0.0, 0.0, 20.0, 2.0)?;
/// let swung = blade.at((100, 50), std::f64::consts::FRAC_PI_2)?;
/// assert_eq!(swung.bounds(), carom::Rect::new(98.0, 50.0, 2.0, 20.0)?);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("Transform", "Isometry", "pose"))]
pub struct Placed<'a> {
    pub(super) shape: ShapeRef<'a>,
    pub(crate) pose: Pose,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(crate) fn new(shape: &'a Shape, pose: Pose) -> Self {
        Self { shape: shape.borrowed(), pose }
    }

    #[inline]
    pub(crate) fn with_pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    #[inline]
    pub(crate) fn from_convex(convex: &'a Convex<'a>) -> Self {
        Self { shape: ShapeRef::Convex(convex), pose: Pose::IDENTITY }
    }

    #[inline]
    pub(crate) fn as_tile_map(&self) -> Option<&'a TileMap> {
        if let ShapeRef::TileMap(map) = self.shape { Some(map) } else { None }
    }

    #[inline]
    pub(crate) fn as_mask(&self) -> Option<&'a Mask> {
        if let ShapeRef::Mask(mask) = self.shape { Some(mask) } else { None }
    }

    /// The smoothed form of a hit's normal; `None` unless this is a mask with smoothing.
    #[inline]
    pub(crate) fn smooth_normal(&self, point: Vec2, normal: Vec2) -> Option<Vec2> {
        let mask = self.as_mask().filter(|mask| mask.smoothing() > 0)?;
        Some(mask.smooth_normal(&self.pose, point, normal))
    }

    /// The one piece of a shape that has only one.
    #[cfg_attr(not(carom_small), inline(always))]
    pub(crate) fn as_convex(&self) -> Option<Convex<'a>> {
        let Pose { position, rotation } = self.pose;
        let place =
            |point| if rotation.is_identity() { point + position } else { self.pose.apply(point) };
        Some(match self.shape {
            ShapeRef::Rect(rect) if rotation.is_identity() => {
                Convex::Box(rect.to_bounds().translated(position))
            }
            ShapeRef::Rect(rect) => Convex::placed_box(&rect.to_bounds(), &self.pose),
            ShapeRef::Circle(circle) => {
                Convex::Circle { center: place(circle.center()), radius: circle.radius() }
            }
            ShapeRef::Capsule(pill) => {
                Convex::Capsule { a: place(pill.a()), b: place(pill.b()), radius: pill.radius() }
            }
            ShapeRef::Segment(line) => {
                Convex::Capsule { a: place(line.a()), b: place(line.b()), radius: 0.0 }
            }
            ShapeRef::Polygon(polygon) => polygon.as_convex(&self.pose)?,
            ShapeRef::Convex(convex) if rotation.is_identity() => convex.translated(position),
            ShapeRef::Convex(convex) => convex.placed(&self.pose),
            ShapeRef::TileMap(_) | ShapeRef::Mask(_) | ShapeRef::Boundary(_) => return None,
        })
    }

    /// An upper bound on the number of the shape's pieces, counting a tile as one.
    pub(crate) fn max_piece_count(&self) -> u64 {
        match self.shape {
            ShapeRef::Polygon(polygon) => polygon.piece_count() as u64,
            ShapeRef::TileMap(map) => map.len() as u64,
            ShapeRef::Mask(mask) => mask.count(),
            ShapeRef::Boundary(_) => 4,
            _ => 1,
        }
    }

    /// The bounds of the shape when it is turned but not shifted.
    #[inline]
    pub(crate) fn local_bounds(&self) -> Aabb {
        let rotation = self.pose.rotation;
        match self.shape {
            ShapeRef::Rect(rect) => rotation.apply_to_bounds(&rect.to_bounds()),
            ShapeRef::Polygon(polygon) => polygon.turned_bounds(rotation),
            ShapeRef::TileMap(map) => map.turned_bounds(rotation),
            ShapeRef::Mask(mask) => mask.turned_bounds(rotation),
            ShapeRef::Boundary(walls) => rotation.apply_to_bounds(&walls.outer()),
            _ => {
                let turned = self.with_pose(Pose { position: Vec2::ZERO, rotation });
                turned.as_convex().map_or_else(Aabb::default, |convex| convex.bounds())
            }
        }
    }

    #[inline]
    pub(crate) fn world_bounds(&self) -> Aabb {
        self.local_bounds().translated(self.pose.position)
    }

    /// Offers every piece whose bounds meet `swept_aabb`, and perhaps others, roughly near to far.
    ///
    /// Returns the last reach that `visit` gave, or 1 if it was never called.
    #[inline(always)]
    pub(crate) fn visit_pieces(&self, swept_aabb: &SweptAabb, visit: &mut Visitor<'_, 'a>) -> f64 {
        match self.shape {
            ShapeRef::TileMap(map) => map.visit_pieces(&self.pose, swept_aabb, visit),
            ShapeRef::Mask(mask) => mask.visit_pieces(&self.pose, swept_aabb, visit),
            ShapeRef::Polygon(polygon) => match polygon.as_hull() {
                Some(vertices) => visit(
                    &Convex::Hull { vertices, pose: self.pose, radius: polygon.radius() }.into(),
                ),
                None => polygon.visit_pieces(&self.pose, swept_aabb, visit),
            },
            ShapeRef::Boundary(walls) => walls.visit_pieces(&self.pose, swept_aabb, visit),
            _ => self.visit_whole(visit),
        }
    }

    fn visit_whole(&self, visit: &mut Visitor<'_, 'a>) -> f64 {
        self.as_convex().map_or(1.0, |convex| visit(&convex.into()))
    }

    /// Whether this is a convex polygon that is no box, or a mask with smoothing.
    #[inline]
    pub(crate) fn is_sloped(&self) -> bool {
        match self.shape {
            ShapeRef::Polygon(polygon) => polygon.as_hull().is_some(),
            ShapeRef::Mask(mask) => mask.smoothing() > 0,
            _ => false,
        }
    }

    /// Whether `point` is inside.
    ///
    /// Rectangles, polygons, tiles and pixels hold their left and top edges and not their right and
    /// bottom ones, so a point belongs to just one of two flush neighbours. Round shapes and
    /// segments hold their whole edge.
    #[inline]
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        match self.shape {
            // In its own coordinates, no rounding can open a crack between a polygon's pieces.
            ShapeRef::Polygon(_) => {
                let unplaced = self.with_pose(Pose::IDENTITY);
                pieces_contain(&unplaced, self.pose.to_local(point), self.pose.rotation)
            }
            _ => match self.as_convex() {
                Some(convex) => contains::in_convex(&convex, point, Rotation::IDENTITY),
                None => pieces_contain(self, point, Rotation::IDENTITY),
            },
        }
    }

    /// The axis-aligned rectangle around the shape.
    ///
    /// It is the smallest one, but for a tile map or a mask at an angle that is no quarter turn.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self.shape {
            // Taking the size from the corners would round it.
            ShapeRef::Rect(rect) if self.pose == Pose::IDENTITY => *rect,
            _ => Rect::from_bounds(self.world_bounds()),
        }
    }

    /// A shape of its own that lies where this one is placed.
    pub fn to_shape(&self) -> Result<Shape> {
        let pose = &self.pose;
        let shift = |turned: Shape| match turned {
            Shape::Rect(rect) => rect.translated(pose.position).map(Shape::from),
            Shape::Boundary(walls) => walls.translated(pose.position).map(Shape::from),
            other => other.translated(pose.position),
        };
        Ok(match self.shape {
            ShapeRef::Rect(rect) => shift(rect.turned(pose.rotation)?)?,
            ShapeRef::Boundary(walls) => shift(walls.turned(pose.rotation)?)?,
            ShapeRef::Circle(circle) => circle.moved(pose)?.into(),
            ShapeRef::Capsule(capsule) => capsule.moved(pose)?.into(),
            ShapeRef::Segment(segment) => segment.moved(pose)?.into(),
            ShapeRef::Polygon(polygon) => polygon.moved(pose)?.into(),
            ShapeRef::TileMap(map) => map.moved(pose)?.into(),
            ShapeRef::Mask(mask) => mask.moved(pose)?.into(),
            ShapeRef::Convex(convex) => Polygon::from_convex(&convex.placed(pose))?.into(),
        })
    }
}

fn pieces_contain(shape: &Placed<'_>, point: Vec2, view: Rotation) -> bool {
    let mut visit = |piece: &Piece<'_>| {
        if contains::in_convex(&piece.convex, point, view) { STOP } else { 1.0 }
    };
    point.x.is_finite()
        && point.y.is_finite()
        && shape.visit_pieces(&SweptAabb::still(Aabb::at(point)), &mut visit) == STOP
}
