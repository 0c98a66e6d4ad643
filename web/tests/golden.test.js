// The golden scenarios, under WebAssembly in Chromium and on this machine's own processor.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { open } from "./support.js";

test("WebAssembly gets the native checksums", async (t) => {
  const native = (await readFile(new URL("../dist/golden/native.txt", import.meta.url), "utf8")).trim().split("\n");
  const page = await open(t);
  const lines = await page.evaluate(async () => {
    const { default: init, checksums } = await import("./golden/golden.js");
    await init();
    return checksums().trim().split("\n");
  });
  assert.ok(new Set(native.map((line) => line.split(" ")[0])).size > 40, "the scenarios are missing or all alike");
  assert.deepEqual(lines, native);
});
