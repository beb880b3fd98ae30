import assert from "node:assert/strict";
import { test } from "node:test";
import { BoxSet, Hitbox, Hurtbox, Rect, Snapshot, TileMap, World } from "carom";
import { at, box, near, onFloor, same } from "./support.js";

const kinds = (events) => events.map((event) => event.kind);

test("a bullet crosses a trigger in one frame", () => {
  const world = new World();
  const zone = world.add(new Rect(100, 0, 2, 50), { layer: "zone" });
  const bullet = world.add(box(4), { position: [80, 20], layer: "bullet" });
  world.watch("bullet", "zone", { priority: 2, once: true });
  world.endFrame();
  bullet.moveAndStop([60, 0]);
  const [enter, exit] = world.endFrame();
  same(
    [enter.kind, exit.kind, enter.a, enter.b, enter.priority],
    ["enter", "exit", bullet, zone, 2],
  );
  assert.deepEqual(enter.layers, ["bullet", "zone"]);
  near(enter.fraction, 4 / 15);
  bullet.position = [99, 20];
  assert.deepEqual(world.endFrame(), []);
  same(zone.inside(), [bullet]);
  zone.rearm();
  assert.deepEqual([world.isWatching, world.unwatch("bullet", "zone")], [true, true]);
});

test("one layer alone is watched against itself", () => {
  const { world } = onFloor();
  for (const x of [0, 2]) world.add(box(5), { position: [x, -500], layer: "ball" });
  world.watch("ball");
  assert.deepEqual(
    world.endFrame().map((event) => event.layers),
    [["ball", "ball"]],
  );
  assert.equal(world.unwatch("ball"), true);
});

test("a removed body is named in its exit, though its place is taken", () => {
  const { world, hero } = onFloor();
  const coin = world.add(box(5), { position: [0, 90], layer: "coin", data: 50 });
  world.watch("hero", "coin");
  world.watch("hero", "wall", { hits: true });
  hero.moveAndSlide([0, 1]);
  const events = world.endFrame();
  at(events.find((event) => event.kind === "hit").normal, 0, -1);
  coin.remove();
  assert.equal(world.add(box(1)).index, coin.index);
  const midFrame = world.snapshot();
  for (let run = 0; run < 2; run++) {
    const [exit] = world.endFrame();
    same([exit.kind, exit.b, exit.b.data, exit.b.alive], ["exit", coin, 50, false]);
    world.restore(midFrame);
  }
  const other = new World();
  other.restore(midFrame.toBytes());
  const [{ b }] = other.endFrame();
  assert.deepEqual([b.alive, b.layer], [false, "coin"]);
});

test("a restore brings back the same objects, and later ones stay dead", () => {
  const { world, floor, hero } = onFloor();
  const saved = world.snapshot();
  Object.assign(hero, { layer: "ghost", data: "ghost", shape: box(3) });
  assert.equal(hero.shape.width, 3);
  floor.remove();
  const late = world.add(box(1));
  world.restore(saved);
  assert.deepEqual(
    [hero.layer, hero.data, hero.shape.width, floor.alive],
    ["hero", "hero", 10, true],
  );
  assert.equal(world.checksum(), saved.checksum());
  floor.remove();
  assert.equal(world.add(box(1)).id, late.id);
  assert.equal(late.alive, false);
  assert.throws(() => late.position, /dead/);
  world.restore(Snapshot.fromBytes(saved.toBytes()));
  same([world.bodies[1], hero.data, world.bodies[0].layer], [hero, "hero", "wall"]);
  assert.throws(() => world.restore(saved.toBytes().subarray(1)), RangeError);
  assert.equal(world.checksum(), saved.checksum());
});

test("every one of a long history of snapshots restores", () => {
  for (const rows of [1, 400]) {
    const { world, hero } = onFloor();
    world.addSolid(TileMap.fromRows(Array(rows).fill("#.".repeat(200))));
    const history = Array.from({ length: 12_000 }, (_, x) => {
      hero.position = [x, 0];
      return world.snapshot();
    });
    for (const x of [0, 1, 6000, 11_999]) {
      world.restore(history[x]);
      at(hero.position, x, 0);
    }
  }
});

function duel() {
  const world = new World();
  return { world, a: world.add(box(10)), b: world.add(box(10), { position: [15, 0] }) };
}

test("an attack strikes once, with its data", () => {
  const { world, a, b } = duel();
  b.setHurtbox(box(10), { name: "head" });
  b.setHurtbox(new Hurtbox(box(10), { name: "chest", priority: 1 }));
  b.grace = 45;
  a.attack(box(20), { ticks: 3, data: { damage: 7, push: [1.5, null] } });
  const [strike] = world.endFrame();
  same(
    [strike.kind, strike.attacker, strike.victim, strike.hurtbox.name],
    ["strike", a, b, "chest"],
  );
  assert.deepEqual(strike.hitbox.data, { damage: 7, push: [1.5, null] });
  assert.deepEqual([world.endFrame(), b.invulnerable > 0, b.grace], [[], true, 45]);
  assert.deepEqual(
    [b.removeHurtbox("head"), b.hurtboxes[0].shape],
    [true, new Rect(15, 0, 10, 10)],
  );
});

test("hitboxes clash unless they are on one team", () => {
  const { world, a, b } = duel();
  a.setHitbox(box(20), { repeat: "part", group: 2, trail: true });
  b.setHitbox(box(10), { name: "parry" });
  [a.team, b.team] = ["red", "red"];
  assert.deepEqual(world.endFrame(), []);
  b.team = null;
  a.newAttack();
  const [{ kind, hitboxA, hitboxB }] = world.endFrame();
  assert.deepEqual(
    [kind, hitboxA.repeat, hitboxA.group, hitboxA.trail, hitboxB.name],
    ["clash", "part", 2, true, "parry"],
  );
  assert.deepEqual([a.team, a.removeHitbox(), a.hitboxes], ["red", true, []]);
});

test("a box set animates, mirrors, and survives JSON", () => {
  const { world, a, b } = duel();
  const jab = new Hitbox(new Rect(10, 0, 10, 5), { repeat: 4 });
  const made = new BoxSet([
    { name: "idle", loops: true, frames: [{ ticks: 1, hurtboxes: [box(10)] }] },
    { name: "jab", next: "idle", frames: [{ ticks: 1 }, { ticks: 1, hitboxes: [jab] }] },
  ]);
  const set = BoxSet.fromJson(made.toJson());
  assert.deepEqual(set.state("jab").frames[1].hitboxes, [jab]);
  [a.boxSet, b.boxSet] = [set, set];
  a.play("jab");
  assert.deepEqual(
    [1, 2, 3].map(() => kinds(world.endFrame())),
    [[], ["strike"], []],
  );
  same([a.state, a.boxSet, a.finished], ["idle", set, false]);
  a.replay("jab");
  Object.assign(a, { frame: 1, mirrored: true, mirrorAxis: 0 });
  assert.deepEqual(
    [a.frame, a.paused, a.mirrored, a.mirrorAxis, a.hitboxes[0].shape.x],
    [1, true, true, 0, -20],
  );
  assert.throws(() => a.play("kick"), /kick.*jab/);
  assert.throws(() => BoxSet.fromJson("{"), RangeError);
});
