// Compiled against the installed package, and never run.

import {
  type Body,
  type BodyOptions,
  Circle,
  type LevelObject,
  overlaps,
  Rect,
  type ShapeLike,
  SOLIDS,
  World,
} from "carom";
import { loadLevel } from "carom/levels";

const world = new World<{ health: number }>();
const hero = world.addActor(new Rect(0, 0, 16, 24), {
  data: { health: 3 },
  blockedBy: [SOLIDS, "crate"],
});
hero.position = [1, 2];
hero.shape = { x: 0, y: 0, radius: 4 };
export const floor: Body<{ health: number }> | undefined = hero.moveAndWalk({ x: 2, y: 5 }).floor
  ?.body;
export const meets: boolean = overlaps(hero, new Circle(0, 0, 1));
world.addLevel(await loadLevel("cave.tmx"), { data: () => ({ health: 1 }) });
world.restore(world.snapshot());
world.draw(new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D);
for (const event of world.endFrame()) if (event.kind === "strike") event.victim.data.health -= 1;

// @ts-expect-error A misspelt field.
overlaps(hero, { x: 0, y: 0, width: 1, hight: 1 });
// @ts-expect-error Results are frozen.
hero.position.x = 1;

const move = hero.moveAndWalk([0, 1]);
let velocity = { x: 0, y: 0 };
velocity = move.adjust(velocity);
// @ts-expect-error A result is read-only.
move.adjust(velocity).y += 1;
move.adjust(velocity, velocity).y += 1;
velocity = { ...move.adjust(velocity) };
velocity.y = move.adjust(velocity).y;
({ x: velocity.x, y: velocity.y } = move.adjust(velocity));
export const { x: run, y: fall } = move.adjust(velocity);
hero.x += 1;

// Deprecated, since their `data` is no `T`, but programs for 0.1.0 do all of this.
const wall = world.addSolid(new Rect(0, 0, 9, 9));
wall.data = { health: 9 };
export const walls: Body<{ health: number }>[] = [wall, world.addBoundary(wall, { layer: "edge" })];
world.raycast([0, 0], [1, 0], { ignore: wall });
world.addLevel(await loadLevel("cave.tmx"));
export class Arena<T> extends World<T> {
  override add(shape: ShapeLike, options?: BodyOptions<T>): Body<T> {
    return super.add(shape, options);
  }
}
export const copied: number = { ...move }.hits.length;

// @ts-expect-error Data of another type.
world.add(wall, { data: "wall" });
// @ts-expect-error It may be undefined.
new World<string | undefined>().add(wall).data.length;
new World().addSolid(new Rect(0, 0, 9, 9));
new World().addLevel(await loadLevel("cave.tmx"));
new World<string | undefined>().addSolid(new Rect(0, 0, 9, 9), { layer: "wall" });
new World<string | LevelObject>().addLevel(await loadLevel("cave.tmx"));
export const spawn = <T>(into: World<T>, data: T): Body<T> => into.add([0, 0, 1, 1], { data });
export const anyBody: Body = hero;
