/** Turns the text that the build has put into the code back into a WebAssembly module. */

/** Filled in by the build: the module of `squeeze/`, in hexadecimal, which gzips well. */
declare const UNPACKER_WASM: string;

interface Unpacker {
  readonly memory: WebAssembly.Memory;
  reserve(length: number): number;
  unpack(address: number, length: number): number;
}

export function fromBase64(encoded: string): Uint8Array {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The module that `squeeze/` has packed. The unpacker's memory goes when this array does. */
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const code = Uint8Array.from(UNPACKER_WASM.match(/../g) ?? [], (it) => Number.parseInt(it, 16));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code));
  const { memory, reserve, unpack } = exports as unknown as Unpacker;
  const address = reserve(packed.length);
  new Uint8Array(memory.buffer).set(packed, address);
  const answer = unpack(address, packed.length);
  const [start, length] = new Uint32Array(memory.buffer, answer, 2);
  return new Uint8Array(memory.buffer, start, length);
}
