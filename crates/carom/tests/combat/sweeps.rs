//! Boxes count along their bodies' whole paths.

use carom::{Animation, Body, BoxSet, Circle, Frame, Handle, Hitbox, Mask, Shape, Vec2, World};

use crate::{body_at, rect, strike_ticks, strikes, victim_at};

fn bullet_at(world: &mut World, x: i32, y: i32) -> Handle {
    let bullet = world.add(Body::new(rect(0, 0, 4, 4)).position((x, y)), ()).unwrap();
    world.set_hitbox(bullet, rect(0, 0, 4, 4)).unwrap();
    bullet
}

#[test]
fn a_bullet_strikes_all_on_its_way_in_order_at_any_speed() {
    for speed in [256, 1 << 20] {
        let mut world = World::new();
        let (far, near) = (victim_at(&mut world, 132, 0), victim_at(&mut world, 68, 0));
        victim_at(&mut world, 100, 7);
        let bullet = bullet_at(&mut world, 0, 3);
        world.move_and_stop(bullet, (speed, 0)).unwrap();
        let found: Vec<_> = strikes(&mut world)
            .iter()
            .map(|it| (it.victim, it.fraction * f64::from(speed), it.point, it.normal))
            .collect();
        let expected = |victim, x: f64| (victim, x - 4.0, Vec2::new(x, 5.0), Vec2::LEFT);
        assert_eq!(found, [expected(near, 68.0), expected(far, 132.0)]);
    }
}

#[test]
fn any_shape_is_swept() {
    let pixels = Mask::from_fn(10, 10, |x, _| x == 6).unwrap();
    let point = Shape::from(Circle::new(2.0, 2.0, 0.0).unwrap());
    for hurtbox in [Shape::from(pixels), rect(6, 0, 0, 10).into()] {
        for (hitbox, front) in [(point.clone(), 2.0), (Mask::full(4, 4).unwrap().into(), 4.0)] {
            let mut world = World::new();
            let (victim, bullet) = (body_at(&mut world, 50, 0), body_at(&mut world, 0, 3));
            world.set_hurtbox(victim, &hurtbox).unwrap();
            world.set_hitbox(bullet, hitbox).unwrap();
            world.move_and_stop(bullet, (128, 0)).unwrap();
            assert_eq!(strikes(&mut world)[0].fraction, (56.0 - front) / 128.0);
        }
    }
}

#[test]
fn bodies_are_judged_by_their_relative_motion() {
    for (victim_move, count) in [((200, 0), 0), ((-200, 0), 1), ((0, 200), 0)] {
        let mut world = World::new();
        let (victim, bullet) = (victim_at(&mut world, 100, 0), bullet_at(&mut world, 0, 3));
        world.move_and_stop(bullet, (200, 0)).unwrap();
        world.move_and_stop(victim, victim_move).unwrap();
        assert_eq!(strikes(&mut world).len(), count, "{victim_move:?}");
    }
}

#[test]
fn a_bounce_is_followed_round_its_corner() {
    let mut world = World::new();
    world.add_solid(rect(-100, 104, 500, 10), ()).unwrap();
    victim_at(&mut world, 100, 0);
    let (on_the_way, bullet) = (victim_at(&mut world, 150, 45), bullet_at(&mut world, 0, 0));
    world.move_and_bounce(bullet, (200, 200), 1.0).unwrap();
    assert_eq!(strikes(&mut world).iter().map(|it| it.victim).collect::<Vec<_>>(), [on_the_way]);
}

#[test]
fn a_move_that_ends_flush_only_touches() {
    for speed in [96.0, 97.3, 1000.1] {
        let mut world = World::new();
        let wall = world.add_solid(rect(100, 0, 10, 10), ()).unwrap();
        world.set_hurtbox(wall, rect(100, 0, 10, 10)).unwrap();
        let bullet = bullet_at(&mut world, 0, 3);
        let push = |world: &mut World, _| _ = world.move_and_stop(bullet, (speed, 0.7)).unwrap();
        assert_eq!(strike_ticks(&mut world, 3, push).len(), 0);
    }
}

#[test]
fn a_bullet_removed_or_disabled_after_its_move_still_strikes() {
    for is_removed in [true, false] {
        let mut world = World::new();
        let (victim, bullet) = (victim_at(&mut world, 100, 0), bullet_at(&mut world, 0, 3));
        world.move_and_stop(bullet, (300, 0)).unwrap();
        if is_removed {
            world.remove(bullet).unwrap();
            bullet_at(&mut world, 0, 500);
        } else {
            world.set_enabled(bullet, false).unwrap();
        }
        let found = strikes(&mut world);
        assert_eq!(
            found.iter().map(|it| (it.attacker, it.victim)).collect::<Vec<_>>(),
            [(bullet, victim)]
        );
        assert_eq!(strikes(&mut world), []);
    }
}

#[test]
fn a_teleport_touches_nothing_on_the_way_nor_where_it_left() {
    let mut world = World::new();
    let (victim, bullet) = (victim_at(&mut world, 100, 0), bullet_at(&mut world, 0, 3));
    let bystander = victim_at(&mut world, 0, 900);
    let ticks = strike_ticks(&mut world, 4, |world, tick| {
        world.move_and_stop(bystander, (1, 0)).unwrap();
        match tick {
            1 => world.set_position(bullet, (200, 3)).unwrap(),
            2 => {
                world.set_position(victim, (400, 0)).unwrap();
                bullet_at(world, 102, 3);
            }
            3 => {
                world.move_and_stop(bullet, (1, 0)).unwrap();
                world.set_position(bullet, (402, 3)).unwrap();
            }
            _ => {}
        }
    });
    assert_eq!(ticks, [3]);
}

#[test]
fn a_sword_is_swept_with_the_body_that_it_is_attached_to() {
    let mut world = World::new();
    let (hero, sword) = (victim_at(&mut world, 0, 0), bullet_at(&mut world, 8, 3));
    let foe = victim_at(&mut world, 100, 0);
    world.attach(sword, hero).unwrap();
    world.move_and_stop(hero, (300, 0)).unwrap();
    assert_eq!(strikes(&mut world).iter().map(|it| it.victim).collect::<Vec<_>>(), [foe]);
}

#[test]
fn a_trail_covers_the_gap_between_two_frames() {
    for (trails, mirrored, x, expected) in [
        (true, false, 40, &[1][..]),
        (false, false, 40, &[]),
        (true, true, -40, &[1]),
        (true, true, 40, &[]),
    ] {
        let tip = |x| Frame::new(1).hitbox(Hitbox::new(rect(x, 3, 4, 4)).with_trail(trails));
        let whip = BoxSet::new([Animation::new("crack", [tip(10), tip(90)])]).unwrap();
        let mut world = World::new();
        let hero = body_at(&mut world, 0, 0);
        victim_at(&mut world, x, 0);
        world.set_box_set(hero, &whip).unwrap();
        world.set_mirrored(hero, mirrored).unwrap();
        assert_eq!(strike_ticks(&mut world, 3, |_, _| ()), expected);
        // Starting again is a jump back, not a swing.
        world.replay(hero, "crack").unwrap();
        assert_eq!(strikes(&mut world), []);
    }
}
