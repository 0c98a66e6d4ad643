import assert from "node:assert/strict";
import { test } from "node:test";
import { Behavior, Grid, World, init } from "watchkeep";
import { at, ofType, play, refuses, room } from "./support.js";

await init();

test("a world keeps its options", () => {
  const world = new World({
    grid: new Grid(8, 4),
    cellSize: 16,
    tickSeconds: 0.25,
    subdivision: 2,
    movesByCells: true,
  });
  assert.deepEqual([world.cellSize, world.tickSeconds, world.subdivision, world.movesByCells], [16, 0.25, 2, true]);
  assert.deepEqual(world.bounds(), { min: { x: 0, y: 0 }, max: { x: 128, y: 64 } });
  assert.deepEqual(
    [world.cellAt({ x: 33, y: -1 }), world.cellCenter({ x: 1, y: 0 })],
    [
      { x: 2, y: -1 },
      { x: 24, y: 8 },
    ],
  );
  assert.notEqual(new World({ seed: 2n ** 63n }).checksum(), new World({ seed: 2n ** 63n + 1n }).checksum());
  assert.equal(new World({}).grid(), undefined);
});

test("an agent keeps its options, and its view follows the world", () => {
  const options = { name: "Ada", kind: "guard", tag: 2n ** 64n - 1n, team: 3, squad: 2, hasRadio: true };
  const { world, id, agent } = room({ ...options, places: { alarm: [at(3, 3), at(4, 4)] } });
  for (const [key, value] of Object.entries(options)) assert.equal(agent[key], value, key);
  assert.deepEqual([id, agent.number, agent.cell, agent.floor], [1n, 0, { x: 1, y: 1 }, 0]);
  assert.deepEqual(
    agent.places("alarm"),
    [at(3, 3), at(4, 4)].map((place) => ({ ...place, floor: 0 })),
  );

  world.setAgentName(id, "Bo");
  world.setAgentKind(id, "cook");
  world.setAgentTeam(id, 1);
  world.setAgentScale(id, "hearing", 0.5);
  world.setAgentEnabled(id, false);
  world.setAgentPlace(id, "alarm", [at(5, 5)]);
  const subject = { type: "agent", id };
  assert.deepEqual(
    [world.nameOf(subject), world.kindOf(subject), agent.team, agent.isEnabled],
    ["Bo", "cook", 1, false],
  );
  assert.deepEqual(
    [agent.scale("hearing"), agent.scale("sight"), agent.places("alarm")],
    [0.5, 1, [{ ...at(5, 5), floor: 0 }]],
  );

  world.removeAgent(id);
  assert.equal(world.hasAgent(id), false);
  refuses(() => agent.state, "staleId");
  assert.equal(world.addAgent({ behavior: Behavior.guard(), position: at(1, 1) }), 2n ** 32n + 1n);
});

test("a guard sees a target, and says what it knows", () => {
  const { world, id, agent } = room();
  const target = world.addTarget(at(6, 1));
  world.setTargetKind(target, "thief");
  const events = play(world, 120);
  assert.deepEqual(ofType(events, "stateChanged")[0], {
    type: "stateChanged",
    agent: id,
    from: "patrol",
    to: "notice",
  });
  assert.deepEqual([agent.suspicion, agent.suspicionLevel, agent.isInState("chase")], [1, "sure", true]);
  const subject = { type: "target", id: target };
  assert.deepEqual(agent.target, { subject, position: at(6, 1), floor: 0, isInSight: true, unseenSeconds: 0 });
  const { kind, namedKind, cell } = agent.lastSeen(target);
  assert.deepEqual([kind, namedKind, cell], ["sighting", "thief", { x: 6, y: 1 }]);
  assert.deepEqual(agent.cellsInSight({ x: 6, y: 1 }, { x: 6, y: 1 }), [{ x: 6, y: 1, closeness: "near" }]);
  const reach = (light) => Math.max(...agent.sightOutline(light).map(({ x }) => x - agent.position.x));
  assert.deepEqual([reach(1), reach(0)].map(Math.round), [8, 2]);
  assert.equal(agent.hasRecognized(subject, "cook"), false);
  world.clearAgentMemory(id);
  assert.deepEqual([agent.leads(), agent.suspicion], [[], 0]);
});

