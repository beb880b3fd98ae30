/** The table from a world's handles to the objects that stand for its bodies. */

import type { Bridge } from "../bridge.js";
import { items, wrongType } from "../check.js";
import { engine } from "../engine.js";
import { readCachedTile, type Tile } from "../shapes/tiles.js";
import type { Word } from "../words.js";

/** Queries and events find any body. A solid also blocks moves, and solids carry and push actors. */
export type BodyKind = "plain" | "solid" | "actor";

/** @internal */
export const KINDS: readonly BodyKind[] = ["plain", "solid", "actor"];

/** Which body of which world an object stands for. */
export abstract class BodyHandle {
  /** A small number that no other living body of the world has, for indexing a game's arrays. */
  declare readonly index: number;
  /** @internal */
  declare readonly generation: number;
  declare readonly kind: BodyKind;
  readonly #table: unknown;

  /** @internal */
  constructor(table: unknown, index: number, generation: number, kind: BodyKind) {
    this.index = index;
    this.generation = generation;
    this.kind = kind;
    this.#table = table;
  }

  /** @internal */
  get table(): BodyTable<this> {
    return this.#table as BodyTable<this>;
  }
}

type BodyClass<B extends BodyHandle> = new (
  table: unknown,
  index: number,
  generation: number,
  kind: BodyKind,
  layer: string,
) => B;

const NO_HANDLES = new Uint32Array(0);
const NO_BODIES: readonly unknown[] = [];

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same === a.length && same === b.length;
}

/** The world's bodies hold this too, and the core's world lives as long as it does. @internal */
export class BodyTable<B extends BodyHandle> {
  readonly id: number;
  /** By index. A restore issues handles again, so a body is alive exactly while it is here. */
  bodies: (B | undefined)[] = [];
  /** The removed bodies that the next events may name. */
  removed = new Map<string, B>();
  /** Whether old snapshots are worth turning into bytes. See `snapshot.ts`. */
  readonly packing = { isWorthwhile: true };
  /** The tiles that the world's hits have named. */
  readonly tiles: Tile[] = [];
  readonly #Body: BodyClass<B>;
  #handles: Uint32Array = NO_HANDLES;
  /** The living bodies that `#handles` stands for. Games pass the same ones frame after frame. */
  #cachedFor: readonly unknown[] = NO_BODIES;

  constructor(result: Bridge, Body: BodyClass<B>) {
    this.id = result.retainFor(this);
    this.#Body = Body;
  }

  readonly read = (result: Bridge): B => this.bodies[result.words[result.at++] | 0] as B;

  readTile(result: Bridge): Tile | null {
    return readCachedTile(result, this.tiles);
  }

  /** The object for a handle, without data. It is dead until it is put in `bodies`. */
  create(index: number, generation: number, kind: BodyKind, layer: string): B {
    return new this.#Body(this, index, generation, kind, layer);
  }

  /** Reads a body that may be dead. One that was never seen here is made, dead, on `layer`. */
  readMaybeDead(result: Bridge, layer: string): B {
    const [index, generation] = [result.number(), result.number()];
    const living = this.bodies[index];
    if (living?.generation === generation) return living;
    const key = `${index}.${generation}`;
    const body = this.removed.get(key) ?? this.create(index, generation, "plain", layer);
    this.removed.set(key, body);
    return body;
  }

  remove(body: B): void {
    const mayHaveEvents = engine.call("body_remove", this.id, body.index, body.generation).flag();
    this.bodies[body.index] = undefined;
    this.clearHandleCache();
    if (mayHaveEvents) this.removed.set(`${body.index}.${body.generation}`, body);
  }

  /** Call whenever a body may have died. */
  clearHandleCache(): void {
    this.#cachedFor = NO_BODIES;
  }

  /** A living body of this world. */
  own(value: unknown, name: string): B {
    if (!(value instanceof BodyHandle)) throw wrongType(name, "a body", value);
    if (this.bodies[value.index] === value) return value as B;
    const isOwn = value.table.id === this.id;
    throw new RangeError(
      `${name} ${isOwn ? "is dead: it has been removed" : "belongs to another world"}`,
    );
  }

  /** The handles of many bodies, for a call that is made at once: the next use overwrites them. */
  cachedHandles(value: unknown, name: string): Uint32Array {
    const all = items(value, name);
    if (this.#handles.length !== all.length * 2) this.#handles = new Uint32Array(all.length * 2);
    else if (areSame(all, this.#cachedFor)) return this.#handles;
    this.clearHandleCache();
    this.#fill(this.#handles, all, name);
    this.#cachedFor = Array.from(all);
    return this.#handles;
  }

  /** The handles of no body, of one or of several. */
  handles(value: unknown, name: string): Word {
    if (value === undefined || value === null) return NO_HANDLES;
    const all = value instanceof BodyHandle ? [this.own(value, name)] : items(value, name);
    return this.#fill(new Uint32Array(all.length * 2), all, name);
  }

  /** The same, without those of this world's bodies that are dead. */
  livingHandles(value: unknown, name: string): Word {
    if (value === undefined || value === null) return NO_HANDLES;
    const isDead = (it: unknown) =>
      it instanceof BodyHandle && it.table.id === this.id && this.bodies[it.index] !== it;
    if (value instanceof BodyHandle) return isDead(value) ? NO_HANDLES : this.handles(value, name);
    return this.handles(
      items(value, name).filter((it) => !isDead(it)),
      name,
    );
  }

  #fill(handles: Uint32Array, given: readonly unknown[], name: string): Uint32Array {
    const all = given as readonly B[];
    const { bodies } = this;
    for (let i = 0; i < all.length; i++) {
      const body = all[i];
      if (!body || bodies[body.index] !== body) this.#refuseItem(body, name, i);
      handles[2 * i] = body.index;
      handles[2 * i + 1] = body.generation;
    }
    return handles;
  }

  #refuseItem(value: unknown, name: string, index: number): void {
    this.own(value, `${name}[${index}]`);
  }
}
