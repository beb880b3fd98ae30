import json
import os
import pickle
import struct
import zlib
from pathlib import Path

import pytest

import carom
from carom import Level, LevelError, Rect, World

CAVE = Path(__file__).parents[1] / "examples" / "cave.tmx"


def test_a_level_becomes_a_room():
    level, world = carom.load_level(CAVE), World()
    assert (level.bounds, level.warnings) == (Rect(0, 0, 640, 384), [])
    assert ("Ground", "solid") in [(it.name, it.outcome) for it in level.decisions]
    room = world.add_level(level)
    assert room.bodies == world.bodies
    (lift,) = room.find("lift")
    assert (lift.layer, lift.kind, lift.data.class_) == ("Lifts", "solid", "Lift")
    assert lift.data.properties["rise"] == room.object(lift).properties["rise"] == 160
    assert len(room.find("Coin")) == 5
    lift.remove()
    room.remove()
    assert len(world) == 0


def test_a_guess_is_one_warning_at_the_callers_line_with_the_solid_to_write():
    with pytest.warns(carom.SolidWarning, match=r'room.txt: .*solid=\["tiles/#"\]$') as caught:
        level = Level.from_bytes("room.txt", "###\n#P#\n###")
    assert [warning.filename for warning in caught] == [__file__]
    assert ([it.kind for it in level.warnings], level.solid) == (["guessed-solid"], ["tiles/#"])
    assert Level.from_bytes("room.txt", "###\n#P#\n###", solid=level.solid).warnings == []


def test_a_string_is_text_whatever_encoding_it_declares():
    text = CAVE.read_text().replace("UTF-8", "windows-1251").replace("Ground", "Sol é")
    assert Level.from_bytes("a.tmx", text, solid="Sol é").objects[0].layer == "Sol é"


def test_an_ldtk_point_is_a_place_in_the_world_and_keeps_its_cell():
    field = {"__identifier": "goal", "__type": "Point", "__value": {"cx": 2, "cy": 1}}
    guard = {"__identifier": "Guard", "px": [0, 0], "fieldInstances": [field]}
    layer = {"__identifier": "A", "__type": "Entities", "__gridSize": 8, "entityInstances": [guard]}
    room = {"worldX": 100, "worldY": 0, "pxWid": 32, "pxHei": 32, "layerInstances": [layer]}
    level = Level.from_bytes("a.ldtk", json.dumps({"defs": {}, "levels": [room]}), solid=[])
    (body,) = World().add_level(level, position=(0, 50)).bodies
    goal = pickle.loads(pickle.dumps(body.data.properties["goal"]))
    assert (goal, goal[0], goal["cx"], goal["cy"]) == ((120, 62), 120, 2, 1)
    assert goal - body.position == (20, 12)
    cell = {"cx": 2, "cy": 1}
    assert body.data.properties == {"goal": cell}
    assert goal != {"cx": 2, "cy": 2}
    assert dict(goal) == {**goal} == dict(goal.items()) == cell
    assert ("cx" in goal, goal.get("cy"), goal.get("z"), [*goal.values()]) == (
        True,
        1,
        None,
        [2, 1],
    )
    assert goal in {(120, 62)}


def test_options_and_data_of_the_games_own():
    level = carom.load_level(str(CAVE), solid="Lifts", layers={"Things/Coin": "coin"})
    room = World().add_level(level, data=lambda thing: thing.name)
    assert [body.data for body in room.bodies if body.kind == "solid"] == ["lift"]
    assert {body.layer for body in room.find("Coin")} == {"coin"}


def test_a_room_does_not_remove_the_heirs_of_its_bodies():
    world = World()
    saved = world.snapshot()
    room = world.add_level(carom.load_level(CAVE))
    world.restore(saved)
    heir = world.add((0, 0, 1, 1))
    room.remove()
    assert heir.alive


