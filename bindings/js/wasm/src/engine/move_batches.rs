//! Many stops or walks in one call. JavaScript has checked that the lists are equally long.

use carom::{Handle, Result, Vec2, World};

use super::handles::{BodyHit, PackedHandle, WorldArg, handles};
use super::moves::WalkArg;
use crate::values::Bytes;

export!(world_stop_many, world_walk_many);

/// Checks an item of a list. Its name is only made for an error.
fn check_item(vector: Vec2, list: &str, index: usize) -> Result<Vec2> {
    vector.checked(list).or_else(|_| vector.checked(&format!("{list}[{index}]")))
}

/// The handles of bodies that can each make their move, so that a refused batch moves nothing.
fn checked(world: &World, bodies: &[PackedHandle], deltas: &[[f64; 2]]) -> Result<Vec<Handle>> {
    let bodies = handles(world, bodies);
    for (index, (&body, &delta)) in bodies.iter().zip(deltas).enumerate() {
        let delta = check_item(delta.into(), "deltas", index)?;
        check_item(world.body(body)?.position() + delta, "position + deltas", index)?;
    }
    Ok(bodies)
}

/// The place in `bodies` of each that hit something, and its hit.
fn world_stop_many(
    world: WorldArg,
    bodies: &[PackedHandle],
    deltas: &[[f64; 2]],
) -> Result<Vec<(usize, Handle, BodyHit)>> {
    let (bodies, mut hits) = (checked(&world.borrow(), bodies, deltas)?, Vec::new());
    for (index, body) in bodies.into_iter().enumerate() {
        let moved = world.borrow_mut().move_and_stop(body, Vec2::from(deltas[index]))?;
        hits.extend(moved.hits().first().map(|&hit| (index, body, hit)));
    }
    Ok(hits.into_iter().map(|(index, body, hit)| (index, body, world.with_tile(hit))).collect())
}

/// A byte a body for floors, then for walls, then for ceilings; and the adjusted velocities.
fn world_walk_many(
    world: WorldArg,
    bodies: &[PackedHandle],
    deltas: &[[f64; 2]],
    velocities: &[[f64; 2]],
    WalkArg(options, ..): WalkArg,
) -> Result<(Bytes, Vec<Vec2>)> {
    let world = &mut *world.borrow_mut();
    let check = |(index, &velocity)| check_item(Vec2::from(velocity), "velocities", index);
    let mut velocities = velocities.iter().enumerate().map(check).collect::<Result<Vec<_>>>()?;
    let count = bodies.len();
    let mut touches = vec![0; 3 * count];
    for (index, body) in checked(world, bodies, deltas)?.into_iter().enumerate() {
        let moved = world.move_and_walk(body, Vec2::from(deltas[index]), options)?;
        touches[index] = moved.on_floor().into();
        touches[count + index] = moved.on_wall().into();
        touches[2 * count + index] = moved.on_ceiling().into();
        if let Some(velocity) = velocities.get_mut(index) {
            *velocity = moved.adjust(*velocity);
        }
    }
    Ok((Bytes(touches), velocities))
}
