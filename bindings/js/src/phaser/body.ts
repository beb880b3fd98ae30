/** A body that follows a game object, and moves it. */

import * as check from "../check.js";
import {
  type Body,
  type BodyKind,
  type Layers,
  type Move,
  type Rect,
  type Shape,
  SOLIDS,
  type VecLike,
  type WalkOptions,
  type Walks,
  type World,
} from "../index.js";
import { WALK_OPTIONS } from "../world/move-options.js";
import type { GameObject } from "./phaser-types.js";

export interface BodyOptions {
  /** A name by which `collider` and `overlap` can pick it. The default is `"default"`. */
  readonly layer?: string;
  /** What blocks it besides its colliders: `SOLIDS` for an actor, and otherwise nothing. */
  readonly blockedBy?: Layers;
  /** Makes it block from one side only: `[0, -1]` for a platform. */
  readonly oneWay?: VecLike | null;
  /** In pixels a second. */
  readonly velocity?: VecLike;
  /** Its share of the scene's gravity: 1 for an actor, and otherwise 0. */
  readonly gravityScale?: number;
  /** The options of an actor's `moveAndWalk`, which it uses when it has these or gravity. */
  readonly walk?: WalkOptions;
  /** Makes it bounce, with this restitution. */
  readonly bounce?: number;
  /** Whether it turns with its game object. The default is `true`. */
  readonly rotates?: boolean;
  /** Whether a solid is moved or turned by a tween or a path. It then carries and pushes, and never jumps. */
  readonly tweened?: boolean;
  /** Whether it keeps its last `move`, with the hits. A walker without this is faster. */
  readonly keepsMove?: boolean;
}

/** @internal */
export const BODY_OPTIONS = [
  "layer",
  "blockedBy",
  "oneWay",
  "velocity",
  "gravityScale",
  "walk",
  "bounce",
  "rotates",
  "tweened",
  "keepsMove",
];

export type Point = { x: number; y: number };

/** Phaser wraps its angles, so a turn is taken the shorter way round. */
const shorterTurn = (from: number, to: number): number =>
  to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));

/** What the plugin keeps for one game object. It goes when the game object is destroyed. */
export abstract class GameObjectBody<G extends GameObject = GameObject> {
  readonly gameObject: G;
  /** carom's own body, whose `data` is the game object. */
  readonly body: Body;
  /** In pixels a second. Each step adds gravity to it, and takes away what surfaces stop. */
  velocity: Point;
  gravityScale: number;
  /** The restitution of its bounces, or `null` if it makes none. */
  bounce: number | null;
  /** Whether its walks ignore one-way solids. */
  dropThrough = false;
  /** Whether a solid crushed it in the last step. */
  crushed = false;
  /** Its move in the last step, if it made one outside a batch. @internal */
  lastMove: Move | null = null;
  /** @internal */
  readonly keepsMove: boolean;
  /** The move that `prepare` chose, and whether it is a walk. @internal */
  readonly delta: Point = { x: 0, y: 0 };
  /** @internal */
  walks = false;
  /** The layer and the blockers that it was given. Colliders add to them. @internal */
  readonly given: {
    readonly layer: string;
    readonly blockedBy: readonly (string | typeof SOLIDS)[];
  };
  /** @internal */
  readonly walk: { -readonly [Key in keyof WalkOptions]: WalkOptions[Key] };
  readonly #alwaysWalks: boolean;
  readonly #rotates: boolean;
  readonly #isTweened: boolean;
  /** Against gravity, unless the walk's options say otherwise. */
  readonly #up: Point = { x: 0, y: -1 };
  /** Where the last step began and ended. */
  readonly #previous: Point;
  /** @internal */
  readonly current: Point;
  /** Where the plugin last put the game object. If it is elsewhere, the game has moved it. */
  readonly #shown: Point;
  #rotation: number;
  #isActive: boolean;
  #extent?: Rect;
  #onFloor = false;
  #onWall = false;
  #onCeiling = false;

