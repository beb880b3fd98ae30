import { Rect, World } from "carom";
import { HEIGHT, WIDTH } from "../paint.js";

export const title = "A swarm";
export const hint =
  "Every body moves on every frame, and those that overlap are red. " +
  "Hold the pointer in the swarm to scatter it.";

const MOST = 20_000;
/** Opaque blue and red, as the bytes of a pixel lie in a little-endian word. */
const [APART, MEETING] = [0xff_d8_a0_4a, 0xff_81_6b_ff];

/** @param {import("../main.js").Stage} stage */
export function start({ input, field, status }) {
  const world = new World();
  const bodies = [];
  const limits = [WIDTH, HEIGHT];
  const places = Float64Array.from({ length: 2 * MOST }, (_, i) => Math.random() * limits[i % 2]);
  const speeds = Float64Array.from({ length: 2 * MOST }, () => Math.random() - 0.5);
  const meets = new Uint8Array(MOST);
  let [xy, side, pairCount, milliseconds, frameTime, lastFrame] = [places, 0, 0, 0, 16.7, 0];
  let picture = new ImageData(1, 1);

  function resize(count) {
    side = Math.sqrt((WIDTH * HEIGHT) / count) / 3;
    const shape = new Rect(0, 0, side, side);
    for (const body of bodies.splice(count).reverse()) body.remove();
    for (const body of bodies) body.shape = shape;
    while (bodies.length < count) bodies.push(world.add(shape));
    xy = places.subarray(0, 2 * count);
  }
  resize(3000);
  const slider = { type: "range", min: 500, max: MOST, step: 500, value: bodies.length };
  field("Bodies", slider, (range) => resize(range.valueAsNumber));

  function drift() {
    const { x, y, down } = input.pointer;
    for (let i = 0; i < xy.length; i += 2) {
      const [dx, dy] = [xy[i] - x, xy[i + 1] - y];
      if (down && dx * dx + dy * dy < 6400) {
        const away = 4 / (Math.hypot(dx, dy) + 1);
        xy[i] += dx * away;
        xy[i + 1] += dy * away;
      }
    }
    for (let i = 0; i < xy.length; i++) {
      if (speeds[i] < 0 ? xy[i] < 0 : xy[i] > limits[i % 2] - side) speeds[i] *= -1;
      xy[i] += speeds[i];
    }
  }

  function step() {
    drift();
    const before = performance.now();
    // xy is a Float64Array: x, y, x, y, ...
    world.setPositions(bodies, xy);

    // A Uint32Array of body.index, two a pair.
    const pairs = world.pairIndices();
    meets.fill(0);
    for (const index of pairs) meets[index] = 1;
    milliseconds += 0.05 * (performance.now() - before - milliseconds);
    pairCount = pairs.length / 2;
  }

  /** Writing pixels is many times faster than 20,000 calls of `fillRect`. */
  function draw(context) {
    const { width, height } = context.canvas;
    if (picture.width !== width) picture = new ImageData(width, height);
    const pixels = new Uint32Array(picture.data.buffer).fill(0xff_22_17_11);
    const scale = width / WIDTH;
    const size = Math.max(1, Math.round(side * scale));
    for (let i = 0; i < bodies.length; i++) {
      const [x, y] = [Math.round(xy[2 * i] * scale), Math.round(xy[2 * i + 1] * scale)];
      if (x < 0 || y < 0 || x + size > width) continue;
      const color = meets[bodies[i].index] ? MEETING : APART;
      for (let row = y; row < y + size; row++) {
        for (let column = x; column < x + size; column++) pixels[row * width + column] = color;
      }
    }
    context.putImageData(picture, 0, 0);
    const now = performance.now();
    if (lastFrame) frameTime += 0.05 * (Math.min(now - lastFrame, 200) - frameTime);
    lastFrame = now;
    const [count, pairs] = [bodies.length, pairCount].map((it) => it.toLocaleString("en"));
    const times = `collision ${milliseconds.toFixed(2)} ms; frame ${frameTime.toFixed(1)} ms`;
    status(`${count} bodies; ${pairs} pairs; ${times}`);
  }

  return { step, draw };
}
