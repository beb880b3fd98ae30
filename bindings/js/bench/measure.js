// Timing and counting garbage.

import { GCProfiler, getHeapStatistics } from "node:v8";

/** The median milliseconds of each function. They take turns, so all meet the machine's busy moments. */
export function medians(runs, rounds) {
  const times = runs.map(() => []);
  for (let round = -rounds / 4; round < rounds; round++) {
    for (const [i, run] of runs.entries()) {
      const start = performance.now();
      run();
      if (round >= 0) times[i].push(performance.now() - start);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[rounds >> 1]);
}

/** The bytes of heap that one warmed-up `run` allocates, collected or not. */
export function bytesAllocated(run, rounds = 20) {
  for (let i = 0; i < 3 * rounds; i++) run();
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let i = 0; i < rounds; i++) run();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes / rounds;
}

/** Seeded numbers from `low` to `high`. */
export function randomRange(seed) {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}
