/** Getting a file, and the files that it refers to. */

import type { Bridge } from "../bridge.js";
import * as check from "../check.js";
import { list, optional, type Word } from "../words.js";
import { LevelError, reader, readText } from "./reader.js";

/** A file's bytes, or its text. */
export type Content = check.Bytes | string;

/** Gives the file at a path with forward slashes, or nothing if there is none. */
export type Read = (path: string) => Content | null | undefined;

/** A `Read` that may take its time. */
export type ReadLater = (path: string) => ReturnType<Read> | Promise<ReturnType<Read>>;

/** `null` for a file that is not there. */
type Files = Map<string, Uint8Array | null>;

/** One kind of file: the module's function for it, its options, and how to read its result. @internal */
export interface FileParser<R> {
  readonly name: string;
  readonly options: Word;
  /** The names of the files beside a level, or `null` until they are known. Pictures need none. */
  readonly folder?: readonly string[] | null;
  finish(result: Bridge): R;
}

/** @internal */
export function content(value: unknown, name: string): Uint8Array {
  if (typeof value !== "string") return check.bytes(value, name);
  // The byte order mark outranks an XML declaration that names the file's first encoding.
  return new TextEncoder().encode(value.replace(/^\uFEFF?/, "\uFEFF"));
}

const found = (value: unknown, path: string): Uint8Array | null =>
  value === undefined || value === null ? null : content(value, `the content of ${path}`);

/** After this many files, the rest are asked for in one go. */
const FEW_FILES = 4;

/**
 * Paths like `path` in the main file or its folder. Asking for a world's maps one by one would be
 * quadratic.
 */
function siblings(path: string, main: Uint8Array, folder: readonly string[]): string[] {
  const extension = path.slice(path.lastIndexOf("."));
  const quoted = new TextDecoder().decode(main).match(/"[^"\\\n]{1,200}\.\w{2,5}"/g) ?? [];
  const names = [...quoted.map((it) => it.slice(1, -1)), ...folder].filter((it) =>
    it.endsWith(extension),
  );
  const own = names.find((name) => path === name || path.endsWith(`/${name}`));
  return own ? names.map((name) => path.slice(0, -own.length) + name) : [];
}

/** The module cannot wait for a file, so it names those that it lacks, and is run again with them. */
function* attempts<R>(parser: FileParser<R>, name: string, main: Uint8Array, files: Files) {
  const options = [parser.options, optional(parser.folder, list)];
  for (;;) {
    const known = [...files].map(([path, bytes]) => [path, optional(bytes, (it) => it)]);
    const missing = reader.call(parser.name, name, main, list(known), options).list(readText);
    if (missing.length === 0) return parser.finish(reader);
    const likely = files.size < FEW_FILES ? [] : siblings(missing[0], main, parser.folder ?? []);
    yield [...new Set([...missing, ...likely])].filter((path) => !files.has(path));
  }
}

function callable<F>(read: unknown): F {
  if (typeof read === "function") return read as F;
  throw check.wrongType("read", "a function", read);
}

/** @internal */
export function parse<R>(parser: FileParser<R>, name: unknown, main: unknown, read: unknown): R {
  const get = callable<Read>(read ?? (() => null));
  const files: Files = new Map();
  const run = attempts(parser, check.text(name, "name"), content(main, "content"), files);
  for (let step = run.next(); ; step = run.next()) {
    if (step.done) return step.value;
    for (const path of step.value) files.set(path, found(get(path), path));
  }
}

interface Disk {
  readFile(url: URL): Promise<Uint8Array>;
  readdir(url: URL): Promise<string[]>;
}

function disk(): Promise<Disk> {
  // Not a literal, so that bundlers leave it alone.
  const module = "node:fs/promises";
  return import(/* @vite-ignore */ /* webpackIgnore: true */ module);
}

const host = globalThis as {
  process?: { cwd(): string; versions?: { node?: string } };
  document?: Document;
  location?: Location;
};

