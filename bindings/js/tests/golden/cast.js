// The stock soldier, dog, civilian and companion, with cover, spots, hiding places and a scent.

import { Behavior } from "watchkeep";
import { Host, MOVEMENTS } from "./host.js";
import { center } from "./vectors.js";

const YARD = [
  "......#...........",
  "......#...........",
  "......D...........",
  "###D###...........",
  "..................",
  "..........##......",
  "..........##......",
  "..................",
  "..................",
];

export const scenes = MOVEMENTS.map((movement) => [`cast/${movement}`, () => play(movement)]);

function play(movement) {
  const host = Host.on(YARD, movement);
  const { world } = host;
  for (const [x, y] of [
    [4, 6],
    [4, 7],
    [12, 2],
    [13, 2],
    [15, 6],
  ])
    world.setTerrain({ x, y }, "lowWall");
  const locker = world.addSpot({ kind: "locker", position: center(0, 0), openingSeconds: 1 });
  world.addSpot({ kind: "locker", position: center(17, 8), openingSeconds: 1 });
  world.addSpot({ kind: "chat", position: center(2, 1), partner: center(4, 1), task: "talk" });
  for (const [behavior, x] of [
    [Behavior.soldier(), 1],
    [Behavior.soldier(), 7],
    [Behavior.dog(), 13],
  ]) {
    world.addAgent({ behavior, position: center(x, 8), squad: 0, kind: "guard" });
  }
  for (const x of [1, 5]) {
    world.addAgent({ behavior: Behavior.civilian(), position: center(x, 2), places: { guard: center(6, 7) } });
  }
  const leader = world.addAgent({ behavior: Behavior.guard(), position: center(8, 0) });
  const companion = world.addAgent({ behavior: Behavior.companion(), position: center(9, 0) });
  world.setAgentLeader(companion, { type: "agent", id: leader });
  const intruder = world.addTarget(center(16, 1));

  const ticksASecond = Math.round(1 / world.tickSeconds);
  for (let tick = 0; tick < 60 * ticksASecond; tick++) {
    const isHiding = Math.trunc(tick / (15 * ticksASecond)) % 2 === 0;
    world.setTargetHiding(intruder, isHiding ? locker : undefined);
    if (!isHiding) {
      host.moveIntruder(intruder);
      world.leaveTrail("scent", world.targets()[0].position, 10);
    }
    for (const task of world.agents().flatMap((agent) => agent.task ?? [])) {
      if (host.oneIn(Math.trunc(ticksASecond / 2))) world.finishTask(task.id, true);
    }
    host.tick();
  }
  return host.trace;
}
