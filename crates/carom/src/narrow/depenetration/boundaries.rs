//! The boundaries of Minkowski differences, and the points on them that are candidates for the MTV.

use super::piece_pair::PiecePair;
use crate::math::{Aabb, Vec2};
use crate::narrow::minkowski::{Face, MinkowskiDifference};
use crate::narrow::separation::separation_within;
use crate::narrow::{NOISE, SLOP};

/// How much [`Boundaries`] holds. Its cost grows with the cube of that.
#[derive(Clone, Copy)]
pub(super) struct BoundaryBudget {
    pub pairs: usize,
    pub curves: usize,
}

impl BoundaryBudget {
    pub const UNLIMITED: Self = Self { pairs: usize::MAX, curves: usize::MAX };
    /// Beyond this the crossings cost more than a march in fixed directions.
    const BEFORE_MARCH: Self = Self { pairs: 48, curves: 768 };
}

#[derive(Clone, Copy)]
enum Curve {
    Edge(Face),
    Circle { center: Vec2, radius: f64 },
}

pub(super) struct Boundaries<'a> {
    limit: f64,
    /// Only the translations in here are wanted.
    region: Aabb,
    budget: BoundaryBudget,
    pairs: Vec<PiecePair<'a>>,
    curves: Vec<Curve>,
    /// Pushes that no pair so far rules out, and that have not been tried.
    candidates: Vec<Vec2>,
}

impl<'a> Boundaries<'a> {
    pub fn new(limit: f64) -> Self {
        let (region, budget) = (Aabb::at(Vec2::ZERO).inflated(limit), BoundaryBudget::BEFORE_MARCH);
        Self { limit, region, budget, pairs: vec![], curves: vec![], candidates: vec![] }
    }

    /// For the translations in `region` alone. Its sides are boundaries too.
    pub fn in_region(region: &Aabb, limit: f64, budget: BoundaryBudget) -> Self {
        let (corners, normals) =
            (region.corners(), [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]);
        let side = |at: usize| Face {
            start: corners[at],
            end: corners[(at + 1) % 4],
            normal: normals[at],
        };
        let curves = (0..4).map(|at| Curve::Edge(side(at))).collect();
        let nearest = [0, 1, 2, 3].map(|at| Aabb::spanning(side(at).start, side(at).end));
        let nearest = nearest.iter().chain([region]).map(|it| it.nearest_point(Vec2::ZERO));
        let candidates = nearest.chain(corners).filter(|it| it.length() <= limit).collect();
        Self { limit, region: region.inflated(NOISE), budget, pairs: vec![], curves, candidates }
    }

    pub fn is_full(&self) -> bool {
        self.pairs.len() > self.budget.pairs || self.curves.len() > self.budget.curves
    }

    pub fn add(&mut self, pair: &PiecePair<'a>) {
        if self.is_full() || self.pairs.contains(pair) {
            return;
        }
        self.pairs.push(*pair);
        self.candidates.retain(|&push| !rules_out(pair, push));
        let earlier = self.curves.len();
        self.trace(pair);
        if self.is_full() {
            return;
        }
        let Self { limit, region, pairs, curves, candidates, .. } = self;
        let mut offer = |push: Vec2| {
            let is_new = region.meets(&Aabb::at(push))
                && push.length() <= *limit
                && !candidates.contains(&push);
            if is_new && !pairs.iter().rev().any(|pair| rules_out(pair, push)) {
                candidates.push(push.without_negative_zero());
            }
        };
        for curve in &curves[earlier..] {
            curve.offer_nearest_point(&mut offer);
            for other in &curves[..earlier] {
                curve.offer_intersections(other, &mut offer);
            }
        }
    }

    /// The shortest untried push. Of equals, the one that goes most up, then most left.
    pub fn take_nearest(&mut self) -> Option<Vec2> {
        let key = |push: &Vec2| (push.dot(*push), push.y, push.x);
        let nearer = |best: usize, at| {
            if key(&self.candidates[at]) < key(&self.candidates[best]) { at } else { best }
        };
        let nearest = (0..self.candidates.len()).reduce(nearer)?;
        Some(self.candidates.swap_remove(nearest))
    }

    fn trace(&mut self, pair: &PiecePair) {
        MinkowskiDifference::with(&pair.part, &pair.obstacle, |difference| {
            let radius = difference.radius;
            if let Some(center) = difference.single_vertex() {
                self.curves.push(Curve::Circle { center, radius });
            }
            difference.faces(|face| {
                let out = face.normal * radius;
                let edge = Face { start: face.start + out, end: face.end + out, ..*face };
                let is_near = edge.gap().abs() <= self.limit && edge.overshoot().0 <= self.limit;
                if is_near && self.region.meets(&Aabb::spanning(edge.start, edge.end)) {
                    self.curves.push(Curve::Edge(edge));
                }
                let is_near = face.start.length() - radius <= self.limit;
                if radius > 0.0
                    && is_near
                    && self.region.meets(&Aabb::at(face.start).inflated(radius))
                {
                    self.curves.push(Curve::Circle { center: face.start, radius });
                }
            });
        });
    }
}

fn rules_out(pair: &PiecePair, push: Vec2) -> bool {
    separation_within(&pair.part.translated(push), &pair.obstacle, -SLOP).is_some()
}

/// Whether a point on an edge's line lies between its ends.
fn spans(edge: &Face, point: Vec2) -> bool {
    Face { start: edge.start - point, end: edge.end - point, ..*edge }.overshoot().0 <= NOISE
}

impl Curve {
    fn offer_nearest_point(&self, offer: &mut impl FnMut(Vec2)) {
        match self {
            Self::Edge(edge) => match edge.overshoot() {
                (beyond, corner) if beyond > 0.0 => offer(corner),
                _ => offer(edge.normal * -edge.gap()),
            },
            Self::Circle { center, radius } => {
                offer(*center + (-*center).normalized().unwrap_or(Vec2::UP) * *radius);
            }
        }
    }

    fn offer_intersections(&self, other: &Self, offer: &mut impl FnMut(Vec2)) {
        match (*self, *other) {
            (Self::Edge(a), Self::Edge(b)) => {
                let turn = a.normal.cross(b.normal);
                if turn.abs() > 1e-12 {
                    let crossing = (b.normal * a.gap() - a.normal * b.gap()).perp() / turn;
                    if spans(&a, crossing) && spans(&b, crossing) {
                        offer(crossing);
                    }
                }
            }
            (Self::Edge(edge), Self::Circle { center, radius })
            | (Self::Circle { center, radius }, Self::Edge(edge)) => {
                let height = edge.normal.dot(edge.start - center);
                chord_ends(center, radius, edge.normal, height)
                    .filter(|&end| spans(&edge, end))
                    .for_each(offer);
            }
            (Self::Circle { center, radius }, Self::Circle { center: other, radius: more }) => {
                let apart = (other - center).length();
                if apart > NOISE {
                    let height = (apart + (radius - more) * (radius + more) / apart) * 0.5;
                    chord_ends(center, radius, (other - center) / apart, height).for_each(offer);
                }
            }
        }
    }
}

/// Where a circle meets the line that lies `height` from its centre along `normal`.
fn chord_ends(center: Vec2, radius: f64, normal: Vec2, height: f64) -> impl Iterator<Item = Vec2> {
    let square = (radius - height) * (radius + height);
    let half = (square >= 0.0).then(|| normal.perp() * square.sqrt());
    half.into_iter().flat_map(move |half| [half, -half].map(|side| center + normal * height + side))
}
