// The entry point `watchkeep`.

import { load, type WasmSource } from "./module.js";
import * as glue from "./wasm/core.js";

export * from "./common.js";

/** Loads the WebAssembly. Await it once, before any other call. Give a `source` only if you have moved that file. */
export function init(source: WasmSource = new URL("./wasm/core_bg.wasm", import.meta.url)): Promise<void> {
  return load(glue, source, false);
}
