import type { Bridge } from "./bridge.js";
import { finite, type VecLike, vec } from "./check.js";
import { engine } from "./engine.js";

/** A frozen point or vector. The y axis points down. It unpacks as `{ x, y }` and as `[x, y]`. */
export class Vec2 {
  // Defined before they are set, so that V8 stores a whole number without boxing it.
  readonly x: number;
  readonly y: number;

  constructor(x: number, y: number) {
    this.x = finite(x, "x");
    this.y = finite(y, "y");
    Object.freeze(this);
  }

  static from(vector: VecLike): Vec2 {
    return new Vec2(...vec(vector, "vector"));
  }

  add(other: VecLike): Vec2 {
    const [x, y] = vec(other, "other");
    return new Vec2(this.x + x, this.y + y);
  }

  sub(other: VecLike): Vec2 {
    const [x, y] = vec(other, "other");
    return new Vec2(this.x - x, this.y - y);
  }

  scale(factor: number): Vec2 {
    return new Vec2(this.x * finite(factor, "factor"), this.y * factor);
  }

  dot(other: VecLike): number {
    const [x, y] = vec(other, "other");
    return this.x * x + this.y * y;
  }

  /** Positive when `other` lies clockwise of this vector on the screen. */
  cross(other: VecLike): number {
    const [x, y] = vec(other, "other");
    return this.x * y - this.y * x;
  }

  length(): number {
    return engine.call("vector_length", this.x, this.y).number();
  }

  /** The unit vector in this direction, or `null` for a zero vector. */
  normalized(): Vec2 | null {
    return engine.call("vector_normalized", this.x, this.y).optional(readVec);
  }

  /** This vector turned by `angle` radians, x toward y. Unlike `Math.sin`, it is the same everywhere. */
  rotated(angle: number): Vec2 {
    return readVec(engine.call("vector_rotated", this.x, this.y, finite(angle, "angle")));
  }

  equals(other: VecLike): boolean {
    const [x, y] = vec(other, "other");
    return this.x === x && this.y === y;
  }

  [Symbol.iterator](): Iterator<number> {
    return [this.x, this.y].values();
  }

  toString(): string {
    return `(${this.x}, ${this.y})`;
  }
}

function WritableVec2(this: { x: number; y: number }, x: number, y: number): void {
  this.x = x;
  this.y = y;
}
WritableVec2.prototype = Vec2.prototype;

/** A `Vec2` that is not frozen. @internal */
export const writableVec = (x: number, y: number): Vec2 =>
  new (WritableVec2 as unknown as typeof Vec2)(x, y);

const shared = new Array<Vec2 | undefined>(64 * 64).fill(undefined);

/** A vector that is often one of a few whole ones, as normals and cells are. Those are cached. @internal */
export function sharedVec(x: number, y: number): Vec2 {
  if ((x | 0) !== x || (y | 0) !== y) return new Vec2(x, y);
  const slot = (x & 63) | ((y & 63) << 6);
  const known = shared[slot];
  if (known !== undefined && Object.is(known.x, x) && Object.is(known.y, y)) return known;
  shared[slot] = new Vec2(x, y);
  return shared[slot];
}

/** @internal */
export const readVec = (result: Bridge): Vec2 => new Vec2(result.number(), result.number());
