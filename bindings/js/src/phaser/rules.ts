/** Colliders and overlaps: pairs of targets, and the bodies that each target names at the moment. */

import { isObject, wrongType } from "../check.js";
import type { Vec2 } from "../index.js";
import type { GameObjectBody } from "./body.js";
import type { GameObject } from "./phaser-types.js";

/** A game object or its body, a group, an array of game objects, or the `layer` of some bodies. */
export type Target =
  | GameObject
  | GameObjectBody
  | { getChildren(): readonly unknown[] }
  | readonly (GameObject | GameObjectBody)[]
  | string;

/** A game object, or for a tilemap layer one of its tiles. Which is known only at run time. */
// biome-ignore lint/suspicious/noExplicitAny: a callback says what it expects.
type Party = any;

/** `normal` points from `b` toward `a`. */
export type CollideCallback = (
  a: Party,
  b: Party,
  contact: { readonly normal: Vec2; readonly point: Vec2 },
) => void;

export type OverlapCallback = (a: Party, b: Party) => void;

/** A collider, an overlap or another callback, which lasts until the scene shuts down. */
export class Listener {
  /** While this is false, it has no effect. */
  active = true;
  /** @internal */
  isDestroyed = false;

  destroy(): void {
    this.isDestroyed = true;
  }

  /** @internal */
  get isOn(): boolean {
    return this.active && !this.isDestroyed;
  }
}

/** The bodies that one target names. A group or an array may change at any time. @internal */
export class Selection {
  readonly target: unknown;
  members = new Set<GameObjectBody>();
  /** What the target held when `members` was made. */
  #items: readonly unknown[] = [];
  readonly #alone: readonly unknown[];

  constructor(target: unknown, name: string) {
    const isOne = isObject(target) && ("gameObject" in target || "scene" in target);
    if (!isOne && !Array.isArray(target) && typeof target !== "string") {
      throw wrongType(name, "a game object, a group, an array or a layer's name", target);
    }
    this.target = target;
    this.#alone = [target];
  }

  /** Whether the target has been destroyed. */
  get isGone(): boolean {
    const target = this.target as Partial<GameObjectBody & GameObject>;
    if (typeof target === "string" || Array.isArray(target)) return false;
    return target.gameObject ? !target.body?.alive : !target.scene;
  }

  get hasChanged(): boolean {
    const items = this.#current();
    if (items.length !== this.#items.length) return true;
    for (let i = 0; i < items.length; i++) if (items[i] !== this.#items[i]) return true;
    return false;
  }

  select(bodies: ReadonlyMap<unknown, GameObjectBody>): void {
    const { target } = this;
    this.#items = [...this.#current()];
    const bodyOf = (item: unknown) =>
      bodies.get(item) ?? bodies.get((item as GameObjectBody)?.gameObject) ?? [];
    this.members = new Set(
      typeof target === "string"
        ? [...bodies.values()].filter((body) => body.given.layer === target)
        : this.#items.flatMap(bodyOf),
    );
  }

  #current(): readonly unknown[] {
    const target = this.target as { getChildren?(): readonly unknown[] };
    if (Array.isArray(target)) return target;
    return target.getChildren && !this.isGone ? target.getChildren() : this.#alone;
  }
}

/** @internal */
export class Rule<Callback> extends Listener {
  /** Whether it was on when the bodies were last given their layers. */
  wasOn = false;

  constructor(
    readonly a: Selection,
    readonly b: Selection,
    readonly callback: Callback | undefined,
  ) {
    super();
  }

  /** 1 if it pairs `first` with `second`, -1 if it does so the other way round, and otherwise 0. */
  order(first: GameObjectBody, second: GameObjectBody): number {
    if (!this.isOn || !first.isLive || !second.isLive) return 0;
    if (this.a.members.has(first) && this.b.members.has(second)) return 1;
    return this.a.members.has(second) && this.b.members.has(first) ? -1 : 0;
  }
}
