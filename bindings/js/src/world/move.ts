/**
 * The result of a move. See `wasm/src/engine/move_record.rs`.
 *
 * Its fields are its own data properties, which `...`, `structuredClone` and `deepEqual` need. A game
 * makes hundreds a frame, so moves share their empty lists, axis normals and cells.
 */

import type { Bridge } from "../bridge.js";
import { isObject, transientVec, type VecLike, wrongType } from "../check.js";
import { engine } from "../engine.js";
import type { Hit, HitReader } from "../narrow.js";
import { readVec, sharedVec, Vec2, writableVec } from "../vec2.js";

// The bits of a move's flags, and of a contact's roles.
const [STARTED_INSIDE, STUCK, IS_HIT, FLOOR, WALL, CEILING, HAS_EXTRAS] = [1, 2, 2, 4, 8, 16, 32];
const [HEAD_WORDS, CONTACT_WORDS] = [4, 7];
const [HAS_CELL, COLUMN_UNIT] = [32, 64];

const ADJUST = engine.entry("move_adjust");
const ZERO = new Vec2(0, 0);
const NONE: readonly never[] = Object.freeze([]);

const lastOptions: (readonly number[] | undefined)[] = [];

/** The options that end a record. A move usually shares those of the last move of its kind. */
function readOptions(words: Float64Array, from: number, count: number): readonly number[] {
  const last = lastOptions[count];
  let same = 0;
  while (last && same < count && Object.is(last[same], words[from + same])) same++;
  if (last && same === count) return last;
  const options = new Array<number>(count);
  for (let i = 0; i < count; i++) options[i] = words[from + i];
  lastOptions[count] = options;
  return options;
}

/** The contact whose numbers begin at `at`. Its body and tile are the next in `result`. */
function readContact<B>(result: Bridge, at: number, reader: HitReader<B>): Hit<B> {
  const { words } = result;
  const roles = words[at] & (COLUMN_UNIT - 1);
  return Object.freeze({
    fraction: words[at + 2],
    normal: sharedVec(words[at + 3], words[at + 4]),
    point: new Vec2(words[at + 5], words[at + 6]),
    startedInside: (roles & STARTED_INSIDE) !== 0,
    body: reader.read(result),
    cell: roles & HAS_CELL ? sharedVec((words[at] - roles) / COLUMN_UNIT, words[at + 1]) : null,
    tile: reader.readTile(result),
  });
}

/** What happened in a move of a body of type `B`. */
export class Move<B> {
  /** Where the move ended. */
  declare readonly position: Vec2;
  /** What was left of the move when something stopped it. */
  declare readonly remainder: Vec2;
  /** Whether the body began inside a blocker. */
  declare readonly startedInside: boolean;
  /** Whether it found no way out, and so stayed where it was. */
  declare readonly stuck: boolean;
  /** What it met, in order. */
  declare readonly hits: readonly Hit<B>[];
  /** The floor that it stands on. */
  declare readonly floor: Hit<B> | null;
  /** The last wall that it hit. */
  declare readonly wall: Hit<B> | null;
  /** The last ceiling that it hit. */
  declare readonly ceiling: Hit<B> | null;
  /** Whether it was not asked to go up, and ended on a floor or wedged between steep slopes. */
  declare readonly onFloor: boolean;
  declare readonly onWall: boolean;
  declare readonly onCeiling: boolean;
  /** How far the body was carried since its own last move: what a jump from a lift keeps. */
  declare readonly carried: Vec2;
  /** The actors that it pushed, directly or through others. */
  declare readonly pushed: readonly B[];
  /** Those that `adjust` needs. */
  readonly #options: readonly number[];

  /** @internal */
  constructor(result: Bridge, reader: HitReader<B>) {
    const { words } = result;
    const flags = words[result.at] | 0;
    const head = result.at + 2;
    const end = head + (words[result.at + 1] | 0);
    const first = head + HEAD_WORDS;
    const count = ((end - first) / CONTACT_WORDS) | 0;
    const after = first + count * CONTACT_WORDS;
    // The last contact may be a floor that the body ended on and never hit.
    const hitCount = count > 0 && !(words[after - CONTACT_WORDS] & IS_HIT) ? count - 1 : count;
    const hits = hitCount > 0 ? new Array<Hit<B>>(hitCount) : null;
    let floor = null;
    let wall = null;
    let ceiling = null;
    result.at = end;
    for (let i = 0, at = first; i < count; i++, at += CONTACT_WORDS) {
      const hit = readContact(result, at, reader);
      if (hits && i < hitCount) hits[i] = hit;
      if (words[at] & FLOOR) floor = hit;
      if (words[at] & WALL) wall = hit;
      if (words[at] & CEILING) ceiling = hit;
    }
    this.position = new Vec2(words[head], words[head + 1]);
    this.remainder = sharedVec(words[head + 2], words[head + 3]);
    this.startedInside = (flags & STARTED_INSIDE) !== 0;
    this.stuck = (flags & STUCK) !== 0;
    this.hits = hits ? Object.freeze(hits) : NONE;
    this.floor = floor;
    this.wall = wall;
    this.ceiling = ceiling;
    this.onFloor = floor !== null;
    this.onWall = wall !== null;
    this.onCeiling = ceiling !== null;
    this.carried = flags & HAS_EXTRAS ? readVec(result) : ZERO;
    this.pushed = flags & HAS_EXTRAS ? result.list(reader.read) : NONE;
    this.#options = readOptions(words, after, end - after);
    Object.freeze(this);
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
    this.#writeArguments(transientVec(velocity, "velocity"));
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

  /** The velocity, and a record with only what `adjust` reads: roles, normals and options. */
  #writeArguments(velocity: Float64Array): void {
    const { hits } = this;
    const options = this.#options;
    const length = HEAD_WORDS + (hits.length + 1) * CONTACT_WORDS + options.length;
    const input = engine.input(3 + length);
    input[0] = velocity[0];
    input[1] = velocity[1];
    input[2] = length;
    let at = 3 + HEAD_WORDS;
    for (let i = 0; i < hits.length; i++, at += CONTACT_WORDS) {
      const { normal } = hits[i];
      input[at] = IS_HIT;
      input[at + 3] = normal.x;
      input[at + 4] = normal.y;
    }
    input[at] = this.onFloor ? FLOOR : 0;
    for (let i = 0; i < options.length; i++) input[at + CONTACT_WORDS + i] = options[i];
  }
}
