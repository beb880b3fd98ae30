// Each case runs in a Node of its own, whose WebAssembly memory is limited to 32 MB.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

function withLittleMemory(name, body, ...args) {
  const code = `
    import assert from "node:assert/strict";
    import { setTimeout as pause } from "node:timers/promises";
    import * as carom from "carom";
    const collect = async () => { for (let i = 0; i < 4; i++) { gc(); await pause(10); } };
    const untilFull = (step) =>
      assert.throws(() => { for (let i = 0; i < 1e7; i++) step(i); }, /out of memory|no room/);
    await (${body})({ ...carom, collect, untilFull }, ${args});`;
  test(name, () => {
    const flags = ["--wasm-max-mem-pages=512", "--expose-gc", "--input-type=module"];
    const options = { cwd: new URL(".", import.meta.url), encoding: "utf8", input: code };
    const { status, stderr } = spawnSync(process.execPath, flags, options);
    assert.equal(status, 0, stderr);
  });
}

withLittleMemory("masks fill memory, and give it back", async (carom) => {
  const { Mask, World, collect, untilFull } = carom;
  const world = new World();
  const hero = world.add([0, 0, 1, 1]);
  const counts = [];
  for (let round = 0; round < 3; round++) {
    const masks = [];
    for (const side of [2000, 200, 130]) untilFull(() => masks.push(Mask.full(side, side)));
    // More traps than the module's stack could bear, if each left its frames on it.
    for (let i = 0; i < 5000; i++) assert.throws(() => Mask.full(2000, 2000), /out of memory/);
    counts.push(masks.splice(0).filter((mask) => mask.width === 2000).length);
    await collect();
    assert.equal(hero.moveAndSlide([1, 0]).position.x, round + 1);
  }
  assert.ok(counts[2] >= counts[0] - 1 && counts[0] > 10, `${counts}`);
});

withLittleMemory("a world with more events than fit goes on", async ({ World }) => {
  const world = new World();
  world.watch("default");
  const bodies = Array.from({ length: 5000 }, () => world.add([0, 0, 1, 1]));
  for (const call of [() => world.endFrame(), () => world.pairs()]) {
    assert.throws(call, /RangeError: not enough memory/);
  }
  for (const body of bodies.slice(3)) body.remove();
  assert.deepEqual([world.endFrame().length, world.pairs().length], [3, 3]);
});

const FILLERS = {
  add: ({ world }) => world.add([0, 0, 1, 1]),
  "a move": ({ hero }, i) => hero.moveAndSlide([i % 2 ? 1 : -1, i % 3 ? 1 : -2]),
  "a teleport": ({ hero }, i) => {
    hero.moveAndSlide([1, 1]);
    hero.x = i % 5;
  },
};

for (const [name, fill] of Object.entries(FILLERS)) {
  withLittleMemory(
    `a world whose memory runs out in ${name} says that it is lost`,
    async ({ Mask, World, collect, untilFull }, fill) => {
      const other = new World();
      const saved = (() => {
        const world = new World();
        world.watch("default");
        const hero = world.add([0, 0, 1, 1]);
        const saved = world.snapshot().toBytes();
        untilFull((i) => fill({ world, hero }, i));
        for (const use of [() => world.size, () => hero.x, () => hero.moveAndSlide([1, 0])]) {
          assert.throws(use, /this world is lost.*make a new world/);
        }
        return saved;
      })();
      await collect();
      other.restore(saved);
      assert.equal(other.bodies[0].moveAndSlide([3, 0]).position.x, 3);
      assert.equal(Mask.full(4000, 4000).count, 16e6);
    },
    fill,
  );
}
