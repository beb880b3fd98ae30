/** The core's module. */

import { Bridge } from "./bridge.js";
import { fromBase64, unpack } from "./unpack.js";

/** Filled in by the build, so that the module needs no fetch and no await. */
declare const ENGINE_WASM: string;

/** Puts Rust's argument names into camel case. The game's own names are quoted, and stay. */
export function inCamelCase(message: string): string {
  const quotedOrJoint = /"(?:[^"\\]|\\.)*"|(?<=[a-z])_([a-z])/g;
  return message.replace(quotedOrJoint, (all, letter?: string) => letter?.toUpperCase() ?? all);
}

export const engine = new Bridge(
  unpack(fromBase64(ENGINE_WASM)),
  (message) => new RangeError(inCamelCase(message)),
);

/** The size of the core's WebAssembly memory, in bytes. Freed memory is used again, so it never falls. */
export function memorySize(): number {
  return engine.memorySize;
}
