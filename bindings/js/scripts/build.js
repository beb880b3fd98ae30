// Makes `dist` from `src` and the modules that cargo has built under the given folder.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Zstd } from "@hpcc-js/wasm-zstd";
import { build } from "esbuild";

const [modules] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const built = (module, file) =>
  readFileSync(join(modules, module, "wasm32-unknown-unknown/wasm", file));
const literal = (bytes, encoding) => JSON.stringify(Buffer.from(bytes).toString(encoding));
const levels = (await Zstd.load()).compress(built("levels", "carom_wasm.wasm"), 19);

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
  metafile: true,
  minify: true,
  keepNames: true,
  define: {
    UNPACKER_WASM: literal(built("unpacker", "carom_squeeze.wasm"), "hex"),
    ENGINE_WASM: literal(built("engine", "packed"), "base64"),
    LEVELS_WASM: literal(levels, "base64"),
  },
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });

for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${name}`, `dist/${name}`);
const notice = "levels.js includes part of fzstd, under this licence.\n\n";
writeFileSync("dist/LICENSE-FZSTD", notice + readFileSync("node_modules/fzstd/LICENSE", "utf8"));

for (const file of Object.keys(metafile.outputs)) {
  console.error(`${file}: ${Math.ceil(gzipSync(readFileSync(file)).length / 1000)} kB gzipped`);
}
