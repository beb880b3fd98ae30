"""Garbage collection, code that re-enters a world, and memory over a long run."""

import gc
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import carom
from carom import Rect, World

BOX = Rect(0, 0, 10, 10)


class Sprite:
    pass


@pytest.mark.parametrize(
    "keepsake",
    [
        "body",
        "world",
        "world.snapshot()",
        "world.end_frame()",
        "world.raycast((-5, 5), (50, 0))",
        "world.add(BOX, position=(-20, 0)).move_and_slide((50, 0))",
        "world.add_solid(BOX, position=(-20, 0)).move_and_carry((15, 0))",
        "world.first_impact([world.add(BOX, position=(-20, 0))], [(50, 0)])",
        "carom.Drawing().world(world)",
        "carom.Drawing().world(world).outlines",
    ],
)
def test_a_sprite_that_holds_its_body_is_collected(keepsake):
    world, sprite = World(), Sprite()
    world.watch("default")
    body = world.add_solid(BOX, data=sprite)
    world.add_actor(BOX, position=(-10, 0))
    world.add(BOX)
    sprite.keepsake = eval(keepsake, {"carom": carom, "BOX": BOX, "world": world, "body": body})
    watchers = weakref.ref(sprite), weakref.ref(world)
    del world, sprite, body
    gc.collect()
    assert [watcher() for watcher in watchers] == [None, None]


@pytest.mark.parametrize("watching", [False, True])
def test_a_world_lets_go_of_a_removed_body(watching):
    world = World()
    if watching:
        world.watch("default")
    body = world.add(BOX, data=Sprite())
    sprite = weakref.ref(body.data)
    body.remove()
    del body
    if watching:
        world.end_frame()
    assert sprite() is None


def test_finalizers_may_use_the_world():
    world, outcomes = World(), []
    world.watch("default")

    class Meddler:
        def __del__(self):
            world.add(BOX).remove()
            outcomes.append(len(world.overlapping(BOX)))

    body = world.add(BOX, data=Meddler())
    body.data = None
    saved = world.snapshot()
    body.data = Meddler()
    world.add(BOX, data=Meddler())
    world.restore(saved)
    world.add(BOX, data=Meddler()).remove()
    world.end_frame()
    assert outcomes == [1] * 4

    thresholds = gc.get_threshold()
    gc.set_threshold(1)
    try:
        for _ in range(50):
            meddler = Meddler()
            meddler.itself = meddler
            del meddler
            other = world.add(BOX)
            assert world.pairs() == [(body, other)]
            world.restore(world.snapshot())
            other.remove()
            world.end_frame()
    finally:
        gc.set_threshold(*thresholds)
    gc.collect()
    assert len(outcomes) == 54


def test_an_argument_that_removes_the_body_while_it_is_read():
    world = World()

    class Trap:
        def __float__(self):
            body.remove()
            world.add(BOX)
            return 1.0

    def then_remove():
        yield body
        float(Trap())

    for call in (
        lambda body: body.move_and_slide((Trap(), 0)),
        lambda body: world.set_positions([body], [(Trap(), 0)]),
        lambda _: world.set_positions(then_remove(), [(1, 0)]),
    ):
        body = world.add(BOX)
        with pytest.raises(ValueError, match="dead"):
            call(body)
    assert set(world.positions(world.bodies)) == {(0, 0)}


def test_threads_share_a_world():
    world = World()

    def walk(_):
        body = world.add(BOX)
        for _ in range(2000):
            body.move_and_slide((1, 0))
        return body.position

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(walk, range(4))) == [(2000, 0)] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_flat():
    frames = os.environ.get("CAROM_SOAK_FRAMES", "20000")
    subprocess.run([sys.executable, Path(__file__).with_name("soak.py"), frames], check=True)
