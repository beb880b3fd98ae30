import { Capsule, Circle, Polygon, Rect, Vec2, World } from "carom";
import { arrow, COLORS, dot, HEIGHT, paintBody, WIDTH } from "../paint.js";

export const title = "Turns are swept too";
export const hint =
  "Up and Down drive the tank, and Left and Right turn it. It never turns into a wall, and " +
  "jams where it has no room. The mill pushes the tank and the balls out of its way.";
export const pad = ["left", "right", "up", "down"];

const [SPEED, TURN_SPEED, MILL_SPEED] = [3, 0.05, 0.012];
const MILL = [570, 250];

/** @param {import("../main.js").Stage} stage */
export function start({ input, choice, status }) {
  const world = new World();
  world.addBoundary(new Rect(0, 0, WIDTH, HEIGHT));
  const walls = [
    new Rect(40, 195, 250, 24),
    new Rect(40, 281, 250, 24),
    new Circle(150, 90, 30),
    new Circle(230, 410, 30),
  ].map((shape) => world.addSolid(shape));
  const mill = world.addSolid(new Capsule([-135, 0], [135, 0], 9), { position: MILL, angle: 1.2 });
  const hull = new Polygon([-40, -18, 28, -18, 42, 0, 28, 18, -40, 18]);
  const tank = world.addActor(hull, { position: [165, 250], layer: "tank", pushes: "ball" });
  const balls = [0, 1, 2, 3, 4, 5].map((i) => {
    const position = new Vec2(60 + 12 * i, 0).rotated(1.6 + i).add(MILL);
    const body = world.addActor(new Circle(0, 0, 11), { position, layer: "ball" });
    body.blockedBy = [...body.blockedBy, "tank"];
    return { body, velocity: new Vec2(0, 0) };
  });
  let slides = true;
  /** @type {readonly import("carom").BodyHit<unknown>[]} */
  let hits = [];
  let isJammed = false;
  choice("At a wall", ["slide", "stop"], "slide", (name) => {
    slides = name === "slide";
  });

  function step() {
    for (const { actor, normal, velocity } of mill.moveAndCarry([0, 0], { turn: MILL_SPEED })
      .pushed) {
      const ball = balls.find(({ body }) => body === actor);
      if (ball) ball.velocity = normal.scale(2 * velocity.dot(normal));
    }
    for (const ball of balls) {
      const toMill = ball.body.position.sub(MILL).scale(-0.0002);
      const velocity = ball.velocity.scale(0.99).add(toMill);
      ball.velocity = ball.body.moveAndBounce(velocity, 0.8).adjust(velocity);
    }
    const angle = TURN_SPEED * input.direction.x;
    const turn = slides ? tank.turnAndSlide(angle) : tank.turnAndStop(angle);
    const move = tank.moveAndSlide(new Vec2(-SPEED * input.direction.y, 0).rotated(tank.angle));
    [hits, isJammed] = [[...turn.hits, ...move.hits], turn.remainder !== 0];
  }

  function draw(context) {
    for (const wall of walls) paintBody(context, world, wall, COLORS.wall);
    paintBody(context, world, mill, COLORS.violet);
    dot(context, mill.position, 4, COLORS.violet);
    for (const { body } of balls) paintBody(context, world, body, COLORS.gold);
    paintBody(context, world, tank, isJammed ? COLORS.red : COLORS.blue);
    for (const { point, normal } of hits) arrow(context, point, normal.scale(30));
    const where = `at (${tank.x.toFixed(1)}, ${tank.y.toFixed(1)}), angle ${tank.angle.toFixed(3)}`;
    status(`tank ${where}${isJammed ? "; the turn is blocked" : ""}`);
  }

  return { step, draw };
}
