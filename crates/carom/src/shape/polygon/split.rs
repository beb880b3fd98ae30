//! Splits a concave outline into convex rings: triangulates it, then merges what stays convex.

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::hull::{distance_to_segment, order, rounding_of, side};
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Bounds, Vec2};

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Rings of two points stand for the parts of the outline that enclose nothing.
pub(super) fn into_convex_rings(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    let outline = Outline::trace(points)?;
    let inside = outline.inside_faces()?;
    let mesh = &outline.mesh;
    let links = mesh.directed_edges().map(|edge| Link {
        from: to_vec2(edge.from().position()),
        next: edge.next().fix().index(),
        previous: edge.prev().fix().index(),
        inside: inside[edge.face().fix().index()],
    });
    let mut links = Links(links.collect());
    let bare = (0..links.0.len()).step_by(2).filter(|&edge| {
        outline.passes[edge] + outline.passes[edge ^ 1] > 0
            && !links.0[edge].inside
            && !links.0[edge ^ 1].inside
    });
    let bare: Vec<_> = bare.map(|edge| vec![links.0[edge].from, links.0[edge ^ 1].from]).collect();
    links.merge();
    Ok(links.into_rings().into_iter().chain(bare).collect())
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

/// A triangulation in which every edge of the outline is present.
struct Outline {
    mesh: Mesh,
    /// How often the outline runs along each directed edge.
    passes: Vec<i64>,
    tolerance: f64,
}

impl Outline {
    fn trace(points: &[Vec2]) -> Result<Self> {
        let flushed = points
            .iter()
            .map(|point| to_vec2(spade::mitigate_underflow(Point2::new(point.x, point.y))));
        let ring = corners(&flushed.map(Vec2::without_negative_zero).collect::<Vec<_>>());
        let mut sorted = ring.clone();
        sorted.sort_by(order);
        sorted.dedup();
        let vertices = sorted.iter().map(|point| Point2::new(point.x, point.y)).collect();
        let mesh = Mesh::bulk_load(vertices).map_err(refuse)?;
        let mut handles: Vec<_> =
            mesh.vertices().map(|vertex| (to_vec2(vertex.position()), vertex.fix())).collect();
        handles.sort_by(|a, b| order(&a.0, &b.0));
        let handle = |point: Vec2| {
            handles[handles.partition_point(|entry| order(&entry.0, &point).is_lt())].1
        };
        let passes = vec![0; mesh.num_directed_edges()];
        let mut outline = Self { mesh, passes, tolerance: rounding_of(points) };
        for (index, (a, b)) in super::hull::edges(&ring).enumerate() {
            if !outline.add_edge(handle(a), handle(b)) {
                return Err(crossing(&ring, index));
            }
        }
        Ok(outline)
    }

    fn point(&self, vertex: FixedVertexHandle) -> Vec2 {
        to_vec2(self.mesh.vertex(vertex).position())
    }

    /// Returns false if the edge crosses an earlier one.
    fn add_edge(&mut self, from: FixedVertexHandle, to: FixedVertexHandle) -> bool {
        let edges = match self.mesh.get_edge_from_neighbors(from, to).map(|edge| edge.fix()) {
            Some(edge) => {
                self.mesh.add_constraint(from, to);
                vec![edge]
            }
            None => self.mesh.try_add_constraint(from, to),
        };
        let heading = order(&self.point(from), &self.point(to));
        for &edge in &edges {
            self.count_pass(edge, heading);
        }
        from == to || !edges.is_empty()
    }

    fn count_pass(&mut self, edge: FixedDirectedEdgeHandle, heading: std::cmp::Ordering) {
        let [a, b] = self.mesh.directed_edge(edge).positions().map(to_vec2);
        self.passes[edge.index() ^ usize::from(order(&a, &b) != heading)] += 1;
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
                side(a, b, c) <= self.tolerance * Bounds::around([a, b, c]).size().length();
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

/// The error for a ring whose edge `index` crosses an earlier one.
fn crossing(ring: &[Vec2], index: usize) -> Error {
    let (c, d) = (ring[index], ring[(index + 1) % ring.len()]);
    let parts = |a, b, c, d| {
        (side(a, b, c) > 0.0 && side(a, b, d) < 0.0) || (side(a, b, c) < 0.0 && side(a, b, d) > 0.0)
    };
    let _ = distance_to_segment;
    let (a, b) = super::hull::edges(ring)
        .find(|&(a, b)| parts(a, b, c, d) && parts(c, d, a, b))
        .unwrap_or((c, d));
    refuse(format_args!(
        "the outline crosses itself: the edge from {a} to {b} crosses the edge from {c} to {d}"
    ))
}

/// One side of an edge. Its twin is at the index that differs in the last bit.
struct Link {
    from: Vec2,
    next: usize,
    previous: usize,
    inside: bool,
}

struct Links(Vec<Link>);

impl Links {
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
            (along.x == 0.0 || along.y == 0.0, std::cmp::Reverse(along.dot(along).to_bits()))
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
