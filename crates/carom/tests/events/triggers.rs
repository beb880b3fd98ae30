use carom::EventKind::{Enter, Exit};
use carom::{Body, Circle, Handle, Mask, Polygon, Segment, Slide, TileMap, Vec2, Watch, World};

use super::{add, expect, kinds, rect, watching};

/// A body on `"a"` that has entered a zone on `"b"`.
fn entered() -> (World, Handle, Handle) {
    let mut world = watching(Watch::new());
    let zone = add(&mut world, "b", rect(0.0, 0.0, 50.0, 50.0));
    let body = add(&mut world, "a", rect(10.0, 10.0, 5.0, 5.0));
    expect(&mut world, &[(Enter, 1.0)]);
    (world, body, zone)
}

#[test]
fn a_slow_body_enters_on_overlap_and_exits_on_touch() {
    for by_sweep in [true, false] {
        let mut world = watching(Watch::new());
        add(&mut world, "b", rect(50.0, 0.0, 10.0, 10.0));
        let body = add(&mut world, "a", rect(36.0, 0.0, 10.0, 10.0));
        let mut seen = Vec::new();
        for frame in 1..=12 {
            if by_sweep {
                world.move_and_slide(body, (3, 0), Slide::new()).unwrap();
            } else {
                world.set_position(body, (3 * frame, 0)).unwrap();
            }
            seen.extend(world.end_frame().iter().map(|event| (frame, event.kind)));
        }
        assert_eq!(seen, [(2, Enter), (8, Exit)]);
    }
}

#[test]
fn a_bullet_crosses_a_thin_trigger_in_every_direction_and_far_away() {
    for (quarter, far) in [(0, 0.0), (1, 0.0), (2, 1e6), (3, -3e7)] {
        let angle = f64::from(quarter) * std::f64::consts::FRAC_PI_2;
        let turned = |shape| Body::new(shape).angle(angle).position((far, far));
        let mut world = watching(Watch::new());
        let wire = world.add(turned(rect(100.0, 0.0, 2.0, 50.0)).layer("b"), ()).unwrap();
        let bullet = world.add(turned(rect(80.0, 20.0, 4.0, 4.0)).layer("a"), ()).unwrap();
        world.move_and_stop(bullet, Vec2::new(60.0, 0.0).rotated(angle)).unwrap();
        let events = expect(&mut world, &[(Enter, 4.0 / 15.0), (Exit, 11.0 / 30.0)]);
        assert!(events.iter().all(|event| (event.a, event.b) == (bullet, wire)));
    }
}

#[test]
fn a_point_crosses_a_segment() {
    let mut world = watching(Watch::new());
    add(&mut world, "b", Segment::new((10, -5), (10, 5)).unwrap());
    let point = add(&mut world, "a", rect(0.0, 0.0, 0.0, 0.0));
    world.move_and_stop(point, (40, 0)).unwrap();
    expect(&mut world, &[(Enter, 0.25), (Exit, 0.25)]);
}

#[test]
fn touching_is_no_enter() {
    let mut world = watching(Watch::new());
    add(&mut world, "b", rect(20.0, 0.0, 10.0, 10.0));
    let body = add(&mut world, "a", rect(0.0, 0.0, 10.0, 10.0));
    for delta in [(10, 0), (0, -10), (50, 0), (-50, 0), (0, 10), (-5, 0)] {
        world.move_and_stop(body, delta).unwrap();
        expect(&mut world, &[]);
    }
}

#[test]
fn every_way_of_leaving_gives_one_exit() {
    let ways: [fn(&mut World, Handle); 5] = [
        |world, body| _ = world.remove(body).unwrap(),
        |world, body| world.set_enabled(body, false).unwrap(),
        |world, body| world.set_position(body, (500, 0)).unwrap(),
        |world, body| world.set_layer(body, "elsewhere").unwrap(),
        |world, body| world.set_shape(body, rect(90.0, 90.0, 1.0, 1.0)).unwrap(),
    ];
    for way in ways {
        for (zone_leaves, another_sweeps) in
            [(false, false), (true, false), (false, true), (true, true)]
        {
            let (mut world, body, zone) = entered();
            way(&mut world, if zone_leaves { zone } else { body });
            if another_sweeps {
                let other = add(&mut world, "a", rect(-900.0, 0.0, 1.0, 1.0));
                world.move_and_stop(other, (1, 0)).unwrap();
            }
            let exit = &expect(&mut world, &[(Exit, 1.0)])[0];
            assert_eq!((exit.a, exit.b), (body, zone));
            expect(&mut world, &[]);
        }
    }
}

#[test]
fn a_slot_that_is_used_again_gives_the_old_exit_and_the_new_enter() {
    let (mut world, body, _) = entered();
    world.remove(body).unwrap();
    let heir = add(&mut world, "a", rect(10.0, 10.0, 5.0, 5.0));
    assert_eq!(heir.index(), body.index());
    let events = expect(&mut world, &[(Exit, 1.0), (Enter, 1.0)]);
    assert_eq!((events[0].a, events[1].a), (body, heir));
}

