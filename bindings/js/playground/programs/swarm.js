import { Rect, World } from "carom";

const world = new World();
const shape = new Rect(0, 0, 10, 10);
const bodies = Array.from({ length: 1000 }, () =>
  world.add(shape),
);

// x, y, x, y, ...: a row, in which each box
// overlaps the next.
const xy = new Float64Array(2 * bodies.length);
for (let i = 0; i < bodies.length; i++) {
  xy[2 * i] = 8 * i;
}
world.setPositions(bodies, xy);

// A Uint32Array of body.index, two a pair.
const pairs = world.pairIndices();
console.log(pairs.length / 2); // 999
