//! One tick of combat: advance the animations, detect the overlaps of boxes, and keep those that
//! priority and the hit lists allow.

use std::cmp::Reverse;

use super::detect::{BoxDetector, BoxPair};
use super::fighter::Fighter;
use super::state::Combat;
use super::strike::{BoxContact, Clash, Strike};
use crate::attach::Attachments;
use crate::broad::PairFinder;
use crate::handle::Handle;
use crate::ignore::Ignores;
use crate::memory::TooManyPairs;
use crate::store::{Paths, Store};

impl Combat {
    /// Advances every fighter by a tick, and gives the strikes and clashes along the frame's paths.
    pub fn tick(
        &mut self,
        store: &Store,
        attachments: &Attachments,
        ignores: &Ignores,
        paths: &Paths,
        finder: &mut PairFinder,
    ) -> Result<Vec<BoxPair>, TooManyPairs> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        self.everyone().for_each(Fighter::begin_tick);

        let mut box_pairs = BoxDetector::new(store, attachments, self, paths).box_pairs(finder)?;
        box_pairs.retain(|BoxPair { box_contact, .. }| {
            let (a, b) = box_contact.bodies();
            ignores
                .ignored_until(store, paths, a, b)
                .is_none_or(|until| box_contact.fraction() > until)
        });
        // The sort is stable, so what is left of a tie goes by the order of the boxes.
        box_pairs.sort_by_key(|BoxPair { box_contact, .. }| {
            (Reverse(box_contact.priorities()), (box_contact.fraction() + 0.0).to_bits())
        });
        box_pairs.retain(|box_pair| self.count(box_pair));

        self.removed.clear();
        for fighter in self.fighters.values_mut() {
            fighter.end_tick(|bits| store.living(store.handle_from_bits(bits)).is_some());
        }
        for BoxPair { box_contact, .. } in &box_pairs {
            if let BoxContact::Strike(Strike { victim, .. }) = box_contact {
                let settings = &mut self.fighter_mut(*victim, None).settings;
                settings.invulnerable = settings.grace;
            }
        }
        Ok(box_pairs)
    }

    fn everyone(&mut self) -> impl Iterator<Item = &mut Fighter> {
        self.fighters.values_mut().chain(self.removed.iter_mut().map(|gone| &mut gone.fighter))
    }

    /// The fighter of a body, given its index in `removed` if it has been removed.
    fn fighter_mut(&mut self, body: Handle, removed: Option<usize>) -> &mut Fighter {
        match removed {
            Some(index) => &mut self.removed[index].fighter,
            None => self.fighters.entry(body.slot).or_insert(Fighter::DEFAULT),
        }
    }

    /// Whether the hit lists allow a strike or a clash. If so, it is added to them.
    fn count(&mut self, BoxPair { box_contact, removed, .. }: &BoxPair) -> bool {
        match box_contact {
            BoxContact::Strike(Strike { attacker, victim, hitbox, hurtbox, .. }) => {
                let hit_list = &mut self.fighter_mut(*attacker, removed[0]).hit_list;
                let is_new = hit_list.may_strike(hitbox, *victim, hurtbox);
                if is_new {
                    hit_list.note_strike(hitbox, *victim, hurtbox);
                }
                is_new
            }
            BoxContact::Clash(Clash { a, b, hitbox_a, hitbox_b, .. }) => {
                let to_a =
                    self.fighter_mut(*a, removed[0]).hit_list.note_clash(hitbox_a, *b, hitbox_b);
                let to_b =
                    self.fighter_mut(*b, removed[1]).hit_list.note_clash(hitbox_b, *a, hitbox_a);
                to_a || to_b
            }
        }
    }
}
