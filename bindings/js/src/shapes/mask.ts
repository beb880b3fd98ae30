import * as check from "../check.js";
import {
  type Bytes,
  I32,
  integer,
  integerPair,
  type Threshold,
  U32,
  type VecLike,
} from "../check.js";
import { engine } from "../engine.js";
import { readVec, type Vec2 } from "../vec2.js";
import type { Word } from "../words.js";
import { ENCODE, ShapeKind, shapeArg } from "./codec.js";
import type { Polygon } from "./polygon.js";
import type { Rect } from "./shape.js";
import { type Axes, axes, readers, readRect, readShape, Shape, type ShapeLike } from "./shape.js";
import { ShapeStorage } from "./storage.js";

/** A canvas's `ImageData`, or anything like it. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha bytes, row by row. */
  readonly data: Bytes;
}

const frame = (width: unknown, height: unknown): Word => [
  integer(width, "width", U32),
  integer(height, "height", U32),
];

const make = (name: string, ...args: Word[]): Mask => readShape(engine.call(name, args));

/** A picture of set and clear pixels, as a shape. Each set pixel is a unit square. */
export class Mask extends Shape {
  /** The size of the frame of pixels, set or not. */
  declare readonly width: number;
  declare readonly height: number;
  /** Where pixel (0, 0) has its top left corner: (0, 0) unless the mask was moved. */
  declare readonly origin: Vec2;
  /** How many pixels are set. */
  declare readonly count: number;
  /** The radius, in pixels, over which the normals of hits are smoothed. */
  declare readonly smoothing: number;
  readonly #storage: ShapeStorage;

  /** The largest width or height. */
  static readonly MAX_SIDE = 16_384;

  /** A mask with no pixel set. */
  constructor(width: number, height: number) {
    super();
    const first: unknown = width;
    this.#storage =
      first instanceof ShapeStorage
        ? first
        : ShapeStorage.of(engine.call("mask_new", frame(width, height), false));
    this.width = engine.number();
    this.height = engine.number();
    this.origin = readVec(engine);
    this.count = engine.number();
    this.smoothing = engine.number();
    Object.freeze(this);
  }

  static full(width: number, height: number): Mask {
    return make("mask_new", frame(width, height), true);
  }

  /** The pixels whose alpha is above `threshold`, which is 127 unless given. */
  static fromImageData(image: Pixels, threshold?: Threshold): Mask {
    if (!check.isObject(image)) throw check.wrongType("image", "an ImageData", image);
    return Mask.fromRgba(image.width, image.height, image.data, threshold);
  }

  /** The same, from one byte a pixel, row by row. */
  static fromAlpha(width: number, height: number, alpha: Bytes, threshold?: Threshold): Mask {
    const bytes = check.bytes(alpha, "alpha");
    return make("mask_from_alpha", frame(width, height), bytes, check.threshold(threshold));
  }

  /** The same, from four bytes a pixel. */
  static fromRgba(width: number, height: number, rgba: Bytes, threshold?: Threshold): Mask {
    const bytes = check.bytes(rgba, "rgba");
    return make("mask_from_rgba", frame(width, height), bytes, check.threshold(threshold));
  }

  /** The pixels whose colour is not `key`, which is `[red, green, blue]`. */
  static fromColorKey(width: number, height: number, rgba: Bytes, key: Iterable<number>): Mask {
    const bytes = check.bytes(rgba, "rgba");
    return make("mask_from_color_key", frame(width, height), bytes, check.color(key, "key"));
  }

  /** The pixels whose centres are in `shape`. The mask lies where the shape does. */
  static fromShape(shape: ShapeLike): Mask {
    return make("mask_from_shape", shapeArg(shape, "shape"));
  }

  /** Whether a pixel is set. Those outside the frame are clear. */
  get(pixel: VecLike): boolean {
    return engine.call("mask_get", this[ENCODE](), integerPair(pixel, "pixel")).flag();
  }

