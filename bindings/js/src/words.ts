/** The arguments of a call into a module, before they are written to its memory. */

export type TypedArray = Uint8Array | Uint32Array | Float64Array;

/** A value that may have been evicted from the module's memory. */
export interface Evictable {
  /** The module's number for it, or 0 while it is evicted. */
  readonly id: number;
  /** Brings it back, if it is evicted. */
  load(): void;
}

/** An argument. An array is its items one after another, and a typed array is its bytes. */
export type Word = number | boolean | string | TypedArray | Evictable | readonly Word[];

export const list = (items: readonly Word[]): Word => [items.length, items];

export function optional<T>(value: T | null | undefined, convert: (value: T) => Word): Word {
  return value === undefined || value === null ? false : [true, convert(value)];
}
