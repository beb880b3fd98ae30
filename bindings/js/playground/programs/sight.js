import { Polygon, Rect, SOLIDS, World } from "carom";

const world = new World();
world.addSolid(new Rect(50, -10, 10, 20));

// The outline of all that the guard sees.
const eye = { x: 0, y: 0 };
const outline = world.visibility(eye, 100, {
  direction: 0,
  fov: Math.PI / 2,
});
const seen = new Polygon(outline);
console.log(seen.contains([80, 0])); // false
console.log(seen.contains([80, 30])); // true

// One line of sight needs only a ray.
const hit = world.raycast(eye, [80, 0], SOLIDS);
console.log(hit?.fraction); // 0.625
