import {
  Circle,
  contact,
  distance,
  Rect,
  sweep,
} from "carom";

const wall = new Rect(100, 0, 20, 100);
const ball = new Circle(50, 50, 10);
console.log(distance(ball, wall)); // 40

// Nothing tunnels, however long the move.
const hit = sweep(ball, { x: 400, y: 0 }, wall);
console.log(hit?.fraction); // 0.1

// Touching is not overlapping.
const touching = ball.translated([40, 0]);
console.log(contact(touching, wall)); // null

// The push that parts them is normal * depth.
const sunk = ball.translated([43, 0]);
const overlap = contact(sunk, wall);
console.log(`${overlap?.normal}`); // (-1, 0)
console.log(overlap?.depth); // 3
