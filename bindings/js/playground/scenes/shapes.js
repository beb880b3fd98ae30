import {
  Capsule,
  Circle,
  contact,
  distance,
  Mask,
  Polygon,
  Rect,
  Segment,
  sweep,
  TileMap,
  Vec2,
  World,
} from "carom";
import { arrow, COLORS, dot, HEIGHT, line, paintBody, WIDTH } from "../paint.js";

export const title = "Any shape against any other";
export const hint =
  "Drag a shape to move it, its small handle to turn it, and the white handle to aim the sweep. " +
  "The arrow keys move the first shape, and Q and E turn it.";

function letter() {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(150, 170).getContext("2d")
  );
  Object.assign(context, { font: "bold 170px serif", textAlign: "center" });
  context.fillText("&", 75, 145);
  return Mask.fromImageData(context.getImageData(0, 0, 150, 170)).translated([-75, -85]);
}

const spike = (i) => new Vec2(0, i % 2 ? -44 : -96).rotated((i * Math.PI) / 5);

const SHAPES = {
  rect: () => new Rect(-65, -42, 130, 84),
  circle: () => new Circle(0, 0, 56),
  capsule: () => new Capsule([-40, 0], [40, 0], 32),
  segment: () => new Segment([-85, 0], [85, 0]),
  polygon: () => new Polygon(Array.from({ length: 10 }, (_, i) => spike(i))),
  "pixel mask": letter,
  "tile map": () => TileMap.fromRows(["#...", "#./#", "####"], 40).translated([-80, -60]),
};

const knob = (body) => body.position.add(new Vec2(0, -118).rotated(body.angle));
const round = ({ x, y }) => `(${x.toFixed(2)}, ${y.toFixed(2)})`;

/** @param {import("../main.js").Stage} stage */
export function start({ input, choice, status }) {
  const world = new World();
  const a = world.add(SHAPES.capsule(), { position: [180, 300], angle: -0.5 });
  const b = world.add(SHAPES.polygon(), { position: [520, 240], angle: 0.3 });
  let aim = new Vec2(660, 190);
  let drag;
  for (const [label, body, first] of /** @type {const} */ ([
    ["First", a, "capsule"],
    ["Second", b, "polygon"],
  ])) {
    choice(label, Object.keys(SHAPES), first, (name) => {
      body.shape = SHAPES[name]();
    });
  }

  function grab(at) {
    const isNear = (point) => point.sub(at).length() < 26;
    if (isNear(aim)) {
      return (to) => {
        aim = to;
      };
    }
    const turned = [a, b].find((body) => isNear(knob(body)));
    if (turned) {
      return (to) => {
        turned.angle = Math.atan2(to.x - turned.position.x, turned.position.y - to.y);
      };
    }
    const moved = world.nearest(at, { within: 30 });
    if (!moved) return undefined;
    const offset = moved.position.sub(at);
    return (to) => {
      moved.position = to.add(offset);
    };
  }

  function step() {
    const at = Vec2.from(input.pointer);
    if (input.pointer.began) drag = grab(at);
    if (input.pointer.down) drag?.(at);
    const steered = a.position.add(Vec2.from(input.direction).scale(4));
    a.position = Rect.fromCenter(steered, 0).clamped([0, 0, WIDTH, HEIGHT]);
    a.angle += 0.04 * input.axis("turnLeft", "turnRight");
  }

  function ask() {
    const delta = aim.sub(a.position);
    const overlap = contact(a, b);
    const hit = overlap ? null : sweep(a, delta, b);
    // The push that parts them, or the free part of the sweep.
    const move = overlap?.normal.scale(overlap.depth) ?? delta.scale(hit?.fraction ?? 1);
    return { overlap, hit, move, gap: overlap ? 0 : distance(a, b) };
  }

  let [asked, answer] = [/** @type {unknown[]} */ ([]), ask()];

  function draw(context) {
    const inputs = [aim, ...[a, b].flatMap(({ shape, x, y, angle }) => [shape, x, y, angle])];
    if (inputs.some((it, i) => it !== asked[i])) [asked, answer] = [inputs, ask()];
    const { overlap, hit, move, gap } = answer;

    context.setLineDash([4, 7]);
    line(context, a.position, aim, `${COLORS.white}70`);
    context.save();
    context.translate(move.x, move.y);
    context.globalAlpha = 0.6;
    paintBody(context, world, a, COLORS.blue, "14");
    context.restore();
    context.setLineDash([]);
    const colors = overlap ? [COLORS.red, COLORS.red] : [COLORS.blue, COLORS.violet];
    [a, b].forEach((body, i) => {
      line(context, body.position, knob(body), `${colors[i]}40`);
      paintBody(context, world, body, colors[i]);
      dot(context, knob(body), 7, colors[i]);
    });
    dot(context, aim, 8, COLORS.white);
    const touch = overlap ?? hit;
    if (touch) {
      arrow(context, touch.point, touch.normal.scale(48));
      dot(context, touch.point, 5, COLORS.gold);
    }

    const swept = hit
      ? `hits at ${hit.fraction.toFixed(3)}, normal ${round(hit.normal)}`
      : "misses";
    status(
      overlap
        ? `overlap: depth ${overlap.depth.toFixed(2)}, normal ${round(overlap.normal)}`
        : `apart by ${gap.toFixed(2)}; the sweep ${swept}`,
    );
  }

  return { step, draw };
}
