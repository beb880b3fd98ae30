import assert from "node:assert/strict";
import { test } from "node:test";
import * as carom from "carom";
import { Circle, Hitbox, Mask, overlaps, Polygon, Rect, Snapshot, TileMap, World } from "carom";
import { at, box, onFloor } from "./support.js";

const refuses = (kind, message, call) => assert.throws(call, { name: kind.name, message });

test("an error names the field", () => {
  const { world, hero } = onFloor();
  refuses(TypeError, /a\.height .* undefined .*hight/, () =>
    overlaps({ x: 0, y: 0, width: 1, hight: 1 }, hero),
  );
  refuses(TypeError, /b must be .*radius.*raduis/, () => overlaps(hero, { x: 0, y: 0, raduis: 1 }));
  refuses(RangeError, /b\.radius .* NaN/, () => overlaps(hero, { x: 0, y: 0, radius: NaN }));
  refuses(TypeError, /height .* undefined/, () => new Rect(0, 0, 1));
  refuses(TypeError, /x .* "1"/, () => new Circle("1", 0, 1));
  refuses(RangeError, /width .* -1/, () => new Rect(0, 0, -1, 1));
  refuses(
    RangeError,
    /cross/,
    () =>
      new Polygon([
        [0, 0],
        [9, 9],
        [9, 0],
        [0, 9],
      ]),
  );
  refuses(TypeError, /points\[1\]\.y/, () => new Polygon([[0, 0], { x: 1 }]));
  refuses(TypeError, /"snapDistnce".*snapDistance/, () =>
    hero.moveAndWalk([0, 0], { snapDistnce: 1 }),
  );
  refuses(RangeError, /snapDistance .* -1/, () => hero.moveAndWalk([0, 0], { snapDistance: -1 }));
  refuses(RangeError, /position/, () => Object.assign(hero, { position: [1e16, 0] }));
  refuses(RangeError, /delta/, () => world.raycast([0, 0], [1e300, 0]));
  refuses(RangeError, /\[1\]/, () =>
    world.setPositions([hero, hero], new Float64Array([0, 0, NaN, 0])),
  );
  refuses(RangeError, /"my_layr"/, () =>
    new World({ layers: ["a"] }).add(box(1), { layer: "my_layr" }),
  );
  at(hero.position, 0, 90);
});

test("a dead or foreign body is an error, and the world goes on", () => {
  const { world, floor, hero } = onFloor();
  hero.remove();
  const heir = world.add(box(1));
  hero.remove();
  assert.deepEqual([hero.alive, hero.data, hero.layer, heir.alive], [false, "hero", "hero", true]);
  const stranger = new World().add(box(1));
  const uses = (body) => [() => world.setPositions([body], [0, 0]), () => heir.attach(body)];
  const deadUses = [
    () => hero.position,
    () => hero.shape,
    () => Object.assign(hero, { position: [1, 1] }),
    () => overlaps(hero, floor),
  ];
  for (const use of [...uses(hero), ...deadUses]) refuses(RangeError, /dead/, use);
  for (const use of uses(stranger)) refuses(RangeError, /another world/, use);
  refuses(RangeError, /another world/, () => world.overlapping(heir, { ignore: [stranger] }));
  for (const ignore of [hero, [hero]]) assert.equal(world.overlapping(heir, { ignore }).length, 1);
  at(heir.position, 0, 0);
});

test("a refused body leaves no layer behind", () => {
  const world = new World();
  world.createLayers(Array.from({ length: 62 }, (_, i) => `${i}`));
  const before = world.checksum();
  refuses(RangeError, /oneWay/, () =>
    world.add(box(1), { layer: "a", blockedBy: "b", oneWay: [0, 0] }),
  );
  refuses(RangeError, /64/, () => world.add(box(1), { layer: "a", blockedBy: ["b", "c"] }));
  assert.deepEqual([world.layers.length, world.checksum()], [62, before]);
});

test("no arguments make the core trap", () => {
  const loop = {};
  loop.data = loop;
  const makeValues = ({ world, floor, hero }) => [
    undefined,
    null,
    NaN,
    -1,
    0,
    1.5,
    3,
    1e15,
    2 ** 32,
    "",
    "\ud800",
    "hero",
    true,
    [],
    [0, 0],
    [3, -4],
    [1e15, -1e15],
    [hero],
    [[0, 0]],
    {},
    loop,
    new Float64Array(2),
    new Uint8Array(9),
    carom.SOLIDS,
    hero,
    floor,
    world.snapshot(),
    box(0),
    new Circle(0, 0, 9),
    Mask.full(3, 3),
    TileMap.fromRows(["#/"]),
    new Hitbox(box(2)),
    carom.Tile.full(),
  ];
  let state = 1;
  const pick = (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[(state >>> 8) % items.length];
  };
  const members = (owner) =>
    [Object.prototype, Function.prototype, null].includes(owner)
      ? []
      : [
          ...Object.entries(Object.getOwnPropertyDescriptors(owner)),
          ...members(Object.getPrototypeOf(owner)),
        ];
  const internal = ["constructor", "call", "reshape", "restored", "restoreInto"];
  let accepted = 0;
  for (let round = 0; round < 150; round++) {
    const scene = onFloor();
    const values = makeValues(scene);
    for (const owner of [
      carom,
      Mask,
      TileMap,
      Snapshot,
      carom.BoxSet,
      ...values.slice(-6),
      scene.world,
      scene.floor,
      scene.hero,
    ]) {
      for (const [name, { value, set }] of members(owner)) {
        const call = set ?? value;
        if (typeof call !== "function" || internal.includes(name) || name === "remove") continue;
        const args = [pick(values), pick(values), pick(values)].slice(0, 1 + (round % 3));
        try {
          if (/^[A-Z]/.test(name)) Reflect.construct(call, args);
          else call.apply(owner, args);
          accepted += 1;
        } catch (error) {
          assert.ok(error instanceof TypeError || error instanceof RangeError, `${name}: ${error}`);
        }
      }
    }
  }
  assert.ok(accepted > 3000, `only ${accepted} calls were accepted`);
});
