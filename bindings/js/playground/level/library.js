// The visitor's levels, and the one that is open. It outlasts the scene that shows it.

import { loadLevel } from "carom/levels";
import { FilePool } from "./files.js";
import { namesIn, solidFor } from "./ticks.js";

/**
 * @typedef {object} Opened
 * @property {string} path
 * @property {import("carom/levels").Level} level With the layers that are ticked as its solids.
 * @property {import("carom/levels").Level} guessed As the loader decides by itself.
 * @property {import("carom/levels").Level} everything With every layer solid, so that all have shapes.
 * @property {Map<string, boolean>} ticks
 */

const DEMO = "cave.tmx";
/** Files that are certainly levels, likeliest first. */
const LEVELS = [/\.world$/i, /\.ldtk$/i, /\.tm[xj]$/i];
/** Files that can be read as levels, but more often are something else. */
const MAYBE_LEVELS = /\.(png|csv|tsv|txt|ase|aseprite|json|xml)$/i;

/** @param {import("./files.js").Dropped} dropped */
async function rankOf({ path, file }) {
  if (!/\.(json|xml)$/i.test(path)) return LEVELS.findIndex((kind) => kind.test(path));
  return /"layers"\s*:|"levels"\s*:|<map\b/.test(await file.text()) &&
    !/"frames"\s*:/.test(await file.text())
    ? LEVELS.length
    : -1;
}

class Library {
  /** @type {Opened | null} */
  opened = null;
  /** The levels that there are to choose from. */
  paths = [DEMO];
  /** The level that was last asked for, which may have failed. */
  wanted = "";
  /** Why it failed. */
  error = "";
  /** A file that is opened as a level only if the visitor says so. */
  offer = "";
  onChange = () => {};
  #pool = new FilePool();
  #requests = 0;

  /** Opens the demo, unless the visitor has already brought a file. */
  start() {
    if (!this.wanted) this.open(DEMO);
  }

  /** @param {import("./files.js").Dropped[]} files */
  async add(files) {
    this.#pool.add(files);
    const ranks = await Promise.all(files.map(rankOf));
    const levels = files
      .map(({ path }, i) => ({ path, rank: ranks[i] }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank || a.path.localeCompare(b.path))
      .map(({ path }) => path);
    const paths = files.map(({ path }) => path);
    this.paths = [...new Set([...levels, ...this.paths])];
    if (levels.length > 0) return this.open(levels[0]);
    const isAgain = paths.includes(this.wanted);
    const offer = isAgain ? "" : (paths.find((path) => MAYBE_LEVELS.test(path)) ?? "");
    // They may be what the wanted level lacked, or newer copies of what it uses.
    await this.open(
      this.wanted || DEMO,
      this.opened?.path === this.wanted ? this.opened.ticks : undefined,
    );
    this.offer = offer;
    if (
      !offer &&
      !isAgain &&
      !this.error &&
      !paths.some((path) => /\.(ts[xj]|t[xj]|ldtkl)$/i.test(path))
    ) {
      this.error = `${paths[0] ?? "That folder"} is no level: drop a Tiled or LDtk file, with the files that it names`;
    }
    this.onChange();
  }

  /** @param {string} path @param {Map<string, boolean>} ticks */
  async open(path, ticks = new Map()) {
    const request = ++this.#requests;
    this.wanted = path;
    const isDemo = path === DEMO && !this.#pool.read(DEMO);
    const source = isDemo
      ? {}
      : { read: (it) => this.#pool.read(it), files: this.#pool.beside(path) };
    const load = (solid) => loadLevel(path, { ...source, solid });
    let result;
    try {
      const guessed = await load(undefined);
      const everything = await load(namesIn(guessed));
      const level = ticks.size > 0 ? await load(solidFor(guessed, ticks)) : guessed;
      const opened = { path, level, guessed, everything, ticks };
      result = { opened, error: "", paths: [...new Set([...this.paths, path])] };
    } catch (error) {
      result = { error: /** @type {Error} */ (error).message };
    }
    if (request !== this.#requests) return;
    Object.assign(this, result, { offer: "" });
    this.onChange();
  }

  /** @param {string} name @param {boolean} isSolid */
  setSolid(name, isSolid) {
    if (this.opened) this.open(this.opened.path, this.opened.ticks.set(name, isSolid));
  }

  dismiss() {
    Object.assign(this, { error: "", offer: "" });
    this.onChange();
  }
}

export const library = new Library();
