//! Who strikes whom, and how often.

use carom::{Body, Circle, EventKind, Handle, Hitbox, Hurtbox, Repeat, Value, Vec2, Watch, World};

use crate::{assert_refused, body_at, rect, strike_ticks, strikes, victim_at};

fn fist() -> Hitbox {
    Hitbox::new(rect(0, 0, 20, 20))
}

/// An attacker with no boxes yet, and in its reach a victim with a head and a trunk.
fn duel() -> (World, Handle, Handle) {
    let mut world = World::new();
    let (attacker, victim) = (body_at(&mut world, 0, 0), body_at(&mut world, 15, 0));
    world.set_hurtbox(victim, Hurtbox::new(rect(0, 10, 10, 20)).named("trunk")).unwrap();
    world.set_hurtbox(victim, Hurtbox::new(rect(0, 0, 10, 10)).named("head")).unwrap();
    (world, attacker, victim)
}

#[test]
fn a_hitbox_live_for_three_ticks_over_two_hurtboxes_strikes_once() {
    let (mut world, attacker, victim) = duel();
    world.attack(attacker, fist().with("damage", 7), 3).unwrap();
    let events = world.end_frame();
    let [event] = &events[..] else { panic!("{events:?}") };
    let strike = event.strike().unwrap();
    assert_eq!((event.kind, event.a, event.b), (EventKind::Strike, attacker, victim));
    assert_eq!((strike.attacker, strike.victim), (attacker, victim));
    assert_eq!(
        (strike.hitbox.data()["damage"].as_i64(), strike.hurtbox.name()),
        (Some(7), "trunk")
    );
    assert_eq!((strike.point, strike.normal), (Vec2::new(17.5, 15.0), Vec2::LEFT));
    assert_eq!((event.point, event.clash()), (Some(strike.point), None));

    // A newcomer is struck on the attack's last tick, and another not on the tick after it.
    let arrive = |world: &mut World, tick| _ = (tick > 0).then(|| victim_at(world, 5, 5));
    assert_eq!(strike_ticks(&mut world, 5, arrive), [1]);
    assert_eq!(world.body(attacker).unwrap().fighter().hitboxes().count(), 0);
}

#[test]
fn a_fighter_invulnerable_for_45_ticks_is_struck_on_ticks_0_and_46() {
    let (mut world, attacker, victim) = duel();
    let mut by_hand = world.clone();
    world.set_grace(victim, 45).unwrap();
    let attack = |world: &mut World, _| world.attack(attacker, fist(), 1).unwrap();
    assert_eq!(strike_ticks(&mut world, 60, attack), [0, 46]);

    let ticks = strike_ticks(&mut by_hand, 47, |world, tick| {
        attack(world, tick);
        if tick == 1 {
            world.set_invulnerable(victim, 45).unwrap();
        }
    });
    assert_eq!(ticks, [0, 46]);
}

#[test]
fn an_attack_that_meets_invulnerability_is_not_used_up() {
    let (mut world, attacker, victim) = duel();
    world.set_hitbox(attacker, fist()).unwrap();
    world.set_invulnerable(victim, 3).unwrap();
    assert_eq!(strike_ticks(&mut world, 9, |_, _| ()), [3]);
}

#[test]
fn a_hitbox_repeats_by_its_option() {
    for (repeat, expected) in [
        (Repeat::Once, &[0][..]),
        (Repeat::OncePerPart, &[0, 0]),
        (Repeat::Every(1), &[0, 1, 2, 3, 4, 5, 6]),
        (Repeat::Every(3), &[0, 3, 6]),
    ] {
        let (mut world, attacker, _) = duel();
        let hold =
            |world: &mut World, _| world.set_hitbox(attacker, fist().with_repeat(repeat)).unwrap();
        assert_eq!(strike_ticks(&mut world, 7, hold), expected, "{repeat:?}");
    }
}

