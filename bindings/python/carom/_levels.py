"""The parts of a loaded level that are plain Python."""

from __future__ import annotations

from collections.abc import ItemsView, KeysView, ValuesView
from typing import Any

from carom._vec2 import Vec2


class SolidWarning(UserWarning):
    """The loader guessed what is solid, or found nothing solid. The argument `solid` says it."""


class LevelPoint(Vec2):
    """An LDtk point: its place in the world.

    It also reads and compares as the dict of its cell in the level, `{"cx": column, "cy": row}`.
    """

    _cell: dict[str, int]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {"x": self.x, "y": self.y, **self._cell}[key]
        return super().__getitem__(key)

    def __contains__(self, key: object) -> bool:
        return key in self._cell if isinstance(key, str) else super().__contains__(key)

    def __eq__(self, other: object) -> bool:
        return self._cell == other if isinstance(other, dict) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return self._cell != other if isinstance(other, dict) else super().__ne__(other)

    def __hash__(self) -> int:
        return super().__hash__()

    def get(self, key: str, default: Any = None) -> Any:
        return self._cell.get(key, default)

    def keys(self) -> KeysView[str]:
        return self._cell.keys()

    def values(self) -> ValuesView[int]:
        return self._cell.values()

    def items(self) -> ItemsView[str, int]:
        return self._cell.items()


def level_point(place: Vec2, cx: int, cy: int) -> LevelPoint:
    point = LevelPoint(*place)
    point._cell = {"cx": cx, "cy": cy}
    return point


SolidWarning.__module__ = "carom"
