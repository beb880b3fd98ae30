import { overlaps, Rect, SOLIDS, TileMap, Vec2, World } from "carom";
import { loadLevel } from "carom/levels";
import { COLORS, HEIGHT, paintBody, paintOutlines, WIDTH } from "../paint.js";

export const title = "Walk about in your level";
export const hint =
  "Drop a Tiled or LDtk file on this page, together with the tilesets and level files that it " +
  "names. Nothing is uploaded. Arrows move, Space jumps, and a click or a tap puts you there.";
export const pad = ["left", "right", "up", "down", "jump"];

/** The kinds of file that can be a level, likeliest first. */
const MAIN_FILES = [/\.world$/i, /\.ldtk$/i, /\.tm[xj]$/i, /\.json$/i, /./];
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1).toLowerCase();

/** The size of a cell, by which the hero and the view are scaled. @param {import("carom/levels").Level} level */
function unitOf({ objects, bounds }) {
  const sides = objects.flatMap(({ shape }) =>
    shape instanceof TileMap && shape.count > 4 ? [shape.cellSize.y] : [],
  );
  return sides.length > 0 ? Math.min(...sides) : Math.max(bounds.height / 20, 4);
}

/** The free place nearest to where the level says that a player starts, or to its middle. */
function startOf(level, world, shape, unit) {
  const isStart = (object) => /player|hero|spawn|start/i.test(`${object.name} ${object.class}`);
  const wish = (level.objects.find(isStart) ?? level.areas[0] ?? level).bounds.center;
  for (let i = 0; i < 4000; i++) {
    const at = wish.add(new Vec2(0, (-unit * Math.sqrt(i)) / 2).rotated(2.4 * i));
    const isFree = world.overlapping(shape.translated(at), SOLIDS).length === 0;
    if (isFree && level.bounds.contains(at)) return at;
  }
  return wish;
}

/** @param {import("../main.js").Stage} stage */
export function start({ input, choice, field, status }) {
  let game;
  let [isSideView, fall, onFloor, fault] = [true, 0, false, ""];

  /** @param {string} name @param {Parameters<typeof loadLevel>[1]} [options] */
  async function enter(name, { read, files } = {}) {
    // #region
    const level = await loadLevel(name, { read, files });
    const world = new World();
    const room = world.addLevel(level);
    // #endregion
    const unit = unitOf(level);
    const shape = new Rect(-0.3 * unit, -0.45 * unit, 0.6 * unit, 0.9 * unit);
    const home = startOf(level, world, shape, unit);
    const hero = world.addActor(shape, { position: home });
    const zoom = Math.max(
      WIDTH / (40 * unit),
      Math.min(WIDTH / level.bounds.width, HEIGHT / level.bounds.height),
    );
    game = { name: baseName(name), level, world, room, hero, home, unit, zoom };
    [fall, fault] = [0, ""];
  }

  /** @param {File[]} files */
  async function drop(files) {
    const read = (path) =>
      files.find(({ name }) => name.toLowerCase() === baseName(path))?.arrayBuffer();
    const [main] = MAIN_FILES.flatMap((kind) => files.filter(({ name }) => kind.test(name)));
    if (main)
      await enter(main.name, { read, files: files.map(({ name }) => name) }).catch(complain);
  }

  function complain(error) {
    fault = error.message;
  }

  field("", { type: "file", multiple: true, ariaLabel: "Level files" }, (picker) => {
    drop([...(picker.files ?? [])]);
    picker.blur();
  });
  choice("Seen from", ["the side", "above"], "the side", (view) => {
    isSideView = view === "the side";
  });
  enter("cave.tmx").catch(complain);

  function view() {
    const size = [WIDTH / game.zoom, HEIGHT / game.zoom];
    return Rect.fromCenter(game.hero.position, size).clamped(game.level.bounds);
  }

  function step() {
    if (!game) return;
    const { hero, unit, zoom, level, home } = game;
    if (input.pointer.began)
      hero.position = Vec2.from(input.pointer)
        .scale(1 / zoom)
        .add(view());
    const jumps = onFloor && (input.pressed("jump") || input.pressed("up"));
    const wish = Vec2.from(input.direction).scale(0.14 * unit);
    const velocity = [wish.x, jumps ? -0.43 * unit : Math.min(fall + 0.022 * unit, 0.6 * unit)];
    const [snapDistance, stepHeight, dropThrough] = [unit / 3, unit / 4, input.held("down")];
    const options = { snapDistance, stepHeight, dropThrough };
    // #region
    // Each frame:
    const move = isSideView
      ? hero.moveAndWalk(velocity, options)
      : hero.moveAndSlide(wish, { cornerNudge: unit / 4 });

    // Each body's data is its editor object.
    const touched = hero.overlapping().map((it) => it.data);
    // #endregion
    [fall, onFloor] = [isSideView ? move.adjust(velocity).y : 0, move.onFloor];
    if (!overlaps(hero, level.bounds.inflated(6 * unit))) [hero.position, fall] = [home, 0];
    game.touching = touched.map((object) => object.name || object.class || object.layer).join(", ");
  }

  function draw(context) {
    if (!game) return status(fault || "Loading");
    const { world, hero, zoom, level, room, name, touching } = game;
    const seen = view();
    context.scale(zoom, zoom);
    context.translate(-seen.x, -seen.y);
    context.lineWidth = 1 / zoom;
    const outlines = world.outlines({ view: seen, bodies: room.bodies });
    paintOutlines(
      context,
      outlines.filter(({ role }) => role !== "plain"),
      COLORS.wall,
    );
    paintOutlines(
      context,
      outlines.filter(({ role }) => role === "plain"),
      COLORS.gold,
      "1c",
    );
    context.lineWidth = 2 / zoom;
    paintBody(context, world, hero, COLORS.blue);
    const solid = new Set(
      level.decisions.filter((it) => it.outcome === "solid").map((it) => it.name),
    );
    const at = [...hero.position].map(Math.round).join(", ");
    const facts = [
      `${name}: at (${at})`,
      `solid: ${[...solid].slice(0, 4).join(", ") || "nothing"}`,
    ];
    if (touching) facts.push(`touching ${touching}`);
    status(fault || facts.join("; "));
  }

  return { step, draw, drop };
}
