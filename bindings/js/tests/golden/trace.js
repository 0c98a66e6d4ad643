// What a host can see of a world, in the words of `crates/watchkeep-golden/src/trace.rs`.

const capitalized = (name) => name[0].toUpperCase() + name.slice(1);
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const cell = ({ x, y }) => `(${x}, ${y})`;
const pair = ({ x, y }) => `${x},${y}`;
const stimulus = (it) => `${capitalized(it.kind)}${cell(it.cell)}${cell(it.comesFrom)}@${it.tick}`;

// One value, none, or an array in which some may be missing.
const list = (values, write = String) =>
  [values]
    .flat()
    .filter((value) => value !== undefined)
    .map(write)
    .join(" ");

export function describeTick(world) {
  return [
    `tick ${world.tick} ${world.checksum().toString(16).padStart(16, "0")}`,
    ...world.agents().map((agent) => describeAgent(world, agent)),
    ...world.doors().map((door) => `door ${cell(door.cell)} ${capitalized(door.state)}`),
    ...world.events().map((event) => `event ${number(event.agent)} ${describeEvent(event)}`),
  ].join("\n  ");
}

// An event may name an agent that has been removed, so `Agent.number` will not do.
const number = (id) => BigInt.asUintN(32, id - 1n);

function describeAgent(world, agent) {
  const { intent } = agent;
  const behavior = agent.behavior();
  const signals = behavior.signals().map((name) => agent.signal(name));
  behavior.free();
  const fields = {
    at: pair(agent.position),
    velocity: pair(intent.velocity),
    facing: pair(intent.facing),
    next: list(intent.nextCell, cell),
    destination: list(agent.destination, cell),
    path: list(agent.path(), pair),
    "thinks in": list(agent.ticksUntilThink),
    stuck: list(agent.stuck, capitalized),
    suspicion: list(agent.suspicion) + list(agent.suspicionLevel),
    leads: list(agent.leads(), stimulus),
    saw: list(
      world.targets().map(({ id }) => agent.lastSeen(id)),
      stimulus,
    ),
    squad: list(agent.squad) + (agent.hasRadio ? " radio" : ""),
    role: list(agent.role, snakeCase),
    clue: list(agent.clue, stimulus),
    reports: list(agent.reports(), (report) => report.due),
    map: list(agent.searchMap(), (map) => `${map.cells.length} ${list(map.likeliest, cell)}`),
    pattern: list(agent.pattern),
    signals: list(signals),
    "wanted y": list(agent.wantedY),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return [`agent ${agent.number} ${agent.state}`, ...given.map((field) => field.join(" "))].join("; ");
}

function describeEvent(event) {
  switch (event.type) {
    case "stateChanged":
      return `state ${event.from} to ${event.to}`;
    case "emitted":
      return `emitted ${event.name}`;
    case "suspicionChanged":
      return `suspicion ${list(event.level)}`;
    case "doorUsed":
      return `door ${cell(event.cell)} ${capitalized(event.state)}`;
    case "stuck":
      return `stuck ${capitalized(event.cause)}`;
    case "told": {
      const { topic, from, about, byRadio } = event.report;
      return `told ${capitalized(topic)} by ${number(from)} of ${stimulus(about)}, radio ${byRadio}`;
    }
    default:
      return capitalized(event.type);
  }
}
