import type { Bridge, Entry } from "../bridge.js";
import * as check from "../check.js";
import { finite, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { type Hit, readHit } from "../narrow.js";
import { ENCODE, shapeArg } from "../shapes/codec.js";
import type { ShapeLike } from "../shapes/shape.js";
import { type CellTile, cellEdit, readCells, type Tile } from "../shapes/tiles.js";
import { readVec, type Vec2 } from "../vec2.js";
import { optional } from "../words.js";
import { inputFor } from "./body-base.js";
import { Fighter } from "./fighter.js";
import type { Layers } from "./layers.js";
import { Move as MoveResult } from "./move.js";
import {
  type BounceOptions,
  type CarryOptions,
  carryWords,
  type SlideOptions,
  type WalkOptions,
  walkWords,
} from "./move-options.js";
import { queryFilter } from "./query-filter.js";

/** A hit in a world. */
export type BodyHit<T> = Hit<Body<T>>;

/** What happened in a move. */
export type Move<T = unknown> = MoveResult<Body<T>>;

/** One body or several. */
export type Bodies<T> = Body<T> | Iterable<Body<T>>;

export interface QueryOptions<T = unknown> {
  /** Finds only bodies on these layers. */
  readonly layers?: Layers | null;
  /** Passes over these bodies. Dead ones may be among them. */
  readonly ignore?: Bodies<T> | null;
}

/** A query's options, or its layers alone. */
export type Filter<T> = QueryOptions<T> | Layers | null;

/** What happened in a swept turn. */
export interface Turn<T = unknown> {
  /** The body's angle and position now. */
  readonly angle: number;
  readonly position: Vec2;
  /** What was left of the turn when something stopped it. */
  readonly remainder: number;
  readonly hits: readonly BodyHit<T>[];
  readonly startedInside: boolean;
  readonly stuck: boolean;
}

/** An actor caught between a moving solid and another blocker. */
export interface Crush<T = unknown> {
  readonly actor: Body<T>;
  readonly against: Body<T>;
  /** How far the solid has gone into the actor. */
  readonly depth: number;
}

/** An actor that a moving surface pushed. */
export interface Push<T = unknown> {
  readonly actor: Body<T>;
  /** The unit vector from the surface toward the actor. */
  readonly normal: Vec2;
  /** The velocity of the surface there, in distance a move. */
  readonly velocity: Vec2;
}

/** What a solid's move did to the actors about it. */
export interface Carry<T = unknown> {
  readonly position: Vec2;
  readonly crushed: readonly Crush<T>[];
  readonly pushed: readonly Push<T>[];
}

/** @internal */
export function readCarry<T>(result: Bridge, read: (result: Bridge) => Body<T>): Carry<T> {
  return Object.freeze({
    position: readVec(result),
    crushed: result.list((it) =>
      Object.freeze({ actor: read(it), against: read(it), depth: it.number() }),
    ),
    pushed: result.list((it) =>
      Object.freeze({ actor: read(it), normal: readVec(it), velocity: readVec(it) }),
    ),
  });
}

const STOP = engine.entry("move_and_stop");
const SLIDE = engine.entry("move_and_slide");
const WALK = engine.entry("move_and_walk");
const BOUNCE = engine.entry("move_and_bounce");
const BOUNCE_OPTIONS = ["restitution", "restSpeed"];

/** Begins the arguments of a move, with room for `count` numbers of options from index 5. */
function moveInput<T>(body: Body<T>, delta: unknown, count: number): Float64Array {
  const shift = check.transientVec(delta, "delta");
  const input = inputFor(body, 2 + count);
  input[3] = shift[0];
  input[4] = shift[1];
  return input;
}

/** A shape at a place in a world. One body is one object, and it stands for its shape as placed. */
export class Body<T = unknown> extends Fighter<T> {
  /** Takes it out of its world. Removing it again does nothing. */
  remove(): void {
    if (this.alive) this.table.remove(this);
  }

  /** The other bodies that it overlaps. */
  overlapping(filter?: Filter<T>, ignore?: Bodies<T>): readonly Body<T>[] {
    const encoded = queryFilter(this.table, filter, ignore);
    return engine
      .call("world_overlapping", encoded, this[ENCODE](), this.index)
      .list(this.table.read);
  }

  /** Whether it would be clear of its blockers with `shape`, in its own coordinates. */
  fits(shape: ShapeLike): boolean {
    return this.call("body_fits", shapeArg(shape, "shape")).flag();
  }

  /** What it would hit first if it moved by `delta`. Nothing moves. */
  probe(delta: VecLike): BodyHit<T> | null {
    const result = this.call("body_probe", vec(delta, "delta"));
    return result.flag() ? readHit(result, this.table) : null;
  }

  /** Moves until the first hit. */
  moveAndStop(delta: VecLike): Move<T> {
    moveInput(this, delta, 0);
    return this.#move(STOP);
  }

  /** Moves, and on along the surfaces that it meets: the move of a top-down game. */
  moveAndSlide(delta: VecLike, options?: SlideOptions | number): Move<T> {
    const nudge = finite(check.soleOption(options, "cornerNudge") ?? 0, "cornerNudge");
    moveInput(this, delta, 1)[5] = nudge;
    return this.#move(SLIDE);
  }

  /** The slide of a platformer, which knows floors from walls. */
  moveAndWalk(delta: VecLike, options?: WalkOptions): Move<T> {
    const walk = walkWords(options);
    const input = moveInput(this, delta, walk.length);
    for (let i = 0; i < walk.length; i++) input[5 + i] = walk[i];
    return this.#move(WALK);
  }

  /** Moves, and reflects what is left at each hit. */
  moveAndBounce(delta: VecLike, options?: BounceOptions | number): Move<T> {
    const given = check.optionsOrFirst(options ?? undefined, BOUNCE_OPTIONS);
    const restitution = finite(given.restitution ?? 1, "restitution");
    const restSpeed = finite(given.restSpeed ?? 0, "restSpeed");
    const input = moveInput(this, delta, 2);
    input[5] = restitution;
    input[6] = restSpeed;
    return this.#move(BOUNCE);
  }

  /** Turns by `angle` radians about its position, until the first hit. */
  turnAndStop(angle: number): Turn<T> {
    return this.#turn(angle, false);
  }

  /** Turns, and shifts away from what it meets. It stops only where it has no room. */
  turnAndSlide(angle: number): Turn<T> {
    return this.#turn(angle, true);
  }

  /** Moves a solid, which nothing blocks. It carries its riders, and pushes the actors in its way. */
  moveAndCarry(delta: VecLike, options?: CarryOptions): Carry<T> {
    return readCarry(this.call("move_and_carry", carryWords(delta, options)), this.table.read);
  }

  /** Makes an actor ride a solid that it touches, as in a wall grab, or with `null` stop. */
  ride(solid: Body<T> | null): void {
    const ridden = optional(solid, (it) => this.table.own(it, "solid").handle());
    this.call("body_ride", ridden);
  }

  /** The solid that it rides. */
  get riding(): Body<T> | null {
    return this.call("body_riding").optional(this.table.read);
  }

  /** Makes it follow `parent` at its present offset, along the same swept paths. With `turns` it swings and turns with it too. */
  attach(parent: Body<T>, options?: { readonly turns?: boolean } | boolean): void {
    const turns = check.flag(check.soleOption(options, "turns") ?? false, "turns");
    this.call("body_attach", this.table.own(parent, "parent").handle(), turns);
  }

  detach(): void {
    this.call("body_detach");
  }

  /** The body that it is attached to. */
  get parent(): Body<T> | null {
    return this.call("body_parent").optional(this.table.read);
  }

  /** Makes it and `other` not exist for each other, in moves, pairs, events and strikes. */
  ignore(other: Body<T>, options?: { readonly untilClear?: boolean } | boolean): void {
    const untilClear = check.flag(check.soleOption(options, "untilClear") ?? false, "untilClear");
    this.call("body_ignore", this.table.own(other, "other").handle(), untilClear);
  }

  /** Ends that, and gives whether they ignored each other. */
  unignore(other: Body<T>): boolean {
    return this.call("body_unignore", this.table.own(other, "other").handle()).flag();
  }

  /** The bodies that it ignores. */
  get ignored(): readonly Body<T>[] {
    return this.call("body_ignored").list(this.table.read);
  }

  /** Every cell whose tile `shape` overlaps, row by row, in a body that is a tile map. */
  tilesIn(shape: ShapeLike): readonly CellTile[] {
    return readCells(this.call("body_tiles_in", shapeArg(shape, "shape")), this.table.tiles);
  }

  /** Fills one cell of a body that is a tile map, or with `null` empties it. */
  setTile(cell: VecLike, tile: Tile | null): void {
    this.reshape("body_set_tile", cellEdit(cell, tile));
  }

  /** Clears the pixels under `shape` of a body that is a mask, and gives how many changed. */
  erase(shape: ShapeLike): number {
    return this.reshape("body_paint", shapeArg(shape, "shape"), false).number();
  }

  /** Sets those pixels instead. */
  fill(shape: ShapeLike): number {
    return this.reshape("body_paint", shapeArg(shape, "shape"), true).number();
  }

  /** The bodies that overlap this zone now, on the layers that are watched with its own. */
  inside(): readonly Body<T>[] {
    return this.call("zone_inside").list(this.table.read);
  }

  /** Lets a zone that has fired its `once` fire again. */
  rearm(): void {
    this.call("zone_rearm");
  }

  #turn(angle: unknown, slides: boolean): Turn<T> {
    const result = this.call("body_turn", finite(angle, "angle"), slides);
    return Object.freeze({
      angle: result.number(),
      position: readVec(result),
      remainder: result.number(),
      hits: result.list((it) => readHit(it, this.table)),
      startedInside: result.flag(),
      stuck: result.flag(),
    });
  }

  #move(entry: Entry): Move<T> {
    return new MoveResult<Body<T>>(engine.invoke(entry), this.table);
  }
}
