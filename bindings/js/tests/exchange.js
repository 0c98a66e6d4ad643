// Loads a save from another language, plays on, and hands it back with a recording.
// `crates/watchkeep-golden/src/exchange.rs` describes the exchange.

import { readFileSync, writeFileSync } from "node:fs";
import { World, init } from "watchkeep";
import { plus, times } from "./golden/vectors.js";

const TICKS = 60;

if (process.argv.length !== 5) {
  console.error("usage: node tests/exchange.js IN OUT RECORDING");
  process.exit(2);
}
const [input, output, recording] = process.argv.slice(2);

await init();
const { world, attachment } = World.load(readFileSync(input));
world.startRecording();
for (let tick = 0; tick < TICKS; tick++) {
  world.step();
  for (const { id, position, intent } of world.agents()) {
    world.setAgentPosition(id, plus(position, times(intent.velocity, world.tickSeconds)));
  }
}
writeFileSync(output, world.save(attachment));
writeFileSync(recording, world.recording().save());
