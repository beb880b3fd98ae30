//! Turns the blockers around each member into a few separating planes.
//!
//! The planes bound a convex region with no blocker in it, so a short shift that satisfies them needs
//! no sweep.

use super::distance;
use super::islands::Islands;
use super::separating_planes::{NearPieces, around, prune};
use super::system::{ConstraintSystem, Plane};
use crate::broad::LayerFilter;
use crate::math::{Aabb, EPSILON, Vec2};
use crate::narrow::{Obstacles, SEARCH_MARGIN};
use crate::scene::Scene;
use crate::shape::Convex;
use crate::store::BodyKind;

/// How far around a member its blockers are gathered, in its own margins.
const RANGE: f64 = 3.0;

fn plane(
    member: usize,
    local: &Aabb,
    &NearPieces { piece, normal, gap, .. }: &NearPieces,
) -> Plane {
    let flush = match piece {
        Convex::Box(bounds) if normal.x == 0.0 || normal.y == 0.0 => {
            let position = local.flush_position(Vec2::ZERO, normal, &bounds);
            Some(position.x + position.y)
        }
        _ => None,
    };
    Plane { member: member as u32, normal, gap, flush }
}

/// Fills the planes and the safe distance of each member that may move. Gives whether members may
/// block each other.
pub(super) fn gather(
    scene: &Scene,
    select: LayerFilter,
    islands: &Islands,
    system: &mut ConstraintSystem,
) -> bool {
    let ConstraintSystem { members, planes, .. } = system;
    let movable = members.iter().filter(|member| !member.is_fixed());
    let movable_layers =
        movable.fold(0, |layers, member| layers | 1 << scene.store.state(member.slot).layer.0);
    let (mut search, mut may_block) =
        (BlockerSearch { scene, select, candidates: Vec::new() }, false);
    planes.clear();
    for (index, member) in members.iter_mut().enumerate().filter(|(it, _)| islands.has_overlap(*it))
    {
        let (state, range) = (scene.store.state(member.slot), RANGE * member.margin);
        let is_blocked_by_members =
            scene.blockers_of(member.slot, |_| false).select.layers & movable_layers != 0;
        may_block |= is_blocked_by_members;
        // Other members move, a parent moves its children, and a line has no side to keep to.
        let needs_sweep = search.run(member.slot, range)
            || is_blocked_by_members
            || state.is_attached
            || range <= SEARCH_MARGIN;
        let start = planes.len();
        prune(&mut search.candidates);
        planes.extend(search.candidates.iter().map(|pair| plane(index, &state.local, pair)));
        member.planes = start as u32..planes.len() as u32;
        member.safe_distance = if needs_sweep { 0.0 } else { range };
    }
    may_block
}

struct BlockerSearch<'w> {
    scene: &'w Scene,
    /// The crowd's layers.
    select: LayerFilter,
    candidates: Vec<NearPieces<'w>>,
}

impl<'w> BlockerSearch<'w> {
    /// Lists what blocks a body within `range`. Gives whether any of that calls for a sweep.
    fn run(&mut self, slot: u32, range: f64) -> bool {
        let Self { scene, select, candidates } = self;
        let store = &scene.store;
        let is_member = |slot| select.matches(store.state(slot).filter_data());
        let is_watched = |slot| store.journal.watches(store.state(slot).layer);
        let is_movable = |slot| {
            is_member(slot)
                && store.state(slot).kind != BodyKind::Solid
                && scene.masses.get(slot).is_finite()
        };
        let mut needs_sweep = false;
        candidates.clear();
        scene.blockers_of(slot, is_movable).visit(
            &around(store.state(slot).bounds(), range),
            &mut |body, piece| {
                let mut offer = |part: &Convex<'w>| {
                    let Some(found) = distance::of_pieces(part, &piece.convex, range) else {
                        return 1.0;
                    };
                    let (normal, is_inside) = (found.normal, found.distance < -EPSILON);
                    // Only a sweep judges one-way pieces exactly, and only it reports hits.
                    needs_sweep |= is_inside
                        || piece.one_way.is_some()
                        || is_watched(slot) && is_watched(body);
                    let blocks = match piece.one_way {
                        Some(facing) => !is_inside && normal.dot(facing) > EPSILON,
                        // A fixed member pushes out what is inside it through their contact.
                        None => !(is_inside && is_member(body)),
                    };
                    if blocks {
                        // A member that begins inside a blocker goes no deeper.
                        let gap = if is_inside { 0.0 } else { found.distance };
                        candidates.push(NearPieces {
                            part: *part,
                            piece: piece.convex,
                            normal,
                            gap,
                        });
                    }
                    1.0
                };
                let placed = store.placed(slot);
                match &placed.as_convex() {
                    Some(convex) => offer(convex),
                    None => placed
                        .visit_pieces(&around(piece.convex.bounds(), range), &mut |part| {
                            offer(&part.convex)
                        }),
                }
            },
        );
        needs_sweep
    }
}
