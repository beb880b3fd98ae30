"""Bodies that push, carry and ignore each other."""

import pickle

import pytest

from carom import SOLIDS, Circle, Rect, World

BOX = Rect(0, 0, 10, 10)


def crate(world, position):
    return world.add_actor(BOX, position, layer="crate", blocked_by=[SOLIDS, "crate"])


def test_a_hero_pushes_a_crate_as_far_as_the_wall():
    world = World()
    hero = world.add_actor(Rect(0, 0, 12, 16), pushes="crate")
    cargo = world.add_actor(Rect(20, 0, 16, 16), layer="crate")
    world.add_solid(Rect(40, -50, 4, 100))
    move = hero.move_and_slide((20, 0))
    assert (move.position, cargo.position, move.pushed) == ((12, 0), (4, 0), [cargo])
    assert (hero.pushes, hero.blocked_by) == (("crate",), (SOLIDS,))
    hero.pushes = None
    assert hero.move_and_slide((5, 0)).pushed == []


def test_blocks_that_move_as_one_carry_a_stack_and_push_what_is_ahead():
    world = World()
    blocks = [world.add_solid(Rect(x, 100, 32, 8)) for x in (-32, 0)]
    low, top, ahead = (crate(world, at) for at in [(-3, 90), (-3, 80), (32, 101)])
    for body in (low, top):
        body.move_and_walk((0, 1))
    carry = world.move_and_carry(blocks, (2, -1))
    assert (top.position, top.riding, carry.crushed) == ((-1, 79), low, [])
    assert [(it.actor, it.normal, it.velocity) for it in carry.pushed] == [(ahead, (1, 0), (2, -1))]
    assert [top.move_and_walk((0, -2)).carried for _ in range(2)] == [(2, -1), (0, 0)]


@pytest.mark.parametrize(("carries", "end"), [(True, 7), (False, 0)])
def test_an_actor_takes_its_rider_along_if_it_carries(carries, end):
    world = World()
    boar, rider = crate(world, (0, 0)), crate(world, (0, -10))
    boar.carries = carries
    rider.move_and_walk((0, 1))
    boar.move_and_slide((7, 0))
    assert rider.position.x == end


def test_a_rider_keeps_one_offset_in_pixels():
    world = World()
    lift, rider = world.add_solid(Rect(0, 10, 64, 8)), crate(world, (20.5, 0))
    rider.move_and_walk((0, 1))
    offsets = set()
    for _ in range(600):
        lift.move_and_carry((0.37, 0))
        offsets.add(rider.pixel_position - lift.pixel_position)
    assert offsets == {(21, 0)}


@pytest.mark.parametrize(("until_clear", "end"), [(True, 6), (False, -26)])
def test_a_bullet_ignores_its_shooter(until_clear, end):
    world = World()
    shooter, _ = (world.add(Circle(x, 0, 5), layer="ship") for x in (0, 30))
    bullet = world.add(Circle(0, 0, 1), blocked_by="ship")
    bullet.ignore(shooter, until_clear=until_clear)
    assert (shooter.ignored, world.pairs()) == ([bullet], [])
    assert [bullet.move_and_stop((x, 0)).position.x for x in (50, -50)] == [24, end]
    assert bullet.unignore(shooter) is not until_clear


def test_a_query_skips_a_dead_body_in_ignore_even_when_its_handle_is_given_out_again():
    world = World()
    saved = world.snapshot()
    dead = world.add(BOX)
    world.restore(saved)
    heir = world.add(BOX)
    assert world.overlapping(BOX, ignore=dead) == world.at_point((1, 1), ignore=[dead]) == [heir]


def test_a_pickled_snapshot_keeps_it_all():
    world = World()
    boar, hero = world.add_actor(BOX, pushes=["crate"], carries=True), world.add(BOX)
    boar.ignore(hero)
    other = World()
    other.restore(pickle.loads(pickle.dumps(world.snapshot())))
    boar, hero = other.bodies
    assert (boar.pushes, boar.carries, boar.ignored) == (("crate",), True, [hero])
    assert other.checksum() == world.checksum()


def test_errors_say_what_to_do():
    world = World()
    coin = world.add(BOX, (120, 90), layer="coin")
    with pytest.raises(TypeError, match=r"\(0, -1\) for a platform"):
        world.add_solid(BOX, one_way=True)
    with pytest.raises(TypeError, match=r"\(0, -1\) for a platform"):
        coin.one_way = True
    with pytest.raises(ValueError, match=r'layer "coin" at \(120.0, 90.0\): add it with add_solid'):
        coin.move_and_carry((1, 0))
    coin.remove()
    with pytest.raises(ValueError, match='removed from layer "coin"'):
        coin.move_and_stop((1, 0))
