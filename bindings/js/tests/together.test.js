import assert from "node:assert/strict";
import { test } from "node:test";
import { Circle, Polygon, Rect, SOLIDS, World } from "carom";
import { at, box, near, onFloor, same } from "./support.js";

test("a body pushes a crate as far as it gives way", () => {
  const world = new World();
  const hero = world.addActor(box(12), { pushes: "crate" });
  const crate = world.addActor(box(16), { position: [20, 0], layer: "crate" });
  world.addSolid(new Rect(40, 0, 5, 16));
  const move = hero.moveAndSlide([20, 0]);
  assert.deepEqual([hero.x, crate.x, hero.pushes], [12, 24, ["crate"]]);
  same(move.pushed, [crate]);
  hero.pushes = null;
  assert.deepEqual([hero.pushes, hero.moveAndSlide([1, 0]).pushed], [[], []]);
});

test("an actor carries its rider if it is told to", () => {
  const { world, hero } = onFloor();
  const rider = world.addActor(box(10), { position: [0, 80], blockedBy: [SOLIDS, "hero"] });
  for (const [carries, x] of [
    [true, 3],
    [false, 3],
  ]) {
    rider.moveAndWalk([0, 1]);
    hero.carries = carries;
    hero.moveAndWalk([3, 0]);
    assert.deepEqual([hero.carries, rider.x], [carries, x]);
  }
  assert.equal(world.addActor(box(1), { carries: true }).carries, true);
});

test("solids move as one, and a rider knows how far it was carried", () => {
  const world = new World();
  const blocks = [-32, 0].map((x) => world.addSolid(new Rect(x, 100, 32, 8)));
  const hero = world.addActor(new Rect(-5, -20, 10, 20), { position: [3, 100] });
  const bystander = world.addActor(box(4), { position: [32, 102] });
  hero.moveAndWalk([0, 1]);
  const [push] = world
    .moveAndCarry(new Set(blocks), [2.25, -1])
    .pushed.filter((it) => it.actor === bystander);
  at(push.normal, 1, 0);
  at(push.velocity, 2.25, -1);
  at(hero.position, 5.25, 99);
  at(hero.pixelPosition, 5, 99);
  at(hero.moveAndWalk([0, -5]).carried, 2.25, -1);
  at(hero.moveAndWalk([0, -5]).carried, 0, 0);
});

test("a bullet ignores its shooter until it is clear", () => {
  const world = new World();
  const [shooter, foe] = [0, 30].map((x) => world.add(new Circle(x, 0, 5), { layer: "body" }));
  const bullet = world.add(new Circle(0, 0, 1), { blockedBy: "body" });
  assert.deepEqual(
    [bullet.moveAndStop([0, 0]).startedInside, bullet.moveAndStop([0, 0]).stuck],
    [true, true],
  );
  bullet.ignore(shooter, { untilClear: true });
  same(shooter.ignored, [bullet]);
  near(bullet.moveAndStop([50, 0]).position.x, 24);
  near(bullet.moveAndStop([-50, 0]).position.x, 6);
  bullet.ignore(foe);
  assert.deepEqual([bullet.unignore(foe), bullet.unignore(foe)], [true, false]);
  assert.throws(() => bullet.ignore(new World().add(box(1))), /another world/);
});

test("a ball comes to rest", () => {
  const ball = onFloor().world.add(new Circle(0, 0, 5), { position: [50, 20] });
  const velocity = { x: 0, y: 0 };
  let move;
  for (let frame = 0; frame < 400; frame++) {
    velocity.y += 0.5;
    move = ball.moveAndBounce(velocity, { restitution: 0.8, restSpeed: 1 });
    move.adjust(velocity, velocity);
  }
  assert.deepEqual([ball.y, move.onFloor, velocity.y], [95, true, 0]);
});

test("a turn stops at a wall, or slides away from it", () => {
  const world = new World();
  const floor = world.addSolid(new Rect(-100, 16, 200, 5));
  const tank = world.addActor(new Rect(-20, -10, 40, 20));
  const turn = tank.turnAndStop(1);
  near(turn.angle, 0.33375);
  near(turn.remainder, 1 - 0.33375);
  same(
    [turn.hits[0].body, turn.startedInside, turn.stuck, tank.angle],
    [floor, false, false, turn.angle],
  );
  const slid = tank.turnAndSlide(0.5 - tank.angle);
  near(slid.angle, 0.5);
  near(slid.position.y, 6 - 8.3643);
  assert.throws(() => tank.turnAndStop(NaN), /RangeError: angle/);
});

test("a sweep turns about a pivot, and a child turns with its parent", () => {
  const world = new World();
  const post = world.add(new Circle(100 + 30 * Math.cos(2), 30 * Math.sin(2), 1));
  const hit = world.sweep(new Rect(100, -1, 40, 2), [0, 0], { turn: 4, pivot: [100, 0] });
  assert.equal(hit.body, post);
  near(4 * hit.fraction, 2 - Math.asin(2 / 30));
  assert.throws(() => world.raycast([0, 0], [1, 0], { turn: 1 }), /no option "turn"/);
  const [parent, child] = [world.add(box(1)), world.add(box(1), { position: [10, 0] })];
  child.attach(parent, { turns: true });
  parent.turnAndStop(Math.PI / 2);
  at(child.position, 0, 10);
  assert.equal(child.angle, Math.PI / 2);
});

test("a flipper pushes a ball, alone or as one of several solids", () => {
  for (const isAlone of [true, false]) {
    const world = new World();
    const flipper = world.addSolid(box(60, 4));
    const ball = world.addActor(new Circle(0, 0, 5), { position: [50, -5] });
    const { pushed } = isAlone
      ? flipper.moveAndCarry([0, 0], { turn: -0.3 })
      : world.moveAndCarry([flipper], [0, 0], -0.3);
    same([pushed[0].actor, flipper.angle], [ball, -0.3]);
    assert.ok(Math.abs(pushed[0].velocity.dot(pushed[0].normal) - 15) < 1);
  }
});

test("a walk at constant speed covers its length along a slope", () => {
  const world = new World();
  world.addSolid(new Polygon([0, 100, 100, 0, 100, 100]));
  const hero = world.addActor(box(4), { position: [46, 40] });
  const from = hero.moveAndWalk([0, 20]).position;
  near(hero.moveAndWalk([3, 0.5], { constantSpeed: true }).position.sub(from).length(), 3);
});

test("a crowd parts by inverse mass", () => {
  for (const [mass, expected] of [
    [6, [-6, 31]],
    [Infinity, [-7, 30]],
  ]) {
    const world = new World();
    const bodies = [
      world.addActor(new Circle(0, 0, 7)),
      world.addActor(new Circle(0, 0, 30), { position: [30, 0], mass }),
    ];
    world.separate();
    for (const [i, body] of bodies.entries()) near(body.x, expected[i]);
    bodies[0].mass = 2;
    assert.deepEqual(
      bodies.map((body) => body.mass),
      [2, mass],
    );
    assert.throws(() => world.add(box(1), { mass: -1 }), /RangeError: mass/);
  }
});
