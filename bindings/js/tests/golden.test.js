// Plays the golden scene as `golden/src` does, and expects the same bits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import {
  BoxSet,
  Capsule,
  Circle,
  contact,
  distance,
  Mask,
  Polygon,
  Rect,
  Segment,
  SOLIDS,
  Tile,
  TileMap,
  Vec2,
  World,
} from "carom";
import { inCheckout } from "./support.js";

const read = (name) => readFileSync(inCheckout(`golden/${name}`));
const KINDS = ["enter", "exit", "hit", "strike", "clash"];
const vector = (pair) => Vec2.from(pair ?? [0, 0]);
const inCamelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const SHAPES = {
  rect: (numbers) => new Rect(...numbers),
  circle: (numbers) => new Circle(...numbers),
  capsule: ([a, b, c, d, radius]) => new Capsule([a, b], [c, d], radius),
  segment: ([a, b, c, d]) => new Segment([a, b], [c, d]),
  polygon: (points) => new Polygon(points),
  tiles: (rows) => TileMap.fromRows(rows, 16),
  mask: (rows) =>
    Mask.fromAlpha(
      rows[0].length,
      rows.length,
      [...rows.join("")].map((it) => (it === "#" ? 255 : 0)),
    ),
};
const shape = (value) => Object.entries(value).map(([kind, parts]) => SHAPES[kind](parts))[0];

