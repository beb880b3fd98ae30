//! Boxes that follow an animation.

use carom::{Animation, BoxSet, Frame, Handle, Hitbox, Polygon, World};

use crate::{assert_refused, body_at, rect, strike_ticks, victim_at};

fn boxer() -> (World, Handle) {
    let (rest, hit) = (Frame::new, |ticks| Frame::new(ticks).hitbox(rect(10, 0, 10, 4)));
    let second = Hitbox::new(rect(10, 0, 10, 4)).with_group(1);
    let set = BoxSet::new([
        Animation::new("idle", [rest(2), rest(1)]).looping(),
        Animation::new("jab", [rest(2), hit(1), hit(2), rest(1)]).then("idle"),
        Animation::new("flurry", [hit(2), rest(1)]).looping(),
        Animation::new("one-two", [hit(2), rest(2).hitbox(second)]),
        Animation::new("lunge", [hit(2)]).then("hold"),
        Animation::new("hold", [hit(1)]),
    ]);
    let mut world = World::new();
    let boxer = body_at(&mut world, 0, 0);
    victim_at(&mut world, 15, 0);
    world.set_box_set(boxer, &set.unwrap()).unwrap();
    (world, boxer)
}

/// Each tick's state and frame, with a `!` where the state has finished.
fn film(world: &mut World, body: Handle, ticks: usize) -> String {
    let tick = |_| {
        world.end_frame();
        let fighter = world.body(body).unwrap().fighter();
        let mark = if fighter.finished() { "!" } else { "" };
        format!("{}{}{mark}", &fighter.state().unwrap()[..1], fighter.frame())
    };
    (0..ticks).map(tick).collect::<Vec<_>>().join(" ")
}

#[test]
fn frames_last_their_ticks_and_then_loop_give_way_or_hold() {
    let (mut world, boxer) = boxer();
    assert_eq!(film(&mut world, boxer, 5), "i0 i0 i1 i0 i0");
    world.play(boxer, "jab").unwrap();
    assert_eq!(film(&mut world, boxer, 9), "j0 j0 j1 j2 j2 j3! i0 i0 i1");
    world.play(boxer, "one-two").unwrap();
    assert_eq!(film(&mut world, boxer, 1), "o0");
    world.set_paused(boxer, true).unwrap();
    assert_eq!(film(&mut world, boxer, 3), "o0 o0 o0");
    world.set_paused(boxer, false).unwrap();
    assert_eq!(film(&mut world, boxer, 5), "o0 o1 o1! o1! o1!");
}

#[test]
fn an_attack_spans_frames_and_ends_at_a_gap_a_new_group_or_a_new_state() {
    for (state, expected) in
        [("jab", &[2][..]), ("flurry", &[0, 3, 6]), ("one-two", &[0, 2]), ("lunge", &[0, 2])]
    {
        let (mut world, boxer) = boxer();
        world.play(boxer, state).unwrap();
        assert_eq!(strike_ticks(&mut world, 8, |_, _| ()), expected, "{state}");
    }
}

#[test]
fn play_may_be_called_on_every_tick_and_replay_starts_again() {
    let (mut world, boxer) = boxer();
    assert_eq!(strike_ticks(&mut world, 4, |world, _| world.play(boxer, "hold").unwrap()), [0]);
    assert_eq!(
        strike_ticks(&mut world, 2, |world, _| world.replay(boxer, "hold").unwrap()),
        [0, 1]
    );
}

#[test]
fn a_game_can_drive_the_frames_itself() {
    let (mut world, boxer) = boxer();
    let ticks = strike_ticks(&mut world, 40, |world, tick| {
        world.play(boxer, "jab").unwrap();
        if tick % 5 == 0 {
            world.set_frame(boxer, tick as usize / 5 % 4).unwrap();
        }
    });
    assert_eq!(ticks, [5, 25]);
}

#[test]
fn a_runner_that_slides_passes_under_a_spike_and_an_upright_one_does_not() {
    let set = BoxSet::new([
        Animation::new("run", [Frame::new(1).hurtbox(rect(0, -30, 12, 40))]).looping(),
        Animation::new("slide", [Frame::new(1).hurtbox(rect(0, -5, 24, 15))]).looping(),
    ]);
    for (state, speed) in [("run", 4), ("run", 400), ("slide", 4), ("slide", 400)] {
        let mut world = World::new();
        let (runner, spike) = (body_at(&mut world, 0, 0), body_at(&mut world, 100, -40));
        world.set_hitbox(spike, Polygon::new([(0, 0), (10, 0), (5, 35)]).unwrap()).unwrap();
        world.set_box_set(runner, set.as_ref().unwrap()).unwrap();
        world.play(runner, state).unwrap();
        let run = |world: &mut World, _| _ = world.move_and_stop(runner, (speed, 0)).unwrap();
        assert_eq!(strike_ticks(&mut world, 50, run).len(), usize::from(state == "run"));
    }
}

#[test]
fn faults_name_the_state_and_the_frame() {
    let state = |name: &str, ticks| Animation::new(name, [Frame::new(1), Frame::new(ticks)]);
    assert_refused(BoxSet::new([]), "one state or more");
    assert_refused(BoxSet::new([Animation::new("a", [])]), "state \"a\": it has no frames");
    assert_refused(BoxSet::new([state("a", 0)]), "state \"a\": frame 1: ticks");
    assert_refused(BoxSet::new([state("a", 1), state("a", 1)]), "two states are named \"a\"");
    assert_refused(
        BoxSet::new([state("a", 1).then("b")]),
        "no state \"b\"; the states are [\"a\"]",
    );

    let (mut world, boxer) = boxer();
    assert_refused(world.play(boxer, "kick"), "no state \"kick\"");
    assert_refused(world.set_frame(boxer, 2), "less than 2 in state \"idle\", but is 2");
    assert_eq!(film(&mut world, boxer, 3), "i0 i0 i1");
}
