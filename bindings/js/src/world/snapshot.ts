/** Saved worlds. */

import type { Bridge, Word } from "../bridge.js";
import * as check from "../check.js";
import { engine } from "../engine.js";
import { Body } from "./body.js";
import { KINDS, type Roster } from "./roster.js";

/** Roughly what the core spends on a snapshot, and on each body in it, in bytes. */
const [BASE_WEIGHT, BODY_WEIGHT] = [1024, 256];
const MOST_WEIGHT = 16 << 20;

type Packing = Roster<unknown>["packing"];

/**
 * The core's part of a snapshot.
 *
 * The collector does not see the core's memory, and finalizers never run inside a loop. So past
 * `MOST_WEIGHT` the oldest snapshots move out of the core, as bytes.
 */
class Saved {
  static readonly #packable = new Set<Saved>();
  static #packableWeight = 0;
  static readonly #finalizer = new FinalizationRegistry<Saved>((saved) => saved.#release());

  /** The core's number for it, or its bytes. */
  form: number | Uint8Array;
  /** Makes the collector hurry where bytes would not help. */
  ballast?: ArrayBuffer;
  readonly #weight: number;
  readonly #packing: Packing;

  constructor(owner: object, id: number, bodies: number, packing: Packing) {
    this.form = id;
    this.#weight = BASE_WEIGHT + BODY_WEIGHT * bodies;
    this.#packing = packing;
    Saved.#finalizer.register(owner, this, this);
    if (packing.isWorthwhile) {
      for (const oldest of Saved.#packable) {
        if (Saved.#packableWeight + this.#weight <= MOST_WEIGHT) break;
        oldest.#pack();
      }
      Saved.#packable.add(this);
      Saved.#packableWeight += this.#weight;
    } else {
      this.ballast = new ArrayBuffer(this.#weight);
    }
  }

  get words(): Word {
    return [typeof this.form === "number", this.form];
  }

  #pack(): void {
    this.#unlist();
    if (!this.#packing.isWorthwhile) return;
    const bytes = engine.call("snapshot_to_bytes", this.words).bytes();
    // A large level, which snapshots in the core share, is copied into each one's bytes.
    this.#packing.isWorthwhile = bytes.length < 16 * this.#weight;
    Saved.#finalizer.unregister(this);
    this.#release();
    this.form = bytes;
  }

  #unlist(): void {
    if (Saved.#packable.delete(this)) Saved.#packableWeight -= this.#weight;
  }

  #release(): void {
    this.#unlist();
    engine.release(this.form as number);
  }
}

/** The objects of the world that was saved. */
interface Cast<T> {
  readonly roster: Roster<T>;
  readonly bodies: readonly (Body<T> | undefined)[];
  readonly layers: readonly (string | undefined)[];
  readonly data: readonly (T | undefined)[];
  readonly departed: ReadonlyMap<string, Body<T>>;
}

/** @internal */
export const readChecksum = (answer: Bridge): bigint =>
  (BigInt(answer.number()) << 32n) | BigInt(answer.number());

/** All that a world was at one moment. It shares the world's shapes, so a large level is no cost. */
export class Snapshot<T = unknown> {
  readonly #saved: Saved;
  readonly #cast?: Cast<T>;

  /** @internal */
  constructor(source: Roster<T> | Uint8Array) {
    if (source instanceof Uint8Array) {
      const id = engine.call("snapshot_from_bytes", source).number();
      this.#saved = new Saved(this, id, source.length / 64, { isWorthwhile: true });
    } else {
      const bodies = source.bodies.slice();
      const layers = bodies.map((body) => body?.layer);
      const data = bodies.map((body) => body?.data);
      this.#cast = { roster: source, bodies, layers, data, departed: new Map(source.departed) };
      const id = engine.call("world_snapshot", source.id).number();
      this.#saved = new Saved(this, id, bodies.length, source.packing);
    }
    Object.freeze(this);
  }

  /** The snapshot that `toBytes` saved, in any of carom's languages. Damaged bytes are an error. */
  static fromBytes(bytes: check.Bytes): Snapshot<never> {
    return new Snapshot(check.bytes(bytes, "bytes"));
  }

  /** Versioned bytes that are the same on every machine. They hold no body's `data`. */
  toBytes(): Uint8Array {
    return engine.call("snapshot_to_bytes", this.#saved.words).bytes();
  }

  /** The checksum that the world had. */
  checksum(): bigint {
    return readChecksum(engine.call("snapshot_checksum", this.#saved.words));
  }

  /** @internal */
  restoreInto(roster: Roster<T>): void {
    engine.call("world_restore", roster.id, this.#saved.words);
    roster.forgetKeys();
    const cast = this.#cast;
    if (cast?.roster === roster) {
      roster.bodies = cast.bodies.slice();
      roster.departed = new Map(cast.departed);
      for (let index = 0; index < cast.bodies.length; index++) {
        cast.bodies[index]?.restored(cast.layers[index] as string, cast.data[index] as T);
      }
    } else {
      recast(roster, cast?.data);
    }
  }
}

/** After a restore from elsewhere: keeps each object whose handle is still in use, and makes the rest. */
function recast<T>(roster: Roster<T>, savedData?: Cast<T>["data"]): void {
  const before = roster.bodies;
  roster.bodies = [];
  engine.call("world_bodies", roster.id).list((it) => {
    const [index, generation, kind, layer] = [
      it.number(),
      it.number(),
      KINDS[it.number()],
      it.text(),
    ];
    const key = `${index}.${generation}`;
    const known = [before[index], roster.departed.get(key)].find(
      (body) => body?.generation === generation && body.kind === kind,
    );
    const data = (savedData ? savedData[index] : known?.data) as T;
    const body = known ?? new Body(roster, index, generation, kind, layer, data);
    body.restored(layer, data);
    roster.departed.delete(key);
    roster.bodies[index] = body;
  });
  for (const body of before) {
    if (body && !body.alive) roster.departed.set(`${body.index}.${body.generation}`, body);
  }
  if (!engine.call("world_is_watching", roster.id).flag()) roster.departed.clear();
}
