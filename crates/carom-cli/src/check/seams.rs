//! Gaps and lips between solids that were meant to be flush.

use std::collections::HashSet;

use carom::{Rect, Shape, Vec2, World};
use carom_levels::{Level, Object, name_words};

use super::finding::Finding;
use crate::{Result, output, pieces, solids};

/// Anything less is flush to carom's own moves.
const NOISE: f64 = 4.0 * carom::EPSILON;
const MOVABLE: [&str; 7] = ["moving", "movable", "pushable", "crate", "barrel", "lift", "elevator"];
const MOST_FINDINGS: usize = 10_000;

struct Solid<'a> {
    owner: &'a Object,
    /// Clockwise; the two ends, for a segment.
    corners: Vec<Vec2>,
    is_run: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    start: Vec2,
    along: Vec2,
    length: f64,
}

impl Edge {
    fn new(start: Vec2, end: Vec2) -> Option<Self> {
        Some(Self { start, along: (end - start).normalized()?, length: (end - start).length() })
    }

    fn normal(&self) -> Vec2 {
        Vec2::new(self.along.y, -self.along.x)
    }

    fn end(&self) -> Vec2 {
        self.at(self.length, 0.0)
    }

    /// How far along this edge a point is, and how far out from it.
    fn measure(&self, point: Vec2) -> (f64, f64) {
        ((point - self.start).dot(self.along), (point - self.start).dot(self.normal()))
    }

    fn at(&self, along: f64, out: f64) -> Vec2 {
        self.start + self.along * along + self.normal() * out
    }

    fn comes_near(&self, area: &Rect) -> bool {
        let (a, b) = (self.start, self.end());
        a.x.max(b.x) >= area.left()
            && a.x.min(b.x) <= area.right()
            && a.y.max(b.y) >= area.top()
            && a.y.min(b.y) <= area.bottom()
    }
}

impl Solid<'_> {
    /// Each edge that comes near `area`, with the edge that follows it.
    fn edges(&self, area: &Rect) -> Vec<(Edge, Edge)> {
        let corner = |index: usize| self.corners[index % self.corners.len()];
        let edge = |index: usize| Edge::new(corner(index), corner(index + 1));
        let pairs =
            (0..self.corners.len()).filter_map(|index| Some((edge(index)?, edge(index + 1)?)));
        pairs.filter(|pair| pair.0.comes_near(area)).collect()
    }
}

struct SeamChecker<'a> {
    /// Every solid, one-way or not.
    world: World<()>,
    tolerance: f64,
    seen: HashSet<(&'static str, i64, i64)>,
    findings: &'a mut Vec<Finding>,
}

/// Whole cells of one size on one lattice can only be flush or a cell apart.
fn is_regular(level: &Level) -> bool {
    let lattice = |object: &Object| match object.shape() {
        Shape::TileMap(map) if map.cells().all(|cell| cell.1.is_full()) => {
            let (size, at) = (map.cell_size(), object.position());
            Some((size, at.x.rem_euclid(size.x), at.y.rem_euclid(size.y)))
        }
        _ => None,
    };
    let lattices: Option<Vec<_>> = solids::of(level).map(lattice).collect();
    lattices.is_some_and(|lattices| lattices.windows(2).all(|pair| pair[0] == pair[1]))
}

/// Where a crate or a lift starts is no seam.
fn is_movable(object: &Object) -> bool {
    let mut words =
        [object.name(), object.class(), object.layer()].into_iter().flat_map(name_words);
    let is_usual = |word: String| MOVABLE.contains(&word.trim_end_matches('s'));
    !object.id().is_empty() && words.any(is_usual)
}

pub fn find(level: &Level, tolerance: f64, findings: &mut Vec<Finding>) -> Result {
    if is_regular(level) {
        return Ok(());
    }
    let mut checker =
        SeamChecker { world: World::new(), tolerance, seen: HashSet::new(), findings };
    // Each piece is here as its bounds, grown so that near neighbours overlap.
    let mut neighbours = World::new();
    for owner in solids::of(level)
        .filter(|object| !matches!(object.shape(), Shape::Mask(_)) && !is_movable(object))
    {
        checker.world.add_solid(owner.body().layer("level"), ())?;
        let mut added = Ok(());
        pieces::visit(owner.shape(), owner.position(), owner.angle(), &mut |piece| {
            let solid =
                Solid { owner, corners: pieces::corners(&piece.shape), is_run: piece.is_run };
            let reach = piece.shape.bounds().inflated(1.01 * tolerance);
            let added_now = reach.and_then(|reach| neighbours.add(reach, solid));
            added = added.clone().and(added_now.map(drop));
        })?;
        added?;
    }
    for (a, b) in neighbours.pairs().all() {
        let (a, b) = (neighbours.body(a)?, neighbours.body(b)?);
        let same_owner = std::ptr::eq(a.data().owner, b.data().owner);
        if !(same_owner && a.data().is_run && b.data().is_run) {
            checker.inspect((a.data(), a.bounds()), (b.data(), b.bounds()));
        }
    }
    Ok(())
}

