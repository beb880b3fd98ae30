//! Questions to a world: overlaps, points, nearest bodies, rays, sweeps and pairs.

use carom::query::{Query, Sweep};
use carom::{Handle, Hit, Motion, Vec2};

use crate::filter::{CaromFilter, carom_default_filter, query};
use crate::pointers::{Buffer, OptionalOut, read};
use crate::shape::{CaromShape, ShapeArg};
use crate::state::{State, WORLDS, WorldTag};
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromBody, CaromHit, CaromLayers, CaromVec2, CaromWorld};

/// Two bodies that overlap.
#[repr(C)]
pub struct CaromPair {
    pub a: CaromBody,
    pub b: CaromBody,
}

/// A shift, and a turn about a pivot that shifts along.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromMotion {
    pub delta: CaromVec2,
    pub turn: f64,
    /// In the shape's own coordinates.
    pub pivot: CaromVec2,
}

/// The bodies that overlap a shape. A body as the shape finds itself too, unless it is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_overlapping(
    world: CaromWorld,
    shape: *const CaromShape,
    filter: *const CaromFilter,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let shape = ShapeArg::read(shape, "shape")?;
        query(world, (filter, carom_default_filter), |state, filter| {
            filter.apply(state.world.overlapping(&shape.placed()?)).fill(&mut state.found);
            Buffer::new(bodies, capacity, count)?.fill(state.pack_all(&state.found))
        })
    })
}

/// The bodies that contain a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_at_point(
    world: CaromWorld,
    x: f64,
    y: f64,
    filter: *const CaromFilter,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        query(world, (filter, carom_default_filter), |state, filter| {
            filter
                .apply(state.world.at_point(Vec2::new(x, y).checked("point")?))
                .fill(&mut state.found);
            Buffer::new(bodies, capacity, count)?.fill(state.pack_all(&state.found))
        })
    })
}

fn nearest(state: &State, point: Vec2, within: f64) -> Result<Query<'_, carom::query::Nearest>> {
    if within.is_nan() || within < 0.0 {
        return Err(Error::invalid(format_args!("within must be 0 or more, but is {within}")));
    }
    Ok(state.world.nearest(point.checked("point")?).within(within))
}

/// The body whose shape is nearest to a point, if any is `within` that distance, which may be INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_nearest(
    world: CaromWorld,
    x: f64,
    y: f64,
    within: f64,
    filter: *const CaromFilter,
    body: *mut CaromBody,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        query(world, (filter, carom_default_filter), |state, filter| {
            let first = filter.apply(nearest(state, Vec2::new(x, y), within)?).first();
            OptionalOut::new(body, found)?.set(first.map(|body| state.tag.pack(body)))
        })
    })
}

/// Every body `within` a distance of a point, from near to far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_nearest_all(
    world: CaromWorld,
    x: f64,
    y: f64,
    within: f64,
    filter: *const CaromFilter,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        query(world, (filter, carom_default_filter), |state, filter| {
            let all = filter.apply(nearest(state, Vec2::new(x, y), within)?).all();
            Buffer::new(bodies, capacity, count)?.fill(state.pack_all(&all))
        })
    })
}

#[inline]
unsafe fn ray(
    world: CaromWorld,
    [origin, delta]: [Vec2; 2],
    filter: *const CaromFilter,
    give: impl FnOnce(Query<Sweep>, WorldTag) -> Result,
) -> Result {
    query(world, (filter, carom_default_filter), |state, filter| {
        let ray = state.world.raycast(origin.checked("origin")?, delta.checked("delta")?);
        give(filter.apply(ray).one_way(filter.one_way), state.tag)
    })
}

unsafe fn sweep(
    world: CaromWorld,
    (shape, motion): (*const CaromShape, *const CaromMotion),
    filter: *const CaromFilter,
    give: impl FnOnce(Query<Sweep>, WorldTag) -> Result,
) -> Result {
    let (shape, CaromMotion { delta, turn, pivot }) =
        (ShapeArg::read(shape, "shape")?, read(motion, "motion")?);
    let (shape, motion) = (shape.placed()?, Motion::new(delta, turn).checked()?);
    query(world, (filter, carom_default_filter), |state, filter| {
        let sweep = state.world.sweep(&shape, motion).pivot(Vec2::from(pivot).checked("pivot")?);
        give(filter.apply(sweep).one_way(filter.one_way), state.tag)
    })
}

#[inline]
fn first(out: OptionalOut<CaromHit>) -> impl FnOnce(Query<Sweep>, WorldTag) -> Result {
    move |query, tag| out.set(query.first().map(|hit| tag.hit(&hit)))
}

fn all(buffer: Buffer<CaromHit>) -> impl FnOnce(Query<Sweep>, WorldTag) -> Result {
    move |query, tag| buffer.fill(query.all().iter().map(|hit: &Hit<Handle>| tag.hit(hit)))
}

/// The first hit of the ray from (x, y) to (x + dx, y + dy).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_raycast(
    world: CaromWorld,
    x: f64,
    y: f64,
    dx: f64,
    dy: f64,
    filter: *const CaromFilter,
    hit: *mut CaromHit,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        ray(world, [(x, y), (dx, dy)].map(Vec2::from), filter, first(OptionalOut::new(hit, found)?))
    })
}

/// A ray's first hit on each body, from near to far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_raycast_all(
    world: CaromWorld,
    x: f64,
    y: f64,
    dx: f64,
    dy: f64,
    filter: *const CaromFilter,
    hits: *mut CaromHit,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        ray(
            world,
            [(x, y), (dx, dy)].map(Vec2::from),
            filter,
            all(Buffer::new(hits, capacity, count)?),
        )
    })
}

/// The first hit if a shape moved and turned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_sweep(
    world: CaromWorld,
    shape: *const CaromShape,
    motion: *const CaromMotion,
    filter: *const CaromFilter,
    hit: *mut CaromHit,
    found: *mut bool,
) -> CaromStatus {
    call(|| sweep(world, (shape, motion), filter, first(OptionalOut::new(hit, found)?)))
}

/// A moving shape's first hit on each body, from near to far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_sweep_all(
    world: CaromWorld,
    shape: *const CaromShape,
    motion: *const CaromMotion,
    filter: *const CaromFilter,
    hits: *mut CaromHit,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| sweep(world, (shape, motion), filter, all(Buffer::new(hits, capacity, count)?)))
}

/// Each pair of overlapping bodies, once, with the first on `a` and the second on `b`. A NULL `a` is
/// every layer, and a NULL `b` is `a`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_pairs(
    world: CaromWorld,
    a: *const CaromLayers,
    b: *const CaromLayers,
    pairs: *mut CaromPair,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        let a = read(a, "a").unwrap_or(carom_default_filter().layers);
        let (b, mut found) = (read(b, "b").unwrap_or(a), Vec::new());
        WORLDS.with(world, |State { world, tag, .. }| {
            let pair = |a, b| CaromPair { a: tag.pack(a), b: tag.pack(b) };
            Ok(world.pairs().between(a, b).try_fill_with(&mut found, pair)?)
        })?;
        Buffer::new(pairs, capacity, count)?.fill(found.into_iter())
    })
}

/// Builds the broad phase's index for some layers now, such as at load time, and not in the first
/// frame that casts a ray.
#[unsafe(no_mangle)]
pub extern "C" fn carom_build_index(world: CaromWorld, bits: u64, solids: bool) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            state.world.build_index(CaromLayers { bits, solids });
            Ok(())
        })
    })
}
