// Runs in the page. Each case gets a new scene, and a function that plays frames.

import { carom, expect, painted, refuses } from "./phaser-scene.js";

const block = (scene, x, y, width = 10, height = width) =>
  scene.add.rectangle(x, y, width, height, 0xffffff).setOrigin(0);

function tileLayer(scene, data) {
  const map = scene.make.tilemap({ key: "map" });
  const layer = map.createLayer("Ground", map.addTilesetImage("tiles"));
  if (data) layer.fill(-1).putTilesAt(data, 0, 0);
  return layer;
}

/** Every pixel well inside a body is painted, and none well outside them. */
function expectBodiesAsDrawn(scene) {
  const isPainted = painted(scene);
  let inside = 0;
  for (let y = 0; y < 224; y += 2) {
    for (let x = 0; x < 512; x += 2) {
      const corners = [
        [-2, -2],
        [3, -2],
        [-2, 3],
        [3, 3],
        [0.5, 0.5],
      ];
      const isIn = ([dx, dy]) => scene.carom.world.atPoint([x + dx, y + dy]).length > 0;
      if (isPainted(x, y) && scene.carom.world.overlapping([x - 1, y - 1, 3, 3]).length === 0) {
        throw new Error(`(${x}, ${y}) is painted, and in no body`);
      }
      if (!isIn(corners[4]) || !corners.every(isIn)) continue;
      expect([x, y, isPainted(x, y)], [x, y, true]);
      inside += 1;
    }
  }
  expect(inside > 100, true);
}

