// Each takes a swarm, and gives a function that brings in its new positions and counts its pairs.

import RAPIER from "@dimforge/rapier2d-compat";
import { System } from "check2d";
import { Rect, World } from "../dist/index.js";

function caromWorld(swarm) {
  const world = new World();
  const add = (x, y, w, h) => world.add(new Rect(-w, -h, 2 * w, 2 * h), { position: { x, y } });
  return [world, swarm.map(add)];
}

export function caromArrays(swarm) {
  const [world, bodies] = caromWorld(swarm);
  return () => {
    world.setPositions(bodies, swarm.centers);
    return world.pairIndices().length / 2;
  };
}

export function caromObjects(swarm) {
  const [world, bodies] = caromWorld(swarm);
  const { centers } = swarm;
  return () => {
    for (let i = 0; i < bodies.length; i++) {
      bodies[i].position = { x: centers[2 * i], y: centers[2 * i + 1] };
    }
    return world.pairs().length;
  };
}

/** Sorts centres into cells at least as large as any box, and tests half of each neighbourhood. */
export function grid({ count, centers, halves, side }) {
  const cell = 32;
  const columns = Math.ceil(side / cell) + 4;
  const starts = new Uint32Array(columns * columns + 2);
  const cells = new Uint32Array(count);
  const ids = new Uint32Array(count);
  const boxes = new Float64Array(4 * count);
  const pairs = new Uint32Array(16 * count);
  const test = (a, from, to, found) => {
    const [x, y, w, h] = [boxes[4 * a], boxes[4 * a + 1], boxes[4 * a + 2], boxes[4 * a + 3]];
    let end = found;
    for (let b = from; b < to; b++) {
      if (
        Math.abs(boxes[4 * b] - x) < boxes[4 * b + 2] + w &&
        Math.abs(boxes[4 * b + 1] - y) < boxes[4 * b + 3] + h
      ) {
        pairs[end++] = ids[a];
        pairs[end++] = ids[b];
      }
    }
    return end;
  };
  return () => {
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const row = (centers[2 * i + 1] / cell + 1) | 0;
      cells[i] = row * columns + ((centers[2 * i] / cell + 2) | 0);
      starts[cells[i]]++;
    }
    for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
    for (let i = 0; i < count; i++) {
      const at = --starts[cells[i]];
      ids[at] = i;
      boxes[4 * at] = centers[2 * i];
      boxes[4 * at + 1] = centers[2 * i + 1];
      boxes[4 * at + 2] = halves[2 * i];
      boxes[4 * at + 3] = halves[2 * i + 1];
    }
    let found = 0;
    for (let a = 0; a < count; a++) {
      const own = cells[ids[a]];
      found = test(a, a + 1, starts[own + 2], found);
      found = test(a, starts[own + columns - 1], starts[own + columns + 2], found);
    }
    return found / 2;
  };
}

/** Sensors without rigid bodies, whose overlaps are counted from events: no call for each pair. */
export async function rapier(swarm) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.lengthUnit = 16;
  const events = new RAPIER.EventQueue(true);
  const colliders = swarm.map((x, y, w, h) =>
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(w, h)
        .setTranslation(x, y)
        .setSensor(true)
        .setActiveCollisionTypes(
          RAPIER.ActiveCollisionTypes.ALL | RAPIER.ActiveCollisionTypes.FIXED_FIXED,
        )
        .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS),
    ),
  );
  const { centers } = swarm;
  let pairs = 0;
  return () => {
    for (let i = 0; i < colliders.length; i++) {
      colliders[i].setTranslation({ x: centers[2 * i], y: centers[2 * i + 1] });
    }
    world.step(events);
    events.drainCollisionEvents((_a, _b, started) => {
      pairs += started ? 1 : -1;
    });
    return pairs;
  };
}

export function check2d(swarm) {
  const system = new System();
  const boxes = swarm.map((x, y, w, h) => system.createBox({ x: x - w, y: y - h }, 2 * w, 2 * h));
  const { centers, halves } = swarm;
  return () => {
    for (let i = 0; i < boxes.length; i++) {
      boxes[i].setPosition(centers[2 * i] - halves[2 * i], centers[2 * i + 1] - halves[2 * i + 1]);
    }
    let meetings = 0;
    system.checkAll(() => {
      meetings++;
    });
    return meetings / 2;
  };
}
