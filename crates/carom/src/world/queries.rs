//! Spatial queries and pair searches.

use super::World;
use crate::math::Vec2;
use crate::query::{Nearest, Overlap, Pairs, Query, Sweep};
use crate::shape::AsShape;

impl<T> World<T> {
    /// The bodies that overlap `shape`.
    #[inline]
    pub fn overlapping<'w>(&'w self, shape: &'w impl AsShape) -> Query<'w, Overlap<'w>> {
        Query::overlap(&self.scene.store, shape.placed(), None)
    }

    /// The bodies that contain `point`.
    #[inline]
    pub fn at_point(&self, point: impl Into<Vec2>) -> Query<'_, Overlap<'_>> {
        Query::at_point(&self.scene.store, point.into())
    }

    /// The bodies by the distance of their shapes from `point`.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Query<'_, Nearest> {
        Query::nearest(&self.scene.store, point.into())
    }

    /// What `shape` would hit if it moved by `delta`. One-way solids count as ordinary shapes.
    #[inline]
    pub fn sweep<'w>(
        &'w self,
        shape: &'w impl AsShape,
        delta: impl Into<Vec2>,
    ) -> Query<'w, Sweep<'w>> {
        Query::sweep(&self.scene.store, shape.placed(), delta.into())
    }

    /// What a ray from `origin` to `origin + delta` hits.
    #[inline]
    pub fn raycast(&self, origin: impl Into<Vec2>, delta: impl Into<Vec2>) -> Query<'_, Sweep<'_>> {
        Query::ray(&self.scene.store, origin.into(), delta.into())
    }

    /// The pairs of enabled bodies that overlap, each once, in the order of their handles.
    ///
    /// Bodies that have not changed since the same search was last run cost almost nothing.
    ///
    /// ```
    /// use carom::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// let (bullets, enemies) = (world.layer("bullet")?, world.layer("enemy")?);
    /// let enemy = world.add(Body::new(Circle::new(0.0, 0.0, 10.0)?).layer(enemies), ())?;
    /// let bullet = world.add(Body::new(Circle::new(9.0, 0.0, 2.0)?).layer(bullets), ())?;
    ///
    /// assert_eq!(world.pairs().all(), [(enemy, bullet)]);
    /// assert_eq!(world.pairs().between(bullets, enemies).all(), [(bullet, enemy)]);
    /// assert_eq!(world.pairs().within(enemies).all(), []);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn pairs(&self) -> Pairs<'_> {
        Pairs::new(&self.scene.store, &self.pair_cache)
    }
}
