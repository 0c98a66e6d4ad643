//! An intruder who simulates the squad, and has the solver plan his escape.

use std::collections::BTreeSet;

use watchkeep::Cell;
use watchkeep_solver::{Game, Outcome, SolveStatus, Solver, Strategy};

use super::steps::Steps;
use super::{GUARDS, Intruder, MOST_TURNS, Pose, Referee};

/// The squad's moves do not depend on his until it sees him, so they are played once, beforehand.
struct Escape<'a> {
    /// For each turn, the cells that the guards see at its end.
    seen: Vec<BTreeSet<Cell>>,
    steps: &'a Steps<'a>,
}

impl Game for Escape<'_> {
    /// His cell, after so many turns.
    type State = (Cell, usize);
    /// The cell that he moves to.
    type Move = Cell;

    fn moves(&self, &(cell, _): &Self::State, moves: &mut Vec<Cell>) {
        moves.extend(self.steps.beside(cell).chain([cell]));
    }

    fn play(&self, state: &mut Self::State, &cell: &Cell) -> u32 {
        *state = (cell, state.1 + 1);
        1
    }

    fn outcome(&self, &(cell, turns): &Self::State) -> Outcome {
        match turns {
            1.. if self.seen[turns - 1].contains(&cell) => Outcome::Lost,
            MOST_TURNS => Outcome::Won,
            _ => Outcome::Playing,
        }
    }

    fn exact_hash(&self, &(cell, turns): &Self::State) -> Option<u128> {
        Some((turns as u128) << 64 | (cell.x as u128) << 32 | cell.y as u128)
    }

    fn lower_bound(&self, &(_, turns): &Self::State) -> Option<u32> {
        Some((MOST_TURNS - turns) as u32)
    }
}

impl Referee<'_> {
    /// Where the planner begins, which is where `evade` does, and where the squad's guards are after
    /// each turn if they never see him.
    pub fn squad_alone(&mut self, number: u32) -> (Cell, Vec<[Pose; GUARDS]>) {
        let (start, _) = self.begin(Intruder::Evade, number);
        self.squad.begin(start);
        let turns =
            std::iter::successors(Some(start.guards), |&poses| Some(self.squad.step(poses)));
        (start.intruder, turns.skip(1).take(MOST_TURNS).collect())
    }

    /// Where he is after each turn of an escape from the squad, in the episode of that number.
    /// `None` if there is no escape: the search has room for every cell at every turn.
    pub fn plan_escape(&mut self, number: u32) -> Option<Vec<Cell>> {
        let (start, turns) = self.squad_alone(number);
        let seen_by = |guards: [Pose; GUARDS]| {
            let mut seen = BTreeSet::new();
            guards.iter().for_each(|&it| seen.extend(self.trial.arena.seen_by(it, &mut self.view)));
            seen
        };
        let escape = Escape { seen: turns.into_iter().map(seen_by).collect(), steps: &self.steps };
        let solver = Solver::new().with_strategy(Strategy::Exact).with_max_states(usize::MAX);
        match solver.solve(&escape, &(start, 0), &mut |_| true).status {
            SolveStatus::Solved(cells) => Some(cells),
            SolveStatus::Unsolvable | SolveStatus::Unknown => None,
        }
    }
}
