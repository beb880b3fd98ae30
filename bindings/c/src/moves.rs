//! Swept moves and turns of one body.

use carom::{Bounce, Handle, Hit, Move, Slide, Turn, Vec2, Walk, World};

use crate::pointers::{Buffer, INITIALIZED, OptionalOut, Out, options, read, slice};
use crate::shape::{CaromShape, ShapeArg};
use crate::state::{LastMove, WORLDS, edit, with_body};
use crate::status::{CaromStatus, Error, Result, call};
use crate::types::{CaromBody, CaromHit, CaromVec2, CaromWorld};

/// How a platformer's character moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromWalk {
    pub initialized: u32,
    /// Whether this move ignores one-way solids.
    pub drop_through: bool,
    /// Whether the sideways part of the move is its length along a slope.
    pub constant_speed: bool,
    pub up: CaromVec2,
    /// Steeper surfaces are walls.
    pub max_slope_degrees: f64,
    /// How far it follows the floor down.
    pub snap_distance: f64,
    /// How high a ledge it climbs.
    pub step_height: f64,
    /// How far a jump may shift sideways to clear a corner.
    pub corner_nudge: f64,
    pub reserved: [u64; 6],
}

/// How a top-down character moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromSlide {
    pub initialized: u32,
    /// How far a blocked move may shift sideways to clear a corner.
    pub corner_nudge: f64,
    pub reserved: [u64; 4],
}

/// How a ball moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromBounce {
    pub initialized: u32,
    /// How much of its speed along the normal it keeps.
    pub restitution: f64,
    /// A bounce that would be slower than this slides instead.
    pub rest_speed: f64,
    pub reserved: [u64; 4],
}

/// The default options of a walk.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_walk() -> CaromWalk {
    CaromWalk {
        initialized: INITIALIZED,
        drop_through: false,
        constant_speed: false,
        up: Vec2::UP.into(),
        max_slope_degrees: Walk::DEFAULT_MAX_SLOPE_DEGREES,
        snap_distance: 0.0,
        step_height: 0.0,
        corner_nudge: 0.0,
        reserved: [0; _],
    }
}

/// The default options of a slide.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_slide() -> CaromSlide {
    CaromSlide { initialized: INITIALIZED, corner_nudge: 0.0, reserved: [0; _] }
}

/// The default options of a bounce.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_bounce() -> CaromBounce {
    CaromBounce { initialized: INITIALIZED, restitution: 1.0, rest_speed: 0.0, reserved: [0; _] }
}

#[inline]
unsafe fn read_walk(walk: *const CaromWalk) -> Result<Walk> {
    let it = options(walk, carom_default_walk)?;
    let walk = Walk::new().up(it.up).max_slope_degrees(it.max_slope_degrees);
    let walk = walk.snap_distance(it.snap_distance).step_height(it.step_height);
    Ok(walk
        .corner_nudge(it.corner_nudge)
        .drop_through(it.drop_through)
        .constant_speed(it.constant_speed))
}

unsafe fn read_slide(slide: *const CaromSlide) -> Result<Slide> {
    Ok(Slide::new().corner_nudge(options(slide, carom_default_slide)?.corner_nudge))
}

unsafe fn read_bounce(bounce: *const CaromBounce) -> Result<Bounce> {
    let it = options(bounce, carom_default_bounce)?;
    Ok(Bounce::new().restitution(it.restitution).rest_speed(it.rest_speed))
}

/// What a move did. `carom_get_hits`, `carom_get_surfaces` and `carom_get_pushed` say more.
#[repr(C)]
pub struct CaromMove {
    pub position: CaromVec2,
    /// What was left of the move when it stopped.
    pub remainder: CaromVec2,
    /// How far the body was carried since its move before this: what a jump from a lift keeps.
    pub carried: CaromVec2,
    pub hit_count: u32,
    pub pushed_count: u32,
    pub on_floor: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    /// Whether it began inside a blocker.
    pub started_inside: bool,
    /// Whether it found no way out of that.
    pub stuck: bool,
    pub reserved: [u64; 2],
}

/// What a turn did. `carom_get_hits` says more.
#[repr(C)]
pub struct CaromTurn {
    pub position: CaromVec2,
    pub angle: f64,
    /// What was left of the turn when it stopped.
    pub remainder: f64,
    pub hit_count: u32,
    pub started_inside: bool,
    pub stuck: bool,
    pub reserved: [u64; 2],
}

