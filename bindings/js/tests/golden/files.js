// The behaviours that Rust's scenes use.

import { readFileSync } from "node:fs";

const FOLDER = new URL("../../../../crates/watchkeep-golden/behaviors/", import.meta.url);

export const behaviorText = (name) => readFileSync(new URL(`${name}.toml`, FOLDER), "utf8");
