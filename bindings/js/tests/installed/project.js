// A fresh project outside the checkout with the tarball installed, and Chromium with no window.
// `.ci/js` makes the project, and gives its folder in WATCHKEEP_PROJECT.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const TYPES = {
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
];

export const project = process.env.WATCHKEEP_PROJECT;
if (!project) throw new Error("WATCHKEEP_PROJECT is not set; run these tests with .ci/js");

let browser;
after(() => browser?.close());

// Runs Node in the project, and gives what it printed.
export const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: project, encoding: "utf8", timeout: 120_000 });

// Serves a folder's files as they are, and gives the address.
export async function serve(test, folder) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  // A failed hook skips the later ones, and the process must still end.
  server.unref();
  test.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

// A blank page. Any error in it fails the test.
export async function newPage(test) {
  browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: FLAGS });
  const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
  const errors = [];
  page.setDefaultTimeout(Number(process.env.TIMEOUT_SECONDS ?? 120) * 1000);
  page.on("pageerror", (error) => {
    console.error(error);
    errors.push(error);
  });
  test.after(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  return page;
}
