import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer } from "vite";
import { newPage, node, project, serve } from "./project.js";

const readme = readFileSync(join(project, "node_modules/watchkeep/README.md"), "utf8");
const blocks = (language) =>
  [...readme.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((it) => it[1]);
const [html] = blocks("html");

test("each script prints what the README says", () => {
  const printed = blocks("js").map((code, index) => {
    writeFileSync(join(project, `script${index}.mjs`), code);
    return node(`script${index}.mjs`);
  });
  assert.equal(printed.length, 3);
  assert.deepEqual(printed, blocks("text"));
});

test("the scripts pass as strict TypeScript, and mistakes do not", () => {
  const mistakes = `import { World } from "watchkeep";
    using world = new World({});
    // @ts-expect-error: a target is no agent
    world.removeAgent(world.addTarget({ x: 0, y: 0 }));
    // @ts-expect-error: there is no such terrain
    world.setTerrain({ x: 0, y: 0 }, "lava");
    // @ts-expect-error: only some events have a name
    world.events()[0].name;`;
  const files = [...blocks("js"), mistakes].map((code, index) => {
    writeFileSync(join(project, `typed${index}.mts`), code);
    return `typed${index}.mts`;
  });
  const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  assert.equal(node(tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...files), "");
});

async function catchesThePointer(test, address) {
  const page = await newPage(test);
  await page.goto(address);
  await page.locator("output", { hasText: "patrol" }).waitFor();
  await page.mouse.click(150, 100);
  await page.mouse.move(250, 50);
  await page.locator("output", { hasText: "chase" }).waitFor();
}

test("the page works as it is", async (test) => {
  writeFileSync(join(project, "index.html"), html);
  await catchesThePointer(test, await serve(test, project));
});

function viteProject() {
  const root = join(project, "bundled");
  mkdirSync(root, { recursive: true });
  writeFileSync(join(root, "index.html"), html.replace(/<script type="importmap">.*?<\/script>/s, ""));
  return { root, logLevel: "warn" };
}

test("the page works in Vite's server", async (test) => {
  const server = await createServer({ ...viteProject(), server: { host: "127.0.0.1", port: 0 } });
  test.after(() => server.close());
  await server.listen();
  await catchesThePointer(test, server.resolvedUrls.local[0]);
});

test("the page works in Vite's build, which leaves out the importer", async (test) => {
  const config = viteProject();
  await build(config);
  const modules = readdirSync(join(config.root, "dist/assets")).filter((name) => name.endsWith(".wasm"));
  assert.match(modules.join(" "), /^core_bg\S*$/);
  await catchesThePointer(test, await serve(test, join(config.root, "dist")));
});
