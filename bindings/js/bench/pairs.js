// Times 10,000 moving boxes and all their pairs, in carom and in its peers.

import { caromArrays, caromObjects, check2d, grid, rapier } from "./contenders.js";
import { Swarm } from "./swarm.js";

const [BODIES, ROUNDS, WARM_FRAMES] = [10_000, 6, 3];

const entries = [
  { name: "carom, typed arrays", make: caromArrays, frames: 100 },
  { name: "carom, objects", make: caromObjects, frames: 100 },
  { name: "typed-array grid", make: grid, frames: 100 },
  { name: "rapier2d-compat", make: rapier, frames: 15 },
  { name: "check2d", make: check2d, frames: 10 },
];
for (const entry of entries) {
  entry.swarm = new Swarm(BODIES);
  Object.assign(entry, { frame: await entry.make(entry.swarm), times: [], counts: [] });
}

// They take turns, so that a busy moment of the machine's is not one contender's alone.
for (let round = 0; round < ROUNDS; round++) {
  for (const { swarm, frame, frames, times, counts } of entries) {
    for (let i = -WARM_FRAMES; i < frames; i++) {
      swarm.step();
      const start = performance.now();
      const pairs = frame();
      if (round > 0 && i >= 0) times.push(performance.now() - start);
      counts.push(pairs);
    }
  }
}

// rapier works in 32-bit floats, so a few near misses may differ.
for (const { name, counts } of entries) {
  const wrong = counts.findIndex((count, i) => Math.abs(count - entries[2].counts[i]) > 3);
  if (wrong >= 0) {
    const right = entries[2].counts[wrong];
    throw new Error(`${name} found ${counts[wrong]} pairs on frame ${wrong}, not ${right}`);
  }
}

const rows = entries.map(({ name, times }) => {
  const at = (share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)];
  return { name, median: at(0.5), p99: at(0.99) };
});
const ratios = [
  [0, 2],
  [0, 3],
  [0, 4],
  [1, 4],
].map(([own, peer]) => ({
  carom: rows[own].name,
  peer: rows[peer].name,
  ratio: rows[peer].median / rows[own].median,
}));

export const results = { bodies: BODIES, rows, ratios };

export function print() {
  console.log(`${BODIES} moving boxes, about ${entries[0].counts[0]} pairs; ms a frame\n`);
  console.log(`${"".padEnd(22)}  median     p99`);
  for (const { name, median, p99 } of rows) {
    console.log(name.padEnd(22) + [median, p99].map((ms) => ms.toFixed(2).padStart(8)).join(""));
  }
  console.log();
  for (const { carom, peer, ratio } of ratios)
    console.log(`${carom}: ${ratio.toFixed(1)}x ${peer}`);
}
