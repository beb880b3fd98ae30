// What is done in plain JavaScript, without the core, must agree with the core.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Circle, EPSILON, overlaps, Polygon, Rect, World } from "carom";
import { box, random } from "./support.js";

test("overlaps of rects and circles gives the core's answers", () => {
  const next = random(11);
  const pick = (items) => items[Math.floor(next() * items.length)];
  const nudges = [0, 0, 0, 0.5, -0.5, 1, -1, 1.001, -1.001, 0.999, 2, -2].map((it) => it * EPSILON);
  const world = new World();
  const [first, second] = [world.add(box(1)), world.add(box(1))];
  const counts = { true: 0, false: 0 };
  for (let i = 0; i < 60_000; i++) {
    const [origin, unit] = [pick([0, 0, 0.1, -1234.567, 9e7 + 0.3]), pick([1, 1, 0.1, 16])];
    // Mostly on a lattice, so that shapes touch, or miss touching by about the tolerance.
    const length = () => (i % 4 ? pick([0, 0, 1, 2, 3, 4, 5]) : 5 * next()) * unit;
    const place = () => origin + length() + pick(nudges);
    const size = () => Math.abs(length() + pick(nudges));
    const shape = () =>
      next() < 0.5
        ? { x: place(), y: place(), width: size(), height: size() }
        : { x: place(), y: place(), radius: size() };
    const [a, b] = [shape(), shape()];
    [first.shape, second.shape] = [a, b];
    const expected = overlaps(first, second);
    counts[expected] += 1;
    if (overlaps(a, b) !== expected)
      assert.fail(`${JSON.stringify([a, b])}: the core says ${expected}`);
  }
  assert.ok(counts.true > 10_000 && counts.false > 10_000, JSON.stringify(counts));
});

test("every form of a shape meets every other", () => {
  const world = new World();
  const formsAt = (x) => [
    { x, y: 0, width: 4, height: 4 },
    { x, y: 0, width: 4, height: 4, radius: 0 },
    { x: x + 2, y: 2, radius: 2 },
    { x: x + 2, y: 2, radius: 2, width: 99 },
    [x, 0, 4, 4],
    new Rect(x, 0, 4, 4),
    new Circle(x + 2, 2, 2),
    new Polygon([x, 0, x + 4, 0, x + 4, 4, x, 4]),
    Object.assign(world.add(box(4), { position: [x, 0] }), { width: 99, height: 99 }),
  ];
  for (const a of formsAt(0)) {
    for (const b of formsAt(3)) assert.equal(overlaps(a, b), true);
    for (const b of formsAt(4)) assert.equal(overlaps(a, b), false);
  }
});

test("a bad rect or circle is refused, even far from the other", () => {
  const far = { x: 1e6, y: 0, width: 1, height: 1 };
  const refuses = (name, message, shape) =>
    assert.throws(() => overlaps(far, shape), { name, message });
  refuses("RangeError", /b\.height must be 0 or more, but is -1/, { ...far, x: 0, height: -1 });
  refuses("RangeError", /b\.y must be within ±1e15/, { x: 0, y: 2e15, radius: 1 });
  refuses("RangeError", /b\.radius must be 0 or more/, { x: 0, y: 0, radius: -2 });
  refuses("TypeError", /b\.x must be a number, but is "0"/, { ...far, x: "0" });
  refuses("TypeError", /b\.width must be a number, but is null/, { ...far, width: null });
  for (const junk of [null, undefined, 3, "box", [1, 2]])
    refuses("TypeError", /b must be a shape/, junk);
});

test("a Phaser sprite stands for its bounds as drawn", () => {
  const plain = { x: 0, y: 0, width: 8, height: 8, scaleX: 1, scaleY: 1, rotation: 0 };
  Object.assign(plain, { displayOriginX: 0, displayOriginY: 0, parentContainer: null });
  assert.equal(overlaps(plain, [7, 7, 1, 1]), true);
  const changes = [{ displayOriginX: 4 }, { scaleY: 2 }, { rotation: 1 }, { parentContainer: {} }];
  for (const sprite of changes.map((change) => ({ ...plain, ...change }))) {
    assert.throws(() => overlaps(sprite, plain), /TypeError: a is a Phaser .* without getBounds/);
    sprite.getBounds = () => ({ x: -4, y: -4, width: 8, height: 8 });
    assert.deepEqual(
      [overlaps(sprite, [7, 7, 1, 1]), overlaps([-4, -4, 1, 1], sprite)],
      [false, true],
    );
    assert.deepEqual(new World().add(sprite).bounds, new Rect(-4, -4, 8, 8));
  }
});
