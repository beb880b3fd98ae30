import { type Bridge, optional, type Word } from "../bridge.js";
import * as check from "../check.js";
import { finite, flag, text, type VecLike, type Vectors, vec, vectors } from "../check.js";
import { engine } from "../engine.js";
import { readHit } from "../narrow.js";
import { figure, type ShapeLike } from "../shapes/shape.js";
import { Boundary } from "../shapes/simple.js";
import { Body, type BodyKind } from "./body.js";
import { oneWay } from "./body-base.js";
import {
  type DrawOptions,
  drawing,
  type Outline,
  type Pen,
  paint,
  readOutline,
} from "./drawing.js";
import { readEvents, type WatchOptions, type WorldEvent } from "./events.js";
import { type Layers, SOLIDS, searched, selection } from "./layers.js";
import { type BodyHit, type Impact, readImpact } from "./outcomes.js";
import { type LevelObject, Room } from "./room.js";
import { KINDS, Roster } from "./roster.js";
import { type Bodies, type Filter, QUERY_OPTIONS, type QueryOptions, scope } from "./scope.js";
import { readChecksum, Snapshot } from "./snapshot.js";

export interface WorldOptions {
  /** The only layers that the world takes, beside `"default"`. This catches typing errors. */
  readonly layers?: Iterable<string> | null;
}

export interface BodyOptions<T = unknown> {
  /** Where the shape's (0, 0) is. The default is (0, 0). */
  readonly position?: VecLike;
  /** The turn about the shape's (0, 0), in radians. The default is 0. */
  readonly angle?: number;
  /** The default is `"default"`. */
  readonly layer?: string;
  /** The game's own. */
  readonly data?: T;
  /** What blocks the body's moves. The default is `SOLIDS`. */
  readonly blockedBy?: Layers;
  /** Makes the body block from one side only: `[0, -1]` for a platform. */
  readonly oneWay?: VecLike | null;
  readonly enabled?: boolean;
}

export interface NearestOptions<T = unknown> extends QueryOptions<T> {
  /** Finds only bodies no further than this. */
  readonly within?: number;
}

const BODY_OPTIONS = ["position", "angle", "layer", "data", "blockedBy", "oneWay", "enabled"];
const NEAREST_OPTIONS = [...QUERY_OPTIONS, "within"];
const ORIGIN = [0, 0];
const NO_BODY = -1;

/** A set of bodies, each with a `T` of the game's own. Every query sees every change at once. */
export class World<T = unknown> {
  readonly #roster: Roster<T>;

  constructor(options?: WorldOptions | readonly string[] | null) {
    const layers = optional(check.only(options, "layers"), (it) => check.texts(it, "layers"));
    this.#roster = new Roster(engine.call("world_new", layers));
  }

  /** Adds a plain body: queries and events find it, and it blocks only those that ask. */
  add(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("plain", shape, options);
  }

  /** Adds a solid, which also blocks moves. */
  addSolid(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("solid", shape, options);
  }

  /** Adds an actor, which solids also carry and push. */
  addActor(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("actor", shape, options);
  }

  /** Adds a solid that keeps bodies inside `area`. */
  addBoundary(area: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("solid", new Boundary(area), options);
  }