function play(scene) {
  const world = new World({ layers: scene.layers });
  const boxSet = BoxSet.fromJson(scene.box_set);
  const [groups, transcript, events] = [{}, [], KINDS.map(() => 0)];
  const [numbers, velocities] = [new Map(), new Map()];
  let saved;
  const living = (group) => groups[group].filter((body) => body.alive);
  const note = (...values) => {
    for (const value of values.flat(2).filter((it) => it !== null && it !== undefined)) {
      transcript.push(...(value instanceof Vec2 ? value : [numbers.get(value) ?? Number(value)]));
    }
  };
  const noteHit = (hit) => hit && note(hit.fraction, hit.normal, hit.point, hit.body);
  const noteTurn = ({ angle, position, hits }) => {
    note(angle, position);
    hits.forEach(noteHit);
  };

  function add(name, group, it) {
    const [columns, rows, dx, dy] = it.grid ?? [1, 1, 0, 0];
    for (let i = 0; i < columns * rows; i++) {
      const body = world[inCamelCase(name)](shape(it.shape), {
        position: vector(it.position).add([(i % columns) * dx, Math.floor(i / columns) * dy]),
        angle: it.angle,
        layer: it.layer,
        blockedBy: [SOLIDS, ...(it.blocked_by ?? [])],
        oneWay: it.one_way,
        pushes: it.pushes,
        carries: it.carries,
        mass: it.mass,
      });
      const { x, y } = vector(it.velocity);
      velocities.set(body, vector(it.grid ? [x * ((i % 7) - 3), y * ((i % 5) - 2)] : [x, y]));
      numbers.set(body, numbers.size);
      groups[group] = [...(groups[group] ?? []), body];
    }
  }

  const moving = (make) => (body, it) => {
    const velocity = velocities.get(body).add([0, it.gravity ?? 0]);
    const move = make(body, velocity, it);
    note(move.position, move.onFloor);
    move.hits.forEach(noteHit);
    velocities.set(body, move.adjust(velocity));
  };

  const calls = {
    watch: (_, { a, b, priority, hits, once }) => world.watch(a, b, { priority, hits, once }),
    separate: (_, it) => world.separate(it.layer, it.strength),
    snapshot() {
      saved = world.snapshot();
    },
    restore: () => world.restore(saved),
    pairs: () => note(world.pairs()),
    move_and_stop: moving((body, velocity) => body.moveAndStop(velocity)),
    move_and_slide: moving((body, velocity) => body.moveAndSlide(velocity)),
    move_and_bounce: moving((body, velocity, it) =>
      body.moveAndBounce(velocity, { restitution: it.restitution ?? 0, restSpeed: it.rest_speed }),
    ),
    move_and_walk: moving((body, velocity, it) =>
      body.moveAndWalk(velocity, {
        snapDistance: it.snap_distance,
        stepHeight: it.step_height,
        cornerNudge: it.corner_nudge,
        constantSpeed: it.constant_speed,
      }),
    ),
    turn: (body) => velocities.set(body, velocities.get(body).scale(-1)),
    kick: (body, it) => velocities.set(body, velocities.get(body).add(it.velocity)),
    move_and_carry(body, it) {
      const { crushed, pushed } = body.moveAndCarry(velocities.get(body), it.turn);
      note(
        crushed.map(({ depth }) => depth),
        pushed.map(({ velocity }) => velocity),
      );
    },
    turn_and_stop: (body, it) => noteTurn(body.turnAndStop(it.turn)),
    turn_and_slide: (body, it) => noteTurn(body.turnAndSlide(it.turn)),
    ignore: (body, it) => body.ignore(groups[it.other][0], it.until_clear),
    set_position: (body) =>
      Object.assign(body, { position: body.position.add(velocities.get(body)) }),
    set_angle: (body, it) => Object.assign(body, { angle: body.angle + it.turn }),
    set_shape: (body, it) => Object.assign(body, { shape: shape(it.shape) }),
    set_layer: (body, it) => Object.assign(body, { layer: it.layer }),
    set_enabled: (body, it) => Object.assign(body, { enabled: it.enabled === true }),
    set_tile: (body, it) => body.setTile(it.cell, it.full ? Tile.full(it.name) : null),
    erase: (body, it) => body.erase(shape(it.shape)),
    attach: (body, it) => body.attach(groups[it.parent][0], it.turns),
    remove: (body) => body.remove(),
    set_box_set: (body, it) => Object.assign(body, { boxSet, team: it.team, grace: it.grace ?? 0 }),
    play(body, it) {
      body.play(it.state);
      body.mirrored = it.mirrored === true;
    },
    raycast: (body, it) =>
      noteHit(
        world.raycast(body.position, it.delta, {
          ignore: body,
          oneWay: it.facing ? "facing" : "solid",
        }),
      ),
    sweep: (body, { delta, turn, pivot }) =>
      noteHit(world.sweep(body, delta, { turn, pivot, ignore: body })),
    visibility: (body, { radius, direction, fov }) =>
      note(world.visibility(body.position, radius, { direction, fov })),
    free_spot: (body, it) => note(world.freeSpot(body, it.near)),
    tiles_in: (body, it) => note(body.tilesIn(shape(it.shape)).map(([cell]) => cell)),
    occupancy: (_, it) =>
      note(world.occupancy(it.area, it.cell_size, { shape: shape(it.shape) }).count),
    overlapping: (body) => note(body.overlapping()),
    nearest: (body, it) => note(world.nearest(body.position, it.layer)),
    contact(body, it) {
      for (const other of living(it.other)) {
        const found = contact(body, other);
        note(distance(body, other), found?.depth, found?.normal, found?.point);
      }
    },
  };

  for (let frame = 0; frame < scene.frames; frame++) {
    for (const [first, period, name, group, it = {}] of scene.calls) {
      if (frame !== first && (frame < first || (frame - first) % period !== 0)) continue;
      if (name.startsWith("add")) add(name, group, it);
      else for (const body of group ? living(group) : [null]) calls[name](body, it);
    }
    for (const { kind, fraction, a, b, normal, point } of world.endFrame()) {
      events[KINDS.indexOf(kind)] += 1;
      note(KINDS.indexOf(kind), fraction, a, b, normal, point);
    }
  }
  return {
    checksum: world.checksum().toString(16).padStart(16, "0"),
    events,
    snapshot: crc32(saved.toBytes()),
    transcript: crc32(Float64Array.from(transcript)),
  };
}

test("the golden scene gives the same bits as in Rust", () => {
  assert.deepEqual(play(JSON.parse(read("scene.json"))), JSON.parse(read("expected.json")));
});

test("a snapshot that Rust wrote is restored, and saved again with the same content", () => {
  const world = new World();
  world.restore(read("snapshot-1.bin"));
  assert.ok(world.size > 0 && world.bodies.length === world.size);
  // Format 2 is format 1 with an empty list after it, between the version and the checksum.
  const again = Buffer.from(world.snapshot().toBytes());
  assert.deepEqual(again.subarray(15, -5), read("snapshot-1.bin").subarray(15, -4));
});
