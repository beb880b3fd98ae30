// Makes `dist` from `src` and the two modules that cargo has built under the given folder.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Zstd } from "@hpcc-js/wasm-zstd";
import { build } from "esbuild";

const modules = resolve(process.argv[2]);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/**
 * Each becomes one file, which imports the others and copies whatever else it uses. So a bundler
 * can drop a whole file, as it does `core.js` for a game that imports only `overlaps`.
 */
const ENTRIES = {
  index: "src/index.ts",
  core: "src/core.ts",
  overlaps: "src/overlaps.ts",
  levels: "src/levels/index.ts",
  phaser: "src/phaser/index.ts",
};

const zstd = await Zstd.load();

function packed(module) {
  const wasm = readFileSync(join(modules, module, "wasm32-unknown-unknown/wasm/carom_wasm.wasm"));
  return JSON.stringify(Buffer.from(zstd.compress(wasm, 19)).toString("base64"));
}

const common = {
  absWorkingDir: process.cwd(),
  bundle: true,
  target: "es2022",
  keepNames: true,
  define: { ENGINE_WASM: packed("engine"), LEVELS_WASM: packed("levels") },
};

/** A plugin that resolves each import of an entry to what `replace` gives for the entry's name. */
const entryImports = (replace) => ({
  name: "entry imports",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const source = resolve(resolveDir, path).replace(/\.js$/, ".ts");
      const name = Object.keys(ENTRIES).find((name) => resolve(ENTRIES[name]) === source);
      return name && kind !== "entry-point" ? replace(name) : undefined;
    });
    onLoad({ filter: /./, namespace: "global" }, () => ({ contents: "module.exports = carom;" }));
  },
});

rmSync("dist", { recursive: true, force: true });
const linked = {
  ...common,
  entryPoints: ENTRIES,
  plugins: [entryImports((name) => ({ path: `./${name}.js`, external: true }))],
};
await build({ ...linked, format: "esm", outdir: "dist" });

// Jest has no `import()`, and its jsdom environment hides Node's text codecs.
const codecs = 'globalThis.TextDecoder ? globalThis : module.require("node:util")';
await build({
  ...linked,
  format: "cjs",
  platform: "node",
  outdir: "dist/cjs",
  supported: { "dynamic-import": false },
  banner: { js: `"use strict";\nconst { TextDecoder, TextEncoder } = ${codecs};` },
});
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');

// Classic scripts. The first defines `carom`, and each of the others adds to it.
const script = (contents, outfile, plugins = []) =>
  build({
    ...common,
    stdin: { contents, resolveDir: "." },
    format: "iife",
    minify: true,
    outfile,
    plugins,
  });
await script(
  `import * as all from "./${ENTRIES.index}"; globalThis.carom = { ...all };`,
  "dist/carom.global.js",
);
for (const name of ["levels", "phaser"]) {
  await script(
    `import * as all from "./${ENTRIES[name]}"; Object.assign(carom, all);`,
    `dist/carom-${name}.global.js`,
    [entryImports((path) => (path === "index" ? { path, namespace: "global" } : undefined))],
  );
}

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
cpSync("dist/types", "dist/cjs/types", { recursive: true });

for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${name}`, `dist/${name}`);
const notice = "The scripts here include part of fzstd, under this licence.\n\n";
writeFileSync("dist/LICENSE-FZSTD", notice + readFileSync("node_modules/fzstd/LICENSE", "utf8"));

for (const name of Object.keys(ENTRIES)) {
  const size = gzipSync(readFileSync(`dist/${name}.js`)).length;
  console.error(`dist/${name}.js: ${(size / 1000).toFixed(1)} kB gzipped`);
}