/** Whether a server sent a web page, as many do for a path that they do not have. */
const isWebPage = (bytes: Uint8Array): boolean =>
  /^\s*(<!--[\s\S]*?-->\s*|<\?xml[^>]*>\s*)*<(!doctype\s+html|html|head|body|meta|script|title)[\s>]/i.test(
    new TextDecoder().decode(bytes.subarray(0, 1024)),
  );

async function fetchFile(url: URL): Promise<Uint8Array | null> {
  if (url.protocol === "file:" && host.process?.versions?.node) {
    return (await disk()).readFile(url).catch((error: { code?: string }) => {
      if (error.code === "ENOENT" || error.code === "ENOTDIR") return null;
      throw error;
    });
  }
  const response = await fetch(url).catch((cause: Error) => {
    if (url.protocol !== "file:") throw cause;
    throw new Error("a page on file:// cannot fetch; serve the folder, or pass the file's content");
  });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!isWebPage(bytes)) return bytes;
  throw new Error(`the server answered with an HTML page, so it probably has no file at ${url}`);
}

const escaped = (path: string): string =>
  path.replace(/[%#?\s]/g, encodeURIComponent).replaceAll("\\", "/");

/** A path in Node, and a URL relative to the page elsewhere. */
function locate(source: string | URL): URL {
  if (source instanceof URL || /^[a-z]{2,}:/i.test(source)) return new URL(source);
  if (!host.process?.versions?.node)
    return new URL(source, host.document?.baseURI ?? host.location?.href);
  const rooted = (path: string) => escaped(path).replace(/^[a-z]:/i, "/$&");
  return new URL(rooted(source), `file://${rooted(host.process.cwd()).replace(/\/?$/, "/")}`);
}

/** The names of the files beside `url`, if it is on disk and a Tiled world with patterns. */
async function listFolder(url: URL, main: Uint8Array): Promise<string[] | undefined> {
  if (url.protocol !== "file:" || !host.process?.versions?.node) return undefined;
  if (!/"patterns"\s*:\s*\[\s*\{/.test(new TextDecoder().decode(main))) return undefined;
  return (await disk()).readdir(new URL(".", url)).catch((cause: Error) => {
    throw new LevelError(`${url}: its folder cannot be listed: ${cause.message}`, { cause });
  });
}

/** The main file's name, and a way to get it and the files beside it. */
function defaultSource(url: URL): [string, ReadLater] {
  const last = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  const name =
    url.protocol === "data:" ? "data" : last.replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent);
  const get = (path: string) =>
    fetchFile(path === name ? url : new URL(escaped(path).replace(/^(?!\/)|^\/+/, toLocal), url));
  return [
    name,
    (path) =>
      get(path).catch((cause: Error) => {
        throw new LevelError(`${path}: cannot be read: ${cause.message}`, { cause });
      }),
  ];
}

/** A file may name others only on its own host, so a path never begins with a scheme or `//`. */
const toLocal = (start: string): string => (start === "" ? "./" : "/");

/** @internal */
export async function load<R>(parser: FileParser<R>, source: unknown, read: unknown): Promise<R> {
  if (typeof source !== "string" && !(source instanceof URL)) {
    throw check.wrongType("source", "a path or a URL", source);
  }
  const url = read ? undefined : locate(source);
  const [name, get] = url ? defaultSource(url) : [String(source), callable<ReadLater>(read)];
  const main = found(await get(name), name);
  if (main === null) throw new LevelError(`${source}: there is no such file`);
  const folder = parser.folder === null && url ? await listFolder(url, main) : parser.folder;
  const files: Files = new Map();
  const run = attempts({ ...parser, folder }, name, main, files);
  for (let step = run.next(); ; step = run.next()) {
    if (step.done) return step.value;
    const fetchOne = async (path: string) => files.set(path, found(await get(path), path));
    for (let at = 0; at < step.value.length; at += 32) {
      await Promise.all(step.value.slice(at, at + 32).map(fetchOne));
    }
  }
}
