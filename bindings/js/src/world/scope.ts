/** Which bodies a query may find. */

import type { Word } from "../bridge.js";
import { loose } from "../check.js";
import type { Body } from "./body.js";
import { type Layers, searched } from "./layers.js";
import type { Roster } from "./roster.js";

/** One body or several. */
export type Bodies<T> = Body<T> | Iterable<Body<T>>;

export interface QueryOptions<T = unknown> {
  /** Finds only bodies on these layers. */
  readonly layers?: Layers | null;
  /** Passes over these bodies. */
  readonly ignore?: Bodies<T> | null;
}

/** A query's options, or its layers alone. */
export type Filter<T> = QueryOptions<T> | Layers | null;

/** @internal */
export const QUERY_OPTIONS = ["layers", "ignore"];

/** @internal */
export function scope<T>(
  roster: Roster<T>,
  filter: unknown,
  ignore: unknown,
  known = QUERY_OPTIONS,
): Word {
  const given = loose(filter, known);
  const layers = searched(given.layers, "layers");
  return [roster.id, layers, roster.anyKeys(given.ignore ?? ignore, "ignore")];
}
