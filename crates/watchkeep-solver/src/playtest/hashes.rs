//! Coarse hashes by which the planner tells states apart.

use std::hash::Hash;

use watchkeep::World;
use xxhash_rust::xxh3::Xxh3Default;

use super::Rules;
use super::body::FloorPoint;
use super::player::tile_size;
use super::state::{State, Status};
use crate::world_size::floors_of;

/// Agents within a square of so many tiles are roughly in the same place.
const REGION: u32 = 3;
/// States that differ only in time look alike again after so many beats.
const BEATS_TOLD_APART: u32 = 8;
const LEADS_TOLD_APART: usize = 3;
const SUSPICIONS_TOLD_APART: f32 = 10.0;

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut sum = Xxh3Default::new();
    value.hash(&mut sum);
    sum.digest()
}

/// What the player has achieved in a state, which no preview of a move changes.
#[derive(Clone, Copy)]
pub(super) struct Achievements {
    keys: u64,
    goals: u64,
    /// A hash of the agents that are disabled.
    disabled: u64,
    progress: u64,
}

impl Achievements {
    pub fn of<R: Rules>(state: &State<R>) -> Self {
        let Status { keys, goals, .. } = state.status;
        let disabled = state.rules.world().agents().filter(|agent| !agent.is_enabled());
        let disabled = disabled.fold(0, |all, agent| hash((all, agent.id().to_bits())));
        Self { keys: keys.0, goals: goals as u64, disabled, progress: state.rules.progress_hash() }
    }
}

/// The tile that the player would be on, the throws that he would have left, and what he has achieved.
pub(super) fn of_player(world: &World, at: FloorPoint, throws: u8, achieved: Achievements) -> u64 {
    let Achievements { keys, goals, disabled, progress } = achieved;
    hash((square(world, at, 1), keys, goals, throws, disabled, progress))
}

/// Roughly where those agents are who have noticed something.
pub(super) fn of_opponents(world: &World) -> u64 {
    let roused = world.agents().filter(|it| it.suspicion() > Some(0.0) || it.leads().len() > 0);
    roused.fold(0, |all, agent| hash((all, square(world, FloorPoint::of(agent), REGION))))
}

/// What a player would see. `beat` counts short waits from the start.
pub(super) fn of_state<R: Rules>(state: &State<R>, beat: u32) -> u128 {
    let (world, Status { player, throws, .. }) = (state.rules.world(), state.status);
    let mut sum = Xxh3Default::new();
    let place = of_player(world, player.point(), throws, Achievements::of(state));
    (place, world.cell_at(player.position)).hash(&mut sum);
    (beat % BEATS_TOLD_APART).hash(&mut sum);
    for floor in floors_of(world) {
        floor.doors().for_each(|(_, door)| door.is_open().hash(&mut sum));
    }
    for agent in world.agents() {
        let suspicion = (agent.suspicion().unwrap_or(0.0) * SUSPICIONS_TOLD_APART) as u8;
        let leads = agent.leads().len().min(LEADS_TOLD_APART) as u8;
        let at = square(world, FloorPoint::of(agent), 1);
        (at, agent.destination(), agent.state(), suspicion, leads).hash(&mut sum);
    }
    sum.digest128()
}

/// The square of so many tiles that holds the point.
fn square(
    world: &World,
    FloorPoint { floor, position }: FloorPoint,
    tiles: u32,
) -> (u32, i32, i32) {
    let side = tile_size(world) * tiles as f32;
    (floor.number(), (position.x / side) as i32, (position.y / side) as i32)
}
