import * as check from "../check.js";
import type { BodyKind, World, WorldEvent } from "../index.js";
import { BODY_OPTIONS, type GameObjectBody, refuseContained } from "./body.js";
import { callback } from "./contacts.js";
import type { GameObject, Graphics, Scene, Sprite, TilemapLayer } from "./phaser-types.js";
import type { CollideCallback, Listener, OverlapCallback, Target } from "./rules.js";
import { Simulation } from "./simulation.js";
import { SpriteBody, type SpriteOptions } from "./sprite-body.js";
import { TilemapBody, type TilemapOptions } from "./tilemap-body.js";

/** A longer frame slows the game down, so that slow steps cannot make ever more of themselves. */
const LONGEST_FRAME_SECONDS = 0.25;
/** Frame times that add up to a whole step but for rounding make one. */
const ROUNDING = 1e-6;

const defaults = () => ({
  gravity: { x: 0, y: 0 },
  stepsPerSecond: 60,
  interpolates: true,
  paused: false,
  debug: false,
});

/**
 * Moves a scene's game objects through a carom world, at a fixed step. Each start of the scene
 * begins with an empty world and the default settings.
 */
export class CaromPlugin {
  /** For a game's `plugins.scene` list. It makes the plugin `this.carom` in every scene. */
  static readonly config = { key: "CaromPlugin", plugin: CaromPlugin, mapping: "carom" };

  /** In pixels a second squared. */
  declare gravity: { x: number; y: number };
  /** The default is 60. */
  declare stepsPerSecond: number;
  /** Whether game objects are drawn between their last two steps. The default is `true`. */
  declare interpolates: boolean;
  declare paused: boolean;
  /** Whether the bodies are drawn over the scene. */
  declare debug: boolean;
  readonly #scene: Scene;
  #simulation = new Simulation();
  /** The time that has passed and not been simulated, in steps. */
  #backlog = 0;
  #graphics?: Graphics;

  /** Phaser makes one for each scene. */
  constructor(scene: Scene) {
    this.#scene = scene;
    Object.assign(this, defaults());
    const listeners = {
      update: this.#update,
      postupdate: this.#draw,
      shutdown: this.#reset,
      destroy: this.#reset,
    };
    for (const [event, listener] of Object.entries(listeners))
      scene.sys.events.on(event, listener, this);
  }

  /** Phaser calls this on a plugin that is installed while the scene runs. @internal */
  boot(): void {}

  /** The scene's world, for queries, and for bodies without game objects. */
  get world(): World {
    return this.#simulation.world;
  }

  /** Gives a game object a plain body, which blocks and is blocked only through a `collider`. */
  add<S extends Sprite>(sprite: S, options?: SpriteOptions): GameObjectBody<S> {
    return this.#add("plain", sprite, options);
  }

  /** Gives a game object a solid body, which blocks, carries and pushes every actor. */
  addSolid<S extends Sprite>(sprite: S, options?: SpriteOptions): GameObjectBody<S> {
    return this.#add("solid", sprite, options);
  }

  /** Gives a game object a body that walks under gravity, and slides without it. */
  addActor<S extends Sprite>(sprite: S, options?: SpriteOptions): GameObjectBody<S> {
    return this.#add("actor", sprite, options);
  }

  /** Makes a tilemap layer one solid, without seams. It follows `putTileAt` and any other edit. */
  addTilemapLayer<L extends TilemapLayer>(layer: L, options?: TilemapOptions): GameObjectBody<L> {
    this.#checkNew(layer, "layer");
    if (!layer.layer?.data) throw check.wrongType("layer", "a TilemapLayer", layer);
    const given = check.options(options, [...BODY_OPTIONS, "tiles", "sensor"]) as TilemapOptions;
    if (given.tiles !== undefined) callback(given.tiles, "tiles");
    return this.#simulation.add(new TilemapBody(this.world, layer, given));
  }

