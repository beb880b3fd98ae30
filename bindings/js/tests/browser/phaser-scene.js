// Runs in the page: a Phaser scene whose frames the test gives by hand.

import { CaromPlugin } from "carom/phaser";
import * as Phaser from "phaser";

export * as carom from "carom";

/** Takes a game's frames over, restarts its scene, and gives a function that plays frames. */
export function takeOver(game) {
  let time = 0;
  function play(frames = 1, hertz = 60) {
    for (let i = 0; i < frames; i++) {
      time += 1000 / hertz;
      game.headlessStep(time, 1000 / hertz);
    }
  }
  game.loop.stop();
  game.scene.scenes[0].scene.restart();
  play(1, Number.POSITIVE_INFINITY);
  return play;
}

export function start() {
  return new Promise((resolve) => {
    let isFirst = true;
    const game = new Phaser.Game({
      type: Phaser.CANVAS,
      width: 512,
      height: 224,
      banner: false,
      antialias: false,
      audio: { noAudio: true },
      plugins: { scene: [CaromPlugin.config] },
      scene: {
        preload() {
          this.load.tilemapTiledJSON("map", "map.tmj").svg("tiles", "tiles.svg");
        },
        create() {
          // A restart comes here again.
          if (isFirst) setTimeout(() => resolve({ scene: this, play: takeOver(game) }));
          isFirst = false;
        },
      },
    });
  });
}

/** Which pixels of the canvas the scene paints, when it is drawn now. */
export function painted(scene) {
  scene.game.step(0, 0);
  const { data, width } = scene.game.canvas.getContext("2d").getImageData(0, 0, 512, 224);
  return (x, y) => data[4 * (y * width + x) + 2] > 60;
}

export function expect(actual, expected) {
  const rounded = (_, value) => (typeof value === "number" ? Math.round(value * 1e4) / 1e4 : value);
  const [got, wanted] = [actual, expected].map((it) => JSON.stringify(it, rounded));
  if (got !== wanted) throw new Error(`${got} is not ${wanted}`);
}

export function refuses(call, pattern) {
  try {
    call();
  } catch (error) {
    if (pattern.test(error.message)) return;
    throw error;
  }
  throw new Error(`${call} did not throw`);
}
