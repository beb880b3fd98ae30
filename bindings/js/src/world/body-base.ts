import type { Bridge } from "../bridge.js";
import { finite, flag, text, transientVec, unbounded, type VecLike, vec } from "../check.js";
import { engine } from "../engine.js";
import { CORE_OVERLAPS } from "../plain-shape.js";
import { coreOverlaps, ENCODE, ShapeKind, shapeArg } from "../shapes/codec.js";
import type { Rect } from "../shapes/shape.js";
import { readRect, readShape, type Shape, type ShapeLike } from "../shapes/shape.js";
import { readVec, Vec2 } from "../vec2.js";
import { optional, type Word } from "../words.js";
import { BodyHandle, type BodyKind } from "./body-table.js";
import { type Layers, layerSelection, readLayers, type SOLIDS } from "./layers.js";

const POSITION = engine.entry("body_position");
const teleport = engine.entry("body_teleport").run;

/** A body's properties. */
export abstract class BodyBase<T> extends BodyHandle {
  /** The game's own. A dead body keeps it. */
  declare data: T;
  #layer: string;
  #shape?: Shape;

  /** @internal */
  constructor(table: unknown, index: number, generation: number, kind: BodyKind, layer: string) {
    super(table, index, generation, kind);
    this.data = undefined as T;
    this.#layer = layer;
  }

  /** Whether it is still in its world. A dead body gives its `data` and `layer`, and no more. */
  get alive(): boolean {
    return (this.table.bodies[this.index] as unknown) === this;
  }

  /** The same in every process that made the same calls, for a game to save or send. */
  get id(): bigint {
    return (BigInt(this.generation) << 32n) | BigInt(this.index);
  }

  /** Where its shape's (0, 0) is. Setting it is a teleport: nothing on the way is touched. */
  get position(): Vec2 {
    const { words, at } = this.#locate();
    return new Vec2(words[at], words[at + 1]);
  }

  set position(position: VecLike) {
    const to = transientVec(position, "position");
    this.#teleport(to[0], to[1]);
  }

  /** `position.x`, without making a vector. Setting it is a teleport. */
  get x(): number {
    const { words, at } = this.#locate();
    return words[at];
  }

  set x(x: number) {
    this.#teleport(finite(x, "x"), this.y);
  }

  get y(): number {
    const { words, at } = this.#locate();
    return words[at + 1];
  }

  set y(y: number) {
    this.#teleport(this.x, finite(y, "y"));
  }

  /** Its position in whole pixels, for drawing. It keeps one offset from what it rides or follows. */
  get pixelPosition(): Vec2 {
    return readVec(this.call("body_pixel_position"));
  }

  /** Its turn about its position, in radians. Setting it is a teleport too. */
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
    this.reshape("body_set_shape", shapeArg(shape, "shape"));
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
    return readLayers(this.call("body_blocked_by"));
  }

  set blockedBy(layers: Layers) {
    this.call("body_set_blocked_by", layerSelection(layers, "blockedBy"));
  }

  /** The layers whose actors its own moves push. They also block it. */
  get pushes(): readonly (string | typeof SOLIDS)[] {
    return readLayers(this.call("body_pushes"));
  }

  set pushes(layers: Layers | null) {
    this.call("body_set_pushes", layerSelection(layers ?? [], "pushes"));
  }

  /** Whether its own moves take its riders along. */
  get carries(): boolean {
    return this.call("body_carries").flag();
  }

  set carries(carries: boolean) {
    this.call("body_set_carries", flag(carries, "carries"));
  }

  /** Its share in `separate` is by the inverse of this. The default is 1, and `Infinity` does not move. */
  get mass(): number {
    return this.call("body_mass").number();
  }

  set mass(mass: number) {
    this.call("body_set_mass", unbounded(mass, "mass"));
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

  override toString(): string {
    return `body ${this.index}.${this.generation} on ${JSON.stringify(this.#layer)}`;
  }

  /** @internal */
  get [CORE_OVERLAPS](): typeof coreOverlaps {
    return coreOverlaps;
  }

  /** @internal */
  handle(): Word {
    if (!this.alive) throw deadError(this);
    return [this.table.id, this.index, this.generation];
  }

  /** @internal */
  [ENCODE](): Word {
    return [ShapeKind.body, this.handle()];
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

  #locate(): Bridge {
    inputFor(this, 0);
    return engine.invoke(POSITION);
  }

  #teleport(x: number, y: number): void {
    const { table, index, generation } = this;
    try {
      if (table.bodies[index] === this && teleport(table.id, index, generation, x, y)) return;
    } catch (cause) {
      throw engine.recover("body_teleport", cause);
    }
    // The usual way says why it was refused.
    this.call("body_set_position", x, y);
  }
}

const deadError = (body: unknown) => new RangeError(`${body} is dead: it has been removed`);

/** The arguments of a frequent call: the body's three numbers, and room for `count` more. @internal */
export function inputFor(body: BodyHandle, count: number): Float64Array {
  const { table } = body;
  if (table.bodies[body.index] !== body) throw deadError(body);
  const input = engine.input(3 + count);
  input[0] = table.id;
  input[1] = body.index;
  input[2] = body.generation;
  return input;
}

/** @internal */
export const oneWay = (facing: unknown): Word => optional(facing, (it) => vec(it, "oneWay"));
