// Runs one search of the solver, away from the page's frames.

import { initSync, search } from "./watchkeep.js";

/** @param {MessageEvent<[WebAssembly.Module, string, Uint8Array, number]>} event */
onmessage = ({ data: [module, kind, bytes, states] }) => {
  let reply;
  try {
    initSync({ module });
    reply = search(kind, bytes, states);
  } finally {
    // Even one that ran out of memory has to say that it is over.
    postMessage(reply);
  }
};
