//! Convex decomposition of a concave outline, by the Hertel-Mehlhorn algorithm.
//!
//! It makes a constrained Delaunay triangulation, then removes each diagonal whose two sides stay
//! convex together. The narrow phase handles only convex pieces.

use std::cmp::Reverse;

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::hull::{distance_to_segment, order, rounding_of, side};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Aabb, Vec2};

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// A straight stretch of the outline, and how often it is run along.
type Constraint = (FixedVertexHandle, FixedVertexHandle, i64);

/// Rings of two points stand for the parts of the outline that enclose nothing.
pub(super) fn into_convex_rings(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    let outline = OutlineMesh::trace(points)?;
    let inside = outline.inside_faces()?;
    let mesh = &outline.mesh;
    let links = mesh.directed_edges().map(|edge| HalfEdge {
        from: to_vec2(edge.from().position()),
        next: edge.next().fix().index(),
        previous: edge.prev().fix().index(),
        inside: inside[edge.face().fix().index()],
    });
    let mut links = HalfEdges(links.collect());
    let bare = (0..links.0.len()).step_by(2).filter(|&edge| {
        outline.passes[edge] + outline.passes[edge ^ 1] > 0
            && !links.0[edge].inside
            && !links.0[edge ^ 1].inside
    });
    let bare: Vec<_> = bare.map(|edge| vec![links.0[edge].from, links.0[edge ^ 1].from]).collect();
    links.merge();
    let mut rings = links.into_rings();
    rings.extend(bare);
    if rings.is_empty() {
        // The outline is too small for the mesh to tell its points apart.
        rings.push(vec![points[0]]);
    }
    Ok(rings)
}

fn to_vec2(point: Point2<f64>) -> Vec2 {
    Vec2::new(point.x, point.y)
}

fn refuse(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidPolygon, message)
}

/// Whether `b` lies on the way from `a` to `c`.
fn runs_straight(a: Vec2, b: Vec2, c: Vec2) -> bool {
    side(a, b, c) == 0.0 && order(&a, &b) == order(&b, &c)
}

/// The outline's points that are corners.
pub(super) fn corners(points: &[Vec2]) -> Vec<Vec2> {
    let mut ring = points.to_vec();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let at = |index: usize| ring[index % ring.len()];
    let turns =
        |&index: &usize| !runs_straight(at(index + ring.len() - 1), at(index), at(index + 1));
    (0..ring.len()).filter(turns).map(at).collect()
}

/// The corners of a ring in a fixed shuffle, each with the nearest before it that came earlier.
///
/// No outline makes this order slow, and unlike a bulk load it fixes how ties are settled.
fn arrivals(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let rank = |index: usize| if index == 0 { 0 } else { Digest::START.word(index as u64).0 };
    let mut earlier = Vec::new();
    let mut arrivals: Vec<_> = (0..count)
        .map(|index| {
            while earlier.pop_if(|other| rank(*other) > rank(index)).is_some() {}
            let neighbour = earlier.last().copied().unwrap_or(0);
            earlier.push(index);
            (rank(index), index, neighbour)
        })
        .collect();
    arrivals.sort_unstable();
    arrivals.into_iter().map(|(_, index, neighbour)| (index, neighbour))
}

/// A triangulation in which every edge of the outline is present.
struct OutlineMesh {
    mesh: Mesh,
    /// How often the outline runs along each directed edge.
    passes: Vec<i64>,
    tolerance: f64,
}

impl OutlineMesh {
    fn trace(points: &[Vec2]) -> Result<Self> {
        let flushed = points
            .iter()
            .map(|point| to_vec2(spade::mitigate_underflow(Point2::new(point.x, point.y))));
        let ring = corners(&flushed.map(Vec2::without_negative_zero).collect::<Vec<_>>());
        let (mut mesh, mut handles) =
            (Mesh::new(), vec![FixedVertexHandle::from_index(0); ring.len()]);
        for (index, neighbour) in arrivals(ring.len()) {
            let point = Point2::new(ring[index].x, ring[index].y);
            handles[index] = mesh.insert_with_hint(point, handles[neighbour]).map_err(refuse)?;
        }
        let passes = vec![0; mesh.num_directed_edges()];
        let mut outline = Self { mesh, passes, tolerance: rounding_of(points) };
        let constraint = |index: usize| (handles[index], handles[(index + 1) % ring.len()], 1);
        let mut constraints: Vec<_> = (0..ring.len()).rev().map(constraint).collect();
        // Detours could in theory lead to one another for ever.
        let mut detours = 0..8 * ring.len();
        while let Some(constraint) = constraints.pop() {
            if let Some(crossed) = outline.draw(constraint) {
                let detour = detours.next().and_then(|_| outline.detour(constraint, crossed));
                constraints.extend(detour.ok_or_else(|| outline.crossing(constraint, crossed))?);
            }
        }
        Ok(outline)
    }

    fn point(&self, vertex: FixedVertexHandle) -> Vec2 {
        to_vec2(self.mesh.vertex(vertex).position())
    }

    /// Adds a constraint, unless it crosses an earlier one, whose edge it then returns.
    fn draw(&mut self, (from, to, times): Constraint) -> Option<FixedDirectedEdgeHandle> {
        let edges = match self.mesh.get_edge_from_neighbors(from, to).map(|edge| edge.fix()) {
            Some(edge) => {
                self.mesh.add_constraint(from, to);
                vec![edge]
            }
            None => self.mesh.try_add_constraint(from, to),
        };
        if edges.is_empty() {
            return self
                .mesh
                .get_conflicting_edges_between_vertices(from, to)
                .next()
                .map(|edge| edge.fix());
        }
        let heading = order(&self.point(from), &self.point(to));
        for edge in edges {
            let [a, b] = self.mesh.directed_edge(edge).positions().map(to_vec2);
            self.passes[edge.index() ^ usize::from(order(&a, &b) != heading)] += times;
        }
        None
    }

