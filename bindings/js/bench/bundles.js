// What a game downloads, once esbuild has bundled and minified what it imports.

import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const GAMES = {
  "only overlaps": 'export { overlaps } from "carom";',
  "all of carom": 'export * from "carom";',
  "with carom/phaser": 'export * from "carom"; export * from "carom/phaser";',
  "with carom/levels": 'export * from "carom"; export * from "carom/levels";',
};

const rows = [];
for (const [name, contents] of Object.entries(GAMES)) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) };
  const options = { stdin, bundle: true, minify: true, format: "esm", write: false };
  rows.push({ name, bytes: gzipSync((await build(options)).outputFiles[0].contents).length });
}

export const results = { bundles: rows };

export function print() {
  for (const { name, bytes } of rows)
    console.log(`${name}: ${(bytes / 1000).toFixed(1)} kB gzipped`);
}
