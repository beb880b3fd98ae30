import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { type LevelObject, type Rect, Tile } from "../index.js";
import { readValue, type ValueMap } from "../value.js";
import { list, optional, type Word } from "../words.js";
import { type Content, type FileParser, load, parse, type Read, type ReadLater } from "./files.js";
import {
  readRect,
  readShapeBytes,
  readText,
  readVec,
  readWarning,
  type Warning,
} from "./reader.js";

/**
 * A name is that of an editor layer (`"Collisions"`) or of a part of one: an IntGrid value
 * (`"Collisions/dirt"`), a class of objects (`"Entities/Door"`) or tile ids (`"World/24-47"`).
 */
export interface LevelOptions {
  /** The names that are solid. Left out, the loader decides, and `decisions` says what it did. */
  readonly solid?: string | Iterable<string>;
  /** The LDtk levels or worlds, or the maps of a Tiled world, to load. */
  readonly level?: string | Iterable<string>;
  /** The depth of an LDtk world to load. The default is 0. */
  readonly depth?: number;
  /** The world's layer for each name, instead of its editor layer's. */
  readonly layers?: Readonly<Record<string, string>>;
  /** The shape of each name's cells: a tile, or a symbol of `TileMap.fromRows`. */
  readonly shapes?: Readonly<Record<string, Tile | "#" | "/" | "\\" | "-">>;
  /** The size of a cell in a CSV or text grid. The default is 16. */
  readonly cellSize?: check.SizeLike;
  /** The files beside a Tiled world, for its patterns to match. On disk they are found without this. */
  readonly files?: Iterable<string>;
}

/** What the loader made of a layer or a part, and why. */
export interface Decision {
  readonly name: string;
  readonly outcome: "solid" | "one-way" | "plain" | "ignored";
  readonly reason: string;
  /** How many cells or objects this is about. */
  readonly count: number;
}

/** The collision of a level file, ready for any number of calls of `world.addLevel`. */
export interface Level {
  /** What will become bodies, in the file's order. */
  readonly objects: readonly LevelObject[];
  readonly decisions: readonly Decision[];
  readonly warnings: readonly Warning[];
  /** The extent of all that was loaded, as the editor frames it. */
  readonly bounds: Rect;
  /** Each LDtk level or map that was loaded. */
  readonly areas: readonly {
    readonly name: string;
    readonly bounds: Rect;
    readonly properties: ValueMap;
  }[];
  /** A Tiled map's own properties, or an LDtk level's fields. Of several, they are the first one's. */
  readonly properties: ValueMap;
  /** The option `solid` as it was given, or else one that gives what the loader chose. */
  readonly solid: readonly string[];
  /** Every level or map in the file, loaded or not. */
  readonly levelNames: readonly string[];
}

const LEVEL_OPTIONS = ["solid", "level", "depth", "layers", "shapes", "cellSize", "files", "read"];

const names = (value: unknown, name: string): Word =>
  check.texts(typeof value === "string" ? [value] : value, name);

function table(value: unknown, name: string, convert: (item: unknown, at: string) => Word): Word {
  if (!check.isObject(value) || Array.isArray(value))
    throw check.wrongType(name, "an object", value);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return list(
    entries.map(([key, item]) => [check.text(key, name), convert(item, `${name}.${key}`)]),
  );
}

function cellShape(value: unknown, name: string): Word {
  if (value instanceof Tile) return [true, value.holder.toBytes()];
  if (typeof value === "string" && value.length === 1) return [false, value.charCodeAt(0)];
  throw check.wrongType(name, "a Tile or one of # / \\ -", value);
}

function readObject(result: Bridge): LevelObject {
  return Object.freeze({
    name: result.text(),
    class: result.text(),
    id: result.text(),
    tags: result.list(readText),
    properties: readValue(result) as ValueMap,
    layer: result.text(),
    level: result.text(),
    shape: readShapeBytes(result),
    position: readVec(result),
    angle: result.number(),
    bounds: readRect(result),
    points: result.list(readVec),
    solid: result.flag(),
    oneWay: result.optional(readVec),
  });
}

function readDecision(result: Bridge): Decision {
  const [name, outcome] = [result.text(), result.text() as Decision["outcome"]];
  return Object.freeze({ name, outcome, reason: result.text(), count: result.number() });
}

function readLevel(result: Bridge): Level {
  return Object.freeze({
    objects: result.list(readObject),
    decisions: result.list(readDecision),
    warnings: result.list(readWarning),
    bounds: readRect(result),
    areas: result.list((it) =>
      Object.freeze({
        name: it.text(),
        bounds: readRect(it),
        properties: readValue(it) as ValueMap,
      }),
    ),
    properties: readValue(result) as ValueMap,
    solid: result.list(readText),
    levelNames: result.list(readText),
  });
}

/** Prints the warnings that mean a level may not block where its maker meant it to. */
function announced(level: Level, name: unknown): Level {
  for (const { kind, message } of level.warnings) {
    if (kind === "guessed-solid" || kind === "no-collision") console.warn(`${name}: ${message}`);
  }
  return level;
}

function parser(given: unknown): FileParser<Level> {
  const { solid, level, depth, layers, shapes, cellSize, files } = check.options(
    given,
    LEVEL_OPTIONS,
  );
  const options = [
    optional(solid, (it) => names(it, "solid")),
    names(level ?? [], "level"),
    optional(depth, (it) => check.integer(it, "depth", check.I32)),
    table(layers ?? {}, "layers", check.text),
    table(shapes ?? {}, "shapes", cellShape),
    optional(cellSize, (it) => check.size(it, "cellSize")),
  ];
  const folder =
    files === undefined || files === null ? null : check.each(files, "files", check.text);
  return { name: "level_read", options, folder, finish: readLevel };
}

/**
 * Loads a Tiled map or world, an LDtk project, an Aseprite file, a PNG, or a CSV or text grid, with
 * the files that it refers to. `source` is a URL, or in Node a path, unless `read` gets the files.
 */
export async function loadLevel(
  source: string | URL,
  options?: LevelOptions & { readonly read?: ReadLater },
): Promise<Level> {
  return announced(await load(parser(options), source, options?.read), source);
}

/** The same at once, for a file in memory. `maps/cave.tmx` may `read` for `sets/rock.tsx`. */
export function parseLevel(
  name: string,
  content: Content,
  options?: LevelOptions & { readonly read?: Read },
): Level {
  return announced(parse(parser(options), name, content, options?.read), name);
}
