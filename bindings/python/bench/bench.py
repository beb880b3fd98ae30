"""carom against pygame-ce and pymunk, in one run. `cargo xtask bench-python [NAME...]` runs it."""

import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pygame
from crowd import CaromCrowd, PymunkCrowd, make_frames
from dungeon import make_rays, make_rows

import carom.sprite

Run = Callable[[], object]
SECONDS_PER_SIDE = 0.6
ROUNDS = 3


def race(*runs: Run) -> list[float]:
    """The median seconds of each, from turns that alternate so that all feel the same noise."""
    samples: list[list[float]] = [[] for _ in runs]
    for _ in range(ROUNDS):
        for run, times in zip(runs, samples, strict=True):
            deadline = time.perf_counter() + SECONDS_PER_SIDE / ROUNDS
            while (start := time.perf_counter()) < deadline:
                run()
                times.append(time.perf_counter() - start)
    return [statistics.median(times) for times in samples]


def make_group(count: int, side: float, rng: random.Random) -> Any:
    group: Any = pygame.sprite.Group()
    for _ in range(count):
        sprite: Any = pygame.sprite.Sprite(group)
        size = rng.randint(8, 32)
        sprite.image = pygame.Surface((size, size), pygame.SRCALPHA)
        pygame.draw.ellipse(sprite.image, "white", sprite.image.get_rect())
        sprite.rect = sprite.image.get_rect(topleft=(rng.uniform(0, side), rng.uniform(0, side)))
        sprite.mask = pygame.mask.from_surface(sprite.image)
    return group


def sprite_row(counts: tuple[int, int], collided: Any = None) -> list[float]:
    """Each sprite of the first group meets about 0.4 of the second."""
    rng, side = random.Random(1), 63 * math.sqrt(counts[1])
    first, second = (make_group(count, side, rng) for count in counts)
    modules: list[Any] = [carom.sprite, pygame.sprite]
    if counts[0] == 1:
        runs = [partial(it.spritecollide, *first, second, False, collided) for it in modules]
    else:
        runs = [partial(it.groupcollide, first, second, False, False, collided) for it in modules]
    if runs[0]() != runs[1]():
        raise AssertionError("carom and pygame disagree")
    return race(*runs)


def kill_row() -> list[float]:
    """Both groups are filled again within the time, on both sides."""
    rng = random.Random(1)
    first, second = make_group(1000, 2000, rng), make_group(1000, 2000, rng)

    def run(module: Any) -> None:
        found = module.groupcollide(first, second, True, True)
        first.add(*found)
        second.add(*(hit for hits in found.values() for hit in hits))

    return race(partial(run, carom.sprite), partial(run, pygame.sprite))


def crowd_row() -> list[float]:
    """pymunk's time is that of the fastest of its four ways."""
    frames = make_frames()
    ways = [PymunkCrowd(frames, hashed, batched) for hashed in (0, 1) for batched in (0, 1)]
    crowds: list[CaromCrowd | PymunkCrowd] = [CaromCrowd(frames), *ways]
    enters = [[crowd.step() for _ in range(4)] for crowd in crowds]
    if any(count != enters[0] for count in enters):
        raise AssertionError(f"carom and pymunk disagree: {enters}")
    ours, *theirs = race(*(crowd.step for crowd in crowds))
    return [ours, min(theirs)]


def rays_row() -> list[float]:
    rows, world = make_rows(), carom.World()
    world.add_solid(carom.TileMap.from_rows(rows))
    origins, deltas = make_rays(rows)
    return race(
        partial(world.raycast_many, np.array(origins), np.array(deltas), out=np.empty(2000)),
        lambda: list(map(world.raycast, origins, deltas)),
    )


def rows() -> Iterator[tuple[str, str, Callable[[], list[float]]]]:
    sprite, many = pygame.sprite, (1000, 1000)
    yield "groupcollide/rect-1000x1000", "pygame", partial(sprite_row, many)
    yield (
        "groupcollide/circle-1000x1000",
        "pygame",
        partial(sprite_row, many, sprite.collide_circle),
    )
    yield "groupcollide/mask-1000x1000", "pygame", partial(sprite_row, many, sprite.collide_mask)
    yield "groupcollide/kill-1000x1000", "pygame", kill_row
    yield "groupcollide/rect-10x10", "pygame", partial(sprite_row, (10, 10))
    yield "spritecollide/rect-1x1000", "pygame", partial(sprite_row, (1, 1000))
    yield "spritecollide/rect-1x10", "pygame", partial(sprite_row, (1, 10))
    yield "events/crowd-10k", "pymunk", crowd_row
    yield "sight/raycast-many", "a loop", rays_row


def main(names: list[str]) -> None:
    chosen = [row for row in rows() if not names or any(name in row[0] for name in names)]
    if not chosen:
        sys.exit(f"no row matches; there are {', '.join(row[0] for row in rows())}")
    print(f"{'row':<32}{'carom µs':>12}{'peer µs':>12}  {'peer':<8}{'ratio':>8}")
    for name, peer, run in chosen:
        ours, theirs = run()
        print(
            f"{name:<32}{ours * 1e6:>12.1f}{theirs * 1e6:>12.1f}  {peer:<8}{theirs / ours:>7.1f}x"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
