// The files that a visitor has dropped or chosen.

/** @typedef {{ path: string, file: Blob }} Dropped */

/** @returns {Promise<Dropped[]>} */
async function filesIn(entry) {
  if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
  if (entry.isFile) {
    return [
      {
        path: entry.fullPath.slice(1),
        file: await new Promise((done, fail) => entry.file(done, fail)),
      },
    ];
  }
  const reader = entry.createReader();
  const entries = [];
  // A folder comes in batches, of which the last is empty.
  for (let count = -1; count < entries.length; ) {
    count = entries.length;
    entries.push(...(await new Promise((...ends) => reader.readEntries(...ends))));
  }
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** @param {Iterable<File>} files @returns {Dropped[]} */
export const chosenFiles = (files) =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** All the files of a drop, in folders too. It must be called during the event. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : chosenFiles([/** @type {File} */ (item.getAsFile())]);
  });
  return (await Promise.all(lists)).flat();
}

const partsOf = (path) => path.toLowerCase().split("/").reverse();

/** Files by path. One that comes again replaces the older. */
export class FilePool {
  /** @type {Map<string, { file: Blob, bytes?: Promise<ArrayBuffer> }>} */
  #files = new Map();

  /** @param {Dropped[]} files */
  add(files) {
    for (const { path, file } of files) {
      this.#files.delete(path);
      this.#files.set(path, { file });
    }
  }

  /** The names of the files in the folder of `path`. @param {string} path */
  beside(path) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const inside = [...this.#files.keys()].filter((it) => it.startsWith(folder));
    return inside.map((it) => it.slice(folder.length)).filter((it) => !it.includes("/"));
  }

  /** Loose files have lost their folders, so this takes the newest whose path ends most alike. @param {string} path */
  read(path) {
    const wanted = partsOf(path);
    let [best, bestScore] = [
      /** @type {{ file: Blob, bytes?: Promise<ArrayBuffer> } | null} */ (null),
      1,
    ];
    for (const [known, entry] of this.#files) {
      const parts = partsOf(known);
      const differs = parts.findIndex((part, i) => part !== wanted[i]);
      const score = differs < 0 ? Number.POSITIVE_INFINITY : differs;
      if (score >= bestScore) [best, bestScore] = [entry, score];
    }
    if (!best) return null;
    best.bytes ??= best.file.arrayBuffer();
    return best.bytes;
  }
}
