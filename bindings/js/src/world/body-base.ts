import { type Bridge, optional, type Word } from "../bridge.js";
import { finite, flag, text, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import {
  FIGURE,
  figure,
  Kind,
  readRect,
  readShape,
  type Shape,
  type ShapeLike,
} from "../shapes/shape.js";
import type { Rect } from "../shapes/simple.js";
import { readVec, type Vec2 } from "../vec2.js";
import { type Layers, SOLIDS, selection } from "./layers.js";
import type { Roster } from "./roster.js";

/** Queries and events find any body. A solid also blocks moves, and solids carry and push actors. */
export type BodyKind = "plain" | "solid" | "actor";

const teleport = engine.functions.body_teleport;

/** A body's identity and properties. */
export abstract class BodyBase<T> {
  /** A small number that no other living body of the world has, for indexing a game's arrays. */
  declare readonly index: number;
  /** @internal */
  declare readonly generation: number;
  declare readonly kind: BodyKind;
  /** The game's own. A dead body keeps it. */
  declare data: T;
  readonly #roster: Roster<T>;
  #layer: string;
  #shape?: Shape;

  /** @internal */
  constructor(
    roster: Roster<T>,
    index: number,
    generation: number,
    kind: BodyKind,
    layer: string,
    data: T,
  ) {
    this.index = index;
    this.generation = generation;
    this.kind = kind;
    this.data = data;
    this.#roster = roster;
    this.#layer = layer;
  }

  /** Whether it is still in its world. A dead body gives its `data` and `layer`, and no more. */
  get alive(): boolean {
    return (this.#roster.bodies[this.index] as unknown) === this;
  }

  /** The same in every process that made the same calls, for a game to save or send. */
  get id(): bigint {
    return (BigInt(this.generation) << 32n) | BigInt(this.index);
  }

  /** Where its shape's (0, 0) is. Setting it is a teleport: nothing on the way is touched. */
  get position(): Vec2 {
    return readVec(this.call("body_position"));
  }

  set position(position: VecLike) {
    const to = vec(position, "position");
    if (this.alive && teleport(this.#roster.id, this.index, this.generation, to[0], to[1])) return;
    this.call("body_set_position", to);
  }

  /** Its turn about its position, in radians. Turns are not swept. */
  get angle(): number {
    return this.call("body_angle").number();
  }

  set angle(angle: number) {
    this.call("body_set_angle", finite(angle, "angle"));
  }

  /** Its shape, in its own coordinates. */
  get shape(): Shape {
    this.handle();
    this.#shape ??= readShape(this.call("body_shape"));
    return this.#shape;
  }

  set shape(shape: ShapeLike) {
    this.reshape("body_set_shape", figure(shape, "shape"));
  }

  /** Its bounds in the world. */
  get bounds(): Rect {
    return readRect(this.call("body_bounds"));
  }

  get layer(): string {
    return this.#layer;
  }

  set layer(layer: string) {
    this.call("body_set_layer", text(layer, "layer"));
    this.#layer = layer;
  }

  /** What blocks its moves. */
  get blockedBy(): readonly (string | typeof SOLIDS)[] {
    const solids = this.call("body_blocked_by").flag() ? ([SOLIDS] as const) : [];
    return Object.freeze([...solids, ...engine.list((it) => it.text())]);
  }

  set blockedBy(layers: Layers) {
    this.call("body_set_blocked_by", selection(layers, "blockedBy"));
  }

  /** The direction that it faces, in its own coordinates, if it blocks from one side only. */
  get oneWay(): Vec2 | null {
    return this.call("body_one_way").optional(readVec);
  }

  set oneWay(facing: VecLike | null) {
    this.call("body_set_one_way", oneWay(facing));
  }

  /** Nothing finds a disabled body, or is blocked by it. */
  get enabled(): boolean {
    return this.call("body_enabled").flag();
  }

  set enabled(enabled: boolean) {
    this.call("body_set_enabled", flag(enabled, "enabled"));
  }

  toString(): string {
    return `body ${this.index}.${this.generation} on ${JSON.stringify(this.#layer)}`;
  }

  /** @internal */
  get roster(): Roster<T> {
    return this.#roster;
  }

  /** @internal */
  handle(): Word {
    if (!this.alive) throw new RangeError(`${this} is dead: it has been removed`);
    return [this.#roster.id, this.index, this.generation];
  }

  /** @internal */
  [FIGURE](): Word {
    return [Kind.body, this.handle()];
  }

  /** Brings what is kept of it here up to date, after a restore. @internal */
  restored(layer: string, data: T): void {
    this.data = data;
    this.#layer = layer;
    this.#shape = undefined;
  }

  /** @internal */
  call(name: string, ...args: Word[]): Bridge {
    return engine.call(name, this.handle(), args);
  }

  /** A call that changes its shape. @internal */
  reshape(name: string, ...args: Word[]): Bridge {
    this.#shape = undefined;
    return this.call(name, args);
  }
}

/** @internal */
export const oneWay = (facing: unknown): Word => optional(facing, (it) => vec(it, "oneWay"));
