// Loads one of the two WebAssembly modules, and holds it for every class.

import { messageOf } from "./bridge.js";
import { WatchkeepError } from "./error.js";
import type * as Exports from "./wasm/exports.js";

/** The WebAssembly file: its address, its bytes, or a response with them. */
export type WasmSource = string | URL | Uint8Array | ArrayBuffer | Response;

/** What wasm-bindgen generates beside a module. */
interface Glue {
  default(options: { module_or_path: unknown }): Promise<unknown>;
}

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(file: URL): Promise<Uint8Array> };
}

let loading: { hasLevels: boolean; done: Promise<void> } | undefined;
let loaded: typeof Exports | undefined;

/** Objects of one module are of no use to the other, so only the first call loads anything. */
export function load(glue: Glue, source: WasmSource, hasLevels: boolean): Promise<void> {
  if (hasLevels && loading?.hasLevels === false) {
    const message = 'init() of "watchkeep" was called first; call that of "watchkeep/levels" in its place';
    return Promise.reject(new WatchkeepError("initFailed", message));
  }
  loading ??= {
    hasLevels,
    done: instantiate(glue, source).catch((cause: unknown) => {
      loading = undefined;
      const from = typeof source === "string" || source instanceof URL ? ` from ${source}` : "";
      throw new WatchkeepError("initFailed", `cannot load the WebAssembly${from}: ${messageOf(cause)}`, { cause });
    }),
  };
  return loading.done;
}

async function instantiate(glue: Glue, source: WasmSource): Promise<void> {
  // Node cannot fetch a file. An `import` of its module would make bundlers warn.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs/promises");
  const isFile = files && source instanceof URL && source.protocol === "file:";
  await glue.default({ module_or_path: isFile ? await files.readFile(source) : source });
  loaded = glue as unknown as typeof Exports;
}

/** @internal */
export function wasm(): typeof Exports {
  if (!loaded) throw new WatchkeepError("notInitialized", "Watchkeep is not loaded yet; await init() first");
  return loaded;
}

/** @internal */
export function wasmWithLevels(): typeof Exports {
  if (loading?.hasLevels) return wasm();
  throw new WatchkeepError("notInitialized", 'levels are not loaded; await init() of "watchkeep/levels" first');
}
