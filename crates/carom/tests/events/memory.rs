//! What frames and snapshots allocate.

use allocation_counter::measure;
use carom::{Body, Circle, Handle, Tile, TileMap, Vec2, Watch, World};
use fastrand::Rng;

use super::length::setting;
use super::rect;
use super::script::{add_any, crowd, edit, vector};

#[test]
fn a_steady_frame_allocates_nothing_though_bodies_come_and_go() {
    // Few movers among many still bodies, and many, by teleport and by sweep.
    for (movers, by_sweep) in [(20, false), (20, true), (400, false), (400, true)] {
        let (mut world, rng) = (World::new(), &mut Rng::with_seed(1));
        let layer = world.layer("ball").unwrap();
        world.watch(layer, layer, Watch::new()).unwrap();
        let ball = Body::new(Circle::new(0.0, 0.0, 8.0).unwrap()).layer(layer);
        let homes: Vec<Vec2> = (0..400).map(|_| vector(rng, 200)).collect();
        let add =
            |world: &mut World, home: Vec2| world.add(ball.clone().position(home), ()).unwrap();
        let mut balls: Vec<Handle> = homes.iter().map(|&home| add(&mut world, home)).collect();
        let (mut events, mut count) = (Vec::new(), 0);
        let mut play = || {
            for frame in 0..20 {
                world.remove(balls[frame]).unwrap();
                balls[frame] = add(&mut world, homes[frame]);
                for (index, (&body, &home)) in (0..movers).zip(balls.iter().zip(&homes)) {
                    let goal = home + Vec2::RIGHT.rotated(f64::from(index) + frame as f64) * 9.0;
                    if by_sweep {
                        let delta = goal - world.body(body).unwrap().position();
                        world.move_and_stop(body, delta).unwrap();
                    } else {
                        world.set_position(body, goal).unwrap();
                    }
                }
                world.end_frame_into(&mut events);
                count += events.len();
            }
        };
        (0..10).for_each(|_| play());
        assert_eq!(measure(&mut play).count_total, 0, "{movers} movers, by sweep: {by_sweep}");
        assert!(count > 1000);
    }
}

#[test]
fn memory_stays_flat_while_bodies_of_every_kind_come_and_go() {
    let rng = &mut Rng::with_seed(1);
    let (mut world, mut held) = (crowd(rng, 80, 200), 0);
    let tenths = [(); 10].map(|()| {
        let play = || {
            for _ in 0..setting("CAROM_SOAK_FRAMES", 5000) / 10 {
                add_any(&mut world, rng, 200);
                edit(&mut world, rng, 200, true);
                while world.len() > 80 {
                    let leaver = world.bodies().nth(rng.usize(..world.len())).unwrap().handle();
                    world.remove(leaver).unwrap();
                }
                world.end_frame();
                world.raycast(vector(rng, 200), vector(rng, 200)).first();
                world.at_point(vector(rng, 200)).any();
            }
        };
        held += measure(play).bytes_current;
        held
    });
    println!("bytes gained by the end of each tenth: {tenths:?}");
    assert!(tenths[9] - tenths[1] < 48_000, "{tenths:?}");
}

#[test]
fn a_world_that_watches_nothing_keeps_no_paths() {
    let mut world = World::new();
    world.watch("a", "b", Watch::new()).unwrap();
    let body = world.add(Body::new(rect(0.0, 0.0, 1.0, 1.0)).layer("a"), ()).unwrap();
    world.unwatch("a", "b").unwrap();
    world.end_frame();
    let moves = || (0..1000).for_each(|_| _ = world.move_and_stop(body, (1, 0)).unwrap());
    assert_eq!(measure(moves).bytes_total, 0);
}

#[test]
fn a_snapshot_costs_the_same_on_a_small_map_and_a_large_one() {
    let [small, large] = [20, 2000].map(|side| {
        let (mut map, full) = (TileMap::new((16, 16)).unwrap(), Tile::full());
        for (x, y) in (0..side).flat_map(|x| (0..side).step_by(19).map(move |y| (x, y))) {
            map.set((x, y), Some(&full)).unwrap();
        }
        let mut world = World::new();
        let map = world.add_solid(map, ()).unwrap();
        (0..10).for_each(|_| _ = world.add_actor(rect(0.0, 20.0, 8.0, 8.0), ()).unwrap());
        let saved = world.snapshot();
        let edit = measure(|| world.set_tile(map, (0, 0), None).unwrap());
        let round_trip = measure(|| {
            world.restore(&saved);
            assert_eq!(world.snapshot().checksum(), saved.checksum());
        });
        (round_trip.bytes_total, edit.bytes_total)
    });
    assert_eq!(small.0, large.0);
    assert!(large.1 < 64 << 10, "an edit copied {} bytes", large.1);
}
