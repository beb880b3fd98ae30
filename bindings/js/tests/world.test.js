import assert from "node:assert/strict";
import { test } from "node:test";
import { Circle, Mask, overlaps, Rect, SOLIDS, Tile, TileMap, World } from "carom";
import { at, box, near, onFloor, same } from "./support.js";

test("queries take layers and ignored bodies in every form", () => {
  const { world, floor, hero } = onFloor();
  const coin = world.add({ x: 0, y: 0, radius: 4 }, { position: [5, 95], layer: "coin" });
  const area = new Rect(0, 80, 10, 40);
  same(world.overlapping(area), [floor, hero, coin]);
  for (const filter of [
    "coin",
    ["coin", "unknown"],
    new Set(["coin"]),
    { layers: "coin" },
    { ignore: [floor, hero] },
  ]) {
    same(world.overlapping(area, filter), [coin]);
  }
  same(world.overlapping(area, [SOLIDS, "hero"], hero), [floor]);
  same(world.overlapping(area, []), []);
  same(hero.overlapping(), [coin]);
  same(world.atPoint([5, 95], { ignore: hero }), [coin]);
  assert.ok(overlaps(hero, coin));
  assert.equal(world.nearest([5, 0], SOLIDS), floor);
  assert.equal(world.nearest([5, 0], { within: 50 }), null);
  same(world.nearestAll([5, 0]), [hero, coin, floor]);
  assert.equal(world.raycast([5, 0], [0, 200], { layers: SOLIDS }).fraction, 0.5);
  same(
    world.raycastAll([5, 0], [0, 200]).map((hit) => hit.body),
    [hero, coin, floor],
  );
  assert.equal(world.sweep(hero, [0, 5], { ignore: [hero, coin] }).body, floor);
  assert.equal(world.sweepAll(box(10), [0, 200]).length, 3);
  same(world.pairs("coin", "hero")[0], [coin, hero]);
  assert.deepEqual([world.pairs().length, world.pairs("coin").length], [1, 0]);
});

test("a body's properties are read and set", () => {
  const { world, floor, hero } = onFloor();
  Object.assign(hero, {
    position: [3, 4],
    angle: Math.PI / 2,
    shape: box(2, 6),
    layer: "héros ✓",
    blockedBy: ["crate", SOLIDS],
    oneWay: [0, -2],
    enabled: false,
    data: 7,
  });
  assert.deepEqual(hero.bounds, new Rect(-3, 4, 6, 2));
  assert.deepEqual(
    [hero.angle, hero.shape, hero.blockedBy, hero.enabled, hero.data, hero.kind],
    [Math.PI / 2, box(2, 6), [SOLIDS, "crate"], false, 7, "actor"],
  );
  at(hero.oneWay, 0, -1);
  assert.deepEqual(world.layers, ["wall", "hero", "héros ✓", "crate"]);
  same(world.bodies, [floor, hero]);
  same([world.get(hero.id), world.bodyAt(hero.index), world.size], [hero, hero, 2]);
});

test("walking", () => {
  const { world, floor, hero } = onFloor();
  const ledge = world.addSolid(new Rect(20, 97, 50, 3));
  const blocked = hero.moveAndWalk([30, 2]);
  same(
    [blocked.floor.body, blocked.wall.body, blocked.ceiling, blocked.onWall],
    [floor, ledge, null, true],
  );
  at(hero.moveAndWalk({ x: 30, y: 0 }, { stepHeight: 3 }).position, 40, 87);
  at(blocked.position, 10, 90);
  at(blocked.adjust([3, 5]), 0, 0);
  for (const result of [blocked, blocked.hits, blocked.floor, blocked.position])
    assert.ok(Object.isFrozen(result));
  assert.equal(hero.probe([0, 1]).body, ledge);
  assert.deepEqual([hero.fits(box(10)), hero.fits(box(11))], [true, false]);
  ledge.oneWay = [0, -1];
  at(hero.moveAndWalk([0, 9], { dropThrough: true }).position, 40, 90);
});

test("stopping, sliding and bouncing", () => {
  const world = new World();
  world.addBoundary({ x: 0, y: 0, width: 100, height: 100 });
  const ball = world.add(box(10), { position: [80, 0] });
  at(ball.moveAndStop([20, 20]).remainder, 10, 10);
  at(ball.moveAndSlide([5, 5]).adjust([2, 2]), 0, 2);
  const bounce = ball.moveAndBounce([4, 4], { restitution: 0.5 });
  at(bounce.position, 88, 19);
  at(bounce.adjust([2, 2]), -1, 2);
});

