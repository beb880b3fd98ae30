//! How much work the broad phase does for a frame's events.

use crate::broad::count_candidates;
use crate::{Body, Rect, Segment, Shape, Watch, World};

const COUNT: u32 = 3000;

fn add(world: &mut World, layer: &str, shape: impl Into<Shape>) -> crate::Handle {
    world.add(Body::new(shape).layer(layer), ()).unwrap()
}

fn square(x: f64, y: f64) -> Rect {
    Rect::new(x, y, 4.0, 4.0).unwrap()
}

/// Ends the frame, and checks that it had `events`, from a few candidates for each body.
#[track_caller]
fn expect_linear_work(world: &mut World, events: u32) {
    let candidates = count_candidates(|| assert_eq!(world.end_frame().len(), events as usize));
    assert!(candidates >= events as usize / 2, "only {candidates} candidates were counted");
    assert!(candidates <= 20 * COUNT as usize, "{candidates} candidates");
}

#[test]
fn many_bodies_in_one_slot_are_not_all_compared() {
    let mut world = World::new();
    world.watch("a", "b", Watch::new()).unwrap();
    let row = |index: u32| 10.0 * f64::from(index);
    (0..COUNT).for_each(|index| _ = add(&mut world, "b", square(20.0, row(index))));
    world.end_frame();
    for index in 0..COUNT {
        let bullet = add(&mut world, "a", square(0.0, row(index)));
        world.move_and_stop(bullet, (50, 0)).unwrap();
        world.remove(bullet).unwrap();
    }
    expect_linear_work(&mut world, 2 * COUNT);
}

#[test]
fn many_parallel_diagonal_bodies_are_not_all_compared() {
    let mut world = World::new();
    world.watch("wire", "wire", Watch::new()).unwrap();
    for index in 0..COUNT {
        let x = 10.0 * f64::from(index);
        let wire = add(&mut world, "wire", Segment::new((x, 0.0), (x + 1e6, 1e6)).unwrap());
        world.move_and_stop(wire, (index % 3, 0)).unwrap();
    }
    expect_linear_work(&mut world, 0);
}

#[test]
fn a_heap_on_a_layer_that_does_not_watch_itself_is_not_all_compared() {
    for is_swept in [false, true] {
        let mut world = World::new();
        let names: Vec<String> = (0..12).map(|layer| layer.to_string()).collect();
        for (index, a) in names.iter().enumerate() {
            names[..index].iter().for_each(|b| world.watch(&**a, &**b, Watch::new()).unwrap());
        }
        for index in 0..COUNT {
            let layer = index as usize % names.len();
            let body = add(&mut world, &names[layer], square(100.0 * layer as f64, 0.0));
            if is_swept {
                world.move_and_stop(body, (1, 0)).unwrap();
            }
        }
        expect_linear_work(&mut world, 0);
    }
}
