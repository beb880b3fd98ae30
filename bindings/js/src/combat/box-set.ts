import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { engine } from "../engine.js";
import type { ShapeLike } from "../shapes/shape.js";
import { plainData, readValue, type Value } from "../value.js";
import { list, optional, type Word } from "../words.js";
import { type Hitbox, type Hurtbox, hitbox, hurtbox, readHitbox, readHurtbox } from "./boxes.js";

/** The boxes of one picture of an animation. */
export interface Frame {
  /** How many calls of `endFrame` it lasts. */
  readonly ticks: number;
  readonly hitboxes: readonly Hitbox[];
  readonly hurtboxes: readonly Hurtbox[];
}

/** The frames of one state, such as running or punching. */
export interface Animation {
  readonly name: string;
  readonly frames: readonly Frame[];
  /** Whether it starts again after its last frame. */
  readonly loops: boolean;
  /** The state that follows it. With neither this nor `loops`, it stays on its last frame. */
  readonly next: string | null;
}

export interface FrameLike {
  readonly ticks: number;
  readonly hitboxes?: Iterable<Hitbox | ShapeLike>;
  readonly hurtboxes?: Iterable<Hurtbox | ShapeLike>;
}

export interface AnimationLike {
  readonly name: string;
  readonly frames: Iterable<FrameLike>;
  readonly loops?: boolean;
  readonly next?: string | null;
}

function frame(value: unknown, name: string): Word {
  const { ticks, hitboxes, hurtboxes } = check.options(value, ["ticks", "hitboxes", "hurtboxes"]);
  return [
    check.integer(ticks, `${name}.ticks`, check.U32),
    list(check.each(hitboxes ?? [], `${name}.hitboxes`, hitbox)),
    list(check.each(hurtboxes ?? [], `${name}.hurtboxes`, hurtbox)),
  ];
}

function animation(value: unknown, name: string): Word {
  const given = check.options(value, ["name", "frames", "loops", "next"]);
  const loops = check.flag(given.loops ?? false, `${name}.loops`);
  if (loops && given.next) throw new RangeError(`${name} cannot both loop and have a next state`);
  return [
    check.text(given.name, `${name}.name`),
    list(check.each(given.frames, `${name}.frames`, frame)),
    loops,
    optional(given.next, (next) => check.text(next, `${name}.next`)),
  ];
}

const readFrame = (result: Bridge): Frame =>
  Object.freeze({
    ticks: result.number(),
    hitboxes: result.list(readHitbox),
    hurtboxes: result.list(readHurtbox),
  });

const readAnimation = (result: Bridge): Animation =>
  Object.freeze({
    name: result.text(),
    frames: result.list(readFrame),
    loops: result.flag(),
    next: result.optional((it) => it.text()),
  });

/** A character's boxes for every frame of every state. A fighter begins in the first state. */
export class BoxSet {
  /** @internal */
  readonly id: number;
  #states?: readonly Animation[];

  constructor(states: Iterable<AnimationLike>) {
    if ((states as unknown) !== engine) {
      engine.call("box_set_new", list(check.each(states, "states", animation)));
    }
    this.id = engine.retainFor(this);
    Object.freeze(this);
  }

  /** The set in JSON text from any of carom's languages, or in what `JSON.parse` makes of that. */
  static fromJson(json: string | object): BoxSet {
    let document: unknown = json;
    try {
      if (typeof json === "string") document = JSON.parse(json.replace(/^\uFEFF/, ""));
    } catch (cause) {
      throw new RangeError(`cannot read the box set: ${(cause as Error).message}`, { cause });
    }
    return readBoxSet(engine.call("box_set_from_value", plainData(document, "json")));
  }

  get states(): readonly Animation[] {
    this.#states ??= engine.call("box_set_states", this.id).list(readAnimation);
    return this.#states;
  }

  /** The state of this name, or an error that lists those there are. */
  state(name: string): Animation {
    const index = engine.call("box_set_state", this.id, check.text(name, "name")).number();
    return this.states[index];
  }

  /** This set as versioned JSON text. */
  toJson(): string {
    return JSON.stringify(this, null, 2);
  }

  /** For `JSON.stringify`. */
  toJSON(): Value {
    return readValue(engine.call("box_set_to_value", this.id));
  }
}

/** @internal */
export const readBoxSet = (result: Bridge): BoxSet => new BoxSet(result as never);