test("carrying, crushing and attaching", () => {
  const world = new World();
  const wall = world.addSolid(new Rect(70, 0, 4, 10));
  const actor = world.addActor(box(10), { position: [58, 0] });
  const sword = world.add(box(1), { position: [58, -5] });
  sword.attach(actor);
  const [crush] = world.addSolid(box(10), { position: [48, 0] }).moveAndCarry([6, 0]).crushed;
  same([crush.actor, crush.against, crush.depth, sword.parent], [actor, wall, 4, actor]);
  at(sword.position, 60, -5);
  sword.detach();
  actor.ride(wall);
  same([sword.parent, actor.riding], [null, wall]);
});

test("crowds move through typed arrays", () => {
  const world = new World();
  const bodies = Array.from({ length: 20_000 }, () => world.add(new Circle(0, 0, 1)));
  const xy = Float32Array.from({ length: 40_000 }, (_, i) => (i % 2 ? 0 : 3 * i));
  xy[2] = 1;
  world.setPositions(bodies, xy);
  const pairs = world.pairIndices();
  assert.deepEqual(world.positions(bodies), Float64Array.from(xy));
  assert.equal(world.separate("default", { strength: 1 }), 1);
  assert.deepEqual([pairs, world.pairIndices().length], [new Uint32Array([0, 1]), 0]);
  const two = bodies.slice(2, 4);
  world.moveMany(two, [[0, 5], { x: 0, y: 5 }]);
  near(world.firstImpact(two, [4, 0, -4, 0]).fraction, 0.5);
  assert.equal(world.moveToImpact(two, [4, 0, -4, 0]).b, two[1]);
  assert.deepEqual([...world.positions(two, new Float64Array(4))], [14, 5, 16, 5]);
});

test("a list of bodies that is passed again is read again", () => {
  const world = new World();
  const [a, b] = [1, 2].map((x) => world.add(box(1), { position: [x, 0] }));
  const xs = (bodies) => [...world.positions(bodies)].filter((_, i) => i % 2 === 0);
  const list = [a, b];
  assert.deepEqual(
    [xs(list), xs(list), xs(list.reverse()), xs([]), xs(list)].flat(),
    [1, 2, 1, 2, 2, 1, 2, 1],
  );
  assert.throws(() => xs([a, undefined]), /bodies\[1\]/);
  assert.deepEqual(xs(list), [2, 1]);

  class Team extends Array {
    constructor({ members }) {
      super(...members);
    }
  }
  assert.deepEqual(xs(new Team({ members: [a, b] })), [1, 2]);

  // After the restore, a new body gets the very handle that `c` had.
  const saved = world.snapshot();
  const c = world.add(box(1), { position: [3, 0] });
  assert.deepEqual(xs([a, c]), [1, 3]);
  world.restore(saved);
  assert.equal(world.add(box(1)).id, c.id);
  assert.throws(() => xs([a, c]), /bodies\[1\] is dead/);

  assert.deepEqual(xs(list), [2, 1]);
  b.remove();
  assert.throws(() => xs(list), /bodies\[0\] is dead/);
});

test("tiles and pixels are edited in place, and shapes that were read stay as they were", () => {
  const world = new World();
  const [map, ground] = [TileMap.fromRows(["##"]), Mask.full(200, 200)].map((it) =>
    world.addSolid(it),
  );
  const before = [map.shape, ground.shape];
  map.setTile([0, 0], null);
  map.setTile([0, 5], Tile.full());
  map.setTile([0, 6], Tile.full());
  assert.deepEqual([ground.erase(box(3)), ground.fill(box(1))], [9, 1]);
  assert.deepEqual(
    [...before, map.shape, ground.shape].map((it) => it.count),
    [2, 40_000, 3, 39_992],
  );
});

test("a game's getters may call carom", () => {
  const { world, floor, hero } = onFloor();
  const feet = {
    get x() {
      return hero.position.x;
    },
    get y() {
      return hero.bounds.bottom;
    },
    width: 1,
    height: 1,
  };
  same(world.overlapping(feet, "wall"), [floor]);
  assert.ok(overlaps(floor, feet));
});

test("drawing", () => {
  const { world, hero } = onFloor();
  hero.layer = "<b>";
  const calls = [];
  const pen = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...numbers) =>
          calls.push([name, ...numbers].join(" ")),
    },
  );
  world.draw(pen, { bodies: hero, labels: [{ point: [1, 2], text: "hi" }] });
  assert.deepEqual(
    calls
      .filter((call) => call.includes("To"))
      .map((call) => call.slice(7))
      .sort(),
    ["0 100", "0 90", "10 100", "10 90"],
  );
  assert.ok(calls.includes("fillText hi 1 2"));
  const extras = {
    shapes: [box(1)],
    paths: [
      [
        [0, 0],
        [9, 9],
      ],
    ],
    marks: [hero.probe([0, 1])],
  };
  assert.deepEqual(
    [...new Set(world.outlines(extras).map((it) => it.role))],
    ["solid", "actor", "shape", "path", "contact", "normal"],
  );
  assert.equal(world.outlines({ view: [0, 0, 20, 95] })[0].body, hero);
  assert.match(world.toSvg(), /&#60;b&#62;/);
});
