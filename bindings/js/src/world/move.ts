/**
 * The result of a move. A game makes hundreds a frame and reads little of each, so it holds one
 * array of numbers, and makes vectors and hits when they are read. See `wasm/src/engine/move_record.rs`.
 */

import type { Bridge } from "../bridge.js";
import { isObject, transientVec, type VecLike, wrongType } from "../check.js";
import { engine } from "../engine.js";
import type { Hit, HitReader } from "../narrow.js";
import type { Tile } from "../shapes/tiles.js";
import { readVec, Vec2, writableVec } from "../vec2.js";

// The bits of a move's flags, and of a contact's roles.
const [STARTED_INSIDE, STUCK, IS_HIT, FLOOR, WALL, CEILING, HAS_EXTRAS] = [1, 2, 2, 4, 8, 16, 32];
const [HEAD_WORDS, CONTACT_WORDS] = [4, 7];
const [HAS_CELL, COLUMN_UNIT] = [32, 64];

const contactCount = (record: readonly number[]): number =>
  ((record.length - HEAD_WORDS) / CONTACT_WORDS) | 0;

/** A slice of this is an array of unboxed numbers from the start, which `new Array` is not. */
const blank = [0.5];

function copyRecord(words: Float64Array, from: number, length: number): number[] {
  while (blank.length < length) blank.push(0.5);
  const record = blank.slice(0, length);
  for (let i = 0; i < length; i++) record[i] = words[from + i];
  return record;
}

interface Details<B> {
  readonly remainder: Vec2;
  readonly hits: readonly Hit<B>[];
  readonly floor: Hit<B> | null;
  readonly wall: Hit<B> | null;
  readonly ceiling: Hit<B> | null;
}

/** What a move has besides its record: what is rare, and what has been read. */
interface Extras<B> {
  flags: number;
  carried: Vec2;
  pushed: readonly B[];
  /** The body and the tile of each contact whose are not those of the first. */
  others: (B | Tile | null)[] | undefined;
  position: Vec2 | undefined;
  details: Details<B> | undefined;
}

const ADJUST = engine.entry("move_adjust");
const ZERO = new Vec2(0, 0);
const NOBODY: readonly never[] = Object.freeze([]);

function extras<B>(): Extras<B> {
  return {
    flags: 0,
    carried: ZERO,
    pushed: NOBODY,
    others: undefined,
    position: undefined,
    details: undefined,
  };
}

/** What happened in a move of a body of type `B`. */
export class Move<B> {
  /** Whether it was not asked to go up, and ended on a floor or wedged between steep slopes. */
  declare readonly onFloor: boolean;
  declare readonly onWall: boolean;
  declare readonly onCeiling: boolean;
  readonly #record: readonly number[];
  /** Of the first contact. They are read at once, since the game may then remove them. */
  readonly #body: B | undefined;
  readonly #tile: Tile | null = null;
  #extras?: Extras<B>;

