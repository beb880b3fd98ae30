/** The shapes that are a few numbers. */

import type { Word } from "../bridge.js";
import * as check from "../check.js";
import { finite, type SizeLike, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { readVec, Vec2 } from "../vec2.js";
import { FIGURE, figure, Kind, readers, readRect, Shape, type ShapeLike } from "./shape.js";

/** Set while a shape is made from an answer, which a second call would overwrite. */
let isFromCore = false;

function settle(shape: Shape): void {
  if (!isFromCore) engine.call("shape_check", shape[FIGURE]());
  Object.freeze(shape);
}

function addReader(kind: number, read: (typeof readers)[number]): void {
  readers[kind] = (answer) => {
    isFromCore = true;
    try {
      return read(answer);
    } finally {
      isFromCore = false;
    }
  };
}

const point = (value: unknown, name: string): Vec2 => new Vec2(...vec(value, name));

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
    settle(this);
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
    return readRect(engine.call("rect_clamped", this[FIGURE](), figure(within, "within")));
  }

  override inflated(margin: number): Rect {
    return super.inflated(margin) as Rect;
  }

  /** @internal */
  [FIGURE](): Word {
    return [Kind.rect, this.x, this.y, this.width, this.height];
  }
}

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
    settle(this);
  }

  get center(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  /** @internal */
  [FIGURE](): Word {
    return [Kind.circle, this.x, this.y, this.radius];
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
    settle(this);
  }

  /** @internal */
  [FIGURE](): Word {
    return [Kind.segment, this.a.x, this.a.y, this.b.x, this.b.y];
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
    settle(this);
  }

  /** @internal */
  [FIGURE](): Word {
    return [Kind.capsule, this.a.x, this.a.y, this.b.x, this.b.y, this.radius];
  }
}

/** Four walls that keep bodies inside a rect. */
export class Boundary extends Shape {
  /** The free space within the walls. */
  declare readonly inner: Rect;

  constructor(inner: ShapeLike) {
    super();
    const isRect = inner instanceof Rect;
    this.inner = isRect ? inner : readRect(engine.call("rect_from", figure(inner, "area")));
    Object.freeze(this);
  }

  /** @internal */
  [FIGURE](): Word {
    const { x, y, width, height } = this.inner;
    return [Kind.boundary, x, y, width, height];
  }
}

addReader(Kind.rect, (it) => new Rect(it.number(), it.number(), it.number(), it.number()));
addReader(Kind.circle, (it) => new Circle(it.number(), it.number(), it.number()));
addReader(Kind.segment, (it) => new Segment(readVec(it), readVec(it)));
addReader(Kind.capsule, (it) => new Capsule(readVec(it), readVec(it), it.number()));
addReader(Kind.boundary, (it) => new Boundary(readRect(it)));
