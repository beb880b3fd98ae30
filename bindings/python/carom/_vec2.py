"""The point and vector type."""

from __future__ import annotations

import math
from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

from carom import _native


class Vec2(NamedTuple):
    """A point or a vector: a tuple that adds and scales. The y axis points down."""

    x: float
    y: float

    def __add__(self, other: Iterable[float]) -> Vec2:  # type: ignore[override]
        try:
            x, y = other
            return Vec2(self.x + x, self.y + y)
        except (TypeError, ValueError):
            raise _not_a_pair(other) from None

    def __radd__(self, other: Iterable[float]) -> Vec2:
        return self + other

    def __sub__(self, other: Iterable[float]) -> Vec2:
        try:
            x, y = other
            return Vec2(self.x - x, self.y - y)
        except (TypeError, ValueError):
            raise _not_a_pair(other) from None

    def __rsub__(self, other: Iterable[float]) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        if not isinstance(factor, (float, int, Real)):
            raise TypeError(f"a Vec2 is scaled by a number, not by {factor!r}")
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        # Subtracting from zero keeps -0.0 out of the result.
        return Vec2(0.0 - self.x, 0.0 - self.y)

    def __abs__(self) -> float:
        return self.length()

    def __repr__(self) -> str:
        return f"Vec2({self.x!r}, {self.y!r})"

    def dot(self, other: Iterable[float]) -> float:
        """The dot product."""
        x, y = other
        return self.x * x + self.y * y

    def cross(self, other: Iterable[float]) -> float:
        """The cross product: positive when `other` lies clockwise of this vector on the screen."""
        x, y = other
        return self.x * y - self.y * x

    def length(self) -> float:
        """The length."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> Vec2 | None:
        """The unit vector in this direction, or `None` for a zero vector."""
        return _native._normalized(self)

    def rotated(self, angle: float) -> Vec2:
        """This vector turned by `angle` radians, x toward y. Quarter turns are exact."""
        return _native._rotated(self, angle)


Vec2.__module__ = "carom"


# Returning NotImplemented would let Python join or repeat the tuple instead.
def _not_a_pair(value: object) -> TypeError:
    return TypeError(f"a Vec2 adds to a pair of numbers, not to {value!r}")
