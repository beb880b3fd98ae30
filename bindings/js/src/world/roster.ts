/** The objects that stand for a world's bodies. */

import type { Bridge, Word } from "../bridge.js";
import { items, wrongType } from "../check.js";
import { engine } from "../engine.js";
import { Body, type BodyKind } from "./body.js";
import { BodyBase } from "./body-base.js";

const NO_KEYS = new Uint32Array(0);
const NOBODY: readonly unknown[] = [];

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same === a.length && same === b.length;
}

/** @internal */
export const KINDS: readonly BodyKind[] = ["plain", "solid", "actor"];

/** The world's bodies hold this too, and the core's world lives as long as it does. @internal */
export class Roster<T> {
  readonly id: number;
  /** By index. A restore issues handles again, so a body is alive exactly while it is here. */
  bodies: (Body<T> | undefined)[] = [];
  /** The removed bodies that the next events may name. */
  departed = new Map<string, Body<T>>();
  /** Whether old snapshots are worth turning into bytes. See `snapshot.ts`. */
  readonly packing = { isWorthwhile: true };
  #keys: Uint32Array = NO_KEYS;
  /** The living bodies that `#keys` stands for. Games pass the same ones frame after frame. */
  #keyed: readonly unknown[] = NOBODY;

  constructor(answer: Bridge) {
    this.id = answer.keptBy(this);
  }

  readonly read = (answer: Bridge): Body<T> => this.bodies[answer.number()] as Body<T>;

  /** Reads a body that may be dead. One that was never seen here is made, dead, on `layer`. */
  readEither(answer: Bridge, layer: string): Body<T> {
    const [index, generation] = [answer.number(), answer.number()];
    const living = this.bodies[index];
    if (living?.generation === generation) return living;
    const key = `${index}.${generation}`;
    const body =
      this.departed.get(key) ?? new Body(this, index, generation, "plain", layer, undefined as T);
    this.departed.set(key, body);
    return body;
  }

  drop(body: Body<T>): void {
    const mayHaveEvents = engine.call("body_remove", body.handle()).flag();
    this.bodies[body.index] = undefined;
    this.forgetKeys();
    if (mayHaveEvents) this.departed.set(`${body.index}.${body.generation}`, body);
  }

  /** Call whenever a body may have died. */
  forgetKeys(): void {
    this.#keyed = NOBODY;
  }

  /** A living body of this world. */
  own(value: unknown, name: string): Body<T> {
    if (!(value instanceof BodyBase)) throw wrongType(name, "a body", value);
    if (this.bodies[value.index] === value) return value as Body<T>;
    const fault =
      value.roster === this ? "is dead: it has been removed" : "belongs to another world";
    throw new RangeError(`${name} ${fault}`);
  }

  /** The handles of many bodies, for a call that is made at once: the next use overwrites them. */
  passingKeys(value: unknown, name: string): Uint32Array {
    const all = items(value, name);
    if (this.#keys.length !== all.length * 2) this.#keys = new Uint32Array(all.length * 2);
    else if (areSame(all, this.#keyed)) return this.#keys;
    this.forgetKeys();
    this.#fill(this.#keys, all, name);
    this.#keyed = Array.from(all);
    return this.#keys;
  }

  #fill(keys: Uint32Array, given: readonly unknown[], name: string): Uint32Array {
    const all = given as readonly Body<T>[];
    const { bodies } = this;
    for (let i = 0; i < all.length; i++) {
      const body = all[i];
      if (!body || bodies[body.index] !== body) this.#refuseItem(body, name, i);
      keys[2 * i] = body.index;
      keys[2 * i + 1] = body.generation;
    }
    return keys;
  }

  /** The handles of no body, of one or of several. */
  anyKeys(value: unknown, name: string): Word {
    if (value === undefined || value === null) return NO_KEYS;
    const all = value instanceof BodyBase ? [this.own(value, name)] : items(value, name);
    return this.#fill(new Uint32Array(all.length * 2), all, name);
  }

  #refuseItem(value: unknown, name: string, index: number): void {
    this.own(value, `${name}[${index}]`);
  }
}
