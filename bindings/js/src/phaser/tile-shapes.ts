/** A Phaser tile as a carom tile, placed as Phaser draws it. */

import {
  Circle,
  Polygon,
  Rect,
  Segment,
  type Shape,
  Tile,
  type ValueMap,
  type VecLike,
} from "../index.js";
import type { Tile as PhaserTile, TilemapLayer, Tileset } from "./phaser-types.js";
import { scaled } from "./scaling.js";

/** An object of Tiled's collision editor, as Phaser keeps it. */
interface TiledObject {
  readonly x: number;
  readonly y: number;
  readonly width?: number;
  readonly height?: number;
  /** In degrees. */
  readonly rotation?: number;
  readonly polygon?: readonly VecLike[];
  readonly polyline?: readonly VecLike[];
  readonly ellipse?: boolean;
  readonly point?: boolean;
}

interface TileData {
  readonly type?: string;
  readonly objectgroup?: { readonly objects?: readonly TiledObject[] };
}

const dataOf = (set: Tileset | undefined, index: number) =>
  (set?.getTileData(index) ?? {}) as TileData;

const objectsOf = (set: Tileset | undefined, index: number): readonly TiledObject[] =>
  dataOf(set, index).objectgroup?.objects?.filter((object) => !object.point) ?? [];

/** Whether the tileset gives a tile a true property whose name matches. */
const hasFlag = (set: Tileset | undefined, index: number, name: RegExp): boolean =>
  Object.entries(set?.getTileProperties(index) ?? {}).some(
    ([key, value]) => name.test(key) && (value === true || value === "true"),
  );

const ONE_WAY = /^one[ _-]?way$/i;

/** One bit for each side that Phaser has been told collides. @internal */
export const sidesOf = (tile: PhaserTile): number =>
  (tile.collideUp ? 1 : 0) |
  (tile.collideDown ? 2 : 0) |
  (tile.collideLeft ? 4 : 0) |
  (tile.collideRight ? 8 : 0);

const FACINGS: Readonly<Record<number, VecLike>> = { 1: [0, -1], 2: [0, 1], 4: [-1, 0], 8: [1, 0] };

/** Whether Phaser's collision settings, or else the tileset, make a tile solid. @internal */
export function isSolid(layer: TilemapLayer, tile: PhaserTile): boolean {
  const set = layer.gidMap[tile.index];
  return (
    sidesOf(tile) !== 0 ||
    objectsOf(set, tile.index).length > 0 ||
    hasFlag(set, tile.index, /^(collides|solid)$/i) ||
    hasFlag(set, tile.index, ONE_WAY)
  );
}

function objectShapes(object: TiledObject): Shape[] {
  const { polygon, polyline, width = 0, height = 0 } = object;
  let shapes: Shape[] = [new Rect(0, 0, width, height)];
  if (polygon) shapes = [new Polygon(polygon)];
  else if (polyline) shapes = polyline.slice(1).map((to, i) => new Segment(polyline[i], to));
  else if (object.ellipse) shapes = [scaled(new Circle(1, 1, 1), width / 2, height / 2)];
  return shapes.map((shape) => shape.at(object, ((object.rotation ?? 0) / 180) * Math.PI));
}

/** @internal */
export function convertTile(layer: TilemapLayer, tile: PhaserTile): Tile {
  const set = layer.gidMap[tile.index];
  const { baseTileWidth, baseTileHeight, name } = layer.layer;
  const [width, height] = [set?.tileWidth ?? baseTileWidth, set?.tileHeight ?? baseTileHeight];
  const objects = objectsOf(set, tile.index);
  const place = (shape: Shape) => {
    const centered = shape.translated([-width / 2, -height / 2]);
    const flipped = centered.flipped({ x: tile.flipX, y: tile.flipY });
    return scaled(flipped.at([width / 2, height / 2], tile.rotation), layer.scaleX, layer.scaleY);
  };
  try {
    const shapes =
      objects.length > 0 ? objects.flatMap(objectShapes) : [new Rect(0, 0, width, height)];
    const converted = new Tile(shapes.map(place), {
      id: tile.index - (set?.firstgid ?? 0),
      name: dataOf(set, tile.index).type,
      properties: set?.getTileProperties(tile.index) as ValueMap | undefined,
    });
    const facing = hasFlag(set, tile.index, ONE_WAY) ? FACINGS[1] : FACINGS[sidesOf(tile)];
    return facing ? converted.oneWay(facing) : converted;
  } catch (cause) {
    const where = `tile ${tile.index} at (${tile.x}, ${tile.y}) of layer "${name}"`;
    throw new RangeError(`${where}: ${(cause as Error).message}`, { cause });
  }
}
