//! Lists a crowd's members, and the contacts between them.
//!
//! Pairs that are a small gap apart get speculative contacts, so that a push passes through a dense
//! crowd in one call.

use super::system::{ConstraintSystem, CrowdMember, PairConstraint, RoundedBox};
use super::{distance, separating_planes};
use crate::broad::{LayerFilter, Pair, PairFilter, PairFinder, PairSide, ProxySet};
use crate::error::Result;
use crate::math::{Aabb, EPSILON, Vec2, min};
use crate::memory::check_room;
use crate::narrow::Separation;
use crate::scene::Scene;
use crate::store::{BodyKind, Store};

/// A member's margin, as a part of its width or height, whichever is less.
const MARGIN: f64 = 1.0 / 12.0;
/// The most that is ever held for a pair: a contact, two more in an adjacency list, and some indexes.
const BYTES_PER_PAIR: usize = 4 * size_of::<PairConstraint>();
/// The golden angle, which gives consecutive bodies directions far apart.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

#[derive(Default)]
pub(super) struct ContactFinder {
    finder: PairFinder,
    ids: Vec<u32>,
    /// By member, inflated by its margin.
    bounds: Vec<Aabb>,
    pairs: Vec<Pair>,
}

/// Accepts every pair whose AABBs meet.
struct AnyPair;

impl PairFilter for AnyPair {
    fn is_pair(&self, _: u32, _: u32) -> bool {
        true
    }
}

impl ContactFinder {
    /// Fills the system's members and contacts, and counts the pairs that overlap.
    pub fn find(
        &mut self,
        scene: &Scene,
        select: LayerFilter,
        system: &mut ConstraintSystem,
    ) -> Result<usize> {
        self.list_members(scene, select, &mut system.members);
        let everyone = [ProxySet { ids: &self.ids, side: PairSide::Either }];
        self.finder.find(&self.bounds, &everyone, &AnyPair, &mut self.pairs)?;
        check_room(self.pairs.len(), BYTES_PER_PAIR)?;

        let ConstraintSystem { members, contacts, .. } = system;
        let (mut overlaps, mut concentric) = (0, Vec::new());
        contacts.clear();
        contacts.reserve(self.pairs.len());
        for pair in &self.pairs {
            let (mut a, mut b) = (pair.first(), pair.second());
            if members[a as usize].is_fixed() {
                (a, b) = (b, a);
            }
            let (first, second) = (&members[a as usize], &members[b as usize]);
            if scene.ignores.contains(first.slot, second.slot) {
                continue;
            }
            // Planes keep members out of the solids that block them, and know their internal edges.
            let is_solid =
                second.is_fixed() && scene.store.state(second.slot).kind == BodyKind::Solid;
            let within = if is_solid { -EPSILON } else { first.margin + second.margin };
            let found = distance::of_members(&scene.store, (first, Vec2::ZERO), second, within);
            overlaps += usize::from(found.is_some_and(|it| it.distance < -EPSILON));
            let share = match (first.mass, second.mass) {
                (f64::INFINITY, _) => continue,
                (_, f64::INFINITY) => 1.0,
                (own, other) if own == other => 0.5,
                (own, other) => other / (own + other),
            };
            let contact = |it: Separation| PairConstraint {
                a,
                b,
                normal: it.normal,
                depth: -it.distance,
                share,
            };
            if let Some(found) = found {
                if found.distance < -within - EPSILON && !second.is_fixed() {
                    let offset =
                        self.bounds[a as usize].center() - self.bounds[b as usize].center();
                    concentric.extend((offset.longer_side() <= EPSILON).then_some(contacts.len()));
                }
                // Whether a pair is near enough is unpredictable, so this has no branch.
                contacts.push(contact(found));
                contacts.truncate(contacts.len() - usize::from(found.distance > within));
            }
            if (first.is_compound | second.is_compound) && !is_solid {
                let [first, second] = [first, second].map(|it| scene.store.placed(it.slot));
                contacts.extend(
                    separating_planes::between(&first, &second, found, within).map(contact),
                );
            }
        }
        if !concentric.is_empty() {
            scatter(&scene.store, system, &concentric);
        }
        Ok(overlaps)
    }

    fn list_members(&mut self, scene: &Scene, select: LayerFilter, members: &mut Vec<CrowdMember>) {
        let store = &scene.store;
        self.ids.clear();
        store.broad_phase.members(select).for_each(|slots| self.ids.extend_from_slice(slots));
        self.ids.sort_unstable();
        self.bounds.clear();
        members.clear();
        members.extend(self.ids.iter().map(|&slot| {
            let state = store.state(slot);
            let (size, is_solid) = (state.local.size(), state.kind == BodyKind::Solid);
            let mass = if is_solid { f64::INFINITY } else { scene.masses.get(slot) };
            let margin = if mass == f64::INFINITY { 0.0 } else { MARGIN * min(size.x, size.y) };
            self.bounds.push(state.bounds().inflated(margin));
            let convex = store.placed(slot).as_convex();
            let (rounded_box, is_compound) =
                (convex.as_ref().and_then(RoundedBox::of), convex.is_none());
            CrowdMember {
                slot,
                rounded_box,
                is_compound,
                mass,
                margin,
                planes: 0..0,
                safe_distance: 0.0,
            }
        }));
        (0..).zip(&mut self.ids).for_each(|(member, id)| *id = member);
    }
}

/// Three or more bodies on one spot all have the same normal, and would part along one line. This
/// gives each of them a direction of its own.
#[cold]
fn scatter(store: &Store, system: &mut ConstraintSystem, concentric: &[usize]) {
    let mut counts = vec![0u32; system.members.len()];
    for PairConstraint { a, b, .. } in concentric.iter().map(|&at| system.contacts[at]) {
        counts[a as usize] += 1;
        counts[b as usize] += 1;
    }
    for &at in concentric {
        let contact = &mut system.contacts[at];
        if counts[contact.a as usize] + counts[contact.b as usize] > 2 {
            let slots = [contact.a, contact.b].map(|member| system.members[member as usize].slot);
            let [a, b] = slots.map(|slot| Vec2::UP.rotated(GOLDEN_ANGLE * f64::from(slot)));
            let normal = (a - b).normalized().unwrap_or(contact.normal);
            let [(a, here), (b, there)] = slots.map(|slot| store.mover(slot));
            contact.depth = a.reach(-normal) + b.reach(normal) - normal.dot(here - there);
            contact.normal = normal;
        }
    }
}
