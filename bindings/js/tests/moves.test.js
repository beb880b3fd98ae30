import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { Circle, Rect, Tile, TileMap, World } from "carom";
import { at, box, onFloor, random, same } from "./support.js";

test("x and y are the position, and setting one is a teleport", () => {
  const { hero } = onFloor();
  hero.x = 5;
  hero.y += 500;
  at(hero.position, 5, 590);
  assert.deepEqual([hero.x, hero.y], [5, 590]);
  assert.throws(() => Object.assign(hero, { x: "5" }), /TypeError: x must be a number/);
  assert.throws(() => Object.assign(hero, { y: 1e16 }), /RangeError: position/);
  hero.remove();
  assert.throws(() => hero.x, /dead/);
});

test("a move that is read late tells what happened then", () => {
  const { world, floor, hero } = onFloor();
  const wall = world.addSolid(new Rect(20, 0, 5, 100));
  const move = hero.moveAndWalk([30, 2]);
  floor.remove();
  wall.remove();
  world.add(box(1));
  world.add(box(1));
  hero.moveAndSlide([100, 100]);
  same([move.floor.body, move.wall.body], [floor, wall]);
  same([move.hits, move.position, move.remainder], [move.hits, move.position, move.remainder]);
  at(move.position, 10, 90);
  at(move.wall.normal, -1, 0);
  at(move.adjust([3, 5]), 0, 0);
  const { position, hits, onWall } = JSON.parse(JSON.stringify(move));
  assert.deepEqual([position, hits.length, onWall], [{ x: 10, y: 90 }, 2, true]);
  assert.match(inspect(move), /position: Vec2 \{ x: 10, y: 90 \}/);
});

test("a move's fields are its own, so it can be copied and compared", () => {
  const walk = (delta) => {
    const { world, hero } = onFloor();
    world.addSolid(TileMap.fromRows(["#"], 100), { position: [20, 0] });
    return hero.moveAndWalk(delta);
  };
  const move = walk([30, 2]);
  const fields = `position remainder startedInside stuck hits floor wall ceiling
    onFloor onWall onCeiling carried pushed`.split(/\s+/);
  assert.deepEqual(Object.keys(move), fields);
  for (const key of fields) assert.equal({ ...move }[key], move[key]);
  assert.deepEqual(structuredClone(move).wall.cell, { x: 0, y: 0 });
  assert.deepEqual(move, walk([30, 2]));
  assert.notDeepEqual(walk([1, 2]), walk([2, 2]));
  for (const part of [move, move.hits, move.pushed, move.wall, move.wall.normal, move.wall.cell])
    assert.ok(Object.isFrozen(part));
});

test("cells that share a place in the cache stay apart", () => {
  const world = new World();
  const cells = [-64, 0, 64, 0].flatMap((column) => [-64, 0].map((row) => [column, row]));
  world.addSolid(new TileMap(16).withTiles(cells.map((cell) => [cell, Tile.full()])));
  const drop = ([x, y]) =>
    world.add(box(2), { position: [16 * x, 16 * y - 5] }).moveAndStop([0, 9]);
  assert.deepEqual(
    cells.map(drop).map(({ floor }) => [...floor.cell]),
    cells,
  );
});

test("adjust writes into a game's own vector", () => {
  const velocity = { x: 3, y: 5 };
  const move = onFloor().hero.moveAndWalk(velocity);
  assert.equal(move.adjust(velocity, velocity), velocity);
  assert.deepEqual(velocity, { x: 3, y: 0 });
  assert.throws(() => move.adjust(velocity, move.position), /TypeError: out must be a writable/);
});

test("what takes the place of a writable velocity is writable", () => {
  let velocity = { x: 3, y: 5 };
  const move = onFloor().hero.moveAndWalk(velocity);
  for (let frame = 0; frame < 2; frame++) {
    velocity = move.adjust(velocity);
    velocity.y += 1;
    at(velocity.scale(2), 6, 2);
  }
  for (const other of [[3, 5], move.position]) assert.ok(Object.isFrozen(move.adjust(other)));
});

