"""Events, combat and rollback."""

import copy
import pickle

import pytest

import carom
from carom import Animation, BoxSet, Frame, Hitbox, Hurtbox, Rect, Snapshot, World

BOX = Rect(0, 0, 10, 10)


def summary(events):
    return [(event.kind, event.a.data, event.b.data) for event in events]


def test_a_bullet_crosses_a_thin_trigger():
    world = World()
    world.watch("bullet", "wire")
    wire = world.add((100, 0, 2, 50), layer="wire")
    bullet = world.add((80, 20, 4, 4), layer="bullet")
    bullet.move_and_stop((60, 0))
    enter, leave = world.end_frame()
    assert (enter.kind, enter.a, enter.b, leave.kind) == ("enter", bullet, wire, "exit")
    assert (enter.fraction, leave.fraction) == pytest.approx((4 / 15, 11 / 30))
    assert (enter.layers, enter.normal, enter.hitbox) == (("bullet", "wire"), None, None)


def test_priorities_hits_and_zones_that_fire_once():
    world = World()
    world.watch("hero", "coin", once=True)
    world.watch("hero", "wall", priority=1, hits=True)
    world.add_solid(carom.TileMap.from_rows(["..#"]), layer="wall")
    coin, hero = world.add(BOX, (15, 0), layer="coin"), world.add(BOX, layer="hero")
    hero.move_and_stop((50, 0))
    hit, enter = world.end_frame()
    assert (hit.kind, hit.normal, hit.cell, hit.priority) == ("hit", (-1, 0), (2, 0), 1)
    assert (enter.b, coin.inside()) == (coin, [hero])

    def return_to_the_coin():
        hero.position = (0, 0)
        world.end_frame()
        hero.position = (15, 0)
        return len(world.end_frame())

    assert return_to_the_coin() == 0
    coin.rearm()
    assert return_to_the_coin() == 1
    assert (world.unwatch("hero", "coin"), world.unwatch("hero", "coin")) == (True, False)


def test_removed_bodies_give_their_data_in_their_exits():
    world = World()
    world.watch("bullet", "enemy")
    for layer, data in [("enemy", "bat"), ("enemy", "rat"), ("bullet", "shot")]:
        world.add(BOX, layer=layer, data=data)
    for event in world.end_frame():
        event.a.remove()
    world.add(BOX, data="in the bullet's slot")
    exits = world.end_frame()
    assert summary(exits) == [("exit", "shot", "bat"), ("exit", "shot", "rat")]
    assert (exits[0].a.layer, exits[0].a.alive) == ("bullet", False)


def test_strikes_and_clashes():
    world = World()
    hero, foe = world.add(BOX), world.add(BOX, position=(15, 0))
    punch = Hitbox((10, 0, 10, 5), "punch", data={"damage": 3, "push": (1.5, 0)})
    foe.set_hurtbox(Hurtbox(BOX, "torso"))
    foe.grace = 45
    hero.attack(punch, ticks=3)
    (strike,) = world.end_frame()
    assert (strike.kind, strike.attacker, strike.victim) == ("strike", hero, foe)
    assert strike.hitbox.data == {"damage": 3, "push": [1.5, 0]}
    assert (strike.hurtbox.name, foe.invulnerable) == ("torso", 45)
    assert foe.hurtboxes == [(strike.hurtbox, Rect(15, 0, 10, 10))]
    foe.set_hitbox(BOX)
    hero.new_attack()
    (clash,) = world.end_frame()
    assert (clash.kind, clash.hitbox_a, clash.hitbox_b.name) == ("clash", punch, "hit")
    assert (foe.remove_hitbox(), foe.remove_hurtbox("head")) == (True, False)


