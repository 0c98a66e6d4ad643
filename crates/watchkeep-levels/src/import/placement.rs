//! Between an editor's pixels and a level's cells.

use watchkeep::{Cell, Vec2};

/// Where an imported level's cells lie among the pixels of its editor, or of your game.
///
/// Pixels have y down, as in both editors, until you say [otherwise](Self::with_y_up). *In cells*
/// means in the units of a [`World`](watchkeep::World) whose cell size is 1, which also serves
/// tiles that are not square. The pixels of an isometric map are those of its picture, as Tiled
/// draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub(super) origin: Cell,
    pub(super) cell_size: Vec2,
    pub(super) corner: Vec2,
    pub(super) world_offset: Vec2,
    pub(super) subdivision: u32,
    /// For an isometric map, `corner` in the coordinates of its objects.
    pub(super) isometric_corner: Option<Vec2>,
    /// With y up, where the editor's y = 0 lies.
    pub(super) top: Option<f32>,
}

impl Placement {
    /// The editor's own number for the level's cell (0, 0). Only an infinite map's is not (0, 0).
    pub fn origin(self) -> Cell {
        self.origin
    }

    /// A cell's width and height in pixels. An isometric cell is the diamond in a box of this size.
    pub fn cell_size(self) -> Vec2 {
        self.cell_size
    }

    /// How many cells a tile has each way. It is 1 unless the map was
    /// [subdivided](crate::Importer::with_subdivision). Pass it to
    /// [`WorldDef::with_subdivision`](watchkeep::WorldDef::with_subdivision), which takes up to 8.
    pub fn subdivision(self) -> u32 {
        self.subdivision
    }

    /// Whether the cells are diamonds. Their x then runs down to the right, and y down to the left.
    pub fn is_isometric(self) -> bool {
        self.isometric_corner.is_some()
    }

    /// Counts in the `x` and `y` that Tiled gives the objects of an isometric map: along the map's
    /// own axes, with a tile's height in pixels for each tile. Other maps stay as they are.
    #[must_use]
    pub fn in_object_space(self) -> Self {
        let Some(corner) = self.isometric_corner else { return self };
        let (cell_size, world_offset) =
            (Vec2::new(self.cell_size.y, self.cell_size.y), Vec2::default());
        Self { cell_size, corner, world_offset, isometric_corner: None, top: None, ..self }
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
        let (x, y) = (x / self.cell_size.x, y / self.cell_size.y);
        if self.is_isometric() { Vec2::new(y + x, y - x) } else { Vec2::new(x, y) }
    }

    /// A position in cells, in pixels.
    pub fn to_pixels(self, cells: Vec2) -> Vec2 {
        self.flip(self.corner + self.project(cells))
    }

    /// A velocity or any other difference of positions in cells, in pixels.
    pub fn velocity_to_pixels(self, cells: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.project(cells);
        Vec2::new(x, if self.top.is_some() { -y } else { y })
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

    /// From cells to pixels with y down, without moving the origin.
    fn project(self, Vec2 { x, y }: Vec2) -> Vec2 {
        let (x, y) = if self.is_isometric() { ((x - y) / 2.0, (x + y) / 2.0) } else { (x, y) };
        Vec2::new(x * self.cell_size.x, y * self.cell_size.y)
    }

    fn flip(self, pixels: Vec2) -> Vec2 {
        Vec2::new(pixels.x, self.top.map_or(pixels.y, |top| top - pixels.y))
    }
}
