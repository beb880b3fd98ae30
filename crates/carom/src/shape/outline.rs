//! The lines that picture a shape, without the seams between its pieces.

use super::convex::corners_of;
use super::placed::ShapeRef;
use super::{Placed, local_swept_aabb};
use crate::math::{Aabb, SweptAabb, Vec2};

/// A figure to draw, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShapeOutline<'p> {
    /// One point, the two ends of a line, or the corners of a closed ring.
    pub points: &'p [Vec2],
    /// How far the figure reaches beyond its points.
    pub radius: f64,
    /// The direction that a one-way tile faces.
    pub one_way: Option<Vec2>,
}

impl Placed<'_> {
    /// Visits the figures that meet `view`, and perhaps others.
    ///
    /// A polygon is one ring, a boundary its inner ring, a map its tiles' shapes, and a mask the
    /// lines between its set and clear pixels.
    pub(crate) fn visit_outlines(&self, view: &Aabb, visit: &mut dyn FnMut(&ShapeOutline<'_>)) {
        let mut points = Vec::new();
        let mut draw = |local: &[Vec2], radius| {
            points.clear();
            points.extend(local.iter().map(|&point| self.pose.apply(point)));
            visit(&ShapeOutline { points: &points, radius, one_way: None });
        };
        let local_view = local_swept_aabb(&SweptAabb::still(*view), &self.pose).start;
        match self.shape {
            ShapeRef::Polygon(polygon) => draw(polygon.points(), polygon.radius()),
            ShapeRef::Boundary(walls) => draw(&walls.inner().to_bounds().corners(), 0.0),
            ShapeRef::Mask(mask) => mask.visit_edges(&local_view, &mut |ends| draw(&ends, 0.0)),
            ShapeRef::TileMap(map) => map.visit_shapes(&self.pose, view, &mut |shape, one_way| {
                shape.visit_outlines(view, &mut |outline| {
                    visit(&ShapeOutline { one_way, ..*outline })
                });
            }),
            _ => {
                if let Some((points, radius)) = self.as_convex().as_ref().map(corners_of) {
                    visit(&ShapeOutline { points: &points, radius, one_way: None });
                }
            }
        }
    }
}
