//! The boundaries of Minkowski differences, and the points on them that are candidates for the MTV.

use super::PiecePair;
use crate::math::Vec2;
use crate::narrow::minkowski::{Face, MinkowskiDifference};
use crate::narrow::separation::separation_within;
use crate::narrow::{NOISE, SLOP};

/// Beyond these the crossings cost more than a march in fixed directions.
const MAX_PAIRS: usize = 48;
const MAX_CURVES: usize = 768;

#[derive(Clone, Copy)]
enum Curve {
    Edge(Face),
    Circle { center: Vec2, radius: f64 },
}

pub(super) struct Boundaries<'a> {
    limit: f64,
    pairs: Vec<PiecePair<'a>>,
    curves: Vec<Curve>,
    /// Pushes that no pair so far rules out, and that have not been tried.
    candidates: Vec<Vec2>,
}

impl<'a> Boundaries<'a> {
    pub fn new(limit: f64) -> Self {
        Self { limit, pairs: Vec::new(), curves: Vec::new(), candidates: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.pairs.len() > MAX_PAIRS || self.curves.len() > MAX_CURVES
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
        let Self { limit, pairs, curves, candidates } = self;
        let mut offer = |push: Vec2| {
            let is_new = push.length() <= *limit && !candidates.contains(&push);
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
                if edge.gap().abs() <= self.limit && edge.overshoot().0 <= self.limit {
                    self.curves.push(Curve::Edge(edge));
                }
                if radius > 0.0 && face.start.length() - radius <= self.limit {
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
