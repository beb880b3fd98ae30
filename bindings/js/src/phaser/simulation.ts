/** One run of a scene: its world and bodies, and the fixed step that moves them. */

import { type Body, World, type WorldEvent } from "../index.js";
import type { GameObjectBody } from "./body.js";
import { Contacts } from "./contacts.js";
import { Movers } from "./movers.js";
import { Listener } from "./rules.js";
import { TilemapBody } from "./tilemap-body.js";

/** @internal */
export class Callbacks<T> {
  readonly #all = new Map<Listener, (value: T) => void>();

  add(call: (value: T) => void): Listener {
    const listener = new Listener();
    this.#all.set(listener, call);
    return listener;
  }

  call(value: T): void {
    for (const [listener, call] of this.#all) {
      if (listener.isDestroyed) this.#all.delete(listener);
      else if (listener.active) call(value);
    }
  }

  clear(): void {
    this.#all.clear();
  }
}

/** @internal */
export class Simulation {
  readonly world = new World();
  /** By game object, in the order in which they move. */
  readonly bodies = new Map<unknown, GameObjectBody>();
  readonly contacts = new Contacts(this.world);
  readonly beforeStep = new Callbacks<number>();
  readonly onEvent = new Callbacks<WorldEvent>();
  readonly #movers = new Movers(this.world, this.contacts);
  readonly #tilemaps = new Set<TilemapBody>();
  /** carom's bodies in the order of `bodies`, and room for their positions. */
  #batch?: { readonly bodies: readonly Body[]; readonly positions: Float64Array };

  add<B extends GameObjectBody>(body: B): B {
    const old = this.bodies.get(body.gameObject);
    if (old) this.#forget(old);
    this.bodies.set(body.gameObject, body);
    this.contacts.owners.set(body.body, body);
    this.contacts.isStale = true;
    this.#batch = undefined;
    if (body instanceof TilemapBody) this.#tilemaps.add(body);
    body.gameObject.on("destroy", body.remove, body);
    return body;
  }

  /** Puts each game object this share of the way through the last step. */
  show(share: number): void {
    for (const body of this.bodies.values()) if (body.body.alive) body.show(share);
  }

  step(seconds: number, gravity: { x: number; y: number }): void {
    const { bodies, contacts } = this;
    this.show(1);
    this.beforeStep.call(seconds);
    for (const body of bodies.values()) {
      body.crushed = false;
      if (body.body.alive) body.read();
      else this.#forget(body);
    }
    contacts.update(bodies);
    for (const map of this.#tilemaps) {
      if (map.isLarge) this.#readTilesNearMovers(map, seconds, gravity);
    }
    // Solids go first, so that their riders walk from where they have been carried.
    for (const body of bodies.values()) {
      if (body.body.kind !== "solid" || !body.isLive) continue;
      body.prepare(seconds, gravity);
      for (const { actor } of body.advance() ?? []) {
        const victim = contacts.owners.get(actor);
        if (victim) victim.crushed = true;
      }
    }
    this.#movers.advance(bodies.values(), seconds, gravity);
    this.#readPositions();
    const events = this.world.endFrame();
    contacts.reportHits(bodies.values());
    contacts.reportOverlaps(events);
    for (const event of events) this.onEvent.call(event);
  }

  /** Ends it, even from inside one of its own callbacks. */
  end(): void {
    for (const body of this.bodies.values()) this.#forget(body);
    this.beforeStep.clear();
    this.onEvent.clear();
  }

  #forget(body: GameObjectBody): void {
    body.remove();
    body.gameObject.off("destroy", body.remove, body);
    this.bodies.delete(body.gameObject);
    this.#tilemaps.delete(body as TilemapBody);
    this.contacts.isStale = true;
    this.#batch = undefined;
  }

  #readPositions(): void {
    this.#batch ??= {
      bodies: Array.from(this.bodies.values(), ({ body }) => body),
      positions: new Float64Array(2 * this.bodies.size),
    };
    const positions = this.world.positions(this.#batch.bodies, this.#batch.positions);
    let at = 0;
    for (const body of this.bodies.values()) body.endStep(positions, 2 * at++);
  }

  #readTilesNearMovers(map: TilemapBody, seconds: number, gravity: { x: number; y: number }): void {
    for (const mover of this.bodies.values()) {
      const reach = mover.body.kind === "solid" ? 0 : mover.reach(seconds, gravity);
      if (reach > 0) map.readAround(mover, reach);
    }
  }
}
