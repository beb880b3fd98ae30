import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Circle, Mask, memorySize, overlaps, Polygon, World } from "carom";
import { box, onFloor } from "./support.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const MEGABYTE = 2 ** 20;

/** Runs `count` steps in one synchronous loop, in which no finalizer can run. */
function staysFlat(count, step) {
  const sizes = () => {
    collect();
    return [memorySize(), process.memoryUsage().heapUsed];
  };
  let before;
  for (let i = 0; i < count; i++) {
    if (i === count / 5) before = sizes();
    step(i);
  }
  const [core, heap] = sizes().map((size, i) => size - before[i]);
  assert.ok(
    core < MEGABYTE && heap < 2 * MEGABYTE,
    `the core grew by ${core}, the heap by ${heap}`,
  );
}

// The small ones come first: memory that an earlier test has freed would hide a leak.
test("a million frames, with bodies coming and going", () => {
  const world = new World();
  world.watch("hero", "coin");
  const hero = world.addActor(box(10), { layer: "hero" });
  const coins = [];
  let exits = 0;
  staysFlat(1_000_000, (frame) => {
    coins.push(world.add(new Circle(5, 5, 2), { layer: "coin", data: { frame } }));
    if (coins.length > 2) coins.shift().remove();
    hero.moveAndSlide([frame % 2 ? 1 : -1, 0]);
    for (const event of world.endFrame()) exits += event.kind === "exit";
  });
  assert.equal(exits, 999_998);
});

test("bodies come and go in a world that never ends a frame", () => {
  const world = new World();
  staysFlat(200_000, (frame) => world.add(box(1), { data: { frame } }).remove());
});

test("small shapes", () => {
  const mask = Mask.full(8, 8);
  staysFlat(50_000, (i) =>
    assert.ok(overlaps(box(9).rotated(i / 1e5), mask.translated([i % 3, 0]))),
  );
});

test("a snapshot on every frame", () => {
  const { world } = onFloor();
  staysFlat(100_000, () => world.restore(world.snapshot()));
});

test("dropped worlds and large shapes come back", async () => {
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    for (let i = 0; i < 20; i++) {
      const world = new World();
      for (let x = 0; x < 1000; x++) world.add(box(1), { position: [x, 0], data: world });
      Mask.fromShape(new Circle(0, 0, 700));
    }
    collect();
    await pause(10);
    sizes.push(memorySize());
  }
  assert.ok(sizes[11] - sizes[3] < 8 * MEGABYTE, `${sizes}`);
});

test("small shapes that have been evicted come back, more at once than are cached", () => {
  const wedges = Array.from({ length: 3000 }, (_, i) => new Polygon([i, 0, i + 1, 0, i, 1]));
  for (let round = 0; round < 2; round++) {
    const lefts = new World()
      .outlines({ shapes: wedges })
      .map(({ points }) => Math.min(...points.map(({ x }) => x)));
    assert.deepEqual(lefts, [...wedges.keys()]);
    for (const [i, wedge] of wedges.entries()) assert.equal(wedge.bounds.x, i);
  }
});
