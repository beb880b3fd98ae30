import { overlaps, Rect, TileMap, Vec2, World } from "carom";
import { backdropOf } from "../level/backdrop.js";
import { chosenFiles } from "../level/files.js";
import { library } from "../level/library.js";
import { notices, panel } from "../level/panel.js";
import { COLORS, HEIGHT, paintBody, paintOutlines, WIDTH } from "../paint.js";

export const title = "Walk about in your level";
export const hint =
  "Drop a Tiled or LDtk file on this page with the files that it names, or their folder. " +
  "Nothing is uploaded. Arrows move, Space jumps, and a click or a tap puts you there.";
export const pad = ["left", "right", "up", "down", "jump"];

/** @param {import("../level/files.js").Dropped[]} files */
export const drop = (files) => library.add(files);

/** The size of a cell, by which the hero and the view are scaled. @param {import("carom/levels").Level} level */
function unitOf({ objects, bounds }) {
  const maps = objects.flatMap(({ shape }) => (shape instanceof TileMap ? [shape] : []));
  const most = Math.max(...maps.map(({ count }) => count));
  const sides = maps
    .filter(({ count }) => count > 4 || count === most)
    .map(({ cellSize }) => cellSize.y);
  // A picture's cells are pixels, which are too small for a hero.
  return Math.max(sides.length > 0 ? Math.min(...sides) : bounds.height / 20, 4);
}

/**
 * The part of a level that has something in it, with a margin: many maps are mostly empty.
 *
 * @param {import("carom/levels").Level} level @param {number} margin
 */
function usedPartOf({ objects, bounds }, margin) {
  const inside = objects
    .filter((it) => overlaps(it.bounds.inflated(1), bounds))
    .map((it) => it.bounds.inflated(margin));
  if (inside.length === 0) return bounds;
  const reach = (side, further, nearer) =>
    nearer(
      bounds[side],
      inside.reduce((edge, it) => further(edge, it[side]), inside[0][side]),
    );
  const [left, top] = ["left", "top"].map((side) => reach(side, Math.min, Math.max));
  const [right, bottom] = ["right", "bottom"].map((side) => reach(side, Math.max, Math.min));
  return new Rect(left, top, right - left, bottom - top);
}

/** Where the level says that a player starts, or else the middle. @param {import("carom/levels").Level} level @param {Rect} frame */
function startOf({ objects, areas }, frame) {
  const isStart = (object) => /player|hero|spawn|start/i.test(`${object.name} ${object.class}`);
  return (objects.find(isStart)?.bounds ?? (areas.length > 1 ? areas[0].bounds : frame)).center;
}

/** @param {import("../level/library.js").Opened} opened @param {Vec2} [near] */
function enter(opened, near) {
  const { level, everything } = opened;
  const world = new World();
  const room = world.addLevel(level);
  const unit = unitOf(everything);
  const frame = usedPartOf(everything, 3 * unit);
  // There is headroom above the level, so that the hero has a place even if all of it is solid.
  const { x, y, width, height } = frame;
  const area = new Rect(x, y - 2 * unit, Math.max(width, unit), height + 2 * unit);
  world.addBoundary(area);
  const hero = world.addActor(new Rect(-0.3 * unit, -0.45 * unit, 0.6 * unit, 0.9 * unit));
  const place = (at) => {
    const inside = Rect.fromCenter(at, unit).clamped(area).center;
    hero.position = world.freeSpot(hero.shape, inside) ?? inside;
  };
  place(near ?? startOf(level, frame));
  const zoom = Math.max(
    WIDTH / (40 * unit),
    Math.min(WIDTH / width, HEIGHT / height, WIDTH / (4 * unit)),
  );
  const backdrop = backdropOf(everything);
  return { opened, frame, world, room, hero, place, unit, zoom, backdrop, fall: 0, onFloor: false };
}

/** @type {ReturnType<typeof enter> | undefined} */
let game;
let isSideView = true;

/** @param {import("../main.js").Stage} stage */
export function start({ input, choice, filePicker, show, status }) {
  filePicker("Choose files", {}, (files) => library.add(chosenFiles(files)));
  filePicker("Choose a folder", { webkitdirectory: true }, (files) =>
    library.add(chosenFiles(files)),
  );
  choice("Seen from", ["the side", "above"], isSideView ? "the side" : "above", (view) => {
    isSideView = view === "the side";
  });
  library.onChange = () => {
    const { opened } = library;
    if (opened && opened !== game?.opened) {
      game = enter(opened, game?.opened.path === opened.path ? game.hero.position : undefined);
    }
    show({ panel: panel(), notices: notices() });
  };
  library.onChange();
  library.start();

  /** @param {NonNullable<typeof game>} game */
  function viewOf({ hero, zoom, frame }) {
    return Rect.fromCenter(hero.position, [WIDTH / zoom, HEIGHT / zoom]).clamped(frame);
  }

  function step() {
    if (!game) return;
    const { hero, unit, zoom, fall } = game;
    if (input.pointer.began)
      game.place(
        Vec2.from(input.pointer)
          .scale(1 / zoom)
          .add(viewOf(game)),
      );
    const jumps = game.onFloor && (input.pressed("jump") || input.pressed("up"));
    const wish = Vec2.from(input.direction).scale(0.14 * unit);
    const velocity = [wish.x, jumps ? -0.43 * unit : Math.min(fall + 0.022 * unit, 0.6 * unit)];
    const [snapDistance, stepHeight, dropThrough] = [unit / 3, unit / 4, input.held("down")];
    const move = isSideView
      ? hero.moveAndWalk(velocity, { snapDistance, stepHeight, dropThrough })
      : hero.moveAndSlide(wish, { cornerNudge: unit / 4 });
    Object.assign(game, { fall: isSideView ? move.adjust(velocity).y : 0, onFloor: move.onFloor });
  }

  /** @param {NonNullable<typeof game>} game */
  function describe({ opened, hero, room }) {
    const objects = hero.overlapping().map((body) => room.object(body));
    const touching = objects.map((it) => it?.name || it?.class || it?.layer).join(", ");
    return [
      `${opened.path.split("/").pop()}: at (${[...hero.position].map(Math.round).join(", ")})`,
      `solid: ${opened.level.solid.slice(0, 4).join(", ") || "nothing"}`,
      ...(touching ? [`touching ${touching}`] : []),
    ].join("; ");
  }

  function draw(context) {
    const hasFailed = library.error && library.wanted !== library.opened?.path;
    status(hasFailed ? `${library.wanted} did not load` : game ? describe(game) : "Loading");
    if (!game) return;
    const { world, hero, zoom, room, backdrop, frame } = game;
    const view = viewOf(game);
    context.scale(zoom, zoom);
    context.translate(-view.x, -view.y);
    context.lineWidth = 1 / zoom;
    backdrop(context, view);
    const { x, y, width, height } = frame;
    context.strokeStyle = COLORS.wall;
    context.strokeRect(x, y, width, height);
    const outlines = world.outlines({ view, bodies: room.bodies });
    paintOutlines(
      context,
      outlines.filter(({ role }) => role !== "plain"),
      COLORS.solid,
      "40",
    );
    paintOutlines(
      context,
      outlines.filter(({ role }) => role === "plain"),
      COLORS.gold,
      "1c",
    );
    context.lineWidth = 2 / zoom;
    paintBody(context, world, hero, COLORS.blue);
  }

  return { step, draw };
}
