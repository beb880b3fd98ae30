"""`python soak.py FRAMES`: bodies come and go, and the process must not grow."""

import os
import sys
from collections import deque
from pathlib import Path

import carom

MOST_GROWTH = 256 << 10


class Sprite:
    def __init__(self, world, frame, layer):
        position = (frame * 7 % 90, frame * 13 % 90)
        self.body = world.add_actor(carom.Circle(5, 5, 4), position, layer=layer, data=self)


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def main(frames):
    # The second world watches nothing, and never ends a frame.
    watching, unwatched = carom.World(), carom.World()
    watching.watch("even", "odd", hits=True)
    watching.add_boundary((0, 0, 100, 100), layer="odd")
    crowds = {watching: deque(), unwatched: deque()}
    sizes, events = [], 0
    for frame in range(frames):
        for world, crowd in crowds.items():
            crowd.append(Sprite(world, frame, ("even", "odd")[frame % 2]))
            if len(crowd) > 16:
                crowd.popleft().body.remove()
            sprite = crowd[frame % len(crowd)]
            sprite.move = sprite.body.move_and_bounce((23, -17))
        if frame % 50 == 0:
            crowds[watching][-1].body.attack(carom.Circle(0, 0, 20), ticks=3)
            saved = watching.snapshot()
            Sprite(watching, frame, "odd")
            watching.restore(saved)
        events += len(watching.end_frame())
        if (frame + 1) % (frames // 10) == 0:
            sizes.append(resident_bytes())
    print(f"{events} events; KiB after each tenth:", *(size >> 10 for size in sizes))
    assert events > frames / 10
    assert max(sizes[2:]) - sizes[1] <= MOST_GROWTH


if __name__ == "__main__":
    main(int(sys.argv[1]))
