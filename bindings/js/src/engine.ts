/** The core's module. */

import { Bridge } from "./bridge.js";

/** Filled in by the build. */
declare const ENGINE_WASM: string;

/** Puts Rust's argument names into camel case. The game's own names are quoted, and stay. */
export function inCamelCase(message: string): string {
  const quotedOrJoint = /"(?:[^"\\]|\\.)*"|(?<=[a-z])_([a-z])/g;
  return message.replace(quotedOrJoint, (all, letter?: string) => letter?.toUpperCase() ?? all);
}

export const engine = new Bridge(ENGINE_WASM, (message) => new RangeError(inCamelCase(message)));

/** The size of the core's WebAssembly memory, in bytes. Freed memory is used again, so it never falls. */
export function memorySize(): number {
  return engine.memorySize;
}
