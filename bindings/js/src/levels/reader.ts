/** The module that reads editors' files, and what its answers share. */

import { Bridge } from "../bridge.js";
import { inCamelCase } from "../engine.js";
import { Shape } from "../index.js";
import { readVec, type Vec2 } from "../vec2.js";

/** Filled in by the build. */
declare const LEVELS_WASM: string;

/** A file cannot be read. The message names the file and the place in it. */
export class LevelError extends RangeError {
  override readonly name = "LevelError";
}

/** Something in a file that did not stop it from loading, but that its maker should know. */
export interface Warning {
  readonly kind: "bad-polygon" | "no-collision" | "unsupported" | "assumed";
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
export const readSaved = <S extends Shape>(answer: Bridge): S =>
  Shape.fromBytes(answer.bytes()) as S;

/** @internal */
export const readText = (answer: Bridge): string => answer.text();

/** @internal */
export function readWarning(answer: Bridge): Warning {
  const kind = answer.text() as Warning["kind"];
  return Object.freeze({ kind, message: answer.text(), position: answer.optional(readVec) });
}