#[test]
fn an_attack_ends_with_a_tick_without_it_or_when_told() {
    let (mut world, attacker, victim) = duel();
    world.set_hitbox(attacker, fist()).unwrap();
    let ticks = strike_ticks(&mut world, 12, |world, tick| match tick {
        1 => world.set_position(victim, (500, 0)).unwrap(),
        2 => world.set_position(victim, (15, 0)).unwrap(),
        3 => assert!(world.remove_hitbox(attacker, "hit").unwrap()),
        4 | 9 => world.set_hitbox(attacker, fist()).unwrap(),
        6 => world.new_attack(attacker).unwrap(),
        8 => world.attack(attacker, fist(), 1).unwrap(),
        _ => {}
    });
    assert_eq!(ticks, [0, 4, 6, 8, 9]);
}

#[test]
fn a_body_in_a_dead_victims_slot_is_a_new_victim() {
    let (mut world, attacker, victim) = duel();
    world.set_hitbox(attacker, fist()).unwrap();
    assert_eq!(strikes(&mut world).len(), 1);
    world.remove(victim).unwrap();
    let heir = body_at(&mut world, 15, 0);
    assert_eq!((heir.index(), strikes(&mut world).len()), (victim.index(), 0));
    world.set_hurtbox(heir, rect(0, 0, 5, 5)).unwrap();
    assert_eq!(strikes(&mut world)[0].victim, heir);
}

#[test]
fn the_highest_priority_of_an_attack_is_the_one_that_counts() {
    let (mut world, attacker, victim) = duel();
    world.set_hitbox(attacker, fist().named("arm")).unwrap();
    world.set_hitbox(attacker, fist().named("tip").with_priority(2)).unwrap();
    world.set_hitbox(attacker, fist().named("aura").with_priority(-1).with_group(1)).unwrap();
    let head = Hurtbox::new(rect(0, 0, 10, 10)).named("head").with_priority(1);
    world.set_hurtbox(victim, head).unwrap();
    let found = strikes(&mut world);
    let names: Vec<_> = found.iter().map(|it| (it.hitbox.name(), it.hurtbox.name())).collect();
    assert_eq!(names, [("tip", "head"), ("aura", "head")]);
}

#[test]
fn a_trade_counts_for_both_after_one_clash() {
    let mut world = World::new();
    let (left, right) = (victim_at(&mut world, 0, 0), victim_at(&mut world, 20, 0));
    world.set_mirrored(right, true).unwrap();
    for fighter in [left, right] {
        world.set_grace(fighter, 10).unwrap();
        world.attack(fighter, rect(10, 2, 12, 4), 5).unwrap();
    }
    let events = world.end_frame();
    let seen: Vec<_> = events.iter().map(|event| (event.kind, event.a)).collect();
    assert_eq!(
        seen,
        [(EventKind::Clash, left), (EventKind::Strike, left), (EventKind::Strike, right)]
    );
    assert_eq!(events[0].clash().unwrap().point, Vec2::new(15.0, 4.0));
    assert_eq!(world.end_frame(), []);

    world.new_attack(right).unwrap();
    assert_eq!(world.end_frame().iter().map(|it| it.kind).collect::<Vec<_>>(), [EventKind::Clash]);
    world.attack(right, Hitbox::new(rect(10, 2, 12, 4)).with_clashes(false), 5).unwrap();
    assert_eq!(world.end_frame(), []);
}

#[test]
fn two_attacks_on_one_tick_both_count_despite_grace() {
    let (mut world, attacker, victim) = duel();
    world.set_grace(victim, 30).unwrap();
    for attacker in [attacker, body_at(&mut world, 1, 1)] {
        world.set_hitbox(attacker, fist()).unwrap();
    }
    assert_eq!(strike_ticks(&mut world, 40, |_, _| ()), [0, 0]);
}

