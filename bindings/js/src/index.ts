/** 2D collision for games: what touches what, and what happens next. */

export type { Bytes, SizeLike, Threshold, VecLike, Vectors } from "./check.js";
export type { Animation, AnimationLike, Frame, FrameLike } from "./combat/box-set.js";
export { BoxSet } from "./combat/box-set.js";
export type { HitboxOptions, HurtboxOptions, Repeat } from "./combat/boxes.js";
export { Hitbox, Hurtbox } from "./combat/boxes.js";
export { memorySize } from "./engine.js";
export type { Contact, Hit, Masses, ReboundOptions } from "./narrow.js";
export {
  contact,
  distance,
  EPSILON,
  MAX_COORDINATE,
  overlaps,
  pushApart,
  raycast,
  rebound,
  sweep,
  sweepBoth,
} from "./narrow.js";
export { Mask, type Pixels } from "./shapes/mask.js";
export { Polygon } from "./shapes/polygon.js";
export type { Axes, CircleLike, RectLike, ShapeLike } from "./shapes/shape.js";
export { Shape } from "./shapes/shape.js";
export { Boundary, Capsule, Circle, Rect, Segment } from "./shapes/simple.js";
export { Tile, TileMap, type TilePart } from "./shapes/tiles.js";
export type { Value, ValueMap } from "./value.js";
export { Vec2 } from "./vec2.js";
export { Body, type BodyKind, type SlideOptions, type WalkOptions } from "./world/body.js";
export type { DrawOptions, Outline, Pen, Role } from "./world/drawing.js";
export type {
  ClashEvent,
  HitEvent,
  OverlapEvent,
  StrikeEvent,
  WatchOptions,
  WorldEvent,
} from "./world/events.js";
export type { LiveBox } from "./world/fighter.js";
export { type Layers, SOLIDS } from "./world/layers.js";
export type { BodyHit, Carry, Crush, Impact, Move } from "./world/outcomes.js";
export type { LevelObject, Room } from "./world/room.js";
export type { Bodies, Filter, QueryOptions } from "./world/scope.js";
export { Snapshot } from "./world/snapshot.js";
export { type BodyOptions, type NearestOptions, World, type WorldOptions } from "./world/world.js";
