import { gridArgument, type Grid } from "./grid.js";
import { wasm } from "./module.js";
import { Resource, SLOT, handleOf, type Slot } from "./resource.js";
import type { Cell, Vec2 } from "./values.js";
import type { FieldOfViewHandle } from "./wasm/exports.js";

/** The cells that can be seen from one cell, as for fog of war. It agrees with `Grid.lineOfSight`. */
export class FieldOfView extends Resource {
  /** @internal */
  declare [SLOT]: Slot<FieldOfViewHandle>;

  /** An empty view. */
  constructor() {
    super(wasm().new_field_of_view());
  }

  /** Replaces the view with the visible cells within `radius`, in all directions. */
  look(grid: Grid, from: Cell, radius: number): void {
    handleOf(this).look(gridArgument(grid), from, radius);
  }

  /** The same for a view cone whose full angle is `degrees`. */
  lookInCone(grid: Grid, from: Cell, radius: number, facing: Vec2, degrees: number): void {
    handleOf(this).look_in_cone(gridArgument(grid), from, radius, facing, degrees);
  }

  /** Whether the cell is in sight. */
  contains(cell: Cell): boolean {
    return handleOf(this).contains(cell);
  }

  /** The cells in sight, in reading order. */
  cells(): Cell[] {
    return handleOf(this).cells();
  }
}
