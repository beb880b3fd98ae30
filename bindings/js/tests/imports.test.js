import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { inCheckout } from "./support.js";

test("the source's imports run one way, those of types too", () => {
  const folder = inCheckout("bindings/js/src");
  const importsOf = (file) =>
    [...readFileSync(join(folder, file), "utf8").matchAll(/(?:from |import\(?)"(\..*?)\.js"/g)].map(
      ([, path]) => join(dirname(file), `${path}.ts`),
    );
  const done = new Set();
  const visit = (file, chain) => {
    assert.ok(!chain.includes(file), `a cycle: ${[...chain, file].join(" -> ")}`);
    if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...chain, file]);
    done.add(file);
  };
  visit("index.ts", []);
  assert.ok(done.size > 30);
  for (const file of readdirSync(folder, { recursive: true }))
    if (file.endsWith(".ts")) visit(file, []);
});
