/** Saved worlds. */

import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { engine } from "../engine.js";
import type { Word } from "../words.js";
import type { Body } from "./body.js";
import { type BodyTable, KINDS } from "./body-table.js";

/** Roughly what the core spends on a snapshot, and on each body in it, in bytes. */
const [BASE_WEIGHT, BODY_WEIGHT] = [1024, 256];
const MOST_WEIGHT = 16 << 20;

type Packing = BodyTable<Body>["packing"];

/**
 * The core's part of a snapshot.
 *
 * The collector does not see the core's memory, and finalizers never run inside a loop. So past
 * `MOST_WEIGHT` the oldest snapshots move out of the core, as bytes.
 */
class SnapshotStorage {
  static readonly #packable = new Set<SnapshotStorage>();
  static #packableWeight = 0;
  static readonly #finalizer = new FinalizationRegistry<SnapshotStorage>((storage) =>
    storage.#release(),
  );

  /** The core's number for it, or its bytes. */
  form: number | Uint8Array;
  /** Makes the collector hurry where bytes would not help. */
  memoryPressure?: ArrayBuffer;
  readonly #weight: number;
  readonly #packing: Packing;

  constructor(owner: object, id: number, bodies: number, packing: Packing) {
    this.form = id;
    this.#weight = BASE_WEIGHT + BODY_WEIGHT * bodies;
    this.#packing = packing;
    SnapshotStorage.#finalizer.register(owner, this, this);
    if (packing.isWorthwhile) {
      for (const oldest of SnapshotStorage.#packable) {
        if (SnapshotStorage.#packableWeight + this.#weight <= MOST_WEIGHT) break;
        oldest.#pack();
      }
      SnapshotStorage.#packable.add(this);
      SnapshotStorage.#packableWeight += this.#weight;
    } else {
      this.memoryPressure = new ArrayBuffer(this.#weight);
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
    SnapshotStorage.#finalizer.unregister(this);
    this.#release();
    this.form = bytes;
  }

  #unlist(): void {
    if (SnapshotStorage.#packable.delete(this)) SnapshotStorage.#packableWeight -= this.#weight;
  }

  #release(): void {
    this.#unlist();
    engine.release(this.form as number);
  }
}

/** The objects of the world that was saved. */
interface SavedBodies<T> {
  readonly table: BodyTable<Body<T>>;
  readonly bodies: readonly (Body<T> | undefined)[];
  readonly layers: readonly (string | undefined)[];
  readonly data: readonly (T | undefined)[];
  readonly removed: ReadonlyMap<string, Body<T>>;
}

/** @internal */
export const readChecksum = (result: Bridge): bigint =>
  (BigInt(result.number()) << 32n) | BigInt(result.number());

/** All that a world was at one moment. It shares the world's shapes, so a large level is no cost. */
export class Snapshot<T = unknown> {
  readonly #storage: SnapshotStorage;
  readonly #bodies?: SavedBodies<T>;

  /** @internal */
  constructor(source: BodyTable<Body<T>> | Uint8Array) {
    if (ArrayBuffer.isView(source)) {
      const id = engine.call("snapshot_from_bytes", source).number();
      this.#storage = new SnapshotStorage(this, id, source.length / 64, { isWorthwhile: true });
    } else {
      const bodies = source.bodies.slice();
      const layers = bodies.map((body) => body?.layer);
      const data = bodies.map((body) => body?.data);
      this.#bodies = { table: source, bodies, layers, data, removed: new Map(source.removed) };
      const id = engine.call("world_snapshot", source.id).number();
      this.#storage = new SnapshotStorage(this, id, bodies.length, source.packing);
    }
    Object.freeze(this);
  }

  /** The snapshot that `toBytes` saved, in any of carom's languages. Damaged bytes are an error. */
  static fromBytes(bytes: check.Bytes): Snapshot<never> {
    return new Snapshot(check.bytes(bytes, "bytes"));
  }

  /** Versioned bytes that are the same on every machine. They hold no body's `data`. */
  toBytes(): Uint8Array {
    return engine.call("snapshot_to_bytes", this.#storage.words).bytes();
  }

  /** The checksum that the world had. */
  checksum(): bigint {
    return readChecksum(engine.call("snapshot_checksum", this.#storage.words));
  }

  /** @internal */
  restoreInto(table: BodyTable<Body<T>>): void {
    engine.call("world_restore", table.id, this.#storage.words);
    table.clearHandleCache();
    const saved = this.#bodies;
    if (saved?.table === table) {
      table.bodies = saved.bodies.slice();
      table.removed = new Map(saved.removed);
      for (let index = 0; index < saved.bodies.length; index++) {
        saved.bodies[index]?.restored(saved.layers[index] as string, saved.data[index] as T);
      }
    } else {
      rebindBodies(table, saved?.data);
    }
  }
}

/** After a restore from elsewhere: keeps each object whose handle is still in use, and makes the rest. */
function rebindBodies<T>(table: BodyTable<Body<T>>, savedData?: SavedBodies<T>["data"]): void {
  const before = table.bodies;
  table.bodies = [];
  engine.call("world_bodies", table.id).list((it) => {
    const [index, generation, kind, layer] = [
      it.number(),
      it.number(),
      KINDS[it.number()],
      it.text(),
    ];
    const key = `${index}.${generation}`;
    const known = [before[index], table.removed.get(key)].find(
      (body) => body?.generation === generation && body.kind === kind,
    );
    const data = (savedData ? savedData[index] : known?.data) as T;
    const body = known ?? table.create(index, generation, kind, layer);
    body.restored(layer, data);
    table.removed.delete(key);
    table.bodies[index] = body;
  });
  for (const body of before) {
    if (body && !body.alive) table.removed.set(`${body.index}.${body.generation}`, body);
  }
  if (!engine.call("world_is_watching", table.id).flag()) table.removed.clear();
}
