//! Saving all of a world's state, and going back to it.

mod bodies;
mod bytes;
mod copy;
mod fields;
mod frame;

use super::World;
use super::scene::Scene;
use crate::handle::Handle;

/// All that a world was at one moment, from [`World::snapshot`].
///
/// It shares the world's shapes, so a tile map or a mask costs it no more than a rectangle does.
#[derive(Clone)]
pub struct Snapshot<T = ()> {
    /// Its index is empty.
    scene: Scene,
    /// By slot.
    data: Vec<Option<T>>,
}

impl<T> std::fmt::Debug for Snapshot<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("bodies", &self.scene.len())
            .finish_non_exhaustive()
    }
}

impl<T> Snapshot<T> {
    /// The [`checksum`](World::checksum) that the world had.
    pub fn checksum(&self) -> u64 {
        self.scene.checksum()
    }

    /// Each body's handle, as [`Handle::to_bits`], and its data.
    pub fn data(&self) -> impl Iterator<Item = (u64, &T)> {
        let slots = (0..).zip(&self.data);
        slots.filter_map(|(slot, data)| Some((self.scene.handle(slot).to_bits(), data.as_ref()?)))
    }
}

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
    pub fn snapshot(&self) -> Snapshot<T> {
        Snapshot { scene: self.scene.saved(), data: self.data.clone() }
    }

    /// Goes back to a snapshot, which may be another world's. Bodies added since are dead, and the
    /// same calls will issue their handles again.
    pub fn restore(&mut self, snapshot: &Snapshot<T>) {
        self.data.clone_from(&snapshot.data);
        self.scene.restore(&snapshot.scene);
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
            let body = Handle { world: self.scene.id, ..snapshot.scene.handle(slot) };
            let saved = saved.as_ref()?;
            let now = self.scene.living(body).and_then(|slot| self.data[slot as usize].take());
            Some(data(body, now, saved))
        });
        self.data = restored.collect();
        self.scene.restore(&snapshot.scene);
    }

    /// A number that stands for all state but the bodies' data. The same calls give the same number
    /// on every target, so peers can compare it to find that they have drifted apart.
    pub fn checksum(&self) -> u64 {
        self.scene.checksum()
    }
}