test("adjust knows the walk's own up and slope", () => {
  const world = new World();
  world.addSolid(TileMap.fromRows(["./", "##"]));
  const walk = (options) => world.add(box(2), { position: [12, 14] }).moveAndWalk([6, 1], options);
  at(walk().adjust([6, 1]), 6, 0);
  assert.ok(walk({ maxSlopeDegrees: 30 }).adjust([6, 1]).x <= 0);
  const sideways = world.add(box(2), { position: [-5, 20] }).moveAndWalk([9, 1], { up: [-7, 0] });
  assert.equal(sideways.onFloor, true);
  at(sideways.adjust([9, 1]), 0, 1);
});

function crowd() {
  const next = random(5);
  const world = new World();
  world.addSolid(TileMap.fromRows(["########", "#..--..#", "#......#", "#./#\\..#", "########"]));
  const shapes = [box(6), new Circle(3, 3, 3)];
  const bodies = Array.from({ length: 30 }, (_, i) =>
    world.addActor(shapes[i % 2], { position: [20 + 80 * next(), 34] }),
  );
  const deltas = () => Float64Array.from({ length: 60 }, () => 24 * next() - 12);
  return { world, bodies, deltas };
}

test("moveAndWalkMany is moveAndWalk for each", () => {
  const [one, many] = [crowd(), crowd()];
  const options = { snapDistance: 3, stepHeight: 2 };
  const seen = new Set();
  for (let frame = 0; frame < 40; frame++) {
    const [deltas, velocities] = [one.deltas(), many.deltas()];
    const walks = many.world.moveAndWalkMany(many.bodies, velocities, { ...options, velocities });
    for (const [i, body] of one.bodies.entries()) {
      const delta = deltas.subarray(2 * i, 2 * i + 2);
      const move = body.moveAndWalk(delta, options);
      assert.deepEqual([...move.adjust(delta)], [...velocities.subarray(2 * i, 2 * i + 2)]);
      for (const flag of ["onFloor", "onWall", "onCeiling"]) {
        assert.equal(walks[flag][i], Number(move[flag]));
        if (move[flag]) seen.add(flag);
      }
    }
  }
  assert.deepEqual([many.world.checksum(), seen.size], [one.world.checksum(), 3]);
});

test("moveAndStopMany gives the bodies that hit", () => {
  const [one, many] = [crowd(), crowd()];
  const deltas = one.deltas();
  const expected = one.bodies.flatMap((body, index) =>
    body
      .moveAndStop(deltas.subarray(2 * index, 2 * index + 2))
      .hits.map((hit) => ({ index, body, hit })),
  );
  const stops = many.world.moveAndStopMany(many.bodies, deltas);
  assert.ok(stops.length > 0 && stops.length < 30);
  assert.equal(JSON.stringify(stops), JSON.stringify(expected));
  assert.equal(stops[0].body, many.bodies[stops[0].index]);
  assert.equal(many.world.checksum(), one.world.checksum());
});

test("a refused batch moves nothing", () => {
  const { world, bodies, deltas } = crowd();
  const [before, good, bad] = [world.checksum(), deltas(), deltas().fill(NaN, 59)];
  assert.throws(() => world.moveAndStopMany(bodies, bad), /RangeError: deltas\[29\]/);
  assert.throws(() => world.moveAndStopMany(bodies, [1, 2]), /30 bodies and 1 deltas/);
  assert.throws(() => world.moveAndWalkMany(bodies, good, { velocities: bad }), /velocities\[29\]/);
  assert.throws(() => world.moveAndWalkMany(bodies, good, { velocities: [] }), /a Float64Array/);
  assert.throws(() => world.moveAndWalkMany(bodies, good, { stepHeight: -1 }), /stepHeight/);
  assert.equal(world.checksum(), before);
});
