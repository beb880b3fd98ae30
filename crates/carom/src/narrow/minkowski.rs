//! The Minkowski difference of two convex pieces: the translations of the first that make it meet
//! the second.
//!
//! It turns every query on two pieces into one on the origin and a single convex shape. Its edges are
//! those of both hulls, merged in order of angle, which takes linear time and no allocation.

use std::ops::ControlFlow;

use crate::math::{Aabb, Pose, Rotation, Vec2, max};
use crate::shape::{Convex, Vertex};

/// One edge of a difference, before it is rounded by the radius.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Face {
    pub start: Vec2,
    pub end: Vec2,
    pub normal: Vec2,
}

impl Face {
    /// How far the origin lies outside this face.
    #[inline]
    pub fn gap(&self) -> f64 {
        -self.normal.dot(self.start)
    }

    #[inline]
    pub fn translated(&self, delta: Vec2) -> Self {
        Self { start: self.start + delta, end: self.end + delta, normal: self.normal }
    }

    /// How far along this face the origin lies beyond its ends, and the nearer end.
    #[inline]
    pub fn overshoot(&self) -> (f64, Vec2) {
        let along = self.normal.perp();
        let (before, after) = (self.start.dot(along), -self.end.dot(along));
        (max(max(before, after), 0.0), if before > after { self.start } else { self.end })
    }
}

/// A convex piece as vertices and a radius. A single vertex has no edges.
#[derive(Clone, Copy)]
pub(crate) struct Hull<'a> {
    pub vertices: &'a [Vertex],
    pub pose: Pose,
    pub radius: f64,
}

impl<'a> Hull<'a> {
    /// `buffer` receives the vertices of pieces that do not store theirs.
    #[cfg_attr(not(carom_small), inline(always))]
    pub fn of(convex: &Convex<'a>, buffer: &'a mut [Vertex; 4]) -> Self {
        match *convex {
            Convex::Box(bounds) => Self::of_box(&bounds, Pose::IDENTITY, buffer),
            Convex::TurnedBox { local, pose } => Self::of_box(&local, pose, buffer),
            Convex::Circle { center, radius } => {
                Self::of_line(center, center, radius, Pose::IDENTITY, buffer)
            }
            Convex::Capsule { a, b, radius } => Self::of_line(a, b, radius, Pose::IDENTITY, buffer),
            Convex::Hull { vertices, pose, radius } => Self { vertices, pose, radius },
        }
    }

    #[inline]
    fn of_box(bounds: &Aabb, pose: Pose, buffer: &'a mut [Vertex; 4]) -> Self {
        if bounds.min.x == bounds.max.x || bounds.min.y == bounds.max.y {
            return Self::of_line(bounds.min, bounds.max, 0.0, pose, buffer);
        }
        let corners = bounds.corners();
        let normals = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
        *buffer = std::array::from_fn(|i| Vertex { point: corners[i], normal: normals[i] });
        Self { vertices: buffer, pose, radius: 0.0 }
    }

    #[inline]
    fn of_line(a: Vec2, b: Vec2, radius: f64, pose: Pose, buffer: &'a mut [Vertex; 4]) -> Self {
        let across = (a - b).perp();
        let normal = match (across.x == 0.0, across.y == 0.0) {
            (true, true) => None,
            (true, false) => Some(Vec2::new(0.0, 1_f64.copysign(across.y))),
            (false, true) => Some(Vec2::new(1_f64.copysign(across.x), 0.0)),
            (false, false) => across.normalized(),
        };
        buffer[0] = Vertex { point: a, normal: normal.unwrap_or_default() };
        buffer[1] = Vertex { point: b, normal: -buffer[0].normal };
        Self { vertices: &buffer[..if normal.is_some() { 2 } else { 1 }], pose, radius }
    }
}

/// Iterates over the edges of a hull, in order of their normals' angles.
struct EdgeCursor<'a> {
    vertices: &'a [Vertex],
    rotation: Rotation,
    index: usize,
    edges_left: usize,
    point: Vec2,
    normal: Vec2,
}

