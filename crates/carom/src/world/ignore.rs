//! Collision exceptions between two bodies.

use super::World;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::ignore::Until;

impl<T> World<T> {
    /// Makes two bodies not exist for each other: in moves, carrying, [`separate`](Self::separate),
    /// pairs, events and strikes. An exit that is owed to them comes at the end of the frame.
    ///
    /// ```
    /// use carom::{Body, Circle, Until, World};
    ///
    /// let mut world = World::new();
    /// let ships = world.layer("ship")?;
    /// let shooter = world.add(Body::new(Circle::new(0.0, 0.0, 5.0)?).layer(ships), ())?;
    /// let bullet = world.add(Body::new(Circle::new(0.0, 0.0, 1.0)?).blocked_by(ships), ())?;
    ///
    /// world.ignore(bullet, shooter, Until::Clear)?;
    /// assert_eq!(world.move_and_stop(bullet, (50, 0))?.position().x, 50.0);
    /// assert_eq!(world.move_and_stop(bullet, (-50, 0))?.hits()[0].body, shooter);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("add_collision_exception_with", "IgnoreCollision", "filter_joint"))]
    pub fn ignore(&mut self, a: Handle, b: Handle, until: Until) -> Result<()> {
        let store = &mut self.scene.store;
        let (a, b) = (store.slot(a)?, store.slot(b)?);
        if a == b {
            return Err(Error::invalid(format_args!("{} cannot ignore itself", store.describe(a))));
        }
        self.scene.ignores.insert(store, a, b, until);
        store.note_edit(a);
        store.note_edit(b);
        for (rider, carrier) in [(a, b), (b, a)] {
            if self.scene.rides.get(store, rider).is_some_and(|ride| ride.slot == carrier) {
                store.states[rider as usize].is_riding = false;
            }
        }
        Ok(())
    }

    /// Ends an [`ignore`](Self::ignore), and gives whether there was one.
    #[doc(alias = "remove_collision_exception_with")]
    pub fn unignore(&mut self, a: Handle, b: Handle) -> Result<bool> {
        let store = &mut self.scene.store;
        let (a, b) = (store.slot(a)?, store.slot(b)?);
        let was_ignored = self.scene.ignores.remove(store, a, b);
        if was_ignored {
            store.note_edit(a);
            store.note_edit(b);
        }
        Ok(was_ignored)
    }
}
