"""What arguments accept, and how bad ones are refused."""

import array
import inspect
import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy
import pytest

import carom
from carom import Circle, Mask, Polygon, Rect, World

BOX = Rect(0, 0, 10, 10)


@pytest.mark.parametrize(
    "point",
    [
        [3, 4.0],
        range(3, 5),
        (Fraction(3), Decimal(4)),
        numpy.array([3, 4], dtype="float32"),
        (numpy.int16(3), numpy.float16(4)),
        array.array("i", [3, 4]),
        SimpleNamespace(x=3, y=4),
    ],
)
def test_any_pair_of_numbers_is_a_point(point):
    assert World().add(BOX, position=point).position == (3, 4)


@pytest.mark.parametrize(
    "rect",
    [
        [1, 2, 3, 4],
        ((1, 2), [3, 4]),
        numpy.arange(1, 5),
        SimpleNamespace(x=1, y=2, width=3, height=4),
        SimpleNamespace(rect=(1, 2, 3, 4)),
    ],
)
def test_any_rect_is_a_shape(rect):
    assert World().add(rect).shape == Rect(1, 2, 3, 4)


def test_a_body_is_its_shape_as_placed():
    world = World()
    body = world.add(Rect(0, 0, 4, 3), position=(4, 2), angle=math.pi / 2)
    assert world.add(body).shape == Rect(1, 2, 3, 4)
    assert carom.raycast((0, 3), (9, 0), body).body is body


@pytest.mark.parametrize("dtype", ["f8", "f4", "f2", "g", ">f8", "i1", ">i2", "i4", "i8", "O"])
@pytest.mark.parametrize("layout", ["rows", "columns", "strided", "backwards"])
def test_arrays_of_any_type_and_stride(dtype, layout):
    expected = [(1, -2), (3, 4), (-5, 6)]
    xy = numpy.array(expected, dtype=dtype)
    xy = {
        "rows": xy,
        "columns": numpy.asfortranarray(xy),
        "strided": numpy.repeat(xy, 2, axis=1)[:, ::2],
        "backwards": xy[::-1].copy()[::-1],
    }[layout]
    world = World()
    bodies = [world.add(BOX) for _ in expected]
    world.set_positions(bodies, xy)
    assert world.positions(bodies) == Polygon(xy).points == expected


def test_flat_buffers_generators_and_nothing_at_all():
    world = World()
    bodies = [world.add(BOX), world.add(BOX)]
    world.set_positions(iter(bodies), array.array("H", [1, 2, 3, 65535]))
    assert world.positions(tuple(bodies)) == [(1, 2), (3, 65535)]
    world.move_many(bodies=numpy.array(bodies), deltas=((1, 0) for _ in bodies))
    for dtype in ("f8", "f4"):
        out = numpy.zeros((2, 2), dtype)
        assert world.positions(bodies, out=out) is out
        assert out.tolist() == [[2, 2], [4, 65535]]
    world.set_positions([], numpy.zeros((0, 2)))
    assert world.positions([]) == []


