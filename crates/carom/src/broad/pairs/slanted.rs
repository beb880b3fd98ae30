//! Pairs among long thin bodies that lie aslant, whose upright bounds all meet though they do not.
//!
//! A binary tree of boxes that lie the way their longest member does.

use super::team::{Member, Pair, PairSide, ProxySet};
use crate::math::{Aabb, Vec2};

/// A box at any angle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obb {
    center: Vec2,
    /// A unit vector.
    axis: Vec2,
    /// Half the size along the axis, and across it.
    half: Vec2,
}

impl Obb {
    /// The box along the unit vector `axis` that holds discs of `radius` at all the points.
    pub fn around(axis: Vec2, points: impl IntoIterator<Item = Vec2>, radius: f64) -> Self {
        let turned = points.into_iter().map(|point| Vec2::new(axis.dot(point), axis.cross(point)));
        let turned = Aabb::around(turned);
        let rounding = (turned.min.longer_side() + turned.max.longer_side() + radius) * 1e-14;
        let middle = turned.center();
        let half = turned.inflated(radius + rounding).size() * 0.5;
        Self { center: axis * middle.x + axis.perp() * middle.y, axis, half }
    }

    pub fn upright(bounds: &Aabb) -> Self {
        Self::around(Vec2::RIGHT, [bounds.min, bounds.max], 0.0)
    }

    /// Holds all that this passes over in a move.
    pub fn swept(&self, delta: Vec2) -> Self {
        let corners = self.corners().into_iter().flat_map(|corner| [corner, corner + delta]);
        Self::around(self.axis, corners, 0.0)
    }

    pub fn area(&self) -> f64 {
        4.0 * self.half.x * self.half.y
    }

    fn corners(&self) -> [Vec2; 4] {
        let (along, across) = (self.axis * self.half.x, self.axis.perp() * self.half.y);
        [along + across, along - across, across - along, -along - across].map(|to| self.center + to)
    }

    pub fn meets(&self, other: &Self) -> bool {
        let (cos, sin) = (self.axis.dot(other.axis).abs(), self.axis.cross(other.axis).abs());
        let gap = other.center - self.center;
        let reaches = |own: &Self, far: Vec2| {
            (own.axis.dot(gap).abs() <= own.half.x + far.x * cos + far.y * sin)
                & (own.axis.cross(gap).abs() <= own.half.y + far.x * sin + far.y * cos)
        };
        reaches(self, other.half) & reaches(other, self.half)
    }
}

#[derive(Clone, Copy)]
struct Branch {
    plank: Obb,
    /// Whether anything in it may be first in a pair, and whether anything may be second.
    places: [bool; 2],
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Body(Member),
    Fork([u32; 2]),
}

#[derive(Default)]
pub(super) struct Slanted {
    bodies: Vec<Branch>,
    branches: Vec<Branch>,
}

impl Slanted {
    /// Adds each pair whose planks meet. The teams must not all be empty.
    pub fn run(&mut self, teams: &[ProxySet], obb_of: &dyn Fn(u32) -> Obb, pairs: &mut Vec<Pair>) {
        self.bodies.clear();
        self.branches.clear();
        for &ProxySet { ids, side } in teams {
            self.bodies.extend(ids.iter().map(|&id| Branch {
                plank: obb_of(id),
                places: [side != PairSide::Second, side != PairSide::First],
                content: Content::Body(Member::new(id, side)),
            }));
        }
        grow(&mut self.bodies, &mut self.branches);
        for branch in &self.branches {
            if let Content::Fork([a, b]) = branch.content {
                self.cross(a, b, pairs);
            }
        }
    }

    fn cross(&self, a: u32, b: u32, pairs: &mut Vec<Pair>) {
        let (p, q) = (&self.branches[a as usize], &self.branches[b as usize]);
        let may_pair = (p.places[0] & q.places[1]) | (p.places[1] & q.places[0]);
        if !may_pair || !p.plank.meets(&q.plank) {
            return;
        }
        let (halves, other) = match (p.content, q.content) {
            (Content::Body(p), Content::Body(q)) => return pairs.push(p.pair(q)),
            (Content::Fork(halves), Content::Body(_)) => (halves, b),
            (Content::Fork(halves), _) if p.plank.area() > q.plank.area() => (halves, b),
            (_, Content::Fork(halves)) => (halves, a),
        };
        halves.into_iter().for_each(|half| self.cross(half, other, pairs));
    }
}

fn grow(bodies: &mut [Branch], branches: &mut Vec<Branch>) -> u32 {
    let branch = if let [body] = bodies {
        *body
    } else {
        let length = |plank: &Obb| plank.half.longer_side();
        let planks = bodies.iter().map(|body| body.plank);
        let axis = planks
            .clone()
            .max_by(|a, b| length(a).total_cmp(&length(b)))
            .map_or(Vec2::RIGHT, |longest| longest.axis);
        let plank = Obb::around(axis, planks.clone().flat_map(|plank| plank.corners()), 0.0);

        // Cut across the direction in which the bodies are spread furthest for their size.
        let spread = Obb::around(axis, planks.map(|plank| plank.center), 0.0).half;
        let size = plank.half - spread;
        let direction = if spread.x * size.y > spread.y * size.x { axis } else { axis.perp() };
        let place = |body: &Branch| direction.dot(body.plank.center);
        let middle = bodies.len() / 2;
        bodies.select_nth_unstable_by(middle, |a, b| place(a).total_cmp(&place(b)));
        let (low, high) = bodies.split_at_mut(middle);
        let halves = [grow(low, branches), grow(high, branches)];
        let places = [0, 1].map(|k| halves.iter().any(|&half| branches[half as usize].places[k]));
        Branch { plank, places, content: Content::Fork(halves) }
    };
    branches.push(branch);
    branches.len() as u32 - 1
}