    fn ends(&self, edge: FixedDirectedEdgeHandle) -> [FixedVertexHandle; 2] {
        self.mesh.directed_edge(edge).vertices().map(|vertex| vertex.fix())
    }

    /// Where rounding has turned a touch into a crossing, the constraints that bend one of the two
    /// edges through the corner that it all but touches.
    fn detour(
        &mut self,
        constraint: Constraint,
        crossed: FixedDirectedEdgeHandle,
    ) -> Option<Vec<Constraint>> {
        let ((a, b, times), [c, d]) = (constraint, self.ends(crossed));
        let gap = |&[from, via, to]: &[FixedVertexHandle; 3]| {
            let [from, via, to] = [from, via, to].map(|vertex| self.point(vertex));
            let is_between = (from - via).dot(to - via) < 0.0;
            if is_between { distance_to_segment(via, from, to) } else { f64::INFINITY }
        };
        let beside = [crossed, crossed.rev()]
            .map(|edge| self.ends(self.mesh.directed_edge(edge).next().fix())[1]);
        let vias = [a, b, c, d].into_iter().chain(beside);
        let bends = vias.flat_map(|via| [[a, via, b], [c, via, d]]);
        let [from, via, _] = bends
            .min_by(|x, y| gap(x).total_cmp(&gap(y)))
            .filter(|bend| gap(bend) <= self.tolerance)?;
        if from == a {
            return Some(vec![(via, b, times), (a, via, times)]);
        }
        let [forth, back] =
            [0, 1].map(|twin| std::mem::take(&mut self.passes[crossed.index() ^ twin]));
        self.mesh.remove_constraint_edge(crossed.as_undirected());
        Some(vec![constraint, (c, via, forth), (via, d, forth), (d, via, back), (via, c, back)])
    }

    fn crossing(&self, (from, to, _): Constraint, crossed: FixedDirectedEdgeHandle) -> Error {
        let drawn = if self.passes[crossed.index()] > 0 { crossed } else { crossed.rev() };
        let ([a, b], [c, d]) =
            (self.ends(drawn).map(|end| self.point(end)), [from, to].map(|end| self.point(end)));
        refuse(format_args!(
            "the outline crosses itself: the edge from {a} to {b} crosses the edge from {c} to {d}"
        ))
    }

    /// Whether each face is inside, by how often the outline winds round it.
    fn inside_faces(&self) -> Result<Vec<bool>> {
        let mesh = &self.mesh;
        let mut windings = vec![None; mesh.num_all_faces()];
        windings[mesh.outer_face().fix().index()] = Some(0);
        let mut doors: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), 0)).collect();
        let mut sense = 0;
        while let Some((door, before)) = doors.pop() {
            let (face, edge) = (door.face().fix().index(), door.fix().index());
            if windings[face].is_some() {
                continue;
            }
            let winding = before + self.passes[edge] - self.passes[edge ^ 1];
            windings[face] = Some(winding);
            let [a, b, c] =
                [door, door.next(), door.prev()].map(|edge| to_vec2(edge.from().position()));
            let is_sliver =
                side(a, b, c) <= self.tolerance * Aabb::around([a, b, c]).size().length();
            if winding != 0 && !is_sliver {
                if winding.abs() > 1 || winding == -sense {
                    return Err(refuse(format_args!(
                        "the outline crosses or covers itself by the edge from {a} to {b}"
                    )));
                }
                sense = winding;
            }
            doors.extend([(door.next().rev(), winding), (door.prev().rev(), winding)]);
        }
        Ok(windings.into_iter().map(|winding| winding.is_some_and(|turns| turns != 0)).collect())
    }
}

/// One side of an edge. Its twin is at the index that differs in the last bit.
struct HalfEdge {
    from: Vec2,
    next: usize,
    previous: usize,
    inside: bool,
}

struct HalfEdges(Vec<HalfEdge>);

impl HalfEdges {
    /// Removes each inner edge that leaves both of its ends convex.
    fn merge(&mut self) {
        let links = &mut self.0;
        let mut inner: Vec<_> = (0..links.len())
            .step_by(2)
            .filter(|&edge| links[edge].inside && links[edge ^ 1].inside)
            .collect();
        // Slanted edges go first, which leaves boxes where it can, and long ones before short.
        inner.sort_by_cached_key(|&edge| {
            let along = links[edge ^ 1].from - links[edge].from;
            (along.x == 0.0 || along.y == 0.0, Reverse(along.dot(along).to_bits()))
        });
        for edge in inner {
            let joints = [edge, edge ^ 1].map(|edge| (links[edge].previous, links[edge ^ 1].next));
            let stays_convex = joints.iter().all(|&(before, after)| {
                let [a, b, c] = [before, after, after ^ 1].map(|link| links[link].from);
                side(a, b, c) > 0.0 || runs_straight(a, b, c)
            });
            if stays_convex {
                for (before, after) in joints {
                    links[before].next = after;
                    links[after].previous = before;
                }
                links[edge].inside = false;
                links[edge ^ 1].inside = false;
            }
        }
    }

    fn into_rings(mut self) -> Vec<Vec<Vec2>> {
        let mut rings = Vec::new();
        for first in 0..self.0.len() {
            let (mut ring, mut link) = (Vec::new(), first);
            while std::mem::take(&mut self.0[link].inside) {
                ring.push(self.0[link].from);
                link = self.0[link].next;
            }
            if !ring.is_empty() {
                rings.push(corners(&ring));
            }
        }
        rings
    }
}
