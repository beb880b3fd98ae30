/** Rects and circles that a game writes as plain objects or arrays. */

import { each, type Fields, field, finite, isObject, wrongType } from "./check.js";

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

/**
 * The key under which a body, or a shape that is no rect or circle, offers the core's overlap test.
 * So `overlaps` need not import the core. @internal
 */
export const CORE_OVERLAPS = Symbol.for("carom.overlaps");

/** A Phaser game object has a rect's four fields, but they are its bounds only if it is untransformed. */
function drawnBounds(sprite: Fields, name: string): Fields {
  const { displayOriginX, displayOriginY, scaleX = 1, scaleY = 1, rotation } = sprite;
  const isPlain = !displayOriginX && !displayOriginY && scaleX === 1 && scaleY === 1 && !rotation;
  if (isPlain && !sprite.parentContainer) return sprite;
  if (typeof sprite.getBounds === "function") return sprite.getBounds();
  throw new TypeError(
    `${name} is a Phaser game object without getBounds(), and its x, y, width and height leave ` +
      "out its origin, scale, rotation or container: pass a rect",
  );
}

/** The finite `[x, y, width, height]` of a plain rect, or `[x, y, radius]` of a circle. @internal */
export function plainShape(given: unknown, name: string): number[] {
  if (Array.isArray(given)) {
    if (given.length === 4) return each(given, name, finite);
  } else if (isObject(given)) {
    const value = given.displayOriginX === undefined ? given : drawnBounds(given, name);
    const { x, y, width, height } = value;
    const isRect = width !== undefined || height !== undefined;
    if (isRect || x !== undefined || y !== undefined) {
      const left = field(x, value, name, "x");
      const top = field(y, value, name, "y");
      if (isRect && ((width !== undefined && height !== undefined) || !("radius" in value))) {
        return [
          left,
          top,
          field(width, value, name, "width"),
          field(height, value, name, "height"),
        ];
      }
      if ("radius" in value) return [left, top, field(value.radius, value, name, "radius")];
    }
  }
  const wanted = "a shape, a body, { x, y, width, height } or { x, y, radius }";
  throw wrongType(name, wanted, given);
}
