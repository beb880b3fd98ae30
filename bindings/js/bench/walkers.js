// 200 boxes that run, fall, jump and turn at walls on a tile map, in carom and in Phaser's Arcade Physics.

import { Rect, TileMap, World } from "../dist/index.js";
import { CaromPlugin } from "../dist/phaser.js";
import { arcadeWorld, phaserScene } from "./arcade.js";
import { medians, randomRange } from "./measure.js";

const [WALKERS, CELL, COLUMNS, STOREYS] = [200, 16, 100, 10];
/** In pixels a frame. */
const [GRAVITY, SPEED, JUMP] = [0.25, 1.7, -4.2];
const between = randomRange(3);

const rows = Array.from({ length: 6 * STOREYS + 1 }, (_, row) =>
  Array.from({ length: COLUMNS }, (_, column) => {
    const isWall = row % 6 === 0 || column === 0 || column === COLUMNS - 1;
    return isWall || (row % 6 === 5 && between(0, 1) < 0.08) ? "#" : ".";
  }).join(""),
);
const boxes = Array.from({ length: WALKERS }, (_, i) => {
  const [x, y] = [between(2, COLUMNS - 3) * CELL, (6 * (i % STOREYS) + 2) * CELL];
  return { x, y, width: 12, height: 14 };
});
const headings = () => boxes.map((_, i) => (i % 3 ? 1 : -1));
const jumps = (frame, walker) => (frame + walker) % 120 === 0;

function caromWorld() {
  const world = new World();
  world.addSolid(TileMap.fromRows(rows, CELL));
  const add = ({ x, y, width, height }) =>
    world.addActor(new Rect(0, 0, width, height), { position: { x, y } });
  return { world, bodies: boxes.map(add) };
}

// Each gives a function that plays one frame, and says how many walkers end it on a floor.
const CONTENDERS = {
  "Arcade Physics"() {
    const { world, bodies } = arcadeWorld(phaserScene(rows, CELL, boxes), GRAVITY * 3600);
    const heading = headings();
    return (frame) => {
      world.update(0, 1000 / 60);
      world.postUpdate();
      let standing = 0;
      for (let i = 0; i < WALKERS; i++) {
        const { blocked, velocity } = bodies[i];
        if (blocked.left || blocked.right) heading[i] *= -1;
        if (blocked.down) standing++;
        if (blocked.down && jumps(frame, i)) velocity.y = JUMP * 60;
        velocity.x = heading[i] * SPEED * 60;
      }
      return standing;
    };
  },
  "moveAndWalk and adjust"() {
    const { bodies } = caromWorld();
    const [heading, fall] = [headings(), new Float64Array(WALKERS)];
    return (frame) => {
      let standing = 0;
      for (let i = 0; i < WALKERS; i++) {
        const velocity = { x: heading[i] * SPEED, y: fall[i] + GRAVITY };
        const move = bodies[i].moveAndWalk(velocity);
        if (move.onWall) heading[i] *= -1;
        if (move.onFloor) standing++;
        fall[i] = move.onFloor && jumps(frame, i) ? JUMP : move.adjust(velocity).y;
      }
      return standing;
    };
  },
  "carom/phaser"() {
    const { scene, layer, sprites } = phaserScene(rows, CELL, boxes);
    const plugin = new CaromPlugin(scene);
    plugin.gravity.y = GRAVITY * 3600;
    plugin.addTilemapLayer(layer);
    const [bodies, heading] = [sprites.map((sprite) => plugin.addActor(sprite)), headings()];
    return (frame) => {
      plugin.step();
      let standing = 0;
      for (let i = 0; i < WALKERS; i++) {
        const { onFloor, onWall, velocity } = bodies[i];
        if (onWall) heading[i] *= -1;
        if (onFloor) standing++;
        if (onFloor && jumps(frame, i)) velocity.y = JUMP * 60;
        velocity.x = heading[i] * SPEED * 60;
      }
      return standing;
    };
  },
  moveAndWalkMany() {
    const { world, bodies } = caromWorld();
    const [heading, velocities] = [headings(), new Float64Array(2 * WALKERS)];
    return (frame) => {
      for (let i = 0; i < WALKERS; i++) {
        velocities[2 * i] = heading[i] * SPEED;
        velocities[2 * i + 1] += GRAVITY;
      }
      const { onFloor, onWall } = world.moveAndWalkMany(bodies, velocities, { velocities });
      let standing = 0;
      for (let i = 0; i < WALKERS; i++) {
        if (onWall[i]) heading[i] *= -1;
        if (onFloor[i]) standing++;
        if (onFloor[i] && jumps(frame, i)) velocities[2 * i + 1] = JUMP;
      }
      return standing;
    };
  },
};

const games = Object.entries(CONTENDERS).map(([name, make]) => ({
  name,
  play: make(),
  frames: 0,
  standing: 0,
}));
const BATCH = 10;
const times = medians(
  games.map((game) => () => {
    for (let i = 0; i < BATCH; i++) game.standing += game.play(game.frames++);
  }),
  400,
);
for (const { name, standing } of games) {
  if (Math.abs(standing / games[0].standing - 1) > 0.05) {
    throw new Error(`with ${name}, walkers stood ${standing} times, not ${games[0].standing}`);
  }
}
const table = games.map(({ name }, i) => ({
  name,
  median: times[i] / BATCH,
  ratio: times[i] / times[0],
}));

export const results = { walkers: table };

export function print() {
  for (const { name, median, ratio } of table) {
    const against = `${ratio.toFixed(2)} times as long as Arcade Physics`;
    console.log(`${WALKERS} walkers, ${name}: ${median.toFixed(3)} ms a frame, ${against}`);
  }
}
