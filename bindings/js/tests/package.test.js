// The package as bundlers, `require` and Jest see it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadLevel } from "carom/levels";
import { inCheckout } from "./support.js";

const tools = createRequire(inCheckout("bindings/js/package.json"));
const folder = fileURLToPath(new URL(".", import.meta.url));

async function bundle(contents) {
  const options = { bundle: true, minify: true, format: "esm", write: false };
  const built = await tools("esbuild").build({
    ...options,
    stdin: { contents, resolveDir: folder },
  });
  assert.deepEqual(built.warnings, []);
  return built.outputFiles[0].text;
}

test("a game that imports only overlaps downloads under 5 kB", async () => {
  const code = await bundle('export { overlaps } from "carom";');
  assert.ok(code.length < 5000, `${code.length} bytes`);
  const { overlaps } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.equal(overlaps([0, 0, 2, 2], { x: 3, y: 1, radius: 2 }), true);
});

test("the download does not grow unnoticed", async () => {
  const { length } = gzipSync(await bundle('export * from "carom";'));
  assert.ok(length < 540_000, `${length} bytes`);
});

const GAME = `
  const { Rect, World } = require("carom");
  const { loadLevel, parseLevel } = require("carom/levels");
  async function play() {
    const world = new World();
    world.addLevel(parseLevel("é.csv", "0,0\\n1,1\\n", { solid: "tiles" }));
    const cave = await loadLevel(${JSON.stringify(inCheckout("bindings/js/playground/cave.tmx"))});
    world.restore(Buffer.from(world.snapshot().toBytes()));
    const { position } = world.addActor(new Rect(0, 0, 4, 4)).moveAndWalk([2, 50]);
    return [position, cave.bounds.width, require("carom/phaser").CaromPlugin.name].join(" ");
  }`;

test("require, with and without Node's require of modules, and without text codecs as in jsdom", () => {
  const print = "play().then(console.log)";
  const runs = [
    [[], `${GAME};${print}`],
    [["--no-experimental-require-module"], `${GAME};${print}`],
    [
      ["--no-experimental-require-module"],
      `globalThis.TextDecoder = globalThis.TextEncoder = undefined;${GAME};${print}`,
    ],
  ];
  for (const [flags, input] of runs) {
    const args = [
      ...flags.filter((it) => process.allowedNodeEnvironmentFlags.has(it)),
      "--input-type=commonjs",
    ];
    const printed = execFileSync(process.execPath, args, { cwd: folder, input, encoding: "utf8" });
    assert.equal(printed, "(2, 12) 640 CaromPlugin\n");
  }
});

test("a server that answers a missing file with a page is named as the cause", async () => {
  const map =
    '<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="a.tsx"/></map>';
  const server = createServer((request, response) =>
    response.end(
      request.url === "/map.tmx" ? map : "\n<!DOCTYPE html>\n<html><body></body></html>",
    ),
  );
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const load = (name) => loadLevel(`http://127.0.0.1:${server.address().port}/${name}`);
  try {
    for (const name of ["cave.tmx", "cave.ldtk", "cave.csv"]) {
      await assert.rejects(
        load(name),
        new RegExp(`LevelError: ${name}: .*HTML page.*no file at http`),
      );
    }
    await assert.rejects(load("map.tmx"), /LevelError: a\.tsx: .*HTML page/);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
