/** The core's module. */

import { Bridge, inCamelCase } from "./bridge.js";

/** Filled in by the build. */
declare const ENGINE_WASM: string;

export const engine = new Bridge(ENGINE_WASM, (message) => new RangeError(inCamelCase(message)));

/** The size of the core's WebAssembly memory, in bytes. Freed memory is used again, so it never falls. */
export function memorySize(): number {
  return engine.memorySize;
}
