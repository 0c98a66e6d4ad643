//! One run of a playtest: a search for each route.

use std::sync::atomic::Ordering;

use watchkeep::{Door, Error, Threads};

use super::findings::{Findings, Win};
use super::guide;
use super::map::Index;
use super::planner::{Planner, suspicion};
use super::routes::{self, Alternatives, Route};
use super::simulation::Simulation;
use super::slack::Timing;
use super::state::{State, Status};
use super::step::Step;
use super::{Playtest, PlaytestError, Rules, polish};
use crate::answer::{Limit, SolveStatus};
use crate::game::Outcome;
use crate::lazy::Lazy;
use crate::solver::{Solver, Strategy};
use crate::tree::Style;
use crate::workers::Workers;
use crate::world_size::cell_count;

/// So many searches are made for each route after the first, each with a part of the states.
const TRIES_A_ROUTE: usize = 2;
/// A win with less slack than this, in seconds, is followed by searches for a more careful one...
const AMPLE_SLACK: f32 = 1.0;
/// ...in which no agent's suspicion exceeds each of these in turn...
const CAREFUL_SUSPICIONS: [f32; 3] = [0.7, 0.4, 0.0];
/// ...with at most so many states.
const CAREFUL_STATES: usize = 1500;
/// The map, the sets of cells, and a flood's queue.
const MAP_BYTES_A_CELL: usize = 16;
/// What a world that is played in needs for its searches.
const WORKER_BYTES_A_CELL: usize = 64;

/// It is given the states that were stored and the ticks that were played, and says whether to go on.
type KeepGoing<'a> = &'a mut dyn FnMut(usize, u64) -> bool;

pub(super) fn run<R: Rules>(
    playtest: &Playtest<R>,
    threads: Option<&dyn Threads>,
    keep_going: KeepGoing<'_>,
) -> Result<Findings<R::Action>, PlaytestError> {
    let (world, max_bytes) = (playtest.rules.world(), playtest.solver.max_bytes);
    let missing = playtest.model.missing(world);
    let mut findings =
        Findings { wins: vec![], must_pass: vec![], missing, states: 0, limit: None };
    let cells = cell_count(world);
    let fields = playtest.goals.len() + playtest.keys.len();
    let map_bytes = cells * (MAP_BYTES_A_CELL + fields * size_of::<u32>());
    if map_bytes > max_bytes / 2 {
        return Ok(Findings { limit: Some(Limit::Memory), ..findings });
    }

    let route_bytes = map_bytes + cells * Alternatives::BYTES_A_CELL;

    let simulation = Simulation::new(playtest);
    let start = simulation.start(false)?;
    let most_workers = max_bytes / 8 / (cells * WORKER_BYTES_A_CELL);
    let mut session = Session {
        workers: Workers::new(threads, most_workers, &start),
        simulation: &simulation,
        start,
        solver: playtest
            .solver
            .with_strategy(Strategy::FirstWin)
            .with_max_bytes(max_bytes - map_bytes),
        bytes_for_more_routes: (route_bytes <= max_bytes / 2).then(|| max_bytes - route_bytes),
        keep_going,
        states: 0,
        is_cancelled: false,
        found: Vec::new(),
    };
    let limit = session.find_routes()?;
    findings.limit = if session.is_cancelled { Some(Limit::Cancelled) } else { limit };
    let Session { mut found, states, .. } = session;
    found.sort_by(|(one, _), (other, _)| {
        other.slack.total_cmp(&one.slack).then(one.seconds.total_cmp(&other.seconds))
    });
    let compared = found.iter().filter(|_| found.len() > 1).map(|(_, route)| &route[..]);
    let shared = routes::shared(&simulation.map, compared);
    findings.must_pass = shared.into_iter().map(|it| simulation.map.center(world, it)).collect();
    (findings.wins, findings.states) = (found.into_iter().map(|(win, _)| win).collect(), states);
    simulation.error.into_inner().map_or(Ok(findings), Err)
}

struct Plan<A> {
    steps: Vec<Step<A>>,
    slack: f32,
    /// The highest that the search let any agent's rise.
    suspicion: f32,
}

/// A win, with the cells of its route.
type Found<A> = (Win<A>, Vec<Index>);

struct Session<'a, R: Rules> {
    simulation: &'a Simulation<'a, R>,
    start: State<R>,
    workers: Workers<'a, State<R>>,
    solver: Solver,
    /// The memory that is left for a search after the first, or `None` if that is too little.
    bytes_for_more_routes: Option<usize>,
    keep_going: KeepGoing<'a>,
    states: usize,
    is_cancelled: bool,
    found: Vec<Found<R::Action>>,
}

