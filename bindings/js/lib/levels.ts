// The entry point `watchkeep/levels`: all of `watchkeep`, with level files and the importer.

import { load, type WasmSource } from "./module.js";
import * as glue from "./wasm/levels.js";

export * from "./common.js";
export * from "./levels/import.js";
export * from "./levels/level.js";
export { Placement } from "./levels/placement.js";

/** Loads the larger WebAssembly, which serves `watchkeep` too. Await it in place of that entry point's `init`. */
export function init(source: WasmSource = new URL("./wasm/levels_bg.wasm", import.meta.url)): Promise<void> {
  return load(glue, source, true);
}