def test_grids_with_shapes_and_a_cell_size():
    level = Level.from_bytes(
        "grid.csv", "0,1\n2,2\n", solid="tiles", cell_size=8, shapes={"1": "/"}
    )
    world = World()
    world.add_level(level)
    assert world.raycast((12, -4), (0, 16)).point == (12, 4)


def test_a_resolver_gives_the_other_files():
    layer = {"type": "tilelayer", "name": "Walls", "width": 1, "height": 1, "data": [1]}
    sizes = {"tilewidth": 8, "tileheight": 8}
    tilesets = [{"firstgid": 1, "source": "../rock.tsj"}]
    text = json.dumps({"width": 1, "height": 1, "tilesets": tilesets, "layers": [layer], **sizes})
    files = {"rock.tsj": json.dumps({"name": "rock", "tilecount": 1, **sizes}).encode()}
    for read in (files, files.get):
        assert Level.from_bytes("maps/a.tmj", text, read).objects[0].bounds == Rect(0, 0, 8, 8)
    for read in (None, {}):
        with pytest.raises(LevelError, match=r"rock\.tsj"):
            Level.from_bytes("maps/a.tmj", text, read)
    with pytest.raises(ZeroDivisionError):
        Level.from_bytes("maps/a.tmj", text, lambda _: 1 / 0)


def test_bad_files_and_names_raise_level_error(tmp_path):
    assert issubclass(LevelError, ValueError)
    (tmp_path / "cut.tmx").write_bytes(CAVE.read_bytes()[:400])
    for name in ("cut.tmx", "missing.tmx"):
        with pytest.raises(LevelError, match=name):
            carom.load_level(tmp_path / name)
    with pytest.raises(LevelError, match="Ground"):
        carom.load_level(CAVE, solid=["Gorund"])
    with pytest.raises(TypeError, match="path"):
        carom.load_level(3)


def test_a_png_becomes_masks(tmp_path):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 1, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes([0, 9, 9, 9, 255, 1, 1, 1, 100])))
    path = tmp_path / "two.png"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))
    image = carom.load_image(path)
    assert (image.mask().count, image.mask(50).count, image.mask_without((9, 9, 9)).count) == (
        1,
        2,
        1,
    )
    assert [frame.count for frame in carom.Image.from_bytes(path.read_bytes()).frames(1)] == [1, 0]


def test_an_aseprite_export_becomes_a_box_set():
    rect = {"x": 0, "y": 0, "w": 8, "h": 8}
    frame = {"frame": rect, "spriteSourceSize": rect, "sourceSize": rect, "duration": 100}
    meta = {"app": "aseprite", "slices": [{"name": "fist", "keys": [{"frame": 1, "bounds": rect}]}]}
    export = json.dumps({"frames": [frame, frame], "meta": meta})
    sprite = carom.Sprite.from_bytes("hero.json", export).with_role("fist", "hitbox")
    assert (sprite.frame_count, sprite.animations()[0].frames) == (2, [(0, 100), (1, 100)])
    assert [(box.name, box.role) for box in sprite.boxes(1)] == [("fist", "hitbox")]
    last = sprite.box_set(ticks_per_second=30, origin=(4, 8)).state("default").frames[1]
    assert (last.ticks, last.hitboxes[0].shape) == (3, Rect(-4, -8, 8, 8))


@pytest.mark.skipif("CAROM_SAMPLES" not in os.environ, reason="CAROM_SAMPLES is not set")
def test_real_editor_files():
    samples = Path(os.environ["CAROM_SAMPLES"])
    path = samples / "ldtk" / "Typical_2D_platformer_example.ldtk"
    name = carom.load_level(path, solid=[]).level_names[0]
    level = carom.load_level(
        path, ["Collisions", "!Collisions/ladder"], name, layers={"Collisions/ladder": "ladder"}
    )
    world = World()
    (player,) = world.add_level(level).find("Player")
    assert [area for area, _ in level.areas] == [name]
    assert "ladder" in world.layers
    assert player.move_and_walk((0, 500)).on_floor
    assert carom.load_sprite(samples / "aseprite" / "slice.aseprite").mask().count > 0
