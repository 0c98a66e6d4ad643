// These tests depend on their order, since a process loads the WebAssembly only once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Grid, init } from "watchkeep";
import * as levels from "watchkeep/levels";
import { refuses } from "./support.js";

const wasm = (name) => readFileSync(new URL(import.meta.resolve(`watchkeep/${name}.wasm`)));

test("a call before init says what to do", () => {
  refuses(() => new Grid(1, 1), "notInitialized", /await init\(\)/);
});

test("a failed init names the cause, and can be tried again", async () => {
  await assert.rejects(init(new URL("missing.wasm", import.meta.url)), {
    code: "initFailed",
    message: /missing\.wasm.*ENOENT/,
  });
  await assert.rejects(init(Uint8Array.of(1, 2, 3, 4)), { code: "initFailed" });
  await Promise.all([init(wasm("core")), init()]);
  assert.equal(new Grid(3, 1).width, 3);
});

test("levels need the init of their own entry point", async () => {
  refuses(() => levels.Level.parse("P.G"), "notInitialized", /watchkeep\/levels/);
  await assert.rejects(levels.init(), { code: "initFailed", message: /in its place/ });
});

test("the modules are no larger than the README says", () => {
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  for (const [name, entryPoint] of [
    ["core", "watchkeep"],
    ["levels", "watchkeep/levels"],
  ]) {
    const stated = Number(
      readme.match(new RegExp(`^\\| \`${entryPoint}\` \\|.* ([\\d,]+) kB \\|$`, "m"))[1].replace(",", ""),
    );
    const size = gzipSync(wasm(name), { level: 9 }).length / 1000;
    assert.ok(size <= stated, `${name} has ${size} kB gzipped`);
  }
});
