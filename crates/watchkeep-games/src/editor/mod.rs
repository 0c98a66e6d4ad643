//! The level editor's commands, apart from any mouse or screen.

mod floors;
mod furnish;
mod history;
mod review;
mod zones;

use watchkeep::{Cell, Direction};
use watchkeep_levels::{EditError, Level, Location, Marker, Prop, Tile};

pub use floors::LinkOptions;
use history::{Change, History};
pub use review::{ignored_by_sentries, outside};

/// What a press on a cell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Lays this tile, or plain floor where it already lies.
    Toggle(Tile),
    /// Brings this marker here: the selected sentry's post, for [`Marker::Sentry`].
    Move(Marker),
    /// Adds a sentry, or picks up the one that is there.
    AddSentry,
    /// Takes away markers, or where there is none, props, and then links.
    Remove,
    /// Puts this prop here, or takes it away where it already stands.
    Prop(Prop),
    /// Adds a stop with this pause in milliseconds to the selected sentry's route, or takes one off.
    Route(u16),
    /// Turns the selected sentry toward the cell.
    Face,
    /// Puts the sentry there in this squad, with or without a radio, or takes him out again.
    Enlist { squad: u8, has_radio: bool },
    /// Adds a camera, or swaps the sentry that is there for one, or back.
    Camera,
    /// Chooses the first end of a link or its second, or removes the link that is there.
    Link(LinkOptions),
    /// Adds a dog, or swaps the sentry that is there for one, or back.
    Dog,
    /// Chooses the first corner of a zone or its second, or removes the zone that is there.
    Zone,
}

/// What the pointer does while it is dragged. The first cell decides.
#[derive(Clone, Copy, Debug)]
enum Stroke {
    Lay(Tile),
    /// Turns only this tile to floor, so that rubbing out creaks spares the walls.
    Clear(Tile),
    Carry(Marker),
    Remove,
    Furnish(Prop),
    Unfurnish(Prop),
}

#[derive(Debug)]
pub struct Editor {
    history: History,
    saved_revision: u64,
    selected: Option<Location>,
    link_start: Option<Location>,
    zone_start: Option<Location>,
    /// With the cell that it last touched.
    stroke: Option<(Stroke, Cell)>,
}

impl Editor {
    pub fn new(level: Level) -> Self {
        let history = History::new(level);
        let saved_revision = history.revision();
        Self {
            saved_revision,
            history,
            selected: None,
            link_start: None,
            zone_start: None,
            stroke: None,
        }
    }

    /// An empty room with a wall round it.
    pub fn blank_level(width: u32, height: u32) -> Result<Level, EditError> {
        let mut level = Level::new(width, height)?;
        let (right, bottom) = (width as i32 - 1, height as i32 - 1);
        let across = (0..=right).flat_map(|x| [Cell::new(x, 0), Cell::new(x, bottom)]);
        let down = (0..=bottom).flat_map(|y| [Cell::new(0, y), Cell::new(right, y)]);
        for cell in across.chain(down) {
            level.set_tile(cell, Tile::Wall)?;
        }
        Ok(level)
    }

    pub fn level(&self) -> &Level {
        self.history.level()
    }

