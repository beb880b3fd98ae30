import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { integer, type Threshold, U32, type VecLike } from "../check.js";
import { BoxSet, type Mask, type Shape, type Vec2 } from "../index.js";
import { readValue, type ValueMap } from "../value.js";
import { list } from "../words.js";
import { type Content, type FileParser, load, parse, type Read, type ReadLater } from "./files.js";
import { reader, readShapeBytes, readVec, readWarning, type Warning } from "./reader.js";

/** As in `wasm/src/levels/sprite.rs`. */
const ROLES = ["hitbox", "hurtbox", "other"] as const;

/** What a slice or a layer is for. */
export type BoxRole = (typeof ROLES)[number];

export interface SpriteOptions {
  /** What each slice, layer or group is for, whatever its name suggests. */
  readonly roles?: Readonly<Record<string, BoxRole>>;
}

/** A slice on one frame, or one patch of pixels on a layer of boxes. */
export interface SpriteBox {
  readonly name: string;
  readonly role: BoxRole;
  readonly shape: Shape;
  readonly pivot: Vec2 | null;
  /** A slice's user data. */
  readonly text: string;
}

/** The frames of a tag, in the order in which they play. */
export interface SpriteAnimation {
  readonly name: string;
  readonly frames: readonly { readonly frame: number; readonly milliseconds: number }[];
  readonly loops: boolean;
}

/** An Aseprite file, or its JSON export. Frames count from 0. */
export class Sprite {
  readonly width: number;
  readonly height: number;
  readonly frameCount: number;
  readonly warnings: readonly Warning[];
  readonly #id: number;

  /** @internal */
  constructor(result: Bridge) {
    this.width = result.number();
    this.height = result.number();
    this.frameCount = result.number();
    this.warnings = result.list(readWarning);
    this.#id = result.retainFor(this);
    Object.freeze(this);
  }

  /** The pixels of a frame's picture. Hidden layers and layers of boxes are no part of it. */
  mask(frame = 0, threshold?: Threshold): Mask {
    const words = [false, integer(frame, "frame", U32), check.threshold(threshold)];
    return readShapeBytes(reader.call("sprite_mask", this.#id, words));
  }

  /** The same for one layer or group, hidden or not. */
  layerMask(layer: string, frame = 0, threshold?: Threshold): Mask {
    const words = [
      check.text(layer, "layer"),
      integer(frame, "frame", U32),
      check.threshold(threshold),
    ];
    return readShapeBytes(reader.call("sprite_mask", this.#id, true, words));
  }

  /** The boxes on a frame. */
  boxes(frame: number): readonly SpriteBox[] {
    return reader.call("sprite_boxes", this.#id, integer(frame, "frame", U32)).list((it) =>
      Object.freeze({
        name: it.text(),
        role: ROLES[it.number()],
        shape: readShapeBytes(it),
        pivot: it.optional(readVec),
        text: it.text(),
      }),
    );
  }

  /** One for each tag. Without tags, all frames loop under the name `"default"`. */
  animations(): readonly SpriteAnimation[] {
    const readFrame = (it: Bridge) =>
      Object.freeze({ frame: it.number(), milliseconds: it.number() });
    return reader
      .call("sprite_animations", this.#id)
      .list((it) =>
        Object.freeze({ name: it.text(), frames: it.list(readFrame), loops: it.flag() }),
      );
  }

  /** Its boxes for combat. The defaults are 60 ticks a second, and the top left corner as (0, 0). */
  boxSet(options?: { readonly ticksPerSecond?: number; readonly origin?: VecLike }): BoxSet {
    const { ticksPerSecond, origin } = check.optionsOrFirst(options, ["ticksPerSecond", "origin"]);
    const rate = check.finite(ticksPerSecond ?? 60, "ticksPerSecond");
    reader.call("sprite_box_set", this.#id, rate, check.vec(origin ?? [0, 0], "origin"));
    return BoxSet.fromJson(readValue(reader) as ValueMap);
  }
}

function parser(given: unknown): FileParser<Sprite> {
  const roles = check.options(given, ["roles", "read"]).roles ?? {};
  if (!check.isObject(roles)) throw check.wrongType("roles", "an object", roles);
  const words = Object.entries(roles).map(([name, role]) => {
    if (ROLES.includes(role as BoxRole)) return [name, ROLES.indexOf(role as BoxRole)];
    throw check.wrongType(`roles.${name}`, '"hitbox", "hurtbox" or "other"', role);
  });
  return { name: "sprite_read", options: list(words), finish: (result) => new Sprite(result) };
}

/** Loads an Aseprite file, or a JSON export with its sheet, as `loadLevel` loads a level. */
export async function loadSprite(
  source: string | URL,
  options?: SpriteOptions & { readonly read?: ReadLater },
): Promise<Sprite> {
  return load(parser(options), source, options?.read);
}

/** The same at once, for a file in memory. */
export function parseSprite(
  name: string,
  content: Content,
  options?: SpriteOptions & { readonly read?: Read },
): Sprite {
  return parse(parser(options), name, content, options?.read);
}
