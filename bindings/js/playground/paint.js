// How the scenes look.

import { Mask, World } from "carom";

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
  solid: "#b4c2e0",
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

/** @param {Context} context @param {readonly { points: readonly Point[], closed: boolean }[]} outlines @param {string} color */
export function paintOutlines(context, outlines, color, fill = "33") {
  const [areas, lines] = [new Path2D(), new Path2D()];
  for (const { points, closed } of outlines) {
    if (points.length === 0) continue;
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

const maskPaths = new WeakMap();

/** A mask's pixels, as one rect for each run of a row, and its outline. @param {Mask} mask */
function pathsOf(mask) {
  if (!maskPaths.has(mask)) {
    const [area, edges] = [new Path2D(), new Path2D()];
    for (let y = 0; y < mask.height; y++) {
      for (let x = 0, from = 0; x <= mask.width; x++) {
        if (mask.get([x, y])) continue;
        if (x > from) area.rect(mask.origin.x + from, mask.origin.y + y, x - from, 1);
        from = x + 1;
      }
    }
    for (const { points } of new World().outlines({ shapes: [mask] })) {
      for (const [i, { x, y }] of points.entries()) edges[i === 0 ? "moveTo" : "lineTo"](x, y);
    }
    maskPaths.set(mask, { area, edges });
  }
  return maskPaths.get(mask);
}

/**
 * @param {Context} context @param {import("carom").World} world
 * @param {import("carom").Body} body @param {string} color
 */
export function paintBody(context, world, body, color, fill = "33") {
  if (body.shape instanceof Mask) {
    const { area, edges } = pathsOf(body.shape);
    context.save();
    context.translate(body.x, body.y);
    context.rotate(body.angle);
    Object.assign(context, {
      fillStyle: color + fill,
      strokeStyle: color,
      lineWidth: 1,
      lineCap: "butt",
    });
    context.setLineDash([]);
    context.fill(area);
    context.stroke(edges);
    context.restore();
  } else {
    const outlines = world.outlines({ bodies: body }).filter(({ role }) => !role.endsWith("box"));
    paintOutlines(context, outlines, color, fill);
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
