import { Rect, World } from "carom";
import { parseLevel } from "carom/levels";

// For a file: await loadLevel("cave.tmx", { solid })
const grid = `1,0,0,1
1,0,0,1
1,1,1,1`;
const solid = ["tiles/1"];
const level = parseLevel("cave.csv", grid, { solid });

const world = new World();
world.addLevel(level);

const shape = new Rect(0, 0, 8, 12);
const position = world.freeSpot(shape, [12, 4]) ?? [0, 0];
const hero = world.addActor(shape, { position });

const move = hero.moveAndWalk({ x: 0, y: 50 });
console.log(hero.x, hero.y); // 16 20
console.log(move.floor?.body.layer); // tiles
