import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { finite, flag, text, type VecLike, type Vectors, vec, vectors } from "../check.js";
import { engine } from "../engine.js";
import { shapeArg } from "../shapes/codec.js";
import type { ShapeLike } from "../shapes/shape.js";
import { Boundary, Circle } from "../shapes/simple.js";
import { optional, type Word } from "../words.js";
import {
  type Impact,
  readImpact,
  type Stop,
  stopMany,
  type WalkManyOptions,
  type Walks,
  walkMany,
} from "./batches.js";
import { Body, type Carry, readCarry } from "./body.js";
import { oneWay } from "./body-base.js";
import { type BodyKind, BodyTable, KINDS } from "./body-table.js";
import {
  type DrawOptions,
  drawing,
  type Outline,
  type Pen,
  paint,
  readOutline,
} from "./drawing.js";
import { readEvents, type WatchOptions, type WorldEvent } from "./events.js";
import { type Layers, layerSelection, queryLayers, SOLIDS } from "./layers.js";
import { type CarryOptions, carryWords } from "./move-options.js";
import { WorldQueries } from "./queries.js";
import { type LevelObject, Room, translatedObject } from "./room.js";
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
  /** The layers whose actors the body's own moves push. */
  readonly pushes?: Layers | null;
  /** Whether the body's own moves take its riders along. */
  readonly carries?: boolean;
  /** For `separate`. The default is 1, and `Infinity` does not move. */
  readonly mass?: number;
}

/**
 * Options that give a new body a `T`: `data` may be left out only if `T` allows `undefined`. Other
 * calls compiled against 0.1.0, so they get a deprecated overload and not an error.
 */
type AddArguments<T> =
  | [options: BodyOptions<T> & { readonly data: T }]
  | (undefined extends T ? [options?: BodyOptions<T>] : never);

type LoadedLevel = { readonly objects: readonly LevelObject[] };

export interface AddLevelOptions<T = unknown> {
  /** Makes each body's `data` from its object. Without this, the object is the data. */
  readonly data?: (object: LevelObject) => T;
  /** Where the level's (0, 0) goes. Its objects are moved by this. */
  readonly position?: VecLike;
}

/** The same for a level: `data` may be left out only if `T` allows a `LevelObject`. */
type AddLevelArguments<T> =
  | [options: AddLevelOptions<T> & { readonly data: unknown }]
  | (LevelObject extends T ? [options?: AddLevelOptions<T>] : never);

const BODY_OPTIONS = [
  "position",
  "angle",
  "layer",
  "data",
  "blockedBy",
  "oneWay",
  "enabled",
  "pushes",
  "carries",
  "mass",
];
const ORIGIN = [0, 0];

/** A set of bodies, each with a `T` of the game's own. Every query sees every change at once. */
export class World<T = unknown> extends WorldQueries<T> {
  readonly #table: BodyTable<Body<T>>;

  constructor(options?: WorldOptions | readonly string[] | null) {
    const layers = optional(check.soleOption(options, "layers"), (it) => check.texts(it, "layers"));
    const table = new BodyTable(engine.call("world_new", layers), Body<T>);
    super(table);
    this.#table = table;
  }

  /** Adds a plain body: queries and events find it, and it blocks only those that ask. */
  add(shape: ShapeLike, ...options: AddArguments<T>): Body<T>;
  /** @deprecated Its `data` would be no `T`. Pass `data`, or let `T` allow `undefined`. */
  add(shape: ShapeLike, options?: BodyOptions<T>): Body<T>;
  add(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("plain", shape, options);
  }

  /** Adds a solid, which also blocks moves. */
  addSolid(shape: ShapeLike, ...options: AddArguments<T>): Body<T>;
  /** @deprecated Its `data` would be no `T`. Pass `data`, or let `T` allow `undefined`. */
  addSolid(shape: ShapeLike, options?: BodyOptions<T>): Body<T>;
  addSolid(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("solid", shape, options);
  }

  /** Adds an actor, which solids also carry and push. */
  addActor(shape: ShapeLike, ...options: AddArguments<T>): Body<T>;
  /** @deprecated Its `data` would be no `T`. Pass `data`, or let `T` allow `undefined`. */
  addActor(shape: ShapeLike, options?: BodyOptions<T>): Body<T>;
  addActor(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("actor", shape, options);
  }

