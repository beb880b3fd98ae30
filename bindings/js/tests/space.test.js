import assert from "node:assert/strict";
import { test } from "node:test";
import { Circle, Rect, raycast, Shape, Tile, TileMap, World } from "carom";
import { parseLevel } from "carom/levels";
import { at, box, near } from "./support.js";

const stone = Tile.full("stone");
const ice = Tile.full({ name: "ice", properties: { friction: 0.1, tags: ["cold"] }, id: 7 });
const cellsOf = (found) => found.map(([cell, tile]) => `${cell} ${tile.name}`);

test("a tile keeps its name, id and properties", () => {
  const [[, saved]] = Shape.fromBytes(new TileMap(16).withTile([0, 0], ice).toBytes()).cells();
  assert.deepEqual(
    [saved.name, saved.id, saved.properties, saved.isFull],
    ["ice", 7, { friction: 0.1, tags: ["cold"] }, true],
  );
  const plank = new Tile([[0, 0, 16, 4]], { name: "plank" }).oneWay([0, -1]);
  assert.deepEqual(
    [plank.name, plank.id, plank.properties, plank.isFull],
    ["plank", null, {}, false],
  );
  assert.deepEqual([saved.equals(ice), saved.equals(stone)], [true, false]);
  assert.throws(() => Tile.full({ properties: [] }), /TypeError: properties/);
});

test("a hit gives the tile that it met, even once the cell is cleared", () => {
  const world = new World();
  const map = new TileMap(16).withTiles([
    [[-2, 1], stone],
    [[-1, 1], ice],
    [[0, 0], stone],
  ]);
  const ground = world.addSolid(map, { layer: "ground" });
  const hero = world.addActor(box(4), { position: [-30, 12], layer: "hero" });
  assert.equal(hero.moveAndWalk([0, 1]).floor.tile.name, "stone");
  world.watch("hero", "ground", { hits: true });
  const move = hero.moveAndWalk([40, 0]);
  assert.equal(world.endFrame().at(-1).tile.name, "stone");
  assert.equal(hero.probe([0, 1]).tile.name, "ice");
  assert.equal(world.raycast([-5, 0], [0, 99], "ground").tile.id, 7);
  assert.equal(raycast([-5, 0], [0, 99], map).tile.id, 7);
  assert.equal(raycast([1, -5], [0, 99], box(3)).tile, null);
  assert.deepEqual(cellsOf(ground.tilesIn([-20, 16, 8, 4])), ["(-2, 1) stone", "(-1, 1) ice"]);
  assert.deepEqual(cellsOf(map.tilesIn([-16, 0, 17, 16])), ["(0, 0) stone"]);
  for (const [cell] of map.cells()) ground.setTile(cell, null);
  assert.deepEqual([move.floor.tile.name, move.wall.tile.name], ["ice", "stone"]);
  at(move.floor.cell, -1, 1);
});

test("more kinds of tile than a world remembers", () => {
  const world = new World();
  const row = Array.from({ length: 1500 }, (_, id) => [[id, 0], Tile.full({ id })]);
  const ground = world.addSolid(new TileMap(2).withTiles(row));
  for (let round = 0; round < 2; round++) {
    for (const id of row.keys()) assert.equal(world.raycast([2 * id + 1, -1], [0, 2]).tile.id, id);
    assert.deepEqual(
      ground.tilesIn(ground).map(([, tile]) => tile.id),
      [...row.keys()],
    );
  }
});

test("one-way solids in queries", () => {
  const world = new World();
  world.addSolid(TileMap.fromRows(["#", ".", "-", "."]));
  const row = (oneWay, from, delta) => world.raycast([8, from], [0, delta], { oneWay }).cell.y;
  assert.deepEqual(
    [undefined, "solid", "facing", "skip"].map((it) => row(it, 60, -60)),
    [2, 2, 0, 0],
  );
  assert.equal(row("facing", 20, 40), 2);
  assert.equal(world.sweep([4, 20, 4, 4], [0, 40], { oneWay: "skip" }), null);
  assert.throws(() => row("up", 0, 1), /RangeError: oneWay must be "solid", "facing" or "skip"/);
});