test("a guard that is sighted by the host sees only what is reported", () => {
  const { world, id, agent } = room({ isSightedByHost: true });
  const target = world.addTarget(at(4, 1));
  play(world, 30);
  assert.equal(agent.lastSeen(target), undefined);
  world.reportSighting(id, target, 1);
  world.step();
  assert.equal(agent.lastSeen(target).tick, 31);
});

test("a low wall hides a target only while it crouches", () => {
  for (const isCrouching of [true, false]) {
    const { world, agent } = room();
    world.setTerrain({ x: 4, y: 1 }, "lowWall");
    const target = world.addTarget(at(5, 1));
    world.setTargetCrouching(target, isCrouching);
    play(world, 20);
    assert.equal(agent.lastSeen(target) === undefined, isCrouching);
  }
});

test("noises and leads keep their kinds", () => {
  const { world, id, agent } = room();
  world.makeNoise(at(13, 1), { loudness: 2, kind: "gunshot" });
  play(world, 10);
  world.addLead(id, "rumour", at(3, 6));
  assert.deepEqual(
    agent
      .leads()
      .map(({ kind, namedKind }) => `${kind} ${namedKind}`)
      .sort(),
    ["lead rumour", "noise gunshot"],
  );
});

test("an agent obeys orders", () => {
  const { world, id, agent } = room();
  world.sendAgent(id, at(4, 3));
  assert.deepEqual(agent.sentTo, at(4, 3));
  assert.deepEqual(ofType(play(world, 200), "arrived"), [{ type: "arrived", agent: id, position: at(4, 3), floor: 0 }]);
  world.releaseAgent(id);
  world.setAgentRoute(id, [{ ...at(9, 3), pauseSeconds: 60, facing: { x: 0, y: -1 } }]);
  play(world, 300);
  assert.deepEqual([agent.sentTo, agent.cell, agent.intent.facing], [undefined, { x: 9, y: 3 }, { x: 0, y: -1 }]);
  world.setAgentState(id, "search");
  world.step();
  assert.equal(agent.state, "search");
  world.setAgentBehavior(id, Behavior.dog());
  assert.equal(agent.behavior().source, Behavior.dog().source);
  const leader = { type: "target", id: world.addTarget(at(0, 7)) };
  world.setAgentLeader(id, leader);
  assert.deepEqual(agent.leader, leader);
  refuses(() => world.setAgentLeader(id, { type: "agent", id }), "ownLeader");
});

const WORKER = `version = 1
start = "work"
signals = ["health", "alert", "orders"]
[states.work]
on_entry = [{ task = { name = "dig", args = { depth = 2.5, tool = "spade", quietly = true } } }]
rules = [{ if = { task = "done" }, enter = "rest" }]
[states.rest]
`;

test("a task is started, answered and cancelled", () => {
  const { world, id, agent } = room({ behavior: Behavior.fromToml(WORKER) });
  const [started] = ofType(play(world, 2), "taskStarted");
  assert.deepEqual([started.name, started.args], ["dig", { depth: 2.5, tool: "spade", quietly: true }]);
  assert.deepEqual([agent.task.id, agent.task.args], [started.task, started.args]);
  world.finishTask(started.task, true);
  refuses(() => world.finishTask(started.task, true), "taskEnded");
  play(world, 20);
  assert.equal(agent.state, "rest");

  world.setAgentState(id, "work");
  const [{ task }] = ofType(play(world, 2), "taskStarted");
  world.removeAgent(id);
  assert.deepEqual(play(world, 2), [{ type: "taskCancelled", agent: id, task, name: "dig" }]);
});

test("a task's id keeps every bit after 2^53", () => {
  const world = new World({});
  for (let tick = 0; tick < 2_500_000; tick++) world.step();
  world.addAgent({ behavior: Behavior.fromToml(WORKER), position: at(0, 0) });
  const [{ task }] = ofType(play(world, 2), "taskStarted");
  assert.notEqual(BigInt(Number(task)), task);
  refuses(() => world.finishTask(BigInt(Number(task)), true), "taskEnded");
  world.finishTask(task, true);
});

