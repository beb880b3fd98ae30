/** What all shapes share, and `Rect`, which is one of them and the bounds of each. */

import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { type Bytes, finite, type SizeLike, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { type CircleLike, CORE_OVERLAPS, type RectLike } from "../plain-shape.js";
import { Vec2 } from "../vec2.js";
import type { Word } from "../words.js";
import { coreOverlaps, ENCODE, ShapeKind, shapeArg } from "./codec.js";

/** A shape, a body where it stands, a plain rect or circle, or `[x, y, width, height]`. */
export type ShapeLike =
  | Shape
  | { readonly shape: Shape; readonly alive: boolean }
  | RectLike
  | CircleLike
  | readonly [number, number, number, number];

/** Which way to mirror: `x` is left for right, and `y` is top for bottom. */
export interface Axes {
  readonly x?: boolean;
  readonly y?: boolean;
}

/** @internal */
export function axes(value: unknown, second: unknown): Word {
  const { x, y } = check.optionsOrFirst(value, ["x", "y"]);
  return [check.flag(x ?? false, "x"), check.flag(y ?? second ?? false, "y")];
}

/** Each class adds the way to read its kind. @internal */
export const readers: ((result: Bridge) => Shape)[] = [];

/** @internal */
export function readShape<S extends Shape = Shape>(result: Bridge): S {
  return readers[result.number()](result) as S;
}

/** A rect that comes without its kind. @internal */
export const readRect = (result: Bridge): Rect => readers[ShapeKind.rect](result) as Rect;

/** Set while a shape is made from a result, which a second call would overwrite. */
let isFromCore = false;

/** @internal */
export function checkAndFreeze(shape: Shape): void {
  if (!isFromCore) engine.call("shape_check", shape[ENCODE]());
  Object.freeze(shape);
}

/** Adds the reader of a shape whose constructor calls `checkAndFreeze`. @internal */
export function addReader(kind: number, read: (typeof readers)[number]): void {
  readers[kind] = (result) => {
    isFromCore = true;
    try {
      return read(result);
    } finally {
      isFromCore = false;
    }
  };
}

/** A frozen shape of any kind. */
export abstract class Shape {
  /** @internal */
  abstract [ENCODE](): Word;

  /** @internal */
  get [CORE_OVERLAPS](): typeof coreOverlaps | undefined {
    return coreOverlaps;
  }

  /** The shape that `toBytes` saved, in any of carom's languages. */
  static fromBytes(bytes: Bytes): Shape {
    return readShape(engine.call("shape_from_bytes", check.bytes(bytes, "bytes")));
  }

  /** The axis-aligned rect around this shape. */
  get bounds(): Rect {
    return readRect(engine.call("shape_bounds", this[ENCODE]()));
  }

  /** Rects, polygons, tiles and pixels hold their left and top edges, and not the other two. */
  contains(point: VecLike): boolean {
    return engine.call("shape_contains", this[ENCODE](), vec(point, "point")).flag();
  }

  translated(delta: VecLike): this {
    return readShape(engine.call("shape_translated", this[ENCODE](), vec(delta, "delta")));
  }

  /** This shape turned by `angle` radians about (0, 0), x toward y. A rect may become a polygon. */
  rotated(angle: number): Shape {
    return readShape(engine.call("shape_rotated", this[ENCODE](), finite(angle, "angle")));
  }

  /** This shape turned by `angle` and then moved to `position`, as a body would place it. */
  at(position: VecLike, angle?: number | { readonly angle?: number }): Shape {
    const turn = finite(check.soleOption(angle, "angle") ?? 0, "angle");
    return readShape(engine.call("shape_at", this[ENCODE](), vec(position, "position"), turn));
  }

  /** This shape mirrored about (0, 0). */
  flipped(x?: Axes | boolean, y?: boolean): this {
    return readShape(engine.call("shape_flipped", this[ENCODE](), axes(x, y)));
  }

  /** This shape grown by `margin` on every side, or shrunk. A segment becomes a capsule. */
  inflated(margin: number): Shape {
    return readShape(engine.call("shape_inflated", this[ENCODE](), finite(margin, "margin")));
  }

  equals(other: ShapeLike): boolean {
    return engine.call("shape_equals", this[ENCODE](), shapeArg(other, "other")).flag();
  }

  /** This shape as versioned bytes. */
  toBytes(): Uint8Array {
    return engine.call("shape_to_bytes", this[ENCODE]()).bytes();
  }
}

/** An axis-aligned rectangle. With no width or height it is a segment or a point. */
export class Rect extends Shape {
  declare readonly x: number;
  declare readonly y: number;
  declare readonly width: number;
  declare readonly height: number;

  constructor(x: number, y: number, width: number, height: number) {
    super();
    this.x = finite(x, "x");
    this.y = finite(y, "y");
    this.width = finite(width, "width");
    this.height = finite(height, "height");
    checkAndFreeze(this);
  }

  static fromCenter(center: VecLike, size: SizeLike): Rect {
    const words = [vec(center, "center"), check.size(size, "size")];
    return readRect(engine.call("rect_from_center", words));
  }

  get left(): number {
    return this.x;
  }

  get top(): number {
    return this.y;
  }

  get right(): number {
    return this.x + this.width;
  }

  get bottom(): number {
    return this.y + this.height;
  }

  get center(): Vec2 {
    return new Vec2(this.x + this.width * 0.5, this.y + this.height * 0.5);
  }

  get size(): Vec2 {
    return new Vec2(this.width, this.height);
  }

  /** This rect, moved by the least that puts it inside `within`, or centred where it cannot fit. */
  clamped(within: ShapeLike): Rect {
    return readRect(engine.call("rect_clamped", this[ENCODE](), shapeArg(within, "within")));
  }

  override inflated(margin: number): Rect {
    return super.inflated(margin) as Rect;
  }

  /** `overlaps` judges it without the core. @internal */
  override get [CORE_OVERLAPS](): undefined {
    return undefined;
  }

  /** @internal */
  [ENCODE](): Word {
    return [ShapeKind.rect, this.x, this.y, this.width, this.height];
  }
}

addReader(ShapeKind.rect, (it) => new Rect(it.number(), it.number(), it.number(), it.number()));
