/** The options of moves. */

import {
  finite,
  flag,
  optionsOrFirst,
  soleOption,
  transientVec,
  type VecLike,
  vec,
} from "../check.js";

export interface SlideOptions {
  /** Lets a blocked move shift this far sideways to clear a corner. The default is 0. */
  readonly cornerNudge?: number;
}

export interface BounceOptions {
  /** 1, the default, is a perfect bounce, and 0 is none. */
  readonly restitution?: number;
  /** A bounce that would leave a surface slower than this slides along it, so a ball comes to rest. */
  readonly restSpeed?: number;
}

/** How far solids turn as they move, in radians, about the first one's position. The default is 0. */
export type CarryOptions = { readonly turn?: number } | number;

/** @internal */
export const carryWords = (delta: unknown, options: unknown): readonly number[] => [
  ...vec(delta, "delta"),
  finite(soleOption(options, "turn") ?? 0, "turn"),
];

export interface WalkOptions {
  /** The direction away from the floor. The default is `[0, -1]`. */
  readonly up?: VecLike;
  /** The steepest surface that is a floor. The default is 45. */
  readonly maxSlopeDegrees?: number;
  /** How far a body that began on a floor follows it down. The default is 0. */
  readonly snapDistance?: number;
  /** The highest ledge that a body on a floor climbs. The default is 0. */
  readonly stepHeight?: number;
  /** Lets a jump shift this far sideways to clear a corner overhead. The default is 0. */
  readonly cornerNudge?: number;
  /** Whether this move ignores one-way solids. */
  readonly dropThrough?: boolean;
  /** Whether the sideways part of the move is its length along the floor, on slopes too. */
  readonly constantSpeed?: boolean;
}

/** @internal */
export const WALK_OPTIONS = [
  "up",
  "maxSlopeDegrees",
  "snapDistance",
  "stepHeight",
  "cornerNudge",
  "dropThrough",
  "constantSpeed",
];

/** Stands for the core's default. */
const UNSET = Number.NaN;
const UNSET_VECTOR = Float64Array.of(UNSET, UNSET);
const DEFAULT_WALK: readonly number[] = [UNSET, UNSET, UNSET, 0, 0, 0, 0, 0];
const walk = [...DEFAULT_WALK];

/** A walk's options as numbers, for a call that is made at once: the next use overwrites them. @internal */
export function walkWords(options: unknown, known = WALK_OPTIONS): readonly number[] {
  if (options === undefined) return DEFAULT_WALK;
  const { up, maxSlopeDegrees, snapDistance, stepHeight, cornerNudge, dropThrough, constantSpeed } =
    optionsOrFirst(options, known);
  const direction = up === undefined || up === null ? UNSET_VECTOR : transientVec(up, "up");
  const hasSlope = maxSlopeDegrees !== undefined && maxSlopeDegrees !== null;
  walk[0] = direction[0];
  walk[1] = direction[1];
  walk[2] = hasSlope ? finite(maxSlopeDegrees, "maxSlopeDegrees") : UNSET;
  walk[3] = finite(snapDistance ?? 0, "snapDistance");
  walk[4] = finite(stepHeight ?? 0, "stepHeight");
  walk[5] = finite(cornerNudge ?? 0, "cornerNudge");
  walk[6] = +flag(dropThrough ?? false, "dropThrough");
  walk[7] = +flag(constantSpeed ?? false, "constantSpeed");
  return walk;
}