  /** The body of a game object. */
  bodyOf<G extends GameObject>(gameObject: G): GameObjectBody<G> | null {
    const body = this.#simulation.bodies.get(gameObject);
    return body?.body.alive ? (body as GameObjectBody<G>) : null;
  }

  /** Makes two targets block each other, and calls back in each step in which they do. */
  collider(a: Target, b: Target, onHit?: CollideCallback): Listener {
    return this.#simulation.contacts.addCollider(a, b, onHit);
  }

  /** Calls back in each step in which two targets overlap, however briefly. */
  overlap(a: Target, b: Target, onOverlap: OverlapCallback): Listener {
    return this.#simulation.contacts.addOverlap(a, b, onOverlap);
  }

  /** Calls back before each step, with its length. Logic that runs here is the same on any display. */
  onStep(call: (seconds: number) => void): Listener {
    return this.#simulation.beforeStep.add(callback(call));
  }

  /** Calls back with each of the world's events, such as strikes. The plugin ends its frames. */
  onEvent(call: (event: WorldEvent) => void): Listener {
    return this.#simulation.onEvent.add(callback(call));
  }

  /** Takes one step now, paused or not. */
  step(): void {
    check.vec(this.gravity, "gravity");
    this.#simulation.step(1 / this.#rate(), this.gravity);
  }

  #rate(): number {
    const rate = check.finite(this.stepsPerSecond, "stepsPerSecond");
    if (rate > 0 && rate <= 10_000) return rate;
    throw new RangeError(`stepsPerSecond must be above 0 and at most 10000, but is ${rate}`);
  }

  #add<S extends Sprite>(kind: BodyKind, sprite: S, options: unknown): GameObjectBody<S> {
    this.#checkNew(sprite, "sprite");
    if ("gidMap" in sprite) throw new TypeError("sprite is a TilemapLayer: use addTilemapLayer");
    const given = check.options(options, [...BODY_OPTIONS, "shape"]) as SpriteOptions;
    return this.#simulation.add(new SpriteBody(this.world, kind, sprite, given));
  }

  #checkNew(gameObject: GameObject, name: string): void {
    if (typeof gameObject?.on !== "function" || typeof gameObject.x !== "number") {
      throw check.wrongType(name, "a game object", gameObject);
    }
    if (!gameObject.scene) throw new RangeError(`${name} has been destroyed`);
    if (this.bodyOf(gameObject)) throw new RangeError(`${name} already has a body`);
    refuseContained(gameObject);
  }

  #update(_time: number, milliseconds: number): void {
    if (!this.paused)
      this.#backlog += Math.min(milliseconds / 1000, LONGEST_FRAME_SECONDS) * this.#rate();
    while (this.#backlog > 1 - ROUNDING && !this.paused) {
      this.#backlog -= 1;
      this.step();
    }
    const share = Math.min(Math.max(this.#backlog, 0), 1);
    this.#simulation.show(this.interpolates && !this.paused ? share : 1);
  }

  #draw(): void {
    this.#graphics?.clear();
    const { add, cameras } = this.#scene.sys;
    const [camera, second] = cameras.cameras;
    if (!this.debug || !camera) return;
    this.#graphics ??= add.graphics();
    this.#graphics.setDepth(Number.MAX_SAFE_INTEGER);
    // The view is the last frame's, so it is taken three times as wide and high.
    const { x, y, width, height } = camera.worldView;
    const view =
      second || !width ? undefined : ([x - width, y - height, 3 * width, 3 * height] as const);
    for (const { color, points, closed } of this.world.outlines({ view })) {
      this.#graphics.lineStyle(1 / camera.zoom, Number.parseInt(color.slice(1), 16));
      this.#graphics.strokePoints(points as never, closed);
    }
  }

  #reset(): void {
    this.#simulation.end();
    this.#graphics?.destroy();
    [this.#simulation, this.#graphics, this.#backlog] = [new Simulation(), undefined, 0];
    Object.assign(this, defaults());
  }
}
