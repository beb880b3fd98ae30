//! Bodies whose own moves push actors and carry riders.

use carom::{Handle, Shape, Snapshot, Vec2, Walk};

use crate::stage::{Stage, circle, polygon, rect, stages};

impl Stage {
    /// An actor that pushes crates, and that they do not know of.
    fn pusher(&mut self, shape: Shape, position: impl Into<Vec2>) -> Handle {
        let crates = self.world.layer("crate").unwrap();
        self.world.add_actor(self.frame.body(&shape, position).pushes(crates), ()).unwrap()
    }
}

#[test]
fn a_crate_is_pushed_as_far_as_it_gives_way() {
    let moves = [Stage::stop, Stage::slide, Stage::walk];
    for (shape, make_move) in
        [rect(0, 0, 12, 16), circle(6, 8, 6)].iter().flat_map(|it| moves.map(|how| (it, how)))
    {
        for mut stage in stages() {
            stage.solid(rect(40, -50, 4, 100));
            let (hero, cargo) =
                (stage.pusher(shape.clone(), (0, 0)), stage.cargo(rect(0, 0, 16, 16), (20, 0)));
            let made = make_move(&mut stage, hero, (20, 0));
            stage.assert_within(hero, (12, 0), 1e-6);
            stage.assert_at(cargo, (24, 0));
            assert_eq!((made.pushed(), made.hits()[0].body), (&[cargo][..], cargo));
            assert_eq!(make_move(&mut stage, hero, (20, 0)).pushed(), [], "{:?}", stage.frame);
        }
    }
}

#[test]
fn a_walker_pushes_a_row_with_its_load_and_keeps_its_speed() {
    for mut stage in stages() {
        stage.solid(rect(-50, 10, 500, 10));
        let hero = stage.pusher(rect(0, 0, 10, 10), (0, 0));
        let (near, far, load) = (stage.square(11, 0), stage.square(23, 0), stage.square(24, -10));
        for _ in 0..10 {
            stage.settle(&[near, far, load]);
            let made = stage.walk(hero, (4, 1));
            assert!(made.on_floor() && !made.on_wall());
            assert_eq!(made.pushed(), [near, far]);
        }
        for (body, end) in [(hero, (40, 0)), (near, (50, 0)), (far, (60, 0)), (load, (61, -10))] {
            stage.assert_at(body, end);
        }
    }
}

#[test]
fn a_jammed_crate_stops_the_one_beside_it_and_the_pusher_slides_on() {
    for mut stage in stages() {
        stage.solid(rect(22, -30, 4, 25));
        let hero = stage.pusher(rect(0, -8, 10, 16), (0, 0));
        let (jammed, free) = (stage.square(10, -10), stage.square(10, 0));
        stage.slide(hero, (8, 2));
        stage.assert_at(hero, (2, 2));
        stage.assert_at(jammed, (12, -10));
        stage.assert_at(free, (12, 0));
    }
}

#[test]
fn a_walker_stands_on_a_crate_without_pushing_it_and_pushes_one_uphill() {
    for mut stage in stages() {
        stage.solid(polygon(&[(-50, 10), (30, 10), (130, -15), (130, 20), (-50, 20)]));
        let (hero, afloat) = (stage.pusher(rect(0, 0, 10, 10), (0, -60)), stage.square(0, -50));
        assert!(stage.walk(hero, (1, 5)).on_floor());
        stage.assert_at(afloat, (0, -50));

        stage.teleport(hero, (0, 0));
        let cargo = stage.square(10, 0);
        for _ in 0..20 {
            stage.walk_with(hero, (3, 1), Walk::new());
            stage.settle(&[cargo]);
        }
        stage.assert_within(hero, (60, -10), 1e-6);
        stage.assert_within(cargo, (70.0, -12.5), 1e-6);
    }
}