test("signals reach an agent, a squad and the world", () => {
  const { world, id, agent } = room({ behavior: Behavior.fromToml(`${WORKER}[memory]\n[body]\n[squad]`), squad: 4 });
  world.setAgentSignal(id, "health", 0.5);
  world.setSquadSignal(4, "orders", 2);
  world.setSignal("alert", 3);
  assert.deepEqual(
    ["health", "orders", "alert", "other"].map((name) => agent.signal(name)),
    [0.5, 2, 3, undefined],
  );
  assert.deepEqual([world.squadSignal(4, "orders"), world.signal("alert")], [2, 3]);
  refuses(() => world.setAgentSignal(id, "mana", 1), "unknownName", /no signal called "mana"/);
});

test("a squad that is tipped off hunts, and opens a hiding place", () => {
  const { world, id, agent } = room({ squad: 1, facing: { x: -1, y: 0 } });
  const spot = world.addSpot({ kind: "locker", position: at(12, 5), openingSeconds: 0.5 });
  const target = world.addTarget(at(12, 5));
  world.setTargetHiding(target, spot);
  assert.equal(world.targetHidingPlace(target), spot);
  world.tipOffWithAge(1, at(12, 5), 0.2);
  play(world, 10);
  assert.deepEqual([agent.role, agent.clue.cell], ["search", { x: 12, y: 5 }]);
  assert.ok(agent.searchMap().cells.every(({ chance, floor }) => chance > 0 && floor === 0));
  const opened = new Set();
  const events = Array.from({ length: 1800 }, () => (opened.add(agent.openingHidingPlace), play(world, 1))).flat();
  assert.deepEqual(ofType(events, "hidingPlaceOpened")[0], {
    type: "hidingPlaceOpened",
    agent: id,
    spot,
    found: target,
  });
  assert.ok(opened.has(spot));
  world.removeSpot(spot);
  refuses(() => world.setTargetHiding(target, spot), "staleId");
});

test("teams have relations", () => {
  const { world } = room();
  assert.deepEqual([world.relation(0, 0), world.relation(0, 1)], ["friendly", "neutral"]);
  world.setRelation(1, 0, "hostile");
  assert.equal(world.relation(0, 1), "hostile");
});

test("colliders, doors and lamps change the map", () => {
  const { world } = room();
  const cell = { x: 5, y: 1 };
  const car = world.addCollider({ type: "circle", center: at(5, 1), radius: 0.4 }, "wall");
  assert.deepEqual(
    [world.terrain(cell), world.grid().isWall(cell), world.lineOfSight(at(1, 1), at(9, 1))],
    ["wall", true, false],
  );
  world.removeCollider(car);
  world.addDoor(cell, { state: "locked", key: 2 });
  assert.deepEqual([world.door(cell), world.doors().length], [{ cell, state: "locked", key: 2 }, 1]);

  world.setAmbientLight(0);
  const id = world.addLamp(at(2, 2), 4);
  assert.deepEqual(
    [world.lamps(), world.lightAt(at(2, 2)), world.lightAt(at(12, 2))],
    [[{ id, position: at(2, 2) }], 1, 0],
  );
});

test("obstacles, trails and zones come and go", () => {
  const { world } = room();
  const id = world.addObstacle(at(3, 3), 0.5);
  world.setObstaclePosition(id, at(4, 3));
  assert.deepEqual(world.obstacles(), [{ id, position: at(4, 3), radius: 0.5 }]);
  world.removeObstacle(id);
  assert.deepEqual(world.obstacles(), []);
  world.leaveTrail("scent", at(2, 2), 10);
  assert.deepEqual(world.trail("scent"), [{ position: at(2, 2), strength: 1 }]);
  const zone = world.addZone("public", at(0, 0), at(3, 3));
  world.removeZone(zone);
  refuses(() => world.removeZone(zone), "staleId");
});

