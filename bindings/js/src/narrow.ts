/** Questions about two shapes. */

import type { Bridge } from "./bridge.js";
import * as check from "./check.js";
import { type VecLike, vec } from "./check.js";
import { engine } from "./engine.js";
import { shapeArg } from "./shapes/codec.js";
import type { ShapeLike } from "./shapes/shape.js";
import { readTile, type Tile } from "./shapes/tiles.js";
import { readVec, type Vec2 } from "./vec2.js";
import type { Word } from "./words.js";

/** How two shapes overlap. Moving the first by `normal` times `depth` parts them. */
export interface Contact {
  /** The unit vector from the second shape toward the first. */
  readonly normal: Vec2;
  readonly depth: number;
  /** A point in the overlap. */
  readonly point: Vec2;
}

/** Where a move or a ray first meets something. */
export interface Hit<B = null> {
  /** How much of the move is made before the hit, from 0 to 1. */
  readonly fraction: number;
  /** The unit vector from the thing hit toward the mover. */
  readonly normal: Vec2;
  readonly point: Vec2;
  /** Whether they overlapped before the move. The normal then points the way out. */
  readonly startedInside: boolean;
  /** The body that was hit, in a world. */
  readonly body: B;
  /** The column and row that was hit, in a tile map. */
  readonly cell: Vec2 | null;
  /** The tile that was in that cell. */
  readonly tile: Tile | null;
}

/** The masses of two bodies, which are 1 unless given. One may be `Infinity`. */
export type Masses = readonly [number, number];

export interface ReboundOptions {
  readonly masses?: Masses;
  /** 1, the default, is a perfect bounce, and 0 is none. */
  readonly restitution?: number;
}

/** How the body and the tile of a hit are read. @internal */
export interface HitReader<B> {
  read(result: Bridge): B;
  readTile(result: Bridge): Tile | null;
}

const WITHOUT_WORLD: HitReader<null> = {
  read: () => null,
  readTile: (it) => it.optional(readTile),
};

/** @internal */
export function readHit<B>(result: Bridge, reader: HitReader<B>): Hit<B> {
  return Object.freeze({
    fraction: result.number(),
    normal: readVec(result),
    point: readVec(result),
    startedInside: result.flag(),
    body: reader.read(result),
    cell: result.optional(readVec),
    tile: reader.readTile(result),
  });
}

const readLoneHit = (result: Bridge): Hit | null =>
  result.flag() ? readHit(result, WITHOUT_WORLD) : null;

const readTwo = (result: Bridge): readonly [Vec2, Vec2] =>
  Object.freeze([readVec(result), readVec(result)] as const);

function twoMasses(value: unknown): Word {
  const masses = check.each(value ?? [1, 1], "masses", check.unbounded);
  if (masses.length !== 2) throw check.wrongType("masses", "two numbers", value);
  return masses;
}

/** How two shapes overlap, or `null` if they do not. */
export function contact(a: ShapeLike, b: ShapeLike): Contact | null {
  if (!engine.call("narrow_contact", shapeArg(a, "a"), shapeArg(b, "b")).flag()) return null;
  return Object.freeze({ normal: readVec(engine), depth: engine.number(), point: readVec(engine) });
}

/** The length of the gap between two shapes: 0 when they touch or overlap. */
export function distance(a: ShapeLike, b: ShapeLike): number {
  return engine.call("narrow_distance", shapeArg(a, "a"), shapeArg(b, "b")).number();
}

/** The first hit on `b` as `a` moves by `delta`. A move along or away from a touched face is none. */
export function sweep(a: ShapeLike, delta: VecLike, b: ShapeLike): Hit | null {
  return readLoneHit(
    engine.call("narrow_sweep", shapeArg(a, "a"), vec(delta, "delta"), shapeArg(b, "b")),
  );
}

/** `sweep` with both shapes moving. */
export function sweepBoth(
  a: ShapeLike,
  deltaA: VecLike,
  b: ShapeLike,
  deltaB: VecLike,
): Hit | null {
  const words = [shapeArg(a, "a"), vec(deltaA, "deltaA"), shapeArg(b, "b"), vec(deltaB, "deltaB")];
  return readLoneHit(engine.call("narrow_sweep_both", words));
}

/** The sweep of a point from `origin` to `origin + delta`. */
export function raycast(origin: VecLike, delta: VecLike, b: ShapeLike): Hit | null {
  const words = [vec(origin, "origin"), vec(delta, "delta"), shapeArg(b, "b")];
  return readLoneHit(engine.call("narrow_raycast", words));
}

/** The velocities of two bodies after they collide. `normal` points from `b` toward `a`. */
export function rebound(
  velocityA: VecLike,
  velocityB: VecLike,
  normal: VecLike,
  options?: ReboundOptions | Masses,
  restitution?: number,
): readonly [Vec2, Vec2] {
  const given = check.optionsOrFirst(options, ["masses", "restitution"]);
  const words = [
    vec(velocityA, "velocityA"),
    vec(velocityB, "velocityB"),
    vec(normal, "normal"),
    twoMasses(given.masses),
    check.finite(given.restitution ?? restitution ?? 1, "restitution"),
  ];
  return readTwo(engine.call("narrow_rebound", words));
}

/** The moves that part two shapes, shared so that the lighter moves further. */
export function pushApart(
  a: ShapeLike,
  b: ShapeLike,
  masses?: Masses | { readonly masses?: Masses },
): readonly [Vec2, Vec2] {
  const words = [shapeArg(a, "a"), shapeArg(b, "b"), twoMasses(check.soleOption(masses, "masses"))];
  return readTwo(engine.call("narrow_push_apart", words));
}
