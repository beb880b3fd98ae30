/** The questions that a world answers. */

import * as check from "../check.js";
import { finite, type SizeLike, type VecLike, type Vectors, vec, vectors } from "../check.js";
import { engine } from "../engine.js";
import { readHit } from "../narrow.js";
import { shapeArg } from "../shapes/codec.js";
import type { Mask } from "../shapes/mask.js";
import { readShape, type ShapeLike } from "../shapes/shape.js";
import { readVec, type Vec2 } from "../vec2.js";
import { optional, type Word } from "../words.js";
import type { Bodies, Body, BodyHit, Filter, QueryOptions } from "./body.js";
import type { BodyTable } from "./body-table.js";
import { type Layers, layerSelection, queryLayers, SOLIDS } from "./layers.js";
import { QUERY_OPTIONS, queryFilter } from "./query-filter.js";

export interface NearestOptions<T = unknown> extends QueryOptions<T> {
  /** Finds only bodies no further than this. */
  readonly within?: number;
}

/** How a query treats one-way solids: as any shape, as a move does, or as if they were not there. */
export type OneWay = "solid" | "facing" | "skip";

export interface CastOptions<T = unknown> extends QueryOptions<T> {
  /** The default is `"solid"`, or for `visibility` `"skip"`. */
  readonly oneWay?: OneWay;
}

export interface SweepOptions<T = unknown> extends CastOptions<T> {
  /** How far the shape turns on the way, in radians. The default is 0. */
  readonly turn?: number;
  /** The point that it turns about, in its own coordinates. The default is (0, 0). */
  readonly pivot?: VecLike;
}

export interface RaysOptions<T = unknown> extends CastOptions<T> {
  /** Takes the fractions, in place of a new array. */
  readonly out?: Float64Array;
}

export interface VisibilityOptions<T = unknown> extends CastOptions<T> {
  /** The angle in which the eye looks. The default is 0, to the right. */
  readonly direction?: number;
  /** The width of its view, in radians. The default is a whole turn. */
  readonly fov?: number;
}

export interface OccupancyOptions<T = unknown> extends QueryOptions<T> {
  /** What is placed at the middle of each cell. Without it, the cell itself is tested. */
  readonly shape?: ShapeLike | null;
}

const NEAREST_OPTIONS = [...QUERY_OPTIONS, "within"];
const CAST_OPTIONS = [...QUERY_OPTIONS, "oneWay"];
const SWEEP_OPTIONS = [...CAST_OPTIONS, "turn", "pivot"];
const RAYS_OPTIONS = [...CAST_OPTIONS, "out"];
const VISIBILITY_OPTIONS = [...CAST_OPTIONS, "direction", "fov"];
const OCCUPANCY_OPTIONS = [...QUERY_OPTIONS, "shape"];
const NO_BODY = -1;

/** As in `wasm/src/engine/queries.rs`. */
const ONE_WAY: readonly unknown[] = ["solid", "facing", "skip"];

function oneWay(value: unknown): number {
  if (ONE_WAY.includes(value)) return ONE_WAY.indexOf(value);
  const error = check.wrongType("oneWay", '"solid", "facing" or "skip"', value);
  throw typeof value === "string" ? new RangeError(error.message) : error;
}

function sweepWords(shape: unknown, delta: unknown, options: unknown): Word {
  const { turn, pivot } = check.optionsOrFirst(options, SWEEP_OPTIONS);
  return [
    shapeArg(shape, "shape"),
    vec(delta, "delta"),
    finite(turn ?? 0, "turn"),
    vec(pivot ?? [0, 0], "pivot"),
  ];
}

/** A world's queries. */
export abstract class WorldQueries<T> {
  readonly #table: BodyTable<Body<T>>;

  /** @internal */
  constructor(table: BodyTable<Body<T>>) {
    this.#table = table;
  }

