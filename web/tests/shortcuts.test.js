// Real keys in a real window, under Xvfb. Playwright's own key presses skip the browser's shortcuts.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

import { CHROMIUM, FLAGS, caption, shows, visit } from "./support.js";

// A page at the menu, and a function that types into its window as a keyboard does.
async function openWindow(t) {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1100x800x24", "-nolisten", "tcp", "-noreset"]);
  const [number] = await once(server.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}` };
  const args = [...FLAGS, "--ozone-platform=x11", "--window-position=0,0", "--window-size=1100,800"];
  const launching = chromium.launch({ executablePath: CHROMIUM, headless: false, env, args });
  t.after(async () => {
    await launching.then((browser) => browser.close()).finally(() => server.kill());
  });
  const page = await visit(t, await (await launching).newPage({ viewport: null }));

  const xdotool = (...words) => promisify(execFile)("xdotool", words, { env, timeout: 60_000 });
  await xdotool("search", "--sync", "--onlyvisible", "--name", "^Watchkeep", "windowfocus", "--sync");
  const type = async (...keys) => {
    for (const key of keys) await xdotool("key", key, "sleep", "0.3");
  };
  return { page, type, xdotool };
}

test("the editor's keys reach it, and none reloads the page or opens a window", async (t) => {
  const { page, type, xdotool } = await openWindow(t);
  const events = [];
  for (const event of ["load", "dialog"]) page.on(event, () => events.push(event));
  page.context().on("page", () => events.push("page"));

  await type("e");
  await shows(page, "25 × 9 cells");
  for (const [key, width] of [["ctrl+r", "30"], ["r", "31"]]) {
    await type(key);
    await shows(page, "Resize the level");
    await type(...width, "Return");
    await shows(page, `${width} × 9 cells`);
  }
  await type("ctrl+z");
  await shows(page, "30 × 9 cells");
  await type("ctrl+y");
  await shows(page, "31 × 9 cells");

  // The same keys, and F5, while a text field has the keyboard.
  await type("ctrl+shift+s");
  await shows(page, "Save the level as");
  await type("ctrl+r", "F5", "Escape");
  await page.locator("canvas:focus").waitFor();
  await type("n");
  await shows(page, "Save your changes?");
  await type("d");
  await shows(page, "A new level");
  await type("Return");
  await shows(page, "21 × 15 cells");
  await type("ctrl+s");
  await shows(page, "Saved to map.txt");
  // The browser shows the download, and a click on the empty end of the bottom bar ends that.
  await xdotool("mousemove", "1050", "780", "click", "1");
  await type("ctrl+o");
  await shows(page, "Open a level");
  assert.deepEqual(events, []);
});

test("in a game F5 saves and chords play no turn, while Ctrl+R is still the browser's", async (t) => {
  const { page, type } = await openWindow(t);
  await type("t", "Return");
  await shows(page, "playing");
  await type("Up");
  await shows(page, "turn 1");
  await type("ctrl+s", "ctrl+a", "alt+Left", "F5");
  await shows(page, "Saved to quick-sentry.wksave");
  assert.match(await caption(page), /playing, turn 1\./);

  // This also shows that these keys do meet the browser's shortcuts.
  await Promise.all([page.waitForEvent("load"), type("ctrl+r")]);
  await shows(page, "Menu");
});
