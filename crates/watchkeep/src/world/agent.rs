//! The host's read-only view of an agent.

use super::State;
use super::agent_state::{AgentHeader, AgentState};
use super::config::Config;
use crate::behavior::{Behavior, WANTED_Y};
use crate::event::Intent;
use crate::grid::{FloorId, Floors};
use crate::id::{AgentId, Subject, TargetId};
use crate::math::{Cell, Point, Vec2};
use crate::motion::StuckCause;
use crate::names::Namespace;
use crate::search::SearchMap;
use crate::sense::Closeness;
use crate::squad::{Report, Role, Squad};
use crate::stimulus::Stimulus;
use crate::suspicion;

/// A read-only view of one agent of a [`World`](crate::World): what it wants, and what it believes.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'w> {
    pub(super) id: AgentId,
    pub(super) header: &'w AgentHeader,
    pub(super) data: &'w AgentState,
    pub(super) config: &'w Config,
    pub(super) state: &'w State,
}

/// What an agent believes about its [chosen target](Agent::target).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChosenTarget {
    /// Which target or agent it is.
    pub subject: Subject,
    /// Where it was last seen.
    pub position: Vec2,
    /// The floor of that position.
    pub floor: FloorId,
    /// Whether it was seen in the last tick.
    pub is_in_sight: bool,
    /// The time since it was last seen.
    pub unseen_seconds: f32,
}

impl<'w> Agent<'w> {
    /// Its id.
    pub fn id(self) -> AgentId {
        self.id
    }

    /// The number that it was [given](crate::AgentDef::with_tag).
    #[inline]
    pub fn tag(self) -> u64 {
        self.data.tag
    }

    /// Where the host last said it was, rounded to 1/1024 of a cell. Keep a position of your own to
    /// move the body from, since the rounding would add up.
    pub fn position(self) -> Vec2 {
        self.position_of(self.header.position)
    }

    /// The cell of that position.
    pub fn cell(self) -> Cell {
        self.floors().unpack(self.header.position.cell())
    }

