//! A second scene, of everything that turns: a drum full of actors, a rotor and a sword.

use carom::{
    Body, Boundary, Capsule, Circle, Layers, Mask, Motion, Polygon, Rect, Result, Shape, Walk,
    Watch, World,
};

/// A hash of the world's checksum in the middle of every frame, and of every event's fraction.
pub fn play_turning() -> Result<u32> {
    let (mut world, mut hash) = (World::new(), crc32fast::Hasher::new());
    let drum = world.add_solid(Boundary::new(Rect::new(-60.0, -60.0, 120.0, 120.0)?), ())?;
    let rotor = world.add_solid(Capsule::new((-25, 0), (25, 0), 1.5)?, ())?;
    let shapes: [Shape; 4] = [
        Rect::new(-9.0, -4.0, 18.0, 8.0)?.into(),
        Circle::new(1.0, 0.0, 5.0)?.into(),
        Polygon::new([(-7.0, -6.0), (8.0, -5.0), (1.0, 0.5), (6.0, 7.0), (-6.0, 5.0)])?.into(),
        Mask::from_fn(6, 6, |x, y| x <= y)?.into(),
    ];
    let mut actors = Vec::new();
    for (shape, x) in shapes.into_iter().zip([-40, -15, 12, 38]) {
        let actor = world.add_actor(Body::new(&shape).position((x, -30)).layer("actor"), ())?;
        world.set_hurtbox(actor, shape)?;
        actors.push(actor);
    }
    let blade = Rect::new(0.0, -0.5, 45.0, 1.0)?;
    let sword = Body::new(blade).position((20, 0)).layer("sword").blocked_by(Layers::NONE);
    let sword = world.add(sword, ())?;
    world.attach_turning(sword, rotor)?;
    world.watch("sword", "actor", Watch::new())?;

    for _ in 0..60 {
        world.move_and_carry(drum, Motion::turning(0.021))?;
        world.move_and_carry(rotor, Motion::new((0.1, 0.2), -0.23))?;
        world.turn_and_stop(sword, 0.9)?;
        world.attack(sword, blade, 1)?;
        for &actor in &actors {
            world.turn_and_slide(actor, 0.07)?;
            world.move_and_walk(actor, (0.3, 3.0), Walk::new())?;
        }
        hash.update(&world.checksum().to_le_bytes());
        world.end_frame().iter().for_each(|event| hash.update(&event.fraction.to_le_bytes()));
    }
    Ok(hash.finalize())
}
