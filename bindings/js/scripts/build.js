// Makes `dist` from `src` and the two modules that cargo has built under the given folder.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Zstd } from "@hpcc-js/wasm-zstd";
import { build } from "esbuild";

const [modules] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const zstd = await Zstd.load();

function packed(module) {
  const wasm = readFileSync(join(modules, module, "wasm32-unknown-unknown/wasm/carom_wasm.wasm"));
  return JSON.stringify(Buffer.from(zstd.compress(wasm, 19)).toString("base64"));
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { index: "src/index.ts", levels: "src/levels/index.ts" },
  absWorkingDir: process.cwd(),
  chunkNames: "core",
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  keepNames: true,
  metafile: true,
  define: { ENGINE_WASM: packed("engine"), LEVELS_WASM: packed("levels") },
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });

for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${name}`, `dist/${name}`);
const notice = "core.js includes part of fzstd, under this licence.\n\n";
writeFileSync("dist/LICENSE-FZSTD", notice + readFileSync("node_modules/fzstd/LICENSE", "utf8"));

for (const file of Object.keys(metafile.outputs)) {
  console.error(`${file}: ${Math.ceil(gzipSync(readFileSync(file)).length / 1000)} kB gzipped`);
}