#[test]
fn no_one_strikes_itself_its_team_or_what_it_is_attached_to() {
    let lands = |teams: [Option<&str>; 2], is_attached: bool| {
        let (mut world, attacker, victim) = duel();
        world.set_hitbox(attacker, fist()).unwrap();
        world.set_hurtbox(attacker, rect(0, 0, 10, 10)).unwrap();
        world.set_team(attacker, teams[0]).unwrap();
        world.set_team(victim, teams[1]).unwrap();
        if is_attached {
            let hand = body_at(&mut world, 0, 0);
            world.attach(attacker, hand).unwrap();
            world.attach(hand, victim).unwrap();
        }
        strikes(&mut world).len()
    };
    let (red, blue) = (Some("red"), Some("blue"));
    let teams = [[None, None], [red, None], [red, red], [red, blue]];
    assert_eq!(teams.map(|teams| lands(teams, false)), [1, 1, 0, 1]);
    assert_eq!(teams.map(|teams| lands(teams, true)), [0, 0, 0, 1]);
}

#[test]
fn a_disabled_body_neither_strikes_nor_is_struck() {
    let (mut world, attacker, victim) = duel();
    world.set_hitbox(attacker, fist()).unwrap();
    let ticks = strike_ticks(&mut world, 4, |world, tick| {
        world.set_enabled(attacker, tick != 0).unwrap();
        world.set_enabled(victim, tick != 1).unwrap();
    });
    assert_eq!(ticks, [2]);
}

#[test]
fn boxes_mirror_about_the_bodys_middle_and_then_turn_with_it() {
    let mut world = World::new();
    let hero = body_at(&mut world, 100, 50);
    world.set_hitbox(hero, rect(10, 2, 12, 4)).unwrap();
    let place =
        |world: &World| world.body(hero).unwrap().fighter().hitboxes().next().unwrap().1.bounds();
    assert_eq!(place(&world), rect(110, 52, 12, 4));
    world.set_mirrored(hero, true).unwrap();
    assert_eq!(place(&world), rect(88, 52, 12, 4));
    world.set_mirror_axis(hero, 0.0).unwrap();
    assert_eq!(place(&world), rect(78, 52, 12, 4));
    world.set_mirror_axis(hero, None).unwrap();
    world.set_angle(hero, std::f64::consts::FRAC_PI_2).unwrap();
    assert_eq!(place(&world), rect(94, 38, 4, 12));
}

#[test]
fn a_hitboxs_priority_orders_it_among_other_events() {
    for (priority, first) in [(1, EventKind::Strike), (-1, EventKind::Enter)] {
        let (mut world, attacker, _) = duel();
        world.add(Body::new(Circle::new(20.0, 5.0, 2.0).unwrap()).layer("coin"), ()).unwrap();
        world.watch("default", "coin", Watch::new()).unwrap();
        world.set_hitbox(attacker, fist().with_priority(priority)).unwrap();
        let events = world.end_frame();
        assert_eq!((events.len(), events[0].kind), (2, first));
    }
}

#[test]
fn bad_boxes_are_refused_and_change_nothing() {
    let (mut world, attacker, victim) = duel();
    let deep = (0..=Value::MAX_DEPTH).fold(Value::Null, |inner, _| Value::List(vec![inner]));
    let twice = Value::map([("a", Value::Null), ("a", Value::Null)]);
    assert_refused(world.set_hitbox(attacker, fist().with("damage", f64::NAN)), "\"hit\": data");
    assert_refused(world.set_hitbox(attacker, fist().with_data(deep)), "32 deep");
    assert_refused(world.set_hitbox(attacker, fist().with_data(twice)), "\"a\" twice");
    assert_refused(world.set_hitbox(attacker, fist().with_repeat(Repeat::Every(0))), "repeat");
    assert_refused(world.attack(attacker, fist(), 0), "ticks must be 1 or more");
    assert_refused(world.set_mirror_axis(attacker, f64::NAN), "mirror_axis");
    assert_refused(world.play(attacker, "run"), "has no box set");
    assert_eq!(world.end_frame(), []);
    world.remove(victim).unwrap();
    assert_refused(world.set_hurtbox(victim, rect(0, 0, 1, 1)), "is dead");
    assert!(!world.is_watching());
}
