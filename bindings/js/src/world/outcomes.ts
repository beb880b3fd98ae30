/** What moves give. */

import { type Bridge, list } from "../bridge.js";
import { type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { type Hit, readHit } from "../narrow.js";
import { readVec, type Vec2 } from "../vec2.js";
import type { Body } from "./body.js";
import type { Roster } from "./roster.js";

/** A hit in a world. */
export type BodyHit<T> = Hit<Body<T>>;

/** What happened in a move. */
export class Move<T = unknown> {
  /** Where the move ended. */
  declare readonly position: Vec2;
  /** What was left of the move when something stopped it. */
  declare readonly remainder: Vec2;
  /** Whether the body began inside a blocker. */
  declare readonly startedInside: boolean;
  /** Whether it found no way out, and so stayed where it was. */
  declare readonly stuck: boolean;
  /** What it met, in order. */
  declare readonly hits: readonly BodyHit<T>[];
  /** The floor that it stands on. */
  declare readonly floor: BodyHit<T> | null;
  /** The last wall that it hit. */
  declare readonly wall: BodyHit<T> | null;
  /** The last ceiling that it hit. */
  declare readonly ceiling: BodyHit<T> | null;
  /** Whether it was not asked to go up, and ended on a floor or wedged between steep slopes. */
  declare readonly onFloor: boolean;
  declare readonly onWall: boolean;
  declare readonly onCeiling: boolean;
  readonly #surfaces: number[] = [];

  /** @internal */
  constructor(answer: Bridge, roster: Roster<T>) {
    const readOne = (it: Bridge) => readHit(it, roster.read);
    this.position = readVec(answer);
    this.remainder = readVec(answer);
    this.startedInside = answer.flag();
    this.stuck = answer.flag();
    this.hits = answer.list(readOne);
    this.floor = answer.optional(readOne);
    this.wall = answer.optional(readOne);
    this.ceiling = answer.optional(readOne);
    this.onFloor = this.floor !== null;
    this.onWall = this.wall !== null;
    this.onCeiling = this.ceiling !== null;
    for (let left = answer.number(); left > 0; left--) this.#surfaces.push(answer.number());
    Object.freeze(this);
  }

  /** What the surfaces leave of `velocity`: clipped, or after a bounce reflected. */
  adjust(velocity: VecLike): Vec2 {
    return readVec(engine.call("move_adjust", list(this.#surfaces), vec(velocity, "velocity")));
  }
}

/** An actor caught between a moving solid and another blocker. */
export interface Crush<T = unknown> {
  readonly actor: Body<T>;
  readonly against: Body<T>;
  /** How far the solid has gone into the actor. */
  readonly depth: number;
}

/** What a solid's move did to the actors about it. */
export interface Carry<T = unknown> {
  readonly position: Vec2;
  readonly crushed: readonly Crush<T>[];
}

/** Two bodies that meet. `a` is moving, and `normal` points from `b` toward it. */
export interface Impact<T = unknown> {
  readonly a: Body<T>;
  readonly b: Body<T>;
  readonly fraction: number;
  readonly normal: Vec2;
  readonly point: Vec2;
}

/** @internal */
export function readCarry<T>(answer: Bridge, { read }: Roster<T>): Carry<T> {
  return Object.freeze({
    position: readVec(answer),
    crushed: answer.list((it) =>
      Object.freeze({ actor: read(it), against: read(it), depth: it.number() }),
    ),
  });
}

/** @internal */
export function readImpact<T>(answer: Bridge, { read }: Roster<T>): Impact<T> {
  return Object.freeze({
    a: read(answer),
    b: read(answer),
    fraction: answer.number(),
    normal: readVec(answer),
    point: readVec(answer),
  });
}
