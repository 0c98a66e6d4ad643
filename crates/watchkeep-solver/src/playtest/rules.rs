//! What a real-time game tells the playtester.

use watchkeep::{AgentId, Error, World};

use super::body::Body;
use crate::game::Outcome;

/// The state and the rules of a real-time game, for a [`Playtest`](super::Playtest).
///
/// In each tick the playtest moves the player, steps the world, moves the agents, and then applies your
/// rules. It handles doors, keys, links and throws.
///
/// Your rules add the rest: how the game is lost, and what else the player can do. They must always give
/// the same result for the same state. An error from any of them ends the playtest.
pub trait Rules: Clone + Send + Sync {
    /// Something that the player can do where he stands, such as a knock-out. Use `()` for none.
    type Action: Clone + PartialEq + Send + Sync;

    /// The world, which needs a grid and free movement.
    fn world(&self) -> &World;

    /// The same world.
    fn world_mut(&mut self) -> &mut World;

    /// Applies your rules after each tick, and says how the game stands. The player also wins by
    /// reaching the playtest's goals.
    ///
    /// # Errors
    /// Any error of the world's.
    fn after_tick(&mut self, player: &Body) -> Result<Outcome, Error>;

    /// What a player with that body could do now. It is also asked about places that he might walk to.
    fn actions(&self, _player: &Body) -> Vec<Self::Action> {
        Vec::new()
    }

    /// Carries out one of those actions, and returns for how many seconds he then stands still, up to
    /// an hour.
    ///
    /// # Errors
    /// Any error of the world's.
    fn act(&mut self, _action: &Self::Action) -> Result<f32, Error> {
        Ok(0.0)
    }

    /// Whether reaching the goal of that number, counted from 0, would count now. A car may need fuel first.
    fn accepts_goal(&self, _number: usize) -> bool {
        true
    }

    /// A hash of whatever the player has achieved by his actions. A count of the levers that he has
    /// pulled will do. The search visits each place anew for each value. Agents that are disabled,
    /// and keys, count already.
    fn progress_hash(&self) -> u64 {
        0
    }

    /// Your own physics: it moves a body for one tick toward its
    /// [desired velocity](Body::desired_velocity), and returns `true`.
    /// `agent` is `None` for the player.
    ///
    /// If it returns `false`, an agent moves exactly as it intends. The player accelerates, and slides
    /// along walls and shut doors. Bodies then pass through each other.
    fn move_body(&self, _body: &mut Body, _agent: Option<AgentId>) -> bool {
        false
    }
}
