import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { integerPair, type SizeLike, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { plainEntries, readValue, type ValueMap } from "../value.js";
import { readVec, type Vec2 } from "../vec2.js";
import { list, optional, type Word } from "../words.js";
import { ENCODE, ShapeKind, shapeArg, shapeArgs } from "./codec.js";
import { readers, readShape, Shape, type ShapeLike } from "./shape.js";
import { ShapeStorage } from "./storage.js";

/** One of a tile's shapes, and its facing if it is one-way. */
export interface TilePart {
  readonly shape: Shape;
  readonly oneWay: Vec2 | null;
}

export interface TileOptions {
  /** What it is to the game, such as `"ice"`. */
  readonly name?: string;
  /** They are copied, and must be as plain as JSON. */
  readonly properties?: ValueMap | null;
  readonly id?: number | null;
}

function metadata(options: unknown): Word {
  const { name, properties, id } = check.optionsOrFirst(options, ["name", "properties", "id"]);
  return [
    check.text(name ?? "", "name"),
    optional(id, (it) => check.integer(it, "id", check.U32)),
    plainEntries(properties ?? {}, "properties"),
  ];
}

/** The shapes in one cell of a tile map. */
export class Tile {
  /** A map that holds this tile in cell (0, 0). @internal */
  readonly holder: TileMap;
  readonly name: string;
  /** The id that its editor shows, if it is from a file. */
  readonly id: number | null;
  readonly properties: ValueMap;
  /** Whether it fills its cell, and blocks from every side. */
  readonly isFull: boolean;

  /** `shapes` are in pixels from the cell's top left corner, and may stick out of it. */
  constructor(shapes: Iterable<ShapeLike>, options?: TileOptions | string) {
    const isRead = (shapes as unknown) === engine;
    if (!isRead) engine.call("tile_new", true, shapeArgs(shapes, "shapes"), metadata(options));
    this.holder = readShape(engine);
    this.name = engine.text();
    this.id = engine.optional((it) => it.number());
    this.properties = readValue(engine) as ValueMap;
    this.isFull = engine.flag();
    Object.freeze(this);
  }

  /** The tile that fills its cell. */
  static full(options?: TileOptions | string): Tile {
    return readTile(engine.call("tile_new", false, metadata(options)));
  }

  /** This tile with every shape one-way: `facing` is `[0, -1]` for a platform. */
  oneWay(facing: VecLike): Tile {
    return readTile(engine.call("tile_one_way", tile(this, "this"), vec(facing, "facing")));
  }

  /** A tile with the shapes of both. */
  with(other: Tile): Tile {
    return readTile(engine.call("tile_with", tile(this, "this"), tile(other, "other")));
  }

  /** Each shape as it lies in a cell of `cellSize`. */
  shapes(cellSize: SizeLike): readonly TilePart[] {
    engine.call("tile_shapes", tile(this, "this"), check.size(cellSize, "cellSize"));
    return engine.list((it) =>
      Object.freeze({ shape: readShape(it), oneWay: it.optional(readVec) }),
    );
  }

  equals(other: Tile): boolean {
    return other instanceof Tile && this.holder.equals(other.holder);
  }
}

/** @internal */
export const readTile = (result: Bridge): Tile => new Tile(result as never);

/** Reads a tile that is named by its slot in `cache`. See `wasm/src/engine/tile_cache.rs`. @internal */
export function readCachedTile(result: Bridge, cache: Tile[]): Tile | null {
  const slot = result.words[result.at++] | 0;
  if (slot < 0) cache[-slot] = readTile(result);
  return slot === 0 ? null : cache[Math.abs(slot)];
}

/** A column and a row, and the tile there. */
export type CellTile = readonly [Vec2, Tile];

/** @internal */
export const readCells = (result: Bridge, cache: Tile[] = []): readonly CellTile[] =>
  result.list((it) => Object.freeze([readVec(it), readCachedTile(it, cache) as Tile] as const));

function tile(value: unknown, name: string): Word {
  if (value instanceof Tile) return value.holder[ENCODE]();
  throw check.wrongType(name, "a Tile", value);
}

/** A cell and what to put in it, for which `null` is nothing. @internal */
export function cellEdit(cell: unknown, content: unknown): Word {
  return [integerPair(cell, "cell"), content === null ? false : [true, tile(content, "tile")]];
}

function cellSizeOption(value: unknown): Word {
  const isNamed = check.isObject(value) && ("size" in value || "cellSize" in value);
  if (!isNamed) return check.size(value, "size");
  const { size, cellSize } = check.options(value, ["size", "cellSize"]);
  return check.size(size ?? cellSize, "size");
}

/** A grid of tiles, without edges: cell (0, 0) has its top left corner at (0, 0). */
export class TileMap extends Shape {
  declare readonly cellSize: Vec2;
  /** How many cells hold a tile. */
  declare readonly count: number;
  readonly #storage: ShapeStorage;

  /** An empty map. */
  constructor(size: SizeLike | { readonly size: SizeLike }) {
    super();
    this.#storage =
      size instanceof ShapeStorage
        ? size
        : ShapeStorage.of(engine.call("map_new", cellSizeOption(size)));
    this.cellSize = readVec(engine);
    this.count = engine.number();
    Object.freeze(this);
  }

  /** A map drawn as text: full `#`, slopes `/` and `\`, one-way `-`, and empty `.` or a space. */
  static fromRows(
    rows: readonly string[],
    size: SizeLike | { readonly size: SizeLike } = 16,
  ): TileMap {
    return readShape(engine.call("map_from_rows", check.texts(rows, "rows"), cellSizeOption(size)));
  }

  /** The tile in a cell, which is a column and a row. */
  get(cell: VecLike): Tile | null {
    return engine.call("map_get", this[ENCODE](), integerPair(cell, "cell")).optional(readTile);
  }

  /** Every cell that holds a tile, row by row. */
  cells(): readonly CellTile[] {
    return readCells(engine.call("map_cells", this[ENCODE]()));
  }

  /** Every cell whose tile `shape` overlaps, row by row. */
  tilesIn(shape: ShapeLike): readonly CellTile[] {
    return readCells(engine.call("map_tiles_in", this[ENCODE](), shapeArg(shape, "shape")));
  }

  /** The cell that `point` is in, filled or not. */
  cellAt(point: VecLike): Vec2 | null {
    return engine.call("map_cell_at", this[ENCODE](), vec(point, "point")).optional(readVec);
  }

  /** This map with one cell filled, or emptied by `null`. A body's `setTile` edits in place. */
  withTile(cell: VecLike, tile: Tile | null): TileMap {
    return this.withTiles([[cell, tile]]);
  }

  /** This map with many cells filled or emptied. */
  withTiles(cells: Iterable<readonly [VecLike, Tile | null]>): TileMap {
    const edits = check.each(cells, "cells", (entry, name) => {
      const [cell, content] = check.items(entry, name);
      return cellEdit(cell, content);
    });
    return readShape(engine.call("map_with_tiles", this[ENCODE](), list(edits)));
  }

  /** @internal */
  [ENCODE](): Word {
    return this.#storage.words;
  }
}

readers[ShapeKind.tileMap] = (result) => new TileMap(new ShapeStorage(result) as never);
