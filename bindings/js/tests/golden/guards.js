// Guards, squads and classic sentries among doors, locks and lamps.

import { Behavior } from "watchkeep";
import { Host, MOVEMENTS } from "./host.js";
import { behaviorText } from "./files.js";
import { DIRECTIONS, center, minus, plus, vector } from "./vectors.js";

const KEEP = [
  "......#.........#.......",
  "......D....#....L....#..",
  "..#...#....#....#....#..",
  "......#.........#.......",
  "###D######D#########.###",
  ".......=................",
  "..%....=...##...333..#..",
  "..%....D...##...333..#..",
  ".......#................",
  "####.#####L######D######",
  ".......#.......#......#.",
  "..##...........#..##..#.",
  ".......#..............#.",
];

const CORRIDOR = ["....####.###....", "................", "....########....", "....########....", "....########...."];

const TICKS = 600;
const WATCHES = ["guards", "shouting-squads", "radio-squads", "sentries"];

export const scenes = MOVEMENTS.flatMap((movement) => [
  ...WATCHES.map((watch) => [`${watch}/${movement}`, () => patrol(watch, movement)]),
  [`every-call/${movement}`, () => everyCall(movement)],
  [`corridor/${movement}`, () => corridor(movement)],
]);

function keep(watch, movement) {
  const host = Host.on(KEEP, movement);
  host.world.setAmbientLight(0.3);
  host.world.addLamp(center(4, 6), 6);
  host.world.addLamp(center(14, 5), 8);
  for (let number = 0; number < 8; number++) addGuard(host, watch, number);
  return { host, world: host.world, intruder: host.world.addTarget(center(13, 8)) };
}

function addGuard(host, watch, number) {
  const [position, first, second] = [host.anyFloor(), host.anyFloor(), host.anyFloor()];
  host.world.addAgent({
    behavior: watch === "sentries" ? Behavior.sentry() : Behavior.guard(),
    position,
    route: [{ ...first, pauseSeconds: 2 }, second],
    facing: host.pick(DIRECTIONS),
    places: { alarm: [center(23, 11), center(19, 1), center(0, 12)] },
    keys: [number % 3],
    squad: watch.endsWith("squads") ? Math.trunc(number / 5) : undefined,
    hasRadio: watch === "radio-squads" && number !== 3,
  });
}

function patrol(watch, movement) {
  const { host, world, intruder } = keep(watch, movement);
  for (let tick = 0; tick < TICKS; tick++) {
    world.setTargetExposure(intruder, Math.trunc(tick / 150) % 2);
    host.moveIntruder(intruder);
    host.tick();
  }
  return host.trace;
}

function everyCall(movement) {
  const { host, world, intruder } = keep("radio-squads", movement);
  for (let tick = 0; tick < TICKS; tick++) {
    host.moveIntruder(intruder);
    const agent = host.pick(world.agentIds());
    const door = host.pick(world.doors()).cell;
    const lamp = host.pick(world.lamps()).id;
    const place = host.anyFloor();
    const isOn = host.oneIn(2);
    const calls = [
      () => world.setAgentPosition(agent, plus(place, vector(0.7, -0.3))),
      () => world.setAgentFacing(agent, minus(place, center(9, 20))),
      () => world.setAgentKey(agent, 1, isOn),
      () => world.setAgentRadio(agent, isOn),
      () => world.setAgentSquad(agent, isOn ? 1 : undefined),
      () => world.tipOff(Number(isOn), place),
      () => world.reportSighting(agent, intruder, 0.6),
      () => world.makeNoise(place, { loudness: 3, team: Number(isOn) }),
      () => world.setTargetExposure(intruder, isOn ? 1 : 0.4),
      () => world.setTargetTeam(intruder, Number(isOn)),
      () => place.y >= 2 && place.y < 11 && world.setTerrain(world.cellAt(place), "wall"),
      () => world.setDoorState(door, "locked"),
      () => world.setDoorState(door, "shut"),
      () => {
        world.removeDoor(door);
        world.addDoor(door, { state: "shut", key: 1, muffling: 9 });
      },
      () => world.setAmbientLight(isOn ? 0.1 : 0.8),
      () => world.setLamp(lamp, place, 5),
      () => {
        world.removeLamp(lamp);
        world.addLamp(place, 7);
      },
      () => {
        const decoy = world.targets().find(({ id }) => id !== intruder);
        if (decoy) world.removeTarget(decoy.id);
        else world.addTarget(place);
      },
      () => {
        world.removeAgent(agent);
        addGuard(host, isOn ? "shouting-squads" : "sentries", 1);
      },
      () => (host.held = isOn ? agent : undefined),
    ];
    calls[host.random.range(0, 90)]?.();
    host.tick();
  }
  return host.trace;
}

function corridor(movement) {
  const behavior = Behavior.fromToml(behaviorText("walker"));
  const host = Host.on(CORRIDOR, movement);
  for (let number = 0; number < 12; number++) {
    const [x, y] = [(Math.trunc(number / 2) % 2) * 2, Math.trunc(number / 4) * 2];
    const [from, to] = number % 2 === 0 ? [x, 15] : [15 - x, 0];
    host.world.addAgent({ behavior, position: center(from, y), places: { goal: center(to, y) } });
  }
  for (let tick = 0; tick < TICKS; tick++) host.tick();
  return host.trace;
}