  /** Adds a level from `carom/levels`. Each body's `data` is its object, or what `data` makes of it. */
  addLevel(
    level: { readonly objects: readonly LevelObject[] },
    options?: { readonly data?: (object: LevelObject) => T },
  ): Room<T> {
    const objects = level?.objects;
    if (!Array.isArray(objects)) throw check.wrongType("level", "a loaded level", level);
    const makeData = check.only(options, "data") ?? ((object: LevelObject) => object);
    if (typeof makeData !== "function") throw check.wrongType("data", "a function", makeData);
    const data: T[] = objects.map((object) => makeData(object));
    // Shapes and places were checked on loading, so once the layers exist nothing can fail.
    this.createLayers(new Set(objects.map((object) => object.layer)));
    const added = objects.map((object: LevelObject, i) => {
      const { shape, position, angle, layer, oneWay, solid } = object;
      const given = { position, angle, layer, oneWay, data: data[i] };
      return [this.#add(solid ? "solid" : "plain", shape, given), object] as const;
    });
    return new Room(new Map(added));
  }

  /** Every body, disabled ones too, in the order of their indices. */
  get bodies(): readonly Body<T>[] {
    return Object.freeze(this.#roster.bodies.filter((body) => body !== undefined));
  }

  /** How many bodies there are. */
  get size(): number {
    return this.#call("world_len").number();
  }

  /** The living body with this `id`. */
  get(id: bigint | number): Body<T> | null {
    const bits = typeof id === "bigint" ? id : BigInt(check.whole(id, "id", [0, 2 ** 53 - 1]));
    const body = this.#roster.bodies[Number(BigInt.asUintN(32, bits))];
    return body?.id === bits ? body : null;
  }

  /** The living body with this `index`. */
  bodyAt(index: number): Body<T> | null {
    return this.#roster.bodies[finite(index, "index")] ?? null;
  }

  /** The names of its layers, oldest first. */
  get layers(): readonly string[] {
    return this.#call("world_layers").list((it) => it.text());
  }

  /** Creates layers ahead of their use: all of them, or on an error none. A world has up to 64. */
  createLayers(names: Iterable<string>): void {
    this.#call("world_create_layers", check.texts(names, "names"));
  }

  /** The bodies that overlap `shape`. */
  overlapping(shape: ShapeLike, filter?: Filter<T>, ignore?: Bodies<T>): readonly Body<T>[] {
    const words = [scope(this.#roster, filter, ignore), figure(shape, "shape"), NO_BODY];
    return engine.call("world_overlapping", words).list(this.#roster.read);
  }

  /** The bodies that contain `point`. */
  atPoint(point: VecLike, filter?: Filter<T>, ignore?: Bodies<T>): readonly Body<T>[] {
    const words = [scope(this.#roster, filter, ignore), vec(point, "point")];
    return engine.call("world_at_point", words).list(this.#roster.read);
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
    filter?: Filter<T>,
    ignore?: Bodies<T>,
  ): BodyHit<T> | null {
    const ray = [vec(origin, "origin"), vec(delta, "delta"), false];
    return this.#cast("world_raycast", ray, filter, ignore)[0] ?? null;
  }

  /** Its first hit on each body, from near to far. */
  raycastAll(
    origin: VecLike,
    delta: VecLike,
    filter?: Filter<T>,
    ignore?: Bodies<T>,
  ): readonly BodyHit<T>[] {
    const ray = [vec(origin, "origin"), vec(delta, "delta"), true];
    return this.#cast("world_raycast", ray, filter, ignore);
  }

  /** What `shape` would hit first if it moved by `delta`. */
  sweep(
    shape: ShapeLike,
    delta: VecLike,
    filter?: Filter<T>,
    ignore?: Bodies<T>,
  ): BodyHit<T> | null {
    const move = [figure(shape, "shape"), vec(delta, "delta"), false];
    return this.#cast("world_sweep", move, filter, ignore)[0] ?? null;
  }

  /** Its first hit on each body, from near to far. */
  sweepAll(
    shape: ShapeLike,
    delta: VecLike,
    filter?: Filter<T>,
    ignore?: Bodies<T>,
  ): readonly BodyHit<T>[] {
    const move = [figure(shape, "shape"), vec(delta, "delta"), true];
    return this.#cast("world_sweep", move, filter, ignore);
  }

  /** The overlapping pairs: all, those within `a`, or those with one on `a` and one on `b`. */
  pairs(a?: Layers | null, b?: Layers | null): readonly (readonly [Body<T>, Body<T>])[] {
    const indices = this.pairIndices(a, b);
    const bodies = this.#roster.bodies as Body<T>[];
    const pairs = [];
    for (let at = 0; at < indices.length; at += 2) {
      pairs.push(Object.freeze([bodies[indices[at]], bodies[indices[at + 1]]] as const));
    }
    return Object.freeze(pairs);
  }

  /** `pairs` as a new array of each body's `index`, two a pair. */
  pairIndices(a?: Layers | null, b?: Layers | null): Uint32Array {
    const first = searched(a, "a");
    const second = b === undefined || b === null ? first : selection(b, "b");
    return new Uint32Array(this.#call("world_pairs", first, second).bytes().buffer);
  }

  /** Teleports each body to its position: all of them, or on an error none. */
  setPositions(bodies: Iterable<Body<T>>, xy: Vectors): void {
    this.#callForEach("world_set_positions", bodies, vectors(xy, "xy"));
  }

  /** Each body's position, as `x, y, x, y, ...` in a new array or in `out`. */
  positions(bodies: Iterable<Body<T>>, out?: Float64Array | { out?: Float64Array }): Float64Array {
    const into = check.only(out, "out") ?? undefined;
    if (into !== undefined && !(into instanceof Float64Array)) {
      throw check.wrongType("out", "a Float64Array", into);
    }
    const count = 2 * this.#callForEach("world_positions", bodies).number();
    if (into && into.length !== count) {
      throw new RangeError(`out must have ${count} numbers, but has ${into.length}`);
    }
    return engine.numbers(count, into);
  }

  /** Slides each body by its delta, in order: all of them, or on an error none. */
  moveMany(bodies: Iterable<Body<T>>, deltas: Vectors): void {
    this.#callForEach("world_move_many", bodies, vectors(deltas, "deltas"));
  }

  /** The first impact if all `bodies` moved by their `deltas` at once. Nothing moves. */
  firstImpact(bodies: Iterable<Body<T>>, deltas: Vectors): Impact<T> | null {
    return this.#impact(bodies, deltas, false);
  }

  /** Moves all `bodies` at once, as far as their first impact, and gives it. */
  moveToImpact(bodies: Iterable<Body<T>>, deltas: Vectors): Impact<T> | null {
    return this.#impact(bodies, deltas, true);
  }

  /** Pushes a crowd apart, never into its blockers, and gives how many pairs overlapped. */
  separate(layers?: Layers | null, options?: { readonly strength?: number } | number): number {
    const given = check.loose(layers, ["layers", "strength"]);
    const strength = finite(given.strength ?? check.only(options, "strength") ?? 1, "strength");
    return this.#call("world_separate", searched(given.layers, "layers"), strength).number();
  }

  /** Asks `endFrame` for the events between layers `a` and `b`, or within `a`. */
  watch(a: string, b: string = a, options?: WatchOptions | number): void {
    const { priority, hits, once } = check.loose(options, ["priority", "hits", "once"]);
    this.#call("world_watch", text(a, "a"), text(b, "b"), [
      check.whole(priority ?? 0, "priority", check.I32),
      flag(hits ?? false, "hits"),
      flag(once ?? false, "once"),
    ]);
  }

  /** Ends a watch, and gives whether there was one. Its enters still get their exits. */
  unwatch(a: string, b: string = a): boolean {
    return this.#call("world_unwatch", text(a, "a"), text(b, "b")).flag();
  }

  /** Whether the next `endFrame` may have events. If so, it must be called each frame. */
  get isWatching(): boolean {
    return this.#call("world_is_watching").flag();
  }

  /** Ends the frame and gives its events: higher priority first, then by fraction. */
  endFrame(): readonly WorldEvent<T>[] {
    const events = readEvents(this.#call("world_end_frame"), this.#roster);
    if (this.#roster.departed.size > 0) this.#roster.departed.clear();
    return events;
  }

  /** Saves all state, at any moment of a frame. */
  snapshot(): Snapshot<T> {
    return new Snapshot(this.#roster);
  }

  /** Goes back to a snapshot. Bodies removed since are alive again, and those added since are dead. */
  restore(snapshot: Snapshot<T> | Snapshot<never> | Uint8Array): void {
    const saved = snapshot instanceof Uint8Array ? Snapshot.fromBytes(snapshot) : snapshot;
    if (!(saved instanceof Snapshot)) throw check.wrongType("snapshot", "a Snapshot", saved);
    (saved as Snapshot<T>).restoreInto(this.#roster);
  }

  /** Stands for all state but the bodies' `data`. The same calls give the same one everywhere. */
  checksum(): bigint {
    return readChecksum(this.#call("world_checksum"));
  }

  /** Strokes the bodies and their boxes onto a canvas, with its present transform and line width. */
  draw(context: Pen, options?: DrawOptions<T>): void {
    if (typeof context?.beginPath !== "function") {
      throw check.wrongType("context", "a canvas's 2D context", context);
    }
    paint(engine.call("draw_lines", drawing(this.#roster, options)), context);
  }

  /** The same lines, for any other renderer. */
  outlines(options?: DrawOptions<T>): readonly Outline<T>[] {
    const answer = engine.call("draw_outlines", drawing(this.#roster, options));
    return answer.list((it) => readOutline(it, this.#roster));
  }

  /** The same as an SVG document, with a key to its colours. */
  toSvg(options?: DrawOptions<T>): string {
    return engine.call("draw_svg", drawing(this.#roster, options)).text();
  }

  #call(name: string, ...args: Word[]): Bridge {
    return engine.call(name, this.#roster.id, args);
  }

  #callForEach(name: string, bodies: unknown, ...args: Word[]): Bridge {
    return this.#call(name, this.#roster.passingKeys(bodies, "bodies"), args);
  }

  #add(kind: BodyKind, shape: unknown, options: unknown): Body<T> {
    const given = check.options(options, BODY_OPTIONS);
    const [layer, data] = [text(given.layer ?? "default", "layer"), given.data as T];
    const answer = this.#call("world_add", [
      KINDS.indexOf(kind),
      figure(shape, "shape"),
      vec(given.position ?? ORIGIN, "position"),
      finite(given.angle ?? 0, "angle"),
      oneWay(given.oneWay),
      flag(given.enabled ?? true, "enabled"),
      layer,
      selection(given.blockedBy ?? SOLIDS, "blockedBy"),
    ]);
    const body = new Body(this.#roster, answer.number(), answer.number(), kind, layer, data);
    this.#roster.bodies[body.index] = body;
    return body;
  }

  #nearest(point: unknown, filter: unknown, ignore: unknown, all: boolean): readonly Body<T>[] {
    const given = check.loose(filter, NEAREST_OPTIONS);
    const within = check.unbounded(given.within ?? Number.POSITIVE_INFINITY, "within");
    if (within < 0) throw new RangeError(`within must be 0 or more, but is ${within}`);
    const among = scope(this.#roster, given, ignore, NEAREST_OPTIONS);
    engine.call("world_nearest", among, vec(point, "point"), within, all);
    return engine.list(this.#roster.read);
  }

  #cast(name: string, move: Word, filter: unknown, ignore: unknown): readonly BodyHit<T>[] {
    const answer = engine.call(name, scope(this.#roster, filter, ignore), move);
    return answer.list((it) => readHit(it, this.#roster.read));
  }

  #impact(bodies: unknown, deltas: unknown, moves: boolean): Impact<T> | null {
    const answer = this.#callForEach("world_impact", bodies, vectors(deltas, "deltas"), moves);
    return answer.optional((it) => readImpact(it, this.#roster));
  }
}
