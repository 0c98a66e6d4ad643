import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as watchkeep from "watchkeep/levels";
import { at, refuses, room } from "./support.js";

const { Behavior, DistanceField, FieldOfView, Grid, Level, Pathfinder, Random, Replay, WatchkeepError, World } =
  watchkeep;
await watchkeep.init();

test("a wrong argument is named, and changes nothing", () => {
  const { world, id } = room();
  const before = world.checksum();
  const def = { behavior: Behavior.guard(), position: at(2, 2) };
  const cases = [
    [() => world.setAgentPosition(id, { x: "1", y: 2 }), 'position.x must be a finite number, but is the string "1"'],
    [() => world.setAgentPosition(id, { x: 1, y: NaN }), "position.y must be a finite number, but is NaN"],
    [() => world.setAgentPosition(id, [1, 2]), "position must be a point"],
    [() => world.setAgentPosition(1, at(1, 1)), "id must be an id, which is a positive bigint, but is 1"],
    [() => world.removeAgent(2n ** 64n + id), "id must be an id"],
    [() => world.removeAgent(-1n), "id must be an id"],
    [() => world.setAgentTeam(id, -1), "team must be an integer from 0 to 4294967295, but is -1"],
    [() => world.setAgentKey(id, 256, true), "key must be an integer from 0 to 255"],
    [() => world.setAgentRadio(id, 1), "hasRadio must be true or false, but is 1"],
    [() => world.setAmbientLight(), "light must be a number, but is undefined"],
    [() => world.setTerrain(at(1, 1), "wall"), "cell.x must be an integer"],
    [() => world.setTerrain({ x: 1, y: 1 }, "lava"), 'terrain must be one of "floor", "wall"'],
    [() => world.addAgent({ ...def, sqaud: 1 }), 'def has the unknown key "sqaud"; its keys are behavior, position'],
    [
      () => world.addAgent({ ...def, route: [at(1, 1), { ...at(2, 2), wait: 1 }] }),
      'def.route[1] has the unknown key "wait"',
    ],
    [() => world.addAgent({ ...def, places: { alarm: [{ x: 1 }] } }), "def.places.alarm[0].y must be"],
    [() => world.addAgent({ ...def, places: new Map() }), "def.places must be a plain object"],
    [() => world.addAgent({ ...def, behavior: Behavior.guard }), "def.behavior must be a Behavior, but is a function"],
    [() => world.addAgent({ ...def, tag: 2 ** 53 }), "def.tag must be an integer"],
    [() => world.addLink({ from: { x: 0, y: 0, floor: 0 }, to: { x: 1, y: 1 } }), "give a floor for both ends"],
    [() => world.setAgentPositions([id], new Float32Array(2)), "ids must be a BigUint64Array, but is an array of 1"],
    [() => world.setAgentPositions(world.agentIds(), new Float64Array(2)), "positions must be a Float32Array"],
    [() => world.save("text"), "attachment must be a Uint8Array"],
    [() => world.copyFrom(new Grid(1, 1)), "source must be a World, but is an instance of Grid"],
    [() => new World(new Grid(1, 1)), "def must be an object such as { grid }"],
    [() => new World({ grid: new Grid(1, 1), wrap: { x: 1 } }), "def cannot have both"],
    [() => new Grid(2.5, 1), "width must be an integer"],
    [() => Grid.fromWalls(1, 1, () => 1), "the result of isWall must be true or false"],
    [() => new Behavior(), "this class has no constructor"],
  ];
  for (const [call, start] of cases)
    assert.equal(refuses(call, "invalidArgument").message.slice(0, start.length), start);
  assert.equal(world.checksum(), before);
});

test("the library's errors keep their words", () => {
  const { world } = room();
  refuses(() => world.setAmbientLight(2), "outOfRange", /is 2, but must be from 0 to 1/);
  refuses(() => world.agent(0n), "staleId");
  refuses(() => world.removeDoor({ x: 3, y: 4 }), "noDoor", /^there is no door at \(3, 4\)$/);
  refuses(() => world.addAgent({ behavior: Behavior.sentry(), position: at(2, 2) }), "missingPlace", /"alarm"/);
});

