/** Calls into a WebAssembly module. The other side of this is `wasm/src/wire.rs`. */

import { decompress } from "fzstd";
import type { Evictable, TypedArray, Word } from "./words.js";

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: WebAssembly.Global;
  wire_reserve(words: number): number;
  retained_release(id: number): void;
}

/** One of a module's functions. Frequent calls look theirs up once. */
export interface Entry {
  readonly name: string;
  readonly run: (...numbers: number[]) => number;
}

const USUAL_WORDS = 1 << 12;
/** Room for more arguments than this is given back after the call. */
const SPARE_WORDS = 1 << 20;
/** Shorter texts are faster by hand than through `TextEncoder` and `TextDecoder`. */
const SHORT_TEXT = 32;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Puts Rust's argument names into camel case. The game's own names are quoted, and stay. */
export function inCamelCase(message: string): string {
  const quotedOrJoint = /"(?:[^"\\]|\\.)*"|(?<=[a-z])_([a-z])/g;
  return message.replace(quotedOrJoint, (all, letter?: string) => letter?.toUpperCase() ?? all);
}

function unpack(packed: string): Uint8Array<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}

/**
 * One module. `call` gives the bridge itself, from which the result is then read in order.
 *
 * A game's getters may call carom too, so all arguments are converted before the call, and the
 * result is read before any of the game's code runs.
 */
export class Bridge {
  /** The module's memory, and the place in it of the next number to read or write. */
  words = new Float64Array(0);
  at = 0;
  /** Runs before a call's arguments are written, when no result is being read. It may make calls. */
  beforeCall?: () => void;
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #stackTop: number;
  readonly #evicted: Evictable[] = [];
  readonly #exports: Exports;
  readonly #refusal: (message: string) => Error;
  readonly #finalizer = new FinalizationRegistry<number>((id) => this.release(id));
  #input = new Float64Array(0);
  #halves = new Uint32Array(0);
  #bytes = new Uint8Array(0);
  #start = 0;
  #room = 0;
  #isPreparing = false;

