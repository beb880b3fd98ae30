// Runs the manual's JavaScript. A comment `// => value` says what the line before it gives.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as carom from "carom";
import * as levels from "carom/levels";
import { inCheckout } from "./support.js";

const AsyncFunction = (async () => {}).constructor;
const pages = [
  "README.md",
  "bindings/js/README.md",
  ...readdirSync(inCheckout("docs")).map((name) => `docs/${name}`),
].filter((name) => name !== "docs/phaser.md");
const programs = inCheckout("bindings/js/playground/programs");
process.chdir(inCheckout("crates/carom-cli")); // where the manual's example level is

const examplesIn = (page) =>
  [...readFileSync(inCheckout(page), "utf8").matchAll(/^```(?:js|javascript)\n(.*?)^```/gms)].map(
    (it) => it[1],
  );

/** Runs an example with the right arrow held, while a display draws a frame at each of `times`. */
async function run(example, times = []) {
  const context = new Proxy({}, { get: () => () => {} });
  let nextFrame;
  const scope = {
    assert,
    modules: { carom, "carom/levels": levels },
    document: { querySelector: () => ({ getContext: () => context }) },
    addEventListener: (kind, listen) => kind === "keydown" && listen({ code: "ArrowRight" }),
    requestAnimationFrame: (frame) => {
      nextFrame = frame;
    },
  };
  const code = example
    .replace(/^import (?:\* as )?(.*) from (".*");/gm, "const $1 = modules[$2];")
    .replace(/^(.*); \/\/ => (.*)$/gm, "assert.equal(JSON.stringify($1), JSON.stringify($2));");
  const result = await new AsyncFunction(...Object.keys(scope), code)(...Object.values(scope));
  for (const time of times) nextFrame?.(time);
  return result;
}

const frameTimes = (hertz, seconds) =>
  Array.from({ length: hertz * seconds + 1 }, (_, i) => (i * 1000) / hertz);

for (const page of pages.filter((name) => name.endsWith(".md") && existsSync(inCheckout(name)))) {
  for (const [i, example] of examplesIn(page).entries()) {
    test(`${page}, example ${i + 1}`, () => run(example, frameTimes(60, 5)));
  }
}

const [firstGame] = examplesIn("docs/javascript.md");
const playFirstGame = async (times) =>
  (await run(`${firstGame}return () => ({ x: hero.x, score });`, times))();

for (const hertz of [30, 60, 144, 240]) {
  test(`the first game runs at 180 pixels a second on a ${hertz} Hz display`, async () => {
    const { x, score } = await playFirstGame(frameTimes(hertz, 2));
    assert.ok(Math.abs(x - (40 + 2 * 180)) <= 3, `the hero is at ${x}`);
    assert.equal(score, 1);
  });
}

test("the first game does not catch up after a pause", async () => {
  const { x } = await playFirstGame([0, 60_000]);
  assert.ok(x > 40 && x < 60, `the hero is at ${x}`);
});

test("the first game is strict TypeScript", (context) => {
  // Beside this file, "carom" is the package under test.
  const folder = mkdtempSync(fileURLToPath(new URL("first-game-", import.meta.url)));
  context.after(() => rmSync(folder, { recursive: true }));
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  writeFileSync(join(folder, "game.mts"), firstGame);
  const tsc = inCheckout("bindings/js/node_modules/typescript/bin/tsc");
  const checked = spawnSync(process.execPath, [tsc, "--project", folder], { encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stdout + checked.stderr);
});

for (const name of readdirSync(programs)) {
  test(`the playground's program ${name} prints what its comments say`, () => {
    const input = readFileSync(join(programs, name), "utf8");
    const options = { cwd: new URL(".", import.meta.url), input, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
    const expected = [...input.matchAll(/^console\.log\(.*; \/\/ (.*\n)/gm)].map((it) => it[1]);
    assert.ok(expected.length > 0);
    assert.equal(stdout + stderr, expected.join(""));
  });
}

test("the Phaser page shows the example that the browser tests play", () => {
  const lines = (text) => text.split("\n").map((line) => line.trim());
  const example = lines(readFileSync(inCheckout("bindings/js/examples/phaser/game.js"), "utf8"));
  const blocks = examplesIn("docs/phaser.md");
  assert.ok(blocks.length > 0);
  assert.deepEqual(
    blocks.flatMap(lines).filter((line) => !example.includes(line)),
    [],
  );
});

test("the JavaScript page names every export and member", () => {
  const words = new Set(readFileSync(inCheckout("docs/javascript.md"), "utf8").match(/\w+/g));
  const types = new URL("types/", import.meta.resolve("carom"));
  const files = readdirSync(types, { recursive: true }).filter((name) =>
    /^(world|shapes|combat|levels|vec2).*\.ts$/.test(name),
  );
  const declarations = files.map((name) => readFileSync(new URL(name, types), "utf8")).join("\n");
  const classes = declarations
    .match(/^(?:export )?declare (?:abstract )?class .*?^\}/gms)
    .join("\n");
  const members = [...classes.matchAll(/^ {4}(?:static |readonly |get |set )*(\w+)[(:]/gm)].map(
    (it) => it[1],
  );
  assert.ok(members.length > 100);
  const names = [...Object.keys(carom), ...Object.keys(levels), ...members];
  assert.deepEqual(
    names.filter((name) => !words.has(name) && !/^(constructor|to(String|JSON))$/.test(name)),
    [],
  );
});
