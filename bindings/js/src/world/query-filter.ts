/** Which bodies a query may find. */

import { optionsOrFirst } from "../check.js";
import type { Word } from "../words.js";
import type { BodyHandle, BodyTable } from "./body-table.js";
import { queryLayers } from "./layers.js";

/** @internal */
export const QUERY_OPTIONS = ["layers", "ignore"];

/** @internal */
export function queryFilter<B extends BodyHandle>(
  table: BodyTable<B>,
  filter: unknown,
  ignore: unknown,
  known = QUERY_OPTIONS,
): Word {
  const given = optionsOrFirst(filter, known);
  const layers = queryLayers(given.layers, "layers");
  return [table.id, layers, table.livingHandles(given.ignore ?? ignore, "ignore")];
}
