import { Capsule, Circle, Polygon, Rect, World } from "carom";
import { arrow, COLORS, dot, HEIGHT, paintBody, WIDTH } from "../paint.js";

export const title = "Steer onto the target";
export const hint =
  "Use the arrow keys, or hold the pointer where the box should go. " +
  "It is green on the target, which moves on when the box leaves it. The box slides along walls, " +
  "and is nudged round corners that it barely clips.";
export const pad = ["left", "right", "up", "down"];

const SPEED = 4;
const TARGETS = [
  [295, 250],
  [700, 90],
  [90, 420],
  [540, 270],
  [110, 80],
  [720, 430],
];

/** @param {import("../main.js").Stage} stage */
export function start({ input, status }) {
  const world = new World();
  world.addBoundary(new Rect(0, 0, WIDTH, HEIGHT));
  const box = world.addActor(new Rect(-16, -16, 32, 32), {
    position: { x: 90, y: 250 },
    layer: "box",
  });
  const target = world.add(new Circle(0, 0, 20), {
    position: TARGETS[0],
    layer: "target",
  });
  world.watch("box", "target");
  const walls = [
    new Rect(170, 60, 30, 130),
    new Rect(170, 310, 30, 130),
    new Circle(390, 250, 62),
    new Capsule([340, 90], [560, 130], 16),
    new Polygon([
      [340, 440],
      [450, 360],
      [580, 440],
    ]),
    new Polygon([
      [600, 190],
      [730, 190],
      [730, 350],
      [600, 350],
      [600, 320],
      [700, 320],
      [700, 220],
      [600, 220],
    ]),
  ].map((shape) => world.addSolid(shape));
  let [score, pulse, isOnTarget] = [0, 0, false];
  /** @type {import("carom").Move} */
  let move;

  function step() {
    move = box.moveAndSlide(input.steer(box.position, SPEED), { cornerNudge: 6 });
    for (const { kind } of world.endFrame()) {
      isOnTarget = kind === "enter";
      if (isOnTarget) score += 1;
      else target.position = TARGETS[score % TARGETS.length];
    }
    pulse += 0.08;
  }

  function draw(context) {
    for (const wall of walls) paintBody(context, world, wall, COLORS.wall);
    dot(context, target.position, 30 + 4 * Math.sin(pulse), `${COLORS.gold}18`);
    paintBody(context, world, target, COLORS.gold);
    dot(context, target.position, 6, COLORS.gold);
    const color = move.hits.length > 0 ? COLORS.red : COLORS.blue;
    paintBody(context, world, box, isOnTarget ? COLORS.green : color, isOnTarget ? "cc" : "33");
    for (const { point, normal } of move.hits) arrow(context, point, normal.scale(36));
    const { x, y } = box.position;
    status(
      `targets reached: ${score}; box at (${x.toFixed(1)}, ${y.toFixed(1)})${isOnTarget ? "; on the target" : ""}`,
    );
  }

  return { step, draw };
}
