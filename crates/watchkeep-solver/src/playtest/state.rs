//! The state of a playtest, and what it allows the player to do.

use watchkeep::{AgentId, Cell, FloorId, LinkId, Vec2};

use super::Rules;
use super::body::Body;
use super::map::{Keys, crossings};
use super::player::tile_size;
use crate::game::Outcome;
use crate::host_model::HostModel;

/// Everything that changes in a playtest.
pub(super) struct State<R> {
    pub rules: R,
    pub model: HostModel,
    /// In the order of the world's agents. The world rounds positions, which would add up if they were
    /// read back from it.
    pub bodies: Vec<(AgentId, Body)>,
    pub status: Status,
}

#[derive(Clone, Copy)]
pub(super) struct Status {
    pub player: Body,
    pub keys: Keys,
    /// How many he has reached.
    pub goals: usize,
    pub throws: u8,
    pub ticks: u32,
    pub outcome: Outcome,
    /// A hash of how he has disturbed the world, which the planner keeps. While it is the same, so is
    /// whatever the agents do.
    pub history: u64,
    /// In tiles.
    pub since_footstep: f32,
}

impl<R: Clone> Clone for State<R> {
    fn clone(&self) -> Self {
        let Self { rules, model, bodies, status } = self;
        Self { rules: rules.clone(), model: model.clone(), bodies: bodies.clone(), status: *status }
    }

    fn clone_from(&mut self, Self { rules, model, bodies, status }: &Self) {
        self.rules.clone_from(rules);
        self.model.clone_from(model);
        self.bodies.clone_from(bodies);
        self.status = *status;
    }
}

/// Where that link would take him, if he stands on it and may take it.
pub(super) fn exit_of<R: Rules>(state: &State<R>, link: LinkId) -> Option<(FloorId, Cell)> {
    let (world, Status { player, keys, .. }) = (state.rules.world(), state.status);
    let link =
        world.link(link).filter(|it| it.is_open() && it.key().is_none_or(|it| keys.has(it)))?;
    let here = (player.floor, world.cell_at(player.position));
    crossings(link).find(|ends| ends[0] == here).map(|ends| ends[1])
}

/// Whether an open door is there, with no agent in it or beside it.
pub(super) fn can_close<R: Rules>(state: &State<R>, cell: Cell) -> bool {
    let (world, floor) = (state.rules.world(), state.status.player.floor);
    let is_near =
        |position: Vec2| (position - world.cell_center(cell)).length() < 1.2 * tile_size(world);
    world.floor(floor).ok().and_then(|floor| floor.door(cell)).is_some_and(|door| door.is_open())
        && !world.agents().any(|agent| agent.floor() == floor && is_near(agent.position()))
}
