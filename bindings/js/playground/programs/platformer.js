import { Circle, Rect, TileMap, World } from "carom";

const world = new World();
const rows = ["........", ".../####", "########"];
world.addSolid(TileMap.fromRows(rows, 16));
const hero = world.addActor(new Rect(0, 0, 8, 14));
const foe = world.addActor(new Circle(110, 10, 6));
foe.setHurtbox(foe.shape);

// Run up the slope, under gravity.
const velocity = { x: 2, y: 0 };
for (let frame = 0; frame < 45; frame++) {
  velocity.y += 0.5;
  const move = hero.moveAndWalk(velocity);
  move.adjust(velocity, velocity);
}
console.log(hero.y); // 2

hero.attack(new Rect(8, 4, 20, 6), { ticks: 10 });
for (const event of world.endFrame()) {
  if (event.kind === "strike") event.victim.remove();
}
console.log(foe.alive); // false
