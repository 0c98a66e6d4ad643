// Plays the scenes of `crates/watchkeep-golden` and prints their traces, for `golden --check`.

import { init } from "watchkeep";
import * as cast from "./cast.js";
import * as creatures from "./creatures.js";
import * as guards from "./guards.js";

await init();
for (const [name, play] of [...guards.scenes, ...creatures.scenes, ...cast.scenes]) {
  process.stdout.write(`scene ${name}\n${play().join("\n")}\n`);
}
