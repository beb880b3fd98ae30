/** What `endFrame` gives. */

import type { Bridge } from "../bridge.js";
import { type Hitbox, type Hurtbox, readHitbox, readHurtbox } from "../combat/boxes.js";
import type { Tile } from "../shapes/tiles.js";
import { readVec, type Vec2 } from "../vec2.js";
import type { Body } from "./body.js";
import type { BodyTable } from "./body-table.js";

export interface WatchOptions {
  /** Events of a higher priority come first. The default is 0. */
  readonly priority?: number;
  /** Whether a move that a body of one layer makes on a body of the other gives a `"hit"`. */
  readonly hits?: boolean;
  /** Whether each body of the second layer fires once, until it is rearmed. */
  readonly once?: boolean;
}

interface AnyEvent<T> {
  /** The body on the watch's first layer. Either body may be dead by now. */
  readonly a: Body<T>;
  readonly b: Body<T>;
  /** The layers that `a` and `b` were on. */
  readonly layers: readonly [string, string];
  /** When in the frame it happened, from 0 to 1. */
  readonly fraction: number;
  readonly priority: number;
}

/** Two bodies began to overlap, or ceased to. Every enter is followed by exactly one exit. */
export interface OverlapEvent<T = unknown> extends AnyEvent<T> {
  readonly kind: "enter" | "exit";
  readonly normal: null;
  readonly point: null;
  readonly cell: null;
  readonly tile: null;
}

interface TouchEvent<T> extends AnyEvent<T> {
  /** The unit vector from `b` toward `a`. */
  readonly normal: Vec2;
  readonly point: Vec2;
  readonly cell: Vec2 | null;
  /** The tile that is in that cell as the frame ends. */
  readonly tile: Tile | null;
}

/** One body blocked the other's move. */
export interface HitEvent<T = unknown> extends TouchEvent<T> {
  readonly kind: "hit";
}

/** A hitbox of `a` met a hurtbox of `b`. */
export interface StrikeEvent<T = unknown> extends TouchEvent<T> {
  readonly kind: "strike";
  readonly attacker: Body<T>;
  readonly victim: Body<T>;
  readonly hitbox: Hitbox;
  readonly hurtbox: Hurtbox;
}

/** A hitbox of each body met the other's. */
export interface ClashEvent<T = unknown> extends TouchEvent<T> {
  readonly kind: "clash";
  readonly hitboxA: Hitbox;
  readonly hitboxB: Hitbox;
}

export type WorldEvent<T = unknown> =
  OverlapEvent<T> | HitEvent<T> | StrikeEvent<T> | ClashEvent<T>;

/** As in `wasm/src/engine/events.rs`. */
const KINDS = ["enter", "exit", "hit", "strike", "clash"] as const;

/** @internal */
export function readEvents<T>(result: Bridge, table: BodyTable<Body<T>>): readonly WorldEvent<T>[] {
  let layers: readonly string[];
  return result.list((it) => {
    const kind = KINDS[it.number()];
    if (it.flag()) layers = Object.freeze([it.text(), it.text()]);
    const event = {
      kind,
      a: table.readMaybeDead(it, layers[0]),
      b: table.readMaybeDead(it, layers[1]),
      layers,
      fraction: it.number(),
      priority: it.number(),
      normal: it.optional(readVec),
      point: it.optional(readVec),
      cell: it.optional(readVec),
      tile: table.readTile(it),
    };
    if (kind === "strike") {
      const boxes = { hitbox: readHitbox(it), hurtbox: readHurtbox(it) };
      Object.assign(event, { attacker: event.a, victim: event.b }, boxes);
    } else if (kind === "clash") {
      Object.assign(event, { hitboxA: readHitbox(it), hitboxB: readHitbox(it) });
    }
    return Object.freeze(event) as WorldEvent<T>;
  });
}
