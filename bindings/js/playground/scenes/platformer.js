import { Circle, Rect, TileMap, Vec2, World } from "carom";
import { COLORS, HEIGHT, paintBody, paintOutlines, WIDTH } from "../paint.js";

export const title = "A platformer, with its hitboxes";
export const hint =
  "Arrows run, Space jumps, X attacks, Down drops through a platform and R restarts. " +
  "Red boxes deal strikes and green ones take them. Collect every coin.";
export const pad = ["left", "right", "down", "jump", "attack"];

const ROWS = String.raw`
................................
................................
................................
................................
................................
................................
........................########
######..................########
######..----....................
................................
................................
...............----.............
................................
................................
....................----........
................................
......../####\..................
......./######\............./###
################################
################################`
  .trim()
  .split("\n");

const COINS = [
  [130, 425],
  [275, 370],
  [550, 320],
  [425, 245],
  [250, 170],
  [60, 145],
  [750, 120],
  [765, 395],
];
const HOME = [50, 450];
const WALK = { snapDistance: 6, stepHeight: 4, cornerNudge: 5 };
const BLADE = new Rect(8, -28, 34, 24);

function build() {
  const world = new World();
  world.addBoundary(new Rect(0, 0, WIDTH, HEIGHT));
  const ground = world.addSolid(TileMap.fromRows(ROWS, 25));
  const lift = world.addSolid(new Rect(0, 0, 70, 8), { position: [510, 150], oneWay: [0, -1] });
  const hero = world.addActor(new Rect(-9, -34, 18, 34), { position: HOME, layer: "hero" });
  hero.setHurtbox(new Rect(-6, -30, 12, 26));
  for (const position of COINS) world.add(new Circle(0, 0, 8), { position, layer: "coin" });
  for (const [x, y] of [
    [480, 450],
    [700, 150],
  ]) {
    const foe = world.addActor(new Circle(0, -14, 14), { position: [x, y], layer: "foe", data: x });
    Object.assign(foe, { team: "foes" });
    foe.setHurtbox(new Rect(-18, -32, 36, 32));
    foe.setHitbox(new Circle(0, -14, 9), { repeat: 30, clashes: false });
  }
  world.watch("hero", "coin");
  return { world, ground, lift, hero };
}

/** @param {import("../main.js").Stage} stage */
export function start({ input, button, status }) {
  const { world, ground, lift, hero } = build();
  const on = (layer) => world.bodies.filter((body) => body.layer === layer);
  const beginning = world.snapshot();
  let [tick, fall, onFloor, wonAt] = [0, 0, false, 0];

  function restart() {
    world.restore(beginning);
    [tick, fall, onFloor, wonAt] = [0, 0, false, 0];
  }
  button("Restart", restart);

  function moveScenery() {
    lift.moveAndCarry([0, 1.1 * Math.sin(tick / 70)]);
    for (const foe of on("foe")) {
      const x = Number(foe.data) + 55 * Math.sin(tick / 55);
      foe.moveAndWalk([x - foe.position.x, 4]);
    }
  }

  function step() {
    tick += 1;
    moveScenery();
    const run = 3.2 * input.direction.x;
    const jumps = input.pressed("jump") || input.pressed("up");
    const velocity = new Vec2(run, jumps && onFloor ? -10.6 : Math.min(fall + 0.5, 12));
    if (run !== 0) hero.mirrored = run < 0;
    const move = hero.moveAndWalk(velocity, {
      ...WALK,
      dropThrough: input.held("down"),
    });
    fall = move.adjust(velocity).y;
    onFloor = move.onFloor;

    if (input.pressed("attack")) {
      hero.attack(BLADE, { ticks: 10 });
    }

    for (const { kind, b } of world.endFrame()) {
      if (kind === "enter") b.remove();
      if (kind !== "strike") continue;
      if (b === hero) hero.position = HOME;
      else b.remove();
    }
    if (!wonAt && on("coin").length === 0) wonAt = tick;
    if (input.pressed("restart") || (wonAt && tick > wonAt + 150)) restart();
  }

  function draw(context) {
    context.lineWidth = 1;
    paintBody(context, world, ground, COLORS.wall);
    context.lineWidth = 2;
    paintBody(context, world, lift, COLORS.white);
    for (const coin of on("coin")) paintBody(context, world, coin, COLORS.gold);
    for (const foe of on("foe")) paintBody(context, world, foe, COLORS.violet);
    paintBody(context, world, hero, COLORS.blue);
    context.lineWidth = 1.5;
    const outlines = world.outlines({ bodies: [hero, ...on("foe")] });
    paintOutlines(
      context,
      outlines.filter(({ role }) => role === "hurtbox"),
      COLORS.green,
      "18",
    );
    paintOutlines(
      context,
      outlines.filter(({ role }) => role === "hitbox"),
      COLORS.red,
      "66",
    );
    if (wonAt) {
      Object.assign(context, { font: "700 32px system-ui, sans-serif", fillStyle: COLORS.gold });
      context.fillText("Every coin!", WIDTH / 2, 80);
    }
    const coins = `${COINS.length - on("coin").length} of ${COINS.length}`;
    status(
      `coins: ${coins}; foes: ${on("foe").length}; ${onFloor ? "on the floor" : "in the air"}`,
    );
  }

  return { step, draw };
}
