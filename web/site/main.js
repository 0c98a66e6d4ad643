// Starts the program on the page's canvas.

import init, { play } from "./watchkeep.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("p"));

// Keys that are the program's, and not the browser's. F5 is the games' quick-save. In the editor Ctrl+R
// resizes and Ctrl+Y redoes, and elsewhere Ctrl+R still reloads. A text field is an element beside the
// canvas, so this listens on the whole page.
addEventListener(
  "keydown",
  (event) => {
    const isChord = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
    // On a layout with no Latin letters, the program goes by the key's place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    const isEditors = isChord && ["R", "Y"].includes(letter) && canvas.hasAttribute("data-editing");
    if (isEditors || (event.key === "F5" && !event.ctrlKey)) event.preventDefault();
  },
  { capture: true },
);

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
