import { Resource, SLOT, handleOf, notConstructible, wrap, type Slot } from "../resource.js";
import type { Cell, Vec2 } from "../values.js";
import type { PlacementHandle } from "../wasm/exports.js";

/** Converts between the pixels of an editor's map and the cells of its level. */
export class Placement extends Resource {
  /** @internal */
  declare [SLOT]: Slot<PlacementHandle>;

  private constructor() {
    super(notConstructible("use the placement that importMap gives"));
  }

  /** A cell's width and height in pixels. An isometric cell is the diamond in a box of this size. */
  get cellSize(): Vec2 {
    return handleOf(this).cell_size();
  }

  /** How many cells a tile has each way. Pass it on to your world. */
  get subdivision(): number {
    return handleOf(this).subdivision();
  }

  /** The editor's own number for the level's cell (0, 0). Only an infinite map's is not (0, 0). */
  get origin(): Cell {
    return handleOf(this).origin();
  }

  /** Whether the cells are diamonds. Their x then runs down to the right, and y down to the left. */
  get isIsometric(): boolean {
    return handleOf(this).is_isometric();
  }

  /** A position in pixels, in cells. */
  toCells(pixels: Vec2): Vec2 {
    return handleOf(this).pixels_to_cells(pixels);
  }

  /** A position in cells, in pixels. */
  toPixels(cells: Vec2): Vec2 {
    return handleOf(this).cells_to_pixels(cells);
  }

  /** A velocity or any other difference of positions in cells, in pixels. */
  velocityToPixels(cells: Vec2): Vec2 {
    return handleOf(this).velocity_to_pixels(cells);
  }

  /** The cell that holds a position in pixels. It may lie outside the level. */
  cellAt(pixels: Vec2): Cell {
    return handleOf(this).cell_at(pixels);
  }

  /** A cell's centre, in pixels. */
  cellCenter(cell: Cell): Vec2 {
    return handleOf(this).cell_center(cell);
  }

  /** The placement for a game whose y grows upward, and in which the editor's y = 0 lies at `top`. */
  withYUp(top: number): Placement {
    return wrap(Placement, handleOf(this).with_y_up(top));
  }

  /** The placement that counts in the `x` and `y` that Tiled gives the objects of an isometric map. */
  inObjectSpace(): Placement {
    return wrap(Placement, handleOf(this).in_object_space());
  }

  /** The placement that counts pixels from the origin of a level's world, and not from the level's own corner. */
  inItsWorld(): Placement {
    return wrap(Placement, handleOf(this).in_its_world());
  }
}
