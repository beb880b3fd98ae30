//! Swept turns in events and strikes, children that turn, and snapshots of all that.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use carom::{Body, Event, EventKind, Handle, Hitbox, Snapshot, Vec2, Watch, World};

use super::{add_on, assert_close, polar};
use crate::stage::{circle, rect, stages};

/// The angle of target `index`, of 35 along a half turn.
fn bearing(index: usize) -> f64 {
    PI * (index as f64 + 1.0) / 36.0
}

/// A sword at (0, 0), and 35 targets 30 away. They are added out of order.
fn arena(trail: bool) -> (World, Handle, Vec<Handle>) {
    let mut world = World::new();
    let mut add = |index| {
        let target = add_on(&mut world, "target", circle(0, 0, 1), polar(30.0, bearing(index)));
        world.set_hurtbox(target, circle(0, 0, 1)).unwrap();
        target
    };
    let mut targets: Vec<_> = (0..35).rev().map(&mut add).collect();
    targets.reverse();
    let sword = add_on(&mut world, "sword", rect(0, -1, 40, 2), (0, 0));
    world.set_hitbox(sword, Hitbox::new(rect(0, -1, 40, 2)).with_trail(trail)).unwrap();
    assert!(world.end_frame().is_empty());
    (world, sword, targets)
}

fn victims(world: &mut World) -> Vec<Handle> {
    world.end_frame().iter().filter_map(Event::strike).map(|strike| strike.victim).collect()
}

#[test]
fn a_swept_turn_strikes_everything_on_its_arc_in_order() {
    for trail in [false, true] {
        let (mut world, sword, targets) = arena(trail);
        world.turn_and_stop(sword, PI).unwrap();
        let events = world.end_frame();
        assert_eq!(events.iter().map(|event| event.b).collect::<Vec<_>>(), targets);
        for (index, event) in events.iter().enumerate() {
            assert_close(event.fraction * PI, bearing(index) - (2.0_f64 / 30.0).asin(), 1e-7);
        }

        let (mut world, sword, targets) = arena(trail);
        let mut swing = || {
            world.turn_and_stop(sword, PI / 4.0).unwrap();
            victims(&mut world)
        };
        assert_eq!([swing(), swing(), swing(), swing()].concat(), targets);
    }
}

#[test]
fn a_trail_follows_a_set_angle_by_the_shorter_way() {
    for (angle, trail, struck) in
        [(PI, true, 35), (3.1 - 2.0 * TAU, true, 35), (3.3, true, 0), (PI, false, 0)]
    {
        let (mut world, sword, targets) = arena(trail);
        world.set_angle(sword, angle).unwrap();
        assert_eq!(victims(&mut world), targets[..struck]);
    }
}

#[test]
fn a_new_trail_does_not_sweep_from_the_angle_before_it() {
    let (mut world, sword, _) = arena(false);
    world.set_angle(sword, PI).unwrap();
    world.set_hitbox(sword, Hitbox::new(rect(0, -1, 40, 2)).with_trail(true)).unwrap();
    assert_eq!(victims(&mut world), []);
}

#[test]
fn a_mirrored_box_and_a_turning_hurtbox_are_swept_too() {
    let (mut world, sword, mut targets) = arena(false);
    world.set_mirror_axis(sword, 0.0).unwrap();
    world.set_mirrored(sword, true).unwrap();
    world.turn_and_stop(sword, -PI).unwrap();
    targets.reverse();
    assert_eq!(victims(&mut world), targets);

    let mut world = World::new();
    let spike = add_on(&mut world, "spike", circle(0, 0, 1), (0, 30));
    let arm = add_on(&mut world, "arm", circle(0, 0, 1), (0, 0));
    world.set_hitbox(spike, circle(0, 0, 1)).unwrap();
    world.set_hurtbox(arm, rect(0, -1, 40, 2)).unwrap();
    world.turn_and_stop(arm, TAU).unwrap();
    assert_eq!(victims(&mut world), [arm]);
}

#[test]
fn a_sword_in_a_hand_swings_about_the_hand() {
    for is_swept in [false, true] {
        let (mut world, sword, targets) = arena(true);
        let hand = add_on(&mut world, "hand", circle(0, 0, 1), (0, 0));
        world.set_position(sword, (25, 0)).unwrap();
        world.set_hitbox(sword, Hitbox::new(rect(0, -1, 10, 2)).with_trail(true)).unwrap();
        world.attach_turning(sword, hand).unwrap();
        world.end_frame();
        if is_swept {
            world.turn_and_stop(hand, 3.1).unwrap();
        } else {
            world.set_angle(hand, 3.1).unwrap();
        }
        assert_eq!(victims(&mut world), targets);
    }
}

#[test]
fn each_revolution_enters_and_exits_a_trigger() {
    let mut world = World::new();
    world.watch("blade", "post", Watch::new()).unwrap();
    let blade = add_on(&mut world, "blade", rect(0, -1, 40, 2), (0, 0));
    add_on(&mut world, "post", circle(0, 0, 1), polar(30.0, 2.0));
    world.turn_and_stop(blade, 3.0 * TAU).unwrap();
    let (events, half) = (world.end_frame(), (2.0_f64 / 30.0).asin());
    assert_eq!(events.len(), 6);
    for (index, event) in events.iter().enumerate() {
        let (kind, side) = [(EventKind::Enter, -half), (EventKind::Exit, half)][index % 2];
        assert_eq!(event.kind, kind);
        assert_close(event.fraction * 3.0 * TAU, 2.0 + side + TAU * (index / 2) as f64, 1e-7);
    }
    world.set_angle(blade, 4.0).unwrap();
    assert_eq!(world.end_frame(), []);
}

