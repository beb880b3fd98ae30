/** Calls into a WebAssembly module. The other side of this is `wasm/src/wire.rs`. */

import { decompress } from "fzstd";

type Packed = Uint8Array | Uint32Array | Float64Array;

/** An argument. An array is its items one after another, and a typed array is its bytes. */
export type Word = number | boolean | string | Packed | readonly Word[];

interface Exports {
  readonly memory: WebAssembly.Memory;
  wire_reserve(words: number): number;
}

const USUAL_WORDS = 1 << 12;
/** Room for more arguments than this is given back after the call. */
const SPARE_WORDS = 1 << 20;
/** Shorter texts are faster by hand than through `TextEncoder` and `TextDecoder`. */
const SHORT_TEXT = 32;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const list = (items: readonly Word[]): Word => [items.length, items];

export function optional<T>(value: T | null | undefined, convert: (value: T) => Word): Word {
  return value === undefined || value === null ? false : [true, convert(value)];
}

function unpack(packed: string): Uint8Array<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}

/**
 * One module. `call` gives the bridge itself, from which the answer is then read in order.
 *
 * A game's getters may call carom too, so all arguments are converted before the call, and the
 * answer is read before any of the game's code runs.
 */
export class Bridge {
  readonly functions: Record<string, (...numbers: number[]) => number>;
  readonly #exports: Exports;
  readonly #refusal: (message: string) => Error;
  readonly #finalizer = new FinalizationRegistry<number>((id) => this.release(id));
  #words = new Float64Array(0);
  #halves = new Uint32Array(0);
  #bytes = new Uint8Array(0);
  #start = 0;
  #room = 0;
  #at = 0;

  /** `packed` is the module, in Zstandard and base 64, so that it needs no fetch and no await. */
  constructor(packed: string, refusal: (message: string) => Error) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(unpack(packed)));
    this.#exports = exports as unknown as Exports;
    this.functions = exports as Bridge["functions"];
    this.#refusal = refusal;
    this.#reserve(USUAL_WORDS);
  }

  call(name: string, ...args: Word[]): this {
    this.#look();
    this.#at = this.#start;
    this.#putAll(args);
    let address: number;
    try {
      address = this.functions[name]();
    } catch (cause) {
      // The trap took the room for arguments with it.
      this.#room = 0;
      throw new Error(`carom ran out of memory or met a fault of its own in ${name}`, { cause });
    }
    if (this.#room > SPARE_WORDS) this.#reserve(USUAL_WORDS);
    this.#look();
    this.#at = address >>> 3;
    if (this.flag()) throw this.#refusal(this.text());
    return this;
  }

  /** Reads the number of a value that the module keeps until `owner` is collected. */
  keptBy(owner: object): number {
    const id = this.number();
    this.#finalizer.register(owner, id);
    return id;
  }

  release(id: number): void {
    this.call("kept_release", id);
  }

  /** The size of the module's memory, in bytes. */
  get memorySize(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  number(): number {
    return this.#words[this.#at++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** A copy of `count` numbers. */
  numbers(count: number, into: Float64Array = new Float64Array(count)): Float64Array {
    into.set(this.#words.subarray(this.#at, this.#at + count));
    this.#at += count;
    return into;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    const length = this.number();
    const from = this.#skip(length);
    return this.#bytes.slice(from, from + length);
  }

  text(): string {
    const length = this.number();
    const from = this.#skip(length);
    let text = "";
    for (let at = from; at < from + length; at++) {
      const byte = this.#bytes[at];
      if (byte > 127 || length > SHORT_TEXT) {
        return decoder.decode(this.#bytes.subarray(from, from + length));
      }
      text += String.fromCharCode(byte);
    }
    return text;
  }

  optional<T>(read: (answer: this) => T): T | null {
    return this.flag() ? read(this) : null;
  }

  list<T>(read: (answer: this) => T): readonly T[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return Object.freeze(items);
  }

  /** Passes over `length` bytes, and says where they begin. */
  #skip(length: number): number {
    const from = this.#at * 8;
    this.#at += Math.ceil(length / 8);
    return from;
  }

  /** Memory that grows empties the views of it. */
  #look(): void {
    if (this.#words.length === 0) {
      this.#words = new Float64Array(this.#exports.memory.buffer);
      this.#halves = new Uint32Array(this.#exports.memory.buffer);
      this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    }
  }

  #reserve(words: number): void {
    const start = words < 2 ** 28 ? this.#exports.wire_reserve(words) >>> 3 : 0;
    if (start === 0) throw new RangeError(`there is no room for ${words * 8} bytes of arguments`);
    this.#at += start - this.#start;
    this.#start = start;
    this.#room = words;
    this.#look();
  }

  #need(words: number): void {
    const used = this.#at - this.#start;
    if (used + words > this.#room) this.#reserve(2 * used + words + USUAL_WORDS);
  }

  #putAll(words: readonly Word[]): void {
    for (let i = 0; i < words.length; i++) {
      const word = words[i];
      if (typeof word === "number" || typeof word === "boolean") {
        this.#need(1);
        this.#words[this.#at++] = +word;
      } else if (Array.isArray(word)) {
        this.#putAll(word);
      } else if (typeof word === "string") {
        this.#putText(word);
      } else {
        this.#putBytes(word as Packed);
      }
    }
  }

  /** Writes `length`, and says where that many bytes go. */
  #begin(length: number): number {
    this.#need(1 + Math.ceil(length / 8));
    this.#words[this.#at++] = length;
    return this.#skip(length);
  }

  #putBytes(view: Packed): void {
    const from = this.#begin(view.byteLength);
    if (view instanceof Float64Array) this.#words.set(view, from / 8);
    else if (view instanceof Uint32Array) this.#halves.set(view, from / 4);
    else this.#bytes.set(view, from);
  }

  #putText(text: string): void {
    let isShortAscii = text.length <= SHORT_TEXT;
    for (let i = 0; isShortAscii && i < text.length; i++) isShortAscii = text.charCodeAt(i) < 128;
    if (isShortAscii) {
      const from = this.#begin(text.length);
      for (let i = 0; i < text.length; i++) this.#bytes[from + i] = text.charCodeAt(i);
    } else {
      this.#putBytes(encoder.encode(text));
    }
  }
}
