import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { integer, type Threshold, U32 } from "../check.js";
import type { Mask } from "../index.js";
import { type FileParser, load, parse, type ReadLater } from "./files.js";
import { reader, readShapeBytes } from "./reader.js";

export interface SheetOptions {
  /** How far the first frame is from the top and left. */
  readonly margin?: number;
  /** How far frames are apart. */
  readonly spacing?: number;
  readonly threshold?: number;
}

/** A decoded PNG. */
export class Image {
  readonly width: number;
  readonly height: number;
  readonly #id: number;

  /** @internal */
  constructor(result: Bridge) {
    this.width = result.number();
    this.height = result.number();
    this.#id = result.retainFor(this);
    Object.freeze(this);
  }

  /** The pixels whose alpha is above `threshold`, which is 127 unless given. */
  mask(threshold?: Threshold): Mask {
    return readShapeBytes(reader.call("image_mask", this.#id, check.threshold(threshold)));
  }

  /** The pixels of any colour but `key`, which is `[red, green, blue]`. */
  maskWithout(key: Iterable<number>): Mask {
    return readShapeBytes(reader.call("image_mask_without", this.#id, check.color(key, "key")));
  }

  /** The frames of a sprite sheet, row by row. */
  frames(size: check.SizeLike, options?: SheetOptions): readonly Mask[] {
    const { margin, spacing, threshold } = check.options(options, [
      "margin",
      "spacing",
      "threshold",
    ]);
    const words = [
      check.size(size, "size").map((side) => integer(side, "size", U32)),
      integer(margin ?? 0, "margin", U32),
      integer(spacing ?? 0, "spacing", U32),
      check.threshold(threshold),
    ];
    return reader.call("image_frames", this.#id, words).list(readShapeBytes<Mask>);
  }
}

const PARSER: FileParser<Image> = {
  name: "image_read",
  options: [],
  finish: (result) => new Image(result),
};

/** Loads a PNG, as `loadLevel` loads a level. */
export async function loadImage(
  source: string | URL,
  options?: { readonly read?: ReadLater },
): Promise<Image> {
  return load(PARSER, source, check.options(options, ["read"]).read);
}

/** The same at once, for a file in memory. */
export function parseImage(bytes: check.Bytes): Image {
  return parse(PARSER, "", check.bytes(bytes, "bytes"), undefined);
}
