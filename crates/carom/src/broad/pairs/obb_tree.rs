//! An OBB tree (Gottschalk, Lin and Manocha, "OBBTree", 1996), for long thin diagonal bodies. Their
//! AABBs all meet though they do not, which makes any AABB method quadratic.
//!
//! The tree is binary and built top-down. Each node is aligned with its longest body.

use super::monitor::SearchMonitor;
use super::obb::Obb;
use super::pair::{Pair, PairSide};
use super::proxy_set::{Proxy, ProxySet};
use crate::math::Vec2;

#[derive(Clone, Copy)]
struct ObbNode {
    obb: Obb,
    /// Whether anything in it may be first in a pair, and whether anything may be second.
    roles: [bool; 2],
    content: ObbChildren,
}

#[derive(Clone, Copy)]
enum ObbChildren {
    Body(Proxy),
    Children([u32; 2]),
}

#[derive(Default)]
pub(super) struct ObbTree {
    bodies: Vec<ObbNode>,
    nodes: Vec<ObbNode>,
}

impl ObbTree {
    /// Appends each pair whose OBBs meet. The sets must not all be empty.
    pub fn run(&mut self, sets: &[ProxySet], monitor: &mut SearchMonitor, pairs: &mut Vec<Pair>) {
        self.bodies.clear();
        self.nodes.clear();
        for &ProxySet { ids, side } in sets {
            self.bodies.extend(ids.iter().map(|&id| ObbNode {
                obb: monitor.input.obb(id),
                roles: [side != PairSide::Second, side != PairSide::First],
                content: ObbChildren::Body(Proxy::new(id, side)),
            }));
        }
        build(&mut self.bodies, &mut self.nodes);
        for node in &self.nodes {
            if let ObbChildren::Children([a, b]) = node.content {
                self.collide(a, b, monitor, pairs);
            }
        }
    }

    fn collide(&self, a: u32, b: u32, monitor: &mut SearchMonitor, pairs: &mut Vec<Pair>) {
        let (p, q) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        let may_pair = (p.roles[0] & q.roles[1]) | (p.roles[1] & q.roles[0]);
        if !may_pair || !monitor.allows(pairs.len()) || !p.obb.meets(&q.obb) {
            return;
        }
        let (halves, other) = match (p.content, q.content) {
            (ObbChildren::Body(p), ObbChildren::Body(q)) => return pairs.push(p.pair(q)),
            (ObbChildren::Children(halves), ObbChildren::Body(_)) => (halves, b),
            (ObbChildren::Children(halves), _) if p.obb.area() > q.obb.area() => (halves, b),
            (_, ObbChildren::Children(halves)) => (halves, a),
        };
        halves.into_iter().for_each(|half| self.collide(half, other, monitor, pairs));
    }
}

fn build(bodies: &mut [ObbNode], nodes: &mut Vec<ObbNode>) -> u32 {
    let node = if let [body] = bodies {
        *body
    } else {
        let length = |obb: &Obb| obb.half.longer_side();
        let planks = bodies.iter().map(|body| body.obb);
        let axis = planks
            .clone()
            .max_by(|a, b| length(a).total_cmp(&length(b)))
            .map_or(Vec2::RIGHT, |longest| longest.axis);
        let obb = Obb::around(axis, planks.clone().flat_map(|obb| obb.corners()), 0.0);

        // Split on the axis along which the bodies are most spread out relative to their size.
        let spread = Obb::around(axis, planks.map(|obb| obb.center), 0.0).half;
        let size = obb.half - spread;
        let direction = if spread.x * size.y > spread.y * size.x { axis } else { axis.perp() };
        let key = |body: &ObbNode| direction.dot(body.obb.center);
        let middle = bodies.len() / 2;
        bodies.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)));
        let (low, high) = bodies.split_at_mut(middle);
        let halves = [build(low, nodes), build(high, nodes)];
        let roles = [0, 1].map(|k| halves.iter().any(|&half| nodes[half as usize].roles[k]));
        ObbNode { obb, roles, content: ObbChildren::Children(halves) }
    };
    nodes.push(node);
    nodes.len() as u32 - 1
}