#[test]
fn plain_bodies_and_solids_on_a_pushed_layer_only_block() {
    for mut stage in stages() {
        let hero = stage.pusher(rect(0, 0, 10, 10), (0, 0));
        let rock = stage.frame.body(&rect(0, 0, 10, 10), (15, 0)).layer("crate");
        let rock = stage.world.add(rock, ()).unwrap();
        assert_eq!(stage.stop(hero, (9, 0)).hits()[0].body, rock);
        stage.assert_at(hero, (5, 0));
        stage.assert_at(rock, (15, 0));
    }
}

#[test]
fn an_actor_takes_its_riders_along_only_if_it_carries() {
    for (carries, end) in [(true, 9), (false, 2)] {
        for mut stage in stages() {
            stage.solid(rect(-50, 10, 200, 10));
            let (boar, walker) = (stage.cargo(rect(0, 0, 20, 10), (0, 0)), stage.square(2, -10));
            let hat = stage.square(2, -20);
            stage.world.set_carries(boar, carries).unwrap();
            stage.settle(&[boar, walker, hat]);
            assert_eq!(stage.walk(boar, (7, 1)).pushed(), []);
            stage.assert_at(walker, (end, -10));
            stage.assert_at(hat, (end, -20));
            let carried = stage.walk(hat, (0, 1)).carried();
            stage.frame.assert_vector(carried, (end - 2, 0));
        }
    }
}

#[test]
fn a_carrier_jumps_with_its_rider_until_that_meets_the_ceiling() {
    for mut stage in stages() {
        stage.solid(rect(-50, -30, 200, 10));
        let (boar, rider) = (stage.square(0, 0), stage.square(0, -10));
        stage.world.set_carries(boar, true).unwrap();
        stage.settle(&[rider]);
        assert!(!stage.walk(boar, (3, -6)).on_ceiling());
        stage.assert_at(rider, (3, -16));
        assert!(stage.walk(boar, (0, -6)).on_ceiling());
        stage.assert_at(boar, (3, -10));
        stage.assert_at(rider, (3, -20));
    }
}

#[test]
fn a_rider_goes_only_as_far_as_a_carrier_that_a_crate_stops() {
    for mut stage in stages() {
        stage.solid(rect(23, 1, 4, 9));
        let (boar, rider, cargo) = (stage.square(0, 0), stage.square(0, -10), stage.square(11, 0));
        let crates = stage.world.layer("crate").unwrap();
        stage.world.set_pushes(boar, crates).unwrap();
        stage.world.set_carries(boar, true).unwrap();
        stage.settle(&[rider]);

        let saved = Snapshot::from_bytes(&stage.world.snapshot().to_bytes()).unwrap();
        stage.world.set_carries(boar, false).unwrap();
        assert_ne!(stage.world.checksum(), saved.checksum());
        stage.world.restore(&saved);

        assert_eq!(stage.slide(boar, (9, 0)).pushed(), [cargo]);
        for (body, end) in [(boar, (3, 0)), (rider, (3, -10)), (cargo, (13, 0))] {
            stage.assert_at(body, end);
        }
    }
}

#[test]
fn a_new_body_in_a_pusher_s_slot_does_not_push() {
    let mut stage = stages().next().unwrap();
    let hero = stage.pusher(rect(0, 0, 10, 10), (0, 0));
    stage.world.remove(hero).unwrap();
    let next = stage.square(0, 0);
    assert_eq!(
        (next.index(), stage.world.body(next).unwrap().pushes()),
        (hero.index(), carom::Layers::NONE)
    );
}

#[test]
fn a_carried_rider_pushes_what_it_would_push_by_itself_and_is_scraped_off_by_the_rest() {
    for (pushes, shift) in [(true, 3), (false, 0)] {
        for mut stage in stages() {
            let lift = stage.solid(rect(0, 10, 64, 8));
            let hero =
                if pushes { stage.pusher(rect(0, 0, 10, 10), (0, 0)) } else { stage.square(0, 0) };
            let cargo = stage.square(10, -1);
            stage.settle(&[hero]);
            assert!(stage.carry(lift, (3, 0)).crushed.is_empty());
            stage.assert_at(cargo, (10 + shift, -1));
            let carried = stage.walk(hero, (0, -1)).carried();
            stage.frame.assert_vector(carried, (shift, 0));
        }
    }
}
