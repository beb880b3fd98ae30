//! Questions about a world.

use carom::query::{OneWay, Query, Sweep};
use carom::{Handle, Layers, Motion, Vec2, World};

use super::handles::{BodyHit, LayerSelection, PackedHandle, WorldArg, handles};
use super::shape_codec::ShapeArg;
use crate::wire::{Decode, Encode, Input, Result, encode_with};

export!(world_overlapping, world_at_point, world_nearest, world_raycast, world_sweep, world_pairs);

/// A world, and which of its bodies a query may find.
pub struct QueryFilter {
    pub world: WorldArg,
    layers: Layers,
    ignore: Vec<Handle>,
}

impl QueryFilter {
    pub fn apply<'w, Q>(&'w self, query: Query<'w, Q>) -> Query<'w, Q> {
        query.layers(self.layers).ignore(&self.ignore)
    }
}

impl Decode<'_> for QueryFilter {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (world, layers, ignore): (WorldArg, LayerSelection<'_>, &[PackedHandle]) =
            input.read()?;
        let (layers, ignore) = (layers.find(&world.borrow())?, handles(&world.borrow(), ignore));
        Ok(Self { world, layers, ignore })
    }
}

/// As in `src/world/queries.ts`.
impl Decode<'_> for OneWay {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        Ok([Self::Solid, Self::Facing, Self::Skip][input.read::<usize>()?])
    }
}

/// `except` is the index of a body that is not to find itself, or -1.
fn world_overlapping(filter: QueryFilter, shape: ShapeArg, except: i32) -> Vec<Handle> {
    let mut bodies = filter.apply(filter.world.borrow().overlapping(&shape)).all();
    bodies.retain(|body| body.index() as i32 != except);
    bodies
}

fn world_at_point(filter: QueryFilter, point: Vec2) -> Result<Vec<Handle>> {
    Ok(filter.apply(filter.world.borrow().at_point(point.checked("point")?)).all())
}

fn world_nearest(filter: QueryFilter, point: Vec2, within: f64, all: bool) -> Result<Vec<Handle>> {
    let world = filter.world.borrow();
    let query = filter.apply(world.nearest(point.checked("point")?)).within(within);
    Ok(if all { query.all() } else { query.first().into_iter().collect() })
}

/// How a ray or a sweep treats one-way solids, and whether it gives all its hits.
type CastOptions = (OneWay, bool);

fn hits(
    filter: &QueryFilter,
    query: Query<'_, Sweep<'_>>,
    (one_way, all): CastOptions,
) -> Vec<BodyHit> {
    let query = filter.apply(query).one_way(one_way);
    let hits = if all { query.all() } else { query.first().into_iter().collect() };
    hits.into_iter().map(|hit| filter.world.with_tile(hit)).collect()
}

fn world_raycast(
    filter: QueryFilter,
    origin: Vec2,
    delta: Vec2,
    options: CastOptions,
) -> Result<Vec<BodyHit>> {
    let (origin, delta) = (origin.checked("origin")?, delta.checked("delta")?);
    Ok(hits(&filter, filter.world.borrow().raycast(origin, delta), options))
}

fn world_sweep(
    filter: QueryFilter,
    shape: ShapeArg,
    (delta, turn, pivot): (Vec2, f64, Vec2),
    options: CastOptions,
) -> Result<Vec<BodyHit>> {
    let (motion, pivot) = (Motion::new(delta, turn).checked()?, pivot.checked("pivot")?);
    Ok(hits(&filter, filter.world.borrow().sweep(&shape, motion).pivot(pivot), options))
}

/// The bytes of a `Uint32Array` with two indices a pair.
fn world_pairs(
    world: WorldArg,
    first: LayerSelection<'_>,
    second: LayerSelection<'_>,
) -> Result<impl Encode + use<>> {
    let world: &World = &world.borrow();
    let pairs = world.pairs().between(first.find(world)?, second.find(world)?);
    let mut indices = Vec::new();
    pairs.try_fill_with(&mut indices, |a, b| [a.index() as u32, b.index() as u32])?;
    Ok(encode_with(move |output| output.bytes(bytemuck::cast_slice(&indices))))
}
