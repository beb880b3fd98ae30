/**
 * Moves the bodies that are not solid, in order. Neighbours in that order that walk with the same
 * options go through one `moveAndWalkMany`, which takes a third of the time of a move for each.
 */

import type { World } from "../index.js";
import type { GameObjectBody, Point } from "./body.js";
import type { Contacts } from "./contacts.js";

/** Fewer bodies are faster one by one. */
const SMALLEST_BATCH = 4;

/** @internal */
export class Movers {
  readonly #world: World;
  readonly #contacts: Contacts;
  #numbers = new Float64Array(0);

  constructor(world: World, contacts: Contacts) {
    this.#world = world;
    this.#contacts = contacts;
  }

  advance(bodies: Iterable<GameObjectBody>, seconds: number, gravity: Point): void {
    const batch: GameObjectBody[] = [];
    for (const body of bodies) {
      if (body.body.kind === "solid" || !body.isLive) continue;
      body.prepare(seconds, gravity);
      // A batch gives no hits.
      const canJoin = body.walks && !body.keepsMove && !this.#contacts.hasCallback(body);
      if (batch.length > 0 && !(canJoin && body.walksLike(batch[0]))) this.#walk(batch.splice(0));
      if (canJoin) batch.push(body);
      else body.advance();
    }
    this.#walk(batch);
  }

  #walk(batch: readonly GameObjectBody[]): void {
    const count = batch.length;
    if (count < SMALLEST_BATCH) {
      for (const body of batch) body.advance();
      return;
    }
    if (this.#numbers.length < 4 * count) this.#numbers = new Float64Array(8 * count);
    const deltas = this.#numbers.subarray(0, 2 * count);
    const velocities = this.#numbers.subarray(2 * count, 4 * count);
    for (let i = 0; i < count; i++) {
      const { delta, velocity } = batch[i];
      deltas[2 * i] = delta.x;
      deltas[2 * i + 1] = delta.y;
      velocities[2 * i] = velocity.x;
      velocities[2 * i + 1] = velocity.y;
    }
    const bodies = batch.map(({ body }) => body);
    const walks = this.#world.moveAndWalkMany(bodies, deltas, { ...batch[0].walk, velocities });
    for (let i = 0; i < count; i++) batch[i].walked(walks, velocities, i);
  }
}
