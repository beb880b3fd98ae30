"""Reading and drawing pygame's pictures. Whoever has such a value has imported pygame already."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from carom import Drawing, Vec2

Pixels = tuple[int, int, bytes]
"""A width, a height, and each pixel's alpha, row by row."""

_Point = tuple[float, float]
_NEAR = 16384


def pixels_of_mask(mask: object) -> Pixels | None:
    """The pixels of a `pygame.Mask`; `None` for anything else."""
    pygame = sys.modules.get("pygame")
    if pygame is None or not isinstance(mask, pygame.mask.Mask):
        return None
    width, height = mask.get_size()
    if width == 0 or height == 0:
        return width, height, b""
    picture = mask.to_surface(setcolor=(0, 0, 0, 255), unsetcolor=(0, 0, 0, 0))
    return width, height, pygame.image.tobytes(picture, "RGBA")[3::4]


def pixels_of_surface(surface: object, threshold: int) -> Pixels | None:
    """The pixels that pygame counts as set in a `pygame.Surface`; `None` for anything else."""
    pygame = sys.modules.get("pygame")
    if pygame is None or not isinstance(surface, pygame.Surface):
        return None
    return pixels_of_mask(pygame.mask.from_surface(surface, threshold))


def paint(drawing: Drawing, surface: Any, offset: Vec2, scale: float) -> None:
    """Draws outlines and labels onto a surface."""
    pygame = sys.modules["pygame"]
    left, top = offset
    for outline in drawing.outlines:
        points = [((x - left) * scale, (y - top) * scale) for x, y in outline.points]
        if all(abs(x) < _NEAR and abs(y) < _NEAR for x, y in points):
            pygame.draw.lines(surface, outline.color, outline.closed, points)
            continue
        ends = points[1:] + points[:1] if outline.closed else points[1:]
        for start, end in zip(points, ends, strict=False):
            if line := _near_part(start, end):
                pygame.draw.line(surface, outline.color, *line)
    if labels := drawing.labels:
        pygame.font.init()
        font = pygame.font.Font(None, 16)
        for point, text in labels:
            x, y = (point - offset) * scale
            if abs(x) < _NEAR and abs(y) < _NEAR:
                picture = font.render(text, True, "white")
                surface.blit(picture, picture.get_rect(midbottom=(x, y)))


def _near_part(start: _Point, end: _Point) -> tuple[_Point, _Point] | None:
    """The part of a line that is near the surface, since pygame steps through all of its pixels."""
    first, last = 0.0, 1.0
    for origin, target in zip(start, end, strict=True):
        if origin != target:
            near, far = sorted((edge - origin) / (target - origin) for edge in (-_NEAR, _NEAR))
            first, last = max(first, near), min(last, far)
        elif abs(origin) > _NEAR:
            return None
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    ends = (x + dx * first, y + dy * first), (x + dx * last, y + dy * last)
    return ends if first <= last else None
