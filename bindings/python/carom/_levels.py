"""The parts of a loaded level that are plain Python."""

from __future__ import annotations

from typing import Any

from carom._vec2 import Vec2


class SolidWarning(UserWarning):
    """The loader guessed what is solid, or found nothing solid. The argument `solid` says it."""


class LevelPoint(Vec2):
    """An LDtk point: its place in the world. `["cx"]` and `["cy"]` give its cell in the level."""

    _cell: dict[str, int]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {"x": self.x, "y": self.y, **self._cell}[key]
        return super().__getitem__(key)


def level_point(place: Vec2, cx: int, cy: int) -> LevelPoint:
    point = LevelPoint(*place)
    point._cell = {"cx": cx, "cy": cy}
    return point


SolidWarning.__module__ = "carom"
