// Serves the playground, or with `--out DIR` writes it as a static site.

import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./serve.js";

const [pages, dist] = ["../playground", "../dist"].map((it) =>
  fileURLToPath(new URL(it, import.meta.url)),
);

try {
  const options = { port: { type: "string", default: "8080" }, out: { type: "string" } };
  const { port, out } = parseArgs({ options }).values;
  if (out) {
    const filter = (path) => !["types", "tsconfig.json"].includes(basename(path));
    cpSync(pages, out, { recursive: true, filter });
    cpSync(dist, join(out, "carom"), { recursive: true, filter });
  } else {
    const { url } = await serve({ "/carom/": dist, "/": pages }, Number(port));
    console.log(`The playground is at ${url}`);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