    /// Differs whenever the level does.
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.revision() != self.saved_revision
    }

    pub fn mark_saved(&mut self) {
        self.release();
        self.saved_revision = self.revision();
    }

    /// The post of the selected sentry, who stays selected when another floor is shown. Until one
    /// is chosen, it is the first on the floor that is shown.
    pub fn selected_sentry(&self) -> Option<Location> {
        let is_post = |post: &Location| {
            let floor = self.level().floors().get(post.floor);
            floor.is_some_and(|floor| floor.marker_at(post.cell) == Some(Marker::Sentry))
        };
        self.selected.filter(is_post).or_else(|| self.first_here(Marker::Sentry))
    }

    /// Begins a stroke, which is undone as one. A press on a sentry selects him, and one outside
    /// the level does nothing.
    pub fn press(&mut self, tool: Tool, cell: Cell) -> Result<(), EditError> {
        self.release();
        if !self.floor().grid().contains(cell) {
            return Ok(());
        }
        self.link_start.take_if(|_| !matches!(tool, Tool::Link(_)));
        self.zone_start.take_if(|_| tool != Tool::Zone);
        let marker = self.floor().marker_at(cell);
        if marker == Some(Marker::Sentry) {
            self.selected = Some(self.here(cell));
        }
        let stroke = match tool {
            // No wall can go there, so the press picks the marker up.
            Tool::Toggle(Tile::Wall) if let Some(marker) = marker => Stroke::Carry(marker),
            Tool::Toggle(tile) if self.floor().tile(cell) == tile => Stroke::Clear(tile),
            Tool::Toggle(tile) => Stroke::Lay(tile),
            Tool::Move(marker) => Stroke::Carry(marker),
            Tool::AddSentry => {
                self.put_marker(Marker::Sentry, None, cell)?;
                Stroke::Carry(Marker::Sentry)
            }
            Tool::Remove => Stroke::Remove,
            Tool::Prop(prop) if self.floor().prop_at(cell) == Some(prop) => Stroke::Unfurnish(prop),
            Tool::Prop(prop) => Stroke::Furnish(prop),
            Tool::Route(_) | Tool::Face if marker == Some(Marker::Sentry) => return Ok(()),
            Tool::Route(pause_millis) => return self.toggle_stop(cell, pause_millis),
            Tool::Face => return self.face(cell),
            Tool::Enlist { squad, has_radio } if marker == Some(Marker::Sentry) => {
                return self.enlist(squad, has_radio);
            }
            Tool::Camera => {
                self.put_marker(Marker::Sentry, None, cell)?;
                return self.swap_for_a_camera();
            }
            Tool::Dog => {
                self.put_marker(Marker::Sentry, None, cell)?;
                return self.swap_for_a_dog();
            }
            Tool::Zone => return self.zone(cell),
            Tool::Link(options) => return self.link(cell, options),
            Tool::Enlist { .. } => return Err(EditError::NoSentry(cell)),
        };
        self.touch(stroke, cell)?;
        self.stroke = Some((stroke, cell));
        Ok(())
    }

    /// Goes on with the stroke. A fast pointer leaves no gaps, and cells that refuse are skipped.
    pub fn drag_to(&mut self, cell: Cell) {
        let Some((stroke, from)) = self.stroke else { return };
        self.stroke = Some((stroke, cell));
        if let Stroke::Carry(_) = stroke {
            // A carried marker must not tunnel through the walls on its way.
            if !self.floor().grid().is_wall(cell) {
                _ = self.touch(stroke, cell);
            }
        } else {
            for cell in cells_after(from, cell) {
                _ = self.touch(stroke, cell);
            }
        }
    }

    /// Ends a stroke, or a run of typing.
    pub fn release(&mut self) {
        self.stroke = None;
        self.history.close_step();
    }

    pub fn remove_selected_sentry(&mut self) -> Result<(), EditError> {
        let Some(post) = self.selected_sentry() else { return Ok(()) };
        self.release();
        self.remove_marker(post, Marker::Sentry)?;
        self.release();
        Ok(())
    }

    pub fn type_title(&mut self, title: String) -> Result<(), EditError> {
        self.history.apply(Change::Title(title))
    }

    pub fn type_hint(&mut self, hint: String) -> Result<(), EditError> {
        self.history.apply(Change::Hint(hint))
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.release();
        self.cancel_first_click();
        self.history.undo();
    }

    pub fn redo(&mut self) {
        self.release();
        self.cancel_first_click();
        self.history.redo();
    }

    fn apply_alone(&mut self, change: Change) -> Result<(), EditError> {
        self.release();
        self.history.apply(change)?;
        self.release();
        Ok(())
    }

    fn touch(&mut self, stroke: Stroke, cell: Cell) -> Result<(), EditError> {
        let (present, marker) = (self.floor().tile(cell), self.floor().marker_at(cell));
        let here = self.here(cell);
        let change = match stroke {
            Stroke::Lay(tile) => (present != tile).then_some(Change::Tile(here, tile)),
            Stroke::Clear(tile) => (present == tile).then_some(Change::Tile(here, Tile::Floor)),
            Stroke::Remove if let Some(marker) = marker => {
                return self.remove_marker(here, marker).map(drop);
            }
            Stroke::Remove if self.floor().prop_at(cell).is_some() => {
                Some(Change::Prop(here, None))
            }
            Stroke::Remove => return self.unlink(cell),
            Stroke::Furnish(prop) => return self.furnish(cell, prop),
            Stroke::Unfurnish(prop) => {
                (self.floor().prop_at(cell) == Some(prop)).then_some(Change::Prop(here, None))
            }
            Stroke::Carry(carried) => return self.put_marker(carried, self.home_of(carried), cell),
        };
        change.map_or(Ok(()), |change| self.history.apply(change))
    }

    /// That cell of the floor that is shown.
    fn here(&self, cell: Cell) -> Location {
        Location::new(self.floor_number(), cell)
    }

    fn first_here(&self, marker: Marker) -> Option<Location> {
        self.floor().cells_of(marker).next().map(|cell| self.here(cell))
    }

    fn home_of(&self, marker: Marker) -> Option<Location> {
        match marker {
            Marker::Sentry => self.selected_sentry(),
            Marker::Alarm => self.first_here(marker),
            _ => self.level().locations_of(marker).next(),
        }
    }

    fn put_marker(
        &mut self,
        marker: Marker,
        from: Option<Location>,
        to: Cell,
    ) -> Result<(), EditError> {
        match self.floor().marker_at(to) {
            Some(present) if present == marker => return Ok(()),
            Some(present) => return Err(EditError::Occupied(present)),
            None => {}
        }
        let to = self.here(to);
        if self.floor().tile(to.cell) == Tile::Wall {
            self.history.apply(Change::Tile(to, Tile::Floor))?;
        }
        let orders = from.map(|from| self.remove_marker(from, marker)).transpose()?.flatten();
        self.history.apply(Change::Add(to, marker))?;
        if let Some((mut orders, from)) = orders.zip(from) {
            // His stops stay where they are, even if he comes from another floor.
            orders.route.iter_mut().for_each(|it| it.floor = Some(it.location(from.floor).floor));
            self.history.apply(Change::Orders(to, orders))?;
        }
        if marker == Marker::Sentry {
            self.selected = Some(to);
        }
        Ok(())
    }
}

/// A line in four-way steps, so that a painted corridor can be walked.
fn cells_after(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let gap =
        move |cell: Cell| (u64::from(cell.x.abs_diff(to.x)), u64::from(cell.y.abs_diff(to.y)));
    let (across, down) = gap(from);
    let next = move |&cell: &Cell| {
        let (left_across, left_down) = gap(cell);
        let sideways = left_down == 0 || left_across * down > left_down * across;
        let direction = match (sideways, cell.x < to.x, cell.y < to.y) {
            (true, true, _) => Direction::Right,
            (true, false, _) => Direction::Left,
            (false, _, true) => Direction::Down,
            (false, _, false) => Direction::Up,
        };
        (cell != to).then(|| cell.step(direction))
    };
    std::iter::successors(Some(from), next).skip(1)
}
