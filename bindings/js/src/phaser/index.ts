/** A scene plugin for Phaser 3 and 4. */

export type { BodyOptions, GameObjectBody } from "./body.js";
export type { GameObject, Sprite, Tile, TilemapLayer } from "./phaser-types.js";
export { CaromPlugin } from "./plugin.js";
export type { CollideCallback, Listener, OverlapCallback, Target } from "./rules.js";
export type { SpriteOptions } from "./sprite-body.js";
export type { TilemapOptions } from "./tilemap-body.js";
