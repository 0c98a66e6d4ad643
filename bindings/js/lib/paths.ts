import type { LinkDef } from "./definitions.js";
import { Grid, gridArgument } from "./grid.js";
import { wasm } from "./module.js";
import { Resource, SLOT, handleOf, wrap, type Slot } from "./resource.js";
import type { Cell, LinkId, Terrain, Vec2 } from "./values.js";
import type { DistanceFieldHandle, PathfinderHandle } from "./wasm/exports.js";

/** The rule by which a body moves over cells. */
export interface Mover {
  /** The default is 8, which never cuts a wall's corner. */
  directions?: 4 | 8;
  /** How many cells wide and high the body is. A path then holds its top left cell. The default is 1. */
  size?: number;
}

/** How to make a pathfinder. */
export interface PathfinderOptions extends Mover {
  /** With `false` the answers are the same, but it is quicker to prepare, smaller, and slower to search. */
  usesLandmarks?: boolean;
}

/** What to search for, besides the cheapest path to the goal. */
export interface PathOptions {
  /** Accepts any cell within this radius of the goal, even with a wall between them. */
  within?: number;
  /** If the goal cannot be reached, asks for a path that gets as near to it as any can. */
  orPartial?: boolean;
  /** Gives up after expanding this many nodes. */
  budget?: number;
  /** Asks for `waypoints` too, whose lines stay this many cells from every wall. */
  smoothingRadius?: number;
}

/** A way from one cell to another. */
export interface Path {
  /** From the start to the end, both included. */
  cells: Cell[];
  cost: number;
  /** Each link that it takes, with the index of the cell at which it enters that. */
  links: { index: number; id: LinkId }[];
  /** With a `smoothingRadius`: the body's centre at each turn, in cells. On cell (0, 0) that is (0.5, 0.5). */
  waypoints: Vec2[] | undefined;
}

/** The result of a search. */
export type PathResult =
  { type: "found" | "partial"; path: Path } | { type: "unreachable" | "outOfBudget"; path?: undefined };

/** Finds cheapest paths on a grid. It needs no world: agents find their own paths. */
export class Pathfinder extends Resource {
  /** @internal */
  declare [SLOT]: Slot<PathfinderHandle>;

  /** Prepares a copy of the grid for one kind of mover. Time and memory grow with the grid's area. */
  constructor(grid: Grid, options: PathfinderOptions = {}) {
    super(wasm().new_pathfinder(gridArgument(grid), options));
  }

  /** The cheapest path. A goal in a wall is unreachable. */
  find(start: Cell, goal: Cell, options: PathOptions = {}): PathResult {
    return handleOf(this).find(start, goal, options);
  }

  /** Whether the mover has a path from one cell to the other. It needs no search. */
  canReach(from: Cell, to: Cell): boolean {
    return handleOf(this).can_reach(from, to);
  }

  /** Changes a cell, and repairs the index round it. */
  set(cell: Cell, terrain: Terrain): void {
    handleOf(this).set(cell, terrain);
  }

  /** Adds a link. Paths follow it whatever its key and kind are. */
  addLink(link: LinkDef): LinkId {
    return handleOf(this).add_link(link);
  }

  /** Opens or shuts a link. */
  setLinkOpen(id: LinkId, isOpen: boolean): void {
    handleOf(this).set_link_open(id, isOpen);
  }

  /** Removes a link. */
  removeLink(id: LinkId): void {
    handleOf(this).remove_link(id);
  }

  /** Finishes the work that edits have deferred, so that searches run at full speed. */
  catchUp(): void {
    handleOf(this).catch_up();
  }

  /** A copy of its grid as it is now. */
  grid(): Grid {
    return wrap(Grid, handleOf(this).grid());
  }
}

/** A flow field (Dijkstra map), which leads any number of bodies toward goals or away from threats. */
export class DistanceField extends Resource {
  /** @internal */
  declare [SLOT]: Slot<DistanceFieldHandle>;

  /** An empty field. */
  constructor(mover: Mover = {}) {
    super(wasm().new_distance_field(mover));
  }

  /** Fills the field with cheapest paths to the nearest goal, up to a path cost of `range`. */
  toward(grid: Grid, goals: readonly Cell[], range: number): void {
    handleOf(this).toward(gridArgument(grid), goals, range);
  }

  /** Fills the field as a flee map, over the cells that a threat can reach at a path cost of at most `range`. */
  awayFrom(grid: Grid, threats: readonly Cell[], range: number): void {
    handleOf(this).away_from(gridArgument(grid), threats, range);
  }

  /** The cost of the cheapest path to a goal or from a threat, or `undefined` out of range. */
  distance(cell: Cell): number | undefined {
    return handleOf(this).distance(cell);
  }

  /** The cell to step to. There is none on a goal, where a fleeing body should stay, or out of range. */
  next(cell: Cell): Cell | undefined {
    return handleOf(this).next_cell(cell);
  }
}
