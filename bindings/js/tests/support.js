import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Rect, World } from "carom";

/** These tests also run in a project elsewhere, which has only the tarball. */
export const inCheckout = (path) =>
  join(process.env.CAROM_CHECKOUT ?? fileURLToPath(new URL("../../..", import.meta.url)), path);

export const at = (vector, x, y) => assert.deepEqual([vector.x + 0, vector.y + 0], [x, y]);

export const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);

export const box = (width, height = width) => new Rect(0, 0, width, height);

/** Compares by identity, which `deepEqual` does not. */
export function same(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [i, item] of expected.entries()) assert.equal(actual[i], item);
}

/** A floor at y = 100, and a hero 10 high on it. */
export function onFloor() {
  const world = new World();
  const floor = world.addSolid(new Rect(-500, 100, 1000, 20), { layer: "wall" });
  const hero = world.addActor(box(10), { position: [0, 90], layer: "hero", data: "hero" });
  return { world, floor, hero };
}

/** Seeded numbers from 0 to 1. */
export function random(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
