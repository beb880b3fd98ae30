/** The body of a sprite, or of any other game object with a size. */

import { type BodyKind, Circle, Rect, Shape, type ShapeLike, type World } from "../index.js";
import { plainShape } from "../plain-shape.js";
import { type BodyOptions, GameObjectBody } from "./body.js";
import type { Sprite } from "./phaser-types.js";
import { scaled } from "./scaling.js";

export interface SpriteOptions extends BodyOptions {
  /** In the unscaled picture's pixels, from its top left corner. The default is the whole picture. */
  readonly shape?: ShapeLike;
}

/** All that decides a sprite's shape. */
const transformOf = ({
  width,
  height,
  displayOriginX,
  displayOriginY,
  scaleX,
  scaleY,
  flipX,
  flipY,
}: Sprite) => ({ width, height, displayOriginX, displayOriginY, scaleX, scaleY, flipX, flipY });

function toShape(value: unknown): Shape {
  if (value instanceof Shape) return value;
  const [x, y, width, height] = plainShape(value, "shape");
  return height === undefined ? new Circle(x, y, width) : new Rect(x, y, width, height);
}

/** Phaser's shapes whose outlines are not their frames. */
const OUTLINED = ["Triangle", "Polygon", "Star", "Line", "Curve", "IsoBox", "IsoTriangle"];

function wholePicture({ type, width, height }: Sprite): Shape {
  if (type === "Arc" || type === "Ellipse")
    return scaled(new Circle(1, 1, 1), width / 2, height / 2);
  if (OUTLINED.includes(type) || !(width > 0 || height > 0)) {
    throw new RangeError(`this ${type} has no frame to take a shape from: pass a shape`);
  }
  return new Rect(0, 0, width, height);
}

/** A shape in the picture, placed about the sprite's position as the picture is drawn. */
function placed(sprite: Sprite, given: Shape | undefined): Shape {
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0, flipX, flipY } = sprite;
  // A flip mirrors the picture within its frame, or about its pivot if the atlas gave it one.
  const inFrame = !sprite.frame?.customPivot;
  const left = flipX && inFrame ? displayOriginX - width : -displayOriginX;
  const top = flipY && inFrame ? displayOriginY - height : -displayOriginY;
  const shape = (given ?? wholePicture(sprite)).translated([left, top]);
  return scaled(shape, (flipX ? -1 : 1) * sprite.scaleX, (flipY ? -1 : 1) * sprite.scaleY);
}

/** @internal */
export class SpriteBody<S extends Sprite> extends GameObjectBody<S> {
  readonly #shape: Shape | undefined;
  #transform: ReturnType<typeof transformOf>;

  constructor(world: World, kind: BodyKind, sprite: S, options: SpriteOptions) {
    const shape = options.shape === undefined ? undefined : toShape(options.shape);
    super(world, kind, sprite, placed(sprite, shape), options);
    this.#shape = shape;
    this.#transform = transformOf(sprite);
  }

  protected readShape(): boolean {
    const now = this.gameObject;
    const known = this.#transform;
    const isSame =
      now.width === known.width &&
      now.height === known.height &&
      now.displayOriginX === known.displayOriginX &&
      now.displayOriginY === known.displayOriginY &&
      now.scaleX === known.scaleX &&
      now.scaleY === known.scaleY &&
      now.flipX === known.flipX &&
      now.flipY === known.flipY;
    if (isSame) return false;
    const shape = placed(now, this.#shape);
    if (!shape.equals(this.body.shape)) this.body.shape = shape;
    this.#transform = transformOf(now);
    return true;
  }
}
