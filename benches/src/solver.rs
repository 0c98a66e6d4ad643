//! The solver's ghost question on a file of mazes, against a plain breadth-first search's speed.

use std::collections::{HashSet, VecDeque};
use std::error::Error;
use std::path::Path;

use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Game, Outcome, behavior_of, parse_moves};
use watchkeep_games::solver::{Answer, Question, Verdict, solve};
use watchkeep_levels::{Level, LevelFile};

use crate::timing::Samples;

const QUESTION: Question = Question { max_states: 300_000, ..Question::GHOST };
const MAZES_A_ROUND: usize = 100;
const LEAST_DECIDED: f64 = 0.99;
const PLAIN_STATES: usize = 2000;

/// `folder` is that of Moving AI's maps.
pub fn run(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(folder.join("../mazes.txt"))?;
    let (mut ours, mut plain, mut plain_states) = (Samples::default(), Samples::default(), 0);
    let mut answers = Vec::new();
    for maze in text
        .split("\n\n")
        .filter(|maze| !maze.trim().is_empty())
        .take(rounds as usize * MAZES_A_ROUND)
    {
        let game = game_of(LevelFile::parse(maze.as_bytes())?.into_level())?;
        let answer = ours.time(|| solve(&game, QUESTION, &mut |_| true));
        plain_states += plain.time(|| keep_whole_games(&game));
        answers.push(answer);
    }

    let count =
        |is_it: &dyn Fn(&Answer) -> bool| answers.iter().filter(|answer| is_it(answer)).count();
    let (unknown, unsolvable) = (
        count(&|answer| answer.verdict == Verdict::Unknown),
        count(&|answer| answer.verdict == Verdict::Unsolvable),
    );
    let (shortest, states) = (
        count(&|answer| answer.is_shortest()),
        answers.iter().map(|answer| answer.states).sum::<usize>(),
    );
    println!(
        "\nThe ghost question on {} mazes, within {} states each",
        answers.len(),
        QUESTION.max_states
    );
    println!(
        "  {shortest} shortest wins, {} longer, {unsolvable} unsolvable, {unknown} unknown.",
        answers.len() - shortest - unsolvable - unknown
    );
    println!(
        "  A maze takes {:.1} ms at the median, and {:.0} ms at the 90th percentile.",
        ours.percentile_millis(50),
        ours.percentile_millis(90)
    );
    let rate = |states: usize, samples: &Samples| {
        states as f64 / answers.len() as f64 / samples.mean_millis() * 1000.0
    };
    println!(
        "  {:.0} states a second, against {:.0} for a search that keeps whole games.",
        rate(states, &ours),
        rate(plain_states, &plain)
    );

    for level in LEVELS.iter().filter(|level| ["keep", "hunt"].contains(&level.name)) {
        let (game, mut time) = (game_of(level.level())?, Samples::default());
        let states = time.time(|| solve(&game, QUESTION, &mut |_| true)).states;
        println!(
            "  On {}: {:.0} states a second.",
            level.name,
            states as f64 / time.mean_millis() * 1000.0
        );
    }
    if (unknown as f64) > (1.0 - LEAST_DECIDED) * answers.len() as f64 {
        return Err(format!("the solver decides less than {LEAST_DECIDED} of the mazes").into());
    }
    Ok(())
}

fn game_of(level: Level) -> Result<Game, Box<dyn Error>> {
    let behavior = behavior_of(&level);
    Ok(Game::new(level, &behavior)?)
}

/// The obvious search, with a queue of clones. Gives how many states it stored.
fn keep_whole_games(game: &Game) -> usize {
    let (mut queue, mut seen, moves) = (
        VecDeque::from([game.clone()]),
        HashSet::from([game.situation()]),
        parse_moves("URDL.").unwrap_or_default(),
    );
    while let Some(game) = queue.pop_front().filter(|_| seen.len() < PLAIN_STATES) {
        for &action in &moves {
            let mut child = game.clone();
            child.play(action);
            if child.outcome() == Outcome::Playing
                && !child.is_alarmed()
                && seen.insert(child.situation())
            {
                queue.push_back(child);
            }
        }
    }
    seen.len()
}
