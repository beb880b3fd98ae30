// The garbage that one call leaves, with its arguments, when its result is kept.

import { Rect, TileMap, World } from "../dist/index.js";
import { bytesAllocated } from "./measure.js";

const CALLS = 5000;
const world = new World();
world.addSolid(TileMap.fromRows(["", "", "#".repeat(40)]));
const hero = world.addActor(new Rect(0, 0, 10, 12), { position: [100.3, 20] });
const options = { snapDistance: 4, stepHeight: 3 };
const velocity = { x: 0.5, y: 0.5 };
const run = (i) => (i % 2 ? 1.5 : -1.5);

const CASES = {
  "moveAndWalk on tiles": (i) => hero.moveAndWalk({ x: run(i), y: 0.5 }, options),
  "moveAndWalk and adjust": (i) => {
    const delta = { x: run(i), y: 0.5 };
    return hero.moveAndWalk(delta, options).adjust(delta);
  },
  "moveAndWalk and adjust in place": (i) => {
    velocity.x = run(i);
    velocity.y += 0.5;
    return hero.moveAndWalk(velocity, options).adjust(velocity, velocity);
  },
  "moveAndStop, free": (i) => hero.moveAndStop({ x: run(i), y: 0 }),
  "moveAndStop, blocked": (i) => hero.moveAndStop({ x: run(i), y: 0.5 }),
  "body.x": () => hero.x,
};

const kept = new Array(16).fill(null);
const rows = Object.entries(CASES).map(([name, call]) => {
  const bytes = bytesAllocated(() => {
    for (let i = 0; i < CALLS; i++) kept[i % kept.length] = call(i);
  });
  return { name, bytes: bytes / CALLS };
});

export const results = { garbage: rows };

export function print() {
  for (const { name, bytes } of rows) console.log(`${name}: ${bytes.toFixed(0)} bytes a call`);
}