impl SeamChecker<'_> {
    fn inspect(&mut self, (a, near_a): (&Solid<'_>, Rect), (b, near_b): (&Solid<'_>, Rect)) {
        if self.findings.len() >= MOST_FINDINGS {
            return;
        }
        let (of_a, of_b) = (a.edges(&near_b), b.edges(&near_a));
        let mut found = Vec::new();
        for (first, second) in
            of_a.iter().flat_map(|first| of_b.iter().map(move |second| (first, second)))
        {
            if a.corners.len() > 2 && b.corners.len() > 2 {
                found.extend(self.gap(&first.0, &second.0).map(|it| ("gap", it)));
                found.extend(
                    self.lip(first, &second.0)
                        .or_else(|| self.lip(second, &first.0))
                        .map(|it| ("lip", it)),
                );
            }
        }
        // The segments of one polyline meet as they were drawn.
        let one_object = std::ptr::eq(a.owner, b.owner) && !a.owner.id().is_empty();
        if (a.corners.len() == 2 || b.corners.len() == 2) && !one_object {
            found.extend(self.loose_end(a, &of_b, b, &of_a).map(|it| ("gap", it)));
        }
        for (kind, (size, position)) in found {
            let spot = |coordinate: f64| (coordinate / (2.0 * self.tolerance)).round() as i64;
            if self.seen.insert((kind, spot(position.x), spot(position.y))) {
                let (a, b) = (solids::describe(a.owner), solids::describe(b.owner));
                let between =
                    if a == b { format!("within {a}") } else { format!("between {a} and {b}") };
                let size = if size < 1e-4 {
                    format!("{size:.1e}")
                } else {
                    output::rounded(size).to_string()
                };
                let message = format!("a {kind} of {size} px {between}");
                self.findings.push(Finding { kind, message, position: Some(position) });
            }
        }
    }

    fn is_open(&self, point: Vec2) -> bool {
        !self.world.at_point(point).any()
    }

    fn is_slight(&self, size: f64) -> bool {
        size > NOISE && size <= self.tolerance + NOISE
    }

    /// The width of a slit between two edges that face each other, and a point in it.
    fn gap(&self, a: &Edge, b: &Edge) -> Option<(f64, Vec2)> {
        if a.along.dot(b.along) > -0.99 {
            return None;
        }
        let ((from, out_from), (to, out_to)) = (a.measure(b.end()), a.measure(b.start));
        let (low, high) = (from.max(0.0), to.min(a.length));
        let width = |along: f64| out_from + (out_to - out_from) * (along - from) / (to - from);
        let widest = width(low).max(width(high));
        if high - low <= 2.0 * self.tolerance || !self.is_slight(widest) {
            return None;
        }
        // A third solid may fill part of it.
        let inset = self.tolerance / 2.0;
        let spots = [(low + high) / 2.0, low + inset, high - inset]
            .into_iter()
            .filter(|along| width(*along) > NOISE);
        spots
            .map(|along| a.at(along, width(along) / 2.0))
            .find(|point| self.is_open(*point))
            .map(|point| (widest, point))
    }

    /// The height by which the corner between two edges stands out from `face`, and that corner.
    fn lip(&self, &(before, after): &(Edge, Edge), face: &Edge) -> Option<(f64, Vec2)> {
        let (corner, tolerance) = (after.start, self.tolerance);
        let (along, height) = face.measure(corner);
        if !self.is_slight(height) || before.along.cross(after.along) <= 0.0 {
            return None;
        }
        // One edge goes on as the surface does, and the other drops to it like a tiny step.
        let goes_on =
            |edge: &Edge| edge.along.dot(face.along) > 0.5 && edge.length > 2.0 * tolerance;
        let drop = |edge: &Edge| edge.along.dot(face.normal());
        let way = match (before, after) {
            (top, step) if goes_on(&top) && drop(&step) < -0.7 && drop(&top).abs() < 0.72 => 1.0,
            (step, top) if goes_on(&top) && drop(&step) > 0.7 && drop(&top).abs() < 0.72 => -1.0,
            _ => return None,
        };
        // The face must come up to the step, and go on beyond it in the open.
        let beyond = along + way * 2.0 * tolerance;
        let comes_up = (-tolerance..=face.length + tolerance).contains(&along)
            && (0.0..=face.length).contains(&beyond);
        let is_bare = || {
            self.is_open(face.at(beyond, height / 2.0))
                && self.is_open(face.at(along, height + 2.0 * tolerance))
        };
        (comes_up && is_bare()).then_some((height, corner))
    }

    /// How far the end of a line stops short of another solid, and that end.
    fn loose_end(
        &self,
        a: &Solid<'_>,
        of_b: &[(Edge, Edge)],
        b: &Solid<'_>,
        of_a: &[(Edge, Edge)],
    ) -> Option<(f64, Vec2)> {
        let ends = [(a, of_b), (b, of_a)].into_iter().filter(|(line, _)| line.corners.len() == 2);
        let distances = ends.flat_map(|(line, edges)| {
            line.corners.iter().flat_map(move |end| {
                edges.iter().map(|(edge, _)| {
                    let nearest = edge.at(edge.measure(*end).0.clamp(0.0, edge.length), 0.0);
                    ((*end - nearest).length(), *end, (*end + nearest) / 2.0)
                })
            })
        });
        let (size, end, middle) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let lines_cross = matches!((&a.corners[..], &b.corners[..]), ([p, q], [r, s])
            if (*q - *p).cross(*r - *p) * (*q - *p).cross(*s - *p) < 0.0
                && (*s - *r).cross(*p - *r) * (*s - *r).cross(*q - *r) < 0.0);
        (self.is_slight(size) && !lines_cross && self.is_open(middle)).then_some((size, end))
    }
}
