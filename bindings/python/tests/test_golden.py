"""The golden scene, played as golden/src plays it, gives Rust's very bits."""

import json
import struct
import zlib
from collections import defaultdict
from pathlib import Path

import carom
from carom import Vec2

GOLDEN = Path(__file__).parents[3] / "golden"
KINDS = ["enter", "exit", "hit", "strike", "clash"]


def make_shape(description):
    ((kind, value),) = description.items()
    match kind:
        case "rect":
            return carom.Rect(*value)
        case "circle":
            return carom.Circle(*value)
        case "capsule":
            return carom.Capsule(value[:2], value[2:4], value[4])
        case "segment":
            return carom.Segment(value[:2], value[2:])
        case "polygon":
            return carom.Polygon(value)
        case "tiles":
            return carom.TileMap.from_rows(value, size=16)
    alpha = [255 * (pixel == "#") for row in value for pixel in row]
    return carom.Mask.from_alpha(len(value[0]), len(value), alpha)


class Game:
    def __init__(self, scene):
        self.world = carom.World(scene["layers"])
        self.box_set = carom.BoxSet.from_json(json.dumps(scene["box_set"]))
        self.groups, self.numbers, self.velocities = defaultdict(list), {}, {}
        self.saved, self.transcript = None, 0

    def note(self, *values):
        for value in values:
            if isinstance(value, tuple | list):
                self.note(*value)
            elif isinstance(value, carom.Hit):
                self.note(value.fraction, value.normal, value.point, value.body)
            elif isinstance(value, carom.Body):
                self.note(self.numbers[value])
            elif value is not None:
                self.transcript = zlib.crc32(struct.pack("<d", value), self.transcript)

    def living(self, group):
        return [body for body in self.groups[group] if body.alive]

    def call(self, name, group, given):
        if name.startswith("add"):
            self.add(name, group, **given)
        elif not group:
            self.call_world(name, given)
        else:
            for body in self.living(group):
                self.call_body(name, body, dict(given))

    def add(self, name, group, shape, position=(0, 0), velocity=(0, 0), grid=None, **options):
        columns, rows, dx, dy = grid or (1, 1, 0, 0)
        if name != "add_boundary":
            options["blocked_by"] = [carom.SOLIDS, *options.get("blocked_by", [])]
        for index in range(columns * rows):
            place = Vec2(*position) + Vec2(index % columns * dx, index // columns * dy)
            body = getattr(self.world, name)(make_shape(shape), position=place, **options)
            x, y = (index % 7 - 3, index % 5 - 2) if grid else (1, 1)
            self.velocities[body] = Vec2(float(velocity[0]) * x, float(velocity[1]) * y)
            self.numbers[body] = len(self.numbers)
            self.groups[group].append(body)

    def call_world(self, name, given):
        match name:
            case "watch":
                self.world.watch(**given)
            case "separate":
                self.world.separate(given["layer"], strength=given["strength"])
            case "snapshot":
                self.saved = self.world.snapshot()
            case "restore":
                self.world.restore(self.saved)
            case "occupancy":
                shape = make_shape(given["shape"])
                self.note(self.world.occupancy(given["area"], given["cell_size"], shape).count)
            case "pairs":
                self.note(self.world.pairs())
            case _:
                raise AssertionError(f"the world has no call {name}")

    def call_body(self, name, body, given):
        world, velocity = self.world, self.velocities[body]
        match name:
            case "move_and_stop" | "move_and_slide" | "move_and_bounce" | "move_and_walk":
                velocity += (0.0, given.pop("gravity", 0.0))
                move = getattr(body, name)(velocity, **given)
                self.note(move.position, move.on_floor, move.hits)
                self.velocities[body] = move.adjust(velocity)
            case "turn":
                self.velocities[body] *= -1.0
            case "kick":
                self.velocities[body] += given["velocity"]
            case "move_and_carry":
                carry = body.move_and_carry(velocity, **given)
                self.note([crush.depth for crush in carry.crushed])
                self.note([push.velocity for push in carry.pushed])
            case "turn_and_stop" | "turn_and_slide":
                turn = getattr(body, name)(given["turn"])
                self.note(turn.angle, turn.position, turn.hits)
            case "ignore":
                body.ignore(self.groups[given["other"]][0], given["until_clear"])
            case "set_position":
                body.position += velocity
            case "set_angle":
                body.angle += given["turn"]
            case "set_shape":
                body.shape = make_shape(given["shape"])
            case "set_layer":
                body.layer = given["layer"]
            case "set_enabled":
                body.enabled = given["enabled"]
            case "set_tile":
                tile = carom.Tile.full(given.get("name", "")) if given["full"] else None
                body.set_tile(given["cell"], tile)
            case "erase":
                body.erase(make_shape(given["shape"]))
            case "attach":
                body.attach(self.groups[given["parent"]][0], turns=given.get("turns", False))
            case "remove":
                body.remove()
            case "set_box_set":
                body.box_set, body.team, body.grace = self.box_set, given["team"], given["grace"]
            case "play":
                body.play(given["state"])
                body.mirrored = given["mirrored"]
            case "raycast":
                one_way = "facing" if given.get("facing") else "solid"
                self.note(
                    world.raycast(body.position, given["delta"], ignore=body, one_way=one_way)
                )
            case "sweep":
                self.note(world.sweep(body, **given, ignore=[body]))
            case "visibility":
                self.note(world.visibility(body.position, **given))
            case "free_spot":
                self.note(world.free_spot(body, given["near"]))
            case "tiles_in":
                self.note([cell for cell, _ in body.tiles_in(make_shape(given["shape"]))])
            case "overlapping":
                self.note(body.overlapping())
            case "nearest":
                self.note(world.nearest(body.position, given["layer"]))
            case "contact":
                for other in self.living(given["other"]):
                    self.note(carom.distance(body, other))
                    if found := carom.contact(body, other):
                        self.note(found.depth, found.normal, found.point)
            case _:
                raise AssertionError(f"a body has no call {name}")


def test_the_golden_scene_gives_the_same_bits():
    scene = json.loads((GOLDEN / "scene.json").read_text())
    game, events = Game(scene), [0] * len(KINDS)
    for frame in range(scene["frames"]):
        for first, period, *call in scene["calls"]:
            if frame == first or (period and frame > first and (frame - first) % period == 0):
                game.call(*call)
        for event in game.world.end_frame():
            kind = KINDS.index(event.kind)
            events[kind] += 1
            game.note(kind, event.fraction, event.a, event.b, event.normal, event.point)

    assert {
        "checksum": f"{game.world.checksum():016x}",
        "events": events,
        "snapshot": zlib.crc32(game.saved.to_bytes()),
        "transcript": game.transcript,
    } == json.loads((GOLDEN / "expected.json").read_text())


def test_a_snapshot_that_rust_saved_in_mid_frame_is_restored():
    saved = (GOLDEN / "snapshot-1.bin").read_bytes()
    world = carom.World()
    world.restore(carom.Snapshot.from_bytes(saved))
    # Format 2 is format 1 with an empty list after it, between the version and the checksum.
    assert world.snapshot().to_bytes()[15:-4] == saved[15:-4] + b"\0"
    assert world.end_frame()