  /** @internal */
  constructor(result: Bridge, reader: HitReader<B>) {
    const { words, at } = result;
    const flags = words[at] | 0;
    this.onFloor = (flags & FLOOR) !== 0;
    this.onWall = (flags & WALL) !== 0;
    this.onCeiling = (flags & CEILING) !== 0;
    this.#record = copyRecord(words, at + 2, words[at + 1] | 0);
    result.at += 2 + this.#record.length;
    const count = contactCount(this.#record);
    if (count > 0) {
      this.#body = reader.read(result);
      this.#tile = reader.readTile(result);
    }
    if (count > 1 || flags & (HAS_EXTRAS | STARTED_INSIDE | STUCK))
      this.#readExtras(result, reader, count, flags);
    Object.freeze(this);
  }

  /** Whether the body began inside a blocker. */
  get startedInside(): boolean {
    return ((this.#extras?.flags ?? 0) & STARTED_INSIDE) !== 0;
  }

  /** Whether it found no way out, and so stayed where it was. */
  get stuck(): boolean {
    return ((this.#extras?.flags ?? 0) & STUCK) !== 0;
  }

  /** Where the move ended. */
  get position(): Vec2 {
    this.#extras ??= extras();
    this.#extras.position ??= new Vec2(this.#record[0], this.#record[1]);
    return this.#extras.position;
  }

  /** How far the body was carried since its own last move: what a jump from a lift keeps. */
  get carried(): Vec2 {
    return this.#extras?.carried ?? ZERO;
  }

  /** The actors that it pushed, directly or through others. */
  get pushed(): readonly B[] {
    return this.#extras?.pushed ?? NOBODY;
  }

  /** What was left of the move when something stopped it. */
  get remainder(): Vec2 {
    return this.#read().remainder;
  }

  /** What it met, in order. */
  get hits(): readonly Hit<B>[] {
    return this.#read().hits;
  }

  /** The floor that it stands on. */
  get floor(): Hit<B> | null {
    return this.onFloor ? this.#read().floor : null;
  }

  /** The last wall that it hit. */
  get wall(): Hit<B> | null {
    return this.onWall ? this.#read().wall : null;
  }

  /** The last ceiling that it hit. */
  get ceiling(): Hit<B> | null {
    return this.onCeiling ? this.#read().ceiling : null;
  }

  /**
   * What the surfaces leave of `velocity`: clipped, or after a bounce reflected. The result is frozen
   * unless `velocity` is a writable `{ x, y }`, whose place it may take: TypeScript would let a frozen
   * one in there, and then compile `velocity.y += 1`.
   */
  adjust(velocity: VecLike): Vec2;
  /** The same, written into `out`, which may be `velocity` itself. This allocates nothing. */
  adjust<Out extends { x: number; y: number }>(velocity: VecLike, out: Out): Out;
  adjust(velocity: VecLike, out?: { x: number; y: number }): unknown {
    const given = transientVec(velocity, "velocity");
    const record = this.#record;
    const input = engine.input(3 + record.length);
    input[0] = given[0];
    input[1] = given[1];
    input[2] = record.length;
    for (let i = 0; i < record.length; i++) input[3 + i] = record[i];
    const { words, at } = engine.invoke(ADJUST);
    const x = words[at];
    const y = words[at + 1];
    // `velocities.map(move.adjust, move)` passes an index.
    if (!isObject(out)) {
      const isFrozen = velocity.constructor === Vec2 && Object.isFrozen(velocity);
      const isWritable = !isFrozen && (velocity as Partial<Vec2>).x !== undefined;
      return isWritable ? writableVec(x, y) : new Vec2(x, y);
    }
    if (Array.isArray(out) || (out.constructor === Vec2 && Object.isFrozen(out)))
      throw wrongType("out", "a writable { x, y }", out);
    out.x = x;
    out.y = y;
    return out;
  }

  /** All its fields, for `JSON.stringify` and the console. */
  toJSON(): object {
    const { position, startedInside, stuck, carried, pushed } = this;
    return {
      position,
      startedInside,
      stuck,
      carried,
      pushed,
      ...this.#read(),
      ...(this as object),
    };
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return this.toJSON();
  }

  #readExtras(result: Bridge, reader: HitReader<B>, count: number, flags: number): void {
    for (let i = 1; i < count; i++) {
      const body = reader.read(result);
      const tile = reader.readTile(result);
      if (body === this.#body && tile === this.#tile) continue;
      this.#extras ??= extras();
      this.#extras.others ??= new Array(2 * count);
      this.#extras.others[2 * i] = body;
      this.#extras.others[2 * i + 1] = tile;
    }
    if ((flags & (HAS_EXTRAS | STARTED_INSIDE | STUCK)) === 0) return;
    this.#extras ??= extras();
    this.#extras.flags = flags;
    if (flags & HAS_EXTRAS) {
      this.#extras.carried = readVec(result);
      this.#extras.pushed = result.list(reader.read);
    }
  }

  #read(): Details<B> {
    this.#extras ??= extras();
    if (this.#extras.details) return this.#extras.details;
    const record = this.#record;
    const hits: Hit<B>[] = [];
    const remainder = new Vec2(record[2], record[3]);
    const details = { remainder, hits, floor: null, wall: null, ceiling: null } as {
      -readonly [Key in keyof Details<B>]: Details<B>[Key];
    };
    for (let i = 0, at = HEAD_WORDS; i < contactCount(record); i++, at += CONTACT_WORDS) {
      const roles = record[at] & (COLUMN_UNIT - 1);
      const others = this.#extras.others?.[2 * i] ? this.#extras.others : undefined;
      const hit: Hit<B> = Object.freeze({
        fraction: record[at + 2],
        normal: new Vec2(record[at + 3], record[at + 4]),
        point: new Vec2(record[at + 5], record[at + 6]),
        startedInside: (roles & STARTED_INSIDE) !== 0,
        body: (others ? others[2 * i] : this.#body) as B,
        cell:
          roles & HAS_CELL ? new Vec2((record[at] - roles) / COLUMN_UNIT, record[at + 1]) : null,
        tile: others ? (others[2 * i + 1] as Tile | null) : this.#tile,
      });
      if (roles & IS_HIT) hits.push(hit);
      if (roles & FLOOR) details.floor = hit;
      if (roles & WALL) details.wall = hit;
      if (roles & CEILING) details.ceiling = hit;
    }
    Object.freeze(hits);
    this.#extras.details = details;
    return details;
  }
}