def test_box_sets_play_and_are_saved():
    blade = Hitbox((10, 0, 8, 2), repeat="part", group=2, clashes=False, trail=True, priority=-1)
    idle = Animation("idle", [Frame(2, hurtboxes=BOX)], loops=True)
    slash = Animation("slash", [Frame(), Frame(1, [blade])], next="idle")
    boxes = BoxSet([idle, slash])
    assert BoxSet.from_json(boxes.to_json()) == pickle.loads(pickle.dumps(boxes)) == boxes
    assert boxes.state("slash").frames[1].hitboxes == [blade]

    hero = World().add(BOX)
    hero.box_set, hero.team, hero.mirrored = boxes, "good", True
    hero.play("slash")
    hero.frame = 1
    assert (hero.state, hero.paused, hero.finished, hero.team) == ("slash", True, False, "good")
    assert hero.hitboxes == [(blade, Rect(-8, 0, 8, 2))]
    hero.mirror_axis = 0
    assert hero.hitboxes == [(blade, Rect(-18, 0, 8, 2))]
    hero.replay("slash")
    assert hero.frame == 0
    with pytest.raises(ValueError, match="idle"):
        hero.play("jump")


def test_a_boxs_data_must_be_plain():
    loop = []
    loop.append(loop)
    with pytest.raises(ValueError, match="deep"):
        Hitbox(BOX, data=loop)
    with pytest.raises(TypeError, match="plain"):
        Hurtbox(BOX, data={"owner": object()})


@pytest.mark.parametrize("pickled", [False, True])
def test_restore_brings_back_the_same_objects_and_newer_ones_stay_dead(pickled):
    world, sprite = World(), object()
    kept, removed = world.add(BOX, data="kept"), world.add(BOX, layer="coin", data=sprite)
    saved, checksum = world.snapshot(), world.checksum()
    saved = pickle.loads(pickle.dumps(saved)) if pickled else copy.deepcopy(saved)

    def change():
        kept.position, kept.data = (5, 5), "changed"
        removed.remove()
        return world.add(BOX, layer="new", data="newer")

    newer = change()
    world.restore(saved)
    assert world.checksum() == saved.checksum() == checksum
    assert (world.bodies, kept.position, kept.data) == ([kept, removed], (0, 0), "kept")
    assert (removed.alive, removed.data) == (True, sprite)
    assert (newer.alive, newer.layer, newer.data) == (False, "new", "newer")

    again = change()
    assert again.id == newer.id
    assert again != newer
    newer.remove()
    assert (again.alive, newer.alive) == (True, False)


def test_a_later_snapshot_brings_its_own_bodies_back():
    world = World()
    early = world.snapshot()
    first = world.add(BOX)
    late = world.snapshot()
    world.restore(early)
    second = world.add(BOX)
    world.restore(late)
    assert (world.bodies, first.alive, second.alive) == ([first], True, False)


def test_a_snapshot_in_mid_frame_keeps_the_removed_for_their_exits():
    world = World()
    world.watch("default")
    first, _ = world.add(BOX, data="first"), world.add(BOX, data="second")
    world.end_frame()
    first.remove()
    saved = world.snapshot()
    events = world.end_frame()
    world.restore(saved)
    assert world.end_frame() == events
    assert summary(events) == [("exit", "first", "second")]

    other = World()
    other.restore(pickle.loads(pickle.dumps(saved)))
    (event,) = other.end_frame()
    assert (event.a.alive, event.a.layer, event.b.data) == (False, "default", "second")
    assert event.b.world is other


def test_bytes_keep_the_bodies_that_are_still_there_and_damage_is_refused():
    world = World()
    hero = world.add(BOX, data="hero")
    data = world.snapshot().to_bytes()
    hero.position = (9, 9)
    world.restore(Snapshot.from_bytes(data))
    assert (hero.position, hero.data) == ((0, 0), "hero")
    for damaged in (data[:-1], b"", data[:20] + bytes([data[20] ^ 1]) + data[21:]):
        with pytest.raises(ValueError, match="snapshot"):
            Snapshot.from_bytes(damaged)
