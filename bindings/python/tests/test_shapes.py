import copy
import math
import pickle

import pytest

import carom
from carom import Boundary, Capsule, Circle, Mask, Polygon, Rect, Segment, Tile, TileMap, Vec2

PLAIN = [
    Rect(1, 2, 3, 4),
    Circle(1, 2, 3),
    Segment((0, 0), (3, 4)),
    Capsule((0, 0), (3, 4), 1),
    Polygon([(0, 0), (20, 0), (5, 5), (0, 20)]),
    Polygon([(0, 0), (20, 0), (0, 20)]).inflated(2),
    Boundary((0, 0, 80, 60)),
]
SHAPES = [*PLAIN, Mask.full(70, 3), TileMap.from_rows(["..--..", "/####\\"], size=16)]


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_shapes_are_values(shape):
    for twin in (pickle.loads(pickle.dumps(shape)), copy.deepcopy(shape), shape.translated((0, 0))):
        assert type(twin) is type(shape)
        assert twin == shape
        assert hash(twin) == hash(shape)
    assert carom.Shape.from_bytes(bytearray(shape.to_bytes())) == shape
    assert shape != shape.translated((1, 0))
    assert shape != "a shape"
    with pytest.raises(AttributeError):
        shape.bounds = Rect(0, 0, 1, 1)


@pytest.mark.parametrize("shape", PLAIN, ids=repr)
def test_a_repr_makes_the_shape_again(shape):
    assert eval(repr(shape)) == shape


def test_a_rect_names_its_edges_and_unpacks():
    rect = Rect.from_center((10, 20), (4, 6))
    assert (rect.left, rect.top, rect.right, rect.bottom) == (8, 17, 12, 23)
    assert tuple(rect) == (rect.x, rect.y, rect.width, rect.height) == (8, 17, 4, 6)
    assert (rect.center, rect.size, rect[-1], rect[:2]) == ((10, 20), (4, 6), 6, (8, 17))
    assert rect.clamped((0, 0, 10, 10)) == Rect(6, 4, 4, 6)


def test_transforms_give_the_right_class():
    rect = Rect(0, 0, 8, 4)
    assert rect.rotated(math.pi / 2) == Rect(-4, 0, 4, 8)
    assert isinstance(rect.rotated(0.3), Polygon)
    assert rect.flipped(x=True) == Rect(-8, 0, 8, 4)
    assert rect.flipped(y=True) == Rect(0, -4, 8, 4)
    assert rect.at((1, 1), angle=math.pi) == Rect(-7, -3, 8, 4)
    assert Segment((0, 0), (1, 0)).inflated(2) == Capsule((0, 0), (1, 0), 2)
    assert rect.contains((0, 0))
    assert not rect.contains((8, 0))


def test_a_vec2_is_a_tuple_that_adds_and_scales():
    point = Rect(0, 0, 6, 8).center
    assert isinstance(point, Vec2)
    assert point == (point.x, point.y) == (3, 4)
    assert hash(point) == hash((3, 4))
    one = (1, 1)
    assert point + one == one + point == Vec2(4, 5)
    assert (point - one, one - point, -point) == ((2, 3), (-2, -3), (-3, -4))
    assert point * 2 == 2 * point == point / 0.5 == (6, 8)
    assert (point.length(), point.dot(one), point.cross(one)) == (5, 7, -1)
    assert (point.normalized(), point.rotated(math.pi / 2)) == ((0.6, 0.8), (-4, 3))
    assert type(pickle.loads(pickle.dumps(point))) is Vec2
    for bad in (1, (1, 2, 3), "ab"):
        with pytest.raises(TypeError):
            point + bad
    with pytest.raises(TypeError):
        point * point


