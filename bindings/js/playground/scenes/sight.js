import { Capsule, Circle, Polygon, Rect, SOLIDS, TileMap, Vec2, World } from "carom";
import { COLORS, dot, HEIGHT, paintBody, paintOutlines, WIDTH } from "../paint.js";

export const title = "What the guard sees";
export const hint =
  "Use the arrow keys, or hold the pointer where you want to go. Your lamp lights all round, " +
  "and the guard's gaze turns red when a ray from its eye reaches you.";
export const pad = ["left", "right", "up", "down"];

const [SPEED, LAMP, GAZE] = [3, 190, 420];
const EYE = new Vec2(430, 250);

/** @param {import("../main.js").Stage} stage */
export function start({ input, field, status }) {
  const world = new World();
  world.addBoundary(new Rect(0, 0, WIDTH, HEIGHT));
  const walls = [
    TileMap.fromRows(["####..", "#.....", "#../##", "#..###"], 26).translated([150, 60]),
    new Rect(240, 290, 24, 90),
    new Circle(520, 130, 34),
    new Circle(620, 270, 16),
    new Capsule([470, 400], [600, 360], 12),
    new Polygon([690, 80, 750, 120, 730, 190, 712, 130]),
  ].map((shape) => world.addSolid(shape));
  const you = world.addActor(new Circle(0, 0, 10), { position: [110, 250] });
  let [direction, fov] = [2.2, 1.2];
  field(
    "Field of view",
    { type: "range", min: 0.2, max: 6.28, step: 0.02, value: fov },
    (range) => {
      fov = range.valueAsNumber;
    },
  );

  function step() {
    you.moveAndSlide(input.steer(you.position, SPEED));
    direction += 0.008;
  }

  function isSeen() {
    const toYou = you.position.sub(EYE);
    const ahead = new Vec2(1, 0).rotated(direction);
    const isInCone = Math.abs(Math.atan2(ahead.cross(toYou), ahead.dot(toYou))) < fov / 2;
    return isInCone && toYou.length() < GAZE && !world.raycast(EYE, toYou, SOLIDS);
  }

  function draw(context) {
    const [lit, watched] = [
      world.visibility(you.position, LAMP),
      world.visibility(EYE, GAZE, { direction, fov }),
    ];
    const seen = isSeen();
    context.lineWidth = 0.75;
    paintOutlines(context, [{ points: lit, closed: true }], COLORS.blue, "1c");
    paintOutlines(
      context,
      [{ points: watched, closed: true }],
      seen ? COLORS.red : COLORS.gold,
      "30",
    );
    context.lineWidth = 2;
    for (const wall of walls) paintBody(context, world, wall, COLORS.wall);
    dot(context, EYE, 9, seen ? COLORS.red : COLORS.gold);
    paintBody(context, world, you, COLORS.blue);
    status(
      `${seen ? "you are seen" : "you are hidden"}; the guard's view has ${watched.length} corners`,
    );
  }

  return { step, draw };
}
