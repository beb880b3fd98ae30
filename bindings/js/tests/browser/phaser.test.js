// carom/phaser in Phaser 3 and 4.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dist, here, site } from "./support.js";

const VERSIONS = { 3: "phaser3", 4: "phaser" };
const example = here("../../examples/phaser");
const onPage = await site(
  Object.fromEntries(
    Object.entries(VERSIONS).flatMap(([version, name]) => [
      [`/${version}/phaser/`, here(`../../node_modules/${name}/dist`)],
      [`/${version}/carom/`, dist],
      [`/${version}/tests/`, here(".")],
      [`/${version}/`, example],
    ]),
  ),
);

/** The example's page, with `carom` itself to import. */
const html = readFileSync(`${example}/index.html`, "utf8").replace(
  '"imports": {',
  '$& "carom": "./carom/index.js",',
);
const servePage = (body) => (page) =>
  page.route("**/index.html", (route) => route.fulfill({ contentType: "text/html", body }));

test("the example has at most 10 lines of glue", () => {
  const lines = readFileSync(`${example}/game.js`, "utf8").split("\n");
  assert.ok(lines.filter((line) => /carom/i.test(line)).length <= 10);
});

/** In the page: plays the example with keys that change at fixed steps, and tells how it ended. */
async function playExample(hertz) {
  const { game } = await import("./game.js");
  const { takeOver } = await import("./tests/phaser-scene.js");
  while (!game.scene.scenes[0]?.children?.getByName("score"))
    await new Promise(requestAnimationFrame);
  const play = takeOver(game);
  const [scene] = game.scene.scenes;
  const keys = scene.input.keyboard.createCursorKeys();
  // For how many steps to hold which keys.
  const script =
    "28 right,12 right up,30,80 right,4,1 up,45,24 right,32,25 right,104,1 up,70 right,20"
      .split(",")
      .flatMap((part) => Array(Number.parseInt(part, 10)).fill(part));
  const hero = scene.carom.bodyOf(scene.children.getByName("player"));
  const path = [];
  let end;
  scene.carom.onStep(() => {
    for (const name of ["left", "right", "up"])
      keys[name].isDown = script[path.length]?.includes(name) ?? false;
    path.push([hero.body.x, hero.body.y]);
    if (path.length !== script.length) return;
    const bricks = scene.children.first.filterTiles((tile) => tile.index === 4).length;
    end = {
      score: scene.children.getByName("score").text,
      bricks,
      checksum: `${scene.carom.world.checksum()}`,
    };
  });
  let frames = 0;
  for (; !end && frames < 30 * hertz; frames++) play(1, hertz);
  scene.carom.debug = true;
  game.step(0, 0);
  return { end, path: path.slice(0, script.length), seconds: frames / hertz };
}

for (const version of Object.keys(VERSIONS)) {
  onPage(
    `Phaser ${version} plays the example to the same end at 60 and 144 Hz`,
    `${version}/index.html`,
    async (page) => {
      const slow = await page.evaluate(playExample, 60);
      const fast = await page.evaluate(playExample, 144);
      assert.equal(slow.end.score, "You win!");
      assert.ok(slow.end.bricks < 3);
      assert.deepEqual([fast.end, fast.path], [slow.end, slow.path]);
      assert.ok(Math.abs(fast.seconds - slow.seconds) < 0.02);
    },
    { prepare: servePage(html) },
  );

  onPage(
    `the plugin in Phaser ${version}`,
    `${version}/index.html`,
    async (page) => {
      const failures = await page.evaluate(async () => {
        const { CASES } = await import("./tests/phaser-cases.js");
        const { start } = await import("./tests/phaser-scene.js");
        const failures = [];
        for (const [name, run] of Object.entries(CASES)) {
          const { scene, play } = await start();
          try {
            run(scene, play);
          } catch (error) {
            failures.push(`${name}: ${error.stack}`);
          }
          scene.game.destroy(true);
          play();
        }
        return failures;
      });
      assert.equal(failures.join("\n"), "");
    },
    { prepare: servePage(html.replace(/<script type="module".*/, "")) },
  );
}
