//! Games on random graphs, which have no `World`, against brute force.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use watchkeep_solver::{CoarseHashes, Game, Limit, Outcome, SolveStatus, Solver, Strategy as Plan};

const STRATEGIES: [Plan; 3] = [Plan::Shortest, Plan::FirstWin, Plan::Exact];

/// A move is the node that it leads to, with its cost.
#[derive(Clone, Debug)]
struct Graph {
    nodes: Vec<(Outcome, Vec<(usize, u32)>)>,
    has_hash: bool,
    /// The lower bound of each node, as a share of the truth in quarters. It need not be consistent.
    quarters: Vec<u32>,
    /// States look alike if they agree modulo this.
    alike: Option<usize>,
}

impl Graph {
    /// The least cost from each node to one that ends so, by trying every edge again and again.
    fn costs_to(&self, ends: &[Outcome]) -> Vec<Option<u32>> {
        let mut costs =
            Vec::from_iter(self.nodes.iter().map(|it| ends.contains(&it.0).then_some(0)));
        for _ in 0..self.nodes.len() {
            for (node, (outcome, edges)) in self.nodes.iter().enumerate() {
                if *outcome == Outcome::Playing {
                    costs[node] =
                        edges.iter().filter_map(|&(to, cost)| Some(costs[to]? + cost)).min();
                }
            }
        }
        costs
    }
}

impl Game for Graph {
    type State = usize;
    type Move = (usize, u32);

    fn moves(&self, &node: &usize, moves: &mut Vec<Self::Move>) {
        moves.extend(&self.nodes[node].1);
    }

    fn play(&self, node: &mut usize, action: &Self::Move) -> u32 {
        assert!(self.nodes[*node].1.contains(action) && self.outcome(node) == Outcome::Playing);
        *node = action.0;
        action.1
    }

    fn outcome(&self, &node: &usize) -> Outcome {
        self.nodes[node].0
    }

    fn exact_hash(&self, &node: &usize) -> Option<u128> {
        self.has_hash.then_some(node as u128)
    }

    fn lower_bound(&self, &node: &usize) -> Option<u32> {
        let truth = self.costs_to(&[Outcome::Won, Outcome::Unknown])[node];
        if self.quarters[node] == 0 {
            Some(0)
        } else {
            truth.map(|it| it * self.quarters[node] / 4)
        }
    }

    fn coarse_hashes(&self, &node: &usize) -> Option<CoarseHashes> {
        self.alike.map(|it| CoarseHashes::new((node % it) as u128).with_player(node as u64 / 2))
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    (2_usize..14).prop_flat_map(|count| {
        let outcome = prop_oneof![
            20 => Just(Outcome::Playing), 3 => Just(Outcome::Won), 3 => Just(Outcome::Lost), 1 => Just(Outcome::Unknown)
        ];
        let edges = prop::collection::vec((0..count, 0_u32..9), 0..4);
        let nodes = prop::collection::vec((outcome, edges), count);
        (nodes, prop::collection::vec(0_u32..=4, count), prop::option::of(1_usize..9))
            .prop_map(|(nodes, quarters, alike)| Graph { nodes, has_hash: true, quarters, alike })
    })
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn with_room_enough_it_agrees_with_brute_force(graph in graphs(), most in 0_u32..40) {
        let within = |ends| graph.costs_to(ends)[0].filter(|&cost| cost <= most);
        let (win, hope) = (within(&[Outcome::Won]), within(&[Outcome::Won, Outcome::Unknown]));
        for strategy in STRATEGIES {
            let solver = Solver::new().with_strategy(strategy).with_max_cost(most);
            let answer = solver.solve(&graph, &0, &mut |_| true);
            match answer.status {
                SolveStatus::Solved(_) if strategy == Plan::FirstWin => prop_assert!(win.is_some() && answer.cost <= Some(most)),
                SolveStatus::Solved(_) => prop_assert_eq!((answer.cost, Some(answer.lower_bound)), (win, hope)),
                SolveStatus::Unsolvable => prop_assert_eq!(hope, None),
                SolveStatus::Unknown => prop_assert!(win.is_none() && hope.is_some() && answer.limit == Some(Limit::UnknownOutcome)),
            }
        }
    }

    #[test]
    fn with_any_budget_it_claims_nothing_false(graph in graphs(), states in 0_usize..30, has_hash: bool) {
        let graph = Graph { has_hash, ..graph };
        let hope = graph.costs_to(&[Outcome::Won, Outcome::Unknown])[0];
        for strategy in STRATEGIES {
            let solver = Solver::new().with_strategy(strategy).with_max_states(states);
            let answer = solver.solve(&graph, &0, &mut |_| true);
            prop_assert!(answer.states <= states && answer.lower_bound <= hope.unwrap_or(u32::MAX));
            match answer.status {
                SolveStatus::Solved(moves) => {
                    let mut node = 0;
                    let cost = moves.iter().map(|action| graph.play(&mut node, action)).sum();
                    prop_assert_eq!((graph.outcome(&node), Some(cost)), (Outcome::Won, answer.cost));
                }
                SolveStatus::Unsolvable => prop_assert!(has_hash && hope.is_none()),
                SolveStatus::Unknown => prop_assert!(answer.limit.is_some()),
            }
        }
    }
}

/// It never ends, unless it cheats: then the third move that is ever played wins.
struct Endless {
    cheats: bool,
    played: Cell<u32>,
}

impl Game for Endless {
    type State = Vec<u64>;
    type Move = u64;

