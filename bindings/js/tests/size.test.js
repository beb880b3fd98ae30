import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

/** The gzipped bytes of an entry's file, and of the chunk that it imports. */
function download(entry) {
  const url = new URL(import.meta.resolve(entry));
  const files = [url, new URL("core.js", url)].map((file) => gzipSync(readFileSync(file)));
  return files[0].length + files[1].length;
}

// A little above the sizes in the manual, to catch a build setting that is lost.
test("the download does not grow unnoticed", () => {
  const [core, both] = [download("carom"), download("carom/levels")];
  assert.ok(core < 345_000, `the core is ${core} bytes gzipped`);
  assert.ok(both - core < 360_000, `levels add ${both - core} bytes gzipped`);
});
