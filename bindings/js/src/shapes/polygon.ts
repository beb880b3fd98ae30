import type { Word } from "../bridge.js";
import { type Vectors, vectors } from "../check.js";
import { engine } from "../engine.js";
import { readVec, type Vec2 } from "../vec2.js";
import { FIGURE, Kind, readers, Shape, Stored } from "./shape.js";

/** A closed outline and all that is inside it: convex or concave, wound either way. */
export class Polygon extends Shape {
  /** The points, as they were given. */
  declare readonly points: readonly Vec2[];
  /** How far the shape reaches beyond its outline: 0 unless it was inflated. */
  declare readonly radius: number;
  readonly #stored: Stored;

  constructor(points: Vectors) {
    super();
    this.#stored =
      points instanceof Stored
        ? points
        : Stored.of(engine.call("polygon_new", vectors(points, "points")));
    this.points = engine.list(readVec);
    this.radius = engine.number();
    Object.freeze(this);
  }

  /** @internal */
  [FIGURE](): Word {
    return this.#stored.words;
  }
}

readers[Kind.polygon] = (answer) => new Polygon(new Stored(answer) as never);
