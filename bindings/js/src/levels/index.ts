/** Collision from the files that editors save: Tiled, LDtk, Aseprite, PNG and CSV. */

export type { LevelObject } from "../index.js";
export type { Content, Read, ReadLater } from "./files.js";
export { type Image, loadImage, parseImage, type SheetOptions } from "./image.js";
export { type Decision, type Level, type LevelOptions, loadLevel, parseLevel } from "./level.js";
export { LevelError, type Warning } from "./reader.js";
export type { BoxRole, Sprite, SpriteAnimation, SpriteBox, SpriteOptions } from "./sprite.js";
export { loadSprite, parseSprite } from "./sprite.js";
