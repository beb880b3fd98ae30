"""One body on steps, slopes and floors."""

import math

import pytest

from carom import Capsule, Circle, Polygon, Rect, TileMap, World

WALKERS = [Rect(-5, -20, 10, 20), Capsule((0, -6), (0, -14), 6), Circle(0, -6, 6)]


@pytest.mark.parametrize("shape", WALKERS)
@pytest.mark.parametrize("obstacle", [Capsule((32, 98), (400, 98), 2), Circle(31, 100, 1)])
def test_a_kerb_or_a_pebble_is_stepped_over(shape, obstacle):
    world = World()
    world.add_solid(Rect(-100, 100, 600, 10))
    world.add_solid(obstacle)
    hero, fall = world.add_actor(shape, position=(0, 100)), 0
    for _ in range(50):
        velocity = (2, fall + 0.5)
        fall = hero.move_and_walk(velocity, step_height=8).adjust(velocity).y
    assert hero.position.x == pytest.approx(100)


@pytest.mark.parametrize("shape", WALKERS)
@pytest.mark.parametrize("run", [3, -3])
def test_constant_speed_is_measured_along_the_slope(shape, run):
    world = World()
    world.add_solid(Polygon([(-100, 100), (100, -100), (100, 100)]))
    hero = world.add_actor(shape, position=(0, -20))
    start = hero.move_and_walk((0, 40)).position
    move = hero.move_and_walk((run, 0.5), constant_speed=True)
    assert move.on_floor
    assert math.dist(start, move.position) == pytest.approx(3)


def test_a_ball_comes_to_rest():
    world = World()
    world.add_solid(Rect(-100, 100, 200, 10))
    ball, fall = world.add(Circle(0, 0, 5)), 0
    for _ in range(600):
        velocity = (0, fall + 0.5)
        move = ball.move_and_bounce(velocity, 0.8, rest_speed=1)
        fall = move.adjust(velocity).y
    assert (ball.position, fall, move.on_floor) == ((0, 95), 0, True)
    with pytest.raises(ValueError, match="rest_speed"):
        ball.move_and_bounce((0, 1), rest_speed=-1)
    with pytest.raises(TypeError, match="rest_speed"):
        ball.move_and_bounce((0, 1), rest_speed="slow")


def test_the_floor_is_the_cell_under_most_of_the_feet():
    world = World()
    world.add_solid(TileMap.from_rows(["####"], size=16))
    hero = world.add_actor(WALKERS[0], position=(20.5, 0))
    assert hero.move_and_walk((0, 1)).floor.cell == (1, 0)


def test_a_body_that_stands_up_through_a_roof_stays_below_it():
    world = World()
    world.add_solid(Rect(-100, 100, 200, 10))
    world.add_solid(Rect(-100, 92, 200, 1))
    hero = world.add_actor(Rect(-5, -6, 10, 6), position=(0, 100))
    hero.shape = WALKERS[0]
    assert hero.move_and_walk((0, 1)).stuck
    assert hero.position == (0, 100)
