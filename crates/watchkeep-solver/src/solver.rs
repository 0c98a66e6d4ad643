//! Shares a budget among the searches, and replays their wins.

use crate::answer::{Answer, Limit, SolveStatus};
use crate::eager::Eager;
use crate::game::{Game, Outcome};
use crate::tree::{Bounds, End, Frontier, Style, Tree};

/// What a [`Solver`] spends its budget on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// A shortest win. If an exact search settles nothing with a tenth of the budget, quick searches
    /// look for any win. The exact one then goes on, to better that win or to prove it the shortest.
    #[default]
    Shortest,
    /// It stops at the first win, and gives most of the budget to the quick searches.
    FirstWin,
    /// Only the exact search, which is A*.
    Exact,
}

impl Strategy {
    /// Each search in turn, with the percent of the states that it may take.
    fn stages(self) -> &'static [(Style, usize)] {
        use Style::{Exact, Exploring, Greedy, Shortening};
        match self {
            Self::Shortest => {
                &[(Exact, 10), (Greedy, 10), (Exploring, 45), (Shortening, 15), (Exact, 100)]
            }
            Self::FirstWin => &[(Exact, 10), (Greedy, 25), (Exploring, 100), (Exact, 100)],
            Self::Exact => &[(Exact, 100)],
        }
    }
}

/// Looks for a win in a [`Game`], within a budget.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    strategy: Strategy,
    pub(crate) max_states: usize,
    pub(crate) max_bytes: usize,
    max_cost: u32,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// It looks for a shortest win, with up to 1,000,000 states and 1 GiB.
    pub const fn new() -> Self {
        Self {
            strategy: Strategy::Shortest,
            max_states: 1_000_000,
            max_bytes: 1 << 30,
            max_cost: u32::MAX,
        }
    }

    /// Sets what it spends its budget on.
    pub const fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// It gives up after storing so many states.
    pub const fn with_max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// It gives up before it takes more memory than this. It always holds ten or so whole states.
    pub const fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Only wins that cost at most this count.
    pub const fn with_max_cost(self, max_cost: u32) -> Self {
        Self { max_cost, ..self }
    }

    /// Searches from that state. Now and then `keep_going` is given the number of states that were
    /// stored. Once it returns `false`, the solver answers with what it has.
    pub fn solve<G: Game>(
        &self,
        game: &G,
        start: &G::State,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> Answer<G::Move> {
        self.solve_with(game, start, self.strategy.stages(), &Eager::new, keep_going)
    }

    pub(crate) fn solve_with<G: Game, F: Frontier<G>>(
        &self,
        game: &G,
        start: &G::State,
        stages: &[(Style, usize)],
        new_frontier: &dyn Fn(&G::State) -> F,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> Answer<G::Move> {
        let mut attempt = Attempt {
            settings: *self,
            game,
            start,
            new_frontier,
            keep_going,
            relaxed: game.relax(start, None),
            refinements: 0,
            best: None,
            lower_bound: 0,
            states: 0,
        };
        let limit = attempt.run(stages);
        let Attempt { best, lower_bound, states, .. } = attempt;
        let (cost, moves) = best.unzip();
        let limit = limit
            .or((moves.is_none() && game.exact_hash(start).is_none()).then_some(Limit::OutOfMoves));
        let no_win = if limit.is_none() { SolveStatus::Unsolvable } else { SolveStatus::Unknown };
        let lower_bound = lower_bound.min(cost.unwrap_or(u32::MAX));
        Answer {
            status: moves.map_or(no_win, SolveStatus::Solved),
            cost,
            lower_bound,
            states,
            limit,
        }
    }
}

/// One call of [`Solver::solve`].
struct Attempt<'a, G: Game, F> {
    settings: Solver,
    game: &'a G,
    start: &'a G::State,
    new_frontier: &'a dyn Fn(&G::State) -> F,
    keep_going: &'a mut dyn FnMut(usize) -> bool,
    /// Where the searches begin, if the game has an easier start.
    relaxed: Option<G::State>,
    /// How often that has been replaced.
    refinements: usize,
    /// The cheapest win so far, with its cost.
    best: Option<(u32, Vec<G::Move>)>,
    lower_bound: u32,
    states: usize,
}

/// A search, with the number of refinements that its start has had.
type Search<G, F> = Option<(Tree<G>, F, usize)>;

