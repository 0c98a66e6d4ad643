//! Makes a plan that a search has stumbled on into one that a person might follow.

use super::Rules;
use super::body::{Body, cells_near, is_solid};
use super::player::tile_size;
use super::simulation::Simulation;
use super::state::State;
use super::step::Step;
use crate::game::Outcome;

/// Each is a replay of the rest of the plan.
pub(super) const MOST_TRIALS: usize = 400;

/// Leaves out whatever the win does not need: detours, throws, waits and corners. After `most_trials`
/// it only joins waits, which takes one trial for each row of them.
pub(super) fn simplify<R: Rules>(
    simulation: &Simulation<'_, R>,
    start: &State<R>,
    steps: &mut Vec<Step<R::Action>>,
    most_trials: usize,
    keep_going: &mut dyn FnMut() -> bool,
) {
    let (mut trials, mut scratch) = (0, start.clone());
    let passes = [with_one_wait, without_a_detour, with_one_wait, without_a_corner];
    let limits = [usize::MAX, most_trials, usize::MAX, most_trials];
    for (candidates, limit) in passes.into_iter().zip(limits) {
        let (mut state, mut index) = (start.clone(), 0);
        while index < steps.len() && trials < limit && keep_going() {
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

/// The plan in which the waits at its start are one, of as many ticks.
fn with_one_wait<R: Rules>(
    simulation: &Simulation<'_, R>,
    _: &mut State<R>,
    steps: &[Step<R::Action>],
) -> Vec<Vec<Step<R::Action>>> {
    let waits = steps.iter().map_while(|it| if let Step::Wait(it) = it { Some(*it) } else { None });
    let count = waits.clone().count();
    let seconds = simulation.seconds_in(waits.map(|it| simulation.ticks_in(it)).sum());
    Vec::from_iter((count > 1).then(|| [&[Step::Wait(seconds)], &steps[count..]].concat()))
}

#[cfg(test)]
mod tests {
    use watchkeep::{Error, Grid, Vec2, World, WorldDef};

    use super::*;
    use crate::{Player, Playtest};

    #[derive(Clone)]
    struct Harmless(World);

    impl Rules for Harmless {
        type Action = ();

        fn world(&self) -> &World {
            &self.0
        }

        fn world_mut(&mut self) -> &mut World {
            &mut self.0
        }

        fn after_tick(&mut self, _: &Body) -> Result<Outcome, Error> {
            Ok(Outcome::Playing)
        }
    }

    #[test]
    fn waits_in_a_row_become_one_of_as_many_ticks_even_with_no_trials_left() {
        let def = WorldDef::new(Grid::new(5, 1).unwrap()).with_tick_seconds(0.03);
        let (mut world, goal) = (World::new(def).unwrap(), Vec2::new(4.5, 0.5));
        let player = Player::new(world.add_target(Vec2::new(0.5, 0.5)).unwrap());
        let playtest = Playtest::new(Harmless(world), player, goal);
        let simulation = Simulation::new(&playtest);
        // Each is rounded to 13 ticks, and their 1.2 seconds would be 40.
        let mut steps = vec![Step::Wait(0.4), Step::Wait(0.4), Step::Wait(0.4), Step::GoTo(goal)];
        simplify(&simulation, &simulation.start(false).unwrap(), &mut steps, 0, &mut || true);
        assert_eq!(steps, [Step::Wait(simulation.seconds_in(39)), Step::GoTo(goal)]);
    }
}
