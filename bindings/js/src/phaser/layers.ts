/**
 * Colliders as collision layers.
 *
 * Phaser pairs any two sets of game objects, and carom filters by layer, with one layer a body. So
 * bodies that must block the same targets share a layer, which is named after their own with a
 * number: `"crate#1"`. A body that blocks nothing more than its own layer says stays on that layer.
 */

import { SOLIDS } from "../index.js";
import type { GameObjectBody } from "./body.js";
import type { Rule, Selection } from "./rules.js";

function addTo<K, V>(sets: Map<K, Set<V>>, key: K, value: V): void {
  sets.set(key, (sets.get(key) ?? new Set<V>()).add(value));
}

/** For each body, the selections that it must block though their own `blockedBy` does not say so. */
function extraBlocking(colliders: readonly Rule<unknown>[]) {
  const byBody = new Map<GameObjectBody, Set<Selection>>();
  const byLayer = new Map<unknown, Set<Selection>>();
  for (const { a, b } of colliders) {
    for (const [blockers, movers] of [
      [a, b],
      [b, a],
    ]) {
      const moving = [...movers.members].filter(({ body }) => body.kind !== "solid");
      if (moving.length === 0) continue;
      if (typeof blockers.target === "string") {
        addTo(byLayer, blockers.target, movers);
        continue;
      }
      const solidsBlock = moving.every(({ given }) => given.blockedBy.includes(SOLIDS));
      for (const member of blockers.members) {
        if (!solidsBlock || member.body.kind !== "solid") addTo(byBody, member, movers);
      }
    }
  }
  return { byBody, byLayer };
}

/** Gives each body the layer and the blockers that the colliders call for. @internal */
export class LayerAssigner {
  readonly #assigned = new WeakMap<GameObjectBody, string>();

  assign(bodies: readonly GameObjectBody[], colliders: readonly Rule<unknown>[]): void {
    const { byBody, byLayer } = extraBlocking(colliders);
    const numbers = new Map<Selection, number>();
    for (const { a, b } of colliders)
      for (const it of [a, b]) numbers.set(it, numbers.get(it) ?? numbers.size);

    /** For each given layer, the layers that its bodies are on, by what they block. */
    const variants = new Map<string, Map<string, string>>();
    const blockersOf = new Map<Selection, Set<string>>();
    for (const member of bodies) {
      const own = member.given.layer;
      const blocked = [...(byBody.get(member) ?? [])];
      const key = blocked
        .map((it) => numbers.get(it))
        .sort()
        .join();
      const known = variants.get(own) ?? new Map([["", own]]);
      const layer = known.get(key) ?? `${own}#${known.size}`;
      variants.set(own, known.set(key, layer));
      if (member.body.layer !== layer) member.body.layer = layer;
      for (const it of [...blocked, ...(byLayer.get(own) ?? [])]) addTo(blockersOf, it, layer);
    }

    const added = new Map<GameObjectBody, Set<string>>();
    for (const [{ members }, layers] of blockersOf) {
      for (const member of members) for (const layer of layers) addTo(added, member, layer);
    }
    for (const member of bodies) {
      const { blockedBy } = member.given;
      const named = blockedBy.flatMap((it) =>
        it === SOLIDS ? [] : [...(variants.get(it)?.values() ?? [])],
      );
      const extra = [...named, ...(added.get(member) ?? [])];
      const key = extra.join("\n");
      if (member.body.kind === "solid" || key === (this.#assigned.get(member) ?? "")) continue;
      member.body.blockedBy = [...blockedBy, ...extra];
      this.#assigned.set(member, key);
    }
  }
}
