// Runs the manual's JavaScript. A comment `// => value` says what the line before it gives.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as carom from "carom";
import * as levels from "carom/levels";
import { inCheckout } from "./support.js";

const AsyncFunction = (async () => {}).constructor;
const pages = [
  "README.md",
  "bindings/js/README.md",
  ...readdirSync(inCheckout("docs")).map((name) => `docs/${name}`),
].filter((name) => name !== "docs/phaser.md");
process.chdir(inCheckout("bindings/js/playground"));

/** A canvas that takes any call, and a display that shows 300 frames. */
function fakePage() {
  const context = new Proxy({}, { get: () => () => {} });
  const document = { querySelector: () => ({ getContext: () => context }) };
  let frames = 0;
  const requestAnimationFrame = (frame) => frames++ < 300 && frame();
  const addEventListener = (kind, listen) => kind === "keydown" && listen({ code: "ArrowRight" });
  return { document, requestAnimationFrame, addEventListener };
}

for (const page of pages.filter((name) => name.endsWith(".md") && existsSync(inCheckout(name)))) {
  const blocks = readFileSync(inCheckout(page), "utf8").matchAll(
    /^```(?:js|javascript)\n(.*?)^```/gms,
  );
  for (const [i, [, block]] of [...blocks].entries()) {
    test(`${page}, example ${i + 1}`, async () => {
      const code = block
        .replace(/^import (?:\* as )?(.*) from (".*");/gm, "const $1 = modules[$2];")
        .replace(/^(.*); \/\/ => (.*)$/gm, "assert.equal(JSON.stringify($1), JSON.stringify($2));");
      const scope = { assert, modules: { carom, "carom/levels": levels }, ...fakePage() };
      await new AsyncFunction(...Object.keys(scope), code)(...Object.values(scope));
    });
  }
}

for (const name of readdirSync("programs")) {
  test(`the playground's program ${name} prints what its comments say`, () => {
    const input = readFileSync(`programs/${name}`, "utf8");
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
  const blocks = [
    ...readFileSync(inCheckout("docs/phaser.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms),
  ];
  assert.ok(blocks.length > 0);
  assert.deepEqual(
    blocks.flatMap((it) => lines(it[1])).filter((line) => !example.includes(line)),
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
