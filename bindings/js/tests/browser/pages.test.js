// Drives Chromium. With CAROM_SCREENSHOTS set, it saves a picture of each scene in that folder.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build } from "vite";
import { serve } from "../../scripts/serve.js";

const { CAROM_BROWSER, CAROM_PROJECT: project, CAROM_SAMPLES, CAROM_SCREENSHOTS } = process.env;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folders = {
  "/project/": project,
  "/carom/": join(project, "node_modules/carom/dist"),
  "/": here("../../playground"),
};
const server = await serve(folders, 0);
const browser = await chromium.launch({ executablePath: CAROM_BROWSER });
after(async () => {
  await browser.close();
  server.close();
});

/** A test on one page, which also fails if the page reports any error. */
function onPage(name, path, drive, { prepare, ...device } = {}) {
  test(name, async () => {
    await prepare?.();
    const page = await browser.newPage({ viewport: { width: 1400, height: 760 }, ...device });
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await page.goto(server.url + path);
      if (path.startsWith("#")) await page.waitForSelector(`[data-scene="${path.slice(1)}"]`);
      await drive(page);
    } finally {
      if (CAROM_SCREENSHOTS)
        await page.screenshot({ path: join(CAROM_SCREENSHOTS, `${name}.png`), fullPage: true });
      await page.close();
      assert.deepEqual(errors, []);
    }
  });
}

const says = (page, pattern) =>
  page.waitForFunction((it) => it.test(document.querySelector("#status").textContent), pattern);

/** Where a point of the scene is on the page. */
async function spot(page, x, y) {
  const box = await page.locator("canvas").boundingBox();
  return [box.x + (x / 800) * box.width, box.y + (y / 500) * box.height];
}

async function hold(page, key, until) {
  await page.keyboard.down(key);
  await says(page, until);
  await page.keyboard.up(key);
}

const played = async (page) => assert.equal(await page.title(), "true (2, 12) true");

onPage("a Vite build", "project/game/dist/", played, {
  async prepare() {
    cpSync(here("game"), join(project, "game"), { recursive: true });
    const warnings = [];
    const onwarn = (warning) => warnings.push(warning.message);
    const options = { rollupOptions: { onwarn } };
    await build({ root: join(project, "game"), base: "./", logLevel: "error", build: options });
    assert.deepEqual(warnings, []);
  },
});

onPage("a plain module script", "project/plain.html", played, {
  prepare() {
    const code = readFileSync(here("game/main.js"), "utf8")
      .replace('"carom"', '"./node_modules/carom/dist/index.js"')
      .replace('"carom/levels"', '"./node_modules/carom/dist/levels.js"');
    const page = `<link rel="icon" href="data:,"><script type="module">${code}</script>`;
    writeFileSync(join(project, "plain.html"), page);
  },
});

onPage("a sweep", "#shapes", async (page) => {
  await says(page, /apart .* hits at 0\.\d/);
  assert.match(await page.textContent("#source"), /contact\(a, b\)/);
});

onPage("dragging and turning", "#shapes", async (page) => {
  await page.mouse.move(...(await spot(page, 180, 300)));
  await page.mouse.down();
  await page.evaluate(
    () => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100)),
  );
  await page.mouse.move(...(await spot(page, 450, 270)));
  await says(page, /overlap: depth/);
  await page.mouse.up();
  const before = await page.textContent("#status");
  await page.keyboard.press("KeyE");
  await page.waitForFunction((it) => document.querySelector("#status").textContent !== it, before);
  for (const [first, second] of [
    ["rect", "circle"],
    ["segment", "polygon"],
    ["tile map", "pixel mask"],
  ]) {
    await page.getByLabel("First").selectOption(first);
    await page.getByLabel("Second").selectOption(second);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
});

onPage("steering", "#steer", (page) =>
  hold(page, "ArrowRight", /reached: 1; box at \(312\.0, 250/),
);

onPage("the platformer", "#platformer", async (page) => {
  await says(page, /on the floor/);
  await hold(page, "Space", /in the air/);
  await says(page, /on the floor/);
  await hold(page, "ArrowRight", /coins: 2/);
  await page.keyboard.press("KeyX");
});

onPage("the swarm", "#swarm", async (page) => {
  await page.getByLabel("Bodies").fill("20000");
  await says(page, /20,000 bodies; \d,\d+ pairs; collision \d/);
});

onPage("dropping a level", "#level", async (page) => {
  await says(page, /cave\.tmx: at \(56, 329\); solid: Rock/);
  const drop = async (name, text) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
  };
  await drop("broken.tmx", "<map");
  await says(page, /^broken\.tmx/);
  await drop("mine.tmx", readFileSync(here("../../playground/cave.tmx"), "utf8"));
  await hold(page, "ArrowRight", /mine\.tmx.*touching water/);
});

if (CAROM_SAMPLES) {
  onPage("choosing an LDtk file", "#level", async (page) => {
    await says(page, /cave/);
    await page.setInputFiles(
      "[type=file]",
      join(CAROM_SAMPLES, "ldtk/Typical_2D_platformer_example.ldtk"),
    );
    await says(page, /typical_2d.*solid: Collisions/);
  });
} else {
  test("choosing an LDtk file", { skip: "CAROM_SAMPLES is not set" });
}

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

onPage(
  "touch on a phone",
  "#steer",
  async (page) => {
    const session = await page.context().newCDPSession(page);
    async function touch([x, y], until) {
      await session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x, y }],
      });
      await says(page, until);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await touch(await spot(page, 250, 250), /reached: 1/);
    const { x, y } = await page.getByLabel("left").boundingBox();
    await touch([x + 20, y + 20], /box at \(16\.0/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
  PHONE,
);