def test_two_shapes():
    box, floor = Rect(0, 90, 10, 10), Rect(-50, 100, 200, 10)
    assert not carom.overlaps(box, floor)
    assert carom.contact(box, floor) is None
    assert carom.distance(a=Circle(0, 0, 5), b=Circle(13, 0, 5)) == 3
    found = carom.contact(Circle(20, 17, 5), (0, 20, 40, 10))
    assert (found.normal * found.depth, found.point.x) == ((0, -2), 20)
    assert carom.sweep(box, (30, 0), floor) is None
    hit = carom.sweep(a=box, delta=(0, 5), b=floor)
    assert (hit.fraction, hit.normal, hit.started_inside, hit.body) == (0, (0, -1), False, None)
    assert hit == carom.sweep(box, (0, 5), floor)
    assert carom.raycast(origin=(0, 0), delta=(0, 200), b=floor).point == (0, 100)
    assert carom.sweep_both((0, 0, 10, 10), (100, 0), (90, 0, 10, 10), (-100, 0)).fraction == 0.4
    assert carom.rebound((1, 0), (0, 0), (-1, 0)) == ((0, 0), (1, 0))
    wall = carom.rebound((2, 1), (0, 0), (-1, 0), masses=(1, math.inf), restitution=0.5)
    assert wall == ((-1, 1), (0, 0))
    assert carom.push_apart((0, 0, 9, 9), (5, 0, 9, 9), masses=(3, 1)) == ((-1, 0), (3, 0))


def test_tile_maps_are_edited_into_new_ones():
    ledge = Tile(Rect(0, 0, 8, 2)).one_way((0, -1))
    empty = TileMap((8, 4))
    tiles = empty.with_tiles({(0, 0): Tile.full(), (-1, 2): ledge}).with_tile((3, 0), (0, 0, 1, 1))
    assert (empty.count, tiles.count, tiles.cell_size) == (0, 3, (8, 4))
    assert tiles.cell_at((-0.5, 9)) == (-1, 2)
    assert tiles.get((-1, 2)) == ledge == pickle.loads(pickle.dumps(ledge))
    assert TileMap((8, 4), tiles.cells()) == tiles
    assert tiles.with_tile((0, 0), None).get((0, 0)) is None
    assert (ledge + Tile.full()).shapes(8) == [
        (Rect(0, 0, 8, 2), (0, -1)),
        (Rect(0, 0, 8, 8), None),
    ]
    assert TileMap.from_rows("#.\n.#") == TileMap.from_rows(["#.", ".#"], size=(16, 16))
    assert carom.raycast((4, -9), (0, 20), tiles).cell == (0, 0)


def test_masks():
    strip, block = Mask.full(70, 1), Mask.full(8, 8)
    assert strip.erased(Mask.full(3, 1).translated((-2, 0))).count == 69
    assert strip.count == 70
    other = Mask.full(4, 4).translated((6, 5))
    assert (block.overlap_area(other), block.overlap_point(other)) == (6, (6, 5))
    assert block.overlap_bounds(other) == block.overlap_mask(other).bounds == Rect(6, 5, 2, 3)
    dots = Mask(5, 2).with_pixel((0, 0)).filled((3, 0, 2, 2))
    assert [part.count for part in dots.parts()] == [1, 4]
    assert dots.mirrored(x=True).get((4, 0))
    assert not dots.mirrored(x=True).get((4, 1))
    assert (dots.scaled(2).count, dots.cropped(3, 0, 1, 2).count) == (20, 2)
    assert [frame.count for frame in dots.frames(2, 2)] == [1, 2]
    assert block.outline().bounds == block.convex_hull().bounds == Rect(0, 0, 8, 8)
    assert (block.centroid, block.with_smoothing(3).smoothing) == ((4, 4), 3)
    assert Mask.from_alpha(3, 1, bytes([127, 128, 255])).count == 2
    assert Mask.from_alpha(3, 1, [127, 128, 255], threshold=200).count == 1
    rgba = bytes([9, 9, 9, 0, 1, 2, 3, 255])
    assert Mask.from_rgba(2, 1, rgba) == Mask.from_color_key(2, 1, rgba, (9, 9, 9))
    assert Mask.from_shape(Rect(2, 3, 4, 4)).origin == (2, 3)