  /** The bodies that overlap `shape`. */
  overlapping(shape: ShapeLike, filter?: Filter<T>, ignore?: Bodies<T>): readonly Body<T>[] {
    const words = [queryFilter(this.#table, filter, ignore), shapeArg(shape, "shape"), NO_BODY];
    return engine.call("world_overlapping", words).list(this.#table.read);
  }

  /** The bodies that contain `point`. */
  atPoint(point: VecLike, filter?: Filter<T>, ignore?: Bodies<T>): readonly Body<T>[] {
    const words = [queryFilter(this.#table, filter, ignore), vec(point, "point")];
    return engine.call("world_at_point", words).list(this.#table.read);
  }

  /** The body whose shape is nearest to `point`. */
  nearest(point: VecLike, filter?: NearestOptions<T> | Layers, ignore?: Bodies<T>): Body<T> | null {
    return this.#nearest(point, filter, ignore, false)[0] ?? null;
  }

  /** The bodies from near to far. */
  nearestAll(
    point: VecLike,
    filter?: NearestOptions<T> | Layers,
    ignore?: Bodies<T>,
  ): readonly Body<T>[] {
    return this.#nearest(point, filter, ignore, true);
  }

  /** The first hit of a ray from `origin` to `origin + delta`. */
  raycast(
    origin: VecLike,
    delta: VecLike,
    filter?: CastOptions<T> | Layers | null,
    ignore?: Bodies<T>,
  ): BodyHit<T> | null {
    const ray = [vec(origin, "origin"), vec(delta, "delta")];
    return this.#cast("world_raycast", ray, filter, ignore, false)[0] ?? null;
  }

  /** Its first hit on each body, from near to far. */
  raycastAll(
    origin: VecLike,
    delta: VecLike,
    filter?: CastOptions<T> | Layers | null,
    ignore?: Bodies<T>,
  ): readonly BodyHit<T>[] {
    const ray = [vec(origin, "origin"), vec(delta, "delta")];
    return this.#cast("world_raycast", ray, filter, ignore, true);
  }

  /** What `shape` would hit first if it moved by `delta`. */
  sweep(
    shape: ShapeLike,
    delta: VecLike,
    filter?: SweepOptions<T> | Layers | null,
    ignore?: Bodies<T>,
  ): BodyHit<T> | null {
    const move = sweepWords(shape, delta, filter);
    return this.#cast("world_sweep", move, filter, ignore, false)[0] ?? null;
  }

  /** Its first hit on each body, from near to far. */
  sweepAll(
    shape: ShapeLike,
    delta: VecLike,
    filter?: SweepOptions<T> | Layers | null,
    ignore?: Bodies<T>,
  ): readonly BodyHit<T>[] {
    const move = sweepWords(shape, delta, filter);
    return this.#cast("world_sweep", move, filter, ignore, true);
  }

  /** The overlapping pairs: all, those within `a`, or those with one on `a` and one on `b`. */
  pairs(a?: Layers | null, b?: Layers | null): readonly (readonly [Body<T>, Body<T>])[] {
    const indices = this.pairIndices(a, b);
    const bodies = this.#table.bodies as Body<T>[];
    const pairs = [];
    for (let at = 0; at < indices.length; at += 2) {
      pairs.push(Object.freeze([bodies[indices[at]], bodies[indices[at + 1]]] as const));
    }
    return Object.freeze(pairs);
  }

  /** `pairs` as a new array of each body's `index`, two a pair. */
  pairIndices(a?: Layers | null, b?: Layers | null): Uint32Array {
    const first = queryLayers(a, "a");
    const second = b === undefined || b === null ? first : layerSelection(b, "b");
    return new Uint32Array(
      engine.call("world_pairs", this.#table.id, first, second).bytes().buffer,
    );
  }

  /** The fraction at which each of many rays first hits, or `Infinity` for a miss. */
  raycastMany(
    origins: Vectors,
    deltas: Vectors,
    filter?: RaysOptions<T> | Layers | null,
  ): Float64Array {
    const given = check.optionsOrFirst(filter, RAYS_OPTIONS);
    const rays = [vectors(origins, "origins"), vectors(deltas, "deltas")];
    const out = check.float64s(given.out, "out");
    const encoded = queryFilter(this.#table, given, null, RAYS_OPTIONS);
    const count = engine
      .call("world_raycast_many", encoded, rays, oneWay(given.oneWay ?? "solid"))
      .number();
    return engine.numbers(count, out);
  }

  /** The outline of all that an eye sees within `radius`. Solids block it, unless `layers` says otherwise. */
  visibility(
    eye: VecLike,
    radius: number,
    filter?: VisibilityOptions<T> | Layers,
  ): readonly Vec2[] {
    const given = check.optionsOrFirst(filter, VISIBILITY_OPTIONS);
    return engine
      .call(
        "world_visibility",
        this.#blockers(given),
        vec(eye, "eye"),
        finite(radius, "radius"),
        finite(given.direction ?? 0, "direction"),
        optional(given.fov, (it) => finite(it, "fov")),
        optional(given.oneWay, oneWay),
      )
      .list(readVec);
  }

  /** The position nearest to `near` at which `shape` overlaps no solid, or nothing on `layers`. */
  freeSpot(shape: ShapeLike, near: VecLike, filter?: NearestOptions<T> | Layers): Vec2 | null {
    const given = check.optionsOrFirst(filter, NEAREST_OPTIONS);
    const within = check.unbounded(given.within ?? Number.POSITIVE_INFINITY, "within");
    const words = [this.#blockers(given), shapeArg(shape, "shape"), vec(near, "near"), within];
    return engine.call("world_free_spot", words).optional(readVec);
  }

  /** A mask with a pixel for each cell of a grid over `area`, set where a solid is: a path finder's input. */
  occupancy(area: ShapeLike, cellSize: SizeLike, filter?: OccupancyOptions<T> | Layers): Mask {
    const given = check.optionsOrFirst(filter, OCCUPANCY_OPTIONS);
    const grid = [shapeArg(area, "area"), check.size(cellSize, "cellSize")];
    const shape = optional(given.shape, (it) => shapeArg(it, "shape"));
    return readShape(engine.call("world_occupancy", this.#blockers(given), grid, shape));
  }

  /** Builds the index of some layers, or of all, now: for a loading screen, so that no query has to. */
  buildIndex(layers?: Layers | null): void {
    engine.call("world_build_index", this.#table.id, queryLayers(layers, "layers"));
  }

  /** The filter of a query that looks for solids by default. */
  #blockers({ layers, ignore }: Readonly<Record<string, unknown>>): Word {
    return queryFilter(this.#table, { layers: layers ?? SOLIDS }, ignore);
  }

  #nearest(point: unknown, filter: unknown, ignore: unknown, all: boolean): readonly Body<T>[] {
    const given = check.optionsOrFirst(filter, NEAREST_OPTIONS);
    const within = check.unbounded(given.within ?? Number.POSITIVE_INFINITY, "within");
    if (within < 0) throw new RangeError(`within must be 0 or more, but is ${within}`);
    const encoded = queryFilter(this.#table, given, ignore, NEAREST_OPTIONS);
    engine.call("world_nearest", encoded, vec(point, "point"), within, all);
    return engine.list(this.#table.read);
  }

  #cast(
    name: string,
    move: Word,
    filter: unknown,
    ignore: unknown,
    all: boolean,
  ): readonly BodyHit<T>[] {
    const known = name === "world_sweep" ? SWEEP_OPTIONS : CAST_OPTIONS;
    const given = check.optionsOrFirst(filter, known);
    const encoded = queryFilter(this.#table, given, ignore, known);
    const result = engine.call(name, encoded, move, oneWay(given.oneWay ?? "solid"), all);
    return result.list((it) => readHit(it, this.#table));
  }
}
