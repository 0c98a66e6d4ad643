//! One floor of a level: its terrain and what stands on it.

use std::collections::BTreeMap;

use watchkeep::{Cell, Direction, Grid, Terrain};

use crate::level::EditError;
use crate::props::{Orders, Prop};
use crate::text::Comments;
use crate::tile::{Marker, Tile};
use crate::zone::Zone;

/// A guard with no facing of his own picks the longest view, counted up to this.
const LONGEST_VIEW: usize = 16;

/// One floor of a [`Level`](crate::Level), in its own coordinates.
/// [`Level::on_floor`](crate::Level::on_floor) changes it.
#[derive(Clone, Debug)]
pub struct LevelFloor {
    grid: Grid,
    /// In reading order. A creaky cell costs 1.
    creaky: Vec<bool>,
    /// Never on a wall.
    pub(crate) markers: BTreeMap<Cell, Marker>,
    props: BTreeMap<Cell, Prop>,
    /// By post. None are empty.
    pub(crate) orders: BTreeMap<Cell, Orders>,
    /// Each lies within the grid.
    pub(crate) zones: Vec<Zone>,
    /// One trimmed line.
    pub(crate) name: String,
    pub(crate) comments: Comments,
}

impl LevelFloor {
    /// The most zones that a floor may have.
    pub const MAX_ZONES: usize = 64;

    pub(crate) fn new(width: u32, height: u32) -> Result<Self, EditError> {
        Ok(Self {
            grid: Grid::new(width, height)?,
            creaky: vec![false; (width * height) as usize],
            markers: BTreeMap::new(),
            props: BTreeMap::new(),
            orders: BTreeMap::new(),
            zones: Vec::new(),
            name: String::new(),
            comments: Comments::new(),
        })
    }

