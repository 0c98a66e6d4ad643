// Runs one search of the solver, away from the page's frames.

import { initSync, search } from "./watchkeep.js";

/** @param {MessageEvent<[WebAssembly.Module, Uint8Array, number]>} event */
onmessage = ({ data: [module, bytes, states] }) => {
  let answers = "";
  try {
    initSync({ module });
    answers = search(bytes, states);
  } finally {
    // Even one that ran out of memory has to say that it is over.
    postMessage(answers);
  }
};
