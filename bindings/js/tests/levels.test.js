import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { crc32, deflateSync } from "node:zlib";
import { Rect, SOLIDS, Tile, World } from "carom";
import {
  LevelError,
  loadImage,
  loadLevel,
  loadSprite,
  parseImage,
  parseLevel,
  parseSprite,
} from "carom/levels";
import { at, box, inCheckout } from "./support.js";

const CAVE = inCheckout("bindings/js/playground/cave.tmx");
const samples = process.env.CAROM_SAMPLES;

const tileset = '<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>';
const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../sets/my_rock.tsx"/>
  <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`;

/** An RGBA picture of one row. */
function png(alphas) {
  const word = (number) => Buffer.from(new Uint32Array([number]).buffer).reverse();
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from([...word(alphas.length), ...word(1), 8, 6, 0, 0, 0])),
    chunk(
      "IDAT",
      deflateSync(Buffer.from([0, ...alphas.flatMap((alpha, red) => [red, 0, 0, alpha])])),
    ),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test("a level is added, searched and removed", async () => {
  for (const source of [CAVE, relative(".", CAVE), pathToFileURL(CAVE)]) {
    const level = await loadLevel(source, { solid: ["Rock"], layers: { "Things/Coin": "coin" } });
    const world = new World();
    const room = world.addLevel(level);
    const [gem] = room.find("Coin");
    assert.deepEqual(
      [gem.layer, gem.data.properties.worth, room.object(gem).name],
      ["coin", 50, "gem"],
    );
    assert.deepEqual(level.bounds, box(640, 400));
    assert.ok(level.decisions.some(({ name, outcome }) => name === "Rock" && outcome === "solid"));
    at(world.raycast(room.find("start")[0].position, [0, 99], SOLIDS).point, 56, 336);
    room.remove();
    assert.equal(world.size, 0);
    assert.equal(world.addLevel(level, { data: (object) => object.id }).find("water")[0].data, "2");
  }
});

test("a world finds its maps by pattern", async (t) => {
  const room = map.replace("../sets/", "");
  const patterns = [{ regexp: "room(\\d)_(\\d)\\.tmx", multiplierX: 100, multiplierY: 50 }];
  const files = {
    "all.world": JSON.stringify({ type: "world", patterns }),
    "room2_1.tmx": room,
    "room0_0.tmx": room,
    "my_rock.tsx": tileset,
  };
  const folder = mkdtempSync(join(tmpdir(), "carom #"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const [onDisk, read] = [join(folder, "all.world"), (path) => files[path]];
  const bounds = (level) => level.objects.map((object) => object.bounds);
  const both = [new Rect(8, 0, 8, 8), new Rect(208, 50, 8, 8)];

  const options = { read, files: Object.keys(files), solid: "Walls" };
  assert.deepEqual(bounds(parseLevel("all.world", files["all.world"], options)), both);
  assert.deepEqual(bounds(await loadLevel("all.world", options)), both);
  assert.deepEqual(bounds(await loadLevel(onDisk, { solid: "Walls" })), both);
  assert.deepEqual(bounds(await loadLevel(pathToFileURL(onDisk), { solid: "Walls" })), both);
  const one = await loadLevel(onDisk, { solid: "Walls", files: ["room2_1.tmx"] });
  assert.deepEqual(bounds(one), [both[1]]);
  await assert.rejects(loadLevel("all.world", { read }), {
    name: "LevelError",
    message: /`files`/,
  });
  await assert.rejects(loadLevel(join(folder, "none/all.world")), /there is no such file/);
});

test("the many maps of a pattern are asked for together, under the options of the call", async () => {
  const files = { "my_rock.tsx": tileset };
  for (let i = 0; i < 30; i++) files[`r${i}_0.tmx`] = map.replace("../sets/", "");
  files["all.json"] = JSON.stringify({ patterns: [{ regexp: "r(\\d+)_(\\d+)", multiplierX: 16 }] });
  let [waiting, most] = [0, 0];
  async function read(path) {
    most = Math.max(most, ++waiting);
    await null;
    waiting--;
    return files[path];
  }
  const options = { read, files: Object.keys(files), solid: "Walls" };
  assert.equal((await loadLevel("all.json", options)).objects.length, 30);
  assert.ok(most > 20, `only ${most} were read at once`);

  const changing = { solid: "Rock" };
  const loading = loadLevel(CAVE, changing);
  changing.solid = "no such layer";
  assert.ok((await loading).decisions.some(({ name }) => name === "Rock"));
});

test("bundlers are told to leave the import of Node's files alone", () => {
  const code = readFileSync(new URL(import.meta.resolve("carom/levels")), "utf8");
  assert.ok(code.includes("/* @vite-ignore */") && code.includes("/* webpackIgnore: true */"));
});

test("the files that a level names are asked for", async () => {
  const files = { "maps/a.tmx": map, "sets/my_rock.tsx": tileset };
  const later = await loadLevel("maps/a.tmx", {
    read: async (path) => files[path],
    solid: "Walls",
  });
  const now = parseLevel("maps/a.tmx", map, { read: (path) => files[path], solid: "Walls" });
  for (const level of [later, now]) assert.deepEqual(level.objects[0].bounds, new Rect(8, 0, 8, 8));
  assert.throws(() => parseLevel("maps/a.tmx", map), {
    name: "LevelError",
    message: /my_rock\.tsx/,
  });
});

test("a world of many maps is read in a few rounds", async () => {
  const maps = Array.from({ length: 30 }, (_, i) => ({ fileName: `m${i}.tmx`, x: 16 * i, y: 0 }));
  let [waiting, most] = [0, 0];
  async function read(path) {
    waiting += 1;
    most = Math.max(most, waiting);
    await null;
    waiting -= 1;
    return { world: JSON.stringify({ type: "world", maps }), tmx: map, tsx: tileset }[
      path.split(".").pop()
    ];
  }
  assert.equal((await loadLevel("w/all.world", { read })).areas.length, 30);
  assert.ok(most > 20);
});

test("a grid takes a cell size and shapes", () => {
  const options = { cellSize: 10, shapes: { 1: new Tile([box(10, 2)]), 2: "/" } };
  const world = new World();
  world.addLevel(parseLevel("grid.csv", "1,2\n0,0\n", options));
  assert.deepEqual(
    [
      [5, 1],
      [5, 5],
      [11, 1],
      [19, 9],
    ].map((it) => world.atPoint(it).length),
    [1, 0, 0, 1],
  );
});

test("a file that cannot be read is a LevelError", async () => {
  await assert.rejects(loadLevel("no such #file.tmx"), {
    name: "LevelError",
    message: /no such #file/,
  });
  await assert.rejects(loadLevel(inCheckout("docs")), LevelError);
  await assert.rejects(loadLevel(CAVE, { solid: ["Rok"] }), {
    name: "LevelError",
    message: /Rok.*Rock/s,
  });
  await assert.rejects(loadLevel(CAVE, { solids: [] }), TypeError);
  assert.throws(() => parseLevel("cut.tmx", readFileSync(CAVE).subarray(0, 900)), LevelError);
  assert.throws(() => parseImage(new Uint8Array(9)), LevelError);
});

test("pictures and sprites give masks and boxes", async () => {
  const sheet = png([255, 0, 255, 255]);
  const image = await loadImage("sheet.png", { read: () => sheet });
  assert.deepEqual(
    [image.width, image.mask().count, image.maskWithout([0, 0, 0]).count],
    [4, 3, 2],
  );
  assert.deepEqual(
    image.frames([2, 1]).map((mask) => mask.count),
    [1, 2],
  );
  const frame = (x) => ({
    frame: { x, y: 0, w: 2, h: 1 },
    spriteSourceSize: { x: 0, y: 0, w: 2, h: 1 },
    sourceSize: { w: 2, h: 1 },
    duration: 100,
  });
  const slices = [{ name: "fist", keys: [{ frame: 1, bounds: { x: 1, y: 0, w: 1, h: 1 } }] }];
  const json = JSON.stringify({
    frames: [frame(0), frame(2)],
    meta: { app: "aseprite", image: "sheet.png", slices },
  });
  const sprite = parseSprite("hero.json", json, { read: () => sheet, roles: { fist: "hitbox" } });
  assert.deepEqual(
    [sprite.frameCount, sprite.mask(1).count, sprite.boxes(1)[0].role],
    [2, 2, "hitbox"],
  );
  assert.deepEqual(sprite.animations()[0].frames[1], { frame: 1, milliseconds: 100 });
  const { ticks, hitboxes } = sprite.boxSet({ ticksPerSecond: 30, origin: [1, 0] }).states[0]
    .frames[1];
  assert.deepEqual([ticks, hitboxes[0].shape], [3, box(1)]);
});

test("real editor files", { skip: !samples && "CAROM_SAMPLES is not set" }, async () => {
  const files = readdirSync(samples, { recursive: true }).map((name) => join(samples, name));
  const levels = files.filter((name) => /\.ldtk$|sticker-knight.*sandbox.*\.tmx$/.test(name));
  assert.ok(levels.length > 5);
  for (const file of levels) {
    const level = await loadLevel(file);
    assert.equal(new World().addLevel(level).bodies.length, level.objects.length);
    assert.ok(level.bounds.width > 0, file);
  }
  const sprite = await loadSprite(join(samples, "aseprite/layers_and_tags.aseprite"));
  assert.ok(sprite.mask(0).count > 0);
  assert.throws(() => sprite.layerMask("no such layer"), LevelError);
});