  /** The mean of the set pixels' centres. */
  get centroid(): Vec2 | null {
    return engine.call("mask_centroid", this[ENCODE]()).optional(readVec);
  }

  /** The groups of pixels that are joined by sides or corners, in reading order. */
  parts(): readonly Mask[] {
    return engine.call("mask_parts", this[ENCODE]()).list(readShape<Mask>);
  }

  convexHull(): Polygon | null {
    return engine.call("mask_convex_hull", this[ENCODE]()).optional(readShape<Polygon>);
  }

  /** The outline of the largest part. It strays by `tolerance` at most, which is 1 unless given. */
  outline(tolerance?: number | { readonly tolerance?: number }): Polygon | null {
    const most = check.finite(check.soleOption(tolerance, "tolerance") ?? 1, "tolerance");
    return engine.call("mask_outline", this[ENCODE](), most).optional(readShape<Polygon>);
  }

  /** The first pixel that `other` overlaps, reading row by row. */
  overlapPoint(other: ShapeLike): Vec2 | null {
    return this.#callWith("mask_overlap_point", other).optional(readVec);
  }

  /** How many of this mask's pixels `other` overlaps. */
  overlapArea(other: ShapeLike): number {
    return this.#callWith("mask_overlap_area", other).number();
  }

  /** The bounds of those pixels. */
  overlapBounds(other: ShapeLike): Rect | null {
    return this.#callWith("mask_overlap_bounds", other).optional(readRect);
  }

  /** This mask with only those pixels. */
  overlapMask(other: ShapeLike): Mask {
    return readShape(this.#callWith("mask_overlap_mask", other));
  }

  withPixel(pixel: VecLike, value = true): Mask {
    const isSet = check.flag(value, "value");
    return make("mask_with_pixel", this[ENCODE](), integerPair(pixel, "pixel"), isSet);
  }

  /** This mask with the normals of hits smoothed, so that a staircase of pixels acts as a slope. */
  withSmoothing(radius: number): Mask {
    return make("mask_with_smoothing", this[ENCODE](), integer(radius, "radius", U32));
  }

  /** This mask without the pixels of `shape`. A body's `erase` edits in place. */
  erased(shape: ShapeLike): Mask {
    return make("mask_painted", this[ENCODE](), shapeArg(shape, "shape"), false);
  }

  /** This mask with the pixels of `shape`, as far as they are inside its frame. */
  filled(shape: ShapeLike): Mask {
    return make("mask_painted", this[ENCODE](), shapeArg(shape, "shape"), true);
  }

  /** This mask mirrored within its frame, as a sprite is. */
  mirrored(x?: Axes | boolean, y?: boolean): Mask {
    return make("mask_mirrored", this[ENCODE](), axes(x, y));
  }

  scaled(factors: number | VecLike): Mask {
    return make("mask_scaled", this[ENCODE](), check.size(factors, "factors"));
  }

  /** A rectangle of this mask's pixels, as a mask that starts at (0, 0). */
  cropped(left: number, top: number, width: number, height: number): Mask {
    const corner = [integer(left, "left", I32), integer(top, "top", I32)];
    return make("mask_cropped", this[ENCODE](), corner, frame(width, height));
  }

  /** The frames of a sprite sheet, row by row. */
  frames(width: number, height: number): readonly Mask[] {
    return engine.call("mask_frames", this[ENCODE](), frame(width, height)).list(readShape<Mask>);
  }

  override rotated(angle: number): Mask {
    return super.rotated(angle) as Mask;
  }

  override inflated(margin: number): Mask {
    return super.inflated(margin) as Mask;
  }

  /** @internal */
  [ENCODE](): Word {
    return this.#storage.words;
  }

  #callWith(name: string, other: unknown): typeof engine {
    return engine.call(name, this[ENCODE](), shapeArg(other, "other"));
  }
}

readers[ShapeKind.mask] = (result) => new Mask(new ShapeStorage(result) as never, 0);
