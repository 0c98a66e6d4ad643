//! The host's read-only view of an agent.

use super::Intent;
use super::actor::Actor;
use super::stage::Stage;
use crate::id::AgentId;
use crate::math::{Cell, ONE, Point, Vec2};
use crate::sense::Closeness;
use crate::stimulus::Stimulus;

/// A look at one agent of a [`World`](crate::World): what it wants, and what it believes.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'w> {
    pub(super) id: AgentId,
    pub(super) actor: &'w Actor,
    pub(super) stage: &'w Stage,
}

impl<'w> Agent<'w> {
    /// Its id.
    pub fn id(self) -> AgentId {
        self.id
    }

    /// Where the host last said it was, rounded down to 1/1024 of a cell.
    pub fn position(self) -> Vec2 {
        self.stage.to_units(self.actor.position)
    }

    /// The cell of that position.
    pub fn cell(self) -> Cell {
        self.actor.position.cell()
    }

    /// The name of its behaviour's current state.
    pub fn state(self) -> &'w str {
        &self.actor.mind.state().name
    }

    /// How it wants to move. Read it after [`World::step`](crate::World::step).
    pub fn intent(self) -> Intent {
        let Point { x, y } = self.actor.facing;
        Intent {
            next_cell: self.path().next(),
            velocity: self.stage.to_units(self.actor.velocity),
            facing: Vec2::new(x as f32, y as f32) * (1.0 / ONE as f32),
        }
    }

    /// Where it is heading, if anywhere.
    pub fn destination(self) -> Option<Cell> {
        self.actor.route.destination()
    }

    /// The cells that it has still to enter on the way there.
    pub fn path(self) -> impl ExactSizeIterator<Item = Cell> + 'w {
        self.actor.route.ahead()
    }

    /// Its stack of places to check, from the top down.
    pub fn leads(self) -> impl ExactSizeIterator<Item = Stimulus> + 'w {
        self.actor.mind.memory().newest_first().copied()
    }

    /// The cells from `min` to `max` at whose centre it would now see a target, and how well.
    /// Pass the part of the map that is on screen.
    pub fn cells_in_sight(self, min: Cell, max: Cell) -> Vec<(Cell, Closeness)> {
        let Some(sight) = self.actor.mind.program().senses.sight else { return Vec::new() };
        let cells = self.stage.grid.visible_cells(self.cell(), min, max).into_iter();
        let offset = |cell| Point::center_of(cell) - self.actor.position;
        cells.filter_map(|cell| Some((cell, sight.closeness(offset(cell))?))).collect()
    }
}
