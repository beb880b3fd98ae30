"""10,000 moving circles: positions go in from an array, and enters and exits come out."""

import itertools
from typing import Any

import numpy
import pymunk
import pymunk.batch

import carom

COUNT, RADIUS, SIDE = 10_000, 6.0, 2000.0


def make_frames() -> list[Any]:
    """Each frame's positions, there and back so that they can repeat."""
    rng = numpy.random.default_rng(1)
    start, velocity = rng.uniform(0, SIDE, (COUNT, 2)), rng.uniform(-2, 2, (COUNT, 2))
    return [start + velocity * step for step in [*range(30), *range(30, 0, -1)]]


class CaromCrowd:
    def __init__(self, frames: list[Any]) -> None:
        self.frames, self.world = itertools.cycle(frames), carom.World()
        self.world.watch("default", "default")
        self.bodies = [self.world.add(carom.Circle(0, 0, RADIUS), xy) for xy in frames[0]]

    def step(self) -> int:
        """Plays a frame, and counts its enters."""
        self.world.set_positions(self.bodies, next(self.frames))
        return [event.kind for event in self.world.end_frame()].count("enter")


class PymunkCrowd:
    """Kinematic sensors, so that nothing is solved, with positions set in one batch.

    It uses its tree or its spatial hash, and reports by callbacks or in one batch of contacts.
    """

    def __init__(self, frames: list[Any], hashed: int, batched: int) -> None:
        self.space, self.batched = pymunk.Space(), batched
        self.events: list[tuple[bool, object]] = []
        self.buffers = pymunk.batch.Buffer(), pymunk.batch.Buffer()
        self.touching = numpy.zeros(0, numpy.int64)
        if hashed:
            self.space.use_spatial_hash(4 * RADIUS, 10 * COUNT)
        for xy in frames[0]:
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            body.position = tuple(xy)
            circle = pymunk.Circle(body, RADIUS)
            circle.sensor = True
            self.space.add(body, circle)
        # A batch also holds the space's own static body, last.
        self.frames = itertools.cycle([numpy.append(frame, (0, 0)) for frame in frames])
        self.space.collision_persistence = 1
        if not batched:
            self.space.on_collision(
                begin=lambda arbiter, *_: self.events.append((True, arbiter.shapes)),
                separate=lambda arbiter, *_: self.events.append((False, arbiter.shapes)),
            )

    def step(self) -> int:
        """Plays a frame, and counts its enters."""
        positions, contacts = self.buffers
        positions.set_float_buf(next(self.frames))
        pymunk.batch.set_space_bodies(self.space, pymunk.batch.BodyFields.POSITION, positions)
        self.events.clear()
        self.space.step(1 / 60)
        if not self.batched:
            return sum(is_enter for is_enter, _ in self.events)
        fields = pymunk.batch.ArbiterFields
        contacts.clear()
        pymunk.batch.get_space_arbiters(self.space, fields.BODY_A_ID | fields.BODY_B_ID, contacts)
        ids = numpy.frombuffer(contacts.int_buf(), numpy.int64).reshape(-1, 2)
        touching = ids.min(axis=1) * 0x5851F42D4C957F2D + ids.max(axis=1)
        before, self.touching = self.touching, touching
        self.exits = numpy.setdiff1d(before, touching, assume_unique=True)
        return len(numpy.setdiff1d(touching, before, assume_unique=True))
