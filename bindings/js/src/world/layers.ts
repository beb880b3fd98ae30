import type { Bridge } from "../bridge.js";
import { each, isIterable, wrongType } from "../check.js";
import { list, type Word } from "../words.js";

/** Every solid, whatever its layer. */
export const SOLIDS: unique symbol = Symbol("SOLIDS");

/** A layer's name, `SOLIDS`, or several of these. */
export type Layers = string | typeof SOLIDS | Iterable<string | typeof SOLIDS>;

const NAMED = 0;
const WITH_SOLIDS = 1;
const ALL: Word = [2, 0];
const ONLY_SOLIDS: Word = [WITH_SOLIDS, 0];

/** @internal */
export function layerSelection(value: unknown, name: string): Word {
  if (typeof value === "string") return [NAMED, 1, value];
  if (value === SOLIDS) return ONLY_SOLIDS;
  if (!isIterable(value))
    throw wrongType(name, "a layer's name, SOLIDS or an array of them", value);
  const layers = each(value, name, (layer, at) => {
    if (typeof layer === "string" || layer === SOLIDS) return layer;
    throw wrongType(at, "a layer's name or SOLIDS", layer);
  });
  const names = layers.filter((layer) => typeof layer === "string");
  return [names.length < layers.length ? WITH_SOLIDS : NAMED, list(names)];
}

/** @internal */
export function readLayers(result: Bridge): readonly (string | typeof SOLIDS)[] {
  const solids = result.flag() ? ([SOLIDS] as const) : [];
  return Object.freeze([...solids, ...result.list((it) => it.text())]);
}

/** For a query, which searches every layer unless told otherwise. @internal */
export const queryLayers = (value: unknown, name: string): Word =>
  value === undefined || value === null ? ALL : layerSelection(value, name);
