import type { AgentId, Cell, DoorState, LinkId, SpotId, Subject, TargetId, TaskId, Vec2 } from "./values.js";

/** Something that happened to an agent in a tick. Later releases may add types, so ignore unknown ones. */
export type WorldEvent =
  /** It entered a state. Of nested states, this names the innermost. */
  | { type: "stateChanged"; agent: AgentId; from: string; to: string }
  /** Its behaviour ran an `emit` action. */
  | { type: "emitted"; agent: AgentId; name: string }
  /** Its suspicion rose or fell to another level, or below the lowest. */
  | { type: "suspicionChanged"; agent: AgentId; level: string | undefined }
  /** It opened a door, or let it go back to its earlier state. The agent may have been removed since. */
  | { type: "doorUsed"; agent: AgentId; cell: Cell; floor: number; state: DoorState }
  /** A report has reached it. */
  | { type: "told"; agent: AgentId; report: Report }
  /** It has stopped making progress. It keeps trying. */
  | { type: "stuck"; agent: AgentId; cause: StuckCause }
  /** It has reached the point of `World.sendAgent`. */
  | { type: "arrived"; agent: AgentId; position: Vec2; floor: number }
  /** It has entered a link. Carry its body to `exit` on `floor`, at once or with an animation. */
  | { type: "linkEntered"; agent: AgentId; link: LinkId; exit: Vec2; floor: number }
  /** It asks you to carry out a task, and to answer with `World.finishTask`. */
  | ({ type: "taskStarted"; agent: AgentId; task: TaskId } & Omit<Task, "id">)
  /** A task was cut short, and needs no answer. The agent may have been removed. */
  | { type: "taskCancelled"; agent: AgentId; task: TaskId; name: string }
  /** It has opened a hiding place, and perhaps found a target. */
  | { type: "hidingPlaceOpened"; agent: AgentId; spot: SpotId; found: TargetId | undefined };

/** No path leads there; other agents are in the way; you do not move it; or its destination keeps changing. */
export type StuckCause = "unreachable" | "blocked" | "held" | "oscillating";

/** An action that a behaviour asks your game to carry out. */
export interface Task {
  id: TaskId;
  /** Its name in the behaviour file. */
  name: string;
  /** Its arguments there. */
  args: Record<string, boolean | number | string>;
  /** The agent's chosen target, or whom its top lead is about. */
  target: Subject | undefined;
  /** Where the agent last saw that target, or else the place of its top lead. */
  position: Vec2 | undefined;
  floor: number;
  /** The spot whose task it is. */
  spot: SpotId | undefined;
}

/** Something that an agent noticed, as it believes it to be. In its memory it is a lead: a place to check. */
export interface Stimulus {
  /** How it was noticed. */
  kind: "noise" | "sighting" | "openDoor" | "evidence" | "lead" | "trail" | "told";
  /** The kind that you gave it, such as `"gunshot"`. */
  namedKind: string | undefined;
  cell: Cell;
  floor: number;
  /** For a noise that came round walls, the cell beside the agent from which it arrived. Otherwise `cell`. */
  comesFrom: Cell;
  /** The tick in which it was noticed, counted from 1. */
  tick: number;
  /** Who was seen. */
  subject: Subject | undefined;
  /** The hiding place that the target was seen to enter. */
  hidingPlace: SpotId | undefined;
}

/** What one agent tells others. */
export interface Report {
  from: AgentId;
  /** Whether it has found a target, or only something to check. */
  topic: "target" | "check";
  about: Stimulus;
  byRadio: boolean;
  /** The tick in which it was said. */
  sent: number;
  /** The tick in which it arrives. */
  due: number;
}
