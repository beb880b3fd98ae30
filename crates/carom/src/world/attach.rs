//! Attaching one body to another.

use super::World;
use crate::error::{Error, Result};
use crate::handle::Handle;

impl<T> World<T> {
    /// Makes `child` follow `parent` at its present offset, along the same swept paths and through
    /// the same teleports. Nothing blocks it on the way, and it does not block its parent. It does not
    /// turn with its parent: see [`attach_turning`](Self::attach_turning).
    /// Moving the child itself changes the offset. An attached solid neither
    /// carries nor pushes: to make it do so, give it its own [`move_and_carry`](Self::move_and_carry).
    #[doc(alias("parent", "reparent"))]
    pub fn attach(&mut self, child: Handle, parent: Handle) -> Result<()> {
        self.link(child, parent, false)
    }

    /// [`attach`](Self::attach), but the child also swings and turns with its parent: a sword in a
    /// hand, a turret on a tank. Turning the child itself changes its angle on the parent.
    ///
    /// ```
    /// use carom::{Body, Circle, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let hub = world.add(Circle::new(0.0, 0.0, 2.0)?, ())?;
    /// let ball = world.add(Body::new(Circle::new(0.0, 0.0, 2.0)?).position((10, 0)), ())?;
    /// world.attach_turning(ball, hub)?;
    /// world.turn_and_stop(hub, std::f64::consts::FRAC_PI_2)?;
    /// assert_eq!(world.body(ball)?.position(), Vec2::new(0.0, 10.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("set_parent", "weld"))]
    pub fn attach_turning(&mut self, child: Handle, parent: Handle) -> Result<()> {
        self.link(child, parent, true)
    }

    fn link(&mut self, child: Handle, parent: Handle, turns: bool) -> Result<()> {
        let scene = &mut self.scene;
        let (follower, leader) = (scene.store.slot(child)?, scene.store.slot(parent)?);
        if scene.attachments.follows(leader, follower) {
            let [child, parent] = [follower, leader].map(|slot| scene.store.describe(slot));
            let message = format!("attaching {child} to {parent} would make it follow itself");
            return Err(Error::invalid(message));
        }
        scene.attachments.attach(&mut scene.store, follower, leader, turns);
        Ok(())
    }

    /// Lets a body go its own way again. Removing its parent does the same.
    pub fn detach(&mut self, child: Handle) -> Result<()> {
        let slot = self.scene.store.slot(child)?;
        self.scene.attachments.detach(&mut self.scene.store, slot);
        Ok(())
    }
}
