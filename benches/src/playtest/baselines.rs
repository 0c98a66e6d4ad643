//! Two simple players, which make the playtester's moves and start again whenever they lose.

use watchkeep::{Cell, Random, Vec2, World};
use watchkeep_games::generator::pick;
use watchkeep_games::sentry::{RealTime, ThiefAction};
use watchkeep_solver::{Playtest, Rules, Step};

/// A game that lasts two minutes is given up.
const MOST_TICKS_A_GAME: u64 = 7200;

/// Each move with the distance that is left after it.
type Choices = [(Step<ThiefAction>, u32)];
pub type Policy = fn(&World, &Choices, &mut Random) -> Option<usize>;

/// Whether it wins some game within so many ticks in all.
pub fn wins(playtest: &Playtest<RealTime>, policy: Policy, budget: u64) -> bool {
    let (mut random, mut spent) = (Random::new(0, 0), 0);
    while spent < budget {
        // Those of a game's last move are not counted.
        let mut ticks = 0;
        let won = playtest.play_with(&mut |rules, choices| {
            ticks = rules.world().tick();
            let has_time = ticks < MOST_TICKS_A_GAME && spent + ticks < budget;
            policy(rules.world(), choices, &mut random).filter(|_| has_time)
        });
        if won == Some(true) {
            return true;
        }
        spent += ticks.max(1);
    }
    false
}

pub fn at_random(_: &World, choices: &Choices, random: &mut Random) -> Option<usize> {
    Some(random.range(0..=choices.len() as i32 - 1) as usize)
}

/// It takes the move that ends nearest to the goal, of those that lead through no cell which a guard
/// now sees. It never throws. So that its games differ, one move in six is any that is as safe.
pub fn avoiding_cones(world: &World, choices: &Choices, random: &mut Random) -> Option<usize> {
    let (_, here) = world.targets().next()?;
    let Cell { x, y } = world.cell_at(here);
    let in_sight = |guard: watchkeep::Agent<'_>| {
        guard.cells_in_sight(Cell::new(x - 4, y - 4), Cell::new(x + 4, y + 4))
    };
    let watched = Vec::from_iter(world.agents().flat_map(in_sight).map(|(cell, _)| cell));
    let is_watched = |point: Vec2| watched.contains(&world.cell_at(point));
    let exposure = |step: &Step<ThiefAction>| match *step {
        Step::GoTo(end) => {
            let on_the_way =
                [0.34, 0.67].into_iter().any(|it| is_watched(here + (end - here) * it));
            Some(2 * u8::from(is_watched(end)) + u8::from(on_the_way))
        }
        Step::Wait(_) | Step::Open(_) => Some(3 * u8::from(is_watched(here))),
        _ => None,
    };
    let least = choices.iter().filter_map(|(step, _)| exposure(step)).min();
    let safe = Vec::from_iter((0..choices.len()).filter(|&it| exposure(&choices[it].0) == least));
    if random.range(1..=6) == 1 {
        pick(&safe, random)
    } else {
        safe.into_iter().min_by_key(|&it| choices[it].1)
    }
}
