//! The convex pieces that every shape is made of. The narrow phase sees nothing else.

use crate::math::{self, Aabb, Pose, Rotation, Vec2};

/// A cell of a tile map, as `(column, row)`.
pub type Cell = (i32, i32);

/// A corner of a convex hull. Corners run clockwise on the screen, and no three are in line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vertex {
    pub point: Vec2,
    /// The outward unit normal of the edge from this corner to the next.
    pub normal: Vec2,
}

impl Vertex {
    #[inline]
    pub fn rotated(&self, rotation: Rotation) -> Self {
        Self { point: rotation.apply(self.point), normal: rotation.apply(self.normal) }
    }
}

/// A convex shape in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Convex<'a> {
    /// Axis-aligned. Either side may be zero.
    Box(Aabb),
    Circle {
        center: Vec2,
        radius: f64,
    },
    /// With no radius it is a segment. The ends may be equal.
    Capsule {
        a: Vec2,
        b: Vec2,
        radius: f64,
    },
    /// A box at an angle that is no quarter turn.
    TurnedBox {
        local: Aabb,
        pose: Pose,
    },
    /// Three corners or more, rounded by `radius`.
    Hull {
        vertices: &'a [Vertex],
        pose: Pose,
        radius: f64,
    },
}

impl Convex<'_> {
    #[inline]
    pub fn point(point: Vec2) -> Self {
        Self::Box(Aabb::at(point))
    }

    /// The box `local` at `pose`.
    #[inline]
    pub fn placed_box(local: &Aabb, pose: &Pose) -> Self {
        if pose.rotation.keeps_axes() {
            Self::Box(pose.apply_to_bounds(local))
        } else {
            Self::TurnedBox { local: *local, pose: *pose }
        }
    }

    /// A box, a circle or an axis-aligned capsule, as an AABB and the radius around it.
    #[inline]
    pub fn as_rounded_box(&self) -> Option<(Aabb, f64)> {
        match *self {
            Self::Box(bounds) => Some((bounds, 0.0)),
            Self::Circle { center, radius } => Some((Aabb::at(center), radius)),
            Self::Capsule { a, b, radius } if (a.x == b.x) | (a.y == b.y) => {
                Some((Aabb::spanning(a, b), radius))
            }
            _ => None,
        }
    }

    /// How far this piece reaches along a unit `direction`, measured from `origin`.
    #[inline]
    pub fn reach(&self, direction: Vec2, origin: Vec2) -> f64 {
        let of_box = |Aabb { min, max }: Aabb, Vec2 { x, y }: Vec2| {
            math::max(min.x * x, max.x * x) + math::max(min.y * y, max.y * y)
        };
        match *self {
            Self::Box(bounds) => of_box(bounds.translated(-origin), direction),
            Self::Circle { center, radius } => (center - origin).dot(direction) + radius,
            Self::Capsule { a, b, radius } => {
                math::max((a - origin).dot(direction), (b - origin).dot(direction)) + radius
            }
            Self::TurnedBox { local, pose } => {
                let turned = pose.rotation.inverse().apply(direction);
                of_box(local, turned) + (pose.position - origin).dot(direction)
            }
            Self::Hull { vertices, pose, radius } => {
                let turned = pose.rotation.inverse().apply(direction);
                let reaches = vertices.iter().map(|vertex| vertex.point.dot(turned));
                reaches.fold(f64::NEG_INFINITY, math::max)
                    + (pose.position - origin).dot(direction)
                    + radius
            }
        }
    }

    /// This piece, taken to be in a shape's own coordinates, with that shape at `outer`.
    #[inline]
    pub fn placed(&self, outer: &Pose) -> Self {
        match *self {
            Self::Box(local) => Self::placed_box(&local, outer),
            Self::Circle { center, radius } => Self::Circle { center: outer.apply(center), radius },
            Self::Capsule { a, b, radius } => {
                Self::Capsule { a: outer.apply(a), b: outer.apply(b), radius }
            }
            Self::TurnedBox { local, pose } => Self::placed_box(&local, &pose.then(outer)),
            Self::Hull { vertices, pose, radius } => {
                Self::Hull { vertices, pose: pose.then(outer), radius }
            }
        }
    }

    #[inline]
    pub fn translated(&self, delta: Vec2) -> Self {
        match *self {
            Self::Box(bounds) => Self::Box(bounds.translated(delta)),
            Self::Circle { center, radius } => Self::Circle { center: center + delta, radius },
            Self::Capsule { a, b, radius } => Self::Capsule { a: a + delta, b: b + delta, radius },
            Self::TurnedBox { local, pose } => {
                Self::TurnedBox { local, pose: pose.translated(delta) }
            }
            Self::Hull { vertices, pose, radius } => {
                Self::Hull { vertices, pose: pose.translated(delta), radius }
            }
        }
    }

    #[cfg_attr(not(carom_small), inline(always))]
    pub fn bounds(&self) -> Aabb {
        match *self {
            Self::Box(bounds) => bounds,
            Self::Circle { center, radius } => Aabb::at(center).inflated(radius),
            Self::Capsule { a, b, radius } => Aabb::spanning(a, b).inflated(radius),
            Self::TurnedBox { ref local, ref pose } => pose.apply_to_bounds(local),
            Self::Hull { vertices, ref pose, radius } => hull_bounds(vertices, pose, radius),
        }
    }
}

fn hull_bounds(vertices: &[Vertex], pose: &Pose, radius: f64) -> Aabb {
    let points = vertices.iter().map(|vertex| vertex.point);
    let core = if pose.rotation.is_identity() {
        Aabb::around(points)
    } else {
        Aabb::around(points.map(|point| pose.rotation.apply(point)))
    };
    core.inflated(radius).translated(pose.position)
}

/// A convex part of a shape, with what a hit on it reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece<'a> {
    pub convex: Convex<'a>,
    /// The cell that holds it, in a tile map.
    pub cell: Option<Cell>,
    /// The unit direction that a one-way piece faces, in the world.
    pub one_way: Option<Vec2>,
}

impl<'a> From<Convex<'a>> for Piece<'a> {
    #[inline]
    fn from(convex: Convex<'a>) -> Self {
        Self { convex, cell: None, one_way: None }
    }
}

/// A piece's corners, clockwise, and the radius around them.
pub(super) fn corners_of(convex: &Convex<'_>) -> (smallvec::SmallVec<[Vec2; 8]>, f64) {
    match *convex {
        Convex::Box(bounds) => (bounds.corners()[..].into(), 0.0),
        Convex::Circle { center, radius } => ([center][..].into(), radius),
        Convex::Capsule { a, b, radius } => ([a, b][..].into(), radius),
        Convex::TurnedBox { local, pose } => {
            (local.corners().map(|corner| pose.apply(corner))[..].into(), 0.0)
        }
        Convex::Hull { vertices, pose, radius } => {
            (vertices.iter().map(|vertex| pose.apply(vertex.point)).collect(), radius)
        }
    }
}