#[test]
fn bullets_that_live_for_one_frame_in_one_slot_all_count() {
    let mut world = watching(Watch::new());
    add(&mut world, "b", rect(40.0, 0.0, 10.0, 10.0));
    world.end_frame();
    let bullets = [50, 100].map(|reach| {
        let bullet = add(&mut world, "a", rect(0.0, 0.0, 10.0, 10.0));
        world.move_and_stop(bullet, (reach - 10, 0)).unwrap();
        world.remove(bullet).unwrap();
        bullet
    });
    let events =
        expect(&mut world, &[(Enter, 3.0 / 9.0), (Exit, 5.0 / 9.0), (Enter, 0.75), (Exit, 1.0)]);
    assert_eq!((events[0].a, events[3].a), (bullets[1], bullets[0]));
}

/// So many that comparing all with all would take minutes.
#[test]
fn a_bullet_in_two_enemies_may_be_removed_twice() {
    let mut world = watching(Watch::new());
    let enemies = [20.0, 22.0].map(|x| add(&mut world, "b", rect(x, 0.0, 10.0, 10.0)));
    let bullet = add(&mut world, "a", rect(0.0, 0.0, 4.0, 4.0));
    world.move_and_stop(bullet, (24, 0)).unwrap();
    for event in expect(&mut world, &[(Enter, 16.0 / 24.0), (Enter, 0.75)]) {
        world.remove(event.a).unwrap();
    }
    let exits = expect(&mut world, &[(Exit, 1.0), (Exit, 1.0)]);
    assert_eq!([exits[0].b, exits[1].b], enemies);
}

#[test]
fn priority_comes_before_time() {
    let mut world = World::new();
    world.watch("player", "coin", Watch::new()).unwrap();
    world.watch("player", "spike", Watch::new().priority(1)).unwrap();
    let coin = add(&mut world, "coin", rect(20.0, 0.0, 50.0, 10.0));
    let spike = add(&mut world, "spike", rect(40.0, 0.0, 50.0, 10.0));
    let player = add(&mut world, "player", rect(0.0, 0.0, 10.0, 10.0));
    world.move_and_stop(player, (40, 0)).unwrap();
    let events = expect(&mut world, &[(Enter, 0.75), (Enter, 0.25)]);
    assert_eq!((events[0].b, events[1].b), (spike, coin));
}

#[test]
fn a_pair_that_changes_watch_leaves_the_old_one_first() {
    let (mut world, _, zone) = entered();
    world.watch("a", "c", Watch::new()).unwrap();
    for layer in ["c", "b"] {
        world.set_layer(zone, layer).unwrap();
        expect(&mut world, &[(Exit, 1.0), (Enter, 1.0)]);
    }
}

#[test]
fn pairs_are_judged_by_relative_motion_in_either_order() {
    for order in [[0, 1], [1, 0]] {
        let mut world = watching(Watch::new());
        let bodies = [("a", 0.0), ("b", 90.0)]
            .map(|(layer, x)| add(&mut world, layer, rect(x, 0.0, 10.0, 10.0)));
        order.iter().for_each(|&at| _ = world.move_and_stop(bodies[at], [(100, 0), (-100, 0)][at]));
        expect(&mut world, &[(Enter, 0.4), (Exit, 0.5)]);
        // One follows the other through the same space, and never catches it.
        order.iter().for_each(|&at| _ = world.move_and_stop(bodies[at], (500, 0)));
        expect(&mut world, &[]);
    }
}

#[test]
fn a_path_is_spread_by_length_and_a_jump_takes_no_time() {
    let mut world = watching(Watch::new());
    add(&mut world, "b", rect(100.0, 0.0, 20.0, 10.0));
    let body = add(&mut world, "a", rect(0.0, 0.0, 10.0, 10.0));
    world.move_and_stop(body, (0, 30)).unwrap();
    world.set_position(body, (500, 0)).unwrap();
    world.set_position(body, (100, 0)).unwrap();
    world.move_and_stop(body, (70, 0)).unwrap();
    world.set_position(body, (100, 0)).unwrap();
    world.set_position(body, (0, 0)).unwrap();
    expect(&mut world, &[(Enter, 0.3), (Exit, 0.5)]);
}

#[test]
fn a_body_keeps_its_old_shape_until_it_is_changed() {
    let mut world = watching(Watch::new());
    add(&mut world, "b", rect(20.0, 0.0, 5.0, 5.0));
    let runner = add(&mut world, "a", rect(0.0, 0.0, 10.0, 20.0));
    world.move_and_stop(runner, (50, 0)).unwrap();
    world.set_shape(runner, rect(0.0, 10.0, 10.0, 10.0)).unwrap();
    world.move_and_stop(runner, (-50, 0)).unwrap();
    expect(&mut world, &[(Enter, 0.1), (Exit, 0.25)]);
}

