import { type Bridge, list, type Word } from "../bridge.js";
import * as check from "../check.js";
import { place, type SizeLike, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { readVec, type Vec2 } from "../vec2.js";
import {
  FIGURE,
  figures,
  Kind,
  readers,
  readShape,
  Shape,
  type ShapeLike,
  Stored,
} from "./shape.js";

/** One of a tile's shapes, and its facing if it is one-way. */
export interface TilePart {
  readonly shape: Shape;
  readonly oneWay: Vec2 | null;
}

/** The shapes in one cell of a tile map. */
export class Tile {
  /** A map that holds this tile in cell (0, 0). @internal */
  readonly holder: TileMap;

  /** `shapes` are in pixels from the cell's top left corner, and may stick out of it. */
  constructor(shapes: Iterable<ShapeLike>) {
    const isRead = (shapes as unknown) === engine;
    if (!isRead) engine.call("tile_new", true, figures(shapes, "shapes"));
    this.holder = readShape(engine);
    Object.freeze(this);
  }

  /** The tile that fills its cell. */
  static full(): Tile {
    return readTile(engine.call("tile_new", false));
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

const readTile = (answer: Bridge): Tile => new Tile(answer as never);

function tile(value: unknown, name: string): Word {
  if (value instanceof Tile) return value.holder[FIGURE]();
  throw check.wrongType(name, "a Tile", value);
}

/** A cell and what to put in it, for which `null` is nothing. @internal */
export function cellEdit(cell: unknown, content: unknown): Word {
  return [place(cell, "cell"), content === null ? false : [true, tile(content, "tile")]];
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
  readonly #stored: Stored;

  /** An empty map. */
  constructor(size: SizeLike | { readonly size: SizeLike }) {
    super();
    this.#stored =
      size instanceof Stored ? size : Stored.of(engine.call("map_new", cellSizeOption(size)));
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
    return engine.call("map_get", this[FIGURE](), place(cell, "cell")).optional(readTile);
  }

  /** Every cell that holds a tile, row by row. */
  cells(): readonly (readonly [Vec2, Tile])[] {
    let last: Tile;
    return engine.call("map_cells", this[FIGURE]()).list((answer) => {
      const cell = readVec(answer);
      last = answer.optional(readTile) ?? last;
      return Object.freeze([cell, last] as const);
    });
  }

  /** The cell that `point` is in, filled or not. */
  cellAt(point: VecLike): Vec2 | null {
    return engine.call("map_cell_at", this[FIGURE](), vec(point, "point")).optional(readVec);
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
    return readShape(engine.call("map_with_tiles", this[FIGURE](), list(edits)));
  }

  /** @internal */
  [FIGURE](): Word {
    return this.#stored.words;
  }
}

readers[Kind.tileMap] = (answer) => new TileMap(new Stored(answer) as never);
