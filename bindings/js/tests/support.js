import assert from "node:assert/strict";
import { Behavior, Grid, WatchkeepError, World } from "watchkeep";

export const at = (x, y) => ({ x: x + 0.5, y: y + 0.5 });

// An empty room with one guard in it.
export function room(guard = {}, def = {}) {
  const world = new World({ grid: new Grid(16, 8), ...def });
  const id = world.addAgent({ behavior: Behavior.guard(), position: at(1, 1), facing: { x: 1, y: 0 }, ...guard });
  return { world, id, agent: world.agent(id) };
}

// Moves every body as it intends, and gives all the events.
export function play(world, ticks, onEvent = () => {}) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    for (const { id, position, intent } of world.agents()) {
      const [x, y] = ["x", "y"].map((axis) => position[axis] + intent.velocity[axis] * world.tickSeconds);
      world.setAgentPosition(id, { x, y });
    }
    world.events().forEach(onEvent);
    events.push(...world.events());
  }
  return events;
}

// Gives the error.
export function refuses(call, code, message = /./) {
  let thrown;
  assert.throws(call, (error) => Boolean((thrown = error)));
  assert.ok(thrown instanceof WatchkeepError && thrown instanceof Error, `${call} threw ${thrown}`);
  assert.equal(thrown.code, code, thrown.message);
  assert.match(thrown.message, message);
  return thrown;
}

export const ofType = (events, type) => events.filter((event) => event.type === type);
