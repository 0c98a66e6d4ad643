//! The playtester on generated levels that can be won unseen in turns, against two simple players.

mod baselines;
mod levels;

use std::error::Error;
use std::time::Instant;

use rayon::prelude::*;
use watchkeep::RayonThreads;
use watchkeep_games::sentry::{Game, Host, PlaytestSettings, behavior_of};
use watchkeep_games::solver::playtest::{LevelTest, usual_states};
use watchkeep_games::solver::{Question, Verdict, find_a_win, walk_straight};
use watchkeep_levels::{Level, LevelFile};
use watchkeep_solver::PlaytestError;

const LEVELS_A_ROUND: usize = 40;
const QUESTION: Question = Question { max_states: 30_000, ..Question::GHOST };
const USUAL: PlaytestSettings = PlaytestSettings { ghost: true, ..PlaytestSettings::USUAL };
const LEAST_WON: f64 = 0.9;
/// What each player may simulate on a level, when they are compared. It is 83 minutes of play.
const TICKS_EACH: u64 = 300_000;

pub fn run(rounds: u32, first_seed: u64) -> Result<(), Box<dyn Error>> {
    let levels = winnable_levels(first_seed, rounds as usize * LEVELS_A_ROUND);
    println!(
        "\nUnseen wins on {} levels, on {} threads",
        levels.len(),
        rayon::current_num_threads()
    );
    let (mut seconds, mut slacks, mut untouched) = (Vec::new(), Vec::new(), 0);
    for level in &levels {
        let began = Instant::now();
        let test = test_of(level, USUAL);
        let findings = test.find_routes(1, &RayonThreads, &mut |_| true)?;
        seconds.push(began.elapsed().as_secs_f32());
        slacks.extend(findings.wins.first().map(|win| win.slack));
        for win in &findings.wins {
            untouched += usize::from(!test.touches_sentry(win)?);
        }
    }
    [&mut seconds, &mut slacks].into_iter().for_each(|all| all.sort_by(f32::total_cmp));
    let percentile = |all: &[f32], percent: usize| all.get(all.len() * percent / 100).copied();
    let [median, slow] = [50, 90].map(|percent| percentile(&seconds, percent).unwrap_or_default());
    println!(
        "  `playtest --ghost` wins {}, and {untouched} of those without touching a guard.",
        slacks.len()
    );
    println!(
        "  A level takes {median:.1} s at the median, and {slow:.1} s at the 90th percentile."
    );
    println!("  The median win has {} s of slack.", percentile(&slacks, 50).unwrap_or_default());
    let gain = speed_on_threads(&levels[..LEVELS_A_ROUND])?;
    println!("  The first {LEVELS_A_ROUND} levels go {gain:.2}× as fast as on one thread.");

    println!("  Wins within {TICKS_EACH} simulated ticks:");
    let count = |wins: &(dyn Fn(&LevelTest) -> Result<bool, PlaytestError> + Sync), settings| {
        let wins = levels.par_iter().with_max_len(1).map(|level| wins(&test_of(level, settings)));
        wins.map(|wins| wins.map(usize::from)).sum::<Result<usize, _>>()
    };
    println!("    The playtester: {}", count(&wins_within_the_ticks, USUAL)?);
    let policies: [(_, baselines::Policy); 2] =
        [("Avoiding cones", baselines::avoiding_cones), ("Random moves", baselines::at_random)];
    for (name, policy) in policies {
        let wins = |test: &LevelTest| Ok(baselines::wins(test.playtest(), policy, TICKS_EACH));
        println!("    {name}: {}", count(&wins, USUAL)?);
    }
    let heavy = PlaytestSettings { acceleration: 20.0, forbids_touch: true, ..USUAL };
    println!(
        "    The playtester with --acceleration 20 --no-touch: {}",
        count(&wins_within_the_ticks, heavy)?
    );

    if (slacks.len() as f64) < LEAST_WON * levels.len() as f64 {
        return Err(format!("the playtester wins less than {LEAST_WON} of the levels").into());
    }
    Ok(())
}

/// The time on one thread over that on all of them, by the wall clock.
fn speed_on_threads(levels: &[Level]) -> Result<f64, Box<dyn Error>> {
    let seconds = |level| {
        let began = Instant::now();
        let found = test_of(level, USUAL).find_routes(1, &RayonThreads, &mut |_| true);
        found.map(|_| began.elapsed().as_secs_f64())
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut on_one, mut on_all) = (0.0, 0.0);
    for level in levels {
        on_one += one_thread.install(|| seconds(level))?;
        on_all += seconds(level)?;
    }
    Ok(on_one / on_all)
}

fn test_of(level: &Level, settings: PlaytestSettings) -> LevelTest {
    let (behavior, max_states) = (behavior_of(level), usual_states(level));
    LevelTest::new(level, &behavior, &Host::default(), settings, max_states, QUESTION.max_bytes)
        .expect("the level has been won in turns")
}

/// Every tick counts, those that bring back a state too.
fn wins_within_the_ticks(test: &LevelTest) -> Result<bool, PlaytestError> {
    Ok(!test.playtest().run_for(TICKS_EACH)?.wins.is_empty())
}

/// Levels that the turn-based solver wins unseen, and that a straight walk does not.
fn winnable_levels(first_seed: u64, count: usize) -> Vec<Level> {
    let level = |seed| {
        let level = LevelFile::parse(levels::guard_level(seed)?.as_bytes()).ok()?.into_level();
        let game = Game::new(level.clone(), &behavior_of(&level)).ok()?;
        let is_fit = walk_straight(&game, QUESTION, &mut |_| true).verdict == Verdict::Unsolvable
            && find_a_win(&game, QUESTION, &mut |_| true).moves().is_some();
        is_fit.then_some(level)
    };
    let batch =
        |first: u64| Vec::from_par_iter((first..first + 16).into_par_iter().filter_map(level));
    (first_seed..).step_by(16).flat_map(batch).take(count).collect()
}