  /** `packed` is the module, in Zstandard and base 64, so that it needs no fetch and no await. */
  constructor(packed: string, refusal: (message: string) => Error) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(unpack(packed)));
    this.#exports = exports as unknown as Exports;
    this.#entries = new Map(
      Object.entries(exports).map(([name, run]) => [name, { name, run } as Entry]),
    );
    this.#stackTop = this.#exports.__stack_pointer.value;
    this.#refusal = refusal;
    this.#reserve(USUAL_WORDS);
  }

  call(name: string, ...args: Word[]): this {
    if (this.beforeCall) this.#prepare(this.beforeCall);
    this.#write(args);
    if (this.#evicted.length > 0) {
      this.#prepare(() => {
        for (const value of this.#evicted.splice(0)) value.load();
      });
      this.#write(args);
    }
    return this.invoke(this.entry(name));
  }

  entry(name: string): Entry {
    return this.#entries.get(name) as Entry;
  }

  /** Room for `count` numbers of arguments, for a frequent call to fill before it calls `invoke`. */
  input(count: number): Float64Array {
    this.#refreshViews();
    if (count > this.#room) this.#reserve(count);
    return this.#input;
  }

  /** Calls a function with the arguments that have been written. */
  invoke({ name, run }: Entry): this {
    let address: number;
    try {
      address = run();
    } catch (cause) {
      throw this.recover(name, cause);
    }
    if (this.#room > SPARE_WORDS) this.#reserve(USUAL_WORDS);
    this.#refreshViews();
    this.at = address >>> 3;
    if (this.words[this.at++] !== 0) throw this.#refusal(this.text());
    return this;
  }

  /** Reads the number of a value that the module keeps until `owner` is collected. */
  retainFor(owner: object): number {
    const id = this.number();
    this.#finalizer.register(owner, id);
    return id;
  }

  release(id: number): void {
    try {
      this.#exports.retained_release(id);
    } catch (cause) {
      // Only a world that was lost in mid-change can fail to drop, and its owner has been told.
      this.recover("retained_release", cause);
    }
  }

  /** The size of the module's memory, in bytes. */
  get memorySize(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  number(): number {
    return this.words[this.at++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** A copy of `count` numbers, in a new array or in a game's `out`. */
  numbers(count: number, into: Float64Array = new Float64Array(count)): Float64Array {
    if (into.length !== count)
      throw new RangeError(`out must have ${count} numbers, but has ${into.length}`);
    into.set(this.words.subarray(this.at, this.at + count));
    this.at += count;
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

  optional<T>(read: (result: this) => T): T | null {
    return this.flag() ? read(this) : null;
  }

  list<T>(read: (result: this) => T): readonly T[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return Object.freeze(items);
  }

  /** A trap does not unwind, so this resets the module's stack. It gives the error to throw. */
  recover(name: string, cause: unknown): Error {
    this.#exports.__stack_pointer.value = this.#stackTop;
    const message = `carom ran out of memory, or met a fault of its own, in ${name}`;
    return new Error(`${message}; if the call was using a world, that world is lost`, { cause });
  }

  /** Runs `work`, whose own calls do not run `beforeCall`. */
  #prepare(work: () => void): void {
    if (this.#isPreparing) return;
    this.#isPreparing = true;
    try {
      work();
    } finally {
      this.#isPreparing = false;
    }
  }

  #write(args: readonly Word[]): void {
    this.#refreshViews();
    this.at = this.#start;
    this.#putAll(args);
  }

  /** Passes over `length` bytes, and says where they begin. */
  #skip(length: number): number {
    const from = this.at * 8;
    this.at += Math.ceil(length / 8);
    return from;
  }

  /** Memory that grows empties the views of it. */
  #refreshViews(): void {
    if (this.words.length === 0) {
      this.words = new Float64Array(this.#exports.memory.buffer);
      this.#halves = new Uint32Array(this.#exports.memory.buffer);
      this.#bytes = new Uint8Array(this.#exports.memory.buffer);
      this.#input = this.words.subarray(this.#start);
    }
  }

  #reserve(words: number): void {
    const start = words < 2 ** 28 ? this.#exports.wire_reserve(words) >>> 3 : 0;
    if (start === 0) throw new RangeError(`there is no room for ${words * 8} bytes of arguments`);
    this.at += start - this.#start;
    this.#start = start;
    this.#room = words;
    this.#refreshViews();
    this.#input = this.words.subarray(start);
  }

  #need(words: number): void {
    const used = this.at - this.#start;
    if (used + words > this.#room) this.#reserve(2 * used + words + USUAL_WORDS);
  }

  #putAll(words: readonly Word[]): void {
    for (let i = 0; i < words.length; i++) {
      const word = words[i];
      if (typeof word === "number" || typeof word === "boolean") {
        this.#need(1);
        this.words[this.at++] = +word;
      } else if (Array.isArray(word)) {
        this.#putAll(word);
      } else if (typeof word === "string") {
        this.#putText(word);
      } else if (ArrayBuffer.isView(word)) {
        this.#putBytes(word);
      } else {
        const value = word as Evictable;
        if (value.id === 0) this.#evicted.push(value);
        this.#need(1);
        this.words[this.at++] = value.id;
      }
    }
  }

  /** Writes `length`, and says where that many bytes go. */
  #begin(length: number): number {
    this.#need(1 + Math.ceil(length / 8));
    this.words[this.at++] = length;
    return this.#skip(length);
  }

  #putBytes(view: TypedArray): void {
    const from = this.#begin(view.byteLength);
    if (view.BYTES_PER_ELEMENT === 8) this.words.set(view, from / 8);
    else if (view.BYTES_PER_ELEMENT === 4) this.#halves.set(view, from / 4);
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
