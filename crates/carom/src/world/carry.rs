//! Moving platforms and their riders.

use super::World;
use crate::carry::{Carry, carry};
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::Vec2;
use crate::store::{BodyKind, Store};

impl<T> World<T> {
    /// Moves a solid, which nothing blocks. It carries its riders and pushes the actors that it
    /// blocks, both by sweep.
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
    pub fn move_and_carry(&mut self, solid: Handle, delta: impl Into<Vec2>) -> Result<Carry> {
        let delta = delta.into();
        let slot = self.scene.store.check_move(solid, delta)?;
        require(&self.scene.store, slot, BodyKind::Solid, "only a solid can move and carry")?;
        Ok(carry(&mut self.scene, slot, delta))
    }

    /// Makes an actor ride a solid that it touches, as in a wall grab, or with `None` stop riding.
    ///
    /// The ride lasts until the actor is teleported, walks onto another floor or stops touching it.
    pub fn ride(&mut self, actor: Handle, solid: impl Into<Option<Handle>>) -> Result<()> {
        let scene = &mut self.scene;
        let slot = scene.store.slot(actor)?;
        require(&scene.store, slot, BodyKind::Actor, "only an actor can ride")?;
        match solid.into() {
            Some(solid) => {
                require(
                    &scene.store,
                    scene.store.slot(solid)?,
                    BodyKind::Solid,
                    "only a solid can be ridden",
                )?;
                let up = scene.rides.up_of(&scene.store, slot).unwrap_or(Vec2::UP);
                scene.rides.mount(&mut scene.store, slot, solid, up, true);
                scene.end_ride_if_apart(slot);
            }
            None => scene.store.states[slot as usize].is_riding = false,
        }
        Ok(())
    }
}

fn require(store: &Store, slot: u32, kind: BodyKind, rule: &str) -> Result<()> {
    let (body, found) = (store.handle(slot), store.state(slot).kind);
    if found == kind {
        return Ok(());
    }
    Err(Error::invalid(format_args!("{rule}, but the kind of {body:?} is {found:?}")))
}
