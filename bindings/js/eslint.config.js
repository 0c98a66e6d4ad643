import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist", "lib/wasm/exports.d.ts"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { rules: { eqeqeq: "error" } },
  { files: ["bench/**", "scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
  // These hand functions to a page.
  { files: ["tests/installed/**"], languageOptions: { globals: globals.browser } },
];
