//! One tick of combat: which of the boxes' meetings count.

use std::cmp::Reverse;

use super::arena::{Arena, Meeting};
use super::blow::{Blow, Clash, Strike};
use super::{Combat, Fighter};
use crate::broad::PairFinder;
use crate::handle::Handle;
use crate::world::events::Event;
use crate::world::events::paths::Paths;
use crate::world::scene::Scene;

impl Scene {
    /// Advances every fighter by a tick, and adds the blows along the frame's paths to `events`.
    pub fn fight(&mut self, paths: &Paths, finder: &mut PairFinder, events: &mut Vec<Event>) {
        if self.combat.is_empty() {
            return;
        }
        let mut combat = std::mem::take(&mut self.combat);
        combat.everyone().for_each(Fighter::begin_tick);

        let mut meetings = Arena::new(self, &combat, paths).meetings(finder);
        // The sort is stable, so what is left of a tie goes by the order of the boxes.
        meetings.sort_by_key(|Meeting { blow, .. }| {
            (Reverse(blow.priorities()), (blow.fraction() + 0.0).to_bits())
        });
        meetings.retain(|meeting| combat.count(meeting));

        combat.departed.clear();
        for fighter in combat.fighters.values_mut() {
            fighter.end_tick(|bits| self.living(self.handle_from_bits(bits)).is_some());
        }
        for (index, Meeting { blow, layers, .. }) in (0..).zip(meetings) {
            if let Blow::Strike(Strike { victim, .. }) = &blow {
                let stance = &mut combat.fighter_mut(*victim, None).stance;
                stance.invulnerable = stance.grace;
            }
            events.push(blow.into_event(layers, index));
        }
        self.combat = combat;
    }
}

impl Combat {
    fn everyone(&mut self) -> impl Iterator<Item = &mut Fighter> {
        self.fighters.values_mut().chain(self.departed.iter_mut().map(|gone| &mut gone.fighter))
    }

    /// The fighter of a body, given its place among the departed if it is one of them.
    fn fighter_mut(&mut self, body: Handle, departed: Option<usize>) -> &mut Fighter {
        match departed {
            Some(index) => &mut self.departed[index].fighter,
            None => self.fighters.entry(body.slot).or_insert(Fighter::BYSTANDER),
        }
    }

    /// Whether a meeting is news, in which case it is remembered.
    fn count(&mut self, Meeting { blow, departed, .. }: &Meeting) -> bool {
        match blow {
            Blow::Strike(Strike { attacker, victim, hitbox, hurtbox, .. }) => {
                let memory = &mut self.fighter_mut(*attacker, departed[0]).memory;
                let is_news = memory.may_strike(hitbox, *victim, hurtbox);
                if is_news {
                    memory.note_strike(hitbox, *victim, hurtbox);
                }
                is_news
            }
            Blow::Clash(Clash { a, b, hitbox_a, hitbox_b, .. }) => {
                let to_a =
                    self.fighter_mut(*a, departed[0]).memory.note_clash(hitbox_a, *b, hitbox_b);
                let to_b =
                    self.fighter_mut(*b, departed[1]).memory.note_clash(hitbox_b, *a, hitbox_a);
                to_a || to_b
            }
        }
    }
}
