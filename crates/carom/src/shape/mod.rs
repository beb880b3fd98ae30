//! What a shape is, and how it is validated.

mod any;
mod boundary;
mod contains;
mod convex;
mod grid;
mod mask;
mod outline;
mod placed;
mod polygon;
mod rect;
mod round;
mod stored;
#[cfg(test)]
mod tests;
mod tiles;

pub use any::Shape;
pub use boundary::Boundary;
pub use convex::Cell;
pub(crate) use convex::{Convex, Piece, Vertex};
pub use mask::Mask;
pub use placed::{AsShape, Placed};
pub use polygon::Polygon;
pub use rect::Rect;
pub use round::{Capsule, Circle, Segment};
pub(crate) use stored::StoredShape;
pub use tiles::{Tile, TileMap};

use crate::error::{Error, Result};
use crate::math::{Aabb, Pose, Rotation, SweptAabb, Vec2, check};

/// Takes a piece and returns its reach, as [`STOP`](crate::math::STOP) describes.
pub(crate) type Visitor<'v, 'a> = dyn FnMut(&Piece<'a>) -> f64 + 'v;

/// A bound on the relative error of a few operations, with room to spare.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

#[inline]
fn checked_rotation(angle: f64) -> Result<Rotation> {
    check::coordinate("angle", angle).map(Rotation::new)
}

/// `point` mirrored about the origin, in x, in y or in both.
fn mirror(point: Vec2, x: bool, y: bool) -> Vec2 {
    Vec2::new(if x { 0.0 - point.x } else { point.x }, if y { 0.0 - point.y } else { point.y })
}

/// `swept_aabb` as something at `pose` sees it, widened so that rounding hides nothing it touches.
#[inline]
fn local_swept_aabb(swept_aabb: &SweptAabb, pose: &Pose) -> SweptAabb {
    let SweptAabb { start, delta } = swept_aabb;
    let extent = start.min.longer_side() + start.max.longer_side() + delta.longer_side();
    let slack = ROUNDING * (extent + pose.position.longer_side());
    // An endless region would turn into NaN when it is rotated.
    let space = Aabb::at(Vec2::ZERO).inflated(1e100);
    SweptAabb { start: start.inflated(slack).intersection(&space), delta: *delta }.local_to(pose)
}

/// A margin for a shape that can shrink by `room` at most.
fn checked_margin(margin: f64, room: f64) -> Result<f64> {
    if check::coordinate("margin", margin)? < -room {
        let least = 0.0 - room;
        return Err(Error::invalid(format_args!(
            "margin must be {least:?} or more for this shape, but is {margin:?}"
        )));
    }
    Ok(margin)
}
