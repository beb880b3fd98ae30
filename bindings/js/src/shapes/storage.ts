/**
 * The core's copy of a polygon, a tile map or a mask.
 *
 * A large one is released by a finalizer. Finalizers never run inside a loop, so small ones, which a
 * game may make by the thousand, are cached instead: the oldest are evicted as bytes, and loaded
 * again when a call needs them.
 */

import type { Bridge } from "../bridge.js";
import { engine } from "../engine.js";
import type { Evictable, Word } from "../words.js";
import { ShapeKind } from "./codec.js";

const CACHE_SIZE = 1024;

/** @internal */
export class ShapeStorage implements Evictable {
  /** The small shapes in the core, oldest first. */
  static readonly #cached: ShapeStorage[] = [];

  static {
    engine.beforeCall = () => {
      const cached = ShapeStorage.#cached;
      if (cached.length <= CACHE_SIZE) return;
      for (const oldest of cached.slice(0, -CACHE_SIZE * 0.75)) oldest.#evict();
      cached.splice(0, cached.length - CACHE_SIZE * 0.75);
    };
  }

  id: number;
  readonly words: Word = [ShapeKind.retained, this];
  #bytes?: Uint8Array;

  constructor(result: Bridge) {
    const isSmall = result.flag();
    this.id = isSmall ? result.number() : result.retainFor(this);
    if (isSmall) ShapeStorage.#cached.push(this);
  }

  /** For a constructor, which knows the kind of shape that it asked for. */
  static of(result: Bridge): ShapeStorage {
    result.number();
    return new ShapeStorage(result);
  }

  load(): void {
    if (this.id !== 0) return;
    this.id = engine.call("shape_retain", this.#bytes as Uint8Array).number();
    ShapeStorage.#cached.push(this);
  }

  #evict(): void {
    if (this.id === 0) return;
    this.#bytes ??= engine.call("shape_to_bytes", this.words).bytes();
    engine.release(this.id);
    this.id = 0;
  }
}
