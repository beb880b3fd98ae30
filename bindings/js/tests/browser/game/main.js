import { overlaps, Rect, World } from "carom";
import { parseLevel } from "carom/levels";

const world = new World();
world.addLevel(parseLevel("floor.csv", "0,0\n1,1\n"));
const hero = world.addActor(new Rect(0, 0, 4, 4));
const { onFloor, position } = hero.moveAndWalk({ x: 2, y: 50 });
document.title = `${onFloor} ${position} ${overlaps(hero, { x: 0, y: 14, radius: 3 })}`;
