// Serves the playground, or with `--out DIR` writes it as a static site.

import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./serve.js";

const folders = ["../playground", "../dist", "../examples/phaser", "../node_modules/phaser/dist"];
const [pages, dist, example, phaser] = folders.map((it) =>
  fileURLToPath(new URL(it, import.meta.url)),
);

try {
  const options = { port: { type: "string", default: "8080" }, out: { type: "string" } };
  const { port, out } = parseArgs({ options }).values;
  if (out) {
    const filter = (path) => !/^(types|cjs|tsconfig\.json|.*\.global\.js)$/.test(basename(path));
    cpSync(pages, out, { recursive: true, filter });
    cpSync(dist, join(out, "carom"), { recursive: true, filter });
  } else {
    const { url } = await serve(
      {
        "/phaser-example/carom/": dist,
        "/phaser-example/phaser/": phaser,
        "/phaser-example/": example,
        "/carom/": dist,
        "/": pages,
      },
      Number(port),
    );
    console.log(`The playground is at ${url}, and a Phaser game at ${url}phaser-example/`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
