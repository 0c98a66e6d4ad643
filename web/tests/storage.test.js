// The levels that the browser keeps.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { caption, download, open, press, reload, shows, stored, upload } from "./support.js";

async function openWith(t, files) {
  const page = await open(t);
  await page.evaluate((files) => Object.entries(files).forEach(([name, text]) => localStorage.setItem(`watchkeep/${name}`, text)), files);
  await reload(page);
  return page;
}

const FIRST = "First\nP...G\n";

test("all that the first release stored opens, and stays as it is", async (t) => {
  const save = new URL("../../crates/watchkeep-games/tests/fixtures/v1/sentry.wksave", import.meta.url);
  const released = {
    // A character for each byte of UTF-8.
    "map.txt": Buffer.from("Größe\nP...G\n").toString("latin1"),
    "map.txt.bak": "Older\nP.G\n",
    "progress.json": '{"version": 1, "levels": {"lure": {"turns": 30, "ghost_turns": 31}}}',
    "quick-sentry.wksave": await readFile(save, "latin1"),
  };
  const page = await openWith(t, released);
  await shows(page, "Größe: Your map.txt");
  await press(page, "o");
  await shows(page, "map.txt, map.txt.bak,");
  assert.doesNotMatch(await caption(page), /progress|wksave/);
  await press(page, "ArrowDown", "Enter");
  await shows(page, "Older: playing");
  await press(page, "Escape", "F9");
  await shows(page, "The Hunt: playing, turn 28");
  await press(page, "Escape", "ArrowUp", "ArrowUp");
  await shows(page, "best 31 unseen");
  assert.deepEqual(await stored(page), released);
});

test("a second level, one saved under the offered name and an uploaded map.txt each get a place", async (t) => {
  const page = await openWith(t, { "map.txt": FIRST });
  await press(page, "e", "n", "3", "Enter");
  await shows(page, "3 × 15 cells");
  assert.equal((await download(page, "s")).name, "map-2.txt");
  await shows(page, "Saved to map-2.txt in this browser");
  await press(page, "Control+Shift+s");
  await shows(page, "Save the level as");
  assert.equal((await download(page, "Enter")).name, "map-3.txt");

  await upload(page, { "map.txt": "Theirs\nP.G\n" }, ["o", "u"]);
  await shows(page, "Editor: Theirs");
  assert.equal((await download(page, "s")).name, "map-4.txt");
  await download(page, "s");
  const files = await stored(page);
  assert.deepEqual(Object.keys(files).sort(), ["map-2.txt", "map-3.txt", "map-4.txt", "map.txt"]);
  assert.deepEqual([files["map.txt"], files["map-4.txt"]], [FIRST, "Theirs\nP.G\n"]);

  await press(page, "Escape");
  await shows(page, "First: Your map.txt");
  await press(page, "ArrowRight", "ArrowRight", "Enter");
  await shows(page, "map.txt, map-2.txt, map-3.txt, map-4.txt,");
});

test("a stored level is saved in its place, and replaced or removed only after a question", async (t) => {
  const page = await openWith(t, { "map.txt": FIRST, "other.txt": "Other\nP.G\n" });
  await press(page, "e");
  await shows(page, "Editor: First");
  await page.mouse.click(450, 290);
  await download(page, "s");
  await press(page, "Control+Shift+s");
  await shows(page, "map-2.txt");
  await press(page, ..."other", "Enter");
  await shows(page, "other.txt is one of your levels already. Replace it?");
  assert.deepEqual(await stored(page), { "map.txt": "First\nP.#.G\n", "other.txt": "Other\nP.G\n" });
  await download(page, "Enter");

  await press(page, "o", "Delete");
  await shows(page, "Remove map.txt from this browser for good?");
  await press(page, "Delete");
  assert.deepEqual(await stored(page), { "other.txt": "First\nP.#.G\n" });
});

test("an uploaded quick-save does not hide the stored one", async (t) => {
  const page = await open(t);
  await press(page, "t", "Enter", "Space", "F5");
  const earlier = Buffer.from((await stored(page))["quick-sentry.wksave"], "latin1");
  await press(page, "Space", "F5", "Escape");
  await upload(page, { "quick-sentry.wksave": earlier });
  await shows(page, "playing, turn 1");
  await press(page, "F9");
  await shows(page, "playing, turn 2");
});

test("with full storage a level and a quick-save are downloaded, and the page says so", async (t) => {
  const page = await openWith(t, { "map.txt": FIRST });
  await page.evaluate(() => {
    for (let size = 1 << 22, text = ""; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", text + "x".repeat(size));
        text += "x".repeat(size);
      } catch {
        // That was too much, so half as much is tried.
      }
    }
  });
  await press(page, "e", "r", "9", "Enter");
  await shows(page, "9 × 1 cells");
  assert.equal((await download(page, "s")).bytes.toString(), "First\nP...G....\n");
  await shows(page, "Downloaded map.txt, but could not keep it here: the browser's storage is full.");
  assert.equal((await stored(page))["map.txt"], FIRST);

  assert.equal((await download(page, "Space", "F5")).name, "quick-sentry.wksave");
  await shows(page, "storage is full. It was downloaded instead");
});