    /// Its behaviour.
    pub fn behavior(self) -> &'w Behavior {
        &self.data.behavior
    }

    /// The name of its behaviour's current state. Of nested states, this is the innermost.
    pub fn state(self) -> &'w str {
        &self.data.program().names[self.data.mind.state]
    }

    /// Whether that is its state, or one in which its state is nested.
    pub fn is_in_state(self, state: &str) -> bool {
        let program = self.data.program();
        self.data.mind.state(program).chain.iter().any(|&active| *program.names[active] == *state)
    }

    /// How it wants to move. Read it after [`World::step`](crate::World::step).
    #[inline]
    pub fn intent(self) -> Intent {
        let facing = Vec2::new(self.data.facing.x as f32, self.data.facing.y as f32);
        Intent {
            next_cell: self.data.next_cell().map(|cell| self.floors().unpack(cell)),
            velocity: self.config.to_units(self.data.velocity),
            facing: facing / facing.length(),
        }
    }

    /// Whether its behaviour has it crouch. A [low wall](crate::Terrain::LOW_WALL) within two tiles then
    /// blocks sight both to it and from it.
    pub fn is_crouching(self) -> bool {
        self.data.mind.is_crouching()
    }

    /// The height that its behaviour's `want_y` last chose, in the host's units.
    pub fn wanted_y(self) -> Option<f32> {
        let names = &self.data.program().names;
        let y = self
            .data
            .mind
            .blackboard
            .variable(names, names.find(Namespace::Variable, WANTED_Y)?)?;
        Some(self.config.to_units(Point { x: 0, y }).y * self.data.subdivision() as f32)
    }

    /// The name of the pattern that it is playing.
    pub fn pattern(self) -> Option<&'w str> {
        Some(&self.data.program().names[self.data.mind.pattern()?.at.pattern])
    }

    /// How many ticks ago it last thought: 0 if it did in the last one, or has yet to.
    pub fn ticks_since_think(self) -> u32 {
        self.data.mind.ticks_per_think(self.config.tick_micros) - self.ticks_until_think()
    }

    /// In how many ticks it thinks again: 1 if it does in the next one.
    pub fn ticks_until_think(self) -> u32 {
        self.header.ticks_to_sleep + 1
    }

    /// Where it is heading, if anywhere.
    pub fn destination(self) -> Option<Cell> {
        self.data.mind.ordered_destination().map(|cell| self.floors().unpack(cell))
    }

    /// The cells that it has still to enter on the way there, as far as any link. Without a grid there are none.
    pub fn path(self) -> impl ExactSizeIterator<Item = Cell> + 'w {
        self.data.locomotion.cells_left().iter().rev().map(move |&cell| self.floors().unpack(cell))
    }

    /// Its leads, from the top of the stack down: the stimuli and last known positions to check.
    #[doc(alias("stimuli", "last known position"))]
    pub fn leads(self) -> impl ExactSizeIterator<Item = Stimulus> + 'w {
        self.packed_leads().map(move |lead| lead.unpacked(self.floors()))
    }

    /// Where and when it last saw that target, if it still remembers.
    pub fn last_seen(self, target: TargetId) -> Option<Stimulus> {
        self.data
            .mind
            .memory()?
            .last_seen(Subject::Target(target))
            .map(|it| it.unpacked(self.floors()))
    }

    /// The threat that it has committed to, as it believes that to be.
    ///
    /// It chooses one if its behaviour has a `[target]` table, speaks of its target, starts tasks,
    /// chases on a grid, or has a `[memory]` together with a `[body]` or an `importance`.
    #[doc(alias("enemy", "focus"))]
    pub fn target(self) -> Option<ChosenTarget> {
        let chosen = self.data.mind.chosen()?;
        Some(ChosenTarget {
            subject: chosen.subject,
            position: self.position_of(chosen.position),
            floor: self.floors().of(chosen.position.cell()),
            is_in_sight: chosen.is_in_sight(),
            unseen_seconds: chosen.unseen_micros as f32 / 1e6,
        })
    }

    /// Its suspicion from 0 to 1, if its behaviour has any.
    pub fn suspicion(self) -> Option<f32> {
        self.data.program().suspicion.as_ref()?;
        Some(self.data.mind.suspicion().value as f32 / suspicion::MAX as f32)
    }

    /// The name of the highest level that its suspicion has reached and not left.
    pub fn suspicion_level(self) -> Option<&'w str> {
        Some(&self.data.program().names[self.data.mind.suspicion().level?])
    }

    /// Why it is making no progress, if it has a body and has been trying for a while.
    pub fn stuck(self) -> Option<StuckCause> {
        self.data.crossing().and_then(|it| it.stuck).or(self.data.locomotion.stuck())
    }

    /// The number of its [team](crate::AgentDef::with_team).
    pub fn team(self) -> u32 {
        self.data.team
    }

    /// The number of its squad.
    pub fn squad(self) -> Option<u32> {
        self.data.mind.squad()
    }

    /// Whether it has a radio.
    pub fn has_radio(self) -> bool {
        self.data.has_radio && self.data.locomotion.follows_paths()
    }

    /// Its part in its squad's work, if it has one now.
    pub fn role(self) -> Option<Role> {
        self.data.mind.role()
    }

    /// The stimulus from which its current hunt began. A squad mate may have noticed it.
    pub fn clue(self) -> Option<Stimulus> {
        self.packed_clue().map(|clue| clue.unpacked(self.floors()))
    }

    /// While it hunts, its occupancy map of where the target could be. A hunt's members share one.
    #[doc(alias = "occupancy map")]
    pub fn search_map(self) -> Option<&'w SearchMap> {
        self.state.squad(self.squad()?)?.map_of(self.id)
    }

    /// The reports that it has sent, and that have not yet arrived.
    pub fn reports(self) -> impl Iterator<Item = Report> + 'w {
        let squad = self.squad().and_then(|squad| self.state.squad(squad));
        let reports = squad.into_iter().flat_map(Squad::reports).copied();
        reports
            .filter(move |report| report.from == self.id)
            .map(move |it| it.unpacked(self.floors()))
    }

    /// The cells of its floor from `min` to `max` at whose centre it would now see a target, and how well.
    /// Pass the part of the map that is on screen. Without a grid there are none.
    pub fn cells_in_sight(self, min: Cell, max: Cell) -> Vec<(Cell, Closeness)> {
        let (Some(sight), Some(grid)) =
            (self.data.senses().sight.filter(|_| self.is_enabled()), self.state.space.view())
        else {
            return Vec::new();
        };
        let (eye, here) = (self.data.observer(self.header.position), self.header.position.cell());
        let origin = self.floors().repack(self.floor(), Cell::default());
        let [min, max] = [min, max]
            .map(|it| Cell::new(it.x.saturating_add(origin.x), it.y.saturating_add(origin.y)));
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
        let closeness = |cell| sight.closeness(Point::center_of(cell) - eye.position);
        cells
            .into_iter()
            .filter(is_seen)
            .map(|cell| (self.floors().unpack(cell), closeness(cell)))
            .collect()
    }

    #[inline]
    pub(super) fn floors(self) -> &'w Floors {
        self.state.space.floors()
    }

    /// A packed point in the host's units, on its own floor.
    #[inline]
    pub(super) fn position_of(self, point: Point) -> Vec2 {
        self.config.to_units(self.floors().unpack_point(point))
    }

    pub(super) fn packed_leads(self) -> impl ExactSizeIterator<Item = Stimulus> + 'w {
        let leads = self.data.mind.memory().map(|memory| memory.lowest_first());
        leads.unwrap_or_default().iter().rev().copied()
    }

    pub(super) fn packed_clue(self) -> Option<Stimulus> {
        self.data.mind.briefing()?.clue
    }
}
