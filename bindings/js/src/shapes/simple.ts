/** The other shapes that are a few numbers. */

import { finite, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { CORE_OVERLAPS } from "../plain-shape.js";
import { readVec, Vec2 } from "../vec2.js";
import type { Word } from "../words.js";
import { ENCODE, ShapeKind, shapeArg } from "./codec.js";
import { addReader, checkAndFreeze, Rect, readRect, Shape, type ShapeLike } from "./shape.js";

const point = (value: unknown, name: string): Vec2 => new Vec2(...vec(value, name));

/** A disc around `(x, y)`. */
export class Circle extends Shape {
  declare readonly x: number;
  declare readonly y: number;
  declare readonly radius: number;

  constructor(x: number, y: number, radius: number) {
    super();
    this.x = finite(x, "x");
    this.y = finite(y, "y");
    this.radius = finite(radius, "radius");
    checkAndFreeze(this);
  }

  get center(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** `overlaps` judges it without the core. @internal */
  override get [CORE_OVERLAPS](): undefined {
    return undefined;
  }

  /** @internal */
  [ENCODE](): Word {
    return [ShapeKind.circle, this.x, this.y, this.radius];
  }
}

/** A straight line between two points, with no thickness. */
export class Segment extends Shape {
  declare readonly a: Vec2;
  declare readonly b: Vec2;

  constructor(a: VecLike, b: VecLike) {
    super();
    this.a = point(a, "a");
    this.b = point(b, "b");
    checkAndFreeze(this);
  }

  /** @internal */
  [ENCODE](): Word {
    return [ShapeKind.segment, this.a.x, this.a.y, this.b.x, this.b.y];
  }
}

/** Every point within `radius` of the segment from `a` to `b`: a pill. */
export class Capsule extends Shape {
  declare readonly a: Vec2;
  declare readonly b: Vec2;
  declare readonly radius: number;

  constructor(a: VecLike, b: VecLike, radius: number) {
    super();
    this.a = point(a, "a");
    this.b = point(b, "b");
    this.radius = finite(radius, "radius");
    checkAndFreeze(this);
  }

  /** @internal */
  [ENCODE](): Word {
    return [ShapeKind.capsule, this.a.x, this.a.y, this.b.x, this.b.y, this.radius];
  }
}

/** Four walls that keep bodies inside a rect. */
export class Boundary extends Shape {
  /** The free space within the walls. */
  declare readonly inner: Rect;

  constructor(inner: ShapeLike) {
    super();
    const isRect = inner instanceof Rect;
    this.inner = isRect ? inner : readRect(engine.call("rect_from", shapeArg(inner, "area")));
    Object.freeze(this);
  }

  /** @internal */
  [ENCODE](): Word {
    const { x, y, width, height } = this.inner;
    return [ShapeKind.boundary, x, y, width, height];
  }
}

addReader(ShapeKind.circle, (it) => new Circle(it.number(), it.number(), it.number()));
addReader(ShapeKind.segment, (it) => new Segment(readVec(it), readVec(it)));
addReader(ShapeKind.capsule, (it) => new Capsule(readVec(it), readVec(it), it.number()));
addReader(ShapeKind.boundary, (it) => new Boundary(readRect(it)));
