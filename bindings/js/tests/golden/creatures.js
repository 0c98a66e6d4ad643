// Creatures that run on patterns, nets and fixed algorithms.

import { Behavior, World } from "watchkeep";
import { behaviorText } from "./files.js";
import { Host, MOVEMENTS } from "./host.js";
import { center } from "./vectors.js";

const GUARD_TABLES = `
[body]
[memory]
capacity = 3
forget_after = 4000
[suspicion]
noise = 20
levels = [{ name = 'wary', enter = 30 }]`;

const YARD = [
  "..............",
  "...#.....#....",
  "...#.....D....",
  ".........#....",
  "..22..........",
  "..22..##......",
  "..............",
  "...#......=...",
  "...#......=...",
  "..............",
];

const inTheOpen = () => new Host(new World({ wrap: { x: 14, y: 10 }, tickSeconds: 0.05, seed: 3 }), "free");

export const scenes = Object.entries({ creatures: "", "creatures-with-bodies": GUARD_TABLES }).flatMap(
  ([name, tables]) => [
    [`${name}/open`, () => roam(inTheOpen(), tables)],
    ...MOVEMENTS.map((movement) => [`${name}/${movement}`, () => roam(Host.on(YARD, movement), tables)]),
  ],
);

function roam(host, tables) {
  const { world } = host;
  const behavior = Behavior.fromToml(behaviorText("medley") + tables);
  const agents = [];
  for (let x = 2; x < 12; x++)
    agents.push(world.addAgent({ behavior, position: center(x, 0), team: Math.trunc(x / 8) }));
  const intruder = world.addTarget(center(8, 6));
  for (let tick = 0; tick < 600; tick++) {
    world.setAgentSignal(host.pick(agents), "nerve", host.pick([-1.5, 0, 1]));
    host.moveIntruder(intruder);
    host.tick();
  }
  return host.trace;
}
