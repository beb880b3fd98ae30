//! Two boxers, whose boxes come from a JSON file. All that changes is in the world, so a snapshot of
//! it rewinds the fight.

use std::collections::VecDeque;

use carom::{Body, BoxSet, Handle, Rect, Snapshot, Strike, Vec2, Walk, World};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script, TICKS_PER_SECOND, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, ORANGE, RED, SHADOW, STONE, WHITE};

const BOXES: &str = include_str!("../../assets/boxer.json");
const FLOOR: f64 = 310.0;
const FULL_HEALTH: i64 = 100;
const HISTORY: usize = 10 * TICKS_PER_SECOND as usize;
/// The rival attacks once in this many ticks, if it is within reach.
const RIVAL_RHYTHM: u32 = 80;
const REACH: f64 = 78.0;

#[derive(Clone, Copy, Default)]
pub struct Boxer {
    health: i64,
    velocity: Vec2,
    is_on_floor: bool,
    clock: u32,
    trades: u32,
}

pub struct Fighter {
    world: World<Boxer>,
    player: Handle,
    rival: Handle,
    history: VecDeque<Snapshot<Boxer>>,
    is_rewinding: bool,
}

impl Fighter {
    /// From one boxer to the other.
    fn way_from(&self, boxer: Handle) -> Result<Vec2> {
        let other = if boxer == self.player { self.rival } else { self.player };
        Ok(Vec2::new(
            self.world.body(other)?.position().x - self.world.body(boxer)?.position().x,
            0.0,
        ))
    }

    fn rival_keys(&self) -> Result<Keys> {
        let (way, clock) = (self.way_from(self.rival)?, self.world.body(self.rival)?.data().clock);
        let attacks = way.length() <= REACH && clock % RIVAL_RHYTHM == 0;
        let kicks = (clock / RIVAL_RHYTHM).is_multiple_of(3);
        Ok(Keys { action: attacks && !kicks, second: attacks && kicks, ..Keys::toward(way, REACH) })
    }

    fn control(
        &mut self,
        body: Handle,
        Input { held, pressed }: Input,
        contacts: &mut Contacts,
    ) -> Result {
        let (mut boxer, state) =
            (*self.world.body(body)?.data(), self.world.body(body)?.fighter().state());
        if matches!(state, Some("stand" | "crouch")) {
            let wishes = [(pressed.action, "jab"), (pressed.second, "kick"), (held.down, "crouch")];
            let state = wishes.iter().find(|wish| wish.0).map_or("stand", |wish| wish.1);
            self.world.play(body, state)?;
            self.world.set_mirrored(body, self.way_from(body)?.x < 0.0)?;
            if boxer.is_on_floor && state == "stand" {
                boxer.velocity = Vec2::new(held.axes().x * 2.5, if held.up { -11.0 } else { 0.0 });
            }
        }
        boxer.velocity.y += 0.6;
        let moved = self.world.move_and_walk(body, boxer.velocity, Walk::new())?;
        contacts.note_move(&moved);
        (boxer.velocity, boxer.is_on_floor) = (moved.adjust(boxer.velocity), moved.on_floor());
        boxer.velocity.x *= if boxer.is_on_floor { 0.8 } else { 1.0 };
        *self.world.data_mut(body)? = Boxer { clock: boxer.clock + 1, ..boxer };
        Ok(())
    }

    fn suffer(
        &mut self,
        Strike { victim, hitbox, hurtbox, .. }: &Strike,
        is_trade: bool,
    ) -> Result {
        let damage = hitbox.data()["damage"].as_i64().ok_or("a hitbox has no damage")?;
        let push =
            hitbox.data()["push"].as_f64().unwrap_or(0.0).copysign(-self.way_from(*victim)?.x);
        let boxer = self.world.data_mut(*victim)?;
        boxer.health =
            (boxer.health - damage * hurtbox.data()["times"].as_i64().unwrap_or(1)).max(0);
        boxer.velocity.x = push;
        boxer.trades += u32::from(is_trade);
        Ok(self.world.replay(*victim, "reel")?)
    }
}

impl Rules for Fighter {
    type Data = Boxer;

    fn new() -> Result<Self> {
        let (mut world, boxes) = (World::new(), BoxSet::from_json(BOXES)?);
        world.add_boundary(
            Rect::new(10.0, -200.0, WIDTH - 20.0, FLOOR + 200.0)?,
            Boxer::default(),
        )?;
        let mut enter = |x: f64| -> Result<Handle> {
            let body =
                Body::new(Rect::new(-18.0, -70.0, 36.0, 70.0)?).position((x, FLOOR)).layer("boxer");
            let boxer = world.add_actor(body, Boxer { health: FULL_HEALTH, ..Boxer::default() })?;
            world.set_box_set(boxer, &boxes)?;
            world.set_grace(boxer, 45)?;
            Ok(boxer)
        };
        let (player, rival) = (enter(240.0)?, enter(480.0)?);
        Ok(Self { world, player, rival, history: VecDeque::new(), is_rewinding: false })
    }

