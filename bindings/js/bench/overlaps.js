// `overlaps` of plain objects, against the test that a beginner writes in its place.

import { overlaps } from "../dist/index.js";
import { bytesAllocated, medians, randomRange } from "./measure.js";

const COUNT = 300;
const between = randomRange(7);
const many = (make) => Array.from({ length: COUNT }, () => make(between(0, 400), between(0, 400)));
const rects = many((x, y) => ({ x, y, width: between(8, 60), height: between(8, 60) }));
const circles = many((x, y) => ({ x, y, radius: between(4, 30) }));

const rectsMeet = (a, b) =>
  a.x < b.x + b.width && a.x + a.width > b.x && a.y < b.y + b.height && a.y + a.height > b.y;

const circlesMeet = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (a.radius + b.radius) ** 2;

/** A loop over all pairs. Each is compiled by itself, as a game's loop would be. */
const loop = (name, shapes, test) =>
  new Function(
    "shapes",
    "test",
    `return function ${name}() {
      let found = 0;
      for (let i = 0; i < shapes.length; i++) {
        for (let j = 0; j < shapes.length; j++) if (test(shapes[i], shapes[j])) found++;
      }
      return found;
    }`,
  )(shapes, test);

const rows = Object.entries({ rects: [rects, rectsMeet], circles: [circles, circlesMeet] }).map(
  ([name, [shapes, byHand]]) => {
    const runs = [loop(`${name}InCarom`, shapes, overlaps), loop(`${name}ByHand`, shapes, byHand)];
    if (runs[0]() !== runs[1]()) throw new Error(`the two tests of ${name} disagree`);
    const [carom, hand] = medians(runs, 60).map((ms) => (ms * 1e6) / COUNT ** 2);
    return { name, carom, hand, bytes: bytesAllocated(runs[0]) / COUNT ** 2 };
  },
);

export const results = { overlaps: rows };

export function print() {
  for (const { name, carom, hand, bytes } of rows) {
    const times = `${carom.toFixed(1)} ns, ${(carom / hand).toFixed(1)} times as long as by hand`;
    console.log(`overlaps of plain ${name}: ${times}; ${bytes.toFixed(1)} bytes a call`);
  }
}
