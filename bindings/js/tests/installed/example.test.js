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
  await shows(page, "#gems", "Gems 0");
  return page;
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

// Holds a key until the thief has passed that coordinate, in tiles. The page may be slow to hear that the key is up,
// so it stands still from that step until it does.
async function walk(page, key, limit) {
  const [axis, sign] = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] }[key];
  await page.evaluate(
    ([axis, sign, limit]) => {
      const { physics, thief } = globalThis.game.scene.scenes[0];
      physics.world.on("worldstep", function stop() {
        if (sign * (thief.position[axis] - limit) < 0) return;
        physics.world.off("worldstep", stop);
        physics.pause();
      });
    },
    [axis, sign, limit * TILE],
  );
  await page.keyboard.down(key);
  await page.waitForFunction(() => globalThis.game.scene.scenes[0].physics.world.isPaused);
  await page.keyboard.up(key);
  await page.evaluate(() => {
    const scene = globalThis.game.scene.scenes[0];
    return new Promise((resolve) =>
      scene.events.once("postupdate", () => resolve(void (scene.isOver || scene.physics.resume()))),
    );
  });
}

test("the thief takes a gem, and gets away by the stairs", async (test) => {
  const page = await start(test, ({ type, x, y }) => type !== "Loot" || (x < 7 * TILE && y > 10 * TILE));
  await walk(page, "ArrowUp", 11.8);
  await shows(page, "#gems", "Gems 1 of 1");
  await walk(page, "ArrowDown", 15.5);
  await shows(page, "#ending", "You got away");
  assert.match(await page.textContent("#ending"), /Nobody saw you/);
});

test("a guard goes to a coin, catches the thief, and says why", async (test) => {
  const page = await start(test, ({ type, name }) => type !== "Guard" || name === "Ada");
  await walk(page, "ArrowRight", 4.4);
  await walk(page, "ArrowUp", 9.6);
  await page.keyboard.press("o");
  await page.waitForFunction(() => globalThis.game.scene.scenes[0].guards[0].agent.cell.x < 12);
  await page.keyboard.press("Space");
  await shows(page, "#coins", "Coins 3");
  await page.waitForFunction(() =>
    globalThis.game.scene.scenes[0].guards[0].agent.leads().some(({ kind }) => kind === "noise"),
  );
  await shows(page, "#ending", "Caught");
  assert.match(await page.textContent("#ending p"), /^Ada .*thief/);

  await page.keyboard.press("r");
  await shows(page, "#coins", "Coins 4");
  assert.equal(await page.isVisible("#ending"), false);
});

test("a guard walks past a thief who hides", async (test) => {
  const page = await start(test, ({ type, name }) => type !== "Guard" || name === "Ada");
  await walk(page, "ArrowRight", 4.4);
  await walk(page, "ArrowUp", 9.6);
  await walk(page, "ArrowLeft", 2);
  await page.keyboard.press("e");
  await shows(page, "#status", "You are hiding");
  await page.waitForFunction(() => globalThis.game.scene.scenes[0].guards[0].agent.cell.x <= 4);
  assert.equal(await page.evaluate(() => globalThis.game.scene.scenes[0].wasSeen), false);
  await page.keyboard.press("e");
  await page.waitForFunction(() => !globalThis.game.scene.scenes[0].thief.isHiding);
});
