//! The real-time game as the solver sees it: long moves, whose cost is in ticks.

use watchkeep::{Agent, World};

use super::Rules;
use super::body::FloorPoint;
use super::guide::Guide;
use super::hashes::{self, Achievements, hash};
use super::map::STEP;
use super::moves::SHORT_WAIT;
use super::player::tile_size;
use super::simulation::{SECONDS_TO_ACT, Simulation};
use super::state::{State, Status, exit_of};
use super::step::Step;
use crate::game::{CoarseHashes, Game, Outcome};
use crate::lazy::{Preview, Previews};
use crate::solver::Solver;

const USUAL_STRIDE: u32 = 4;
/// What the estimate adds for a suspicion of 1, and in proportion for less.
const SECONDS_FOR_SUSPICION: f32 = 0.7;
/// What the estimate adds for each thing that he has thrown.
const SECONDS_FOR_A_THROW: f32 = 1.0;

pub(super) struct Planner<'s, R> {
    pub simulation: &'s Simulation<'s, R>,
    pub guide: Guide,
    /// Cells that this search keeps out of, by their index. It is empty if there are none.
    pub is_barred: Vec<bool>,
    /// He runs at most so many tiles in one move.
    pub stride: u32,
    /// A move after which an agent is more suspicious than this counts as a loss.
    pub max_suspicion: f32,
}

impl<'s, R: Rules> Planner<'s, R> {
    pub fn new(simulation: &'s Simulation<'s, R>, guide: Guide, is_barred: Vec<bool>) -> Self {
        Self { simulation, guide, is_barred, stride: USUAL_STRIDE, max_suspicion: f32::INFINITY }
    }

    /// Where the step will probably leave him, and after how many seconds.
    pub fn end_of(&self, state: &State<R>, step: &Step<R::Action>) -> (FloorPoint, f32) {
        let (world, here) = (state.rules.world(), state.status.player.point());
        match *step {
            Step::GoTo(position) => {
                let speed = self.simulation.playtest.player.speed * tile_size(world);
                (FloorPoint { position, ..here }, (position - here.position).length() / speed)
            }
            Step::Wait(seconds) => (here, seconds),
            Step::TakeLink(link) => {
                let center =
                    |(floor, cell)| FloorPoint { floor, position: world.cell_center(cell) };
                (exit_of(state, link).map_or(here, center), SECONDS_TO_ACT)
            }
            _ => (here, SECONDS_TO_ACT),
        }
    }

    /// How far he would still have to go from there.
    pub fn distance(&self, state: &State<R>, from: FloorPoint) -> u32 {
        let (map, Status { keys, goals, .. }) = (&self.simulation.map, state.status);
        let distance = |cell| self.guide.distance(map.index(from.floor, cell)?, keys, goals);
        let here = state.rules.world().cell_at(from.position);
        // A wide body's centre may be in a cell that is too narrow to stop in.
        let distance = distance(here).or_else(|| self.beside(here).filter_map(distance).min());
        distance.unwrap_or(self.guide.path.len() as u32 * STEP)
    }

    fn ticks_left(&self, state: &State<R>, from: FloorPoint, throws: u8, suspicion: f32) -> u32 {
        let Simulation { map, playtest, .. } = self.simulation;
        let tiles = self.distance(state, from) as f32 / (STEP * map.cells_a_tile) as f32;
        self.simulation.ticks_in(
            tiles / playtest.player.speed
                + SECONDS_FOR_SUSPICION * suspicion
                + SECONDS_FOR_A_THROW * f32::from(playtest.player.throws - throws),
        )
    }

    fn beat(&self, ticks: u32) -> u32 {
        ticks / self.simulation.ticks_in(SHORT_WAIT).max(1)
    }

    /// Agents who have been disturbed alike act alike, so this tells states apart before they are played.
    /// `player` is from [`hashes::of_player`].
    fn signature_at(&self, state: &State<R>, player: u64, at: FloorPoint, ticks: u32) -> u64 {
        let cell = state.rules.world().cell_at(at.position);
        hash((player, cell, self.beat(ticks), state.status.history))
    }
}

impl<R: Rules> Game for Planner<'_, R> {
    type State = State<R>;
    type Move = Step<R::Action>;

    fn moves(&self, state: &State<R>, moves: &mut Vec<Self::Move>) {
        self.add_moves(state, moves);
    }

    fn play(&self, state: &mut State<R>, step: &Self::Move) -> u32 {
        let (before, began) = (state.status.ticks, state.rules.world().tick());
        self.simulation.play(state, step, &mut |_| {});
        let (world, has_news) =
            (state.rules.world(), |it: Agent<'_>| it.leads().any(|it| it.tick > began));
        let effect = effect_of(world, step);
        if effect != 0 || world.agents().any(has_news) {
            state.status.history = hash((self.signature(state), effect));
        }
        state.status.ticks - before
    }

    fn outcome(&self, state: &State<R>) -> Outcome {
        match state.status.outcome {
            Outcome::Playing if suspicion(state.rules.world()) > self.max_suspicion => {
                Outcome::Lost
            }
            outcome => outcome,
        }
    }

    fn coarse_hashes(&self, state: &State<R>) -> Option<CoarseHashes> {
        let state = hashes::of_state(state, self.beat(state.status.ticks));
        // The previews give the places.
        Some(CoarseHashes::new(state))
    }

    fn state_bytes(&self, state: &State<R>) -> usize {
        size_of::<State<R>>() + Solver::state_bytes_for(state.rules.world())
    }
}

impl<R: Rules> Previews for Planner<'_, R> {
    fn previewer(&self, state: &State<R>) -> impl Fn(&Self::Move) -> Preview {
        let (world, achieved) = (state.rules.world(), Achievements::of(state));
        let (opponents, suspicion) = (hashes::of_opponents(world), suspicion(world));
        move |step| {
            let (end, seconds) = self.end_of(state, step);
            let (cost, effect) = (self.simulation.ticks_in(seconds), effect_of(world, step));
            let throws = state.status.throws - u8::from(matches!(step, Step::Throw(_)));
            let player = hashes::of_player(world, end, throws, achieved);
            Preview {
                cost,
                estimate: self.ticks_left(state, end, throws, suspicion),
                place: player ^ opponents ^ effect,
                signature: self.signature_at(state, player, end, state.status.ticks + cost)
                    ^ effect,
            }
        }
    }

    fn signature(&self, state: &State<R>) -> u64 {
        let (Status { throws, ticks, .. }, at) = (state.status, state.status.player.point());
        let player = hashes::of_player(state.rules.world(), at, throws, Achievements::of(state));
        self.signature_at(state, player, at, ticks)
    }
}

/// That of the most suspicious agent.
pub(super) fn suspicion(world: &World) -> f32 {
    world.agents().filter(|it| it.is_enabled()).filter_map(Agent::suspicion).fold(0.0, f32::max)
}

/// A hash of what the step does to the world, which is 0 if it only moves the player.
fn effect_of<A>(world: &World, step: &Step<A>) -> u64 {
    match *step {
        Step::GoTo(_) | Step::Wait(_) | Step::TakeLink(_) => 0,
        Step::Throw(landing) => hash((0_u8, world.cell_at(landing))),
        Step::Open(door) => hash((1_u8, door)),
        Step::Close(door) => hash((2_u8, door)),
        Step::Act(_) => hash(3_u8),
    }
}
