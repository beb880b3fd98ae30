// Compiled against the installed package, and never run.

import { type Body, Circle, overlaps, Rect, SOLIDS, World } from "carom";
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
