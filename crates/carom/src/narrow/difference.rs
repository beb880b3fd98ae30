//! The Minkowski difference of two convex pieces: the shifts of the first that make it meet the second.

use std::ops::ControlFlow;

use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::shape::{Convex, Vertex};

/// One edge of a difference, before it is rounded by the radius.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Face {
    pub start: Vec2,
    pub end: Vec2,
    pub normal: Vec2,
}

impl Face {
    /// How far the origin lies outside this face.
    #[inline(always)]
    pub fn gap(&self) -> f64 {
        -self.normal.dot(self.start)
    }
}

/// A convex piece as corners and a radius. A lone corner has no edges.
#[derive(Clone, Copy)]
pub(super) struct Hull<'a> {
    pub vertices: &'a [Vertex],
    pub pose: Pose,
    pub radius: f64,
}

impl<'a> Hull<'a> {
    /// `room` holds the corners of pieces that do not store theirs.
    #[cfg_attr(not(carom_small), inline(always))]
    pub fn of(convex: &Convex<'a>, room: &'a mut [Vertex; 4]) -> Self {
        match *convex {
            Convex::Box(bounds) => Self::of_box(&bounds, Pose::IDENTITY, room),
            Convex::TurnedBox { local, pose } => Self::of_box(&local, pose, room),
            Convex::Circle { center, radius } => {
                Self::of_line(center, center, radius, Pose::IDENTITY, room)
            }
            Convex::Capsule { a, b, radius } => Self::of_line(a, b, radius, Pose::IDENTITY, room),
            Convex::Hull { vertices, pose, radius } => Self { vertices, pose, radius },
        }
    }

    #[inline]
    fn of_box(bounds: &Aabb, pose: Pose, room: &'a mut [Vertex; 4]) -> Self {
        if bounds.min.x == bounds.max.x || bounds.min.y == bounds.max.y {
            return Self::of_line(bounds.min, bounds.max, 0.0, pose, room);
        }
        let corners = bounds.corners();
        let normals = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
        *room = std::array::from_fn(|i| Vertex { point: corners[i], normal: normals[i] });
        Self { vertices: room, pose, radius: 0.0 }
    }

    #[inline]
    fn of_line(a: Vec2, b: Vec2, radius: f64, pose: Pose, room: &'a mut [Vertex; 4]) -> Self {
        let normal = if a == b { None } else { (a - b).perp().normalized() };
        room[0] = Vertex { point: a, normal: normal.unwrap_or_default() };
        room[1] = Vertex { point: b, normal: -room[0].normal };
        Self { vertices: &room[..if normal.is_some() { 2 } else { 1 }], pose, radius }
    }
}

/// A walk around a hull in order of its normals' angles.
struct Walk<'a> {
    vertices: &'a [Vertex],
    rotation: Rotation,
    index: usize,
    edges_left: usize,
    point: Vec2,
    normal: Vec2,
}

/// Whether a direction's angle is a half turn or more.
#[inline(always)]
fn in_second_half(direction: Vec2) -> bool {
    (direction.y < 0.0) | ((direction.y == 0.0) & (direction.x < 0.0))
}

impl<'a> Walk<'a> {
    #[cfg_attr(not(carom_small), inline(always))]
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

    #[cfg_attr(not(carom_small), inline(always))]
    fn comes_before(&self, other: &Self) -> bool {
        if self.edges_left == 0 || other.edges_left == 0 {
            return other.edges_left == 0;
        }
        let (mine, theirs) = (in_second_half(self.normal), in_second_half(other.normal));
        if mine == theirs { self.normal.cross(other.normal) >= 0.0 } else { theirs }
    }

    /// Passes one edge, and gives its normal.
    #[cfg_attr(not(carom_small), inline(always))]
    fn advance(&mut self) -> Vec2 {
        let passed = self.normal;
        self.edges_left -= 1;
        self.index = if self.index + 1 == self.vertices.len() { 0 } else { self.index + 1 };
        let Vertex { point, normal } = self.vertices[self.index];
        (self.point, self.normal) = (self.rotation.apply(point), self.rotation.apply(normal));
        passed
    }
}

/// The second hull less the first, rounded by both radii.
pub(super) struct Difference<'a> {
    first: Hull<'a>,
    second: Hull<'a>,
    pub radius: f64,
}

impl Difference<'_> {
    /// Gives `judge` the difference of two pieces.
    #[inline(always)]
    pub fn with<R>(first: &Convex, second: &Convex, judge: impl FnOnce(&Difference) -> R) -> R {
        let (mut first_room, mut second_room) = Default::default();
        let first = Hull::of(first, &mut first_room);
        let second = Hull::of(second, &mut second_room);
        judge(&Difference { first, second, radius: first.radius + second.radius })
    }

    /// The centre of a difference that has no faces.
    #[inline(always)]
    pub fn lone_corner(&self) -> Option<Vec2> {
        let ([first], [second]) = (self.first.vertices, self.second.vertices) else { return None };
        Some(self.second.pose.apply(second.point) - self.first.pose.apply(first.point))
    }

    /// Visits the faces in order around the outline, in time linear in the corners.
    #[inline(always)]
    pub fn try_faces<B>(&self, mut visit: impl FnMut(&Face) -> ControlFlow<B>) -> ControlFlow<B> {
        let Rotation { cos, sin } = self.first.pose.rotation;
        let mut first = Walk::new(self.first.vertices, Rotation { cos: -cos, sin: -sin });
        let mut second = Walk::new(self.second.vertices, self.second.pose.rotation);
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

    #[inline(always)]
    pub fn faces(&self, mut visit: impl FnMut(&Face)) {
        let _ = self.try_faces::<()>(|face| {
            visit(face);
            ControlFlow::Continue(())
        });
    }
}
