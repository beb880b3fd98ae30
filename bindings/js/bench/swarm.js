// The swarm of the Rust benchmark: boxes 8 to 24 wide and high, each overlapping one other on average.

import { randomRange } from "./measure.js";

export class Swarm {
  constructor(count) {
    const between = randomRange(42);
    this.count = count;
    this.side = Math.sqrt(1024 * count);
    this.halves = Float64Array.from({ length: 2 * count }, () => between(4, 12));
    this.centers = Float64Array.from({ length: 2 * count }, () => between(0, this.side));
    this.velocities = new Float64Array(2 * count);
    for (let i = 0; i < count; i++) {
      const [speed, angle] = [between(0, 4), between(0, 2 * Math.PI)];
      this.velocities.set([speed * Math.cos(angle), speed * Math.sin(angle)], 2 * i);
    }
  }

  step() {
    const { centers, velocities, side } = this;
    for (let i = 0; i < centers.length; i++) {
      if (velocities[i] < 0 ? centers[i] < 0 : centers[i] > side) velocities[i] *= -1;
      centers[i] += velocities[i];
    }
  }

  /** What `make` gives for each box, from its centre and half its size. */
  map(make) {
    const { centers, halves } = this;
    return Array.from({ length: this.count }, (_, i) =>
      make(centers[2 * i], centers[2 * i + 1], halves[2 * i], halves[2 * i + 1]),
    );
  }
}
