// The built site, played in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";

import { arrows, caption, download, open, press, reload, shows, upload } from "./support.js";

test("the first level is played to its win, with a hint, and the win is kept", async (t) => {
  const page = await open(t);
  await press(page, "t", "Enter", "h");
  await shows(page, "That way wins in 28 turns, unseen");
  await press(page, ...arrows(`UUUUDDDD${"R".repeat(20)}`));
  await shows(page, "won, turn 28");

  await reload(page);
  // The pace is kept too.
  await press(page, "Enter", "Space", ...arrows(`UUUUDDDD${"R".repeat(20)}`));
  await shows(page, "won, turn 29");
  const progress = JSON.parse(await page.evaluate(() => localStorage["watchkeep/progress.json"]));
  assert.deepEqual(progress.levels, { lure: { turns: 28, ghost_turns: 28 } });
});

test("a crow is shot, and is heard only after the first click", async (t) => {
  const listen = () => {
    // The game picks its seed so.
    Math.random = () => 0.25;
    Object.assign(window, { contexts: [], loudest: 0 });
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        window.contexts.push(this);
      }
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...times) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.apply(this, times);
    };
  };
  const page = await open(t, (page) => page.addInitScript(listen));
  assert.equal(await page.evaluate(() => window.contexts.length), 0);
  await page.mouse.click(5, 5);
  await page.waitForFunction(() => window.contexts.some((context) => context.state === "running"));

  await press(page, "c", "ArrowLeft", "ArrowLeft");
  await shows(page, "wave 1, 8 left");
  await page.keyboard.down("Space");
  await page.waitForFunction(() => /wave 1, [0-7] left, score [1-9]/.test(document.querySelector("canvas").ariaLabel));
  await page.waitForFunction(() => window.loudest > 0.05);
});

test("a level is uploaded, judged, edited and downloaded", async (t) => {
  const page = await open(t);
  await upload(page, { "mine.txt": "Größe\r\nP...G\r\n" });
  await shows(page, "Größe: playing");
  await press(page, "e");
  await shows(page, "Editor: Größe.");
  await shows(page, "Par: 4 turns.");
  await page.mouse.click(450, 290);
  await shows(page, "It cannot be won.");
  assert.equal(await page.locator("canvas[data-unsaved]").count(), 1);
  const { name, bytes } = await download(page, "s");
  assert.deepEqual([name, bytes.toString()], ["mine.txt", "Größe\nP.#.G\n"]);
  await page.locator("canvas:not([data-unsaved])").waitFor();
});

test("a Tiled map is uploaded with its tileset", async (t) => {
  const page = await open(t);
  await upload(page, {
    "rocks.tsx": '<tileset><tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>',
    "yard.tmx": `<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../sets/rocks.tsx"/>
      <layer name="Ground"><data encoding="csv">0,0,1</data></layer>
      <objectgroup><object type="Player" x="4" y="4"/><object type="Gem" x="12" y="4"/></objectgroup></map>`,
  });
  await shows(page, "playing");
  await press(page, "ArrowRight");
  await shows(page, "won");
});

test("a quick-save outlasts the page, and the debugger's recording opens again", async (t) => {
  const page = await open(t);
  await press(page, "t", "Enter", ...arrows("UUU"), "F5", "b");
  await shows(page, "Debugger");
  const { name, bytes } = await download(page, "s", "Enter");

  await reload(page);
  await press(page, "Enter", "F9");
  await shows(page, "turn 3");
  await press(page, "Escape");
  await upload(page, { [name]: bytes });
  await shows(page, "Debugger");
});

test("a JSON map is found beside its tileset, whichever is picked first", async (t) => {
  const solid = [{ name: "solid", type: "bool", value: true }];
  const tileset = { "a-rocks.json": JSON.stringify({ type: "tileset", tiles: [{ id: 0, properties: solid }] }) };
  const objects = [{ type: "Player", x: 4, y: 4 }, { type: "Gem", x: 12, y: 4 }, { type: "Gaurd", x: 12, y: 4 }];
  const layers = [{ type: "tilelayer", name: "Ground", width: 3, height: 1, data: [0, 0, 1] }, { type: "objectgroup", objects }];
  const size = { width: 3, height: 1, tilewidth: 8, tileheight: 8 };
  const map = { "yard.json": JSON.stringify({ type: "map", ...size, layers, tilesets: [{ firstgid: 1, source: "a-rocks.json" }] }) };

  const page = await open(t);
  await upload(page, { ...tileset, ...map });
  await shows(page, "yard.json: playing");
  await shows(page, 'Left out: "Gaurd"');
  for (const [first, words, second] of [[tileset, "Now choose that map", map], [map, "a-rocks.json cannot be read", tileset]]) {
    await reload(page);
    await upload(page, first);
    await shows(page, words);
    await upload(page, second, ["Enter"]);
    await shows(page, "yard.json: playing");
  }
});

const rockyMap = (objects) => `<map width="4" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1"><tile id="0" type="Rock"/></tileset><layer name="Ground"><data encoding="csv">0,0,0,1</data></layer>
  <objectgroup>${objects}</objectgroup></map>`;

test("a Tiled project is handed over with its map, and takes the place of an earlier one", async (t) => {
  const project = (value) =>
    JSON.stringify({ propertyTypes: [{ name: "Rock", type: "class", members: [{ name: "collides", type: "bool", value }] }] });
  const map = { "yard.tmx": rockyMap('<object type="Player" x="4" y="4"/><object type="Gem" x="12" y="4"/>') };
  const page = await open(t);
  await upload(page, { "a.tiled-project": project(false) });
  await shows(page, "Now choose that map");
  await upload(page, { "b.tiled-project": project(true), ...map }, ["Enter"]);
  await shows(page, "playing");
  await press(page, "e");
  assert.match((await download(page, "s")).bytes.toString(), /^PG\.#\n/);
});

test("a file that cannot be opened as it is gets a question or advice that needs no shell", async (t) => {
  const page = await open(t);
  await upload(page, { "yard.tmx": rockyMap("") });
  await shows(page, "Which cells are walls? 1  layer:Ground, 2  class:Rock");
  assert.doesNotMatch(await caption(page), /`|--/);
  await press(page, "Escape", "Escape", "e");
  await upload(page, { "game.wksave": "WKEEPSAV\0" });
  await shows(page, "the menu opens saves and recordings");
});

test("a lost game opens at its last chance", async (t) => {
  const page = await open(t);
  await press(page, "t", "Enter", ...arrows("R".repeat(17)));
  await shows(page, "lost, turn 17");
  await press(page, "b");
  await shows(page, "Your last chance");
  await shows(page, "Debugger, tick 16");
});

test("without worker.js, a hint and the verdict say so", async (t) => {
  const page = await open(t, (page) => page.route("**/worker.js", (route) => route.fulfill({ status: 404 })));
  await press(page, "Enter", "h");
  await shows(page, "No hint. The solver cannot run, because worker.js did not load.");
  await press(page, "e");
  await page.waitForFunction(() => /^Editor.*worker.js did not load/.test(document.querySelector("canvas").ariaLabel));
});

test("a small page is scaled, and its clicks land where things are drawn", async (t) => {
  const page = await open(t, (page) => page.setViewportSize({ width: 430, height: 280 }));
  const room = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(room, [430, 280]);
  await press(page, "e");
  await shows(page, "Editor");
  // "Play" is in the top right corner.
  await page.mouse.click(405, 12);
  await shows(page, "playing");
});
