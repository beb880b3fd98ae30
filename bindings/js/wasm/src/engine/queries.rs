//! Questions about a world.

use carom::query::{Query, Sweep};
use carom::{Handle, Hit, Layers, Vec2, World};

use super::figure::Figure;
use super::handles::{Key, Selection, Shared, handles};
use crate::wire::{Give, Input, Result, Take, written};

export!(world_overlapping, world_at_point, world_nearest, world_raycast, world_sweep, world_pairs);

/// A world, and which of its bodies a query may find.
struct Scope {
    world: Shared,
    layers: Layers,
    ignore: Vec<Handle>,
}

impl Scope {
    fn narrow<'w, Q>(&'w self, query: Query<'w, Q>) -> Query<'w, Q> {
        query.layers(self.layers).ignore(&self.ignore)
    }
}

impl Take<'_> for Scope {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (world, layers, ignore): (Shared, Selection<'_>, &[Key]) = input.take()?;
        let (layers, ignore) = (layers.find(&world.borrow())?, handles(&world.borrow(), ignore));
        Ok(Self { world, layers, ignore })
    }
}

/// `asker` is the index of a body that is not to find itself, or -1.
fn world_overlapping(scope: Scope, shape: Figure, asker: i32) -> Vec<Handle> {
    let mut bodies = scope.narrow(scope.world.borrow().overlapping(&shape)).all();
    bodies.retain(|body| body.index() as i32 != asker);
    bodies
}

fn world_at_point(scope: Scope, point: Vec2) -> Result<Vec<Handle>> {
    Ok(scope.narrow(scope.world.borrow().at_point(point.checked("point")?)).all())
}

fn world_nearest(scope: Scope, point: Vec2, within: f64, all: bool) -> Result<Vec<Handle>> {
    let world = scope.world.borrow();
    let query = scope.narrow(world.nearest(point.checked("point")?)).within(within);
    Ok(if all { query.all() } else { query.first().into_iter().collect() })
}

fn hits(query: Query<'_, Sweep<'_>>, all: bool) -> Vec<Hit<Handle>> {
    if all { query.all() } else { query.first().into_iter().collect() }
}

fn world_raycast(scope: Scope, origin: Vec2, delta: Vec2, all: bool) -> Result<Vec<Hit<Handle>>> {
    let (origin, delta) = (origin.checked("origin")?, delta.checked("delta")?);
    Ok(hits(scope.narrow(scope.world.borrow().raycast(origin, delta)), all))
}

fn world_sweep(scope: Scope, shape: Figure, delta: Vec2, all: bool) -> Result<Vec<Hit<Handle>>> {
    Ok(hits(scope.narrow(scope.world.borrow().sweep(&shape, delta.checked("delta")?)), all))
}

/// The bytes of a `Uint32Array` with two indices a pair.
fn world_pairs(
    world: Shared,
    first: Selection<'_>,
    second: Selection<'_>,
) -> Result<impl Give + use<>> {
    let world: &World = &world.borrow();
    let pairs = world.pairs().between(first.find(world)?, second.find(world)?);
    let mut indices = Vec::new();
    pairs.fill_with(&mut indices, |a, b| [a.index() as u32, b.index() as u32]);
    Ok(written(move |output| output.bytes(bytemuck::cast_slice(&indices))))
}
