/** Debug drawing. */

import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { each, type VecLike, vec } from "../check.js";
import { shapeArg, shapeArgs } from "../shapes/codec.js";
import type { ShapeLike } from "../shapes/shape.js";
import { readVec, type Vec2 } from "../vec2.js";
import { list, optional, type Word } from "../words.js";
import type { Bodies, Body } from "./body.js";
import type { BodyTable } from "./body-table.js";

export interface DrawOptions<T = unknown> {
  /** Leaves out what lies outside this rect, such as the camera's. */
  readonly view?: ShapeLike;
  /** Draws only these bodies, enabled or not. */
  readonly bodies?: Bodies<T>;
  /** Also draws the contact of every two bodies that overlap. */
  readonly contacts?: boolean;
  /** Shapes of the game's own, such as that of a query. */
  readonly shapes?: Iterable<ShapeLike>;
  /** Open lines, such as rays. */
  readonly paths?: Iterable<Iterable<VecLike>>;
  /** Contacts, hits and events, whose points and normals are drawn. */
  readonly marks?: Iterable<{ readonly point: VecLike | null; readonly normal: VecLike | null }>;
  /** The length of normals. The default is 8. */
  readonly markSize?: number;
  /** Texts, each centred above its point. */
  readonly labels?: Iterable<{ readonly point: VecLike; readonly text: string }>;
}

export type Role =
  | "plain"
  | "solid"
  | "actor"
  | "one-way"
  | "hitbox"
  | "hurtbox"
  | "contact"
  | "normal"
  | "shape"
  | "path";

/** Points to join with straight lines. */
export interface Outline<T = unknown> {
  /** A CSS colour that suits a dark ground. */
  readonly color: string;
  /** Whether the last point is joined to the first. */
  readonly closed: boolean;
  readonly points: readonly Vec2[];
  readonly role: Role;
  /** The name of a body's layer, or of a hitbox or hurtbox. */
  readonly name: string;
  readonly body: Body<T> | null;
}

/** The part of a `CanvasRenderingContext2D` that carom draws with. */
export interface Pen {
  strokeStyle: unknown;
  fillStyle: unknown;
  textAlign: string;
  textBaseline: string;
  save(): void;
  restore(): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  closePath(): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
}

const DRAW_OPTIONS = [
  "view",
  "bodies",
  "contacts",
  "shapes",
  "paths",
  "marks",
  "markSize",
  "labels",
];

function mark(value: unknown, name: string): Word[] {
  if (!check.isObject(value)) throw check.wrongType(name, "a contact, a hit or an event", value);
  const { point, normal } = value;
  return point === null ? [] : [[vec(point, `${name}.point`), vec(normal, `${name}.normal`)]];
}

function label(value: unknown, name: string): Word {
  const { point, text } = check.options(value, ["point", "text"]);
  return [vec(point, `${name}.point`), check.text(text, `${name}.text`)];
}

/** @internal */
export function drawing<T>(table: BodyTable<Body<T>>, options: unknown): Word {
  const given = check.options(options, DRAW_OPTIONS);
  return [
    optional(given.view, (view) => shapeArg(view, "view")),
    check.finite(given.markSize ?? 8, "markSize"),
    table.id,
    optional(given.bodies, (bodies) => table.handles(bodies, "bodies")),
    check.flag(given.contacts ?? false, "contacts"),
    shapeArgs(given.shapes ?? [], "shapes"),
    list(each(given.paths ?? [], "paths", check.vectors)),
    list(each(given.marks ?? [], "marks", mark).flat()),
    list(each(given.labels ?? [], "labels", label)),
  ];
}

const cssColor = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;

/** @internal */
export function readOutline<T>(result: Bridge, table: BodyTable<Body<T>>): Outline<T> {
  return Object.freeze({
    color: cssColor(result.number()),
    closed: result.flag(),
    points: result.list(readVec),
    role: result.text() as Role,
    name: result.text(),
    body: result.optional(table.read),
  });
}

/** @internal */
export function paint(result: Bridge, pen: Pen): void {
  const lines = result.numbers(result.number());
  const labels = result.list((it) => ({ at: readVec(it), text: it.text() }));
  pen.save();
  for (let at = 0; at < lines.length; ) {
    const color = lines[at];
    pen.strokeStyle = cssColor(color);
    pen.beginPath();
    while (lines[at] === color) {
      const closed = lines[at + 1];
      const end = at + 3 + 2 * lines[at + 2];
      pen.moveTo(lines[at + 3], lines[at + 4]);
      for (at += 5; at < end; at += 2) pen.lineTo(lines[at], lines[at + 1]);
      if (closed) pen.closePath();
    }
    pen.stroke();
  }
  Object.assign(pen, { fillStyle: "#ffffff", textAlign: "center", textBaseline: "bottom" });
  for (const { at, text } of labels) pen.fillText(text, at.x, at.y);
  pen.restore();
}
