"""Tiles keep their names, ids and properties."""

import pickle
from pathlib import Path

import pytest

import carom
from carom import Rect, Tile, TileMap, World

FIXTURES = Path(__file__).parents[3] / "crates" / "carom-levels" / "tests" / "fixtures"
CELL = Rect(0, 0, 16, 16)
STONE, ICE = Tile(CELL, "stone"), Tile([CELL], name="ice", properties={"friction": 0.1})
FLOOR = TileMap(16, {(0, 1): STONE, (1, 1): STONE, (2, 1): ICE, (3, 1): ICE})

# `Tile.full().one_way((0, -1))`, as version 0.1.0 pickled it.
OLD_PICKLE = bytes.fromhex(
    "800495c3000000000000008c086275696c74696e73948c07676574617474729493948c056361726f6d948c0454"
    "696c659493948c095f66726f6d5f6d6170948694529468028c056361726f6d948c0553686170659493948c0a66"
    "726f6d5f62797465739486945294435a6361726f6d2073686170650101000000000000f03f000000000000f03f"
    "00000000000000000000000000000000000000000000f03f000000000000000001010001000000000000000000"
    "0000000000f0bf010000010015a9da719485945294859452942e"
)


def test_a_tile_has_a_name_an_id_and_properties():
    assert (ICE.name, ICE.id, ICE.properties) == ("ice", None, {"friction": 0.1})
    assert (Tile.full().name, Tile.full().properties) == ("", {})
    assert len({STONE, ICE, Tile(CELL, "stone"), Tile(CELL)}) == 3
    assert ICE.one_way((0, -1)).name == Tile.full("ice").name == "ice"
    assert "ice" in repr(ICE)
    with pytest.raises(TypeError, match="properties"):
        Tile(CELL, properties=[1])
    with pytest.raises(TypeError, match="name"):
        Tile(CELL, name=3)
    with pytest.raises(ValueError, match="finite"):
        Tile(CELL, properties={"a": float("nan")})


def test_a_walker_crosses_from_stone_to_ice_with_no_seam():
    world = World()
    world.add_solid(FLOOR)
    hero = world.add_actor(Rect(-4, -8, 8, 8), position=(8.5, 16))
    for step in range(1, 40):
        move = hero.move_and_walk((1, 2))
        assert move.position == (8.5 + step, 16)
        assert move.floor.tile == (STONE if move.position.x < 32 else ICE)


def test_a_hit_keeps_its_tile_when_the_cell_is_cleared():
    world = World()
    ground = world.add_solid(FLOOR, layer="ground")
    hero = world.add_actor(Rect(36, 0, 8, 8), layer="hero")
    world.watch("hero", "ground", hits=True)
    hits = [
        world.raycast((40, 12), (0, 20)),
        carom.raycast((40, 0), (0, 20), FLOOR),
        carom.sweep(hero, (0, 20), ground),
    ]
    move = hero.move_and_stop((0, 20))
    (event,) = world.end_frame()
    ground.set_tile((2, 1), None)
    assert [hit.tile for hit in (*hits, *move.hits, event)] == [ICE] * 5
    assert carom.raycast((4, -4), (0, 20), CELL).tile is None


def test_tiles_in_goes_row_by_row_where_the_body_stands():
    full = TileMap.from_rows(["###"] * 3)
    assert full.tiles_in((12, 16, 8, 4)) == [((0, 1), Tile.full()), ((1, 1), Tile.full())]
    world = World()
    ground = world.add_solid(FLOOR, position=(100, 0))
    hero = world.add(Rect(128, 12, 8, 8))
    assert ground.tiles_in(hero) == [((1, 1), STONE), ((2, 1), ICE)]
    assert hero.tiles_in(hero) == []


def test_pickles_and_snapshots_keep_tiles_and_old_pickles_open():
    for value in (ICE, FLOOR, Tile([], "nothing", {"a": 1})):
        assert pickle.loads(pickle.dumps(value)) == value
    assert pickle.loads(OLD_PICKLE) == Tile.full().one_way((0, -1))
    world, other = World(), World()
    world.add_solid(FLOOR)
    other.restore(pickle.loads(pickle.dumps(world.snapshot())))
    assert other.raycast((40, 0), (0, 20)).tile == ICE


def test_a_level_keeps_its_tiles_and_its_properties_at_any_position():
    level = carom.load_level(FIXTURES / "tile-at-hit-cell" / "map.tmx", solid=["World"])
    assert level.properties == level.properties_of("map") == {"gravity": 9.5}
    world = World()
    room = world.add_level(level, position=(1000, 8))
    hit = world.raycast((1040, 0), (0, 100))
    assert (hit.point, room.bodies[0].data.position) == ((1040, 56), (1000, 8))
    assert (hit.tile.name, hit.tile.id, hit.tile.properties["friction"]) == ("ice", 1, "0.1")
    assert pickle.loads(pickle.dumps(hit.tile)).id == 1
    with pytest.raises(ValueError, match="position"):
        world.add_level(level, position=(float("nan"), 0))
    assert len(world) == 1


def test_a_named_tile_can_still_be_full():
    assert Tile.full("ice").is_full
    assert not Tile([(0, 0, 4, 4)], "pebble").is_full


def test_a_tile_from_a_file_compares_by_its_shapes_and_keeps_its_name():
    level = carom.Level.from_bytes("a.csv", "7,#,-\n8,8,/", solid=["tiles"])
    ground = pickle.loads(pickle.dumps(level.objects[0].shape))
    assert ground == TileMap.from_rows(["##-", "##/"])
    full = [tile for tile in ground.cells().values() if tile in {Tile.full()}]
    assert [(it.name, it.id) for it in full] == [("7", 7), ("#", None), ("8", 8), ("8", 8)]
    assert "id 7" in repr(full[0])


def test_hits_in_the_same_place_are_equal_whatever_their_tiles():
    maps = (FLOOR, TileMap.from_rows(["....", "####"]))
    on_ice, on_plain = (carom.raycast((40, 0), (0, 20), ground) for ground in maps)
    assert on_ice == on_plain
    assert on_ice.tile != on_plain.tile
    assert "ice" in repr(on_ice)