test("many rays, and what an eye sees", () => {
  const world = new World();
  const wall = world.addSolid(new Rect(50, -10, 10, 20));
  world.add(new Circle(-30, 0, 5), { layer: "bush" });
  const out = new Float64Array(2);
  assert.equal(
    world.raycastMany(
      [0, 0, 0, 0],
      [
        [100, 0],
        [0, 100],
      ],
      { out },
    ),
    out,
  );
  assert.deepEqual([...out], [0.5, Infinity]);
  assert.deepEqual([...world.raycastMany([0, 0], [100, 0], { ignore: wall })], [Infinity]);
  assert.throws(() => world.raycastMany([0, 0], [1, 0], { out }), /out must have 1 numbers/);
  assert.throws(() => world.raycastMany([0, 0], []), RangeError);
  const sees = (x, y, options) =>
    world.visibility([0, 0], 100, options).some((it) => it.sub([x, y]).length() < 1e-3);
  assert.deepEqual(
    [sees(50, 10), sees(98.058, -19.612), sees(50, 10, "bush")],
    [true, true, false],
  );
  assert.equal(sees(100 * Math.cos(2.5), 100 * Math.sin(2.5), { direction: 2, fov: 1 }), true);
  assert.throws(() => world.visibility([0, 0], 100, { fov: 90 }), /radians/);
});

test("free spots and occupancy", () => {
  const world = new World();
  world.addSolid(box(100));
  world.add(new Rect(-50, 0, 50, 100));
  world.buildIndex();
  at(world.freeSpot(box(10), [40, 45]), -10, 45);
  assert.equal(world.freeSpot(box(10), [40, 45], { within: 30 }), null);
  near(world.freeSpot(box(10), [40, 44], "default").y, -10);
  world.addSolid(new Rect(16, 200, 16, 16));
  const filled = (options) =>
    [0, 1, 2, 3].map((x) => +world.occupancy([0, 200, 64, 16], 16, options).get([x, 0]));
  assert.deepEqual(
    [filled(), filled({ shape: new Circle(0, 0, 9) })],
    [
      [0, 1, 0, 0],
      [1, 1, 1, 0],
    ],
  );
});

const MAP = `<?xml version="1.0" encoding="ISO-8859-1"?>
  <map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <properties><property name="music" value="café"/></properties>
    <tileset firstgid="1" name="set" tilewidth="8" tileheight="8" tilecount="9" columns="3"/>
    <layer name="Ground" width="2" height="1"><data encoding="csv">0,5</data></layer>
    <objectgroup name="Things"><object id="1" name="path" x="1" y="2"><polyline points="0,0 4,0"/></object></objectgroup>
  </map>`;

test("a guess about what is solid reaches the console", (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const level = parseLevel("hill.tmx", MAP);
  assert.equal(level.warnings[0].kind, "guessed-solid");
  assert.deepEqual(
    warn.mock.calls.map((it) => it.arguments),
    level.warnings.map((it) => [`hill.tmx: ${it.message}`]),
  );
  assert.deepEqual(parseLevel("hill.tmx", MAP, { solid: "Ground/4" }).warnings, []);
  assert.equal(warn.mock.callCount(), level.warnings.length);
});

test("a level has properties, and can be added anywhere", () => {
  const level = parseLevel("hill.tmx", MAP, { solid: "Ground" });
  assert.deepEqual(
    [level.properties, level.areas[0].properties, level.solid],
    [{ music: "café" }, { music: "café" }, ["Ground"]],
  );
  const world = new World();
  const [path] = world.addLevel(level, { position: [100, 50] }).find("path");
  at(path.position, 101, 52);
  at(path.data.points[1], 105, 52);
  assert.equal(world.raycast([112, 0], [0, 100]).tile.id, 4);
  const point = { x: 1, y: 2, cx: 0, cy: 0 };
  const objects = [{ ...level.objects[0], properties: { patrol: [point], size: { x: 1, y: 2 } } }];
  const { properties } = world.addLevel({ objects }, { position: [10, 0] }).bodies[0].data;
  assert.deepEqual(properties, { patrol: [{ ...point, x: 11 }], size: { x: 1, y: 2 } });
  const before = world.size;
  assert.throws(() => world.addLevel(level, { position: [1e15, 0] }), RangeError);
  assert.equal(world.size, before);
});