#[inline]
unsafe fn make_move(
    world: CaromWorld,
    body: CaromBody,
    out: *mut CaromMove,
    make: impl FnOnce(&mut World<u64>, Handle) -> carom::Result<Move>,
) -> Result {
    with_body(world, body, |state, body| {
        let moved = make(&mut state.world, body)?;
        Out::optional(out).set(CaromMove {
            position: moved.position().into(),
            remainder: moved.remainder().into(),
            carried: moved.carried().into(),
            hit_count: moved.hits().len() as u32,
            pushed_count: moved.pushed().len() as u32,
            on_floor: moved.on_floor(),
            on_wall: moved.on_wall(),
            on_ceiling: moved.on_ceiling(),
            started_inside: moved.started_inside(),
            stuck: moved.stuck(),
            reserved: [0; _],
        })?;
        state.last_move = LastMove::Move(moved);
        Ok(())
    })
}

/// Moves a body until it hits a blocker. In every move and turn, the result may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move_and_stop(
    world: CaromWorld,
    body: CaromBody,
    dx: f64,
    dy: f64,
    result: *mut CaromMove,
) -> CaromStatus {
    call(|| make_move(world, body, result, |world, body| world.move_and_stop(body, (dx, dy))))
}

/// Moves a body, and goes on along the surfaces that it meets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move_and_slide(
    world: CaromWorld,
    body: CaromBody,
    dx: f64,
    dy: f64,
    options: *const CaromSlide,
    result: *mut CaromMove,
) -> CaromStatus {
    call(|| {
        let options = read_slide(options)?;
        make_move(world, body, result, |world, body| world.move_and_slide(body, (dx, dy), options))
    })
}

/// The platformer's move, with floors, slopes, steps and one-way platforms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move_and_walk(
    world: CaromWorld,
    body: CaromBody,
    dx: f64,
    dy: f64,
    options: *const CaromWalk,
    result: *mut CaromMove,
) -> CaromStatus {
    call(|| {
        let options = read_walk(options)?;
        make_move(world, body, result, |world, body| world.move_and_walk(body, (dx, dy), options))
    })
}

/// Moves a body, and reflects what is left of the move at each surface.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_move_and_bounce(
    world: CaromWorld,
    body: CaromBody,
    dx: f64,
    dy: f64,
    options: *const CaromBounce,
    result: *mut CaromMove,
) -> CaromStatus {
    call(|| {
        let options = read_bounce(options)?;
        make_move(world, body, result, |world, body| {
            world.move_and_bounce_with(body, (dx, dy), options)
        })
    })
}

unsafe fn make_turn(
    world: CaromWorld,
    body: CaromBody,
    out: *mut CaromTurn,
    make: impl FnOnce(&mut World<u64>, Handle) -> carom::Result<Turn>,
) -> Result {
    with_body(world, body, |state, body| {
        let turn = make(&mut state.world, body)?;
        Out::optional(out).set(CaromTurn {
            position: turn.position().into(),
            angle: turn.angle(),
            remainder: turn.remainder(),
            hit_count: turn.hits().len() as u32,
            started_inside: turn.started_inside(),
            stuck: turn.stuck(),
            reserved: [0; _],
        })?;
        state.last_move = LastMove::Turn(turn);
        Ok(())
    })
}

/// Turns a body by `angle` about its own (0, 0), until it hits a blocker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_turn_and_stop(
    world: CaromWorld,
    body: CaromBody,
    angle: f64,
    result: *mut CaromTurn,
) -> CaromStatus {
    call(|| make_turn(world, body, result, |world, body| world.turn_and_stop(body, angle)))
}

/// Turns a body, shifting it away from what it meets. It stops only where it has no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_turn_and_slide(
    world: CaromWorld,
    body: CaromBody,
    angle: f64,
    result: *mut CaromTurn,
) -> CaromStatus {
    call(|| make_turn(world, body, result, |world, body| world.turn_and_slide(body, angle)))
}

/// The hits of the world's latest move or turn, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_hits(
    world: CaromWorld,
    hits: *mut CaromHit,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            let found = match &state.last_move {
                LastMove::Move(moved) => moved.hits(),
                LastMove::Turn(turn) => turn.hits(),
                _ => &[],
            };
            Buffer::new(hits, capacity, count)?.fill(found.iter().map(|hit| state.tag.hit(hit)))
        })
    })
}

