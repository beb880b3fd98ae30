/** How a shape or a body becomes an argument. See `wasm/src/engine/shape_codec.rs`. */

import { each, isObject } from "../check.js";
import { engine } from "../engine.js";
import { plainShape } from "../plain-shape.js";
import { list, type Word } from "../words.js";

/** @internal */
export const ShapeKind = {
  rect: 0,
  circle: 1,
  segment: 2,
  capsule: 3,
  boundary: 4,
  polygon: 5,
  tileMap: 6,
  mask: 7,
  retained: 8,
  body: 9,
} as const;

/** The method by which a shape or a body encodes itself. @internal */
export const ENCODE = Symbol("encode");

/** @internal */
export function shapeArg(value: unknown, name: string): Word {
  if (isObject(value) && ENCODE in value) return (value as { [ENCODE](): Word })[ENCODE]();
  const numbers = plainShape(value, name);
  return [numbers.length === 4 ? ShapeKind.rect : ShapeKind.circle, numbers];
}

/** @internal */
export const shapeArgs = (value: unknown, name: string): Word => list(each(value, name, shapeArg));

/** @internal */
export const coreOverlaps = (a: unknown, b: unknown): boolean =>
  engine.call("narrow_overlap", shapeArg(a, "a"), shapeArg(b, "b")).flag();
