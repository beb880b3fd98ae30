/** Calls that move many bodies at once. */

import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { engine } from "../engine.js";
import { readHit } from "../narrow.js";
import { readVec, type Vec2 } from "../vec2.js";
import type { Body, BodyHit } from "./body.js";
import type { BodyTable } from "./body-table.js";
import { WALK_OPTIONS, type WalkOptions, walkWords } from "./move-options.js";

/** Two bodies that meet. `a` is moving, and `normal` points from `b` toward it. */
export interface Impact<T = unknown> {
  readonly a: Body<T>;
  readonly b: Body<T>;
  readonly fraction: number;
  readonly normal: Vec2;
  readonly point: Vec2;
}

/** A body that `moveAndStopMany` stopped. */
export interface Stop<T = unknown> {
  /** Its place in the list of bodies. */
  readonly index: number;
  readonly body: Body<T>;
  readonly hit: BodyHit<T>;
}

export interface WalkManyOptions extends WalkOptions {
  /** `x, y, x, y, ...`, each of which is replaced by what `adjust` leaves of it. It may be the deltas. */
  readonly velocities?: Float64Array;
}

/** What the bodies of `moveAndWalkMany` met: 1 or 0 for each, in their order. */
export interface Walks {
  readonly onFloor: Uint8Array;
  readonly onWall: Uint8Array;
  readonly onCeiling: Uint8Array;
}

const WALK_MANY_OPTIONS = [...WALK_OPTIONS, "velocities"];
const NO_VECTORS = new Float64Array(0);

function checkCount(handles: Uint32Array, vectors: Float64Array, name: string): void {
  if (vectors.length === handles.length) return;
  const counts = `${handles.length / 2} bodies and ${vectors.length / 2} ${name}`;
  throw new RangeError(`each body needs one of ${name}, but there are ${counts}`);
}

/** @internal */
export function stopMany<T>(
  table: BodyTable<Body<T>>,
  bodies: unknown,
  deltas: unknown,
): readonly Stop<T>[] {
  const moves = check.vectors(deltas, "deltas");
  const handles = table.cachedHandles(bodies, "bodies");
  checkCount(handles, moves, "deltas");
  const { read } = table;
  return engine
    .call("world_stop_many", table.id, handles, moves)
    .list((it) => Object.freeze({ index: it.number(), body: read(it), hit: readHit(it, table) }));
}

/** @internal */
export function walkMany<T>(
  table: BodyTable<Body<T>>,
  bodies: unknown,
  deltas: unknown,
  options: unknown,
): Walks {
  const moves = check.vectors(deltas, "deltas");
  const given = check.options(options, WALK_MANY_OPTIONS);
  const velocities = check.float64s(given.velocities, "velocities");
  const handles = table.cachedHandles(bodies, "bodies");
  checkCount(handles, moves, "deltas");
  if (velocities) checkCount(handles, velocities, "velocities");
  const walk = walkWords(given, WALK_MANY_OPTIONS);
  engine.call("world_walk_many", table.id, handles, moves, velocities ?? NO_VECTORS, walk);
  const flags = engine.bytes();
  if (velocities) engine.numbers(2 * engine.number(), velocities);
  const part = (i: number) => flags.subarray((i * flags.length) / 3, ((i + 1) * flags.length) / 3);
  return Object.freeze({ onFloor: part(0), onWall: part(1), onCeiling: part(2) });
}

/** @internal */
export function readImpact<T>(result: Bridge, { read }: BodyTable<Body<T>>): Impact<T> {
  return Object.freeze({
    a: read(result),
    b: read(result),
    fraction: result.number(),
    normal: readVec(result),
    point: readVec(result),
  });
}
