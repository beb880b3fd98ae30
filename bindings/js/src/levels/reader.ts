/** The module that reads editors' files, and what its results share. */

import { Bridge, inCamelCase } from "../bridge.js";
import { Rect, Shape, Vec2 } from "../index.js";

/** Filled in by the build. */
declare const LEVELS_WASM: string;

/** A file cannot be read. The message names the file and the place in it. */
export class LevelError extends RangeError {
  override readonly name = "LevelError";
}

/** Something in a file that did not stop it from loading, but that its maker should know. */
export interface Warning {
  readonly kind: "bad-polygon" | "no-collision" | "unsupported" | "assumed" | "guessed-solid";
  readonly message: string;
  readonly position: Vec2 | null;
}

/** Only these are carom's own names. Any other word with an underscore may be a file's. */
const ARGUMENTS = /^(cell_size|ticks_per_second)\b/;

/** @internal */
export const reader = new Bridge(
  LEVELS_WASM,
  (message) => new LevelError(message.replace(ARGUMENTS, inCamelCase)),
);

/** The two modules share no memory, so shapes cross as bytes. @internal */
export const readShapeBytes = <S extends Shape>(result: Bridge): S =>
  Shape.fromBytes(result.bytes()) as S;

/** @internal */
export const readVec = (result: Bridge): Vec2 => new Vec2(result.number(), result.number());

/** @internal */
export const readRect = (result: Bridge): Rect =>
  new Rect(result.number(), result.number(), result.number(), result.number());

/** @internal */
export const readText = (result: Bridge): string => result.text();

/** @internal */
export function readWarning(result: Bridge): Warning {
  const kind = result.text() as Warning["kind"];
  return Object.freeze({ kind, message: result.text(), position: result.optional(readVec) });
}
