// The ways in which a page can load the package.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { here, project, site } from "./support.js";

const onPage = await site({ "/": project });
const game = readFileSync(here("game/main.js"), "utf8");
const played = async (page) => assert.equal(await page.title(), "true (2, 12) true");
const write = (name, html) =>
  writeFileSync(join(project, name), `<link rel="icon" href="data:,">${html}`);

onPage("a Vite build", "game/dist/", played, {
  async prepare() {
    cpSync(here("game"), join(project, "game"), { recursive: true });
    const warnings = [];
    const onwarn = (warning) => warnings.push(warning.message);
    const options = { rollupOptions: { onwarn } };
    await build({ root: join(project, "game"), base: "./", logLevel: "error", build: options });
    assert.deepEqual(warnings, []);
  },
});

onPage("a plain module script", "plain.html", played, {
  prepare() {
    const code = game
      .replace('"carom"', '"./node_modules/carom/dist/index.js"')
      .replace('"carom/levels"', '"./node_modules/carom/dist/levels.js"');
    write("plain.html", `<script type="module">${code}</script>`);
  },
});

onPage(
  "classic scripts on file:",
  pathToFileURL(join(project, "classic.html")).href,
  async (page) => {
    await played(page);
    assert.equal(await page.evaluate("carom.CaromPlugin.config.mapping"), "carom");
    // The browser's own refusal would also print errors.
    await page.evaluate("void (fetch = () => Promise.reject(new TypeError()))");
    const message = await page.evaluate('carom.loadLevel("cave.tmx").catch((it) => it.message)');
    assert.match(message, /cave\.tmx: .* file:\/\/ cannot fetch/);
  },
  {
    prepare() {
      const scripts = ["carom", "carom-levels", "carom-phaser"].map(
        (name) => `<script src="node_modules/carom/dist/${name}.global.js"></script>`,
      );
      const code = game.replace(/^import (.*) from .*/gm, "const $1 = carom;");
      write("classic.html", `${scripts.join("")}<script>${code}</script>`);
    },
  },
);