    fn moves(&self, _: &Vec<u64>, moves: &mut Vec<u64>) {
        moves.extend([1, 2, 3]);
    }

    fn play(&self, state: &mut Vec<u64>, action: &u64) -> u32 {
        self.played.set(self.played.get() + 1);
        state[0] = state[0].wrapping_mul(4).wrapping_add(*action);
        state[1] = (self.cheats && self.played.get() == 3).into();
        1
    }

    fn outcome(&self, state: &Vec<u64>) -> Outcome {
        if state[1] == 1 { Outcome::Won } else { Outcome::Playing }
    }

    fn exact_hash(&self, state: &Vec<u64>) -> Option<u128> {
        Some(state[0].into())
    }
}

fn endless(cheats: bool) -> Endless {
    Endless { cheats, played: Cell::new(0) }
}

#[test]
fn a_win_that_does_not_replay_is_not_reported() {
    let answer = Solver::new().solve(&endless(true), &vec![0; 2], &mut |_| true);
    assert_eq!(
        (answer.status, answer.limit),
        (SolveStatus::Unknown, Some(Limit::NotDeterministic))
    );
}

#[test]
fn it_stops_when_it_is_told_to() {
    let mut refusals = 0;
    let answer = Solver::new().solve(&endless(false), &vec![0; 2], &mut |states| {
        refusals += u32::from(states >= 500);
        states < 500
    });
    assert_eq!((answer.limit, refusals), (Some(Limit::Cancelled), 1));
    assert!((500..600).contains(&answer.states));
}

#[test]
fn it_keeps_under_its_memory_cap() {
    const CAP: usize = 4 << 20;
    let (solver, mut limit) = (Solver::new().with_max_bytes(CAP), None);
    let used = allocation_counter::measure(|| {
        limit = solver.solve(&endless(false), &vec![0; 500], &mut |_| true).limit;
    });
    assert_eq!(limit, Some(Limit::Memory));
    assert!((CAP / 4..=CAP).contains(&(used.bytes_max as usize)), "{}", used.bytes_max);
}

/// A walk to 3, past a barrier on 1 that the easier start lacks. A jump clears it, at a higher cost.
struct Barrier;

impl Game for Barrier {
    type State = (u32, bool);
    type Move = u32;

    fn moves(&self, &(at, is_barred): &Self::State, moves: &mut Vec<u32>) {
        moves.extend([1, 2].into_iter().filter(|step| !is_barred || at + step != 1));
    }

    fn play(&self, state: &mut Self::State, step: &u32) -> u32 {
        state.0 += step;
        step * step
    }

    fn outcome(&self, state: &Self::State) -> Outcome {
        if state.0 >= 3 { Outcome::Won } else { Outcome::Playing }
    }

    fn relax(
        &self,
        _: &Self::State,
        failure: Option<(&Self::State, &[u32])>,
    ) -> Option<Self::State> {
        failure.is_none().then_some((0, false))
    }
}

#[test]
fn a_win_from_an_easier_start_must_be_legal_from_the_real_one() {
    let answer = Solver::new().solve(&Barrier, &(0, true), &mut |_| true);
    assert_eq!((answer.status, answer.lower_bound), (SolveStatus::Solved(vec![2, 1]), 5));
}
