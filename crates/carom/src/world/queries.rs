//! Spatial queries and pair searches.

use super::World;
use crate::error::Result;
use crate::math::{Motion, Vec2};
use crate::query::{FreeSpot, Nearest, Occupancy, Overlap, Pairs, Query, Rays, Sweep, Visibility};
use crate::shape::{AsShape, Rect};
use crate::store::{Layers, SOLIDS};

impl<T> World<T> {
    /// The bodies that overlap `shape`.
    #[inline]
    #[doc(alias("intersect_shape", "query_aabb"))]
    pub fn overlapping<'w>(&'w self, shape: &'w impl AsShape) -> Query<'w, Overlap<'w>> {
        Query::overlap(&self.scene.store, shape.placed(), None)
    }

    /// The bodies that contain `point`.
    #[inline]
    #[doc(alias("point_query", "pick"))]
    pub fn at_point(&self, point: impl Into<Vec2>) -> Query<'_, Overlap<'_>> {
        Query::at_point(&self.scene.store, point.into())
    }

    /// The bodies by the distance of their shapes from `point`.
    #[doc(alias("closest", "knn"))]
    pub fn nearest(&self, point: impl Into<Vec2>) -> Query<'_, Nearest> {
        Query::nearest(&self.scene.store, point.into())
    }

    /// What `shape` would hit if it moved by `delta`.
    ///
    /// With a [`Motion`] as its `delta` it also turns, about its own (0, 0) or a [`pivot`](Query::pivot).
    #[inline]
    #[doc(alias("shape_cast", "cast_shape", "time_of_impact"))]
    pub fn sweep<'w>(
        &'w self,
        shape: &'w impl AsShape,
        delta: impl Into<Motion>,
    ) -> Query<'w, Sweep<'w>> {
        Query::sweep(&self.scene.store, shape.placed(), delta.into())
    }

    /// What a ray from `origin` to `origin + delta` hits.
    #[inline]
    #[doc(alias("cast_ray", "linecast"))]
    pub fn raycast(&self, origin: impl Into<Vec2>, delta: impl Into<Vec2>) -> Query<'_, Sweep<'_>> {
        Query::ray(&self.scene.store, origin.into(), delta.into())
    }

    /// A ray for each origin and its delta. Lists of different lengths are an error.
    ///
    /// ```
    /// let mut world = carom::World::new();
    /// world.add_solid(carom::Rect::new(50.0, -10.0, 10.0, 20.0)?, ())?;
    /// let fractions = world.raycast_many(&[(0, 0); 2], &[(100, 0), (0, 100)])?.fractions();
    /// assert_eq!(fractions, [0.5, f64::INFINITY]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("line_of_sight", "batch_raycast"))]
    pub fn raycast_many<'w, O: Into<Vec2> + Copy, D: Into<Vec2> + Copy>(
        &'w self,
        origins: &'w [O],
        deltas: &'w [D],
    ) -> Result<Query<'w, Rays<'w, O, D>>> {
        Ok(Query::new(&self.scene.store, Rays::new(origins, deltas)?, true))
    }

    /// All that an eye sees within `radius`, which is at most 1e8.
    ///
    /// Corners are exact, and curves are cut to within a thousandth of the radius. By default sight
    /// is blocked by solids, but not by one-way ones.
    ///
    /// ```
    /// let mut world = carom::World::new();
    /// world.add_solid(carom::Rect::new(50.0, -10.0, 10.0, 20.0)?, ())?;
    /// let light = carom::Polygon::new(world.visibility((0, 0), 100.0)?.outline())?;
    /// assert!(light.contains((40, 0)) && !light.contains((70, 0)));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("visibility_polygon", "shadow_casting", "fog_of_war", "light"))]
    pub fn visibility(&self, eye: impl Into<Vec2>, radius: f64) -> Result<Query<'_, Visibility>> {
        Query::visibility(&self.scene.store, eye.into(), radius)
    }

    /// The position nearest to `near` at which `shape` overlaps no solid, or nothing on the
    /// [`layers`](Query::layers) given. A placed shape keeps its angle.
    ///
    /// ```
    /// use carom::{Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(0.0, 0.0, 100.0, 100.0)?, ())?;
    /// let item = Rect::new(0.0, 0.0, 10.0, 10.0)?;
    /// assert_eq!(world.free_spot(&item, (40, 45))?.first(), Some(Vec2::new(-10.0, 45.0)));
    /// assert_eq!(world.free_spot(&item, (40, 45))?.within(30.0)?.first(), None);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("spawn_point", "nearest_free_position"))]
    pub fn free_spot<'w>(
        &'w self,
        shape: &'w impl AsShape,
        near: impl Into<Vec2>,
    ) -> Result<Query<'w, FreeSpot<'w>>> {
        let kind = FreeSpot::new(shape.placed(), near.into())?;
        Ok(Query::new(&self.scene.store, kind, true).layers(SOLIDS))
    }

    /// Which cells of a grid over `area` overlap a solid, or something on the
    /// [`layers`](Query::layers) given. The last column and row may reach beyond the area.
    ///
    /// ```
    /// use carom::{Rect, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(16.0, 0.0, 16.0, 16.0)?, ())?;
    /// let blocked = world.occupancy(Rect::new(0.0, 0.0, 64.0, 16.0)?, (16, 16))?.mask();
    /// assert!(blocked.get((1, 0)) && blocked.count() == 1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("navigation_grid", "pathfinding", "rasterize"))]
    pub fn occupancy(
        &self,
        area: Rect,
        cell_size: impl Into<Vec2>,
    ) -> Result<Query<'_, Occupancy<'_>>> {
        let kind = Occupancy::new(area, cell_size.into())?;
        Ok(Query::new(&self.scene.store, kind, true).layers(SOLIDS))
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
    #[doc(alias("broad_phase", "collision_pairs"))]
    pub fn pairs(&self) -> Pairs<'_> {
        Pairs::new(&self.scene.store, &self.scene.ignores, &self.pair_cache)
    }

    /// Builds the spatial indexes of the bodies now on `layers`, and keeps them for good. No result
    /// changes.
    ///
    /// Otherwise an index is built by the query that makes it worthwhile, which for tens of
    /// thousands of bodies is a visible stall in that frame. Call this after loading a large level.
    /// Moving an indexed body costs a little more.
    ///
    /// ```
    /// use carom::{Rect, SOLIDS, World};
    ///
    /// let mut world = World::new();
    /// for column in 0..1000 {
    ///     world.add_solid(Rect::new(f64::from(column) * 20.0, 0.0, 16.0, 16.0)?, ())?;
    /// }
    /// world.build_index(SOLIDS);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("optimize_broad_phase", "rebuild_static_tree", "warm_up", "bvh"))]
    pub fn build_index(&mut self, layers: impl Into<Layers>) {
        self.scene.store.broad_phase.build_indexes(layers.into().0);
    }
}