    fn tick(&mut self, input: Input, contacts: &mut Contacts) -> Result<Outcome> {
        self.is_rewinding = input.held.rewind;
        if self.is_rewinding {
            self.history.pop_back().inspect(|earlier| self.world.restore(earlier));
            return Ok(Outcome::Playing);
        }
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
        self.history.push_back(self.world.snapshot());

        let rival_input = Input::default().then(self.rival_keys()?);
        self.control(self.player, input, contacts)?;
        self.control(self.rival, rival_input, contacts)?;
        self.world.separate(self.world.find_layers(["boxer"])?, 0.5)?;
        let events = self.world.end_frame();
        events.iter().for_each(|event| contacts.note_event(event));
        let strikes: Vec<&Strike> = events.iter().filter_map(|event| event.strike()).collect();
        strikes.iter().try_for_each(|strike| self.suffer(strike, strikes.len() == 2))?;
        let is_out = |boxer| self.world.get(boxer).is_some_and(|boxer| boxer.data().health == 0);
        Ok(Outcome::of(is_out(self.rival), is_out(self.player)))
    }

    fn status(&self) -> String {
        let data = |boxer| self.world.get(boxer).map(|boxer| *boxer.data()).unwrap_or_default();
        let (player, rival) = (data(self.player), data(self.rival));
        format!(
            "you {}   rival {}   trades {}   tick {}",
            player.health, rival.health, player.trades, player.clock
        )
    }

    fn world(&self) -> &World<Boxer> {
        &self.world
    }
}

impl Art for Fighter {
    fn draw(&self) -> Result {
        for rope in [200, 230, 260] {
            paint::rect((0, rope), (WIDTH, 3.0), SHADOW);
        }
        paint::rect((0.0, FLOOR), (WIDTH, 50.0), STONE);
        for (boxer, color, bar) in [(self.player, BLUE, 20), (self.rival, ORANGE, 370)] {
            let (body, health) = (self.world.body(boxer)?, self.world.body(boxer)?.data().health);
            paint::rect((bar, 20), (250, 12), SHADOW);
            paint::rect((bar, 20), (250.0 * health as f64 / FULL_HEALTH as f64, 12.0), color);
            let blinks = body.fighter().invulnerable() % 8 >= 4;
            for (hurtbox, shape) in body.fighter().hurtboxes() {
                paint::fill(&shape, if blinks { WHITE } else { color });
                paint::stroke(&shape, SHADOW);
                if hurtbox.name() == "head" {
                    paint::eyes(shape.bounds().center(), self.way_from(boxer)?, 4.0);
                }
            }
            body.fighter().hitboxes().for_each(|(_, shape)| paint::fill(&shape, RED));
        }
        if self.is_rewinding {
            paint::centered_text("<< rewinding", (WIDTH / 2.0, 80.0), 28.0, GOLD);
        }
        Ok(())
    }
}

impl Script for Fighter {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        // It trades jabs, thinks better of that and rewinds, and from then on ducks and counters.
        let mut rewind_left: Option<u32> = None;
        move |game| {
            let (me, rival) =
                (game.world.body(game.player)?, game.world.body(game.rival)?.fighter());
            let (none, way) = (Keys::default(), game.way_from(game.player)?);
            match &mut rewind_left {
                None => {
                    rewind_left = (me.data().trades > 0).then_some(40);
                    Ok(Keys { action: game.rival_keys()?.action, ..none })
                }
                Some(0) if rival.state() == Some("jab") && rival.frame() < 2 => {
                    Ok(Keys { down: true, ..none })
                }
                Some(0) => {
                    let has_opening = rival.invulnerable() == 0 && rival.state() != Some("stand");
                    Ok(Keys {
                        action: has_opening && way.length() <= REACH,
                        ..Keys::toward(way, REACH)
                    })
                }
                Some(ticks) => {
                    *ticks -= 1;
                    Ok(Keys { rewind: true, ..none })
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hold;

    #[test]
    fn a_crouch_ducks_jabs_but_not_kicks() {
        let mut game = Fighter::new().unwrap();
        let mut health_after = |ticks| {
            hold(&mut game, Keys::toward(Vec2::DOWN, 0.0), ticks);
            game.world.body(game.player).unwrap().data().health
        };
        assert_eq!([health_after(3 * RIVAL_RHYTHM), health_after(RIVAL_RHYTHM)], [100, 85]);
    }

    #[test]
    fn rewinding_undoes_strikes_exactly() {
        let mut game = Fighter::new().unwrap();
        hold(&mut game, Keys::default(), 100);
        let before = (game.world.checksum(), game.status());
        hold(&mut game, Keys::default(), 200);
        assert!(game.world.body(game.player).unwrap().data().health < FULL_HEALTH);
        hold(&mut game, Keys { rewind: true, ..Keys::default() }, 200);
        assert_eq!((game.world.checksum(), game.status()), before);
    }
}
