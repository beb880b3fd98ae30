//! What a game tells its fighters.

use super::World;
use crate::combat::{BoxSet, Fighter, Hitbox, Hurtbox, Playback};
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::check;

impl<T> World<T> {
    /// Gives a body a box that deals strikes, in place of its own hitbox of that name. A bare shape
    /// will do. Strikes come out of [`end_frame`](Self::end_frame).
    ///
    /// An attack lasts until a tick passes without it, so replacing a hitbox goes on with the same
    /// attack.
    ///
    /// ```
    /// use carom::{Body, Rect, World};
    ///
    /// let mut world = World::new();
    /// let square = Rect::new(0.0, 0.0, 16.0, 16.0)?;
    /// let saw = world.add(square, "saw")?;
    /// let hero = world.add(Body::new(square).position((10, 0)), "hero")?;
    /// world.set_hitbox(saw, square)?;
    /// world.set_hurtbox(hero, square)?;
    ///
    /// let events = world.end_frame();
    /// assert_eq!(events[0].strike().map(|strike| strike.victim), Some(hero));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_hitbox(&mut self, body: Handle, hitbox: impl Into<Hitbox>) -> Result<()> {
        let hitbox = hitbox.into().checked()?;
        let fighter = self.fighter_mut(body)?;
        let is_spent =
            |(held, left): &(Hitbox, _)| held.name() == hitbox.name() && *left == Some(0);
        if fighter.own_hitboxes.iter().any(is_spent) {
            fighter.hit_list.forget(|group| group == hitbox.group());
        }
        fighter.hold(hitbox, None);
        Ok(())
    }

    /// Gives a body a box that takes strikes, in place of its own hurtbox of that name. A bare shape
    /// will do.
    pub fn set_hurtbox(&mut self, body: Handle, hurtbox: impl Into<Hurtbox>) -> Result<()> {
        let hurtbox = hurtbox.into().checked()?;
        let own = &mut self.fighter_mut(body)?.own_hurtboxes;
        match own.iter_mut().find(|held| held.name() == hurtbox.name()) {
            Some(held) => *held = hurtbox,
            None => own.push(hurtbox),
        }
        Ok(())
    }

    /// Takes away a body's own hitbox of this name, and gives whether there was one.
    pub fn remove_hitbox(&mut self, body: Handle, name: &str) -> Result<bool> {
        let own = &mut self.fighter_mut(body)?.own_hitboxes;
        Ok(own.extract_if(.., |(held, _)| held.name() == name).count() > 0)
    }

    /// Takes away a body's own hurtbox of this name, and gives whether there was one.
    pub fn remove_hurtbox(&mut self, body: Handle, name: &str) -> Result<bool> {
        let own = &mut self.fighter_mut(body)?.own_hurtboxes;
        Ok(own.extract_if(.., |held| held.name() == name).count() > 0)
    }

    /// Begins a new attack with a hitbox that goes away after `ticks` calls of `end_frame`.
    pub fn attack(&mut self, body: Handle, hitbox: impl Into<Hitbox>, ticks: u32) -> Result<()> {
        let hitbox = hitbox.into().checked()?;
        if ticks == 0 {
            return Err(Error::invalid("ticks must be 1 or more, but is 0"));
        }
        let fighter = self.fighter_mut(body)?;
        fighter.hit_list.forget(|group| group == hitbox.group());
        fighter.trails.retain(|(name, _)| name != hitbox.name());
        fighter.hold(hitbox, Some(ticks));
        Ok(())
    }

    /// Lets a body's hitboxes strike again all that they have struck.
    pub fn new_attack(&mut self, body: Handle) -> Result<()> {
        self.fighter_mut(body)?.hit_list.forget(|_| true);
        Ok(())
    }

    /// Gives a body animated boxes, beside its own, and starts the set's first state. `None` takes
    /// them away.
    pub fn set_box_set<'s>(
        &mut self,
        body: Handle,
        set: impl Into<Option<&'s BoxSet>>,
    ) -> Result<()> {
        self.fighter_mut(body)?.begin(set.into().map(|set| Playback::new(set.clone(), 0)));
        Ok(())
    }

    /// Starts a state of a body's box set. If the body is in that state it does nothing, so a game
    /// may call it on every tick.
    pub fn play(&mut self, body: Handle, state: &str) -> Result<()> {
        if self.playback(body)?.animation().name() == state {
            return Ok(());
        }
        self.replay(body, state)
    }

    /// Starts a state from its first frame, as a new attack, even if the body is in that state.
    pub fn replay(&mut self, body: Handle, state: &str) -> Result<()> {
        let set = &self.playback(body)?.set;
        let playback = Playback::new(set.clone(), set.find(state)?);
        self.fighter_mut(body)?.begin(Some(playback));
        Ok(())
    }

    /// Shows a frame of the present state, counted from 0, and pauses there. This is for a game
    /// that runs its animations itself.
    pub fn set_frame(&mut self, body: Handle, frame: usize) -> Result<()> {
        let now = self.playback(body)?;
        let (state, count) = (now.animation().name(), now.animation().frames().len());
        if frame >= count {
            return Err(Error::invalid(format_args!(
                "frame must be less than {count} in state {state:?}, but is {frame}"
            )));
        }
        let playback = Playback { frame: frame as u32, elapsed: 0, ..now.clone() };
        let fighter = self.fighter_mut(body)?;
        (fighter.playback, fighter.settings.is_paused) = (Some(playback), true);
        Ok(())
    }

    /// Stops ticks from advancing a body's animation, or lets them again. Its boxes stay live.
    /// Starting a state ends a pause.
    pub fn set_paused(&mut self, body: Handle, paused: bool) -> Result<()> {
        self.fighter_mut(body)?.settings.is_paused = paused;
        Ok(())
    }

    /// Mirrors all of a body's boxes left for right, for a character that has turned round.
    pub fn set_mirrored(&mut self, body: Handle, mirrored: bool) -> Result<()> {
        self.fighter_mut(body)?.settings.is_mirrored = mirrored;
        Ok(())
    }

    /// Sets the x, in a body's own coordinates, about which its boxes are mirrored. With `None`, the
    /// default, it is the middle of the body's shape.
    pub fn set_mirror_axis(&mut self, body: Handle, x: impl Into<Option<f64>>) -> Result<()> {
        let x = x.into().map(|x| check::coordinate("mirror_axis", x)).transpose()?;
        self.fighter_mut(body)?.settings.mirror_axis = x;
        Ok(())
    }

    /// Puts a body on a team, or with `None` on none. Bodies of one team neither strike nor clash
    /// with each other. Nor do bodies that are attached to each other, unless they are on two teams.
    pub fn set_team<'t>(&mut self, body: Handle, team: impl Into<Option<&'t str>>) -> Result<()> {
        self.fighter_mut(body)?.settings.team = team.into().map(String::from);
        Ok(())
    }

    /// Lets nothing strike a body in the next `ticks` calls of `end_frame`.
    #[doc(alias("iframes", "invincible"))]
    pub fn set_invulnerable(&mut self, body: Handle, ticks: u32) -> Result<()> {
        self.fighter_mut(body)?.settings.invulnerable = ticks;
        Ok(())
    }

    /// Makes a body invulnerable for `ticks` after each tick on which it is struck.
    pub fn set_grace(&mut self, body: Handle, ticks: u32) -> Result<()> {
        self.fighter_mut(body)?.settings.grace = ticks;
        Ok(())
    }

    /// A body's combat state, which is made if need be. Nothing may fail after this.
    fn fighter_mut(&mut self, body: Handle) -> Result<&mut Fighter> {
        let slot = self.scene.store.slot(body)?;
        self.scene.store.keep_path(slot, true);
        Ok(self.combat.fighters.entry(slot).or_insert(Fighter::DEFAULT))
    }

    fn playback(&self, body: Handle) -> Result<&Playback> {
        let fighter = self.combat.fighters.get(&self.scene.store.slot(body)?);
        fighter.and_then(|fighter| fighter.playback.as_ref()).ok_or_else(|| {
            Error::invalid(format_args!(
                "{} has no box set: give it one first",
                self.scene.store.describe(body.slot)
            ))
        })
    }
}
