/** A position or a direction in your own units, with x to the right and y down. Any object with these will do. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A cell of a grid. Both numbers are integers, and count from 0. */
export interface Cell {
  x: number;
  y: number;
}

/** A cell on a floor. Floors count from 0. */
export interface Location extends Cell {
  floor: number;
}

/** The box between two corners. */
export interface Bounds {
  min: Vec2;
  max: Vec2;
}

/** Red, green, blue and opacity, each from 0 to 255, in sRGB and not premultiplied. */
export type Color = [red: number, green: number, blue: number, opacity: number];

// The `__id` of these types exists only for the type checker, so that one kind of id is not taken for another.

/** Names an agent in the world that added it, and in that world's clones and saves. Like every id, it is never 0. */
export type AgentId = bigint & { readonly __id: "agent" };
/** Names a target: something that agents can see but that has no behaviour, such as the player. */
export type TargetId = bigint & { readonly __id: "target" };
/** Names a collider. */
export type ColliderId = bigint & { readonly __id: "collider" };
/** Names a lamp. */
export type LampId = bigint & { readonly __id: "lamp" };
/** Names a link. */
export type LinkId = bigint & { readonly __id: "link" };
/** Names an obstacle. */
export type ObstacleId = bigint & { readonly __id: "obstacle" };
/** Names a spot. */
export type SpotId = bigint & { readonly __id: "spot" };
/** Names one run of a task. */
export type TaskId = bigint & { readonly __id: "task" };
/** Names a zone. */
export type ZoneId = bigint & { readonly __id: "zone" };

/** Something that an agent can see: a target, or another agent. */
export type Subject = { type: "target"; id: TargetId } | { type: "agent"; id: AgentId };

/** How two teams treat each other. */
export type Relation = "hostile" | "neutral" | "friendly";

/** What `World.setAgentScale` multiplies. */
export type Stat = "sight" | "hearing" | "speed";

/** A shut door blocks sight and muffles sound. Only an agent with its key opens a locked one. */
export type DoorState = "open" | "shut" | "locked";

/**
 * What a cell is made of. Glass blocks only movement, and a curtain only sight. A low wall blocks movement, and hides
 * whoever crouches near it. Floor with a `cost` affects which path is chosen, but not an agent's speed.
 */
export type Terrain = "floor" | "wall" | "glass" | "curtain" | "lowWall" | { cost: number; blocksSight?: boolean };

/** A shape that takes every cell that it passes through. A polygon need not be convex, and a line has no thickness. */
export type Collider =
  | { type: "rect"; min: Vec2; max: Vec2 }
  | { type: "circle"; center: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[] }
  | { type: "line"; points: readonly Vec2[] };

/** A door as it is now. */
export interface Door {
  cell: Cell;
  state: DoorState;
  /** The key that opens it when it is locked. */
  key: number | undefined;
}

/** A link as it is now. */
export interface Link {
  id: LinkId;
  from: Location;
  to: Location;
  /** It is empty if none was given. */
  kind: string;
  key: number | undefined;
  isOneWay: boolean;
  isOpen: boolean;
}
