import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { I32, integer, U32 } from "../check.js";
import { engine } from "../engine.js";
import { shapeArg } from "../shapes/codec.js";
import { readShape, type Shape, type ShapeLike } from "../shapes/shape.js";
import { plainData, readValue, type Value } from "../value.js";
import type { Word } from "../words.js";

/** How often an attack strikes one victim: once, once on each hurtbox, or every so many ticks. */
export type Repeat = "once" | "part" | number;

export interface HurtboxOptions {
  /** A body has one box of each name. The default is `"hurt"`, or `"hit"` for a hitbox. */
  readonly name?: string;
  /** Where several boxes connect on one tick, the highest counts. The default is 0. */
  readonly priority?: number;
  /** The game's own data, such as damage. It is copied, so that snapshots can hold it. */
  readonly data?: Value;
}

export interface HitboxOptions extends HurtboxOptions {
  /** The default is `"once"`. */
  readonly repeat?: Repeat;
  /** A fighter's hitboxes of one group are one attack. The default is 0. */
  readonly group?: number;
  /** Whether it clashes with other hitboxes. The default is `true`. */
  readonly clashes?: boolean;
  /** Whether it is also swept from where the hitbox of its name was on the tick before. */
  readonly trail?: boolean;
}

const HURTBOX_OPTIONS = ["name", "priority", "data"];
const HITBOX_OPTIONS = [...HURTBOX_OPTIONS, "repeat", "group", "clashes", "trail"];
const [ONCE, PER_PART] = [-1, -2];

type Given = Partial<Record<keyof HitboxOptions, unknown>>;

function boxFields(shape: Word, given: Given, defaultName: string): Word {
  return [
    shape,
    check.text(given.name ?? defaultName, "name"),
    integer(given.priority ?? 0, "priority", I32),
    plainData(given.data, "data"),
  ];
}

function repeat(value: unknown): number {
  if (value === "once") return ONCE;
  if (value === "part") return PER_PART;
  if (typeof value === "number") return integer(value, "repeat", U32);
  throw check.wrongType("repeat", '"once", "part" or a number of ticks', value);
}

/** A box, or a shape with options. Options that come with a box replace its own. @internal */
export function hurtbox(value: unknown, name: string, options?: unknown): Word {
  const given = check.options(options, HURTBOX_OPTIONS);
  if (!(value instanceof Hurtbox)) return boxFields(shapeArg(value, name), given, "hurt");
  return boxFields(shapeArg(value.shape, name), { ...value, ...given }, "hurt");
}

/** @internal */
export function hitbox(value: unknown, name: string, options?: unknown): Word {
  const isBox = value instanceof Hitbox;
  const given: Given = { ...(isBox && value), ...check.options(options, HITBOX_OPTIONS) };
  return [
    boxFields(shapeArg(isBox ? value.shape : value, name), given, "hit"),
    repeat(given.repeat ?? "once"),
    integer(given.group ?? 0, "group", U32),
    check.flag(given.clashes ?? true, "clashes"),
    check.flag(given.trail ?? false, "trail"),
  ];
}

abstract class Box {
  /** In its body's own coordinates, and not mirrored. */
  declare readonly shape: Shape;
  declare readonly name: string;
  declare readonly priority: number;
  declare readonly data: Value;

  /** Reads the result that the core has just given. */
  constructor() {
    this.shape = readShape(engine);
    this.name = engine.text();
    this.priority = engine.number();
    this.data = readValue(engine);
  }
}

/** A shape that takes strikes. */
export class Hurtbox extends Box {
  constructor(shape: ShapeLike, options?: HurtboxOptions) {
    if ((shape as unknown) !== engine) engine.call("hurtbox_new", hurtbox(shape, "shape", options));
    super();
    Object.freeze(this);
  }
}

/** A shape that deals strikes. */
export class Hitbox extends Box {
  declare readonly repeat: Repeat;
  declare readonly group: number;
  declare readonly clashes: boolean;
  declare readonly trail: boolean;

  constructor(shape: ShapeLike, options?: HitboxOptions) {
    if ((shape as unknown) !== engine) engine.call("hitbox_new", hitbox(shape, "shape", options));
    super();
    const ticks = engine.number();
    this.repeat = ticks === ONCE ? "once" : ticks === PER_PART ? "part" : ticks;
    this.group = engine.number();
    this.clashes = engine.flag();
    this.trail = engine.flag();
    Object.freeze(this);
  }
}

/** @internal */
export const readHitbox = (result: Bridge): Hitbox => new Hitbox(result as never);

/** @internal */
export const readHurtbox = (result: Bridge): Hurtbox => new Hurtbox(result as never);
