/**
 * The body of a tilemap layer.
 *
 * Phaser announces no change of a tile, so the cells are compared with what they were. Each step
 * compares a fixed number of them in turn, and in a larger layer also those about each moving body.
 */

import { Rect, sweep, type Tile, TileMap, type Vec2, type World } from "../index.js";
import { type BodyOptions, GameObjectBody } from "./body.js";
import type { Tile as PhaserTile, TilemapLayer } from "./phaser-types.js";
import { convertTile, isSolid, sidesOf } from "./tile-shapes.js";

export interface TilemapOptions extends BodyOptions {
  /**
   * Which tiles count. By default they are those that Phaser has been told collide, and those with
   * collision shapes or a true property `collides`, `solid` or `one_way`. In a sensor, all count.
   */
  readonly tiles?: (tile: PhaserTile) => boolean;
  /** Makes the layer block nothing, for `overlap`. */
  readonly sensor?: boolean;
}

const CELLS_A_STEP = 512;
const EMPTY = -1;

/** One number for all that decides a tile's shapes. Its turn counts in 2^16ths of a revolution. */
function signature(tile: PhaserTile | null | undefined): number {
  if (!tile || tile.index < 0) return EMPTY;
  const turn = tile.rotation === 0 ? 0 : Math.round(tile.rotation * (2 ** 15 / Math.PI)) & 0xffff;
  return (
    tile.index * 2 ** 22 +
    ((turn << 6) | (tile.flipX ? 32 : 0) | (tile.flipY ? 16 : 0) | sidesOf(tile))
  );
}

function emptyMap({ layer, scaleX, scaleY }: TilemapLayer): TileMap {
  if (layer.orientation !== 0 && layer.orientation !== "orthogonal") {
    throw new RangeError(`layer "${layer.name}" is not orthogonal, as a tile map must be`);
  }
  if (!(scaleX > 0 && scaleY > 0)) {
    throw new RangeError(
      `layer "${layer.name}" must have a positive scale, but has (${scaleX}, ${scaleY})`,
    );
  }
  return new TileMap([layer.baseTileWidth * scaleX, layer.baseTileHeight * scaleY]);
}

/** @internal */
export class TilemapBody<L extends TilemapLayer = TilemapLayer> extends GameObjectBody<L> {
  readonly #counts: (tile: PhaserTile) => boolean;
  readonly #converted = new Map<number, Tile>();
  #signatures = new Float64Array(0);
  #scale = { x: 0, y: 0 };
  #nextCell = 0;
  /** By how many cells its largest tiles stick out of their own. */
  #spill = 0;

  constructor(world: World, layer: L, options: TilemapOptions) {
    super(world, options.sensor ? "plain" : "solid", layer, emptyMap(layer), options);
    this.#counts = options.tiles ?? ((tile) => options.sensor || isSolid(layer, tile));
    try {
      this.#rebuild();
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Whether one step compares only some of its cells. */
  get isLarge(): boolean {
    return this.#signatures.length > CELLS_A_STEP;
  }

  tileAt({ x, y }: Vec2): PhaserTile | null {
    return this.gameObject.layer.data[y]?.[x] ?? null;
  }

  /** The tiles that a body overlaps, or else the last that it passed through in the last step. */
  tilesUnder(other: GameObjectBody): PhaserTile[] {
    const cells = this.body.tilesIn(other.body).map(([cell]) => cell);
    const passed = cells.length === 0 ? sweep(other.body, other.wayBack, this.body)?.cell : null;
    return (passed ? [passed] : cells).flatMap((cell) => this.tileAt(cell) ?? []);
  }

  /** Takes up the changes to the cells that `mover` could meet within `reach`. */
  readAround(mover: GameObjectBody, reach: number): void {
    const { layer, x, y, rotation, scaleX, scaleY } = this.gameObject;
    const { extent, current } = mover;
    let left = current.x + extent.x - reach - x;
    let top = current.y + extent.y - reach - y;
    let right = left + extent.width + 2 * reach;
    let bottom = top + extent.height + 2 * reach;
    if (rotation !== 0) {
      ({ left, top, right, bottom } = new Rect(left, top, right - left, bottom - top).rotated(
        -rotation,
      ).bounds);
    }
    const across = layer.baseTileWidth * scaleX;
    const down = layer.baseTileHeight * scaleY;
    const spill = this.#spill;
    const firstColumn = Math.max(Math.floor(left / across) - spill, 0) | 0;
    const endColumn = Math.max(Math.min(right / across + spill + 1, layer.width), 0) | 0;
    const lastRow = Math.min(bottom / down + spill, layer.height - 1);
    for (let row = Math.max(Math.floor(top / down) - spill, 0) | 0; row <= lastRow; row++) {
      this.#readRow(row, firstColumn, endColumn);
    }
  }

  protected readShape(inFull: boolean): boolean {
    const { layer, scaleX, scaleY } = this.gameObject;
    const cells = layer.width * layer.height;
    const isResized =
      scaleX !== this.#scale.x || scaleY !== this.#scale.y || cells !== this.#signatures.length;
    if (inFull || isResized) {
      this.#rebuild();
      return true;
    }
    for (let left = Math.min(cells, CELLS_A_STEP); left > 0; ) {
      const column = this.#nextCell % layer.width;
      const count = Math.min(left, layer.width - column);
      this.#readRow((this.#nextCell - column) / layer.width, column, column + count);
      this.#nextCell = (this.#nextCell + count) % cells;
      left -= count;
    }
    return false;
  }

  #readRow(row: number, from: number, to: number): void {
    const { data, width } = this.gameObject.layer;
    const tiles = data[row];
    const signatures = this.#signatures;
    for (let column = from; column < to; column++) {
      const now = signature(tiles?.[column]);
      if (now !== signatures[row * width + column]) this.#replaceCell(column, row, now);
    }
  }

  #replaceCell(column: number, row: number, now: number): void {
    const { data, width } = this.gameObject.layer;
    this.body.setTile([column, row], this.#convert(data[row]?.[column], now));
    this.#signatures[row * width + column] = now;
  }

  #convert(tile: PhaserTile | null | undefined, key: number): Tile | null {
    if (!tile || key === EMPTY || !this.#counts(tile)) return null;
    const converted = this.#converted.get(key) ?? convertTile(this.gameObject, tile);
    this.#converted.set(key, converted);
    return converted;
  }

  #rebuild(): void {
    const { layer, scaleX, scaleY } = this.gameObject;
    const empty = emptyMap(this.gameObject);
    const signatures = new Float64Array(layer.width * layer.height);
    const cells: [[number, number], Tile][] = [];
    this.#converted.clear();
    for (let i = 0; i < signatures.length; i++) {
      const [column, row] = [i % layer.width, Math.floor(i / layer.width)];
      signatures[i] = signature(layer.data[row]?.[column]);
      const tile = this.#convert(layer.data[row]?.[column], signatures[i]);
      if (tile) cells.push([[column, row], tile]);
    }
    this.body.shape = empty.withTiles(cells);
    const sizes = [...new Set(this.gameObject.gidMap)].map((set) =>
      set
        ? Math.max(set.tileWidth / layer.baseTileWidth, set.tileHeight / layer.baseTileHeight)
        : 1,
    );
    this.#spill = Math.ceil(Math.max(1, ...sizes)) - 1;
    [this.#signatures, this.#scale, this.#nextCell] = [signatures, { x: scaleX, y: scaleY }, 0];
  }
}
