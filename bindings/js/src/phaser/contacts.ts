/** Keeps a scene's colliders and overlaps, and calls them back. */

import { wrongType } from "../check.js";
import { type Body, type BodyHit, Vec2, type World, type WorldEvent } from "../index.js";
import type { GameObjectBody } from "./body.js";
import { LayerAssigner } from "./layers.js";
import { type CollideCallback, type OverlapCallback, Rule, Selection } from "./rules.js";
import { TilemapBody } from "./tilemap-body.js";

interface Overlap {
  readonly a: GameObjectBody;
  readonly b: GameObjectBody;
  /** Enters less exits. A change of layer gives one of each, in either order. */
  depth: number;
  /** Whether it began in this step, and so counts even if it is over. */
  isNew: boolean;
}

/** @internal */
export function callback<F>(value: F, name = "callback"): F {
  if (typeof value === "function") return value;
  throw wrongType(name, "a function", value);
}

/** @internal */
export class Contacts {
  /** The plugin's body for each of carom's, alive or not. */
  readonly owners = new WeakMap<Body, GameObjectBody>();
  /** Whether bodies have come or gone since the rules were last applied. */
  isStale = false;
  readonly #world: World;
  readonly #assigner = new LayerAssigner();
  readonly #watched = new Set<string>();
  readonly #overlapping = new Map<string, Overlap>();
  #selections = new Map<unknown, Selection>();
  #colliders: Rule<CollideCallback>[] = [];
  #overlaps: Rule<OverlapCallback>[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  addCollider(a: unknown, b: unknown, call?: CollideCallback): Rule<CollideCallback> {
    const rule = new Rule(this.#select(a, "a"), this.#select(b, "b"), call && callback(call));
    this.#colliders.push(rule);
    return rule;
  }

  addOverlap(a: unknown, b: unknown, call: OverlapCallback): Rule<OverlapCallback> {
    const rule = new Rule(this.#select(a, "a"), this.#select(b, "b"), callback(call));
    this.#overlaps.push(rule);
    return rule;
  }

  /** Brings layers and watches up to date, if a rule, a group or the set of bodies has changed. */
  update(bodies: ReadonlyMap<unknown, GameObjectBody>): void {
    for (const rule of this.#colliders) this.isStale ||= rule.isOn !== rule.wasOn;
    for (const rule of this.#overlaps) this.isStale ||= rule.isOn !== rule.wasOn;
    for (const selection of this.#selections.values()) this.isStale ||= selection.hasChanged;
    if (!this.isStale) return;
    const lasts = (rule: Rule<unknown>) => !rule.isDestroyed && !rule.a.isGone && !rule.b.isGone;
    this.#colliders = this.#colliders.filter(lasts);
    this.#overlaps = this.#overlaps.filter(lasts);
    const rules = [...this.#colliders, ...this.#overlaps];
    this.#selections = new Map(rules.flatMap(({ a, b }) => [a, b]).map((it) => [it.target, it]));
    for (const selection of this.#selections.values()) selection.select(bodies);
    this.#assigner.assign(
      [...bodies.values()],
      this.#colliders.filter((rule) => rule.isOn),
    );
    for (const rule of this.#overlaps) this.#watch(rule);
    for (const rule of rules) rule.wasOn = rule.isOn;
    this.isStale = false;
  }

  /** Calls each collider once for each pair of game objects, or of one and a tile, that met. */
  reportHits(movers: Iterable<GameObjectBody>): void {
    let reported: Set<string> | undefined;
    for (const mover of movers) {
      if (!mover.lastMove || !this.hasCallback(mover)) continue;
      for (const hit of mover.lastMove.hits) {
        const other = this.owners.get(hit.body);
        const key = `${pairKey(mover.body, hit.body)} ${hit.cell}`;
        reported ??= new Set();
        if (other && !reported.has(key)) this.#reportHit(mover, other, hit);
        reported.add(key);
      }
    }
  }

  /** Calls each overlap for the pairs that overlap now, or did at any time in the step. */
  reportOverlaps(events: readonly WorldEvent[]): void {
    for (const event of events) {
      const [a, b] = [this.owners.get(event.a), this.owners.get(event.b)];
      if (!a || !b || (event.kind !== "enter" && event.kind !== "exit")) continue;
      const key = pairKey(event.a, event.b);
      const overlap = this.#overlapping.get(key) ?? { a, b, depth: 0, isNew: false };
      overlap.depth += event.kind === "enter" ? 1 : -1;
      overlap.isNew ||= event.kind === "enter";
      this.#overlapping.set(key, overlap);
    }
    for (const [key, overlap] of this.#overlapping) {
      const counts = overlap.isNew || overlap.depth > 0;
      overlap.isNew = false;
      if (overlap.depth <= 0) this.#overlapping.delete(key);
      if (counts) this.#reportOverlap(overlap);
    }
  }

  /** Whether a collider wants to hear of its hits. */
  hasCallback(mover: GameObjectBody): boolean {
    for (const { a, b, callback } of this.#colliders) {
      if (callback && (a.members.has(mover) || b.members.has(mover))) return true;
    }
    return false;
  }

  #reportHit(mover: GameObjectBody, other: GameObjectBody, hit: BodyHit<unknown>): void {
    const { normal, point, cell } = hit;
    const met = other instanceof TilemapBody && cell ? other.tileAt(cell) : other.gameObject;
    for (const rule of this.#colliders) {
      const order = met ? rule.order(mover, other) : 0;
      if (order > 0) rule.callback?.(mover.gameObject, met, { normal, point });
      if (order < 0)
        rule.callback?.(met, mover.gameObject, { normal: new Vec2(0, 0).sub(normal), point });
    }
  }

  #reportOverlap({ a, b }: Overlap): void {
    for (const rule of this.#overlaps) {
      const order = rule.order(a, b);
      if (order === 0) continue;
      // A tilemap layer is met once for each tile.
      const [map, other] = a instanceof TilemapBody ? [a, b] : [b, a];
      const parts = map instanceof TilemapBody ? map.tilesUnder(other) : [map.gameObject];
      for (const part of parts) {
        if (rule.order(a, b) === 0) break;
        if ((map === a) === order > 0) rule.callback?.(part, other.gameObject);
        else rule.callback?.(other.gameObject, part);
      }
    }
  }

  #select(target: unknown, name: string): Selection {
    const selection = this.#selections.get(target) ?? new Selection(target, name);
    this.#selections.set(target, selection);
    return selection;
  }

  #watch({ a, b }: Rule<unknown>): void {
    const layersOf = ({ members }: Selection) =>
      new Set([...members].map(({ body }) => body.layer));
    const seconds = layersOf(b);
    for (const first of layersOf(a)) {
      for (const second of seconds) {
        const key = JSON.stringify([first, second].sort());
        if (!this.#watched.has(key)) this.#world.watch(first, second);
        this.#watched.add(key);
      }
    }
  }
}

function pairKey(a: Body, b: Body): string {
  return a.id < b.id ? `${a.id} ${b.id}` : `${b.id} ${a.id}`;
}
