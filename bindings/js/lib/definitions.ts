// The objects of options. `src/definitions.rs` reads them, and refuses unknown keys.

import type { Behavior } from "./behavior.js";
import type { Grid } from "./grid.js";
import type { Cell, DoorState, Vec2 } from "./values.js";

/** How to make a world. */
export interface WorldDef {
  /** The map, which is copied. Without one, nothing blocks sight and agents head straight for their destinations. */
  grid?: Grid;
  /** For a world without a grid: the width and the height after which it repeats. */
  wrap?: { x?: number; y?: number };
  /** How wide a cell is in the units of your positions, such as 32 pixels. The default is 1. */
  cellSize?: number;
  /** How long a tick lasts. The default is 1/60. */
  tickSeconds?: number;
  /** The seed of the agents' random numbers. The default is 0. */
  seed?: number | bigint;
  /** How many cells wide a tile of your map is, from 1 to 8, so that walls can be thinner than a tile. */
  subdivision?: number;
  /** How much work a tick may spend on paths, sound and hunts. One unit is about one cell of a search. */
  workBudget?: number;
  /** You move bodies a whole cell at a time, to each intent's `nextCell`. */
  movesByCells?: boolean;
}

/** What an agent may be given besides its behaviour and position. */
export interface AgentOptions {
  /** The direction that it faces at first, and at its post. The default is down. */
  facing?: Vec2;
  /** Its patrol route. After the last waypoint comes the first again. With none, it stays at its post. */
  route?: readonly Waypoint[];
  /** The places that its behaviour names. Of several with one name, it goes to the nearest. */
  places?: Readonly<Record<string, Place | readonly Place[]>>;
  /** The keys with which it opens locked doors and takes links. */
  keys?: readonly number[];
  /** A word of your own, by which other agents' behaviours tell it apart. */
  kind?: string;
  /** What explanations and the debugger call it. */
  name?: string;
  /** An integer of your own that `Agent.tag` gives back. */
  tag?: number | bigint;
  /** It ignores targets and noises of its own team. The default is 0. */
  team?: number;
  /** The members of a squad tell each other what they notice, and hunt together. */
  squad?: number;
  /** Its reports reach every member of its squad who has a radio too. Otherwise it shouts. */
  hasRadio?: boolean;
  /** It sees no target but those that you give to `World.reportSighting`. */
  isSightedByHost?: boolean;
}

/** How to make an agent. */
export interface AgentDef extends AgentOptions {
  behavior: Behavior;
  /** The cell of this position becomes its post. */
  position: Vec2;
}

/** A position. Without a floor, it is on the one that `onFloor` chose, or else the ground floor. */
export interface Place extends Vec2 {
  floor?: number;
}

/** A cell to walk through, given by any position in it. */
export interface Waypoint extends Place {
  /** The agent waits for this many seconds, and looks to its left and right meanwhile. */
  pauseSeconds?: number;
  /** While it waits, it faces this direction instead. */
  facing?: Vec2;
}

/** How a noise differs from an ordinary one. */
export interface NoiseOptions {
  /** Multiplies its range, by 0 to 1,000. */
  loudness?: number;
  /** A word such as `"gunshot"`, by which behaviours tell it from other noises. */
  kind?: string;
  /** What explanations call it, such as `"a footstep"`. */
  name?: string;
  /** Agents of this team, and of teams that are friendly to it, ignore it. */
  team?: number;
}

/** How to make a door. */
export interface DoorDef {
  /** Its usual state. Agents notice when a usually shut or locked door is left open. The default is `"shut"`. */
  state?: DoorState;
  /** The key that opens it when it is locked. By default none does. */
  key?: number;
  /** The distance, in cells, that is added to a sound which passes the shut door. The default is 3. */
  muffling?: number;
}

/** How to join two cells, as stairs or a teleporter do. Give a floor for both ends, or for neither. */
export interface LinkDef {
  from: Cell & { floor?: number };
  to: Cell & { floor?: number };
  /** Taking it costs a path as much as walking over this many cells. The default is 1. */
  cost?: number;
  /** A word such as `"ladder"`. A behaviour with a list of `links` takes only those kinds. */
  kind?: string;
  /** Only an agent with this key takes it. */
  key?: number;
  /** Sound passes it as one step, plus this many cells. */
  muffling?: number;
  /** No sound passes it. */
  isSoundproof?: boolean;
  /** It leads only from `from` to `to`. */
  isOneWay?: boolean;
  /** Any number of agents may be on it at once. */
  isWide?: boolean;
}

/** How to make a spot, which one agent claims at a time. */
export interface SpotDef {
  /** The word by which behaviours ask for it, such as `"bench"`. */
  kind: string;
  /** Where its user stands. */
  position: Vec2;
  /** The direction that its user faces. */
  facing?: Vec2;
  /** Makes it a spot for a pair, of whom the second stands here. */
  partner?: Vec2;
  /** The task that each user starts when all are in place. */
  task?: string;
  /** Makes it a hiding place for targets, which a hunter takes this long to open. */
  openingSeconds?: number;
}
