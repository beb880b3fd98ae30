//! Swept turns of one body.

use super::World;
use crate::error::Result;
use crate::handle::Handle;
use crate::movement::Turn;

impl<T> World<T> {
    /// Turns a body about its own (0, 0) by `angle` radians, until its first hit.
    ///
    /// The turn is swept against the body's blockers, so it passes through nothing, and it first leaves
    /// any that the body begins in. More than [`MAX_TURN`](crate::MAX_TURN) is an error.
    ///
    /// ```
    /// use carom::{Rect, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(-100.0, 16.0, 200.0, 16.0)?, ())?;
    /// let tank = world.add_actor(Rect::new(-20.0, -10.0, 40.0, 20.0)?, ())?;
    /// let turn = world.turn_and_stop(tank, 1.0)?;
    /// assert!((turn.angle() - 0.33375).abs() < 1e-5 && turn.hits().len() == 1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("rotate", "rotate_and_collide"))]
    pub fn turn_and_stop(&mut self, body: Handle, angle: f64) -> Result<Turn> {
        self.scene.turn_body(body, angle, |turn| turn.stop())
    }

    /// [`turn_and_stop`](Self::turn_and_stop), but the body shifts away from what it meets, and stops
    /// only where it has no room: a tank that turns beside a wall.
    #[doc(alias = "rotate_and_slide")]
    pub fn turn_and_slide(&mut self, body: Handle, angle: f64) -> Result<Turn> {
        self.scene.turn_body(body, angle, |turn| turn.slide())
    }
}
