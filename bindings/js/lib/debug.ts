import type { AgentId, Bounds, Cell, Color, TargetId, Vec2 } from "./values.js";

/** A layer of debug shapes. */
export type Overlay = "map" | "squads" | "sight" | "paths" | "memory" | "bodies" | "tactics";

/** Which shapes to give. */
export interface ShapeOptions {
  /** The part of the world that is on screen. The default is all of it. */
  view?: Bounds;
  /** Leaves out what the other agents know. */
  only?: AgentId;
}

/** Something to draw, in your own units. Rectangles and discs are filled. */
export type Shape =
  | { type: "rect"; min: Vec2; max: Vec2; color: Color }
  | { type: "disc"; center: Vec2; radius: number; color: Color }
  | { type: "line"; from: Vec2; to: Vec2; color: Color }
  | { type: "label"; at: Vec2; text: string; color: Color };

/** Why an agent does what it does. Its sentences may be reworded in later releases. */
export interface Explanation {
  /** One sentence, with what it does and the thing noticed that led to it. */
  summary: string;
  /** The chain of causes, the newest first. */
  causes: Cause[];
  /** The rules that applied in this tick, with their lines in the behaviour file. */
  rules: { line: number; text: string }[];
  /** For each of the nearest targets, whether it saw it and why not. */
  glances: Glance[];
  /** The same, as sentences, for the nearest agents that it has reason to look at. */
  glancesAtAgents: string[];
  /** What it remembers, and its signals. */
  memories: string[];
  /** The state of its timers, its pattern and its task. */
  timers: string[];
  /** Those of its neural nets that have run. */
  nets: { name: string; inputs: NetValue[]; outputs: NetValue[] }[];
}

/** Something that an agent noticed, was told or did. */
export interface Cause {
  kind: "state" | "noise" | "sighting" | "openDoor" | "report" | "tip" | "removal" | "event" | "lead" | "order";
  tick: number;
  agent: AgentId;
  at: Cell;
  floor: number;
  /** The state that it entered. */
  state: string | undefined;
  text: string;
}

/** One check of whether an agent sees a target. */
export interface Glance {
  target: TargetId;
  at: Cell;
  floor: number;
  verdict:
    | "seen"
    | "notLooking"
    | "ownTeam"
    | "tooFar"
    | "outsideCone"
    | "tooDark"
    | "concealed"
    | "blocked"
    | "ignored"
    | "otherFloor";
  /** The cell that was in the way. */
  blockedAt: Cell | undefined;
  text: string;
}

/** An input or an output of a neural net, with its range. */
export interface NetValue {
  name: string;
  value: number | undefined;
  min: number;
  max: number;
}

/** A rule that could have entered some state, and did not. */
export interface FailedRule {
  /** Its line in the behaviour's text, from 1. */
  line: number;
  /** A sentence, with each condition that failed and by how much. */
  text: string;
  /** Whether it is a rule of a state that the agent was in. */
  isActive: boolean;
}
