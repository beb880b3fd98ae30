// Phaser's own Arcade Physics and tile maps, in Node, without a game loop or a renderer.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Stands for any part of a browser or a scene that Phaser touches but does not need here. */
const inert = new Proxy(Object.bind(), {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : inert),
  apply: () => inert,
  construct: () => inert,
});

const require = createRequire(import.meta.url);
const source = join(dirname(require.resolve("phaser/package.json")), "src");
const browser = {
  window: inert,
  document: inert,
  Element: inert,
  HTMLCanvasElement: Object,
  Image: inert,
  navigator: { userAgent: "" },
};
for (const [name, value] of Object.entries(browser)) globalThis[name] ??= value;
const [World, Zone, ParseToTilemap] = [
  "physics/arcade/World",
  "gameobjects/zone/Zone",
  "tilemaps/ParseToTilemap",
].map((path) => require(join(source, path)));

/** A scene with a layer of tiles, in which `#` is solid, and a game object for each box. */
export function phaserScene(rows, cellSize, boxes) {
  const scene = { sys: inert, cameras: { main: { scrollX: 0, scrollY: 0 } } };
  const data = rows.map((row) => [...row].map((cell) => (cell === "#" ? 1 : -1)));
  const map = ParseToTilemap(scene, undefined, cellSize, cellSize, 0, 0, data);
  const layer = map.createLayer(0, [], 0, 0).setCollision(1);
  const sprites = boxes.map(({ x, y, width, height }) =>
    new Zone(scene, x, y, width, height).setOrigin(0),
  );
  return { scene, layer, sprites };
}

export function arcadeWorld({ scene, layer, sprites }, gravity) {
  const world = new World(scene, { gravity: { y: gravity }, width: 1e6, height: 1e6 });
  world.enable(sprites);
  world.addCollider(sprites, layer);
  return { world, bodies: sprites.map((sprite) => sprite.body) };
}
