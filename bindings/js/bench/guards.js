// The tick of 1,000 guards. `benches/src/binding.rs` starts this, and describes what it must do.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { World, init } from "watchkeep";

const TICKS_BETWEEN_NOISES = 20;

const folder = process.argv[2];
if (!folder) {
  console.error("usage: node bench/guards.js FOLDER");
  process.exit(2);
}

await init();
const { world } = World.load(readFileSync(join(folder, "guards.wksave")));
const walks = new Float32Array(new Uint8Array(readFileSync(join(folder, "targets.f32"))).buffer);
world.prepare();

const targets = world.targets();
const ids = world.agentIds();
const positions = Float32Array.from(world.agents().flatMap(({ position }) => [position.x, position.y]));
const intents = { velocities: new Float32Array(positions.length) };
const seconds = world.tickSeconds;

// The time of every thread counts, including that in which the engine optimises the WebAssembly.
const before = process.cpuUsage();
for (let tick = 0, next = 0; next < walks.length; tick++) {
  targets.forEach(({ id }, number) => {
    const position = { x: walks[next++], y: walks[next++] };
    world.setTargetPosition(id, position);
    if ((tick + number) % TICKS_BETWEEN_NOISES === 0) world.makeNoise(position);
  });
  world.step();
  world.intents(ids, intents);
  for (let i = 0; i < positions.length; i++) positions[i] += Math.fround(intents.velocities[i] * seconds);
  world.setAgentPositions(ids, positions);
}
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1000 + " " + world.checksum().toString(16).padStart(16, "0"));