test("an agent takes a link to another floor", () => {
  const { world, id, agent } = room();
  const upstairs = world.onFloor(world.addFloor(new Grid(5, 5)));
  const ends = { from: { x: 3, y: 1, floor: 0 }, to: { x: 0, y: 0, floor: 1 } };
  const link = world.addLink({ ...ends, kind: "stairs", isOneWay: true });
  assert.deepEqual(world.links(), [
    { id: link, ...ends, kind: "stairs", key: undefined, isOneWay: true, isOpen: true },
  ]);
  upstairs.addDoor({ x: 4, y: 0 }, {});
  assert.equal(upstairs.door({ x: 4, y: 0 }).state, "shut");
  world.onFloor(1).free();
  assert.deepEqual(
    [world.floors(), world.doors().length, upstairs.doors().length, upstairs.grid().width],
    [[0, 1], 0, 1, 5],
  );
  assert.equal(world.targetFloor(upstairs.addTarget(at(0, 4))), 1);
  assert.deepEqual(world.targetPosition(world.targets()[0].id), at(0, 4));
  upstairs.removeTarget(world.targets()[0].id);

  const alarms = [
    { ...at(3, 3), floor: 1 },
    { ...at(1, 1), floor: 0 },
  ];
  upstairs.setAgentPlace(id, "alarm", [at(3, 3), alarms[1]]);
  assert.deepEqual(agent.places("alarm"), alarms);
  refuses(() => world.sendAgent(id, { ...at(3, 3), floor: 2 }), "noFloor");
  world.sendAgent(id, { ...at(2, 3), floor: 1 });
  world.step();
  assert.equal(agent.destinationFloor, 1);
  upstairs.sendAgent(id, { ...at(3, 3), floor: Math.floor });
  const events = play(world, 400, (event) => {
    if (event.type !== "linkEntered") return;
    assert.deepEqual([event.link, agent.link, agent.destinationFloor], [link, link, 1]);
    world.onFloor(event.floor).setAgentPosition(id, event.exit);
  });
  assert.deepEqual([ofType(events, "arrived")[0].floor, agent.floor, agent.cell], [1, 1, { x: 3, y: 3 }]);

  world.setLinkOpen(link, false);
  assert.equal(world.link(link).isOpen, false);
  world.removeLink(link);
  assert.equal(world.link(link), undefined);
  refuses(() => world.onFloor(2), "noFloor");
});

test("typed arrays carry the same data as single calls", () => {
  const { world } = room({ route: [at(9, 1)] });
  world.reserveAgents(1);
  world.addAgent({ behavior: Behavior.guard(), position: at(1, 5) });
  play(world, 30);
  const ids = world.agentIds().reverse();
  const [velocities, facings, nextCells] = [0, 1, 2].map(() => new Float32Array(6).subarray(2));
  world.intents(ids, { velocities, facings, nextCells });
  const pairs = (part) =>
    [...ids].map((id) => world.agent(id).intent[part]).flatMap((it) => [it?.x ?? NaN, it?.y ?? NaN]);
  assert.deepEqual([[...velocities], [...facings], [...nextCells]], ["velocity", "facing", "nextCell"].map(pairs));
  assert.ok(velocities[2] > 0 && Number.isNaN(nextCells[0]));
  assert.deepEqual(world.awakeAgentIds(), world.agentIds());

  world.setAgentPositions(ids, Float32Array.of(2.5, 3.5, 4.5, 5.5));
  assert.deepEqual(
    world.agents().map((agent) => agent.position),
    [at(4, 5), at(2, 3)],
  );
});

test("a refused batch changes nothing", () => {
  const { world, id } = room();
  const before = world.checksum();
  refuses(() => world.setAgentPositions(BigUint64Array.of(id, 0n), Float32Array.of(2, 2, 3, 3)), "staleId");
  refuses(() => world.setAgentPositions(BigUint64Array.of(id, id), Float32Array.of(2, 2, NaN, 3)), "outOfRange");
  refuses(
    () => world.setAgentPositions(BigUint64Array.of(id), new Float32Array(3)),
    "invalidArgument",
    /2 numbers.*has 3/,
  );
  assert.equal(world.checksum(), before);
  const facings = new Float32Array(4);
  refuses(() => world.intents(BigUint64Array.of(id, 9n), { facings }), "staleId");
  assert.deepEqual([...facings], [0, 0, 0, 0]);
});

test("a small budget makes work wait", () => {
  const { world } = room({ route: [at(15, 7)] }, { workBudget: 1 });
  world.prepare();
  world.makeNoise(at(5, 5));
  world.step();
  const { work, pathWork, soundWork, squadWork, waitingPaths, waitingSounds } = world.counters();
  assert.equal(work, pathWork + soundWork + squadWork);
  assert.ok(work > 0 && waitingPaths + waitingSounds > 0);
});
