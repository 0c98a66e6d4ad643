//! The host's read-only view of an agent.

use super::Intent;
use super::actor::{Actor, Body};
use super::stage::Stage;
use crate::id::AgentId;
use crate::math::{Cell, Point, Vec2};
use crate::sense::Closeness;
use crate::stimulus::Stimulus;

/// A look at one agent of a [`World`](crate::World): what it wants, and what it believes.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'w> {
    pub(super) id: AgentId,
    pub(super) body: &'w Body,
    pub(super) actor: &'w Actor,
    pub(super) stage: &'w Stage,
}

impl<'w> Agent<'w> {
    /// Its id.
    pub fn id(self) -> AgentId {
        self.id
    }

    /// The number that it was [given](crate::AgentDef::with_tag).
    #[inline]
    pub fn tag(self) -> u64 {
        self.actor.tag
    }

    /// Where the host last said it was, rounded to 1/1024 of a cell.
    pub fn position(self) -> Vec2 {
        self.stage.to_units(self.body.position)
    }

    /// The cell of that position.
    pub fn cell(self) -> Cell {
        self.body.position.cell()
    }

    /// The name of its behaviour's current state.
    pub fn state(self) -> &'w str {
        &self.actor.mind.state().name
    }

    /// How it wants to move. Read it after [`World::step`](crate::World::step).
    #[inline]
    pub fn intent(self) -> Intent {
        let (x, y) = (self.actor.facing.x as f32, self.actor.facing.y as f32);
        let length = (x * x + y * y).sqrt();
        Intent {
            next_cell: self.path().next(),
            velocity: self.stage.to_units(self.actor.velocity),
            facing: Vec2::new(x / length, y / length),
        }
    }

    /// The height that its behaviour's `want_y` last chose, in the host's units.
    pub fn wanted_y(self) -> Option<f32> {
        self.actor.mind.wanted_y().map(|y| self.stage.to_units(Point { x: 0, y }).y)
    }

    /// How many ticks ago it last thought: 0 if it did in the last one, or has yet to.
    pub fn ticks_since_think(self) -> u32 {
        self.actor.mind.ticks_per_think(self.stage.tick_micros()) - self.ticks_until_think()
    }

    /// In how many ticks it thinks again: 1 if it does in the next one.
    pub fn ticks_until_think(self) -> u32 {
        self.body.ticks_to_sleep + 1
    }

    /// Where it is heading, if anywhere.
    pub fn destination(self) -> Option<Cell> {
        self.actor.mind.destination()
    }

    /// The cells that it has still to enter on the way there. Without a grid there are none.
    pub fn path(self) -> impl ExactSizeIterator<Item = Cell> + 'w {
        self.actor.route.as_ref().map_or(&[][..], |route| route.cells_left()).iter().rev().copied()
    }

    /// Its stack of places to check, from the top down.
    pub fn leads(self) -> impl ExactSizeIterator<Item = Stimulus> + 'w {
        self.actor.mind.leads().iter().rev().copied()
    }

    /// The cells from `min` to `max` at whose centre it would now see a target, and how well.
    /// Pass the part of the map that is on screen. Without a grid there are none.
    pub fn cells_in_sight(self, min: Cell, max: Cell) -> Vec<(Cell, Closeness)> {
        let (sight, grid) =
            (self.actor.mind.program().senses.sight, self.stage.space.grid.as_ref());
        let Some((sight, grid)) = sight.zip(grid) else { return Vec::new() };
        let cells = grid.visible_cells(self.cell(), min, max).into_iter();
        let offset = |cell| Point::center_of(cell) - self.body.position;
        cells.filter_map(|cell| Some((cell, sight.closeness(offset(cell))?))).collect()
    }
}