#[test]
fn an_attached_body_sweeps_with_its_parent() {
    let mut world = watching(Watch::new());
    add(&mut world, "b", Circle::new(60.0, 0.0, 5.0).unwrap());
    let hero = add(&mut world, "unwatched", rect(0.0, 0.0, 1.0, 1.0));
    let sword = add(&mut world, "a", Circle::new(10.0, 0.0, 5.0).unwrap());
    world.attach(sword, hero).unwrap();
    world.move_and_stop(hero, (100, 0)).unwrap();
    expect(&mut world, &[(Enter, 0.4), (Exit, 0.6)]);
}

#[test]
fn a_shape_of_many_pieces_is_entered_once_for_each_true_part() {
    let zones: [carom::Shape; 3] = [
        TileMap::from_rows([".###..##", ".###..##", ".#######"], (10, 10)).unwrap().into(),
        Mask::from_fn(80, 30, |x, y| x >= 10 && (y >= 20 || !(40..60).contains(&x)))
            .unwrap()
            .into(),
        Polygon::new([(10, 0), (40, 0), (40, 20), (60, 20), (60, 0), (80, 0), (80, 30), (10, 30)])
            .unwrap()
            .into(),
    ];
    // The point runs along a seam.
    for (zone, size) in zones.iter().flat_map(|zone| [(zone, 0.0), (zone, 4.0)]) {
        for layers in [["a", "b"], ["b", "a"]] {
            let mut world = watching(Watch::new());
            add(&mut world, layers[0], zone);
            let body = add(&mut world, layers[1], rect(0.0, 10.0, size, size));
            world.move_and_stop(body, (100, 0)).unwrap();
            let lead = size / 100.0;
            expect(
                &mut world,
                &[(Enter, 0.1 - lead), (Exit, 0.4), (Enter, 0.6 - lead), (Exit, 0.8)],
            );
            let mut seen = Vec::new();
            for _ in 0..50 {
                world.move_and_stop(body, (-2, 0)).unwrap();
                seen.extend(kinds(&world.end_frame()));
            }
            assert_eq!(seen, [Enter, Exit, Enter, Exit], "{zone:?} {size}");
        }
    }
}

#[test]
fn emptying_a_cell_is_an_exit() {
    let mut world = watching(Watch::new());
    let map = add(&mut world, "b", TileMap::from_rows(["###"], (10, 10)).unwrap());
    add(&mut world, "a", rect(12.0, 2.0, 4.0, 4.0));
    expect(&mut world, &[(Enter, 1.0)]);
    world.set_tile(map, (1, 0), None).unwrap();
    expect(&mut world, &[(Exit, 1.0)]);
}

#[test]
fn a_zone_that_fires_once_gives_one_enter_and_its_exit_until_it_is_rearmed() {
    let mut world = watching(Watch::new().once(true));
    let zone = add(&mut world, "b", rect(20.0, 0.0, 20.0, 10.0));
    let [slow, fast] = [(); 2].map(|()| add(&mut world, "a", rect(0.0, 0.0, 10.0, 10.0)));
    world.move_and_stop(slow, (20, 0)).unwrap();
    world.move_and_stop(fast, (25, 0)).unwrap();
    assert_eq!(expect(&mut world, &[(Enter, 0.4)])[0].a, fast);
    assert_eq!(world.inside(zone).unwrap(), [slow, fast]);

    world.set_position(fast, (0, 0)).unwrap();
    expect(&mut world, &[(Exit, 1.0)]);
    world.move_and_stop(fast, (100, 0)).unwrap();
    expect(&mut world, &[]);

    world.rearm(zone).unwrap();
    world.remove(slow).unwrap();
    world.move_and_stop(fast, (-100, 0)).unwrap();
    assert!(expect(&mut world, &[(Enter, 0.6), (Exit, 0.9)]).iter().all(|event| event.a == fast));
}

#[test]
fn a_late_watch_finds_the_bodies_that_overlap_and_unwatching_lets_them_go() {
    let mut world = World::new();
    let bodies = [(); 2].map(|()| add(&mut world, "a", rect(0.0, 0.0, 5.0, 5.0)));
    expect(&mut world, &[]);
    world.watch("a", "a", Watch::new()).unwrap();
    let enter = &expect(&mut world, &[(Enter, 1.0)])[0];
    assert_eq!([enter.a, enter.b], bodies);

    assert_eq!([(); 2].map(|()| world.unwatch("a", "a").unwrap()), [true, false]);
    assert!(!world.unwatch("a", "nothing").unwrap());
    expect(&mut world, &[(Exit, 1.0)]);
    assert!(!world.is_watching());
    assert_eq!(world.layers().count(), 1);
}

#[test]
fn a_refused_watch_changes_nothing() {
    let mut world = World::<()>::with_layers(["a"]).unwrap();
    let error = world.watch("default", "typo", Watch::new()).unwrap_err();
    assert!(error.to_string().contains("typo"));
    assert!(!world.is_watching() && world.layers().count() == 1);
}
