"""Sight and free space."""

import math
from array import array

import pytest

from carom import SOLIDS, Circle, Polygon, Rect, TileMap, World


def world_with(*solids):
    world = World()
    for solid in solids:
        world.add_solid(solid)
    return world


@pytest.mark.parametrize(
    ("one_way", "up", "down"), [("solid", 2, 2), ("facing", 0, 2), ("skip", 0, None)]
)
def test_one_way_lets_rays_and_sweeps_pass_a_platform(one_way, up, down):
    world = world_with(TileMap.from_rows(["#", ".", "-", "."]))
    for y, delta, row in [(60, (0, -60), up), (24, (0, 60), down)]:
        for hit in [
            world.raycast((8, y), delta, one_way=one_way),
            world.sweep(Circle(8, y, 1), delta, one_way=one_way),
            *world.raycast_all((8, y), delta, one_way=one_way),
            *world.sweep_all(Circle(8, y, 1), delta, one_way=one_way),
        ]:
            assert (hit and hit.cell[1]) == row
        [fraction] = world.raycast_many([(8, y)], [delta], one_way=one_way)
        assert math.isinf(fraction) == (row is None)


def test_many_rays_fill_a_list_or_a_buffer():
    world = world_with(Rect(50, -10, 10, 20))
    origins, deltas = array("d", [0] * 4), [(100, 0), (0, 100)]
    assert world.raycast_many(origins, deltas) == [0.5, math.inf]
    assert world.raycast_many([], []) == []
    for out in [array("d", [7, 7]), array("f", [7, 7])]:
        assert world.raycast_many(origins, deltas, SOLIDS, out) is out
        assert list(out) == [0.5, math.inf]
    short = array("d", [7])
    with pytest.raises(ValueError, match=r"out must have the shape \(2\)"):
        world.raycast_many(origins, deltas, out=short)
    assert list(short) == [7]


def test_visibility_is_blocked_by_solids_and_makes_a_polygon():
    world = world_with(Rect(50, -10, 10, 20))
    smoke = world.add(Circle(0, 0, 5), layer="smoke")
    outline = world.visibility((0, 0), 100)
    assert (50, 10) in outline
    assert min(math.dist(corner, (98.058, -19.612)) for corner in outline) < 1e-3
    assert Polygon(outline).contains((40, 0))
    assert not Polygon(outline).contains((70, 0))
    assert world.visibility((0, 0), 100, layers=None) == []
    assert world.visibility((0, 0), 100, layers=[SOLIDS, "smoke"], ignore=smoke) == outline
    assert world.visibility((0, 0), 100, fov=0) == [(0, 0), (50, 0)]


def test_a_free_spot_is_a_position_for_a_shape_or_a_body():
    world = world_with(Rect(0, 0, 100, 100))
    item = world.add(Rect(0, 0, 10, 10), position=(500, 500))
    assert world.free_spot((0, 0, 10, 10), (40, 45)) == (-10, 45)
    assert world.free_spot(item, (40, 45)) == (-10, 45)
    assert world.free_spot(item, (40, 45), within=30) is None


def test_occupancy_has_a_pixel_for_each_cell():
    world = world_with(Rect(16, 0, 16, 16))
    for shape, row in [(None, [0, 1, 0, 0]), (Circle(0, 0, 9), [1, 1, 1, 0])]:
        mask = world.occupancy((0, 0, 64, 16), 16, shape)
        assert (mask.width, mask.height) == (4, 1)
        assert [mask.get((x, 0)) for x in range(4)] == row


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.visibility((0, 0), math.inf), "radius"),
        (lambda world: world.visibility((0, 0), 9, fov=90), "fov must be in radians"),
        (lambda world: world.raycast((0, 0), (1, 0), one_way="up"), '"facing" or "skip"'),
        (lambda world: world.raycast_many([(0, 0)], []), "1 origins and 0 deltas"),
        (lambda world: world.free_spot(Circle(0, 0, 1), (0, 0), -1), "within"),
        (lambda world: world.occupancy((0, 0, 1e9, 1e9), 1), "16384 cells a side"),
        (lambda world: world.occupancy((0, 0, 9, 9), 0), "cell_size"),
    ],
)
def test_bad_values_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(World())
