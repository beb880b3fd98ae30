import assert from "node:assert/strict";
import { test } from "node:test";
import * as carom from "carom";
import {
  Boundary,
  Capsule,
  Circle,
  contact,
  distance,
  Mask,
  overlaps,
  Polygon,
  pushApart,
  Rect,
  raycast,
  rebound,
  Segment,
  Shape,
  sweep,
  sweepBoth,
  Tile,
  TileMap,
  Vec2,
} from "carom";
import { at, box, near } from "./support.js";

const ring = (count) =>
  new Polygon(Array.from({ length: count }, (_, i) => new Vec2(9, 0).rotated((6 * i) / count)));
const everyKind = () => [
  box(4, 6),
  new Circle(1, 2, 3),
  new Segment([0, 0], [3, 4]),
  new Capsule([0, 0], [3, 4], 2),
  new Boundary(box(9)),
  ring(5),
  ring(500),
  TileMap.fromRows(["#/", "-\\"], 4),
  TileMap.fromRows(Array(30).fill("#".repeat(30)), 1),
  Mask.full(3, 3),
  Mask.full(300, 300),
];

test("touching is not overlapping, in any form of rect or circle", () => {
  for (const first of [
    box(10),
    { x: 0, y: 0, width: 10, height: 10, color: "red" },
    [0, 0, 10, 10],
  ]) {
    assert.equal(overlaps(first, new Rect(10, 0, 10, 10)), false);
    assert.equal(contact(first, new Rect(9.75, 0, 10, 10)).depth, 0.25);
    assert.equal(overlaps({ x: 14, y: 5, radius: 5 }, first), true);
    assert.equal(distance({ x: 17, y: 5, radius: 5 }, first), 2);
  }
  assert.equal(overlaps(box(10), new Rect(10 - carom.EPSILON / 2, 0, 10, 10)), false);
  assert.equal(overlaps(box(10), new Rect(10 - carom.EPSILON * 2, 0, 10, 10)), true);
  assert.throws(() => box(carom.MAX_COORDINATE + 1), RangeError);
});

test("contacts, sweeps and responses", () => {
  const push = contact(new Circle(20, 17, 5), new Rect(0, 20, 40, 10));
  at(push.normal.scale(push.depth), 0, -2);
  near(
    distance(
      new Polygon([
        [0, 0],
        [20, 0],
        [0, 20],
      ]),
      new Circle(20, 20, 5),
    ),
    9.142,
  );
  const [crate, floor] = [new Rect(0, 90, 10, 10), new Rect(-50, 100, 200, 10)];
  assert.equal(sweep(crate, [30, 0], floor), null);
  const hit = sweep(crate, { x: 0, y: 5 }, floor);
  assert.deepEqual([hit.fraction, hit.startedInside, hit.cell], [0, false, null]);
  at(hit.normal, 0, -1);
  assert.equal(sweepBoth(box(10), [100, 0], new Rect(90, 0, 10, 10), [-100, 0]).fraction, 0.4);
  at(raycast([5, 0], [0, 200], floor).point, 5, 100);
  at(rebound([2, 0], [0, 0], [-1, 0])[1], 2, 0);
  at(rebound([2, 0], [0, 0], [-1, 0], { masses: [1, Infinity], restitution: 0.5 })[0], -1, 0);
  at(rebound([2, 0], [0, 0], [-1, 0], [1, 1], 0)[0], 1, 0);
  at(pushApart(box(10), new Rect(6, 0, 10, 10), { masses: [1, 3] })[0], -3, 0);
});

test("every kind of shape comes back as itself", () => {
  for (const shape of everyKind()) {
    assert.ok(Object.isFrozen(shape));
    const copies = [
      Shape.fromBytes(shape.toBytes()),
      shape.flipped({ x: true }).flipped(true),
      shape.at([0, 0]),
    ];
    for (const copy of copies) {
      assert.equal(copy.constructor, shape.constructor);
      assert.deepEqual(copy.bounds.size, shape.bounds.size);
    }
    assert.ok(copies[0].equals(shape) && !shape.equals(box(77)));
    near(shape.translated([5, 0]).bounds.left, shape.bounds.left + 5);
    near(shape.rotated(Math.PI / 2).bounds.width, shape.bounds.height);
  }
});

test("a small shape outlasts the core's memory of it", () => {
  const shapes = Array.from({ length: 3000 }, (_, x) => new Polygon([x, 0, x + 1, 0, x, 1]));
  for (const [x, shape] of shapes.entries()) {
    assert.equal(shape.bounds.x, x);
    assert.equal(distance(shape, shapes[x % 1024]), Math.max(x - (x % 1024) - 1, 0));
  }
});

