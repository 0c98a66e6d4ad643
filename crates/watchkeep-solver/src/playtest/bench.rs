//! What the project's benchmarks need, to compare the playtester with simpler players. It is no API.

use super::planner::Planner;
use super::simulation::Simulation;
use super::step::Step;
use super::{Findings, FloorPoint, Playtest, PlaytestError, Rules, session};
use crate::game::{Game, Outcome};

/// It is given each move with the distance that is left after it, and picks one or gives up.
type Policy<'a, R> = &'a mut dyn FnMut(&R, &[(Step<<R as Rules>::Action>, u32)]) -> Option<usize>;

#[doc(hidden)]
impl<R: Rules> Playtest<R> {
    /// As `run`, but it stops once it has played so many ticks.
    pub fn run_for(&self, ticks: u64) -> Result<Findings<R::Action>, PlaytestError> {
        self.check()?;
        session::run(self, None, &mut |_, played| played < ticks)
    }

    /// Plays one game, and returns whether it is won.
    pub fn play_with(&self, choose: Policy<'_, R>) -> Option<bool> {
        let (simulation, world) = (&Simulation::new(self), self.rules.world());
        let mut state = simulation.start(false).ok()?;
        let (_, _, guide) = simulation.shortest_way(state.status.player.point())?;
        let (planner, mut moves) = (Planner::new(simulation, guide, Vec::new()), Vec::new());
        while state.status.outcome == Outcome::Playing {
            planner.add_moves(&state, &mut moves);
            let with_distance = |step: Step<_>| {
                let end = planner.end_of(&state, &step).0;
                let position = if let Step::Open(door) = step {
                    world.cell_center(door)
                } else {
                    end.position
                };
                (step, planner.distance(&state, FloorPoint { position, ..end }))
            };
            let choices = Vec::from_iter(moves.drain(..).map(with_distance));
            let chosen = choose(&state.rules, &choices)?;
            planner.play(&mut state, &choices.get(chosen)?.0);
        }
        Some(state.status.outcome == Outcome::Won)
    }
}