impl<R: Rules> Session<'_, R> {
    /// Returns why it found fewer than were asked for, if it did.
    fn find_routes(&mut self) -> Result<Option<Limit>, Error> {
        let (simulation, world) = (self.simulation, self.simulation.world());
        let Simulation { map, playtest: Playtest { goals, keys, routes: wanted, .. }, .. } =
            simulation;
        let way = simulation.shortest_way(self.start.status.player.point());
        let Some((from, objectives, guide)) = way else { return Ok(Some(Limit::NoPath)) };
        match self.search(Planner::new(simulation, guide, Vec::new()), self.solver)? {
            Ok(first) => self.found.push(first),
            Err(limit) => return Ok(Some(limit)),
        }

        if *wanted == 1 {
            return Ok(None);
        }
        let Some(max_bytes) = self.bytes_for_more_routes else { return Ok(Some(Limit::Memory)) };
        let without = |left_out: u8| {
            let others = Vec::from_iter(keys.iter().copied().filter(|&(key, _)| key != left_out));
            guide::objectives((world, map), from, goals, &others).filter(|it| it.1).map(|it| it.0)
        };
        let fetched = (0..=Door::MAX_KEY).filter(|&key| guide::keys_of(&objectives).has(key));
        let plans = Vec::from_iter(fetched.filter_map(without).chain([objectives.clone()]));
        let mut alternatives = Alternatives::new(map, from, &plans);
        alternatives.add_win(&self.found[0].1);
        let max_states = self.solver.max_states / TRIES_A_ROUTE;
        let solver = self.solver.with_max_states(max_states).with_max_bytes(max_bytes);
        let mut limit = Limit::NoOtherRoute;
        for _ in 0..TRIES_A_ROUTE * (wanted - 1) {
            if self.found.len() == *wanted || self.is_cancelled {
                break;
            }
            let Some((guide, is_barred)) = alternatives.next_way() else { break };
            match self.search(Planner::new(simulation, guide, is_barred), solver)? {
                Ok(win) if alternatives.is_new(&win.1) => {
                    alternatives.add_win(&win.1);
                    self.found.push(win);
                }
                Ok(_) => {}
                Err(why) => limit = why,
            }
        }
        Ok((self.found.len() < *wanted).then_some(limit))
    }

    /// The easiest win that it finds by the planner's way.
    fn search(
        &mut self,
        mut planner: Planner<'_, R>,
        solver: Solver,
    ) -> Result<Result<Found<R::Action>, Limit>, Error> {
        let before = self.states;
        let mut plan = self.plan(&planner, solver);
        if matches!(plan, Err(Limit::OutOfMoves | Limit::UnknownOutcome)) {
            // Long moves have all been tried, and there are states left for short ones.
            planner.stride = 1;
            plan = self
                .plan(&planner, solver.with_max_states(solver.max_states - (self.states - before)));
        }
        let mut best = match plan {
            Ok(plan) => plan,
            Err(limit) => return Ok(Err(limit)),
        };
        let solver = solver.with_max_states(solver.max_states.min(CAREFUL_STATES));
        let mut last_suspicion = best.suspicion;
        for most in CAREFUL_SUSPICIONS {
            if best.slack < AMPLE_SLACK && most < last_suspicion {
                planner.max_suspicion = most;
                let Ok(careful) = self.plan(&planner, solver) else { break };
                last_suspicion = careful.suspicion;
                best = if careful.slack > best.slack { careful } else { best };
            }
        }
        Ok(self.record(best.steps, best.slack)?.ok_or(Limit::NotDeterministic))
    }

    fn plan(&mut self, planner: &Planner<'_, R>, solver: Solver) -> Result<Plan<R::Action>, Limit> {
        let Self { simulation, ref start, ref workers, ref mut keep_going, states: before, .. } =
            *self;
        let is_cancelled = &mut self.is_cancelled;
        let mut keep_going = |states: usize| {
            *is_cancelled = *is_cancelled
                || !keep_going(before + states, simulation.ticks.load(Ordering::Relaxed));
            !*is_cancelled && simulation.error.get().is_none()
        };
        let (stages, frontier) = ([(Style::Exploring, 100)], |it: &_| Lazy::new(workers, it));
        let answer = solver.solve_with(planner, start, &stages, &frontier, &mut keep_going);
        self.states += answer.states;
        let SolveStatus::Solved(mut steps) = answer.status else {
            return Err(answer.limit.unwrap_or(Limit::OutOfMoves));
        };
        let (mut state, keep_going) = (start.clone(), &mut || keep_going(answer.states));
        let after = |step| {
            simulation.play(&mut state, step, &mut |_| {});
            suspicion(state.rules.world())
        };
        let suspicion = steps.iter().map(after).fold(0.0, f32::max);
        polish::simplify(simulation, start, &mut steps, polish::MOST_TRIALS, keep_going);
        let slack = Timing { simulation, start, workers }.loosen(&mut steps, keep_going);
        Ok(Plan { steps, slack, suspicion })
    }

    /// Replays the plan in a fresh world. `None` if it then does not win.
    fn record(
        &self,
        plan: Vec<Step<R::Action>>,
        slack: f32,
    ) -> Result<Option<Found<R::Action>>, Error> {
        let (simulation, mut state) = (self.simulation, self.simulation.start(true)?);
        let (mut steps, mut path, mut route) = (Vec::new(), Vec::new(), Route::default());
        let mut observe = |Status { player, keys, goals, .. }: &Status| {
            path.push(player.point());
            let cell = simulation.map.index_at(simulation.world(), player.point());
            cell.into_iter().for_each(|cell| route.visit(cell, (keys.0, *goals)));
        };
        observe(&state.status);
        for step in plan {
            if state.status.outcome == Outcome::Playing {
                let tick = state.status.ticks as usize;
                simulation.play(&mut state, &step, &mut observe);
                steps.push((tick, step));
            }
        }
        let Status { outcome, ticks, .. } = state.status;
        let (seconds, recording) = (simulation.seconds_in(ticks), state.rules.world().recording());
        let recording = recording.filter(|_| outcome == Outcome::Won);
        Ok(recording.map(|recording| (Win { steps, path, seconds, slack, recording }, route.cells)))
    }
}
