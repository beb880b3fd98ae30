"""What carom's arguments accept, for annotating a game's own code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeAlias

from carom._native import Body, Shape, Solids, Tile

__all__ = ["ArrayLike", "BodiesLike", "LayersLike", "ShapeLike", "TileLike", "VectorLike"]


class _Numbers(Protocol):
    def __iter__(self) -> Iterator[float]: ...


class _Box(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...


class _Sprite(Protocol):
    @property
    def rect(self) -> Any: ...


class _PygameMask(Protocol):
    def overlap_area(self, other: Any, offset: Any, /) -> int: ...


VectorLike: TypeAlias = _Numbers
"""Any pair of numbers: a tuple, a `Vec2`, a `pygame.Vector2`, a row of an array."""

ShapeLike: TypeAlias = (
    Shape | Body | _Numbers | tuple[VectorLike, VectorLike] | _Box | _Sprite | _PygameMask
)
"""A shape, a body as it is placed, a rect of any kind, a sprite with a `rect`, a `pygame.Mask`."""

ArrayLike: TypeAlias = Iterable[VectorLike] | Iterable[float]
"""An `(n, 2)` or flat array of any numeric type, or a sequence of pairs."""

LayersLike: TypeAlias = str | Solids | Iterable[str | Solids]
"""A layer's name, `SOLIDS`, or several of those."""

BodiesLike: TypeAlias = Body | Iterable[Body]
"""A body or several."""

TileLike: TypeAlias = Tile | ShapeLike | None
"""A tile, a shape for a tile of that one shape, or `None` for an empty cell."""
