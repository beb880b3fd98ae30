/** Shapes scaled as Phaser scales pictures. */

import { Capsule, Circle, Mask, Polygon, Rect, Segment, type Shape, Vec2 } from "../index.js";

/** How many sides stand for half an ellipse. */
const HALF_SIDES = 12;

/** The corners of a polygon just inside a capsule, or with equal ends a circle. */
function roundOutline(a: Vec2, b: Vec2, radius: number): Vec2[] {
  const along = b.sub(a).normalized() ?? new Vec2(1, 0);
  const half = (center: Vec2, reach: number) =>
    Array.from({ length: HALF_SIDES + 1 }, (_, i) =>
      center.add(along.scale(reach).rotated(Math.PI * (i / HALF_SIDES - 0.5))),
    );
  return [...half(b, radius), ...half(a, -radius)];
}

/** `shape` scaled about (0, 0). A negative factor mirrors, and unequal ones make curves polygons. */
export function scaled(shape: Shape, scaleX: number, scaleY: number): Shape {
  const [x, y] = [Math.abs(scaleX), Math.abs(scaleY)];
  return stretched(shape, x, y).flipped({ x: scaleX < 0, y: scaleY < 0 });
}

function stretched(shape: Shape, x: number, y: number): Shape {
  if (x === 1 && y === 1) return shape;
  const point = (it: { x: number; y: number }) => new Vec2(it.x * x, it.y * y);
  if (shape instanceof Rect || x === 0 || y === 0) {
    const { bounds } = shape;
    return new Rect(bounds.x * x, bounds.y * y, bounds.width * x, bounds.height * y);
  }
  if (shape instanceof Segment) return new Segment(point(shape.a), point(shape.b));
  if (shape instanceof Circle) {
    if (x === y) return new Circle(shape.x * x, shape.y * x, shape.radius * x);
    return new Polygon(roundOutline(shape.center, shape.center, shape.radius).map(point));
  }
  if (shape instanceof Capsule) {
    if (x === y) return new Capsule(point(shape.a), point(shape.b), shape.radius * x);
    return new Polygon(roundOutline(shape.a, shape.b, shape.radius).map(point));
  }
  if (shape instanceof Polygon) {
    const polygon = new Polygon(shape.points.map(point));
    return shape.radius > 0 ? polygon.inflated(shape.radius * Math.min(x, y)) : polygon;
  }
  if (shape instanceof Mask) {
    const pixels = shape.translated(shape.origin.scale(-1)).scaled([x, y]);
    return pixels.translated(point(shape.origin));
  }
  throw new RangeError(`a ${shape.constructor.name} cannot be scaled with its game object`);
}