fn latest(last_move: &LastMove) -> Result<&Move> {
    match last_move {
        LastMove::Move(moved) => Ok(moved),
        _ => Err(Error::invalid(
            "the world's latest move must be a stop, a slide, a walk or a bounce",
        )),
    }
}

/// The floor, wall and ceiling of the world's latest move. Each may be NULL, and has the `body` 0 if
/// there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_surfaces(
    world: CaromWorld,
    floor: *mut CaromHit,
    wall: *mut CaromHit,
    ceiling: *mut CaromHit,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            let moved = latest(&state.last_move)?;
            let give = |out, hit: Option<&Hit<Handle>>| {
                Out::optional(out).set(hit.map(|hit| state.tag.hit(hit)).unwrap_or_default())
            };
            give(floor, moved.floor())
                .and(give(wall, moved.wall()))
                .and(give(ceiling, moved.ceiling()))
        })
    })
}

/// The actors that the world's latest move pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_get_pushed(
    world: CaromWorld,
    bodies: *mut CaromBody,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        WORLDS.with(world, |state| {
            Buffer::new(bodies, capacity, count)?
                .fill(state.pack_all(latest(&state.last_move)?.pushed()))
        })
    })
}

#[inline]
unsafe fn adjust(velocity: *mut CaromVec2, change: impl FnOnce(Vec2) -> Result<Vec2>) -> Result {
    Out::optional(velocity).set(change(read(velocity, "velocity")?.into())?.into())
}

/// Replaces a velocity with what the surfaces of the world's latest move leave of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_adjust(world: CaromWorld, velocity: *mut CaromVec2) -> CaromStatus {
    call(|| {
        adjust(velocity, |velocity| {
            WORLDS.with(world, |state| Ok(latest(&state.last_move)?.adjust(velocity)))
        })
    })
}

unsafe fn read_normals(normals: *const CaromVec2, count: usize) -> Result<Vec<Vec2>> {
    let check = |&normal| Ok(Vec2::from(normal).checked("a normal")?);
    slice(normals, count, "normals")?.iter().map(check).collect()
}

/// `carom_adjust` for an earlier stop or slide, given the normals of its hits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_adjust_slide(
    normals: *const CaromVec2,
    count: usize,
    velocity: *mut CaromVec2,
) -> CaromStatus {
    call(|| {
        adjust(velocity, |velocity| {
            Ok(Slide::new().adjust(velocity, &read_normals(normals, count)?))
        })
    })
}

/// `carom_adjust` for an earlier walk, given the normals of its hits and its `on_floor`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_adjust_walk(
    options: *const CaromWalk,
    normals: *const CaromVec2,
    count: usize,
    on_floor: bool,
    velocity: *mut CaromVec2,
) -> CaromStatus {
    call(|| {
        adjust(velocity, |velocity| {
            Ok(read_walk(options)?.adjust(velocity, &read_normals(normals, count)?, on_floor))
        })
    })
}

/// `carom_adjust` for an earlier bounce by (dx, dy), given the normals of its hits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_adjust_bounce(
    options: *const CaromBounce,
    normals: *const CaromVec2,
    count: usize,
    dx: f64,
    dy: f64,
    velocity: *mut CaromVec2,
) -> CaromStatus {
    call(|| {
        adjust(velocity, |velocity| {
            Ok(read_bounce(options)?.adjust(
                velocity,
                &read_normals(normals, count)?,
                Vec2::new(dx, dy),
            ))
        })
    })
}

/// Whether a body would be clear of its blockers with another shape: may it stand up?
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_fits(
    world: CaromWorld,
    body: CaromBody,
    shape: *const CaromShape,
    fits: *mut bool,
) -> CaromStatus {
    call(|| {
        let shape = ShapeArg::read(shape, "shape")?;
        let shape = shape.placed()?;
        Out::new(fits, "fits")?.set(edit(world, body, |world, body| world.fits(body, &shape))?)
    })
}

/// What a body would hit first if it moved. Nothing moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_probe(
    world: CaromWorld,
    body: CaromBody,
    dx: f64,
    dy: f64,
    hit: *mut CaromHit,
    found: *mut bool,
) -> CaromStatus {
    call(|| {
        with_body(world, body, |state, body| {
            OptionalOut::new(hit, found)?
                .set(state.world.probe(body, (dx, dy))?.map(|hit| state.tag.hit(&hit)))
        })
    })
}
