// Starts the program on the page's canvas.

import init, { play } from "./watchkeep.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("p"));

// F5 is the games' quick-save. Ctrl+R still reloads.
canvas.addEventListener("keydown", (event) => {
  if (event.key === "F5" && !event.ctrlKey) event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (canvas.hasAttribute("data-unsaved")) event.preventDefault();
});

try {
  await init();
  await play(canvas);
  status.remove();
  canvas.focus();
} catch (error) {
  status.textContent = `Watchkeep could not start. It needs WebAssembly and WebGL. ${String(error)}`;
}
