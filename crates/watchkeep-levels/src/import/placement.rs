//! Between an editor's pixels and a level's cells.

use watchkeep::{Cell, Vec2};

/// Where an imported level's cells lie among the pixels of its editor, or of your game.
///
/// Pixels have y down, as in both editors, until you say [otherwise](Self::with_y_up). *In cells*
/// means in the units of a [`World`](watchkeep::World) whose cell size is 1, which also serves
/// tiles that are not square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub(super) origin: Cell,
    pub(super) cell_size: Vec2,
    pub(super) corner: Vec2,
    pub(super) world_offset: Vec2,
    /// With y up, where the editor's y = 0 lies.
    pub(super) top: Option<f32>,
}

impl Placement {
    /// The editor's own number for the level's cell (0, 0). Only an infinite map's is not (0, 0).
    pub fn origin(self) -> Cell {
        self.origin
    }

    /// A cell's width and height in pixels.
    pub fn cell_size(self) -> Vec2 {
        self.cell_size
    }

    /// Counts pixels from the origin of an LDtk level's world, and not from the level's own corner.
    /// Levels that are laid out in a row have no place there, and stay as they are.
    #[must_use]
    pub fn in_its_world(self) -> Self {
        Self { corner: self.corner + self.world_offset, world_offset: Vec2::default(), ..self }
    }

    /// For a game whose y grows upward, and in which the editor's y = 0 lies at `top`. Give the
    /// map's height in pixels if your origin is its bottom left corner, or 0 if it is the top left.
    #[must_use]
    pub fn with_y_up(self, top: f32) -> Self {
        Self { top: Some(top), ..self }
    }

    /// A position in pixels, in cells.
    pub fn to_cells(self, pixels: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.flip(pixels) - self.corner;
        Vec2::new(x / self.cell_size.x, y / self.cell_size.y)
    }

    /// A position in cells, in pixels.
    pub fn to_pixels(self, cells: Vec2) -> Vec2 {
        self.flip(self.corner + Vec2::new(cells.x * self.cell_size.x, cells.y * self.cell_size.y))
    }

    /// A velocity or any other difference of positions in cells, in pixels.
    pub fn velocity_to_pixels(self, cells: Vec2) -> Vec2 {
        let down = if self.top.is_some() { -cells.y } else { cells.y };
        Vec2::new(cells.x * self.cell_size.x, down * self.cell_size.y)
    }

    /// The cell that holds a position in pixels. It may lie outside the level.
    pub fn cell_at(self, pixels: Vec2) -> Cell {
        let Vec2 { x, y } = self.to_cells(pixels);
        Cell::new(x.floor() as i32, y.floor() as i32)
    }

    /// A cell's centre, in pixels.
    pub fn cell_center(self, cell: Cell) -> Vec2 {
        self.to_pixels(Vec2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5))
    }

    fn flip(self, pixels: Vec2) -> Vec2 {
        Vec2::new(pixels.x, self.top.map_or(pixels.y, |top| top - pixels.y))
    }
}