#[test]
fn turns_count_by_relative_motion_and_a_blocked_one_is_a_hit() {
    let mut world = World::new();
    world.watch("a", "b", Watch::new().hits(true)).unwrap();
    let leader = add_on(&mut world, "a", rect(10, -1, 30, 2), (0, 0));
    let chaser = world.add(Body::new(rect(10, -1, 30, 2)).angle(-0.3).layer("b"), ()).unwrap();
    for body in [chaser, leader] {
        world.turn_and_stop(body, 2.0 * TAU).unwrap();
    }
    assert_eq!(world.end_frame(), []);

    let wall = world.add_solid(Body::new(rect(-50, 20, 100, 5)).layer("b"), ()).unwrap();
    world.turn_and_stop(leader, 2.0).unwrap();
    let events: Vec<_> = world.end_frame().iter().map(|it| (it.kind, it.b, it.normal)).collect();
    assert_eq!(events, [(EventKind::Hit, wall, Some(Vec2::UP))]);
}

#[test]
fn a_child_swings_with_its_parent_only_if_it_turns() {
    for is_swept in [false, true] {
        for mut stage in stages() {
            let [hub, arm, hand, lamp, label] =
                [0, 10, 15, 20, 30].map(|x| stage.actor(circle(0, 0, 1), (x, 0)));
            for (child, parent) in [(arm, hub), (hand, arm)] {
                stage.world.attach_turning(child, parent).unwrap();
            }
            for (child, parent) in [(lamp, hand), (label, hub)] {
                stage.world.attach(child, parent).unwrap();
            }
            let turn = |stage: &mut crate::stage::Stage, body, turn| {
                let angle = stage.world.body(body).unwrap().angle() + stage.frame.turn(turn);
                if is_swept {
                    stage.turn_and_stop(body, turn);
                } else {
                    stage.world.set_angle(body, angle).unwrap();
                }
            };
            turn(&mut stage, hub, FRAC_PI_2);
            for (body, at, quarters) in
                [(arm, (0, 10), 1), (hand, (0, 15), 1), (lamp, (5, 15), 0), (label, (30, 0), 0)]
            {
                stage.assert_at(body, at);
                stage.assert_angle(body, FRAC_PI_2 * f64::from(quarters), 1e-12);
            }

            // The child's own turn stays, and nothing drifts however often its parent goes round.
            turn(&mut stage, arm, FRAC_PI_2);
            (0..1000).for_each(|_| turn(&mut stage, hub, TAU / 100.0));
            stage.stop(hub, (3, 0));
            stage.assert_within(hand, (-2, 10), 1e-8);
            stage.assert_angle(hand, PI + 10.0 * TAU, 1e-9);
        }
    }
}

#[test]
fn children_are_swept_along_their_arcs() {
    let mut world = World::new();
    world.watch("child", "coin", Watch::new()).unwrap();
    let hub = add_on(&mut world, "hub", circle(0, 0, 1), (0, 0));
    let arm = add_on(&mut world, "child", circle(0, 0, 1), (30, 0));
    let cabin = add_on(&mut world, "child", circle(0, 0, 1), (30, 10));
    world.attach_turning(arm, hub).unwrap();
    world.attach(cabin, arm).unwrap();
    let coins = [(0, 30), (0, 40), (0, 0), (0, 10)]
        .map(|at| add_on(&mut world, "coin", circle(0, 0, 1), at));
    world.turn_and_stop(hub, PI).unwrap();
    let entered = world.end_frame().into_iter().filter(|event| event.kind == EventKind::Enter);
    let mut entered: Vec<_> = entered.map(|event| (event.a, event.b)).collect();
    entered.sort();
    assert_eq!(entered, [(arm, coins[0]), (cabin, coins[1])]);
}

#[test]
fn a_snapshot_in_mid_frame_holds_turns() {
    let (mut world, sword, _) = arena(true);
    let hand = add_on(&mut world, "hand", circle(0, 0, 1), (-2, 0));
    world.attach_turning(sword, hand).unwrap();
    world.watch("sword", "target", Watch::new()).unwrap();
    let idle = world.checksum();
    world.turn_and_stop(hand, 1.5).unwrap();
    let (saved, checksum) = (world.snapshot(), world.checksum());
    let finish = |world: &mut World| {
        world.turn_and_slide(hand, 1.0).unwrap();
        (world.end_frame(), world.checksum())
    };
    let expected = finish(&mut world);
    assert!(expected.0.len() > 60 && checksum != idle);
    world.restore(&saved);
    assert_eq!(finish(&mut world), expected);
    world.restore_with(&Snapshot::from_bytes(&saved.to_bytes()).unwrap(), |_, _, _| ());
    assert_eq!(world.checksum(), checksum);
    assert_eq!(finish(&mut world), expected);
}
