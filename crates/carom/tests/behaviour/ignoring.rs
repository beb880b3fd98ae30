//! Pairs of bodies that do not exist for each other.

use carom::EventKind::{self, Enter, Exit, Strike};
use carom::{Body, Handle, Snapshot, Until, Vec2, Watch, World};

use crate::stage::{circle, rect, stages};

/// A bullet inside its shooter, and a foe at x = 30. The ships block it if `is_blocked`.
fn duel(is_blocked: bool) -> (World, [Handle; 3]) {
    let mut world = World::new();
    let ships = world.layer("ship").unwrap();
    let ship = |x| Body::new(circle(0, 0, 5)).position((x, 0)).layer(ships);
    let bullet = Body::new(circle(0, 0, 1)).layer("bullet");
    let bullet = if is_blocked { bullet.blocked_by(ships) } else { bullet };
    let bodies = [bullet, ship(0), ship(30)].map(|body| world.add(body, ()).unwrap());
    world.watch("bullet", "ship", Watch::new()).unwrap();
    (world, bodies)
}

fn events(world: &mut World) -> Vec<(EventKind, Handle)> {
    world.end_frame().iter().map(|event| (event.kind, event.b)).collect()
}

#[test]
fn a_bullet_leaves_its_shooter_and_meets_it_again_only_once_it_is_clear() {
    for (until, end) in [(Until::Unignored, -26.0), (Until::Clear, 6.0)] {
        let (mut world, [bullet, shooter, _]) = duel(true);
        world.ignore(bullet, shooter, until).unwrap();
        world.move_and_stop(bullet, (1, 0)).unwrap();
        assert_eq!(world.move_and_stop(bullet, (49, 0)).unwrap().position().x, 24.0);
        assert_eq!(world.move_and_stop(bullet, (-50, 0)).unwrap().position().x, end);
    }
}

#[test]
fn a_frame_that_ends_with_the_two_apart_ends_an_exception_until_clear() {
    let (mut world, [bullet, shooter, foe]) = duel(true);
    [shooter, foe].iter().for_each(|&ship| world.ignore(ship, bullet, Until::Clear).unwrap());
    assert_eq!(events(&mut world), []);
    assert!(world.body(bullet).unwrap().ignored().eq([shooter]));
}

#[test]
fn pairs_overlaps_and_impacts_leave_the_two_out() {
    let (mut world, [bullet, shooter, foe]) = duel(true);
    let finds = |world: &World| {
        let deltas = [Vec2::ZERO, Vec2::new(-99.0, 0.0)];
        [
            world.pairs().all().len() == 1,
            world.body(shooter).unwrap().overlapping().any(),
            !world.inside(shooter).unwrap().is_empty(),
            !world.fits(bullet, &circle(0, 0, 1)).unwrap(),
            world.probe(bullet, (99, 0)).unwrap().is_some(),
            world.first_impact(&[shooter, foe], &deltas).unwrap().is_some(),
        ]
    };
    assert_eq!(finds(&world), [true; 6]);
    let pairs = [(bullet, shooter), (bullet, foe), (shooter, foe)];
    pairs.iter().for_each(|&(a, b)| world.ignore(a, b, Until::Unignored).unwrap());
    assert_eq!(finds(&world), [false; 6]);
    assert_eq!(world.at_point((0, 0)).all(), [bullet, shooter]);
    pairs.iter().for_each(|&(a, b)| assert!(world.unignore(b, a).unwrap()));
    assert_eq!(finds(&world), [true; 6]);
    assert!(!world.unignore(bullet, foe).unwrap());
}

#[test]
fn an_owed_exit_comes_whether_or_not_anything_else_moves() {
    for has_sweeps in [false, true] {
        let (mut world, [bullet, shooter, foe]) = duel(false);
        for x in 0..20 {
            world.add(Body::new(circle(0, 0, 1)).position((x * 9, 99)).layer("ship"), ()).unwrap();
        }
        let frame = |world: &mut World| {
            has_sweeps.then(|| world.move_and_stop(foe, (1, 0)).unwrap());
            events(world)
        };
        assert_eq!(frame(&mut world), [(Enter, shooter)]);
        world.ignore(bullet, shooter, Until::Unignored).unwrap();
        assert_eq!(frame(&mut world), [(Exit, shooter)]);
        assert_eq!(frame(&mut world), []);
        world.unignore(bullet, shooter).unwrap();
        assert_eq!(frame(&mut world), [(Enter, shooter)]);
    }
}