test("each of the library's errors and events is in the types", () => {
  const read = (name) => readFileSync(new URL(`../../../${name}`, import.meta.url), "utf8");
  const variants = (owner) => [
    ...read("api/watchkeep.txt").matchAll(new RegExp(`pub watchkeep::${owner}::([A-Z]\\w+)$`, "gm")),
  ];
  const owners = { Error: "failure.rs", Event: "events.rs", Shape: "debug.rs", Overlay: "values.rs" };
  for (const owner of [...Object.keys(owners), "CauseKind", "Role", "StimulusKind", "StuckCause", "Verdict"]) {
    assert.ok(variants(owner).length > 0, owner);
    for (const [, name] of variants(owner)) {
      assert.ok(
        read("api/js.txt").includes(`"${name[0].toLowerCase()}${name.slice(1)}"`),
        `${owner}::${name} has no type`,
      );
      if (owners[owner])
        assert.ok(read(`bindings/js/src/${owners[owner]}`).includes(name), `${owner}::${name} is not converted`);
    }
  }
});

test("a freed object says so, as do its views", () => {
  const { world, agent } = room();
  const [floor, grid] = [world.onFloor(0), world.grid()];
  world.free();
  world.free();
  grid[Symbol.dispose]();
  for (const call of [() => world.step(), () => agent.state, () => floor.doors()]) refuses(call, "freed");
  refuses(() => new World({ grid }), "freed", /^def.grid has been freed$/);
});

test("what the caller's own code throws comes through, and the world stays usable", () => {
  const { world } = room();
  const mine = new Error("mine");
  const fail = () => {
    throw mine;
  };
  assert.throws(
    () => Grid.fromWalls(2, 2, fail),
    (error) => error === mine,
  );
  assert.throws(
    () =>
      world.addTarget({
        get x() {
          return fail();
        },
      }),
    (error) => error === mine,
  );
  assert.throws(
    () =>
      world.addTarget({
        get x() {
          return world.tick;
        },
        y: 0,
      }),
    Error,
  );
  world.step();
  assert.deepEqual([world.tick, world.targets()], [1, []]);
});

test("typed arrays from another realm, transferred arrays and proxies are safe", () => {
  const { world } = room();
  assert.deepEqual(World.load(world.save(runInNewContext("Uint8Array.of(4)"))).attachment, Uint8Array.of(4));
  const bytes = world.save();
  structuredClone(bytes, { transfer: [bytes.buffer] });
  assert.throws(() => World.load(bytes), WatchkeepError);
  assert.equal(new Proxy(world, {}).agents()[0].state, "patrol");
});

test("no mix of arguments to any method traps", () => {
  const { world, id, agent } = room({ squad: 0 });
  world.addTarget(at(3, 1));
  world.startRecording();
  world.step();
  const [grid, recording] = [new Grid(4, 4), world.recording()];
  const { level } = Level.parse("P.S\n.AG");
  const { placement } = watchkeep.importMap(readFileSync(new URL("../example/public/manor.tmj", import.meta.url)));
  const objects = [
    agent,
    grid,
    recording,
    level,
    placement,
    Behavior.guard(),
    new Replay(recording),
    new Pathfinder(grid),
    new DistanceField(),
    new FieldOfView(),
    new Random(1),
    world,
  ];
  const cells = [
    { x: 1, y: 1 },
    { x: -(2 ** 31), y: 2 ** 31 - 1 },
    { x: 2 ** 31 - 1, y: -(2 ** 31) },
    { x: 3e38, y: -3e38 },
    { x: 0, y: 0 },
  ];
  const others = [
    undefined,
    null,
    true,
    0,
    1,
    -1,
    0.5,
    255,
    2 ** 32 - 1,
    NaN,
    Infinity,
    id,
    0n,
    "",
    "wall",
    "map",
    Symbol("s"),
    {},
    [],
    cells,
  ];
  const values = [...cells, ...others, grid, Behavior.guard(), new Uint8Array(3), { min: cells[1], max: cells[2] }];

  const random = new Random(1);
  const pick = () => values[random.range(0, values.length - 1)];
  let accepted = 0;
  for (const object of objects) {
    for (const [name, { value: method }] of Object.entries(
      Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)),
    )) {
      if (!method || name === "constructor") continue;
      for (let round = 0; round < Math.min(12 ** method.length * 4, 3000); round++) {
        const args = Array.from({ length: method.length + (round % 2) }, pick);
        try {
          method.apply(object, args);
          accepted++;
        } catch (error) {
          if (!(error instanceof WatchkeepError))
            throw new Error(`${name} with ${JSON.stringify(args.map(String))}`, { cause: error });
        }
      }
    }
  }
  assert.ok(accepted > 500, `only ${accepted} calls got past their checks`);
});
