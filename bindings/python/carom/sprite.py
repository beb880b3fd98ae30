"""pygame's three sprite collision functions, with the same results, faster.

    import carom.sprite
    carom.sprite.install()

Results, their order and the order of kills are those of the installed pygame or pygame-ce. Where a
game's own code could change the answer (a `rect` property, a `collided` of its own), pygame's plain
loop runs instead.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import pygame.sprite

from carom import _native, _stock

__all__ = ["groupcollide", "install", "spritecollide", "spritecollideany", "uninstall"]

_A = TypeVar("_A")
_B = TypeVar("_B")

# After so many rows running in which reading the second group saved nothing, it is not read again.
_MOST_WASTED_READS = 6

_replaced: dict[str, object] = {}


def install() -> None:
    """Puts these functions into `pygame.sprite`. Names imported from it earlier do not change."""
    for function in (spritecollide, spritecollideany, groupcollide):
        _replaced.setdefault(function.__name__, getattr(pygame.sprite, function.__name__))
        setattr(pygame.sprite, function.__name__, function)


def uninstall() -> None:
    """Gives `pygame.sprite` its own functions back."""
    while _replaced:
        setattr(pygame.sprite, *_replaced.popitem())


def spritecollide(
    sprite: _A,
    group: Iterable[_B],
    dokill: bool,
    collided: Callable[[_A, _B], object] | None = None,
) -> list[_B]:
    """The sprites of `group` that collide with `sprite`. With `dokill`, they are killed."""
    kills_midway = dokill and _stock.KILLS_B_AT_ONCE
    members = _stock.members(group, collided, to_kill=kills_midway)
    hits: list[Any] | None = None
    if members is not None:
        hits = _stock.fast.hits(sprite, members, collided, False, not kills_midway)
    if hits is None or (kills_midway and not all(map(_stock.dies_quietly, hits))):
        hits = _stock.spritecollide(sprite, group, dokill, collided)
    elif dokill:
        for hit in hits:
            hit.kill()
    return hits


def spritecollideany(
    sprite: _A, group: Iterable[_B], collided: Callable[[_A, _B], object] | None = None
) -> _B | None:
    """The first sprite of `group` that collides with `sprite`, or `None`."""
    members = _stock.members(group, collided, to_kill=False)
    hits = None if members is None else _stock.fast.hits(sprite, members, collided, True, True)
    first: _B | None
    if hits is None:
        first = _stock.spritecollideany(sprite, group, collided)
    else:
        first = hits[0] if hits else None
    return first


def groupcollide(
    groupa: Iterable[_A],
    groupb: Iterable[_B],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[_A, _B], object] | None = None,
) -> dict[_A, list[_B]]:
    """Each sprite of `groupa` that collides, with the sprites of `groupb` that it collides with."""
    kills_a_midway = dokilla and _stock.KILLS_A_AT_ONCE
    sprites = _stock.members(groupa, collided, to_kill=kills_a_midway)
    # pygame's own loop calls whatever `spritecollide` its module has.
    if sprites is None or pygame.sprite.spritecollide not in (spritecollide, _stock.spritecollide):
        found: dict[Any, list[Any]] = _stock.groupcollide(
            groupa, groupb, dokilla, dokillb, collided
        )
        return found

    found = {}
    kills_b_midway = dokillb and _stock.KILLS_B_AT_ONCE
    index = None
    row = wasted_reads = 0
    while row < len(sprites):
        if index is None and wasted_reads < _MOST_WASTED_READS:
            members = _stock.members(groupb, collided, to_kill=dokillb)
            if members is not None:
                index = _stock.fast.index(members, collided, not kills_b_midway)
        start, hits = row, None
        if index is not None:
            row, hits = index.scan(sprites, start, None if dokillb or kills_a_midway else found)
            if row == len(sprites):
                break
        is_wasted = row == start and hits is None
        sprite = sprites[row]
        row += 1

        if hits is None:
            index, hits = None, spritecollide(sprite, groupb, dokillb, collided)
        elif dokillb and all(map(_stock.dies_quietly, hits)):
            for hit in hits:
                _kill(hit, groupb, index)
        elif kills_b_midway:
            # The game's own kill may change what the rest of this row finds.
            index, hits = None, _stock.spritecollide(sprite, groupb, dokillb, collided)
            is_wasted = row == start + 1
        elif dokillb:
            index = None
            for hit in hits:
                hit.kill()
        wasted_reads = wasted_reads + 1 if is_wasted else 0
        if hits:
            found[sprite] = hits
            if kills_a_midway:
                index = index if _stock.dies_quietly(sprite) else None
                _kill(sprite, groupb, index)

    if dokilla and not kills_a_midway:
        for sprite in found:
            sprite.kill()
    return found


def _kill(sprite: Any, group: Any, index: _native.GroupIndex | None) -> None:
    """Kills a sprite, and keeps the index of `group` in step."""
    if index is not None and any(home is group for home in sprite._Sprite__g):
        index.discard(sprite)
    sprite.kill()
