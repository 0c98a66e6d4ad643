import assert from "node:assert/strict";
import { test } from "node:test";
import { DistanceField, FieldOfView, Grid, Pathfinder, Random, init } from "watchkeep";
import { refuses } from "./support.js";

await init();

// A wall down the middle, with a gap at the bottom.
const divided = () => Grid.fromWalls(7, 5, ({ x, y }) => x === 3 && y < 4);
const [LEFT, RIGHT, GAP] = [
  { x: 0, y: 0 },
  { x: 6, y: 0 },
  { x: 3, y: 4 },
];

test("every terrain reads back as it was set", () => {
  const grid = new Grid(2, 1);
  for (const terrain of ["wall", "glass", "curtain", "lowWall", "floor", { cost: 5, blocksSight: true }]) {
    grid.set(LEFT, terrain);
    assert.deepEqual(grid.terrain(LEFT), terrain);
  }
  assert.deepEqual([grid.cost(LEFT), grid.cost(RIGHT), grid.contains(RIGHT), grid.height], [5, undefined, false, 1]);
  refuses(() => grid.set(RIGHT, "wall"), "outsideGrid");
  refuses(() => grid.set(LEFT, { cost: 0 }), "outOfRange");
});

test("shapes fill a grid, and a clone keeps apart", () => {
  const points = [
    { x: 35, y: 0 },
    { x: 35, y: 50 },
  ];
  const shapes = [
    { type: "line", points },
    { type: "polygon", points: [...points, { x: 38, y: 50 }] },
    { type: "rect", min: points[0], max: { x: 38, y: 50 } },
  ];
  const empty = new Grid(7, 5);
  for (const shape of shapes) {
    const grid = empty.clone();
    grid.fill(shape, 10, "glass");
    assert.deepEqual(
      [grid.canReach(LEFT, RIGHT), grid.lineOfSight(LEFT, RIGHT), empty.canReach(LEFT, RIGHT)],
      [false, true, true],
    );
  }
});

test("a path goes round a wall, and can be smoothed", () => {
  for (const usesLandmarks of [true, false]) {
    const { type, path } = new Pathfinder(divided(), { directions: 4, usesLandmarks }).find(LEFT, RIGHT, {
      smoothingRadius: 0.3,
    });
    assert.deepEqual([type, path.cost, path.cells.length, path.cells[7]], ["found", 14, 15, GAP]);
    assert.deepEqual(
      [path.waypoints[0], path.waypoints.at(-1)],
      [
        { x: 0.5, y: 0.5 },
        { x: 6.5, y: 0.5 },
      ],
    );
    assert.ok(path.waypoints.length < 6);
  }
  assert.ok(new Pathfinder(divided()).find(LEFT, RIGHT).path.cost < 14);
  assert.equal(new Pathfinder(divided(), { size: 2 }).canReach(LEFT, { x: 5, y: 0 }), false);
});

test("a search follows edits, links and its options", () => {
  const pathfinder = new Pathfinder(divided());
  assert.equal(pathfinder.find(LEFT, RIGHT, { budget: 1 }).type, "outOfBudget");
  pathfinder.set(GAP, "wall");
  pathfinder.catchUp();
  assert.deepEqual([pathfinder.find(LEFT, RIGHT), pathfinder.grid().isWall(GAP)], [{ type: "unreachable" }, true]);
  assert.equal(pathfinder.find(LEFT, RIGHT, { orPartial: true }).type, "partial");
  assert.deepEqual(pathfinder.find(LEFT, RIGHT, { within: 4 }).path.cells.at(-1), { x: 2, y: 0 });

  const grid = pathfinder.grid();
  for (const map of [pathfinder, grid]) {
    const id = map.addLink({ from: LEFT, to: RIGHT, cost: 3 });
    assert.equal(map.canReach(LEFT, RIGHT), true);
    if (map === grid) assert.equal(grid.links()[0].id, id);
    else
      assert.deepEqual(pathfinder.find(LEFT, RIGHT).path, {
        cells: [LEFT, RIGHT],
        cost: 3,
        links: [{ index: 0, id }],
        waypoints: undefined,
      });
    map.setLinkOpen(id, false);
    assert.equal(map.canReach(LEFT, RIGHT), false);
    map.removeLink(id);
    refuses(() => map.removeLink(id), "staleId");
  }
});

test("a distance field leads toward a goal and away from a threat", () => {
  const field = new DistanceField({ directions: 4 });
  field.toward(divided(), [RIGHT], 100);
  assert.deepEqual([field.distance(LEFT), field.next(GAP), field.next(RIGHT)], [14, { x: 4, y: 4 }, undefined]);
  field.awayFrom(divided(), [RIGHT], 100);
  assert.deepEqual(field.next(GAP), { x: 2, y: 4 });
});

test("a field of view stops at walls and at its cone", () => {
  const view = new FieldOfView();
  view.look(divided(), LEFT, 10);
  assert.deepEqual([view.contains({ x: 0, y: 4 }), view.contains(RIGHT)], [true, false]);
  view.lookInCone(divided(), LEFT, 2, { x: 1, y: 0 }, 10);
  assert.deepEqual(view.cells(), [LEFT, { x: 1, y: 0 }, { x: 2, y: 0 }]);
});

test("the generator gives SplitMix64's published values, and goes on from its bits", () => {
  const random = Random.fromBits(1234567n);
  assert.equal(random.nextU64(), 6457827717110365317n);
  assert.equal(Random.fromBits(random.toBits()).nextU64(), 3203168211198807973n);
  assert.equal(new Random(5).range(-1000, 1000), new Random(5n, 0).range(-1000, 1000));
});
