import math
import pickle
import random

import pytest

from carom import SOLIDS, Capsule, Circle, Rect, World


@pytest.mark.parametrize(("mass", "expected"), [(6, [-6, 31]), (math.inf, [-7, 30])])
def test_an_overlap_is_split_by_inverse_mass(mass, expected):
    world = World()
    imp = world.add_actor(Circle(0, 0, 7))
    boss = world.add_actor(Circle(0, 0, 30), (30, 0), mass=mass)
    assert (imp.mass, boss.mass) == (1, mass)
    assert world.separate() == 1
    assert [imp.position.x, boss.position.x] == expected


def test_mass_is_settable_and_saved():
    world = World()
    body = world.add_actor(Circle(0, 0, 7))
    plain = world.checksum()
    body.mass = 6
    assert world.checksum() != plain
    saved = pickle.loads(pickle.dumps(world.snapshot()))
    body.mass = 2
    world.restore(saved)
    assert body.mass == 6


@pytest.mark.parametrize(
    ("mass", "error"),
    [
        (0, ValueError),
        (-1, ValueError),
        (math.nan, ValueError),
        ("6", TypeError),
        (None, TypeError),
    ],
)
def test_a_bad_mass_changes_nothing(mass, error):
    world = World()
    body = world.add_actor(Circle(0, 0, 7))
    before = world.checksum()
    with pytest.raises(error, match="mass"):
        body.mass = mass
    with pytest.raises(error, match="mass"):
        world.add_actor(Circle(0, 0, 7), layer="boss", blocked_by="door", pushes="imp", mass=mass)
    assert (world.checksum(), world.layers) == (before, ("default",))


def test_circles_that_block_each_other_part():
    world, rng = World(), random.Random(1)
    for _ in range(20):
        place = (rng.uniform(0, 10), rng.uniform(0, 10))
        world.add_actor(Circle(0, 0, 6), place, layer="enemy", blocked_by=[SOLIDS, "enemy"])
    assert any(world.separate("enemy") == 0 for _ in range(120))


def test_capsules_across_a_corridor_part():
    world = World()
    world.add_boundary(Rect(0, -1000, 100, 2000))
    for i in range(20):
        world.add_actor(Capsule((0, -10), (0, 10), 5), (5 + 90 * i / 19, 0), layer="enemy")
    assert any(world.separate("enemy") == 0 for _ in range(600))
    assert world.pairs() == []