#[test]
fn the_way_out_of_the_shooter_gives_no_event_or_strike_even_if_the_bullet_is_removed() {
    for (until, is_removed) in
        [(Until::Clear, false), (Until::Clear, true), (Until::Unignored, true)]
    {
        let (mut world, [bullet, shooter, foe]) = duel(false);
        world.set_hitbox(bullet, circle(0, 0, 1)).unwrap();
        [shooter, foe].iter().for_each(|&ship| world.set_hurtbox(ship, circle(0, 0, 4)).unwrap());
        world.ignore(bullet, shooter, until).unwrap();
        world.move_and_stop(bullet, (50, 0)).unwrap();
        is_removed.then(|| world.remove(bullet).unwrap());

        let saved = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
        assert_eq!(saved.checksum(), world.checksum());
        world.restore(&saved);
        assert_eq!(events(&mut world), [(Enter, foe), (Strike, foe), (Exit, foe)]);
    }
}

#[test]
fn the_way_back_through_the_shooter_counts_in_the_same_frame() {
    let (mut world, [bullet, shooter, _]) = duel(false);
    world.ignore(bullet, shooter, Until::Clear).unwrap();
    world.move_and_stop(bullet, (10, 0)).unwrap();
    world.move_and_stop(bullet, (-30, 0)).unwrap();
    assert_eq!(events(&mut world), [(Enter, shooter), (Exit, shooter)]);
}

#[test]
fn a_solid_neither_carries_nor_pushes_what_it_ignores_nor_does_an_actor() {
    for mut stage in stages() {
        let lift = stage.solid(rect(0, 100, 64, 8));
        let (rider, ahead, further) =
            (stage.square(10, 90), stage.square(64, 99), stage.square(74, 99));
        stage.settle(&[rider]);
        stage.world.ignore(rider, lift, Until::Unignored).unwrap();
        stage.world.ignore(ahead, further, Until::Unignored).unwrap();
        assert_eq!(stage.world.body(rider).unwrap().riding(), None);
        assert!(stage.carry(lift, (4, -4)).crushed.is_empty());
        for (body, end) in [(rider, (10, 90)), (ahead, (68, 99)), (further, (74, 99))] {
            stage.assert_at(body, end);
        }
    }
}

#[test]
fn an_exception_is_saved_and_ends_with_either_body() {
    let (mut world, [bullet, shooter, _]) = duel(true);
    let mut sums = vec![world.checksum()];
    for until in [Until::Clear, Until::Unignored] {
        world.ignore(bullet, shooter, until).unwrap();
        assert!(!sums.contains(&world.checksum()));
        sums.push(world.checksum());
    }
    let saved = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
    world.remove(shooter).unwrap();
    let heir = world.add(Body::new(circle(0, 0, 5)).layer("ship"), ()).unwrap();
    assert_eq!(world.pairs().all(), [(bullet, heir)]);
    assert!(world.ignore(bullet, shooter, Until::Clear).is_err());
    assert!(world.ignore(bullet, bullet, Until::Clear).is_err());

    world.restore(&saved);
    assert_eq!(world.pairs().all(), []);
}

#[test]
fn a_crowd_parts_all_but_those_that_ignore_each_other() {
    let mut world = World::new();
    let [a, b, c] =
        [0, 2, 11].map(|x| world.add(Body::new(circle(0, 0, 5)).position((x, 0)), ()).unwrap());
    world.ignore(a, b, Until::Unignored).unwrap();
    assert_eq!(world.separate(carom::Layers::ALL, 1.0).unwrap(), 1);
    let [a, b, c] = [a, b, c].map(|body| world.body(body).unwrap().position().x);
    assert!(a == 0.0 && (b - 1.5).abs() < 1e-3 && (c - 11.5).abs() < 1e-3, "{a} {b} {c}");
}
