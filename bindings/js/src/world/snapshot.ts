/** Saved worlds. */

import type { Bridge, Word } from "../bridge.js";
import * as check from "../check.js";
import { engine } from "../engine.js";
import { Body } from "./body.js";
import { KINDS, type Roster } from "./roster.js";

/** Roughly what the core spends on a snapshot, and on each body in it, in bytes. */
const [BASE_WEIGHT, BODY_WEIGHT] = [1024, 256];
const MOST_WEIGHT = 16 << 20;

/**
 * The core's part of a snapshot.
 *
 * The collector does not see the core's memory, and finalizers never run inside a loop. So past
 * `MOST_WEIGHT` the oldest snapshots move out of the core, as bytes.
 */
class Saved {
  static readonly #inCore = new Set<Saved>();
  static #weightInCore = 0;
  static readonly finalizer = new FinalizationRegistry<Saved>((saved) => saved.#release());

  /** The core's number for it, or its bytes. */
  form: number | Uint8Array;
  /** Makes the collector hurry where bytes would not help. */
  ballast?: ArrayBuffer;
  readonly #weight: number;

  constructor(id: number, bodies: number) {
    this.form = id;
    this.#weight = BASE_WEIGHT + BODY_WEIGHT * bodies;
  }

  /** A large level, which snapshots in the core share, would be copied into each one's bytes. */
  track(owner: object, world: { packsWell: boolean }): void {
    Saved.finalizer.register(owner, this, this);
    if (!world.packsWell) {
      this.ballast = new ArrayBuffer(this.#weight);
      return;
    }
    Saved.#inCore.add(this);
    Saved.#weightInCore += this.#weight;
    for (const oldest of Saved.#inCore) {
      if (Saved.#weightInCore <= MOST_WEIGHT || oldest === this) break;
      const bytes = engine.call("snapshot_to_bytes", oldest.words).bytes();
      Saved.finalizer.unregister(oldest);
      oldest.#release();
      oldest.form = bytes;
      if (bytes.length > 16 * oldest.#weight) {
        world.packsWell = false;
        break;
      }
    }
  }

  get words(): Word {
    return [typeof this.form === "number", this.form];
  }

  #release(): void {
    if (Saved.#inCore.delete(this)) Saved.#weightInCore -= this.#weight;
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
      this.#saved = new Saved(id, source.length / 64);
      this.#saved.track(this, { packsWell: true });
    } else {
      const bodies = source.bodies.slice();
      const layers = bodies.map((body) => body?.layer);
      const data = bodies.map((body) => body?.data);
      this.#cast = { roster: source, bodies, layers, data, departed: new Map(source.departed) };
      this.#saved = new Saved(engine.call("world_snapshot", source.id).number(), bodies.length);
      this.#saved.track(this, source);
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
