import type { LinkDef } from "./definitions.js";
import { wasm } from "./module.js";
import { Resource, SLOT, argument, handleOf, wrap, type Slot } from "./resource.js";
import type { Cell, Collider, Link, LinkId, Terrain } from "./values.js";
import type { GridHandle } from "./wasm/exports.js";

/** A map of square cells. A world or a pathfinder copies the grid that it is given. */
export class Grid extends Resource {
  /** @internal */
  declare [SLOT]: Slot<GridHandle>;

  /** A grid that is all floor, up to 4,096 cells each way. */
  constructor(width: number, height: number) {
    super(wasm().new_grid(width, height));
  }

  /** A grid with a wall wherever `isWall` says so. */
  static fromWalls(width: number, height: number, isWall: (cell: Cell) => boolean): Grid {
    return wrap(Grid, wasm().grid_from_walls(width, height, isWall));
  }

  /** The number of columns. */
  get width(): number {
    return handleOf(this).width();
  }

  /** The number of rows. */
  get height(): number {
    return handleOf(this).height();
  }

  /** Whether the cell lies inside the grid. */
  contains(cell: Cell): boolean {
    return handleOf(this).contains(cell);
  }

  /** What the cell is made of. */
  terrain(cell: Cell): Terrain {
    return handleOf(this).terrain(cell);
  }

  /** Whether the cell blocks movement, as everything outside the grid does. */
  isWall(cell: Cell): boolean {
    return handleOf(this).is_wall(cell);
  }

  /** What entering the cell costs a path, or `undefined` for a wall. */
  cost(cell: Cell): number | undefined {
    return handleOf(this).cost(cell);
  }

  /** Changes what the cell is made of. */
  set(cell: Cell, terrain: Terrain): void {
    handleOf(this).set(cell, terrain);
  }

  /**
   * Gives this terrain to every cell that a shape passes through. `cellSize` is a cell's width in the shape's units.
   */
  fill(collider: Collider, cellSize: number, terrain: Terrain): void {
    handleOf(this).fill(collider, cellSize, terrain);
  }

  /** Whether floor and links lead from one cell to the other. It needs no search. */
  canReach(from: Cell, to: Cell): boolean {
    return handleOf(this).can_reach(from, to);
  }

  /** Whether nothing that blocks sight lies between the two cells' centres. */
  lineOfSight(from: Cell, to: Cell): boolean {
    return handleOf(this).line_of_sight(from, to);
  }

  /** Joins two cells of floor. */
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

  /** Every link, in the order of their ids. */
  links(): Link[] {
    return handleOf(this).links();
  }

  /** A copy. */
  clone(): Grid {
    return wrap(Grid, handleOf(this).copy());
  }
}

/** @internal */
export function gridArgument(grid: unknown, name = "grid"): GridHandle {
  return argument(grid, Grid, name, "a Grid");
}