  /** @internal */
  constructor(world: World, kind: BodyKind, gameObject: G, shape: Shape, options: BodyOptions) {
    const { x, y, active } = gameObject;
    const [speedX, speedY] = check.vec(options.velocity ?? [0, 0], "velocity");
    const isActor = kind === "actor";
    this.gameObject = gameObject;
    this.velocity = { x: speedX, y: speedY };
    this.gravityScale = check.finite(options.gravityScale ?? Number(isActor), "gravityScale");
    this.bounce = options.bounce === undefined ? null : check.finite(options.bounce, "bounce");
    this.walk = { up: this.#up, ...check.options(options.walk, WALK_OPTIONS) };
    this.keepsMove = check.flag(options.keepsMove ?? false, "keepsMove");
    this.dropThrough = options.walk?.dropThrough ?? false;
    this.#alwaysWalks = options.walk !== undefined;
    this.#rotates = check.flag(options.rotates ?? true, "rotates");
    this.#isTweened = check.flag(options.tweened ?? false, "tweened");
    if (this.#isTweened && kind !== "solid") throw new RangeError("only a solid can be tweened");
    [this.#previous, this.current, this.#shown] = [
      { x, y },
      { x, y },
      { x, y },
    ];
    this.#rotation = this.#rotates ? gameObject.rotation : 0;
    this.#isActive = active;
    this.body = world[({ plain: "add", solid: "addSolid", actor: "addActor" } as const)[kind]](
      shape,
      {
        position: { x, y },
        angle: this.#rotation,
        layer: options.layer,
        blockedBy: options.blockedBy ?? (isActor ? SOLIDS : []),
        oneWay: options.oneWay,
        enabled: active,
        data: gameObject,
      },
    );
    this.given = { layer: this.body.layer, blockedBy: this.body.blockedBy };
  }

  get onFloor(): boolean {
    return this.#onFloor;
  }

  get onWall(): boolean {
    return this.#onWall;
  }

  get onCeiling(): boolean {
    return this.#onCeiling;
  }

  /** Its move in the last step, if it made one. This needs the option `keepsMove`. */
  get move(): Move | null {
    if (this.keepsMove) return this.lastMove;
    throw new TypeError("only a body that was added with { keepsMove: true } has a move");
  }

  /** Takes the body away, and leaves the game object. */
  remove(): void {
    this.body.remove();
  }

  /** Takes up at once what the game has changed in the game object. Each step does this too. */
  refresh(): void {
    if (this.body.alive) this.read(true);
  }

  /** Whether it takes part in a step. @internal */
  get isLive(): boolean {
    return this.#isActive && this.body.alive;
  }

  /** From where the last step ended to where it began. @internal */
  get wayBack(): Point {
    return { x: this.#previous.x - this.current.x, y: this.#previous.y - this.current.y };
  }

  /** Its bounds about its position. @internal */
  get extent(): Rect {
    this.#extent ??= this.body.bounds.translated([-this.body.x, -this.body.y]);
    return this.#extent;
  }

  /** How far from where it is its next move may meet something. @internal */
  reach(seconds: number, gravity: Point): number {
    const { velocity, gravityScale } = this;
    const pull = (Math.abs(gravity.x) + Math.abs(gravity.y)) * Math.abs(gravityScale) * seconds;
    const speed = Math.abs(velocity.x) + Math.abs(velocity.y) + pull;
    if (speed === 0 && this.body.kind === "plain") return 0;
    const { snapDistance = 0, stepHeight = 0, cornerNudge = 0 } = this.walk;
    return speed * seconds + snapDistance + stepHeight + cornerNudge + 1;
  }

  /** Gives the body a new shape if the game object calls for one, and says whether it did. @internal */
  protected abstract readShape(inFull: boolean): boolean;

  /** Copies the game's changes from the game object to the body. @internal */
  read(inFull = false): void {
    const { gameObject, body } = this;
    refuseContained(gameObject);
    if (this.readShape(inFull)) this.#extent = undefined;
    if (gameObject.active !== this.#isActive) {
      body.enabled = gameObject.active;
      this.#isActive = gameObject.active;
      this.#note(null);
    }
    if (this.#rotates && !this.#isTweened && gameObject.rotation !== this.#rotation) {
      body.angle = gameObject.rotation;
      this.#extent = undefined;
      this.#rotation = gameObject.rotation;
    }
    this.#readPosition();
  }

  /** Adds gravity, and chooses the step's move. @internal */
  prepare(seconds: number, gravity: Point): void {
    const { body, velocity, gravityScale, gameObject, delta } = this;
    velocity.x += gravity.x * gravityScale * seconds;
    velocity.y += gravity.y * gravityScale * seconds;
    check.transientVec(velocity, "velocity");
    delta.x = this.#isTweened ? gameObject.x - body.x : velocity.x * seconds;
    delta.y = this.#isTweened ? gameObject.y - body.y : velocity.y * seconds;
    this.#note(null);
    const hasGravity = gravityScale !== 0 && (gravity.x !== 0 || gravity.y !== 0);
    this.walks = body.kind === "actor" && this.bounce === null && (hasGravity || this.#alwaysWalks);
    if (!this.walks) return;
    this.walk.dropThrough = this.dropThrough;
    if (!hasGravity) return;
    const scale = -Math.sign(gravityScale) / Math.max(Math.abs(gravity.x), Math.abs(gravity.y));
    this.#up.x = gravity.x * scale + 0;
    this.#up.y = gravity.y * scale + 0;
  }

  /** Makes that move, and gives the actors that this crushed. @internal */
  advance(): readonly { readonly actor: Body }[] | undefined {
    const { body, velocity, gameObject, delta } = this;
    const turn =
      this.#isTweened && this.#rotates ? shorterTurn(this.#rotation, gameObject.rotation) : 0;
    if (body.kind !== "actor" && delta.x === 0 && delta.y === 0 && turn === 0) return undefined;
    if (turn !== 0) this.#rotation = gameObject.rotation;
    if (body.kind === "solid") return body.moveAndCarry(delta, turn).crushed;
    let move: Move;
    if (this.walks) move = body.moveAndWalk(delta, this.walk);
    else if (this.bounce !== null) move = body.moveAndBounce(delta, this.bounce);
    else move = body.kind === "plain" ? body.moveAndStop(delta) : body.moveAndSlide(delta);
    move.adjust(velocity, velocity);
    this.#note(move);
    return undefined;
  }

  /** Whether its walk has the options of `other`'s. @internal */
  walksLike(other: GameObjectBody): boolean {
    const a = this.walk;
    const b = other.walk;
    const followGravity = a.up === this.#up && b.up === other.#up;
    return (
      (followGravity ? this.#up.x === other.#up.x && this.#up.y === other.#up.y : a.up === b.up) &&
      a.maxSlopeDegrees === b.maxSlopeDegrees &&
      a.snapDistance === b.snapDistance &&
      a.stepHeight === b.stepHeight &&
      a.cornerNudge === b.cornerNudge &&
      a.dropThrough === b.dropThrough &&
      a.constantSpeed === b.constantSpeed
    );
  }

  /** Takes its result from a batch, in place of `advance`. @internal */
  walked(walks: Walks, velocities: Float64Array, index: number): void {
    this.#onFloor = walks.onFloor[index] === 1;
    this.#onWall = walks.onWall[index] === 1;
    this.#onCeiling = walks.onCeiling[index] === 1;
    this.velocity.x = velocities[2 * index];
    this.velocity.y = velocities[2 * index + 1];
  }

  /** Notes where a step has left the body, and puts the game object there. @internal */
  endStep(positions: Float64Array, at: number): void {
    this.#previous.x = this.current.x;
    this.#previous.y = this.current.y;
    this.current.x = positions[at];
    this.current.y = positions[at + 1];
    this.#write(1);
  }

  /** Puts the game object this share of the way through the last step. @internal */
  show(share: number): void {
    this.#readPosition();
    this.#write(share);
  }

  #note(move: Move | null): void {
    this.lastMove = move;
    this.#onFloor = move?.onFloor ?? false;
    this.#onWall = move?.onWall ?? false;
    this.#onCeiling = move?.onCeiling ?? false;
  }

  #write(share: number): void {
    if (this.#isTweened) return;
    const { gameObject } = this;
    const from = this.#previous;
    const to = this.current;
    this.#shown.x = to.x + (from.x - to.x) * (1 - share);
    this.#shown.y = to.y + (from.y - to.y) * (1 - share);
    if (gameObject.x !== this.#shown.x) gameObject.x = this.#shown.x;
    if (gameObject.y !== this.#shown.y) gameObject.y = this.#shown.y;
  }

  /** A coordinate that the game has set is a teleport, which is not interpolated. */
  #readPosition(): void {
    if (this.#isTweened) return;
    const { x, y } = this.gameObject;
    if (x !== this.#shown.x) this.body.x = this.#previous.x = this.current.x = this.#shown.x = x;
    if (y !== this.#shown.y) this.body.y = this.#previous.y = this.current.y = this.#shown.y = y;
  }
}

/** @internal */
export function refuseContained(gameObject: GameObject): void {
  if (!gameObject.parentContainer) return;
  throw new RangeError(
    `this ${gameObject.type} is in a container, so its x and y are not the scene's: ` +
      "give the body to the container",
  );
}
