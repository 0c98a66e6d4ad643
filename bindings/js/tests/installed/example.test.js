// Builds the Phaser example against the installed package, and plays it with real keys.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { build } from "vite";
import { newPage, project, serve } from "./project.js";

const TILE = 48;
const root = join(project, "example");

before(async () => {
  cpSync(new URL("../../example", import.meta.url), root, { recursive: true });
  await build({ root, logLevel: "error" });
});

// `keeps` picks the objects of the map that stay in it.
async function start(test, keeps = () => true) {
  const page = await newPage(test);
  const map = JSON.parse(readFileSync(join(root, "public/manor.tmj"), "utf8"));
  for (const layer of map.layers) layer.objects &&= layer.objects.filter(keeps);
  await page.route("**/manor.tmj", (route) => route.fulfill({ json: map }));
  await page.goto(await serve(test, join(root, "dist")));
  await page.locator("#gems", { hasText: "Gems 0" }).waitFor();
  return page;
}

// Stops the game's own loop, and runs frames without drawing until the condition holds for the scene. So the thief
// stops where he should, however slowly this machine draws.
function playUntil(page, condition, argument) {
  return page.evaluate(`(() => {
    game.loop.sleep();
    for (let frame = 0; frame < 3600; frame++) {
      game.headlessStep(performance.now(), 1000 / 60);
      if ((${condition})(game.scene.scenes[0], ${JSON.stringify(argument)})) return;
    }
    throw new Error("after a minute of play, this is still false: " + ${JSON.stringify(String(condition))});
  })()`);
}

async function press(page, key) {
  await page.keyboard.press(key);
  await playUntil(page, () => true);
}

// Holds a key until the thief has passed that coordinate, in tiles.
async function walk(page, key, limit) {
  const [axis, sign] = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] }[key];
  await playUntil(page, () => true);
  await page.keyboard.down(key);
  const goal = { axis, sign, limit: limit * TILE };
  await playUntil(
    page,
    ({ thief, isOver }, { axis, sign, limit }) => isOver || sign * (thief.position[axis] - limit) >= 0,
    goal,
  );
  await page.keyboard.up(key);
  await playUntil(page, () => true);
}

const withOneGuard = ({ type, name }) => type !== "Guard" || name === "Ada";

test("the thief takes a gem, and gets away by the stairs", async (test) => {
  const page = await start(test, ({ type, x, y }) => type !== "Loot" || (x < 7 * TILE && y > 10 * TILE));
  // This part runs in the game's own loop.
  await page.keyboard.down("w");
  await page.waitForFunction((start) => globalThis.game.scene.scenes[0].thief.position.y < start - 4, 14.5 * TILE);
  await page.keyboard.up("w");
  await walk(page, "ArrowUp", 11.8);
  assert.equal(await page.textContent("#gems"), "Gems 1 of 1");
  await walk(page, "ArrowDown", 15.5);
  assert.match(await page.textContent("#ending"), /You got away.*Nobody saw you/s);
});

test("a guard hears a coin, catches the thief, and says why", async (test) => {
  const page = await start(test, withOneGuard);
  await walk(page, "ArrowRight", 4.45);
  await walk(page, "ArrowUp", 9.5);
  await walk(page, "ArrowRight", 5);
  await press(page, "o");
  await playUntil(page, ({ guards }) => guards[0].agent.cell.x < 16);
  await press(page, "Space");
  assert.equal(await page.textContent("#coins"), "Coins 3");
  // The coin's flight takes real time.
  await page.waitForFunction(() => {
    globalThis.game.headlessStep(performance.now(), 1000 / 60);
    return globalThis.game.scene.scenes[0].guards[0].agent.leads().some(({ kind }) => kind === "noise");
  });
  await walk(page, "ArrowRight", 11);
  await playUntil(page, ({ isOver }) => isOver);
  assert.match(await page.textContent("#ending"), /Caught.*Ada .*"chase".*because/s);

  await press(page, "r");
  await playUntil(page, ({ world }) => world.tick > 1);
  assert.deepEqual([await page.textContent("#coins"), await page.isVisible("#ending")], ["Coins 4", false]);
});

test("a guard walks past a thief who hides", async (test) => {
  const page = await start(test, withOneGuard);
  await walk(page, "ArrowRight", 4.45);
  await walk(page, "ArrowUp", 9.5);
  await walk(page, "ArrowLeft", 2);
  await press(page, "e");
  assert.match(await page.textContent("#status"), /You are hiding/);
  await playUntil(page, ({ guards }) => guards[0].agent.cell.x <= 2);
  await playUntil(page, ({ guards }) => guards[0].agent.cell.x > 8);
  assert.equal(await page.evaluate(() => globalThis.game.scene.scenes[0].wasSeen), false);
  await press(page, "e");
  await walk(page, "ArrowRight", 3);
});

test("guards hear a thief who runs", async (test) => {
  const page = await start(test, withOneGuard);
  await walk(page, "ArrowRight", 4.45);
  await walk(page, "ArrowUp", 11.4);
  await playUntil(page, ({ guards }) => guards[0].agent.cell.x <= 2);
  await playUntil(page, ({ guards }) => guards[0].agent.cell.x >= 6);
  await page.keyboard.down("Shift");
  await playUntil(page, () => true);
  await page.keyboard.down("ArrowUp");
  await playUntil(page, ({ guards }) => guards[0].agent.leads().some(({ kind }) => kind === "noise"));
});
