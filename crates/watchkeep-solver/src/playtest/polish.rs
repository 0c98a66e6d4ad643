//! Makes a plan that a search has stumbled on into one that a person might follow.

use super::Rules;
use super::body::{Body, cells_near, is_solid};
use super::player::tile_size;
use super::simulation::Simulation;
use super::state::State;
use super::step::Step;
use crate::game::Outcome;

/// Each is a replay of the rest of the plan.
const MOST_TRIALS: usize = 400;

/// Leaves out whatever the win does not need: detours, throws, waits and corners.
pub(super) fn simplify<R: Rules>(
    simulation: &Simulation<'_, R>,
    start: &State<R>,
    steps: &mut Vec<Step<R::Action>>,
    go_on: &mut dyn FnMut() -> bool,
) {
    let (mut trials, mut scratch) = (0, start.clone());
    for candidates in [with_one_wait, without_a_detour, with_one_wait, without_a_corner] {
        let (mut state, mut index) = (start.clone(), 0);
        while index < steps.len() && trials < MOST_TRIALS && go_on() {
            scratch.clone_from(&state);
            let shorter =
                candidates(simulation, &mut scratch, &steps[index..]).into_iter().find(|rest| {
                    trials += 1;
                    scratch.clone_from(&state);
                    simulation.wins(&mut scratch, rest)
                });
            if let Some(rest) = shorter {
                steps.splice(index.., rest);
            } else {
                simulation.play(&mut state, &steps[index], &mut |_| {});
                index += 1;
            }
            if state.status.outcome == Outcome::Won {
                steps.truncate(index);
            }
        }
    }
}

/// Plans with fewer steps, in which he waits or goes straight on instead of coming back to this tile.
fn without_a_detour<R: Rules>(
    simulation: &Simulation<'_, R>,
    state: &mut State<R>,
    steps: &[Step<R::Action>],
) -> Vec<Vec<Step<R::Action>>> {
    /// Longer detours are seldom needless.
    const MOST_STEPS: usize = 24;
    let (first, mut plans) = (state.status, Vec::new());
    let place = |body: Body| simulation.map.index_at(simulation.world(), body.point());
    for (step, taken) in steps.iter().zip(1..).take(MOST_STEPS) {
        simulation.play(state, step, &mut |_| {});
        let (now, rest) = (state.status, &steps[taken..]);
        if (now.keys, now.goals) != (first.keys, first.goals) {
            break;
        }
        let is_back = place(now.player) == place(first.player);
        let is_a_wait = taken == 1 && matches!(step, Step::Wait(_));
        if is_back && !is_a_wait {
            let wait = Step::Wait(simulation.seconds_in(now.ticks - first.ticks));
            plans.push([&[wait], rest].concat());
        }
        plans.extend(is_back.then(|| rest.to_vec()));
    }
    plans.reverse();
    plans
}

/// The plan in which he runs straight to the second of two points.
fn without_a_corner<R: Rules>(
    simulation: &Simulation<'_, R>,
    state: &mut State<R>,
    steps: &[Step<R::Action>],
) -> Vec<Vec<Step<R::Action>>> {
    let (world, player) = (state.rules.world(), state.status.player);
    let [Step::GoTo(_), Step::GoTo(goal), ..] = steps else { return Vec::new() };
    let (way, quarter) = (*goal - player.position, world.cell_size() / 4.0);
    let parts = (way.length() / quarter) as u32 + 1;
    let mut points = (0..=parts).map(|part| player.position + way * (part as f32 / parts as f32));
    let radius = simulation.playtest.player.radius * tile_size(world);
    let is_clear = world.floor(player.floor).is_ok_and(|floor| {
        let is_solid = |cell| is_solid(floor, cell);
        !points.any(|point| cells_near(world, point, 0.7 * radius).any(is_solid))
    });
    Vec::from_iter(is_clear.then(|| steps[1..].to_vec()))
}

/// The plan in which the waits at its start are one.
fn with_one_wait<R: Rules>(
    _: &Simulation<'_, R>,
    _: &mut State<R>,
    steps: &[Step<R::Action>],
) -> Vec<Vec<Step<R::Action>>> {
    let waits = steps.iter().map_while(|it| if let Step::Wait(it) = it { Some(*it) } else { None });
    let count = waits.clone().count();
    Vec::from_iter((count > 1).then(|| [&[Step::Wait(waits.sum())], &steps[count..]].concat()))
}
