import math

import pytest

import carom
from carom import SOLIDS, Circle, Mask, Rect, Tile, TileMap, World

BOX = Rect(0, 0, 10, 10)


def test_a_bodys_properties_are_set_and_read():
    world = World()
    body = world.add_actor(BOX)
    assert (body.position, body.angle, body.layer, body.data) == ((0, 0), 0, "default", None)
    assert (body.blocked_by, body.enabled, body.kind) == ((SOLIDS,), True, "actor")
    body.position += (5, 6)
    body.angle, body.shape, body.layer, body.data = math.pi, (0, 0, 2, 4), "hero", [1]
    body.blocked_by, body.one_way = ["crate", SOLIDS], (0, -9)
    assert (body.bounds, body.layer, body.data) == (Rect(3, 2, 2, 4), "hero", [1])
    assert (body.blocked_by, body.one_way) == ((SOLIDS, "crate"), (0, -1))
    assert world.at_point((4, 4))[0] is world.get(body.id) is body
    with pytest.raises(TypeError, match=r"blocked_by.*\(\) for nothing"):
        body.blocked_by = None
    body.enabled = False
    assert world.at_point((4, 4)) == []
    assert list(world) == world.bodies == [body]
    assert repr(body) == "<Body on 'hero' at (5.0, 6.0)>"


def test_queries_take_one_layer_or_several_and_one_body_or_several():
    world = World()
    near, far = (world.add(BOX, position=(x, 0), layer=name) for x, name in [(20, "a"), (40, "b")])
    wall = world.add_solid(BOX, position=(60, 0))

    def first(**narrowing):
        hit = world.raycast((0, 5), (100, 0), **narrowing)
        assert world.nearest((0, 5), **narrowing) is (hit and hit.body)
        return hit and hit.body

    assert first() is first(layers={"b", "a"}) is near
    assert first(layers="b") is first(ignore=near) is first(layers=["b", SOLIDS]) is far
    assert first(layers=SOLIDS) is first(ignore={near, far}) is wall
    assert first(layers="unknown") is first(layers=[]) is None
    assert [hit.body for hit in world.raycast_all((0, 5), (100, 0))] == [near, far, wall]
    assert [hit.fraction for hit in world.sweep_all(BOX, (100, 0), ignore=far)] == [0.1, 0.5]
    assert world.nearest_all((0, 5), within=45) == [near, far]
    assert world.sweep(near, (100, 0), ignore=near).body is far
    assert world.overlapping((0, 0, 100, 5), "a") == [near]
    assert world.layers == ("a", "b", "default")


def test_a_list_of_layers_catches_typing_errors():
    world = World(layers=["coin"])
    for call in (lambda: world.add(BOX, layer="cion"), lambda: world.pairs("cion")):
        with pytest.raises(ValueError, match="cion"):
            call()


def test_pairs():
    world = World()
    enemy, twin, bullet = (world.add(BOX, layer=name) for name in ("enemy", "enemy", "bullet"))
    assert len(world.pairs()) == 3
    assert world.pairs("enemy") == [(enemy, twin)]
    assert world.pairs("bullet", "enemy") == [(bullet, enemy), (bullet, twin)]
    assert enemy.overlapping() == [twin, bullet]
    assert enemy.overlapping(layers="bullet") == [bullet]


def test_a_dead_body_gives_its_data_and_layer_and_nothing_else():
    world = World()
    body = world.add(BOX, layer="coin", data="gold")
    scores = {body: 5}
    body.remove()
    heir = world.add(BOX)
    body.remove()
    assert (body.alive, body.data, body.layer, scores[body]) == (False, "gold", "coin", 5)
    assert heir.alive
    assert body != heir
    assert body not in world
    for use in (
        lambda: body.position,
        lambda: body.move_and_stop((1, 0)),
        lambda: setattr(body, "data", 1),
        lambda: body.overlapping(),
        lambda: carom.overlaps(body, BOX),
        lambda: world.positions([body]),
        lambda: heir.attach(body),
    ):
        with pytest.raises(ValueError, match="dead"):
            use()


def test_a_walk_names_what_it_met():
    world = World()
    floor = world.add_solid(TileMap.from_rows(["####"], size=16), position=(0, 64))
    wall = world.add_solid((40, 0, 8, 64))
    hero = world.add_actor(BOX, position=(20, 50))
    move = hero.move_and_walk((30, 30))
    assert move.position == hero.position == (30, 54)
    assert (move.on_floor, move.on_wall, move.on_ceiling, move.ceiling) == (True, True, False, None)
    assert (move.floor.body, move.floor.normal, move.wall.body) == (floor, (0, -1), wall)
    assert [(hit.body, hit.cell) for hit in move.hits] == [(floor, (1, 0)), (wall, None)]
    assert move.adjust((3, 3)) == (0, 0)
    assert hero.riding is floor
    assert hero.probe((1, 0)).body is wall
    assert hero.fits((0, 0, 10, 5))
    assert not hero.fits((0, 0, 11, 5))
    assert "on_floor=True" in repr(move)


