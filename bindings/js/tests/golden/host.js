// A game that moves its agents as they ask, and an intruder who walks about in it.

import { Grid, Random, World } from "watchkeep";
import { describeTick } from "./trace.js";
import { DIRECTIONS, center, length, minus, plus, times, vector } from "./vectors.js";

const f32 = Math.fround;
const ACCELERATION = 20;
const TERRAINS = { "#": "wall", "=": "glass", "%": "curtain" };
const DOORS = { D: { state: "shut" }, L: { state: "locked", key: 1 } };

export const MOVEMENTS = ["cells", "free", "inertia"];

export class Host {
  random = new Random(7, 0);
  trace = [];
  // An agent that the host does not move.
  held = undefined;
  #velocities = new Map();

  constructor(world, movement) {
    this.world = world;
    this.movement = movement;
  }

  static on(picture, movement) {
    const grid = new Grid(picture[0].length, picture.length);
    const cells = picture.flatMap((row, y) => [...row].map((symbol, x) => ({ x, y, symbol })));
    for (const cell of cells) {
      const terrain = /\d/.test(cell.symbol) ? { cost: Number(cell.symbol) } : TERRAINS[cell.symbol];
      if (terrain) grid.set(cell, terrain);
    }
    const movesByCells = movement === "cells";
    const world = new World({ grid, movesByCells, tickSeconds: movesByCells ? 0.2 : 0.05 });
    for (const cell of cells) if (DOORS[cell.symbol]) world.addDoor(cell, DOORS[cell.symbol]);
    return new Host(world, movement);
  }

  oneIn(times) {
    return this.random.range(1, times) === 1;
  }

  pick(options) {
    return options[this.random.range(0, options.length - 1)];
  }

  anyFloor() {
    const size = this.world.bounds().max;
    for (;;) {
      const [x, y] = [size.x, size.y].map((side) => this.random.range(0, Math.trunc(side) - 1));
      if (!this.#isWall(center(x, y)) && !this.world.door({ x, y })) return center(x, y);
    }
  }

  moveIntruder(intruder) {
    const { world } = this;
    if (!this.oneIn(Math.trunc(f32(f32(0.3) / world.tickSeconds)))) return;
    const from = world.targets().find(({ id }) => id === intruder).position;
    const to = this.oneIn(40) ? this.anyFloor() : plus(from, this.pick(DIRECTIONS));
    if (!this.#isWall(to)) world.setTargetPosition(intruder, to);
    if (this.oneIn(12)) world.makeNoise(from);
    if (world.doors().length > 0 && this.oneIn(25)) world.setDoorState(this.pick(world.doors()).cell, "open");
  }

  tick() {
    const { world } = this;
    world.step();
    this.trace.push(describeTick(world));
    const agents = world.agents().filter(({ id }) => id !== this.held);
    const positions = agents.map((agent) => this.#move(agent)).flatMap(({ x, y }) => [x, y]);
    world.setAgentPositions(
      BigUint64Array.from(agents, ({ id }) => id),
      Float32Array.from(positions),
    );
  }

  #move({ id, position, intent }) {
    const seconds = this.world.tickSeconds;
    if (this.movement === "cells") return intent.nextCell ? this.world.cellCenter(intent.nextCell) : position;
    if (this.movement === "free") return plus(position, times(intent.velocity, seconds));
    const before = this.#velocities.get(id) ?? vector(0, 0);
    const change = minus(intent.velocity, before);
    const velocity = plus(before, times(change, Math.min(f32(f32(ACCELERATION * seconds) / length(change)), 1)));
    this.#velocities.set(id, velocity);
    const to = plus(position, times(velocity, seconds));
    return this.#isWall(to) ? position : to;
  }

  #isWall(position) {
    return ["wall", "glass", "lowWall"].includes(this.world.terrain(this.world.cellAt(position)));
  }
}
