import { type Vectors, vectors } from "../check.js";
import { engine } from "../engine.js";
import { readVec, type Vec2 } from "../vec2.js";
import type { Word } from "../words.js";
import { ENCODE, ShapeKind } from "./codec.js";
import { readers, Shape } from "./shape.js";
import { ShapeStorage } from "./storage.js";

/** A closed outline and all that is inside it: convex or concave, wound either way. */
export class Polygon extends Shape {
  /** The points, as they were given. */
  declare readonly points: readonly Vec2[];
  /** How far the shape reaches beyond its outline: 0 unless it was inflated. */
  declare readonly radius: number;
  readonly #storage: ShapeStorage;

  constructor(points: Vectors) {
    super();
    this.#storage =
      points instanceof ShapeStorage
        ? points
        : ShapeStorage.of(engine.call("polygon_new", vectors(points, "points")));
    this.points = engine.list(readVec);
    this.radius = engine.number();
    Object.freeze(this);
  }

  /** @internal */
  [ENCODE](): Word {
    return this.#storage.words;
  }
}

readers[ShapeKind.polygon] = (result) => new Polygon(new ShapeStorage(result) as never);
