import { optional, type Word } from "../bridge.js";
import * as check from "../check.js";
import { finite, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { readHit } from "../narrow.js";
import { FIGURE, figure, type ShapeLike } from "../shapes/shape.js";
import { cellEdit, type Tile } from "../shapes/tiles.js";
import { Fighter } from "./fighter.js";
import { type BodyHit, type Carry, Move, readCarry } from "./outcomes.js";
import { type Bodies, type Filter, scope } from "./scope.js";

export type { BodyKind } from "./body-base.js";

export interface SlideOptions {
  /** Lets a blocked move shift this far sideways to clear a corner. The default is 0. */
  readonly cornerNudge?: number;
}

export interface WalkOptions {
  /** The direction away from the floor. The default is `[0, -1]`. */
  readonly up?: VecLike;
  /** The steepest surface that is a floor. The default is 45. */
  readonly maxSlopeDegrees?: number;
  /** How far a body that began on a floor follows it down. The default is 0. */
  readonly snapDistance?: number;
  /** The highest ledge that a body on a floor climbs. The default is 0. */
  readonly stepHeight?: number;
  /** Lets a jump shift this far sideways to clear a corner overhead. The default is 0. */
  readonly cornerNudge?: number;
  /** Whether this move ignores one-way solids. */
  readonly dropThrough?: boolean;
}

const WALK_OPTIONS = [
  "up",
  "maxSlopeDegrees",
  "snapDistance",
  "stepHeight",
  "cornerNudge",
  "dropThrough",
];
const UP = [0, -1];

/** A shape at a place in a world. One body is one object, and it stands for its shape as placed. */
export class Body<T = unknown> extends Fighter<T> {
  /** Takes it out of its world. Removing it again does nothing. */
  remove(): void {
    if (this.alive) this.roster.drop(this);
  }

  /** The other bodies that it overlaps. */
  overlapping(filter?: Filter<T>, ignore?: Bodies<T>): readonly Body<T>[] {
    const among = scope(this.roster, filter, ignore);
    return engine
      .call("world_overlapping", among, this[FIGURE](), this.index)
      .list(this.roster.read);
  }

  /** Whether it would be clear of its blockers with `shape`, in its own coordinates. */
  fits(shape: ShapeLike): boolean {
    return this.call("body_fits", figure(shape, "shape")).flag();
  }

  /** What it would hit first if it moved by `delta`. Nothing moves. */
  probe(delta: VecLike): BodyHit<T> | null {
    const answer = this.call("body_probe", vec(delta, "delta"));
    return answer.flag() ? readHit(answer, this.roster.read) : null;
  }

  /** Moves until the first hit. */
  moveAndStop(delta: VecLike): Move<T> {
    return this.#move("move_and_stop", delta);
  }

  /** Moves, and on along the surfaces that it meets: the move of a top-down game. */
  moveAndSlide(delta: VecLike, options?: SlideOptions | number): Move<T> {
    const nudge = finite(check.only(options, "cornerNudge") ?? 0, "cornerNudge");
    return this.#move("move_and_slide", delta, nudge);
  }

  /** The slide of a platformer, which knows floors from walls. */
  moveAndWalk(delta: VecLike, options?: WalkOptions): Move<T> {
    const given = check.loose(options, WALK_OPTIONS);
    return this.#move("move_and_walk", delta, [
      vec(given.up ?? UP, "up"),
      finite(given.maxSlopeDegrees ?? 45, "maxSlopeDegrees"),
      finite(given.snapDistance ?? 0, "snapDistance"),
      finite(given.stepHeight ?? 0, "stepHeight"),
      finite(given.cornerNudge ?? 0, "cornerNudge"),
      check.flag(given.dropThrough ?? false, "dropThrough"),
    ]);
  }

  /** Moves, and reflects what is left at each hit. `restitution` is 1 unless given. */
  moveAndBounce(delta: VecLike, options?: { readonly restitution?: number } | number): Move<T> {
    const restitution = finite(check.only(options, "restitution") ?? 1, "restitution");
    return this.#move("move_and_bounce", delta, restitution);
  }

  /** Moves a solid, which nothing blocks. It carries its riders, and pushes the actors in its way. */
  moveAndCarry(delta: VecLike): Carry<T> {
    return readCarry(this.call("move_and_carry", vec(delta, "delta")), this.roster);
  }

  /** Makes an actor ride a solid that it touches, as in a wall grab, or with `null` stop. */
  ride(solid: Body<T> | null): void {
    const ridden = optional(solid, (it) => this.roster.own(it, "solid").handle());
    this.call("body_ride", ridden);
  }

  /** The solid that it rides. */
  get riding(): Body<T> | null {
    return this.call("body_riding").optional(this.roster.read);
  }

  /** Makes it follow `parent` at its present offset, along the same swept paths. */
  attach(parent: Body<T>): void {
    this.call("body_attach", this.roster.own(parent, "parent").handle());
  }

  detach(): void {
    this.call("body_detach");
  }

  /** The body that it is attached to. */
  get parent(): Body<T> | null {
    return this.call("body_parent").optional(this.roster.read);
  }

  /** Fills one cell of a body that is a tile map, or with `null` empties it. */
  setTile(cell: VecLike, tile: Tile | null): void {
    this.reshape("body_set_tile", cellEdit(cell, tile));
  }

  /** Clears the pixels under `shape` of a body that is a mask, and gives how many changed. */
  erase(shape: ShapeLike): number {
    return this.reshape("body_paint", figure(shape, "shape"), false).number();
  }

  /** Sets those pixels instead. */
  fill(shape: ShapeLike): number {
    return this.reshape("body_paint", figure(shape, "shape"), true).number();
  }

  /** The bodies that overlap this zone now, on the layers that are watched with its own. */
  inside(): readonly Body<T>[] {
    return this.call("zone_inside").list(this.roster.read);
  }

  /** Lets a zone that has fired its `once` fire again. */
  rearm(): void {
    this.call("zone_rearm");
  }

  #move(name: string, delta: unknown, options: Word = []): Move<T> {
    return new Move(this.call(name, vec(delta, "delta"), options), this.roster);
  }
}