    /// The floor's name, or an empty string.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The walls, costs, glass and curtains. It holds none of the level's links.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What the cell is made of. Outside the floor is wall.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.grid.cost(cell) {
            None => Tile::Wall,
            Some(1) if self.creaky[self.index(cell)] => Tile::Creaky,
            Some(1) => Tile::Floor,
            Some(cost) => Tile::Costly(cost),
        }
    }

    /// The marker on that cell.
    #[inline]
    pub fn marker_at(&self, cell: Cell) -> Option<Marker> {
        self.markers.get(&cell).copied()
    }

    /// Every marker, in reading order.
    pub fn markers(&self) -> impl Iterator<Item = (Cell, Marker)> {
        self.markers.iter().map(|(&cell, &marker)| (cell, marker))
    }

    /// Where that marker stands, in reading order.
    pub fn cells_of(&self, wanted: Marker) -> impl Iterator<Item = Cell> {
        self.markers().filter(move |&(_, marker)| marker == wanted).map(|(cell, _)| cell)
    }

    /// The prop on that cell.
    #[inline]
    pub fn prop_at(&self, cell: Cell) -> Option<Prop> {
        self.props.get(&cell).copied()
    }

    /// Every prop, in reading order.
    pub fn props(&self) -> impl Iterator<Item = (Cell, Prop)> {
        self.props.iter().map(|(&cell, &prop)| (cell, prop))
    }

    /// The picture's alarm, and then any others in reading order.
    pub fn alarms(&self) -> impl Iterator<Item = Cell> {
        let others = self.props().filter(|&(_, prop)| prop == Prop::Alarm).map(|(cell, _)| cell);
        self.cells_of(Marker::Alarm).chain(others)
    }

    /// The orders of the sentry on that post, if he has any.
    pub fn orders(&self, post: Cell) -> Option<&Orders> {
        self.orders.get(&post)
    }

    /// Whether the sentry on that post is a camera.
    pub fn has_camera_at(&self, post: Cell) -> bool {
        self.orders(post).is_some_and(|orders| orders.is_camera)
    }

    /// Whether the sentry on that post is a dog.
    pub fn has_dog_at(&self, post: Cell) -> bool {
        self.orders(post).is_some_and(|orders| orders.is_dog)
    }

    /// Where a disguise passes. They may overlap.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// The way that a sentry faces on that post: as his orders say, or else to the longest view.
    pub fn facing_of(&self, post: Cell) -> Direction {
        let view = |way: &Direction| {
            let line = std::iter::successors(Some(post.step(*way)), |cell| Some(cell.step(*way)));
            let is_clear = |&cell: &Cell| {
                !self.grid.terrain(cell).blocks_sight()
                    && !matches!(self.prop_at(cell), Some(Prop::Door | Prop::LockedDoor(_)))
            };
            line.take(LONGEST_VIEW).take_while(is_clear).count()
        };
        let longest = || Direction::ALL.into_iter().rev().max_by_key(view);
        self.orders(post)
            .and_then(|orders| orders.facing)
            .or_else(longest)
            .unwrap_or(Direction::Down)
    }

    /// The cell's character in the picture: its marker's, or else its tile's.
    pub fn symbol_at(&self, cell: Cell) -> char {
        self.marker_at(cell).map_or_else(|| self.tile(cell).symbol(), Marker::symbol)
    }

    pub(crate) fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), EditError> {
        let terrain = match tile {
            Tile::Wall => self.require_vacant(cell).map(|()| Terrain::WALL)?,
            Tile::Floor | Tile::Creaky => Terrain::FLOOR,
            Tile::Costly(cost) if Tile::COSTS.contains(&cost) => Terrain::costing(cost)?,
            Tile::Costly(_) => return Err(EditError::Cost),
        };
        self.grid.set(
            cell,
            match self.prop_at(cell) {
                Some(prop) if prop.needs_wall() != (tile == Tile::Wall) => {
                    return Err(EditError::Furnished(prop));
                }
                Some(prop @ (Prop::Glass | Prop::Curtain)) => {
                    terrain.with_sight_blocked(prop == Prop::Curtain)
                }
                _ => terrain,
            },
        )?;
        let index = self.index(cell);
        self.creaky[index] = tile == Tile::Creaky;
        Ok(())
    }

    pub(crate) fn set_prop(&mut self, cell: Cell, prop: Option<Prop>) -> Result<(), EditError> {
        match prop {
            _ if !self.grid.contains(cell) => return Err(EditError::Outside(cell)),
            Some(prop) if prop.needs_wall() != self.grid.is_wall(cell) => {
                return Err(EditError::Misplaced(prop));
            }
            Some(Prop::LockedDoor(key) | Prop::Key(key)) if !Prop::KEYS.contains(&key) => {
                return Err(EditError::Key);
            }
            Some(Prop::Lamp(radius) | Prop::OilLamp(radius))
                if !Prop::LAMP_RADII.contains(&radius) =>
            {
                return Err(EditError::LampRadius);
            }
            Some(prop) => self.props.insert(cell, prop),
            None => self.props.remove(&cell),
        };
        self.set_tile(cell, self.tile(cell))
    }

    /// A copy without the markers, props and parts of zones that fall outside. Routes are left as they are.
    pub(crate) fn resized(&self, width: u32, height: u32) -> Result<Self, EditError> {
        let Self { grid, creaky: _, markers, props, orders, zones, name, comments } = self;
        let (markers, orders) = (markers.clone(), orders.clone());
        let (name, comments) = (name.clone(), comments.clone());
        let mut copy = Self { markers, orders, name, comments, ..Self::new(width, height)? };
        let fits = |cell: Cell| cell.x < width as i32 && cell.y < height as i32;
        copy.markers.retain(|&cell, _| fits(cell));
        copy.orders.retain(|&post, _| fits(post));
        copy.zones = zones.iter().filter_map(|zone| zone.cropped(width, height)).collect();
        for y in 0..height.min(grid.height()) as i32 {
            for x in 0..width.min(grid.width()) as i32 {
                copy.set_tile(Cell::new(x, y), self.tile(Cell::new(x, y)))?;
            }
        }
        for (&cell, &prop) in props.iter().filter(|&(&cell, _)| fits(cell)) {
            copy.set_prop(cell, Some(prop))?;
        }
        Ok(copy)
    }

    #[inline]
    pub(crate) fn require_vacant(&self, cell: Cell) -> Result<(), EditError> {
        self.marker_at(cell).map_or(Ok(()), |marker| Err(EditError::Occupied(marker)))
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.grid.width() as usize + cell.x as usize
    }
}

impl PartialEq for LevelFloor {
    fn eq(&self, other: &Self) -> bool {
        let Self { grid, creaky, markers, props, orders, zones, name, comments: _ } = self;
        (name, markers, props, orders) == (&other.name, &other.markers, &other.props, &other.orders)
            && (zones, grid, creaky) == (&other.zones, &other.grid, &other.creaky)
    }
}

impl Eq for LevelFloor {}
