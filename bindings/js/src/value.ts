/** Plain data on the wire. See `wasm/src/values.rs`. */

import type { Bridge } from "./bridge.js";
import { finite, isObject, wrongType } from "./check.js";
import { list, type Word } from "./words.js";

/** Plain data, as JSON has it. */
export type Value = null | boolean | number | string | readonly Value[] | ValueMap;

export interface ValueMap {
  readonly [key: string]: Value;
}

const [NULL, BOOL, INT, FLOAT, TEXT, LIST, MAP] = [0, 1, 2, 3, 4, 5, 6];

/** Past the core's own limit, which is on a box's data and not on the document around it. */
const MOST_DEPTH = 48;

/** @internal */
export function plainData(value: unknown, name: string, depth = 0): Word {
  if (value === null || value === undefined) return NULL;
  if (typeof value === "boolean") return [BOOL, value];
  if (typeof value === "string") return [TEXT, value];
  if (typeof value === "number") {
    return [Number.isSafeInteger(value) ? INT : FLOAT, finite(value, name)];
  }
  if (depth > MOST_DEPTH) throw new RangeError(`${name} is nested too deeply, or holds itself`);
  if (Array.isArray(value)) {
    const items = Array.from(value, (item, i) => plainData(item, `${name}[${i}]`, depth + 1));
    return [LIST, list(items)];
  }
  if (!isObject(value) || Object.prototype.toString.call(value) !== "[object Object]") {
    throw wrongType(name, "plain data, as JSON has it", value);
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const entry = ([key, item]: [string, unknown]) => [
    key,
    plainData(item, `${name}.${key}`, depth + 1),
  ];
  return [MAP, list(entries.map(entry))];
}

/** The entries of an object of plain data. @internal */
export function plainEntries(value: unknown, name: string): Word {
  if (!isObject(value) || Array.isArray(value)) throw wrongType(name, "an object", value);
  return (plainData(value, name) as readonly Word[])[1];
}

/** @internal */
export function readValue(result: Bridge): Value {
  switch (result.number()) {
    case BOOL:
      return result.flag();
    case INT:
    case FLOAT:
      return result.number();
    case TEXT:
      return result.text();
    case LIST:
      return result.list(readValue);
    case MAP:
      return Object.freeze(Object.fromEntries(result.list((it) => [it.text(), readValue(it)])));
    default:
      return null;
  }
}
