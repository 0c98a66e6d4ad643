//! The host's read-only view of an agent.

use super::actor::{Actor, Body};
use super::stage::Stage;
use super::{Intent, State};
use crate::behavior::Behavior;
use crate::id::{AgentId, TargetId};
use crate::math::{Cell, Point, Vec2};
use crate::motion::StuckCause;
use crate::search::SearchMap;
use crate::sense::Closeness;
use crate::squad::{Report, Role, Squad};
use crate::stimulus::Stimulus;
use crate::suspicion;

/// A look at one agent of a [`World`](crate::World): what it wants, and what it believes.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'w> {
    pub(super) id: AgentId,
    pub(super) body: &'w Body,
    pub(super) actor: &'w Actor,
    pub(super) stage: &'w Stage,
    pub(super) state: &'w State,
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

    /// Where the host last said it was, rounded to 1/1024 of a cell. Keep a position of your own to
    /// move the body from, since the rounding would add up.
    pub fn position(self) -> Vec2 {
        self.stage.to_units(self.body.position)
    }

    /// The cell of that position.
    pub fn cell(self) -> Cell {
        self.body.position.cell()
    }

    /// What drives it.
    pub fn behavior(self) -> &'w Behavior {
        self.actor.mind.behavior()
    }

    /// The name of its behaviour's current state.
    pub fn state(self) -> &'w str {
        &self.actor.mind.state().name
    }

    /// How it wants to move. Read it after [`World::step`](crate::World::step).
    #[inline]
    pub fn intent(self) -> Intent {
        let facing = Vec2::new(self.actor.facing.x as f32, self.actor.facing.y as f32);
        Intent {
            next_cell: self.actor.next_cell(),
            velocity: self.stage.to_units(self.actor.velocity),
            facing: facing / facing.length(),
        }
    }

    /// The height that its behaviour's `want_y` last chose, in the host's units.
    pub fn wanted_y(self) -> Option<f32> {
        self.actor.mind.wanted_y().map(|y| self.stage.to_units(Point { x: 0, y }).y)
    }

    /// The name of the pattern that it is playing.
    pub fn pattern(self) -> Option<&'w str> {
        let cursor = self.actor.mind.skills()?.cursor.as_ref()?;
        Some(&self.actor.mind.program().patterns()[usize::from(cursor.pattern)].name)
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
        self.actor.cells_left().iter().rev().copied()
    }

    /// Its stack of places to check, from the top down.
    pub fn leads(self) -> impl ExactSizeIterator<Item = Stimulus> + 'w {
        self.actor
            .mind
            .errands()
            .map_or(&[][..], |errands| errands.memory.lowest_first())
            .iter()
            .rev()
            .copied()
    }

    /// Where and when it last saw that target, if it still remembers.
    pub fn last_seen(self, target: TargetId) -> Option<Stimulus> {
        self.actor.mind.errands()?.memory.last_seen(target)
    }

    /// Its suspicion from 0 to 1, if its behaviour has any.
    pub fn suspicion(self) -> Option<f32> {
        self.actor.mind.program().suspicion.as_ref()?;
        Some(self.actor.mind.errands()?.suspicion.value as f32 / suspicion::MOST as f32)
    }

    /// The name of the highest level that its suspicion has reached and not left.
    pub fn suspicion_level(self) -> Option<&'w str> {
        let def = self.actor.mind.program().suspicion.as_ref()?;
        self.actor.mind.errands()?.suspicion.level_name(def).map(|name| &**name)
    }

    /// Why it is getting nowhere, if it has a body and has been trying for a while.
    pub fn stuck(self) -> Option<StuckCause> {
        self.actor.walker()?.stuck
    }

    /// The number of its [team](crate::AgentDef::with_team).
    pub fn team(self) -> u32 {
        self.actor.team
    }

    /// The number of its squad.
    pub fn squad(self) -> Option<u32> {
        self.actor.squad()
    }

    /// Whether it has a radio.
    pub fn has_radio(self) -> bool {
        self.actor.duty.as_ref().is_some_and(|duty| duty.has_radio)
    }

    /// Its part in its squad's work, if it has one now.
    pub fn role(self) -> Option<Role> {
        self.actor.mind.errands()?.briefing.role
    }

    /// What the hunt that it is on began from. A squad mate may have noticed it.
    pub fn clue(self) -> Option<Stimulus> {
        self.actor.mind.errands()?.briefing.clue
    }

    /// While it hunts, where it thinks that the target could be. Those in touch share one map.
    pub fn search_map(self) -> Option<&'w SearchMap> {
        self.state.squads.get(&self.squad()?)?.map_of(self.id)
    }

    /// Its reports that are still on their way.
    pub fn reports(self) -> impl Iterator<Item = Report> + 'w {
        let squad = self.squad().and_then(|squad| self.state.squads.get(&squad));
        let reports = squad.into_iter().flat_map(Squad::reports).copied();
        reports.filter(move |report| report.from == self.id)
    }

    /// The cells from `min` to `max` at whose centre it would now see a target, and how well.
    /// Pass the part of the map that is on screen. Without a grid there are none.
    pub fn cells_in_sight(self, min: Cell, max: Cell) -> Vec<(Cell, Closeness)> {
        let (Some(sight), Some(grid)) =
            (&self.actor.mind.program().senses.sight, self.state.space.view())
        else {
            return Vec::new();
        };
        let (eye, here) = (self.actor.observer(self.body.position), self.cell());
        let (min, max) = sight.bounds(here, min, max);
        let is_centered = eye.position == Point::center_of(here);
        // From a cell's centre, shadowcasting finds the same cells as a ray to each.
        let cells = if is_centered {
            grid.visible_cells(here, min, max)
        } else {
            grid.cells_between(min, max).collect()
        };
        let is_seen = |&cell: &Cell| {
            sight.would_see(&self.state.space, eye, Point::center_of(cell), is_centered)
        };
        cells
            .into_iter()
            .filter(is_seen)
            .map(|cell| (cell, sight.closeness(Point::center_of(cell) - eye.position)))
            .collect()
    }
}
