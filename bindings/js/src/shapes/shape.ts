/** What all shapes share, and how they cross to the core. See `wasm/src/engine/figure.rs`. */

import { type Bridge, list, type Word } from "../bridge.js";
import * as check from "../check.js";
import { type Bytes, field, finite, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import type { Rect } from "./simple.js";

/** @internal */
export const Kind = {
  rect: 0,
  circle: 1,
  segment: 2,
  capsule: 3,
  boundary: 4,
  polygon: 5,
  tileMap: 6,
  mask: 7,
  small: 8,
  large: 9,
  body: 10,
} as const;

/** The method by which a shape or a body goes on the wire. @internal */
export const FIGURE = Symbol("figure");

export interface RectLike {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface CircleLike {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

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
  const { x, y } = check.loose(value, ["x", "y"]);
  return [check.flag(x ?? false, "x"), check.flag(y ?? second ?? false, "y")];
}

/** @internal */
export function figure(value: unknown, name: string): Word {
  if (check.isObject(value)) {
    if (FIGURE in value) return (value as unknown as Shape)[FIGURE]();
    if (Array.isArray(value)) {
      const numbers = value.length === 4 ? check.each(value, name, finite) : null;
      if (numbers) return [Kind.rect, numbers];
    } else {
      const { x, y, width, height } = value;
      const isRect = width !== undefined || height !== undefined;
      if (isRect || x !== undefined || y !== undefined) {
        const [left, top] = [field(x, value, name, "x"), field(y, value, name, "y")];
        if (isRect && ((width !== undefined && height !== undefined) || !("radius" in value))) {
          const across = field(width, value, name, "width");
          return [Kind.rect, left, top, across, field(height, value, name, "height")];
        }
        if ("radius" in value) {
          return [Kind.circle, left, top, field(value.radius, value, name, "radius")];
        }
      }
    }
  }
  const wanted = "a shape, a body, { x, y, width, height } or { x, y, radius }";
  throw check.wrongType(name, wanted, value);
}

/** @internal */
export const figures = (value: unknown, name: string): Word =>
  list(check.each(value, name, figure));

/** Each class adds the way to read its kind. @internal */
export const readers: ((answer: Bridge) => Shape)[] = [];

/** @internal */
export function readShape<S extends Shape = Shape>(answer: Bridge): S {
  return readers[answer.number()](answer) as S;
}

/** A rect that comes without its kind. @internal */
export const readRect = (answer: Bridge): Rect => readers[Kind.rect](answer) as Rect;

/** The core's form of a polygon, a tile map or a mask, which lives as long as this does. @internal */
export class Stored {
  readonly words: Word;

  constructor(answer: Bridge) {
    const kind = answer.number();
    const isSmall = kind === Kind.small;
    this.words = isSmall ? [kind, answer.number(), answer.bytes()] : [kind, answer.keptBy(this)];
  }

  /** For a constructor, which knows the kind of shape that it asked for. */
  static of(answer: Bridge): Stored {
    answer.number();
    return new Stored(answer);
  }
}

/** A frozen shape of any kind. */
export abstract class Shape {
  /** @internal */
  abstract [FIGURE](): Word;

  /** The shape that `toBytes` saved, in any of carom's languages. */
  static fromBytes(bytes: Bytes): Shape {
    return readShape(engine.call("shape_from_bytes", check.bytes(bytes, "bytes")));
  }

  /** The axis-aligned rect around this shape. */
  get bounds(): Rect {
    return readRect(engine.call("shape_bounds", this[FIGURE]()));
  }

  /** Rects, polygons, tiles and pixels hold their left and top edges, and not the other two. */
  contains(point: VecLike): boolean {
    return engine.call("shape_contains", this[FIGURE](), vec(point, "point")).flag();
  }

  translated(delta: VecLike): this {
    return readShape(engine.call("shape_translated", this[FIGURE](), vec(delta, "delta")));
  }

  /** This shape turned by `angle` radians about (0, 0), x toward y. A rect may become a polygon. */
  rotated(angle: number): Shape {
    return readShape(engine.call("shape_rotated", this[FIGURE](), finite(angle, "angle")));
  }

  /** This shape turned by `angle` and then moved to `position`, as a body would place it. */
  at(position: VecLike, angle?: number | { readonly angle?: number }): Shape {
    const turn = finite(check.only(angle, "angle") ?? 0, "angle");
    return readShape(engine.call("shape_at", this[FIGURE](), vec(position, "position"), turn));
  }

  /** This shape mirrored about (0, 0). */
  flipped(x?: Axes | boolean, y?: boolean): this {
    return readShape(engine.call("shape_flipped", this[FIGURE](), axes(x, y)));
  }

  /** This shape grown by `margin` on every side, or shrunk. A segment becomes a capsule. */
  inflated(margin: number): Shape {
    return readShape(engine.call("shape_inflated", this[FIGURE](), finite(margin, "margin")));
  }

  equals(other: ShapeLike): boolean {
    return engine.call("shape_equals", this[FIGURE](), figure(other, "other")).flag();
  }

  /** This shape as versioned bytes. */
  toBytes(): Uint8Array {
    return engine.call("shape_to_bytes", this[FIGURE]()).bytes();
  }
}
