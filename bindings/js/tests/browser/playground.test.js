import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { overlaps, Rect } from "carom";
import { dist, here, project, site } from "./support.js";

const { CAROM_SAMPLES } = process.env;
const onPage = await site({ "/carom/": dist, "/": here("../../playground") });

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

onPage("a sweep", "#shapes", async (page) => {
  await says(page, /apart .* hits at 0\.\d/);
  assert.match(await page.textContent("#source"), /contact\(sunk, wall\)/);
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

const frames = (page, count) =>
  page.evaluate(async (left) => {
    for (let i = 0; i < left; i++) await new Promise(requestAnimationFrame);
  }, count);

/** Waits until the canvas has a colour at a point of the scene. */
const shows = (page, x, y, isColor) =>
  page.waitForFunction(`{
    const canvas = document.querySelector("canvas"), scale = canvas.width / 800;
    (${isColor})(...canvas.getContext("2d").getImageData(${x} * scale, ${y} * scale, 1, 1).data)
  }`);

onPage("the arrow keys move the shape after a dropdown is used", "#shapes", async (page) => {
  const dropdown = page.getByLabel("First");
  await dropdown.focus();
  await dropdown.selectOption("circle");
  await hold(page, "ArrowRight", /overlap: depth/);
  assert.equal(await dropdown.inputValue(), "circle");
});

onPage(
  "each scene's program is copied whole",
  "#shapes",
  async (page) => {
    const links = await page.locator("nav a").all();
    assert.equal(links.length, 7);
    for (const link of links) {
      const id = (await link.getAttribute("href")).slice(1);
      await link.click();
      await page.waitForSelector(`[data-scene="${id}"]`);
      await page.getByRole("button", { name: "Copy" }).click();
      await page.getByRole("button", { name: "Copied" }).waitFor();
      const program = readFileSync(here(`../../playground/programs/${id}.js`), "utf8");
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), program);
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

onPage("steering", "#steer", async (page) => {
  await hold(page, "ArrowRight", /reached: 1; box at \(312\.0, 250\.0\); on the target/);
  await shows(
    page,
    322,
    260,
    (red, green, blue) => green > 150 && green > red + 50 && green > blue + 40,
  );
  await hold(page, "ArrowLeft", /reached: 1; box at \([^;]*$/);
  await shows(page, 700, 90, (red, _, blue) => red > 200 && blue < 120);
});

onPage("turning", "#turning", async (page) => {
  await hold(page, "ArrowRight", /the turn is blocked/);
  await page.getByLabel("At a wall").selectOption("stop");
  await hold(page, "ArrowLeft", /angle -0\.\d+; the turn is blocked/);
});

onPage("sight", "#sight", async (page) => {
  await says(page, /hidden/);
  await page.getByLabel("Field of view").fill("4");
  await says(page, /you are seen; .* \d\d+ corners/);
});

onPage("the platformer", "#platformer", async (page) => {
  await says(page, /on the floor/);
  await hold(page, "Space", /in the air/);
  await says(page, /on the floor/);
  await hold(page, "ArrowRight", /coins: 2/);
  await page.keyboard.press("KeyX");
  await page.getByRole("button", { name: "Restart" }).click();
  await says(page, /coins: 0/);
  await hold(page, "ArrowRight", /coins: 1/);
  await hold(page, "KeyR", /coins: 0/);
});

onPage("the swarm", "#swarm", async (page) => {
  await page.getByLabel("Bodies").fill("20000");
  await says(page, /20,000 bodies; \d,\d+ pairs; collision \d/);
});

/** Drops files, which are texts by name, as the desktop would. */
async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

const CAVE = readFileSync(here("../../playground/cave.tmx"), "utf8");
const TILESET = '<tileset name="set" tilewidth="16" tileheight="16" tilecount="4" columns="4"/>';
const layer = (name, cells) =>
  `<layer name="${name}" width="3" height="3"><data encoding="csv">${cells}</data></layer>`;
const MAP = `<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../sets/set.tsx"/>
  ${layer("Alpha", "0,0,0,0,0,0,1,1,1")}${layer("Clouds", "2,0,0,0,0,0,0,0,0")}</map>`;
const error = (page) => page.locator("#notices .error");

onPage("dropping a level", "#level", async (page) => {
  await says(page, /cave\.tmx: at \(56, 329\); solid: Rock/);
  await drop(page, { "broken.tmx": "<map" });
  assert.match(await error(page).textContent(), /^broken\.tmx/);
  await drop(page, { "mine.tmx": CAVE });
  await hold(page, "ArrowRight", /mine\.tmx.*touching water/);
  assert.equal(await error(page).count(), 0);
  await page.getByRole("link", { name: "Steer" }).click();
  await says(page, /targets/);
  await page.getByRole("link", { name: "Your level" }).click();
  await says(page, /mine\.tmx/);
});

onPage("a map dropped on another scene, and then its tileset", "#swarm", async (page) => {
  await drop(page, { "<b>room.tmx": MAP });
  await error(page).waitFor();
  await frames(page, 30);
  assert.match(await error(page).textContent(), /<b>room\.tmx.*set\.tsx/);
  await drop(page, { "set.tsx": TILESET });
  await says(page, /room\.tmx: at/);
  assert.equal(await error(page).count(), 0);
  assert.ok((await page.locator(".warnings li").count()) > 0);
  await page.getByRole("checkbox", { name: "Alpha" }).setChecked(false);
  await says(page, /at \(24, 41\); solid: nothing/);
  await page.getByRole("checkbox", { name: "Alpha" }).setChecked(true);
  await says(page, /, 25\); solid: Alpha$/);
  // The clouds are drawn, though they are not solid.
  await shows(page, 235, 85, (red, green, blue) => red + green + blue > 115);
});

onPage("a stray file asks before it replaces the level", "#level", async (page) => {
  await says(page, /cave\.tmx/);
  await drop(page, { "scores.csv": "0,0\n1,1" });
  await page.getByRole("button", { name: "Keep this level" }).click();
  await says(page, /cave\.tmx/);
  await drop(page, { "song.ogg": "" });
  await error(page).getByRole("button").click();
  assert.equal(await error(page).count(), 0);
  await drop(page, { "scores.csv": "0,0\n1,1" });
  await page.getByRole("button", { name: "Open it as a level" }).click();
  await says(page, /scores\.csv: at/);
});

onPage("a folder, and the same file again", "#level", async (page) => {
  const folder = join(project, "game files");
  for (const [path, text] of [
    ["maps/room.tmx", MAP],
    ["sets/set.tsx", TILESET],
    ["old/set.tsx", "<"],
  ]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await says(page, /room\.tmx: at/);
  await page.reload();
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await says(page, /room\.tmx: at/);
  for (const name of ["Rock", "Stone"]) {
    writeFileSync(join(project, "again.tmx"), CAVE.replace('name="Rock"', `name="${name}"`));
    await page.getByLabel("Choose files").setInputFiles(join(project, "again.tmx"));
    await says(page, new RegExp(`again\\.tmx.*solid: ${name}`));
  }
});

const SAMPLES = [
  [
    ["ldtk/Typical_2D_platformer_example.ldtk"],
    /Typical_2D.*solid: Collisions/,
    /solid: Collisions\/stone(;|$)/,
  ],
  [
    ["tiled_base64_external.tmx", "tilesheet.tsx"].map((it) => `tiled/rs-tiled/${it}`),
    /external\.tmx: at \(\d{3}, \d+\)/,
    /solid: Tile Layer 1/,
  ],
];
for (const [paths, status, ticked] of SAMPLES) {
  onPage(
    `choosing ${basename(paths[0])}`,
    "#level",
    async (page) => {
      await page
        .getByLabel("Choose files")
        .setInputFiles(paths.map((it) => join(CAROM_SAMPLES, it)));
      await says(page, status);
      await page.getByRole("checkbox").first().click();
      await says(page, ticked);
    },
    { skip: !CAROM_SAMPLES && "CAROM_SAMPLES is not set" },
  );
}

for (const [id, width, height] of [
  ["platformer", 844, 390],
  ["level", 667, 375],
  ["shapes", 667, 375],
]) {
  onPage(
    `${id} on a phone on its side`,
    `#${id}`,
    async (page) => {
      const boxes = await Promise.all(
        (await page.locator("canvas, #status, #pad button, #controls > *").all()).map((it) =>
          it.boundingBox(),
        ),
      );
      const rects = boxes.map((it) => new Rect(it.x, it.y, it.width, it.height));
      assert.ok(rects.length >= 4 && rects[0].height > 200);
      for (const [i, rect] of rects.entries()) {
        assert.ok(
          rect.x >= 0 && rect.y >= 0 && rect.right <= width && rect.bottom <= height,
          JSON.stringify(rect),
        );
        assert.ok(
          !rects.slice(0, i).some((it) => overlaps(rect.inflated(-0.5), it)),
          JSON.stringify(rect),
        );
      }
    },
    { viewport: { width, height }, hasTouch: true, isMobile: true },
  );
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
    await touch(await spot(page, 290, 250), /reached: 1/);
    const { x, y } = await page.getByLabel("left").boundingBox();
    await touch([x + 20, y + 20], /box at \(16\.0/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
  PHONE,
);
