import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as core from "watchkeep";
import { Behavior, Level, World, importMap, importMapAsync, init } from "watchkeep/levels";
import { at, play, refuses } from "./support.js";

await init();

const YARD = `<map width="3" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="sets/stone.tsx"/>
  <layer name="Ground"><data encoding="csv">0,1,0, 0,0,0</data></layer>
  <objectgroup name="Things">
    <object id="1" type="Orc" x="40" y="8"/>
    <object id="2" type="Chest" name="Old" x="0" y="16" width="16" height="16"><properties>
      <property name="gold" type="int" value="12"/><property name="__proto__" value="odd"/>
      <property name="owner" type="object" value="1"/><property name="trapped" type="bool" value="true"/>
    </properties></object>
  </objectgroup>
</map>`;
const FILES = {
  "sets/stone.tsx": `<tileset tilewidth="16" tileheight="16" tilecount="1">
    <tile id="0"><properties><property name="hard" type="bool" value="true"/></properties></tile></tileset>`,
};
const OPTIONS = { walls: "property:hard", purposes: { Orc: "guard" } };

test("both entry points share their classes, and one init serves both", async () => {
  await core.init();
  assert.equal(core.World, World);
  assert.equal(new core.World({ grid: Level.parse("P.G").level.grid() }).grid().width, 3);
});

test("a level of two floors furnishes a world", () => {
  const { level, warnings } = Level.parse(
    "PA..\n===\n.SG\n---\nlinks = [{ from = [3, 0], to = [0, 0, 1] }]\ndoors = [{ at = [2, 0] }]",
  );
  assert.deepEqual([warnings, level.problems(), level.floorCount, level.grid(1).width], [[], [], 2, 3]);
  assert.deepEqual([level.title, level.hint, level.floorName(1), level.zones()], ["", "", "", []]);
  assert.deepEqual(
    [level.settings.lightPercent, level.settings.sentries, level.tile({ x: 0, y: 0, floor: 1 })],
    [100, "classic", "floor"],
  );
  assert.deepEqual(
    [level.props(), level.links()[0].to],
    [[{ type: "door", cell: { x: 2, y: 0 } }], { x: 0, y: 0, floor: 1 }],
  );
  assert.deepEqual(level.locationsOf("alarm"), [{ x: 1, y: 0, floor: 0 }]);
  assert.equal(Level.parse(new TextEncoder().encode(level.toText())).level.toText(), level.toText());

  const world = new World({ grid: level.grid() });
  level.furnish(world);
  const guard = world.agent(level.addSentry(world, level.sentries()[0], Behavior.guard(), { name: "Ada" }));
  assert.deepEqual(
    [world.doors().length, world.links().length, guard.floor, guard.position, guard.name],
    [1, 1, 1, at(1, 0), "Ada"],
  );
  refuses(() => level.addSentry(world, { x: 0, y: 0, floor: 2 }, Behavior.guard()), "noFloor");
});

test("a broken level says where", () => {
  assert.equal(refuses(() => Level.parse("P.G\n---\ndoors = 3"), "level").diagnostics[0].line, 3);
  assert.equal(Level.parse("..G").level.problems()[0].severity, "error");
});