test("rects and vectors", () => {
  const rect = Rect.fromCenter([10, 10], [4, 8]);
  assert.deepEqual({ ...rect }, { x: 8, y: 6, width: 4, height: 8 });
  assert.deepEqual([rect.left, rect.top, rect.right, rect.bottom], [8, 6, 12, 14]);
  assert.deepEqual([rect.contains([8, 6]), rect.contains([12, 6])], [true, false]);
  assert.deepEqual(rect.clamped([0, 0, 9, 9]), new Rect(5, 1, 4, 8));
  assert.deepEqual(rect.inflated(1), new Rect(7, 5, 6, 10));
  assert.deepEqual(rect.flipped({ y: true }), new Rect(8, -14, 4, 8));
  assert.ok(rect.rotated(1) instanceof Polygon);
  assert.ok(new Segment([0, 0], [1, 1]).inflated(2) instanceof Capsule);
  assert.deepEqual([...rect.center.add([1, 2]).sub({ x: 8, y: 8 })], [3, 4]);
  const vector = new Vec2(3, 4);
  assert.deepEqual([vector.length(), vector.dot([1, 1]), vector.cross([1, 0])], [5, 7, -4]);
  assert.ok(vector.normalized().equals([0.6, 0.8]));
});

test("tile maps are values", () => {
  const map = TileMap.fromRows(["#.", "-/"], { size: 16 });
  const ledge = new Tile([box(16, 4)]).oneWay([0, -1]);
  const edited = map.withTiles([
    [[1, 0], ledge],
    [[0, 0], null],
  ]);
  assert.ok(map.get([0, 0]).equals(Tile.full()) && map.get([1, 0]) === null);
  assert.deepEqual(
    edited.cells().map(([cell]) => [...cell]),
    [
      [1, 0],
      [0, 1],
      [1, 1],
    ],
  );
  assert.deepEqual(edited.get([1, 0]).shapes(16), [{ shape: box(16, 4), oneWay: new Vec2(0, -1) }]);
  assert.equal(ledge.with(Tile.full()).shapes(8).length, 2);
  assert.equal(new TileMap(8).withTile([0, 0], new Tile([])).count, 0);
  at(map.cellAt([-0.5, 17]), -1, 1);
  at(raycast([24, -8], [0, 16], edited).cell, 1, 0);
});

test("masks", () => {
  const data = new Uint8ClampedArray([9, 9, 9, 255, 0, 0, 0, 127, 0, 0, 0, 128]);
  const mask = Mask.fromImageData({ width: 3, height: 1, data });
  assert.deepEqual(
    [0, 1, 2].map((x) => mask.get([x, 0])),
    [true, false, true],
  );
  assert.equal(Mask.fromAlpha(2, 1, [0, 5], { threshold: 4 }).count, 1);
  assert.equal(Mask.fromColorKey(3, 1, data, [9, 9, 9]).get([0, 0]), false);
  assert.equal(mask.parts().length, 2);
  assert.equal(mask.withPixel([0, 0], false).mirrored({ x: true }).get([0, 0]), true);
  assert.equal(mask.scaled(2).count, 8);
  assert.deepEqual(
    mask.frames(1, 1).map((frame) => frame.count),
    [1, 0, 1],
  );
  assert.equal(mask.cropped(1, 0, 2, 1).count, 1);
  assert.equal(mask.withSmoothing(3).smoothing, 3);
  assert.equal(Mask.full(70, 1).erased(Mask.full(3, 1).translated([-2, 0])).count, 69);
  assert.equal(new Mask(9, 9).filled(box(2)).count, 4);
  const [large, small] = [Mask.fromShape(box(8)), Mask.full(4, 4).translated([6, 5])];
  assert.deepEqual([large.overlapArea(small), large.overlapMask(small).count], [6, 6]);
  assert.deepEqual(large.overlapBounds(small), new Rect(6, 5, 2, 3));
  at(large.overlapPoint(small), 6, 5);
  at(large.centroid, 4, 4);
  assert.deepEqual([large.convexHull().bounds, large.outline().bounds], [box(8), box(8)]);
  assert.throws(() => new Mask(Mask.MAX_SIDE + 1, 1), RangeError);
  assert.equal(Mask.fromAlpha(4096, 4096, new Uint8Array(2 ** 24).fill(255)).count, 2 ** 24);
});
