import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording, Replay, World, init } from "watchkeep";
import { at, play, refuses, room } from "./support.js";

await init();

test("a save, a clone and a rollback all go on as the original does", () => {
  const { world, id, agent } = room();
  world.makeNoise(at(6, 1));
  const [moment, bytes] = [world.clone(), world.save(Uint8Array.of(1, 0, 255))];
  const expected = [play(world, 60), world.checksum()];

  const loaded = World.load(bytes);
  assert.deepEqual(loaded.attachment, Uint8Array.of(1, 0, 255));
  world.copyFrom(moment);
  world.copyFrom(world.onFloor(0));
  assert.deepEqual([world.tick, agent.state], [0, "patrol"]);
  for (const again of [world, moment, loaded.world]) {
    assert.deepEqual([play(again, 60), again.checksum()], expected);
    assert.equal(again.agent(id).state, "investigate");
  }
});

test("a bad file says what is wrong with it", () => {
  const bytes = room().world.save();
  refuses(() => World.load(bytes.subarray(0, 40)), "truncatedFile");
  refuses(() => World.load(bytes.with(50, ~bytes[50])), "damagedFile");
  refuses(() => Recording.load(bytes), "wrongFile");
});

test("a recording replays, and explains an agent", () => {
  const { world, id } = room({ name: "Ada" });
  const target = world.addTarget(at(12, 6));
  world.setTargetName(target, "Tom");
  world.setTargetRadius(target, 0.3);
  assert.equal(world.recording(), undefined);
  world.startRecording();
  world.makeNoise(at(6, 1), { name: "a cough" });
  play(world, 50);

  const { recording, attachment } = Recording.load(world.recording().save(Uint8Array.of(7)));
  assert.deepEqual([[...attachment], recording.isFromThisRevision, recording.start().tick], [[7], true, 0]);
  const replay = new Replay(recording, { agent: "guard", target: "thief" });
  assert.deepEqual(
    [replay.firstTick, replay.lastTick, replay.divergedAt, replay.endChecksum],
    [0, 50, undefined, world.checksum()],
  );
  assert.deepEqual(
    replay.agents().map((it) => [it.id, it.behavior.startState]),
    [[id, "patrol"]],
  );
  assert.equal(replay.nameOf({ type: "target", id: target }), "Tom");

  const { tick } = replay.timeline(id).find((cause) => cause.state === "notice");
  replay.seek(tick);
  assert.deepEqual([replay.tick, replay.world().agent(id).state], [tick, "notice"]);
  assert.ok(replay.events().some((event) => event.to === "notice"));
  const why = replay.why(id);
  assert.match(replay.whyNot(id, "chase")[0].text, /short of 100/);
  assert.match(why.summary, /Ada.*a cough/);
  assert.deepEqual(
    [why.causes.at(-1).kind, why.glances[0].verdict, why.glances[0].target],
    ["noise", "tooFar", target],
  );
  assert.ok(why.rules[0].line > 0);

  world.stopRecording();
  assert.equal(world.recording(), undefined);
});

test("debug shapes show the map and the agents", () => {
  const { world, id } = room({ route: [at(9, 5)] });
  world.setTerrain({ x: 14, y: 6 }, "wall");
  play(world, 5);
  const shapes = World.overlays().flatMap((overlay) => world.shapes(overlay, { only: id }));
  assert.deepEqual(new Set(shapes.map((shape) => shape.type)), new Set(["rect", "disc", "line", "label"]));
  assert.ok(shapes.every(({ color }) => color.length === 4));
  assert.ok(
    world.shapes("bodies").some(({ type, center }) => type === "disc" && center.x === world.agent(id).position.x),
  );
  const showsWall = (options) => world.shapes("map", options).some(({ min }) => min?.x === 14);
  assert.deepEqual([showsWall(), showsWall({ view: { min: at(0, 0), max: at(3, 3) } })], [true, false]);
});
