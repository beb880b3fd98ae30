//! Moving platforms, riders and pushing.

use super::World;
use crate::carry::{Carry, move_and_carry, turn_and_carry};
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::{Motion, Trajectory};
use crate::movement::SlopeLimit;
use crate::push_settings::PushSettings;
use crate::store::{BodyKind, Layers};

impl<T> World<T> {
    /// Moves a solid, which nothing blocks. It carries its riders and pushes the actors that it
    /// blocks, both by sweep. Both pass along stacks and rows of actors, and an actor is crushed only
    /// when those cannot give way.
    ///
    /// With a [`Motion`] as its `delta` the solid also turns, about its own (0, 0). A rider's foothold
    /// goes where the solid takes it, and the rider stays upright.
    ///
    /// ```
    /// use carom::{Body, Rect, Walk, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add_solid(Rect::new(0.0, 100.0, 64.0, 8.0)?, ())?;
    /// let hero = world.add_actor(Body::new(Rect::new(0.0, 0.0, 16.0, 24.0)?).position((8, 70)), ())?;
    /// world.move_and_walk(hero, (0, 10), Walk::new())?;
    ///
    /// assert!(world.move_and_carry(lift, (5, 20))?.crushed.is_empty());
    /// assert_eq!(world.body(hero)?.bounds().bottom(), 120.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("moving_platform", "AnimatableBody2D", "kinematic"))]
    pub fn move_and_carry(&mut self, solid: Handle, delta: impl Into<Motion>) -> Result<Carry> {
        let motion = delta.into();
        let slot = self.check_carrier(solid, motion)?;
        Ok(self.carry(&[slot], slot, motion))
    }

    /// [`move_and_carry`](Self::move_and_carry) for several solids as one: a cart, a cage, a lift
    /// of blocks. No seam between them catches an actor, and each body moves once, however often it
    /// is listed. With no solids nothing happens, and the position is (0, 0). They turn about the first
    /// one's position.
    pub fn move_and_carry_many(
        &mut self,
        solids: &[Handle],
        delta: impl Into<Motion>,
    ) -> Result<Carry> {
        let motion = delta.into().checked()?;
        let slots = solids.iter().map(|&solid| self.check_carrier(solid, motion));
        let mut slots = slots.collect::<Result<Vec<_>>>()?;
        slots.sort_unstable();
        slots.dedup();
        Ok(solids.first().map(|first| self.carry(&slots, first.slot, motion)).unwrap_or_default())
    }

    fn carry(&mut self, solids: &[u32], first: u32, motion: Motion) -> Carry {
        let scene = &mut self.scene;
        let carry = if motion.turns() {
            turn_and_carry(
                scene,
                solids,
                &Trajectory { pivot: scene.store.state(first).position, motion },
            )
        } else {
            move_and_carry(scene, solids, motion.shift)
        };
        Carry { position: scene.store.state(first).position, ..carry }
    }

    fn check_carrier(&self, solid: Handle, motion: Motion) -> Result<u32> {
        let store = &self.scene.store;
        let slot = store.check_move(solid, motion.shift)?;
        if motion.turns() {
            store.check_turn(slot, motion)?;
        }
        let advice = match store.state(slot).kind {
            BodyKind::Solid => return Ok(slot),
            BodyKind::Plain => "add it with add_solid",
            BodyKind::Actor => {
                "add it with add_solid, or set its `carries` and give it another kind of move"
            }
        };
        let body = store.describe(slot);
        Err(Error::invalid(format_args!("only a solid can move and carry, not {body}: {advice}")))
    }

    /// Makes an actor ride a solid or an actor that it touches, as in a wall grab, or with `None`
    /// stop riding.
    ///
    /// The ride lasts until the actor is teleported, walks onto another floor or stops touching it.
    pub fn ride(&mut self, actor: Handle, carrier: impl Into<Option<Handle>>) -> Result<()> {
        let (scene, refuse) = (&mut self.scene, |message: String| Err(Error::invalid(message)));
        let (store, slot) = (&scene.store, scene.store.slot(actor)?);
        if store.state(slot).kind != BodyKind::Actor {
            let body = store.describe(slot);
            return refuse(format!("only an actor can ride, not {body}: add it with add_actor"));
        }
        let Some(carrier) = carrier.into() else {
            scene.store.states[slot as usize].is_riding = false;
            return Ok(());
        };
        if store.state(store.slot(carrier)?).kind == BodyKind::Plain {
            let body = store.describe(carrier.slot);
            return refuse(format!(
                "only a solid or an actor can be ridden, not {body}: add it with add_solid"
            ));
        }
        if carrier == actor {
            return refuse(format!("{} cannot ride itself", store.describe(slot)));
        }
        if !scene.ignores.contains(slot, carrier.slot) {
            let slope = scene.rides.slope_of(store, slot).unwrap_or(SlopeLimit::DEFAULT);
            scene.rides.mount(&mut scene.store, slot, carrier, slope, true);
            scene.end_ride_if_apart(slot);
        }
        Ok(())
    }

    /// Sets the layers whose actors a body's own moves push. See [`Body::pushes`](crate::Body::pushes).
    ///
    /// ```
    /// use carom::{Body, Rect, World};
    ///
    /// let mut world = World::new();
    /// let (square, crates) = (Rect::new(0.0, 0.0, 10.0, 10.0)?, world.layer("crate")?);
    /// let hero = world.add_actor(square, ())?;
    /// let cargo = world.add_actor(Body::new(square).position((15, 0)).layer(crates), ())?;
    /// world.set_pushes(hero, crates)?;
    ///
    /// assert_eq!(world.move_and_stop(hero, (8, 0))?.pushed(), [cargo]);
    /// assert_eq!(world.body(cargo)?.position().x, 18.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_pushes(&mut self, body: Handle, layers: impl Into<Layers>) -> Result<()> {
        self.edit_push_settings(body, |old| PushSettings { pushes: layers.into(), ..old })
    }

    /// Sets whether a body's own moves take its riders along.
    pub fn set_carries(&mut self, body: Handle, carries: bool) -> Result<()> {
        self.edit_push_settings(body, |old| PushSettings { carries, ..old })
    }

    fn edit_push_settings(
        &mut self,
        body: Handle,
        edit: impl FnOnce(PushSettings) -> PushSettings,
    ) -> Result<()> {
        let (slot, pushers) = (self.scene.store.slot(body)?, &mut self.scene.pushers);
        pushers.set(&mut self.scene.store, slot, edit(pushers.get(slot)));
        Ok(())
    }
}
