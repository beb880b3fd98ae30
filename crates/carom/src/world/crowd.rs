//! Crowd separation, and mass.

use super::World;
use crate::error::Result;
use crate::handle::Handle;
use crate::mass::Masses;
use crate::math::check;
use crate::store::Layers;

impl<T> World<T> {
    /// Pushes the overlapping bodies on `layers` apart, never into or through their blockers, and
    /// gives the number of pairs that overlapped.
    ///
    /// Each overlap is split by inverse [`mass`](crate::Body::mass). Solids and bodies of infinite
    /// mass stay where they are. At `strength` 1 a lone pair parts at once; less is softer. A dense
    /// crowd takes some frames, and one with too little room comes to rest.
    ///
    /// A pile with more pairs than memory can hold is an error, and nothing moves.
    ///
    /// ```
    /// use carom::{Body, Circle, Layers, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let imp = world.add_actor(Circle::new(0.0, 0.0, 7.0)?, ())?;
    /// let boss = world.add_actor(Body::new(Circle::new(0.0, 0.0, 30.0)?).position((30, 0)).mass(6.0), ())?;
    /// assert_eq!(world.separate(Layers::ALL, 1.0)?, 1);
    /// assert_eq!(world.positions(&[imp, boss])?, [Vec2::new(-6.0, 0.0), Vec2::new(31.0, 0.0)]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("depenetrate", "resolve_overlaps", "crowd", "soft_collision"))]
    pub fn separate(&mut self, layers: impl Into<Layers>, strength: f64) -> Result<usize> {
        let (layers, strength) = (layers.into(), check::between("strength", strength, 0.0, 1.0)?);
        self.crowd_solver.separate(&mut self.scene, layers.0, strength)
    }

    /// Sets a body's [`mass`](crate::Body::mass).
    #[doc(alias = "weight")]
    pub fn set_mass(&mut self, body: Handle, mass: f64) -> Result<()> {
        let slot = self.scene.store.slot(body)?;
        self.scene.masses.set(slot, Masses::checked(mass)?);
        Ok(())
    }
}