@pytest.mark.parametrize(
    ("start", "delta", "options", "end"),
    [
        ((30, 93), (30, 0), {}, (40, 93)),
        ((30, 93), (30, 0), {"step_height": 3}, (60, 90)),
        ((55, 90), (-20, 0), {"snap_distance": 4}, (35, 93)),
        ((0, 30), (0, 20), {}, (0, 40)),
        ((0, 30), (0, 20), {"drop_through": True}, (0, 50)),
        ((78, 20), (0, -10), {"corner_nudge": 3}, (80, 10)),
    ],
)
def test_each_option_of_a_walk_reaches_the_core(start, delta, options, end):
    world = World()
    for solid in [(-100, 103, 300, 10), (50, 100, 50, 50), (48, 0, 32, 16)]:
        world.add_solid(solid)
    world.add_solid((0, 50, 20, 4), one_way=(0, -1))
    assert world.add_actor(BOX, position=start).move_and_walk(delta, **options).position == end


def test_up_and_the_slope_limit_say_what_a_floor_is():
    world = World()
    world.add_solid(carom.Polygon([(0, 50), (50, 0), (50, 50)]))

    def lands(**options):
        return world.add_actor(BOX, position=(20, -20)).move_and_walk((0, 31), **options).on_floor

    assert (lands(), lands(max_slope_degrees=30), lands(up=(0, 1))) == (True, False, False)


def test_a_boundary_is_placed_like_any_body():
    edge = World().add_boundary(Rect(0, 0, 30, 100), (5, 6), 0, "edge", enabled=False)
    assert (edge.position, edge.layer, edge.enabled) == ((5, 6), "edge", False)


def test_stop_slide_and_bounce():
    world = World()
    world.add_boundary(Rect(0, 0, 30, 100), layer="edge")

    def box():
        return world.add(BOX, position=(10, 0))

    assert box().move_and_stop((20, 20)).remainder == (10, 10)
    assert box().move_and_slide(delta=(20, 20), corner_nudge=1).position == (20, 20)
    bounce = box().move_and_bounce((20, 20), restitution=0.5)
    assert (bounce.position, bounce.adjust((2, 2))) == ((15, 20), (-1, 2))
    inside = world.add(BOX, position=(22, 0)).move_and_stop((0, 0))
    assert (inside.started_inside, inside.stuck, inside.position) == (True, False, (20, 0))


def test_solids_carry_and_crush():
    world = World()
    wall, press = world.add_solid((70, 0, 4, 10)), world.add_solid(BOX, position=(48, 0))
    actor = world.add_actor(BOX, position=(58, 0))
    sword = world.add(BOX, position=(58, 20))
    sword.attach(actor)
    (crush,) = press.move_and_carry((6, 0)).crushed
    assert (crush.actor, crush.against, crush.depth) == (actor, wall, 4)
    assert (sword.parent, sword.position) == (actor, (60, 20))
    sword.detach()
    actor.ride(wall)
    assert wall.move_and_carry((0, 3)).position == (0, 3)
    assert (actor.position.y, sword.position.y) == (3, 20)


def test_crowds():
    world = World()
    balls = [world.add(Circle(0, 0, 5), position=(x, 0), layer="ball") for x in (0, 6)]
    assert world.separate("ball", strength=1) == 1
    assert world.positions(balls) == [(-2, 0), (8, 0)]
    world.move_many(balls, [(-10, 0), (10, 0)])
    deltas = [(20, 0), (-20, 0)]
    assert world.first_impact(balls, deltas).fraction == 0.5
    impact = world.move_to_impact(balls, deltas)
    assert (impact.a, impact.b, impact.normal, impact.point) == (*balls, (-1, 0), (3, 0))
    assert world.positions(balls) == [(-2, 0), (8, 0)]


def test_maps_and_masks_are_edited_in_place_and_their_shapes_are_not():
    world = World()
    tiles, terrain = TileMap(16), Mask.full(8, 8)
    level, ground = world.add_solid(tiles), world.add_solid(terrain, position=(100, 0))
    level.set_tile((1, 0), Tile.full())
    assert world.at_point((20, 5)) == [level]
    assert (ground.erase((100, 0, 4, 4)), ground.fill((100, 0, 2, 2))) == (16, 4)
    assert (tiles.count, terrain.count, ground.shape.count) == (0, 64, 52)


def test_building_the_index_changes_no_result():
    world = World(layers=["default", "coin"])
    walls = [world.add_solid(Rect(20 * column, 0, 16, 16)) for column in range(100)]
    world.build_index()
    world.build_index("coin")
    walls[0].position = (0, 100)
    assert world.raycast((-10, 8), (100, 0)).body is walls[1]
    with pytest.raises(ValueError, match="cion"):
        world.build_index("cion")
