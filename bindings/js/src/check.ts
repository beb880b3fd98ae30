/** Checks on what a game passes in, with errors that name the argument or the field. */

import { list, type Word } from "./words.js";

/** A point or a vector: any object with `x` and `y`, or two numbers in an array. */
export type VecLike = { readonly x: number; readonly y: number } | ArrayLike<number>;

/** Bytes, in any of their usual holders. */
export type Bytes = Uint8Array | Uint8ClampedArray | ArrayBuffer | readonly number[];

export type Pair = [number, number];
export type Fields = Readonly<Record<string, unknown>>;

export const I32 = [-(2 ** 31), 2 ** 31 - 1] as const;
export const U32 = [0, 2 ** 32 - 1] as const;
export const U8 = [0, 255] as const;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null;

export const isIterable = (value: unknown): value is Iterable<unknown> =>
  isObject(value) && Symbol.iterator in value;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (!isObject(value)) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const kind = value.constructor?.name ?? "Object";
  return kind === "Object" ? `{ ${Object.keys(value).slice(0, 12).join(", ")} }` : `a ${kind}`;
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, but is ${describe(value)}`);
}

function badNumber(value: unknown, name: string): Error {
  if (typeof value !== "number") return wrongType(name, "a number", value);
  return new RangeError(`${name} must be a finite number, but is ${value}`);
}

export function finite(value: unknown, name: string): number {
  if (Number.isFinite(value)) return value as number;
  throw badNumber(value, name);
}

/** A number that may be infinite. */
export function unbounded(value: unknown, name: string): number {
  return value === Number.POSITIVE_INFINITY ? value : finite(value, name);
}

export function integer(value: unknown, name: string, [low, high]: Readonly<Pair>): number {
  const number = finite(value, name);
  if (Number.isInteger(number) && number >= low && number <= high) return number;
  throw new RangeError(`${name} must be a whole number from ${low} to ${high}, but is ${number}`);
}

export function flag(value: unknown, name: string): boolean {
  if (typeof value === "boolean") return value;
  throw wrongType(name, "true or false", value);
}

export function text(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  throw wrongType(name, "a string", value);
}

/** `value`, which was read from `owner[key]`. The error lists the fields, to show a misspelt one. */
export function field(value: unknown, owner: object, name: string, key: string): number {
  if (Number.isFinite(value)) return value as number;
  throw badField(value, owner, name, key);
}

function badField(value: unknown, owner: object, name: string, key: string): Error {
  const error = badNumber(value, `${name}.${key}`);
  if (value === undefined) error.message += ` in ${describe(owner)}`;
  return error;
}

const lastVector = /* @__PURE__ */ new Float64Array(2);

/** A vector's two numbers, without garbage: the next use overwrites them. */
export function transientVec(value: unknown, name: string): Float64Array {
  if (!isObject(value)) throw notVector(value, name);
  let { x, y } = value;
  if (x === undefined && y === undefined && value.length !== undefined) {
    if (value.length !== 2) throw notVector(value, name);
    x = value[0];
    y = value[1];
  }
  lastVector[0] = field(x, value, name, "x");
  lastVector[1] = field(y, value, name, "y");
  return lastVector;
}

export function vec(value: unknown, name: string): Pair {
  const numbers = transientVec(value, name);
  return [numbers[0], numbers[1]];
}

const notVector = (value: unknown, name: string) => wrongType(name, "{ x, y } or [x, y]", value);

/** A width and a height, or one number for both. */
export type SizeLike = number | VecLike | { readonly width: number; readonly height: number };

export function size(value: unknown, name: string): Pair {
  if (typeof value === "number") return [finite(value, name), value];
  if (isObject(value) && "width" in value) {
    return [field(value.width, value, name, "width"), field(value.height, value, name, "height")];
  }
  return vec(value, name);
}

/** A cell or a pixel. */
export function integerPair(value: unknown, name: string): Pair {
  const [x, y] = vec(value, name);
  return [integer(x, `${name}.x`, I32), integer(y, `${name}.y`, I32)];
}

export function items(value: unknown, name: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (isIterable(value)) return Array.from(value);
  throw wrongType(name, "an array", value);
}

export function each<T>(
  value: unknown,
  name: string,
  convert: (item: unknown, name: string) => T,
): T[] {
  const all = items(value, name);
  const converted = [];
  for (let i = 0; i < all.length; i++) {
    const item = all[i];
    try {
      converted.push(convert(item, name));
    } catch (error) {
      // Making each item's name beforehand would cost more than converting it.
      convert(item, `${name}[${i}]`);
      throw error;
    }
  }
  return converted;
}

export const texts = (value: unknown, name: string): Word => list(each(value, name, text));

/** One vector for each of many bodies: `x, y, x, y, ...` in one array, or an array of vectors. */
export type Vectors = ArrayLike<number> | Iterable<VecLike>;

export function vectors(value: unknown, name: string): Float64Array {
  let numbers: Float64Array;
  if (value instanceof Float64Array) {
    numbers = value;
  } else if (ArrayBuffer.isView(value) && "length" in value) {
    numbers = new Float64Array(value as Float32Array);
  } else {
    const all = items(value, name);
    const isFlat = typeof all[0] === "number";
    numbers = new Float64Array(isFlat ? each(all, name, finite) : each(all, name, vec).flat());
  }
  if (numbers.length % 2 === 0) return numbers;
  throw new RangeError(
    `${name} must hold an x and a y for each, but has ${numbers.length} numbers`,
  );
}

/** Unlike `instanceof`, this knows the values of another realm, such as a frame's or Jest's. */
const isBuiltIn = (value: unknown, kind: string): boolean =>
  Object.prototype.toString.call(value) === `[object ${kind}]`;

/** An optional array for a call to write into. */
export function float64s(value: unknown, name: string): Float64Array | undefined {
  if (value === undefined || value === null) return undefined;
  if (value instanceof Float64Array || isBuiltIn(value, "Float64Array"))
    return value as Float64Array;
  throw wrongType(name, "a Float64Array", value);
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value) && (value as Uint8Array).BYTES_PER_ELEMENT === 1) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (isBuiltIn(value, "ArrayBuffer")) return new Uint8Array(value as ArrayBuffer);
  if (!Array.isArray(value)) throw wrongType(name, "a Uint8Array", value);
  return new Uint8Array(each(value, name, (byte, at) => integer(byte, at, U8)));
}

const NO_OPTIONS: Fields = /* @__PURE__ */ Object.freeze({});

/** An object of options. An unknown one is an error, because it is most likely misspelt. */
export function options(value: unknown, known: readonly string[]): Fields {
  if (value === undefined || value === null) return NO_OPTIONS;
  if (!isObject(value) || Array.isArray(value)) throw wrongType("options", "an object", value);
  for (const key in value) {
    if (!known.includes(key)) {
      throw new TypeError(`there is no option "${key}"; there are ${known.join(", ")}`);
    }
  }
  return value;
}

/** Options of which the first may also be given alone. */
export function optionsOrFirst(value: unknown, known: readonly string[]): Fields {
  const isAlone = value !== undefined && (!isObject(value) || Symbol.iterator in value);
  return isAlone ? { [known[0]]: value } : options(value, known);
}

/** The one option of a call, given alone or by name. */
export function soleOption(value: unknown, name: string): unknown {
  return isObject(value) && !(Symbol.iterator in value) ? options(value, [name])[name] : value;
}

/** The alpha above which a pixel is set. */
export type Threshold = number | { readonly threshold?: number };

export const threshold = (value: unknown): number =>
  integer(soleOption(value, "threshold") ?? 127, "threshold", U8);

/** Red, green and blue as one number. */
export function color(value: unknown, name: string): number {
  const parts = each(value, name, (part, at) => integer(part, at, U8));
  if (parts.length !== 3) throw wrongType(name, "[red, green, blue]", value);
  return (parts[0] << 16) | (parts[1] << 8) | parts[2];
}
