//! The edges of convex pieces that face the eye, clipped to the circle of sight.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_8};

use super::envelope::Envelope;
use crate::math::{Aabb, EPSILON, Vec2, max, min};
use crate::narrow::{Hull, NOISE, is_blocking_face, separation};
use crate::shape::{Convex, Piece, Vertex};

/// A straight edge in the world.
#[derive(Clone, Copy)]
pub(super) struct OccluderEdge {
    pub start: Vec2,
    pub end: Vec2,
}

/// Collects what hides things from an eye.
pub(super) struct Occluders {
    eye: Vec2,
    radius: f64,
    pub edges: Vec<OccluderEdge>,
    pub envelope: Envelope,
}

impl Occluders {
    pub fn new(eye: Vec2, radius: f64, pieces: usize) -> Self {
        // Most pieces are boxes, which show two edges.
        let (edges, envelope) =
            (Vec::with_capacity(2 * pieces), Envelope::with_capacity(2 * pieces));
        Self { eye, radius, edges, envelope }
    }

    /// Adds a piece. One with a `one_way` direction hides things only with its front.
    pub fn add(&mut self, piece: &Piece) {
        let mut storage = Default::default();
        let hull = Hull::of(&piece.convex, &mut storage);
        let vertex = |at: usize| {
            let Vertex { point, normal } = hull.vertices[at];
            Vertex { point: hull.pose.apply(point), normal: hull.pose.rotation.apply(normal) }
        };
        let (count, radius) = (hull.vertices.len(), hull.radius);
        let has_area = count > 2 || radius > EPSILON;
        let is_near =
            has_area && piece.convex.bounds().inflated(EPSILON).meets(&Aabb::at(self.eye));
        if is_near && self.add_if_touching(piece, radius, (0..count).map(vertex)) {
            return;
        }
        let mut previous = vertex(count - 1);
        for to in (0..count).map(vertex) {
            let from = std::mem::replace(&mut previous, to);
            let blocks = |facing| is_blocking_face(from.normal, &piece.convex, facing);
            if count > 1 && piece.one_way.is_none_or(blocks) {
                let out = from.normal * radius;
                self.add_edge(from.point + out, to.point + out, from.normal);
            }
            if radius > EPSILON {
                let normals = (count > 1).then_some((from.normal, to.normal));
                self.add_arc(to.point, radius, normals, piece.one_way);
            }
        }
    }

    /// If the eye touches or is inside the piece, blocks the directions that lead into it.
    fn add_if_touching(
        &mut self,
        piece: &Piece,
        radius: f64,
        vertices: impl Iterator<Item = Vertex>,
    ) -> bool {
        let found = separation(&Convex::point(self.eye), &piece.convex);
        if found.distance > EPSILON {
            return false;
        }
        if found.distance < -EPSILON {
            if piece.one_way.is_none() {
                self.envelope.add_blind_cone(Vec2::UP, Vec2::DOWN);
                self.envelope.add_blind_cone(Vec2::DOWN, Vec2::UP);
            }
            return true;
        }
        let is_touched = |it: &Vertex| it.normal.dot(self.eye - it.point) >= -2.0 * EPSILON;
        let mut normals: Vec<_> = vertices.filter(is_touched).map(|it| it.normal).collect();
        if radius > 0.0 {
            normals = vec![found.normal];
        }
        let blocks = |facing| normals.iter().any(|&it| is_blocking_face(it, &piece.convex, facing));
        if let Some((start, end)) =
            cone_behind(&normals).filter(|_| piece.one_way.is_none_or(blocks))
        {
            self.envelope.add_blind_cone(start, end);
        }
        true
    }

    /// Adds an edge of a clockwise outline, if it faces the eye and comes within the radius.
    fn add_edge(&mut self, from: Vec2, to: Vec2, normal: Vec2) {
        let (mut start, mut end) = (to - self.eye, from - self.eye);
        let (distance, along) = (-normal.dot(start), -normal.perp());
        // An eye that is on a segment, but for rounding, is on neither side of it.
        if distance <= NOISE / 4.0 || distance >= self.radius {
            return;
        }
        let half_chord = ((self.radius - distance) * (self.radius + distance)).sqrt();
        let on_circle = |offset: f64| along * offset - normal * distance;
        let (first, last) = (along.dot(start), along.dot(end));
        if first >= half_chord || last <= -half_chord {
            return;
        }
        start = if first < -half_chord { on_circle(-half_chord) } else { start };
        end = if last > half_chord { on_circle(half_chord) } else { end };
        if start.cross(end) > 0.0 {
            self.envelope.add_edge(self.edges.len() as u32, start, end);
            self.edges.push(OccluderEdge { start: to, end: from });
        }
    }

    /// Adds chords for the visible part of a round corner between two normals, or of a whole circle.
    /// They end at the points of tangency, so the shadow's sides are exact.
    fn add_arc(
        &mut self,
        center: Vec2,
        radius: f64,
        normals: Option<(Vec2, Vec2)>,
        facing: Option<Vec2>,
    ) {
        let distance = (self.eye - center).length();
        if distance <= radius || distance - radius >= self.radius {
            return;
        }
        // Angles are those of the arc's normal, measured from the direction to the eye.
        let toward = (self.eye - center) / distance;
        let angle_of = |it: Vec2| libm::atan2(toward.cross(it), toward.dot(it));
        let within_sight = (distance * distance + radius * radius - self.radius * self.radius)
            / (2.0 * distance * radius);
        let half = libm::acos(min(max(radius / distance, within_sight), 1.0));
        let corner = normals.map(|(from, to)| {
            let half = libm::atan2(from.cross(to).abs(), from.dot(to)) / 2.0;
            (angle_of(from.rotated(half)), half)
        });
        let front = facing.map(|facing| (angle_of(facing), FRAC_PI_2));
        let (from, to) =
            corner.into_iter().chain(front).fold((-half, half), |range, (middle, half)| {
                (max(range.0, middle - half), min(range.1, middle + half))
            });
        // A chord across the angle `a` lies less than `radius * a * a / 8` inside its arc.
        let widest = min((8e-3 * self.radius / radius).sqrt(), FRAC_PI_8);
        let chords = libm::ceil((to - from) / widest);
        let normal_at = |chord: f64| toward.rotated(from + (to - from) * chord / chords);
        let mut before = normal_at(0.0);
        for chord in 1..=chords as u32 {
            let after = normal_at(chord.into());
            if let Some(normal) = (before + after).normalized() {
                self.add_edge(center + before * radius, center + after * radius, normal);
            }
            before = after;
        }
    }
}

/// The first and last directions that lead behind all of the faces with these normals.
fn cone_behind(normals: &[Vec2]) -> Option<(Vec2, Vec2)> {
    let (&first, others) = normals.split_first()?;
    others.iter().try_fold((first.perp(), -first.perp()), |(start, end), &normal| {
        let start = if normal.dot(start) > 0.0 { normal.perp() } else { start };
        let end = if normal.dot(end) > 0.0 { -normal.perp() } else { end };
        (start.cross(end) > 0.0 || normal.dot(first) > 0.5).then_some((start, end))
    })
}
