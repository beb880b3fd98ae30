/** 2D collision for games: what touches what, and what happens next. */

export * from "./core.js";
export { EPSILON, MAX_COORDINATE, overlaps } from "./overlaps.js";
