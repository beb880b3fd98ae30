import type { Bridge } from "../bridge.js";
import { finite, flag, integer, soleOption, text, U32, wrongType } from "../check.js";
import { BoxSet, readBoxSet } from "../combat/box-set.js";
import {
  type Hitbox,
  type HitboxOptions,
  type Hurtbox,
  type HurtboxOptions,
  hitbox,
  hurtbox,
  readHitbox,
  readHurtbox,
} from "../combat/boxes.js";
import { readShape, type Shape, type ShapeLike } from "../shapes/shape.js";
import { optional } from "../words.js";
import { BodyBase } from "./body-base.js";

/** A live box, and its shape as it lies in the world. */
export interface LiveBox<B> {
  readonly box: B;
  readonly shape: Shape;
}

/** As in `wasm/src/engine/fighters.rs`. */
const [FRAME, PAUSED, MIRRORED, INVULNERABLE, GRACE, FINISHED] = [0, 1, 2, 3, 4, 5];

const readText = (result: Bridge): string => result.text();

/** A body's part in combat. Strikes come out of `endFrame`, and each call of that is one tick. */
export abstract class Fighter<T> extends BodyBase<T> {
  #boxSet?: BoxSet | null;

  /** Gives it a box that deals strikes, in place of its own hitbox of that name. */
  setHitbox(box: Hitbox | ShapeLike, options?: HitboxOptions): void {
    this.call("fighter_set_hitbox", hitbox(box, "hitbox", options));
  }

  /** Gives it a box that takes strikes, in place of its own hurtbox of that name. */
  setHurtbox(box: Hurtbox | ShapeLike, options?: HurtboxOptions): void {
    this.call("fighter_set_hurtbox", hurtbox(box, "hurtbox", options));
  }

  /** Takes away its own hitbox of this name, and gives whether there was one. */
  removeHitbox(name = "hit"): boolean {
    return this.call("fighter_remove_hitbox", text(name, "name")).flag();
  }

  removeHurtbox(name = "hurt"): boolean {
    return this.call("fighter_remove_hurtbox", text(name, "name")).flag();
  }

  /** Begins a new attack with a hitbox that goes away after `ticks`, which is 1 unless given. */
  attack(box: Hitbox | ShapeLike, options?: number | (HitboxOptions & { ticks?: number })): void {
    const isNamed = typeof options === "object" && options !== null;
    const { ticks, ...rest } = isNamed ? options : { ticks: options };
    this.call("fighter_attack", hitbox(box, "hitbox", rest), integer(ticks ?? 1, "ticks", U32));
  }

  /** Lets its hitboxes strike again all that they have struck. */
  newAttack(): void {
    this.call("fighter_new_attack");
  }

  get hitboxes(): readonly LiveBox<Hitbox>[] {
    return this.#live("fighter_hitboxes", readHitbox);
  }

  get hurtboxes(): readonly LiveBox<Hurtbox>[] {
    return this.#live("fighter_hurtboxes", readHurtbox);
  }

  /** Its animated boxes, beside its own. Setting them starts their first state. */
  get boxSet(): BoxSet | null {
    this.handle();
    this.#boxSet ??= this.call("fighter_box_set").optional(readBoxSet);
    return this.#boxSet;
  }

  set boxSet(given: BoxSet | null | undefined) {
    const set = given ?? null;
    if (set !== null && !(set instanceof BoxSet)) throw wrongType("boxSet", "a BoxSet", set);
    this.call("fighter_set_box_set", set ? [true, set.id] : false);
    this.#boxSet = set;
  }

  /** Starts a state of its box set, unless it is in that state. */
  play(state: string | { readonly state: string }): void {
    this.call("fighter_play", text(soleOption(state, "state"), "state"), false);
  }

  /** Starts a state from its first frame, as a new attack. */
  replay(state: string | { readonly state: string }): void {
    this.call("fighter_play", text(soleOption(state, "state"), "state"), true);
  }

  /** The state of its box set that it is in. */
  get state(): string | null {
    return this.call("fighter_state").optional(readText);
  }

  /** The frame of that state, from 0. Setting it pauses, for a game that runs its own animations. */
  get frame(): number {
    return this.#number(FRAME);
  }

  set frame(frame: number) {
    this.call("fighter_set_number", FRAME, integer(frame, "frame", U32));
  }

  /** Whether its state does not loop, and the last frame has had all its ticks. */
  get finished(): boolean {
    return this.#number(FINISHED) !== 0;
  }

  /** Whether ticks leave its animation where it is. */
  get paused(): boolean {
    return this.#number(PAUSED) !== 0;
  }

  set paused(paused: boolean) {
    this.call("fighter_set_number", PAUSED, flag(paused, "paused"));
  }

  /** Whether its boxes are mirrored left for right. */
  get mirrored(): boolean {
    return this.#number(MIRRORED) !== 0;
  }

  set mirrored(mirrored: boolean) {
    this.call("fighter_set_number", MIRRORED, flag(mirrored, "mirrored"));
  }

  /** The x about which they are mirrored. With `null` it is the middle of its shape. */
  get mirrorAxis(): number | null {
    return this.call("fighter_mirror_axis").optional((it) => it.number());
  }

  set mirrorAxis(x: number | null) {
    const axis = optional(x, (it) => finite(it, "mirrorAxis"));
    this.call("fighter_set_mirror_axis", axis);
  }

  /** Bodies of one team neither strike nor clash with each other. */
  get team(): string | null {
    return this.call("fighter_team").optional(readText);
  }

  set team(team: string | null) {
    const name = optional(team, (it) => text(it, "team"));
    this.call("fighter_set_team", name);
  }

  /** For how many more ticks nothing strikes it. */
  get invulnerable(): number {
    return this.#number(INVULNERABLE);
  }

  set invulnerable(ticks: number) {
    this.call("fighter_set_number", INVULNERABLE, integer(ticks, "invulnerable", U32));
  }

  /** For how many ticks each strike makes it invulnerable. */
  get grace(): number {
    return this.#number(GRACE);
  }

  set grace(ticks: number) {
    this.call("fighter_set_number", GRACE, integer(ticks, "grace", U32));
  }

  /** @internal */
  override restored(layer: string, data: T): void {
    super.restored(layer, data);
    this.#boxSet = undefined;
  }

  #number(which: number): number {
    return this.call("fighter_number", which).number();
  }

  #live<B>(name: string, read: (result: Bridge) => B): readonly LiveBox<B>[] {
    return this.call(name).list((it) => Object.freeze({ box: read(it), shape: readShape(it) }));
  }
}
