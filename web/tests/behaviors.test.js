// The behaviour editor.

import assert from "node:assert/strict";
import { test } from "node:test";

import { caption, download, open, press, reload, shows, stored, upload } from "./support.js";

const DOG = '# Rex\r\nversion = 1\r\nstart = "dozing"\r\n\r\n[states.dozing]\r\n';

test("the menu opens the behaviour editor on a guard, who runs in its scene", async (t) => {
  const page = await open(t);
  await press(page, "b");
  await shows(page, "Behaviour editor: my-guard.toml, with the states patrol, notice");
  await shows(page, ", now in ");
});

test("an uploaded behaviour is edited, downloaded with its comment and line ends, and kept", async (t) => {
  const page = await open(t);
  await upload(page, { "dog.toml": DOG });
  await shows(page, "Behaviour editor: dog.toml, with the states dozing");
  await press(page, "n");
  await shows(page, "Name the new state");
  await press(page, "r", "u", "n", "Enter");
  await shows(page, "dozing, run");
  await shows(page, "Warning on line 7");

  const edited = `${DOG}\r\n[states.run]\r\n`;
  const { name, bytes } = await download(page, "Control+s");
  assert.deepEqual([name, bytes.toString()], ["dog.toml", edited]);
  assert.equal((await stored(page))["dog.toml"], edited);

  await reload(page);
  assert.doesNotMatch(await caption(page), /dog\.toml/);
  await press(page, "o", "Enter");
  await shows(page, "dozing, run");
});
