"""Swept rotation."""

import math
import pickle

import pytest
from pytest import approx

import carom
from carom import Circle, Hitbox, Polygon, Rect, Vec2, World

TANK = Rect(-20, -10, 40, 20)
BLADE = Rect(0, -1, 40, 2)


def polar(distance, angle):
    return Vec2(distance * math.cos(angle), distance * math.sin(angle))


@pytest.mark.parametrize("call", ["turn_and_stop", "turn_and_slide"])
def test_a_tank_jams_in_a_corridor(call):
    world = World()
    walls = [world.add_solid(Rect(-100, y, 200, 16)) for y in (-32, 16)]
    tank = world.add_actor(TANK)
    turn = getattr(tank, call)(1)
    assert turn.angle == tank.angle == approx(0.33375, abs=1e-5)
    assert turn.remainder == approx(1 - turn.angle)
    assert turn.hits[0].body in walls and not (turn.started_inside or turn.stuck)
    assert repr(turn).startswith("Turn(angle=0.3337")


def test_a_slide_rises_off_the_floor():
    world = World()
    world.add_solid(Rect(-100, 10, 200, 16))
    turn = world.add_actor(TANK).turn_and_slide(angle=0.5)
    assert (turn.angle, turn.remainder, turn.hits[0].normal) == (0.5, 0, (0, -1))
    assert tuple(turn.position) == approx((0, -8.3643), abs=1e-4)


def test_a_sweep_turns_about_its_pivot():
    world = World()
    post = world.add(Circle(0, 0, 1), position=polar(30, 2) + Vec2(100, 0))
    fraction = (2 - math.asin(2 / 30)) / (2 * math.tau)
    blade = BLADE.translated((100, 0))
    hit = world.sweep(blade, (0, 0), turn=2 * math.tau, pivot=(100, 0))
    assert (hit.body, hit.fraction) == (post, approx(fraction))
    assert world.sweep_all(blade, (0, 0), turn=2 * math.tau, pivot=(100, 0)) == [hit]
    assert world.sweep(blade, (0, 0), turn=-1) is None
    placed = world.add(BLADE, position=(100, 0))
    assert carom.sweep(placed, (0, 0), post, turn=2 * math.tau).fraction == approx(fraction)


def test_turning_solids_carry_and_push():
    world = World()
    plank = world.add_solid(Rect(-60, 0, 120, 8), one_way=(0, -1))
    diamond = world.add_actor(Polygon([(0, 0), (-5, -5), (0, -10), (5, -5)]), position=(40, 0))
    diamond.move_and_walk((0, 1))
    ball = world.add_actor(Circle(0, 0, 5), position=(55, -5))
    (push,) = plank.move_and_carry((0, 0), -0.1).pushed
    assert tuple(diamond.position) == approx((39.800, -3.993), abs=1e-3)
    assert push.actor is ball and push.velocity.dot(push.normal) == approx(5.5, abs=0.1)

    weight = world.add_solid(Circle(0, 0, 1), position=(0, 100))
    world.move_and_carry([plank, weight], (0, 0), turn=0.1)
    assert tuple(diamond.position) == approx((40, 0), abs=1e-6)
    assert tuple(weight.position) == approx(tuple(polar(100, math.pi / 2 + 0.1)))


@pytest.mark.parametrize("swept", [True, False])
def test_a_sword_strikes_along_its_arc(swept):
    world = World()
    targets = [world.add(Circle(0, 0, 1), polar(30, math.pi * i / 36)) for i in range(1, 36)]
    for target in targets:
        target.set_hurtbox(target.shape)
    sword = world.add(BLADE)
    sword.set_hitbox(Hitbox(BLADE, trail=not swept))
    assert world.end_frame() == []
    if swept:
        sword.turn_and_stop(math.pi)
    else:
        sword.angle = math.pi
    assert [event.victim for event in world.end_frame()] == targets


def test_a_child_turns_with_its_parent_after_a_restore():
    world = World()
    hub = world.add(Circle(0, 0, 1))
    arm, label = (world.add(Circle(0, 0, 1), position=(10, 0)) for _ in range(2))
    arm.attach(hub, turns=True)
    label.attach(hub)
    saved = pickle.dumps(world.snapshot())
    arm.detach()
    world.restore(pickle.loads(saved))
    hub.turn_and_stop(math.pi / 2)
    assert (arm.position, arm.angle) == ((0, 10), math.pi / 2)
    assert (label.position, label.angle) == ((10, 0), 0)


@pytest.mark.parametrize(
    "turn, error", [(math.nan, ValueError), (65 * math.tau, ValueError), ("1", TypeError)]
)
def test_a_bad_turn_changes_nothing(turn, error):
    world = World()
    solid = world.add_solid(TANK)
    before = world.checksum()
    for call in [
        lambda: solid.turn_and_stop(turn),
        lambda: solid.turn_and_slide(turn),
        lambda: solid.move_and_carry((1, 0), turn),
        lambda: world.move_and_carry([solid], (1, 0), turn),
        lambda: world.sweep(TANK, (1, 0), turn=turn),
        lambda: carom.sweep(TANK, (1, 0), TANK, turn),
    ]:
        with pytest.raises(error, match=r"angle|turn"):
            call()
    assert world.checksum() == before
