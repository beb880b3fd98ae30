//! Spatial queries, which answer in entities.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Isometry2d, Rect, Vec2};
use carom::query::{OneWay, Query as BodyQuery};
use carom::{BodyRef, Handle, Placed};
use smallvec::SmallVec;

use crate::axes::{angle_of, angle_to_carom, rect_to_bevy, rect_to_carom, to_bevy, to_carom};
use crate::collider::Collider;
use crate::layers::LayerMask;
use crate::outcomes::Hit;
use crate::scale::scaled;
use crate::world::CollisionWorld;

/// The queries of [`CollisionWorld`], for a system that moves nothing. All are in world space.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    world: Res<'w, CollisionWorld>,
}

impl Deref for SpatialQuery<'_> {
    type Target = CollisionWorld;

    fn deref(&self) -> &CollisionWorld {
        &self.world
    }
}

/// Which colliders a query may find. By default, all that are enabled.
#[derive(Clone, Debug, PartialEq)]
pub struct SpatialQueryFilter {
    mask: LayerMask,
    excluded: SmallVec<[Entity; 2]>,
    one_way: Option<OneWay>,
}

impl Default for SpatialQueryFilter {
    fn default() -> Self {
        Self::from_mask(LayerMask::ALL)
    }
}

impl SpatialQueryFilter {
    /// Finds only colliders on these layers.
    pub fn from_mask(mask: impl Into<LayerMask>) -> Self {
        Self { mask: mask.into(), excluded: SmallVec::new(), one_way: None }
    }

    /// Also passes over these entities.
    #[must_use]
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded.extend(entities);
        self
    }

    /// Says how one-way solids count in casts, where they are ordinary shapes by default, and in
    /// [`visibility`](CollisionWorld::visibility), which skips them.
    #[must_use]
    pub fn with_one_way(self, one_way: OneWay) -> Self {
        Self { one_way: Some(one_way), ..self }
    }
}

/// A filter in carom's terms.
struct Filter {
    layers: carom::Layers,
    excluded: SmallVec<[Handle; 2]>,
    one_way: Option<OneWay>,
}

impl Filter {
    fn apply<'w, Q>(&'w self, query: BodyQuery<'w, Q>) -> BodyQuery<'w, Q> {
        query.layers(self.layers).ignore(&self.excluded)
    }

    fn cast<'w>(&'w self, query: Cast<'w>) -> Cast<'w> {
        self.one_way.map_or(self.apply(query), |one_way| self.apply(query).one_way(one_way))
    }
}

type Cast<'w> = BodyQuery<'w, carom::query::Sweep<'w>>;
type Sight<'w> = BodyQuery<'w, carom::query::Visibility>;

impl CollisionWorld {
    /// The first hit of a ray from `origin` to `origin + delta`.
    #[doc(alias("raycast"))]
    pub fn cast_ray(&self, origin: Vec2, delta: Vec2, filter: &SpatialQueryFilter) -> Option<Hit> {
        let ray = self.carom().raycast(self.vector(origin)?, self.vector(delta)?);
        self.filter(filter).cast(ray).first().map(|hit| self.hit(&hit))
    }

    /// A ray's first hit on each entity, from near to far.
    pub fn ray_hits(&self, origin: Vec2, delta: Vec2, filter: &SpatialQueryFilter) -> Vec<Hit> {
        let Some((origin, delta)) = self.vector(origin).zip(self.vector(delta)) else {
            return Vec::new();
        };
        self.hits(self.filter(filter).cast(self.carom().raycast(origin, delta)))
    }

    /// The first hit of a shape that moves from `start` by `delta`.
    #[doc(alias("sweep"))]
    pub fn cast_shape(
        &self,
        shape: &Collider,
        start: impl Into<Isometry2d>,
        delta: Vec2,
        filter: &SpatialQueryFilter,
    ) -> Option<Hit> {
        let shape = self.placed(shape, start.into())?;
        let sweep = self.carom().sweep(&shape, self.vector(delta)?);
        self.filter(filter).cast(sweep).first().map(|hit| self.hit(&hit))
    }

