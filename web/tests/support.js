// A web server for `dist`, and Chromium with no window.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
export const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"];

export const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";

let browser;

// Under a path of its own, as on a project's pages.
const server = createServer(async (request, response) => {
  const name = request.url.replace(/^\/some\/path\//, "") || "index.html";
  const body = await readFile(new URL(`../dist/${name}`, import.meta.url)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
});

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
});

after(async () => {
  await browser?.close();
  server.close();
});

// A page at the menu, with storage of its own. Any error in it fails the test.
export async function open(test, prepare = async () => {}) {
  browser ??= await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  return visit(test, await browser.newPage({ viewport: { width: 900, height: 600 } }), prepare);
}

export async function visit(test, page, prepare = async () => {}) {
  const errors = [];
  page.setDefaultTimeout(Number(process.env.TIMEOUT_SECONDS ?? 120) * 1000);
  page.on("pageerror", (error) => errors.push(error));
  // Catching file dialogs takes a moment to switch on, so it is on from the start.
  page.on("filechooser", () => {});
  test.after(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await prepare(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/some/path/`);
  await reachMenu(page);
  return page;
}

export async function reload(page) {
  await page.reload();
  await reachMenu(page);
}

async function reachMenu(page) {
  await shows(page, "Menu");
  await page.locator("canvas:focus").waitFor();
}

export async function shows(page, words) {
  await page
    .waitForFunction((words) => document.querySelector("canvas").ariaLabel.includes(words), words)
    .catch(async (cause) => {
      throw new Error(`the page never said "${words}", but: ${await caption(page)}`, { cause });
    });
}

// Each key gets a frame or two, as it would from a person.
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }
}

export const arrows = (moves) => [...moves].map((move) => `Arrow${{ U: "Up", D: "Down", L: "Left", R: "Right" }[move]}`);

export const caption = (page) => page.locator("canvas").getAttribute("aria-label");

// What the page keeps, by the files' names.
export const stored = (page) =>
  page.evaluate(() => Object.fromEntries(Object.entries(localStorage).map(([key, text]) => [key.replace("watchkeep/", ""), text])));

// With no level in storage, O alone opens the browser's dialog.
export async function upload(page, files, keys = ["o"]) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, ...keys)]);
  await chooser.setFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
}

export async function download(page, ...keys) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, ...keys)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}
