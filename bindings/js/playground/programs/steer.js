import { Circle, Rect, World } from "carom";

const world = new World();
world.addSolid(new Rect(200, -100, 20, 200));
world.add(new Circle(100, 0, 20), { layer: "target" });
const box = world.addActor(new Rect(-16, -16, 32, 32), {
  layer: "box",
});
world.watch("box", "target");

const seen = [];
for (let frame = 0; frame < 60; frame++) {
  box.moveAndSlide({ x: 4, y: 0.5 });
  for (const { kind } of world.endFrame()) {
    seen.push(kind);
  }
}
console.log(seen.join(", ")); // enter, exit

// It ended flush with the wall, and slid down it.
console.log(box.x, box.y); // 184 30