    /// A moving shape's first hit on each entity, from near to far.
    pub fn shape_hits(
        &self,
        shape: &Collider,
        start: impl Into<Isometry2d>,
        delta: Vec2,
        filter: &SpatialQueryFilter,
    ) -> Vec<Hit> {
        let Some((shape, delta)) = self.placed(shape, start.into()).zip(self.vector(delta)) else {
            return Vec::new();
        };
        self.hits(self.filter(filter).cast(self.carom().sweep(&shape, delta)))
    }

    /// The entities that contain a point.
    #[doc(alias("at_point"))]
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter) -> Vec<Entity> {
        let Some(point) = self.vector(point) else { return Vec::new() };
        self.entities(self.filter(filter).apply(self.carom().at_point(point)).all())
    }

    /// The entities that overlap a shape. Touching is not overlapping.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        let Some(shape) = self.placed(shape, at.into()) else { return Vec::new() };
        self.entities(self.filter(filter).apply(self.carom().overlapping(&shape)).all())
    }

    /// The other entities that overlap this one.
    #[doc(alias("CollidingEntities"))]
    pub fn overlapping(&self, entity: Entity, filter: &SpatialQueryFilter) -> Vec<Entity> {
        let Some(body) = self.body(entity) else { return Vec::new() };
        self.entities(self.filter(filter).apply(body.overlapping()).all())
    }

    /// The pairs that overlap now, of one entity on `first` and one on `second`. Each comes once.
    pub fn pairs(
        &self,
        first: impl Into<LayerMask>,
        second: impl Into<LayerMask>,
    ) -> Vec<(Entity, Entity)> {
        let [first, second] = [first.into(), second.into()].map(|mask| mask.find(self.carom()));
        let pairs = self.carom().pairs().between(first, second).all();
        pairs.into_iter().map(|(a, b)| (self.state.entity(a), self.state.entity(b))).collect()
    }

    /// The entity whose shape is nearest to a point.
    pub fn nearest(&self, point: Vec2, filter: &SpatialQueryFilter) -> Option<Entity> {
        let nearest = self.filter(filter).apply(self.carom().nearest(self.vector(point)?)).first();
        nearest.map(|body| self.state.entity(body))
    }

    /// The outline of all that an eye sees within `radius`, clockwise.
    pub fn visibility(&self, eye: Vec2, radius: f32, filter: &SpatialQueryFilter) -> Vec<Vec2> {
        self.outline(self.carom().visibility(to_carom(eye), radius.into()), filter)
    }

    /// [`visibility`](Self::visibility) in a cone that is `fov` radians wide, about the angle `direction`.
    #[doc(alias("field_of_view", "vision_cone"))]
    pub fn visibility_cone(
        &self,
        eye: Vec2,
        radius: f32,
        direction: f32,
        fov: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Vec2> {
        let sight = self.carom().visibility(to_carom(eye), radius.into());
        // A full turn in `f32` is a little more than one in `f64`.
        let fov = if fov == std::f32::consts::TAU { std::f64::consts::TAU } else { fov.into() };
        self.outline(sight.and_then(|it| it.cone(angle_to_carom(direction), fov)), filter)
    }

    fn outline(&self, sight: carom::Result<Sight>, filter: &SpatialQueryFilter) -> Vec<Vec2> {
        let Some(sight) = self.warnings.check(None, "visibility", sight) else { return Vec::new() };
        let filter = self.filter(filter);
        let sight = filter.apply(filter.one_way.map_or(sight, |one_way| sight.one_way(one_way)));
        sight.outline().into_iter().map(to_bevy).collect()
    }

    /// The position nearest to `near` at which a shape overlaps nothing.
    pub fn free_spot(
        &self,
        shape: &Collider,
        near: Vec2,
        filter: &SpatialQueryFilter,
    ) -> Option<Vec2> {
        let shape = self.warnings.check(None, "a query's shape", shape.shape())?;
        let search = self.carom().free_spot(shape, to_carom(near));
        let search = self.warnings.check(None, "free_spot", search)?;
        self.filter(filter).apply(search).first().map(to_bevy)
    }

    /// A grid over `area` for a path finder. A pixel is set where `shape`, placed at the middle of
    /// its cell, or else the cell itself, overlaps something. Rows count downward from the top left.
    #[doc(alias("navigation_grid", "pathfinding"))]
    pub fn occupancy(
        &self,
        area: Rect,
        cell_size: Vec2,
        shape: Option<&Collider>,
        filter: &SpatialQueryFilter,
    ) -> Option<carom::Mask> {
        let shape = shape.map(Collider::shape).transpose();
        let shape = self.warnings.check(None, "a query's shape", shape)?;
        let grid = rect_to_carom(area)
            .and_then(|area| self.carom().occupancy(area, cell_size.to_array()))
            .map(|grid| shape.into_iter().fold(grid, |grid, shape| grid.shape(shape)));
        let grid = self.warnings.check(None, "occupancy", grid)?;
        Some(self.filter(filter).apply(grid).mask())
    }

    /// What an entity would hit first if it moved by `delta`.
    pub fn probe(&self, entity: Entity, delta: Vec2) -> Option<Hit> {
        let hit = self.carom().probe(self.state.handle(entity)?, to_carom(delta));
        self.warnings.check(entity, "probe", hit)?.map(|hit| self.hit(&hit))
    }

    /// Whether an entity would be clear of its blockers with this collider: may it stand up?
    pub fn fits(&self, entity: Entity, collider: &Collider) -> bool {
        let Some(link) = self.state.link(entity) else { return false };
        let shape = collider.shape().map_err(Into::into);
        let fits = shape.and_then(|shape| scaled(shape, link.synced.scale));
        let fits = fits.and_then(|shape| Ok(self.carom().fits(link.handle, &shape)?));
        self.warnings.check(entity, "fits", fits).unwrap_or(false)
    }

    /// Where an entity's body is now, which its `Transform` may not yet show.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        self.body(entity).map(|body| to_bevy(body.position()))
    }

    /// The axis-aligned bounds of an entity's body.
    #[doc(alias("ColliderAabb"))]
    pub fn bounds(&self, entity: Entity) -> Option<Rect> {
        self.body(entity).map(|body| rect_to_bevy(body.bounds()))
    }

    /// What an actor rides.
    pub fn riding(&self, actor: Entity) -> Option<Entity> {
        self.body(actor)?.riding().map(|body| self.state.entity(body))
    }

    /// The tile in the cell that was hit, with its name and properties.
    pub fn tile(&self, hit: &Hit) -> Option<&carom::Tile> {
        self.body(hit.entity)?.tile(hit.cell?.into())
    }

    fn body(&self, entity: Entity) -> Option<BodyRef<'_, Entity>> {
        self.carom().get(self.state.handle(entity)?)
    }

    fn filter(&self, filter: &SpatialQueryFilter) -> Filter {
        let excluded = filter.excluded.iter().filter_map(|&entity| self.state.handle(entity));
        let layers = filter.mask.find(self.carom());
        Filter { layers, excluded: excluded.collect(), one_way: filter.one_way }
    }

    fn vector(&self, vector: Vec2) -> Option<carom::Vec2> {
        self.warnings.check(None, "a query's vector", to_carom(vector).checked("it"))
    }

    fn placed<'s>(&self, collider: &'s Collider, at: Isometry2d) -> Option<Placed<'s>> {
        let shape = self.warnings.check(None, "a query's shape", collider.shape())?;
        let angle = angle_of(at.rotation.cos.into(), at.rotation.sin.into());
        self.warnings.check(None, "a query's place", shape.at(to_carom(at.translation), angle))
    }

    fn hit(&self, hit: &carom::Hit<Handle>) -> Hit {
        Hit::new(hit, self.state.entity(hit.body))
    }

    fn hits(&self, cast: Cast) -> Vec<Hit> {
        cast.all().iter().map(|hit| self.hit(hit)).collect()
    }

    fn entities(&self, bodies: Vec<Handle>) -> Vec<Entity> {
        bodies.into_iter().map(|body| self.state.entity(body)).collect()
    }
}