impl<G: Game, F: Frontier<G>> Attempt<'_, G, F> {
    /// Returns why the question is still open, if it is.
    fn run(&mut self, stages: &[(Style, usize)]) -> Option<Limit> {
        let (game, start, strategy) = (self.game, self.start, self.settings.strategy);
        match game.outcome(start) {
            Outcome::Playing => {}
            Outcome::Unknown => return Some(Limit::UnknownOutcome),
            end => {
                self.best = (end == Outcome::Won).then_some((0, Vec::new()));
                return None;
            }
        }
        let has_coarse_hashes = game.coarse_hashes(start).is_some();
        // With no exact hash, the exact search takes each way to a state for a new state.
        let has_exact =
            game.exact_hash(start).is_some() || !has_coarse_hashes || strategy == Strategy::Exact;
        let has_quick = has_coarse_hashes || game.estimate(start) > 0;

        let (mut exact, mut limit) = (None, Limit::OutOfMoves);
        for &(style, percent) in stages {
            let is_useful = match style {
                Style::Exact => has_exact,
                Style::Greedy => has_quick,
                Style::Exploring => has_coarse_hashes && self.best.is_none(),
                Style::Shortening => has_quick && self.best.is_some(),
            };
            if !is_useful {
                continue;
            }
            let most = self.settings.max_states;
            let share = (most as u128 * percent as u128 / 100) as usize;
            let until = most.min(self.states.saturating_add(share));
            let search = if style == Style::Exact { &mut exact } else { &mut None };
            limit = self.run_stage(style, search, until)?;
            let is_final = matches!(limit, Limit::Cancelled | Limit::NotDeterministic)
                || (style == Style::Exact && limit == Limit::UnknownOutcome);
            if is_final {
                break;
            }
        }
        Some(limit)
    }

    /// The most that a win may cost to be of use, or `None` if the question is settled.
    fn max_cost(&self) -> Option<u32> {
        match self.best {
            Some(_) if self.settings.strategy == Strategy::FirstWin => None,
            Some((cost, _)) => cost.checked_sub(1),
            None => Some(self.settings.max_cost),
        }
        .filter(|&most| most >= self.lower_bound)
    }

    /// Searches until so many states are stored in all. Returns why the question is still open, if it is.
    fn run_stage(
        &mut self,
        style: Style,
        search: &mut Search<G, F>,
        until: usize,
    ) -> Option<Limit> {
        loop {
            let cost = self.max_cost()?;
            let (tree, frontier, refinements) = search.get_or_insert_with(|| {
                let start = self.relaxed.as_ref().unwrap_or(self.start);
                let tree = Tree::new(self.game, start.clone(), style, self.settings.max_bytes);
                (tree, (self.new_frontier)(start), self.refinements)
            });
            let (others, nodes) = (self.states - tree.len(), tree.len());
            let bounds = Bounds { nodes: nodes + until.saturating_sub(self.states), cost };
            let keep_going = &mut |states| (self.keep_going)(others + states);
            let end = frontier.run(self.game, tree, bounds, keep_going);
            self.states = others + tree.len();
            if style == Style::Exact {
                self.lower_bound = self
                    .lower_bound
                    .max(tree.highest_rank.min(tree.least_unknown.unwrap_or(u32::MAX)));
            }
            let unknown = tree.least_unknown.filter(|&least| least <= cost);
            match end {
                End::Stopped(limit) => return self.max_cost().map(|_| limit),
                End::Exhausted if style == Style::Exact => {
                    self.lower_bound = unknown.unwrap_or(cost.saturating_add(1));
                    return unknown.map(|_| Limit::UnknownOutcome);
                }
                End::Exhausted => {
                    return unknown.map(|_| Limit::UnknownOutcome).or(Some(Limit::OutOfMoves));
                }
                End::Won(moves) => match self.replay(&moves).filter(|&real| real <= cost) {
                    Some(cost) => {
                        self.best = Some((cost, moves));
                        if style != Style::Exact {
                            return self.max_cost().map(|_| Limit::States);
                        }
                    }
                    None if !self.refine(&moves, *refinements) => {
                        return Some(Limit::NotDeterministic);
                    }
                    None if !(self.keep_going)(self.states) => return Some(Limit::Cancelled),
                    None => *search = None,
                },
            }
        }
    }

    /// The cost of the moves, if they are legal and win from the real start.
    fn replay(&self, moves: &[G::Move]) -> Option<u32> {
        let (mut state, mut cost) = (self.start.clone(), 0_u32);
        for action in moves {
            let mut legal = Vec::new();
            if self.game.outcome(&state) == Outcome::Playing {
                self.game.moves(&state, &mut legal);
            }
            if !legal.contains(action) {
                return None;
            }
            cost = cost.saturating_add(self.game.play(&mut state, action));
        }
        (self.game.outcome(&state) == Outcome::Won).then_some(cost)
    }

    /// Returns whether there is now a start closer to the real one than that of the search which gave
    /// those moves. That start had had so many refinements.
    fn refine(&mut self, failed: &[G::Move], refinements: usize) -> bool {
        let is_out_of_date = refinements < self.refinements;
        let Some(relaxed) = &self.relaxed else { return is_out_of_date };
        let closer = self.game.relax(self.start, Some((relaxed, failed)));
        if closer.is_some() || !is_out_of_date {
            (self.relaxed, self.refinements) = (closer, self.refinements + 1);
        }
        true
    }
}
