// How the scenes look.

import { Mask } from "carom";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{ x: number, y: number }} Point */

export const [WIDTH, HEIGHT] = [800, 500];

export const COLORS = {
  blue: "#5cc8ff",
  green: "#6fdc8c",
  gold: "#ffc857",
  red: "#ff6b81",
  violet: "#b794ff",
  wall: "#66769a",
  white: "#eef3fb",
};

/** @param {Context} context */
export function clear(context) {
  context.fillStyle = "#111722";
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = "#222b3d";
  for (let y = 10; y < HEIGHT; y += 20) {
    for (let x = 10; x < WIDTH; x += 20) context.fillRect(x - 0.75, y - 0.75, 1.5, 1.5);
  }
  Object.assign(context, { lineWidth: 2, lineJoin: "round", lineCap: "round" });
  Object.assign(context, { font: "600 14px system-ui, sans-serif", textAlign: "center" });
}

/** @param {Context} context @param {readonly import("carom").Outline[]} outlines @param {string} color */
export function paintOutlines(context, outlines, color, fill = "33") {
  const [areas, lines] = [new Path2D(), new Path2D()];
  for (const { points, closed } of outlines) {
    const path = closed ? areas : lines;
    path.moveTo(points[0].x, points[0].y);
    for (const { x, y } of points.slice(1)) path.lineTo(x, y);
    if (closed) path.closePath();
  }
  Object.assign(context, { fillStyle: color + fill, strokeStyle: color });
  context.fill(areas);
  context.stroke(areas);
  context.stroke(lines);
}

const pixelPaths = new WeakMap();

/** A mask's outline is loose lines, which cannot be filled. @param {Mask} mask */
function pixelsOf(mask) {
  if (!pixelPaths.has(mask)) {
    const path = new Path2D();
    for (let y = 0; y < mask.height; y++) {
      for (let x = 0; x < mask.width; x++) {
        if (mask.get([x, y])) path.rect(mask.origin.x + x, mask.origin.y + y, 1, 1);
      }
    }
    pixelPaths.set(mask, path);
  }
  return pixelPaths.get(mask);
}

/**
 * @param {Context} context @param {import("carom").World} world
 * @param {import("carom").Body} body @param {string} color
 */
export function paintBody(context, world, body, color) {
  const outlines = world.outlines({ bodies: body }).filter(({ role }) => !role.endsWith("box"));
  paintOutlines(context, outlines, color);
  if (body.shape instanceof Mask) {
    context.save();
    context.translate(body.position.x, body.position.y);
    context.rotate(body.angle);
    context.fill(pixelsOf(body.shape));
    context.restore();
  }
}

/** @param {Context} context @param {Point} at @param {number} radius @param {string} color */
export function dot(context, at, radius, color) {
  context.fillStyle = color;
  context.beginPath();
  context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @param {Context} context @param {Point} from @param {Point} to @param {string} color */
export function line(context, from, to, color) {
  context.strokeStyle = color;
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.stroke();
}

/** @param {Context} context @param {import("carom").Vec2} from @param {import("carom").Vec2} delta */
export function arrow(context, from, delta, color = COLORS.gold) {
  const tip = from.add(delta);
  const back = delta.normalized()?.scale(-9);
  if (!back) return;
  line(context, from, tip, color);
  for (const turn of [-0.45, 0.45]) line(context, tip, tip.add(back.rotated(turn)), color);
}