  /** Adds a solid that keeps bodies inside `area`. */
  addBoundary(area: ShapeLike, ...options: AddArguments<T>): Body<T>;
  /** @deprecated Its `data` would be no `T`. Pass `data`, or let `T` allow `undefined`. */
  addBoundary(area: ShapeLike, options?: BodyOptions<T>): Body<T>;
  addBoundary(area: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return this.#add("solid", new Boundary(area), options);
  }

  /** Adds a level from `carom/levels`. Each body's `data` is its object, or what `data` makes of it. */
  addLevel(level: LoadedLevel, ...options: AddLevelArguments<T>): Room<T>;
  /** @deprecated The bodies' `data` would be no `T`. Pass `data`, or let `T` allow a `LevelObject`. */
  addLevel(level: LoadedLevel, options?: AddLevelOptions<T>): Room<T>;
  addLevel(level: LoadedLevel, options?: AddLevelOptions<T>): Room<T> {
    if (!Array.isArray(level?.objects)) throw check.wrongType("level", "a loaded level", level);
    const given = check.optionsOrFirst(options, ["data", "position"]);
    const [x, y] = vec(given.position ?? ORIGIN, "position");
    const objects =
      x === 0 && y === 0 ? level.objects : level.objects.map((it) => translatedObject(it, [x, y]));
    // This refuses a position that is out of range.
    for (const { position } of objects) new Circle(position.x, position.y, 0);
    const makeData = given.data ?? ((object: LevelObject) => object);
    if (typeof makeData !== "function") throw check.wrongType("data", "a function", makeData);
    const data: T[] = objects.map((object) => makeData(object));
    // Shapes were checked on loading, so once the layers exist nothing can fail.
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
    return Object.freeze(this.#table.bodies.filter((body) => body !== undefined));
  }

  /** How many bodies there are. */
  get size(): number {
    return this.#call("world_len").number();
  }

  /** The living body with this `id`. */
  get(id: bigint | number): Body<T> | null {
    const bits = typeof id === "bigint" ? id : BigInt(check.integer(id, "id", [0, 2 ** 53 - 1]));
    const body = this.#table.bodies[Number(BigInt.asUintN(32, bits))];
    return body?.id === bits ? body : null;
  }

  /** The living body with this `index`. */
  bodyAt(index: number): Body<T> | null {
    return this.#table.bodies[finite(index, "index")] ?? null;
  }

  /** The names of its layers, oldest first. */
  get layers(): readonly string[] {
    return this.#call("world_layers").list((it) => it.text());
  }

  /** Creates layers ahead of their use: all of them, or on an error none. A world has up to 64. */
  createLayers(names: Iterable<string>): void {
    this.#call("world_create_layers", check.texts(names, "names"));
  }

  /** Teleports each body to its position: all of them, or on an error none. */
  setPositions(bodies: Iterable<Body<T>>, xy: Vectors): void {
    this.#callForEach("world_set_positions", bodies, vectors(xy, "xy"));
  }

  /** Each body's position, as `x, y, x, y, ...` in a new array or in `out`. */
  positions(bodies: Iterable<Body<T>>, out?: Float64Array | { out?: Float64Array }): Float64Array {
    const into = check.float64s(check.soleOption(out, "out"), "out");
    const count = 2 * this.#callForEach("world_positions", bodies).number();
    return engine.numbers(count, into);
  }

  /** Slides each body by its delta, in order: all of them, or on an error none. */
  moveMany(bodies: Iterable<Body<T>>, deltas: Vectors): void {
    this.#callForEach("world_move_many", bodies, vectors(deltas, "deltas"));
  }

  /** Moves each body until its first hit, in order, and gives those that hit something. */
  moveAndStopMany(bodies: Iterable<Body<T>>, deltas: Vectors): readonly Stop<T>[] {
    return stopMany(this.#table, bodies, deltas);
  }

  /** Walks each body by its delta, in order, and says which met a floor, a wall or a ceiling. */
  moveAndWalkMany(bodies: Iterable<Body<T>>, deltas: Vectors, options?: WalkManyOptions): Walks {
    return walkMany(this.#table, bodies, deltas, options);
  }

  /** Moves several solids as one, with their riders: a cart, a cage, a lift of blocks. */
  moveAndCarry(solids: Iterable<Body<T>>, delta: VecLike, options?: CarryOptions): Carry<T> {
    const words = [
      this.#table.handles(check.items(solids, "solids"), "solids"),
      carryWords(delta, options),
    ];
    return readCarry(this.#call("world_move_and_carry", words), this.#table.read);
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
    const given = check.optionsOrFirst(layers, ["layers", "strength"]);
    const strength = finite(
      given.strength ?? check.soleOption(options, "strength") ?? 1,
      "strength",
    );
    return this.#call("world_separate", queryLayers(given.layers, "layers"), strength).number();
  }

  /** Asks `endFrame` for the events between layers `a` and `b`, or within `a`. */
  watch(a: string, b: string = a, options?: WatchOptions | number): void {
    const { priority, hits, once } = check.optionsOrFirst(options, ["priority", "hits", "once"]);
    this.#call("world_watch", text(a, "a"), text(b, "b"), [
      check.integer(priority ?? 0, "priority", check.I32),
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
    const events = readEvents(this.#call("world_end_frame"), this.#table);
    if (this.#table.removed.size > 0) this.#table.removed.clear();
    return events;
  }

  /** Saves all state, at any moment of a frame. */
  snapshot(): Snapshot<T> {
    return new Snapshot(this.#table);
  }

  /** Goes back to a snapshot. Bodies removed since are alive again, and those added since are dead. */
  restore(snapshot: Snapshot<T> | Snapshot<never> | Uint8Array): void {
    const saved = ArrayBuffer.isView(snapshot) ? Snapshot.fromBytes(snapshot) : snapshot;
    if (!(saved instanceof Snapshot)) throw check.wrongType("snapshot", "a Snapshot", saved);
    (saved as Snapshot<T>).restoreInto(this.#table);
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
    paint(engine.call("draw_lines", drawing(this.#table, options)), context);
  }

  /** The same lines, for any other renderer. */
  outlines(options?: DrawOptions<T>): readonly Outline<T>[] {
    const result = engine.call("draw_outlines", drawing(this.#table, options));
    return result.list((it) => readOutline(it, this.#table));
  }

  /** The same as an SVG document, with a key to its colours. */
  toSvg(options?: DrawOptions<T>): string {
    return engine.call("draw_svg", drawing(this.#table, options)).text();
  }

  #call(name: string, ...args: Word[]): Bridge {
    return engine.call(name, this.#table.id, args);
  }

  #callForEach(name: string, bodies: unknown, ...args: Word[]): Bridge {
    return this.#call(name, this.#table.cachedHandles(bodies, "bodies"), args);
  }

  #add(kind: BodyKind, shape: unknown, options: unknown): Body<T> {
    const given = check.options(options, BODY_OPTIONS);
    const [layer, data] = [text(given.layer ?? "default", "layer"), given.data as T];
    const result = this.#call("world_add", [
      KINDS.indexOf(kind),
      shapeArg(shape, "shape"),
      vec(given.position ?? ORIGIN, "position"),
      finite(given.angle ?? 0, "angle"),
      oneWay(given.oneWay),
      flag(given.enabled ?? true, "enabled"),
      flag(given.carries ?? false, "carries"),
      optional(given.mass, (it) => check.unbounded(it, "mass")),
      layer,
      layerSelection(given.blockedBy ?? SOLIDS, "blockedBy"),
      layerSelection(given.pushes ?? [], "pushes"),
    ]);
    const body = this.#table.create(result.number(), result.number(), kind, layer);
    body.data = data;
    this.#table.bodies[body.index] = body;
    return body;
  }

  #impact(bodies: unknown, deltas: unknown, moves: boolean): Impact<T> | null {
    const result = this.#callForEach("world_impact", bodies, vectors(deltas, "deltas"), moves);
    return result.optional((it) => readImpact(it, this.#table));
  }
}
