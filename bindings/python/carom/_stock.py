"""What the installed pygame does by itself, as against what a game has changed in it."""

from __future__ import annotations

from typing import Any

import pygame
import pygame.sprite

from carom import _native

spritecollide: Any = pygame.sprite.spritecollide
spritecollideany: Any = pygame.sprite.spritecollideany
groupcollide: Any = pygame.sprite.groupcollide


def _own(value: Any) -> Any:
    """`value` if it is a function as pygame wrote it, and not a game's replacement; else `None`."""
    scope = getattr(value, "__globals__", None)
    return value if scope is vars(pygame.sprite) else None


def _own_callable_class(value: Any) -> Any:
    return value if isinstance(value, type) and _own(vars(value).get("__call__")) else None


def _own_methods(name: str) -> frozenset[Any]:
    classes = (value for value in vars(pygame.sprite).values() if isinstance(value, type))
    return frozenset(_own(getattr(class_, name, None)) for class_ in classes) - {None}


def _own_properties() -> dict[property, str]:
    """pygame-ce's `Sprite.rect` and `Sprite.image`, each with the attribute that it returns."""
    properties = {}
    for name in ("rect", "image"):
        member, stored = vars(pygame.sprite.Sprite).get(name), f"_Sprite__{name}"
        getter = _own(member.fget) if isinstance(member, property) else None
        if isinstance(member, property) and getter and getter.__code__.co_names == (stored,):
            properties[member] = getter.__code__.co_names[0]
    return properties


def _kills_at_once() -> tuple[bool, bool]:
    """Whether a sprite of the first group dies before the loop goes on, and one of the second.

    pygame kills at once and pygame-ce after the loop, but that has changed between releases.
    """

    def saw_a_kill(dokilla: bool, dokillb: bool) -> bool:
        pair: Any = pygame.sprite.Group()
        lone: Any = pygame.sprite.Group()
        for group in (pair, pair, lone):
            sprite: Any = pygame.sprite.Sprite(group)
            sprite.rect = pygame.Rect(0, 0, 1, 1)
        sizes = []

        def collided(_left: object, _right: object) -> bool:
            sizes.append(len(pair))
            return True

        groups = (pair, lone) if dokilla else (lone, pair)
        groupcollide(*groups, dokilla, dokillb, collided)
        return 1 in sizes

    return saw_a_kill(True, False), saw_a_kill(False, True)


_SPRITES = _own_methods("sprites")
_ITER = _own_methods("__iter__")
_KILL = _own_methods("kill")
_REMOVE = _own_methods("remove_internal")

IS_UNCHANGED = all(map(_own, (spritecollide, spritecollideany, groupcollide)))
KILLS_A_AT_ONCE, KILLS_B_AT_ONCE = _kills_at_once() if IS_UNCHANGED else (True, True)

fast = _native.Pygame(
    pygame.Rect,
    getattr(pygame, "FRect", None),
    {
        "collide_rect": _own(pygame.sprite.collide_rect),
        "collide_rect_ratio": _own_callable_class(pygame.sprite.collide_rect_ratio),
        "collide_circle": _own(pygame.sprite.collide_circle),
        "collide_circle_ratio": _own_callable_class(pygame.sprite.collide_circle_ratio),
        "collide_mask": _own(pygame.sprite.collide_mask),
        "mask_type": pygame.mask.Mask,
        "surface_type": pygame.Surface,
        "properties": _own_properties(),
    },
)


def members(group: Any, collided: object, to_kill: object) -> list[Any] | None:
    """The sprites of a group, a list or a tuple; `None` if pygame must go through them itself."""
    if not IS_UNCHANGED or (collided is not None and not fast.knows(collided)):
        return None
    class_: Any = type(group)
    if class_ is list or class_ is tuple:
        # pygame calls `sprites()` on what it is to kill, or finds the dead in it again.
        return None if to_kill else list(group)
    if getattr(class_, "__iter__", None) not in _ITER:
        return None
    sprites = group.sprites
    return sprites() if getattr(sprites, "__func__", None) in _SPRITES else None


def dies_quietly(sprite: Any) -> bool:
    """Whether `sprite.kill()` only takes it out of its groups, and runs none of the game's code."""
    if getattr(getattr(sprite, "kill", None), "__func__", None) not in _KILL:
        return False
    groups = getattr(sprite, "_Sprite__g", None)
    if groups is None:
        return False
    for group in groups:
        if getattr(group.remove_internal, "__func__", None) not in _REMOVE:
            return False
    return getattr(sprite.remove_internal, "__func__", None) in _REMOVE