/// Whether a direction's angle is a half turn or more.
#[inline]
fn in_second_half(direction: Vec2) -> bool {
    (direction.y < 0.0) | ((direction.y == 0.0) & (direction.x < 0.0))
}

impl<'a> EdgeCursor<'a> {
    #[inline]
    fn new(vertices: &'a [Vertex], rotation: Rotation) -> Self {
        let half = |vertex: &Vertex| in_second_half(rotation.apply(vertex.normal));
        let mut before = half(&vertices[vertices.len() - 1]);
        let mut index = 0;
        for (at, vertex) in vertices.iter().enumerate() {
            let now = half(vertex);
            index = if before & !now { at } else { index };
            before = now;
        }
        let edges_left = if vertices.len() > 1 { vertices.len() } else { 0 };
        let Vertex { point, normal } = vertices[index];
        let (point, normal) = (rotation.apply(point), rotation.apply(normal));
        Self { vertices, rotation, index, edges_left, point, normal }
    }

    #[inline]
    fn comes_before(&self, other: &Self) -> bool {
        if self.edges_left == 0 || other.edges_left == 0 {
            return other.edges_left == 0;
        }
        let (mine, theirs) = (in_second_half(self.normal), in_second_half(other.normal));
        if mine == theirs { self.normal.cross(other.normal) >= 0.0 } else { theirs }
    }

    /// Passes one edge, and gives its normal.
    #[inline]
    fn advance(&mut self) -> Vec2 {
        let passed = self.normal;
        self.edges_left -= 1;
        self.index = if self.index + 1 == self.vertices.len() { 0 } else { self.index + 1 };
        let Vertex { point, normal } = self.vertices[self.index];
        (self.point, self.normal) = (self.rotation.apply(point), self.rotation.apply(normal));
        passed
    }
}

/// The second hull minus the first, inflated by the sum of their radii.
pub(super) struct MinkowskiDifference<'a> {
    first: Hull<'a>,
    second: Hull<'a>,
    pub radius: f64,
}

impl MinkowskiDifference<'_> {
    /// Calls `query` with the difference of two pieces.
    #[inline]
    pub fn with<R>(
        first: &Convex,
        second: &Convex,
        query: impl FnOnce(&MinkowskiDifference) -> R,
    ) -> R {
        let (mut first_buffer, mut second_buffer) = Default::default();
        let first = Hull::of(first, &mut first_buffer);
        let second = Hull::of(second, &mut second_buffer);
        query(&MinkowskiDifference { first, second, radius: first.radius + second.radius })
    }

    /// The centre of a difference that has no faces.
    #[inline]
    pub fn single_vertex(&self) -> Option<Vec2> {
        let ([first], [second]) = (self.first.vertices, self.second.vertices) else { return None };
        Some(self.second.pose.apply(second.point) - self.first.pose.apply(first.point))
    }

    /// Visits the faces in order around the outline, in time linear in the corners.
    #[inline(always)]
    pub fn try_faces<B>(&self, mut visit: impl FnMut(&Face) -> ControlFlow<B>) -> ControlFlow<B> {
        let Rotation { cos, sin } = self.first.pose.rotation;
        let mut first = EdgeCursor::new(self.first.vertices, Rotation { cos: -cos, sin: -sin });
        let mut second = EdgeCursor::new(self.second.vertices, self.second.pose.rotation);
        let offset = self.second.pose.position - self.first.pose.position;
        let mut start = first.point + second.point + offset;
        for _ in 0..first.edges_left + second.edges_left {
            let normal =
                if second.comes_before(&first) { second.advance() } else { first.advance() };
            let end = first.point + second.point + offset;
            visit(&Face { start, end, normal })?;
            start = end;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub fn faces(&self, mut visit: impl FnMut(&Face)) {
        let _ = self.try_faces::<()>(|face| {
            visit(face);
            ControlFlow::Continue(())
        });
    }
}
