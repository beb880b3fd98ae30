//! What a world allocates.

use allocation_counter::measure;
use carom::{Body, Circle, Handle, Rect, Vec2, Walk, World};

use crate::crowd::{Crowd, any_shape, rect};

#[test]
fn a_million_rects_take_at_most_256_bytes_each() {
    const COUNT: usize = 1_000_000;
    let mut kept = None;
    let usage = measure(|| {
        let mut crowd = Crowd::new(COUNT, Vec2::ZERO, rect);
        for _ in 0..2 {
            crowd.shake(COUNT);
            assert!(crowd.world.pairs().all().len() > COUNT / 3);
        }
        kept = Some(crowd.world);
    });
    let each = usage.bytes_current as usize / COUNT;
    let world = kept.unwrap();
    let (dot, mut found) = (Circle::new(0.0, 0.0, 9.0).unwrap(), 0);
    let mut growth = |search: &dyn Fn(i32) -> bool| {
        measure(|| found += (0..60).filter(|&step| search(step * 100)).count()).bytes_current
            as usize
            / COUNT
    };
    let grid = growth(&|at| world.overlapping(&dot.at((at, at), 0.0).unwrap()).any());
    let tree = growth(&|at| world.raycast((at, at), (90, 70)).any());
    println!("{each} bytes a body; {grid} more for overlap queries; {tree} more for rays");
    assert!(each <= 256 && grid <= 36 && tree <= 32 && found > 0);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for (count, movers) in [(200, 200), (3000, 3000), (3000, 100), (25_000, 25_000)] {
        let mut crowd = Crowd::new(count, Vec2::ZERO, any_shape);
        let [many, few] = ["many", "few"].map(|name| crowd.world.layer(name).unwrap());
        let walker = add_walker(&mut crowd.world);
        let (mut pairs, mut bodies) = (Vec::with_capacity(count), Vec::with_capacity(64));
        let start = crowd.positions.clone();
        let frames = if count > 10_000 { 12 } else { 60 };
        for frame in 0..2 * frames {
            let step = |name: &str, work: &mut dyn FnMut()| {
                let allocations = measure(work).count_total;
                assert!(
                    frame < frames || allocations == 0,
                    "{name}: {count} bodies, {movers} moving"
                );
            };
            // The crowd keeps about the same shape for ever.
            crowd.positions.copy_from_slice(&start);
            step("moving", &mut || crowd.shake(movers));
            let (world, at) = (&mut crowd.world, frame * 7 % movers);
            step("respawning", &mut || {
                world.remove(crowd.handles[at]).unwrap();
                let body = Body::new(Rect::new(0.0, 0.0, 16.0, 16.0).unwrap()).position(start[at]);
                let layer = if at % 10 == 0 { few } else { many };
                crowd.handles[at] = world.add(body.layer(layer), ()).unwrap();
            });
            step("walking", &mut || {
                assert!(world.move_and_walk(walker, (1, 2), Walk::new()).unwrap().on_floor())
            });
            step("pairs", &mut || {
                world.pairs().between(few, many).fill(&mut pairs);
                world.pairs().fill(&mut pairs);
            });
            assert!(pairs.len() > count / 5);
            for &handle in &crowd.handles[..30] {
                let body = world.body(handle).unwrap();
                step("overlaps", &mut || body.overlapping().fill(&mut bodies));
                let origin = body.position() - Vec2::new(9.0, 9.0);
                // Finding the way out of a concave shape allocates.
                if world.at_point(origin).any() {
                    continue;
                }
                step("rays", &mut || {
                    _ = std::hint::black_box(world.raycast(origin, (200, 90)).first())
                });
            }
        }
    }
}

fn add_walker(world: &mut World) -> Handle {
    world.add_solid(Rect::new(0.0, -100.0, 1000.0, 10.0).unwrap(), ()).unwrap();
    world.add_actor(Rect::new(0.0, -110.0, 10.0, 10.0).unwrap(), ()).unwrap()
}