def test_alpha_from_arrays():
    alpha = numpy.array([[0, 200, 0], [255, 0, 0]])
    expected = Mask(3, 2).with_pixel((1, 0)).with_pixel((0, 1))
    for pixels in (alpha, alpha > 0, alpha.astype("f4"), numpy.asfortranarray(alpha, dtype="u1")):
        assert Mask.from_alpha(3, 2, pixels) == expected
    with pytest.raises(ValueError, match="rows first"):
        Mask.from_alpha(3, 2, alpha.T)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("Rect(0, 0, -1, 5)", ValueError, "width.*-1"),
        ("Rect(0, '1', 1, 5)", TypeError, "y must be a number.*'1'"),
        ("Circle(0, 0, 10**400)", ValueError, "radius"),
        ("Polygon([(0, 0), (1, None)])", TypeError, r"points\[1\]"),
        ("Polygon([(0, 0), (9, 9), (9, 0), (0, 9)])", ValueError, "cross"),
        ("Mask(-1, 2)", ValueError, "width"),
        ("Mask(10**6, 10**6)", ValueError, "16384"),
        ("Mask.from_alpha(2, 2, b'abc')", ValueError, "3"),
        ("Mask.from_alpha(1, 1, b'a', threshold=256)", ValueError, "threshold"),
        ("Mask.from_surface(7)", TypeError, "surface"),
        ("carom.overlaps(BOX, 'ab')", TypeError, "b must be a shape"),
        ("carom.overlaps((0, 0, -1, 1), BOX)", ValueError, "a: width"),
        ("carom.raycast((0, math.nan), (1, 0), BOX)", ValueError, "origin"),
        ("carom.sweep(BOX, (1e16, 0), BOX)", ValueError, "delta"),
        ("BOX.contains({1, 2})", TypeError, "point"),
        ("BOX.contains((1, 2, 3))", TypeError, "point"),
        ("BOX.clamped(Circle(0, 0, 9))", TypeError, "within"),
        ("world.add(BOX, layer=3)", TypeError, "layer"),
        ("world.add(BOX, layer='new', blocked_by='other', angle=math.inf)", ValueError, "angle"),
        (
            "world.add(BOX, layer='new', blocked_by=['other'], one_way=(0, 0))",
            ValueError,
            "one_way",
        ),
        ("world.add(BOX, layer='new', blocked_by=['other', 5])", TypeError, r"blocked_by\[1\]"),
        ("world.add(BOX, layer='new', blocked_by=map(str, range(63)))", ValueError, "64"),
        ("setattr(body, 'blocked_by', map(str, range(64)))", ValueError, "64"),
        ("world.watch('new', 'other', priority='high')", TypeError, "priority"),
        ("world.set_positions([body, body], [(1, 1), (math.nan, 0)])", ValueError, r"\[1\]"),
        ("world.set_positions([body], numpy.ones((1, 3)))", ValueError, r"xy.*\(n, 2\)"),
        ("world.set_positions([body], numpy.ones((2, 2)))", ValueError, "1 bodies but 2"),
        ("world.set_positions([body, None], numpy.ones((2, 2)))", TypeError, r"bodies\[1\]"),
        ("world.positions([body], out=numpy.ones((1, 2), int))", TypeError, "out"),
        ("world.raycast((0, 0), (1, 1), ignore=[stranger])", ValueError, "another world"),
        ("world.overlapping(stranger)", ValueError, "another world"),
        ("world.nearest((0, 0), within=-1)", ValueError, "within"),
        ("body.attach(stranger)", ValueError, "parent belongs to another world"),
        ("body.move_and_walk((1, 1), snap_distance=-1)", ValueError, "snap_distance"),
        ("body.move_and_walk((1, 1), up=None)", TypeError, "up"),
        ("body.move_and_slide((math.nan, 1))", ValueError, "delta"),
        ("world.restore(b'bytes')", TypeError, "snapshot"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, error, words):
    world = World()
    names = {"world": world, "body": world.add(BOX), "stranger": World().add(BOX)}
    names |= {"math": math, "Circle": Circle}
    before = world.checksum(), world.layers, world.bodies
    with pytest.raises(error, match=words):
        eval(call, globals() | names)
    assert (world.checksum(), world.layers, world.bodies) == before


def test_everything_public_has_a_docstring():
    for name in set(carom.__all__) - {"__version__", "EPSILON", "MAX_COORDINATE", "SOLIDS"}:
        thing = getattr(carom, name)
        assert thing.__doc__, name
        for member in vars(thing) if inspect.isclass(thing) else ():
            assert member.startswith("_") or getattr(thing, member).__doc__, (name, member)


def test_carom_needs_neither_pygame_nor_numpy(tmp_path):
    program = """
import sys
sys.modules.update(pygame=None, numpy=None)
import carom, carom.typing
assert carom.overlaps(carom.Circle(0, 0, 5), (0, 0, 1, 1))
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