test("a Tiled map gives its level, objects and placement", () => {
  const { level, objects, placement, placed, walls, leftOut } = importMap(YARD, OPTIONS, (path) => FILES[path]);
  assert.deepEqual(
    [level.grid().isWall({ x: 1, y: 0 }), walls, placed],
    [true, [{ rule: "property:hard", cells: 1 }], { guard: 1 }],
  );
  const chest = objects.find((object) => object.class === "Chest");
  assert.deepEqual(
    [chest.name, chest.layer, chest.shape, chest.position, leftOut[0].name],
    ["Old", "Things", "rectangle", at(0, 1), "Chest"],
  );
  assert.deepEqual(chest.properties, {
    gold: 12,
    ["__proto__"]: "odd",
    owner: { type: "reference", id: "1" },
    trapped: true,
  });

  const pixels = { x: 8, y: 24 };
  assert.deepEqual([placement.toPixels(chest.position), placement.cellCenter(chest.cell)], [pixels, pixels]);
  assert.deepEqual([placement.toCells(pixels), placement.cellAt(pixels)], [chest.position, chest.cell]);
  assert.deepEqual(
    [placement.cellSize, placement.origin, placement.isIsometric],
    [{ x: 16, y: 16 }, { x: 0, y: 0 }, false],
  );
  assert.deepEqual(placement.inItsWorld().inObjectSpace().withYUp(32).velocityToPixels({ x: 1, y: 1 }), {
    x: 16,
    y: -16,
  });
  assert.equal(importMap(YARD, { ...OPTIONS, subdivision: 2 }, (path) => FILES[path]).placement.subdivision, 2);
});

test("an LDtk project gives its levels as floors", () => {
  const level = (identifier, intGridCsv) => ({
    identifier,
    pxWid: 32,
    pxHei: 16,
    worldX: 0,
    worldY: 0,
    layerInstances: [
      { __identifier: "Walls", __type: "IntGrid", __cWid: 2, __cHei: 1, __gridSize: 16, layerDefUid: 1, intGridCsv },
    ],
  });
  const project = JSON.stringify({
    jsonVersion: "1.5.3",
    defs: { layers: [], tilesets: [] },
    levels: [level("Hall", [1, 0]), level("Attic", [0, 1])],
  });
  const imported = importMap(project, { walls: "intgrid:Walls", worldLayout: "floors" });
  assert.deepEqual(
    [imported.levelNames, imported.level.floorCount, imported.placements.length],
    [["Hall", "Attic"], 2, 2],
  );
  assert.equal(importMap(project, { walls: "intgrid:Walls", level: "Attic" }).level.tile({ x: 1, y: 0 }), "wall");
});

test("files can be fetched", async () => {
  const asked = [];
  const { walls } = await importMapAsync(YARD, OPTIONS, async (path) => (asked.push(path), FILES[path]));
  assert.deepEqual([asked, walls[0].cells], [["sets/stone.tsx"], 1]);
  await assert.rejects(
    importMapAsync(YARD, OPTIONS, () => Promise.reject(new Error("offline"))),
    { code: "import", message: /offline/ },
  );
});

test("a refused map says what is missing", () => {
  assert.equal(refuses(() => importMap(YARD, OPTIONS), "import").unresolved, "sets/stone.tsx");
  const { candidates } = refuses(() => importMap(YARD, {}, (path) => FILES[path]), "import");
  assert.ok(candidates.some(({ rule }) => rule === "layer:Ground"));
  refuses(
    () => importMap(YARD, { walls: "colour:red" }),
    "invalidArgument",
    /^options.walls must be a rule.*layer:NAME.*"colour:red"/,
  );
  refuses(() => importMap(JSON.parse("{}")), "invalidArgument", /^file must be a string or a Uint8Array/);
});

test("the example's map and behaviour have no faults, and its guards keep walking", () => {
  const read = (name) => readFileSync(new URL(`../example/public/${name}`, import.meta.url), "utf8");
  const { level, leftOut } = importMap(read("manor.tmj"), { walls: "layer:Walls" });
  const watchman = Behavior.fromToml(read("watchman.toml"));
  assert.deepEqual([leftOut.map(({ name }) => name), watchman.warnings()], [["Loot"], []]);
  const world = new World({ grid: level.grid() });
  level.furnish(world);
  const guards = level.sentries().map((post) => world.agent(level.addSentry(world, post, watchman)));
  assert.deepEqual(
    play(world, 3600).filter(({ type }) => type === "stuck"),
    [],
  );
  assert.deepEqual(
    guards.map((guard) => guard.state),
    ["patrol", "patrol", "patrol", "patrol"],
  );
});
