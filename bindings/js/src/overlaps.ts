/**
 * The overlap test. Rects and circles are judged here, by the core's own arithmetic, because a call
 * into WebAssembly costs many times as much as the test. A game that imports nothing else does not
 * download the core.
 */

import { CORE_OVERLAPS, plainShape } from "./plain-shape.js";
import type { ShapeLike } from "./shapes/shape.js";

/** Two shapes overlap when the shortest push that parts them is longer than this. */
export const EPSILON = 2 ** -20;

/** The largest coordinate that carom takes. */
export const MAX_COORDINATE = 1e15;

/** Whatever a game passed, read as if it were a rect or a circle. */
interface Fields {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly displayOriginX?: unknown;
  readonly [CORE_OVERLAPS]?: (a: unknown, b: unknown) => boolean;
}

// An exported constant is read through a cell that optimising compilers do not fold.
const TOLERANCE = 2 ** -20;
const LIMIT = 1e15;

const isCoordinate = (value: unknown): boolean =>
  typeof value === "number" && Math.abs(value) <= LIMIT;

const isLength = (value: unknown): boolean =>
  typeof value === "number" && value >= 0 && value <= LIMIT;

const isPlaced = (it: Fields): boolean =>
  it.displayOriginX === undefined && isCoordinate(it.x) && isCoordinate(it.y);

const isRect = (it: Fields): boolean => isLength(it.width) && isLength(it.height);

const isCircle = (it: Fields): boolean => it.width === undefined && isLength(it.radius);

const rectsOverlap = (a: Fields, b: Fields): boolean =>
  a.x + a.width - b.x > TOLERANCE &&
  b.x + b.width - a.x > TOLERANCE &&
  a.y + a.height - b.y > TOLERANCE &&
  b.y + b.height - a.y > TOLERANCE;

function circlesOverlap(a: Fields, b: Fields): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const reach = a.radius + b.radius - TOLERANCE;
  return reach > 0 && dx * dx + dy * dy < reach * reach;
}

function rectOverlapsCircle(rect: Fields, circle: Fields): boolean {
  // How far the centre is outside the rect along each axis, or negative inside.
  const outX = Math.max(rect.x - circle.x, circle.x - (rect.x + rect.width));
  const outY = Math.max(rect.y - circle.y, circle.y - (rect.y + rect.height));
  const reach = circle.radius - TOLERANCE;
  if (reach <= 0) return Math.max(outX, outY) - circle.radius < -TOLERANCE;
  const dx = Math.max(outX, 0);
  const dy = Math.max(outY, 0);
  return dx * dx + dy * dy < reach * reach;
}

/** Any other plain shape in the usual form, or the error that it deserves. */
function normalized(value: unknown, name: string): ShapeLike {
  const numbers = plainShape(value, name);
  const keys = numbers.length === 4 ? ["x", "y", "width", "height"] : ["x", "y", "radius"];
  for (let i = 0; i < numbers.length; i++) {
    if (i < 2 ? isCoordinate(numbers[i]) : isLength(numbers[i])) continue;
    const rule = isCoordinate(numbers[i]) ? "0 or more" : "within ±1e15";
    throw new RangeError(`${name}.${keys[i]} must be ${rule}, but is ${numbers[i]}`);
  }
  const [x, y, width, height] = numbers;
  return numbers.length === 4 ? { x, y, width, height } : { x, y, radius: width };
}

/** Whether two shapes overlap. Touching is not overlapping. */
export function overlaps(a: ShapeLike, b: ShapeLike): boolean;
export function overlaps(first: unknown, second: unknown): boolean {
  const a = first as Fields;
  const b = second as Fields;
  if (a !== null && a !== undefined && b !== null && b !== undefined) {
    const inCore = a[CORE_OVERLAPS] ?? b[CORE_OVERLAPS];
    if (inCore !== undefined) return inCore(a, b);
    if (isPlaced(a) && isPlaced(b)) {
      if (isRect(a)) {
        if (isRect(b)) return rectsOverlap(a, b);
        if (isCircle(b)) return rectOverlapsCircle(a, b);
      } else if (isCircle(a)) {
        if (isCircle(b)) return circlesOverlap(a, b);
        if (isRect(b)) return rectOverlapsCircle(b, a);
      }
    }
  }
  return overlaps(normalized(a, "a"), normalized(b, "b"));
}
