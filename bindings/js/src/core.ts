/** All of `carom` that needs the WebAssembly module. */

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
  pushApart,
  raycast,
  rebound,
  sweep,
  sweepBoth,
} from "./narrow.js";
export type { CircleLike, RectLike } from "./plain-shape.js";
export { Mask, type Pixels } from "./shapes/mask.js";
export { Polygon } from "./shapes/polygon.js";
export type { Axes, ShapeLike } from "./shapes/shape.js";
export { Rect, Shape } from "./shapes/shape.js";
export { Boundary, Capsule, Circle, Segment } from "./shapes/simple.js";
export { type CellTile, Tile, TileMap, type TileOptions, type TilePart } from "./shapes/tiles.js";
export type { Value, ValueMap } from "./value.js";
export { Vec2 } from "./vec2.js";
export type { Impact, Stop, WalkManyOptions, Walks } from "./world/batches.js";
export type {
  Bodies,
  BodyHit,
  Carry,
  Crush,
  Filter,
  Move,
  Push,
  QueryOptions,
  Turn,
} from "./world/body.js";
export { Body } from "./world/body.js";
export type { BodyKind } from "./world/body-table.js";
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
export type {
  BounceOptions,
  CarryOptions,
  SlideOptions,
  WalkOptions,
} from "./world/move-options.js";
export type {
  CastOptions,
  NearestOptions,
  OccupancyOptions,
  OneWay,
  RaysOptions,
  SweepOptions,
  VisibilityOptions,
} from "./world/queries.js";
export type { LevelObject, Room } from "./world/room.js";
export { Snapshot } from "./world/snapshot.js";
export {
  type AddLevelOptions,
  type BodyOptions,
  World,
  type WorldOptions,
} from "./world/world.js";
