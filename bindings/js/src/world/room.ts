/** Levels in a world. Reading them is the job of `carom/levels`. */

import { isObject, text, type VecLike } from "../check.js";
import type { Rect, Shape } from "../shapes/shape.js";
import type { Value, ValueMap } from "../value.js";
import { Vec2 } from "../vec2.js";
import type { Body } from "./body.js";

/** What becomes one body: an editor's object or entity, or cells that belong together. */
export interface LevelObject {
  /** A Tiled object's name, an entity's identifier or an IntGrid value's name. */
  readonly name: string;
  /** A Tiled class, an entity's identifier or an IntGrid value's group. */
  readonly class: string;
  /** A Tiled object's id or an entity's `iid`. */
  readonly id: string;
  readonly tags: readonly string[];
  readonly properties: ValueMap;
  /** The world's layer that its body goes on. */
  readonly layer: string;
  /** The LDtk level or the map that it is in. */
  readonly level: string;
  readonly shape: Shape;
  readonly position: Vec2;
  readonly angle: number;
  readonly bounds: Rect;
  /** The points of a polyline or a polygon, in the level. */
  readonly points: readonly Vec2[];
  readonly solid: boolean;
  readonly oneWay: Vec2 | null;
}

/** A property with its LDtk points moved. They have their place as `x` and `y`, beside their cell. */
function translatedProperty(value: Value, delta: VecLike): Value {
  if (Array.isArray(value)) return Object.freeze(value.map((it) => translatedProperty(it, delta)));
  const isPoint =
    isObject(value) && ["x", "y", "cx", "cy"].every((key) => typeof value[key] === "number");
  return isPoint
    ? Object.freeze({ ...value, ...(Vec2.from(value as never).add(delta) as object) })
    : value;
}

/** @internal */
export function translatedObject(object: LevelObject, delta: VecLike): LevelObject {
  const points = Object.freeze(object.points.map((point) => point.add(delta)));
  const [position, bounds] = [object.position.add(delta), object.bounds.translated(delta)];
  const entries = Object.entries(object.properties).map(([key, it]) => [
    key,
    translatedProperty(it, delta),
  ]);
  const properties = Object.freeze(Object.fromEntries(entries));
  return Object.freeze({ ...object, position, bounds, points, properties });
}

/** The bodies that one level added to a world. */
export class Room<T = unknown> {
  /** Every body that it added, alive or not, in the order of the level's objects. */
  readonly bodies: readonly Body<T>[];
  readonly #objects: Map<Body<T>, LevelObject>;

  /** @internal */
  constructor(objects: Map<Body<T>, LevelObject>) {
    this.bodies = Object.freeze([...objects.keys()]);
    this.#objects = objects;
    Object.freeze(this);
  }

  /** The bodies whose object has this name, class, id or tag. */
  find(name: string): readonly Body<T>[] {
    text(name, "name");
    const isNamed = (it: LevelObject) => [it.name, it.class, it.id, ...it.tags].includes(name);
    const found = [...this.#objects].filter(([, object]) => name !== "" && isNamed(object));
    return Object.freeze(found.map(([body]) => body));
  }

  /** The object that a body was made from, if the body is one of these. */
  object(body: Body<T>): LevelObject | null {
    return this.#objects.get(body) ?? null;
  }

  /** Removes those of its bodies that are still alive. */
  remove(): void {
    for (const body of this.bodies) body.remove();
  }
}