export const CASES = {
  "bodies lie where sprites are drawn"(scene, play) {
    const { context } = scene.textures.createCanvas("slope", 16, 16);
    Object.assign(context, { fillStyle: "white" }).fill(new Path2D("M0 16L16 0V16z"));
    const shape = new carom.Polygon([0, 16, 16, 0, 16, 16]);
    const sprites = Array.from({ length: 8 }, (_, i) => {
      const sprite = scene.add.image(60 + 128 * (i % 4), i < 4 ? 56 : 168, "slope");
      sprite
        .setOrigin(0.25 + i / 16, 0.75)
        .setScale(i === 5 ? -3 : 3, 2)
        .setFlip(!!(i & 1), !!(i & 2));
      scene.carom.add(sprite, { shape });
      return sprite;
    });
    expectBodiesAsDrawn(scene);
    for (const sprite of sprites)
      sprite.toggleFlipX().setScale(2, 2.5).setAngle(30).setOrigin(0.5).x += 7;
    scene.carom.add(scene.add.ellipse(256, 112, 60, 30, 0xffffff));
    play();
    expectBodiesAsDrawn(scene);
  },

  "tiles lie where they are drawn, flipped and turned"(scene, play) {
    const layer = tileLayer(scene, [Array(16).fill([2, -1]).flat()])
      .setScale(2, 3)
      .setPosition(5, 9);
    scene.carom.addTilemapLayer(layer);
    for (let i = 0; i < 8; i++) {
      Object.assign(layer.getTileAt(2 * i, 0), {
        flipX: !!(i & 1),
        flipY: i > 5,
        rotation: ((i >> 1) * Math.PI) / 2,
      });
    }
    play();
    expectBodiesAsDrawn(scene);
  },

  "velocity and gravity are in pixels a second, and drawing is interpolated"(scene, play) {
    scene.carom.gravity.y = 600;
    const sprite = block(scene, 0, 0);
    const { body, velocity } = scene.carom.addActor(sprite, { velocity: [60, 0] });
    play(144, 144);
    expect([body.x, body.y, velocity.y], [60, 305, 600]);
    const shown = Array.from({ length: 6 }, () => {
      play(1, 144);
      return sprite.x;
    });
    expect(
      shown,
      [1, 2, 3, 4, 5, 6].map((frame) => 59 + (frame * 60) / 144),
    );
    sprite.x = 300;
    play(1, 1000);
    expect([sprite.x, body.x], [300, 300]);
    scene.carom.paused = true;
    play(10);
    expect(body.x, 300);
  },

  "a body goes with its sprite, and sleeps while that is inactive"(scene, play) {
    const [wall, runner] = [block(scene, 20, 0), block(scene, 0, 0)];
    const solid = scene.carom.addSolid(wall);
    scene.carom.addActor(runner, { velocity: [600, 0] });
    wall.setActive(false);
    play(6);
    expect(runner.x, 50);
    wall.destroy();
    expect([solid.body.alive, scene.carom.bodyOf(wall), scene.carom.world.size], [false, null, 1]);
    play();
    refuses(() => scene.carom.add(wall), /destroyed/);
    refuses(() => scene.carom.add(runner), /already has a body/);
    refuses(
      () => scene.carom.add(scene.add.container(0, 0, [block(scene, 0, 0)]).first),
      /container/,
    );
    refuses(() => scene.carom.add(block(scene, 0, 0), { bounse: 1 }), /"bounse"/);
    refuses(() => scene.carom.overlap(runner, undefined, () => {}), /b must be a game object/);
  },

  "walkers in a batch end as they do one by one"(scene, play) {
    const { carom: plugin } = scene;
    plugin.gravity.y = 900;
    plugin.addSolid(block(scene, -500, 100, 1000, 10));
    plugin.addSolid(block(scene, -500, 20, 1000, 10));
    plugin.addSolid(block(scene, 60, 97, 30, 3));
    plugin.addSolid(block(scene, -500, 70, 480, 2), { oneWay: [0, -1] });
    const changes = [{}, { walk: { stepHeight: 4 } }, { walk: { dropThrough: true } }, {}];
    changes.push({ gravityScale: -1 }, { walk: { up: [-1, 0] } }, { bounce: 0.5 });
    const [batched, single] = [false, true].map((keepsMove) =>
      changes.flatMap((change) =>
        [-60, -40, 0, 20, 40].map((x) =>
          plugin.addActor(block(scene, x, 50), { ...change, velocity: [40, 0], keepsMove }),
        ),
      ),
    );
    const state = (it) => [it.body.x, it.body.y, it.velocity, it.onFloor, it.onWall, it.onCeiling];
    for (let frame = 0; frame < 90; frame++) {
      for (const body of [...batched, ...single]) if (frame === 60) body.velocity.y = -500;
      play();
      expect(batched.map(state), single.map(state));
    }
    expect([single[0].move.position.x, batched[0].lastMove], [single[0].body.x, null]);
    refuses(() => batched[0].move, /keepsMove/);
    refuses(() => plugin.addActor(block(scene, 0, 0), { walk: { step: 1 } }), /"step"/);
  },

  "a game object passed as a shape is its bounds as drawn"(scene) {
    const rect = (x, y) => scene.add.rectangle(x, y, 10, 20);
    const bounds = (shape) => {
      const { x, y, width, height } = new carom.World().add(shape).bounds;
      return [x, y, width, height].map(Math.round);
    };
    expect(bounds(rect(100, 100).setScale(2, 1)), [90, 90, 20, 20]);
    expect(bounds(rect(100, 100).setOrigin(0).setAngle(90)), [80, 100, 20, 10]);
    expect(bounds(scene.add.container(50, 0, [rect(1, 2).setOrigin(0)]).first), [51, 2, 10, 20]);
    expect(
      [9, 10].map((x) => carom.overlaps(rect(0, 0), rect(x, 0))),
      [true, false],
    );
  },

  "a collider blocks only its own targets, as groups change"(scene, play) {
    const [hero, ghost, crate, prop] = [0, 0, 50, 25].map((x) => block(scene, x, 0));
    const bodies = [hero, ghost, crate, prop].map((sprite) => scene.carom.addActor(sprite));
    const crates = scene.add.group([crate]);
    const calls = [];
    const collider = scene.carom.collider(crates, hero, (a, b, { normal }) =>
      calls.push([a === crate, b === hero, normal.x]),
    );
    const run = (frames, speed) => {
      for (let i = 0; i < frames; i++) {
        bodies[0].velocity.x = bodies[1].velocity.x = speed;
        play();
      }
      return [bodies[0].body.x, bodies[1].body.x];
    };
    expect(run(5, 660), [40, 55]);
    expect(calls, [
      [true, true, 1],
      [true, true, 1],
    ]);
    crates.add(prop);
    expect(run(2, -600), [35, 35]);
    collider.active = false;
    expect(run(1, -600), [25, 25]);
  },

  "a collider for each of hundreds of bullets"(scene, play) {
    const foe = block(scene, 100, 0, 10, 400);
    scene.carom.addActor(foe, { layer: "foe" });
    for (let y = 0; y < 300; y++) {
      const bullet = block(scene, 0, y, 1);
      scene.carom.add(bullet, { velocity: [60_000, 0] });
      scene.carom.collider(bullet, y % 2 ? "foe" : foe, (it) => it.destroy());
    }
    play();
    expect(scene.carom.world.size, 1);
  },

  "an overlap is called in each step that it lasts, however fast the body"(scene, play) {
    const [hero, zone, wire] = [
      block(scene, 0, 0),
      block(scene, 15, 0, 20),
      block(scene, 300, 0, 1),
    ];
    const { velocity } = scene.carom.addActor(hero, { velocity: [600, 0] });
    for (const it of [zone, wire]) scene.carom.add(it);
    const calls = [];
    scene.carom.overlap([zone, wire], hero, (a, b) => calls.push([a.x, b.x]));
    play(5);
    velocity.x = 60_000;
    play(2);
    expect(calls, [
      [15, 10],
      [15, 20],
      [15, 30],
      [300, 1050],
    ]);
  },

  "a tweened solid carries its rider"(scene, play) {
    scene.carom.gravity.y = 600;
    const [lift, rider] = [block(scene, 0, 10, 40), block(scene, 0, 0)];
    scene.carom.addSolid(lift, { tweened: true });
    const hero = scene.carom.addActor(rider);
    play(2);
    lift.setPosition(100, -50);
    play(2);
    expect([rider.x, rider.y, hero.onFloor], [100, -60, true]);
    lift.angle = 10;
    play(2);
    expect(
      [
        rider.y < -59 && rider.y > -61,
        rider.x > 99 && rider.x < 101,
        scene.carom.bodyOf(lift).body.angle,
      ],
      [true, true, lift.rotation],
    );
  },

  "edits of a tilemap layer count at once, however large it is"(scene, play) {
    scene.carom.gravity.y = 600;
    for (const side of [8, 400]) {
      const map = scene.make.tilemap({ tileWidth: 16, tileHeight: 16, width: side, height: side });
      const layer = map.createBlankLayer("blank", map.addTilesetImage("tiles")).setCollision(0);
      const [column, row] = [side - 2, side - 2];
      scene.carom.addTilemapLayer(layer);
      const hero = scene.carom.addActor(block(scene, 16 * column, 16 * row - 10));
      layer.putTileAt(0, column, row);
      play(3);
      expect([hero.onFloor, hero.body.y], [true, 16 * row - 10]);
      map.removeTileAt(column, row);
      play();
      expect(hero.onFloor, false);
      layer.destroy();
      hero.gameObject.destroy();
    }
  },

  "one-way tiles, and dropping through them"(scene, play) {
    scene.carom.gravity.y = 600;
    scene.carom.addTilemapLayer(tileLayer(scene, [[-1], [-1], [3]]));
    const hero = scene.carom.addActor(block(scene, 0, 40), { velocity: [0, -200] });
    play(60);
    expect([hero.onFloor, hero.body.y], [true, 22]);
    hero.dropThrough = true;
    play(20);
    expect(hero.body.y > 40, true);
  },

  "debug drawing"(scene) {
    scene.carom.add(scene.add.zone(100.5, 100.5, 40, 40));
    const isDrawn = () => painted(scene)(80, 100);
    expect(isDrawn(), false);
    scene.carom.debug = true;
    expect(isDrawn(), true);
    scene.carom.debug = false;
    expect(isDrawn(), false);
  },

  "a restart leaves nothing behind"(scene, play) {
    const listeners = () =>
      ["update", "postupdate", "shutdown"].map((it) => scene.events.listenerCount(it));
    const before = listeners();
    let steps = 0;
    for (let round = 0; round < 3; round++) {
      Object.assign(scene.carom, { debug: true, gravity: { x: 0, y: 9 } });
      const { body } = scene.carom.addActor(block(scene, 0, 0));
      scene.carom.onStep(() => ++steps && scene.scene.restart());
      play(4);
      expect(
        [body.alive, scene.carom.world.size, scene.carom.gravity.y, scene.children.length],
        [false, 0, 0, 0],
      );
    }
    expect([steps, listeners()], [3, before]);
  },
};
