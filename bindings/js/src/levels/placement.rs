//! The conversion between an editor's pixels and a level's cells.

use watchkeep::{Cell, Vec2};
use watchkeep_levels::Placement;

use crate::export::{forward, handle, methods};
use crate::input::Finite;

handle!(PlacementHandle(Placement));

forward! { PlacementHandle;
    origin();
    cell_size();
    subdivision();
    is_isometric();
    in_object_space();
    in_its_world();
    cell_at(pixels: Vec2);
    cell_center(cell: Cell);
    velocity_to_pixels(cells: Vec2);
}

methods! { PlacementHandle as placement;
    with_y_up(top: Finite) => placement.with_y_up(top.0);
    pixels_to_cells(pixels: Vec2) => placement.to_cells(pixels);
    cells_to_pixels(cells: Vec2) => placement.to_pixels(cells);
}
