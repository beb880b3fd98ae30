//! Candidates between a few bodies and a whole group, from the group's own grid or tree.

use fearless_simd::dispatch;

use super::team::{Member, Pair, PairSide, ProxySet};
use crate::broad::BroadPhase;
use crate::broad::grid::Glance;
use crate::broad::group::Group;
use crate::broad::simd::scratch;
use crate::broad::tree::Probe;

#[derive(Default)]
pub(super) struct Scout {
    probe: Probe,
    glances: Vec<Glance>,
}

impl Scout {
    /// `team` is a batch of the `searches` that this group is about to get.
    pub fn meet(
        &mut self,
        index: &BroadPhase,
        team: ProxySet,
        (group, side): (&Group, PairSide),
        searches: usize,
        candidates: &mut Vec<Pair>,
    ) {
        let (level, bounds) = (index.vectors.0, &index.bounds[..]);
        let pair = |id, other| Member::new(id, team.side).pair(Member::new(other, side));
        let grid = group.grid_for(searches, level, bounds);
        let glances = scratch(&mut self.glances, team.ids.len());
        match grid {
            // With no branch between them, the reads of many glances overlap.
            Some(grid) if !grid.has_given_up() => dispatch!(level, simd => {
                for (glance, &id) in glances.iter_mut().zip(team.ids) {
                    *glance = grid.glance(simd, &bounds[id as usize]);
                }
            }),
            _ => glances.fill(Glance::default()),
        }
        let is_unsuited = grid.is_some_and(|grid| grid.has_given_up());
        if let Some(tree) =
            is_unsuited.then(|| group.tree_for(searches, bounds, &index.spots)).flatten()
        {
            let meetings = self.probe.run(level, tree, team.ids, bounds);
            return candidates.extend(meetings.iter().map(|&[id, other]| pair(id, other)));
        }
        for (&glance, &id) in glances.iter().zip(team.ids) {
            if let Some(grid) = grid.filter(|_| glance.is_all) {
                grid.ids_in(glance).for_each(|other| candidates.push(pair(id, other)));
                continue;
            }
            let region = index.bounds(id);
            index.search(group, region, &mut |others| {
                let met = others.iter().filter(|&&other| index.bounds(other).meets(region));
                candidates.extend(met.map(|&other| pair(id, other)));
                true
            });
        }
    }
}
