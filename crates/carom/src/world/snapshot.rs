//! Snapshots and checksums.

use super::World;
use crate::handle::Handle;
use crate::snapshot::{SavedState, Snapshot, StateRef};

impl<T: Clone> World<T> {
    /// Saves all state, at any moment of a frame.
    ///
    /// ```
    /// use carom::{Circle, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add(Circle::new(0.0, 0.0, 5.0)?, "ball")?;
    /// let saved = world.snapshot();
    ///
    /// world.remove(ball)?;
    /// world.restore(&saved);
    /// assert_eq!(*world.body(ball)?.data(), "ball");
    /// assert_eq!(world.checksum(), saved.checksum());
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("save_state"))]
    pub fn snapshot(&self) -> Snapshot<T> {
        Snapshot { state: SavedState::of(self.state()), data: self.data.clone() }
    }

    /// Goes back to a snapshot, which may be another world's. Bodies added since are dead, and the
    /// same calls will issue their handles again.
    #[doc(alias("rollback", "load_state"))]
    pub fn restore(&mut self, snapshot: &Snapshot<T>) {
        self.data.clone_from(&snapshot.data);
        self.restore_state(&snapshot.state);
    }
}

impl<T> World<T> {
    /// [`restore`](Self::restore), with each body's data made by `data`. That is given the body's
    /// handle, the data of the body that has that handle now, if one does, and the saved data.
    ///
    /// ```
    /// use carom::{Circle, Snapshot, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add(Circle::new(0.0, 0.0, 5.0)?, "ball")?;
    /// let bytes = world.snapshot().to_bytes();
    ///
    /// world.restore_with(&Snapshot::from_bytes(&bytes)?, |_, now, ()| now.unwrap_or("new"));
    /// assert_eq!(*world.body(ball)?.data(), "ball");
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn restore_with<S>(
        &mut self,
        snapshot: &Snapshot<S>,
        mut data: impl FnMut(Handle, Option<T>, &S) -> T,
    ) {
        let restored = (0..).zip(&snapshot.data).map(|(slot, saved)| {
            let body =
                Handle { world: self.scene.store.id, ..snapshot.state.scene.store.handle(slot) };
            let saved = saved.as_ref()?;
            let now =
                self.scene.store.living(body).and_then(|slot| self.data[slot as usize].take());
            Some(data(body, now, saved))
        });
        self.data = restored.collect();
        self.restore_state(&snapshot.state);
    }

    /// A number that stands for all state but the bodies' data. The same calls give the same number
    /// on every target, so peers can compare it to find that they have drifted apart.
    #[doc(alias("desync", "deterministic", "hash"))]
    pub fn checksum(&self) -> u64 {
        self.state().checksum()
    }

    fn state(&self) -> StateRef<'_> {
        StateRef { scene: &self.scene, watchers: &self.events.watchers, combat: &self.combat }
    }

    fn restore_state(&mut self, SavedState { scene, watchers, combat }: &SavedState) {
        self.scene.restore(scene);
        self.events.watchers.clone_from(watchers);
        self.combat.clone_from(combat);
    }
}
