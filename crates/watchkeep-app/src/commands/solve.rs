//! `watchkeep solve`.

use std::io::Write;
use std::process::ExitCode;

use serde_json::{Value, json};
use watchkeep_games::sentry::spell;
use watchkeep_games::solver::{self, Answer, Question, Verdict, Watch};
use watchkeep_solver::Limit;

use super::host;
use crate::cli::SolveArgs;
use crate::failure::{Failure, NO, UNDECIDED};
use crate::output::{self};
use crate::source::Need;
use crate::words::counted;
use crate::{interrupt, verdicts};

/// Runs searches under a progress bar. After Ctrl-C each ends at once with what it has.
pub fn watched<T>(budget: Question, work: impl FnOnce(Watch<'_>) -> T) -> T {
    interrupt::catch();
    let bar = output::progress_bar(budget.max_states as u64, "States");
    work(&mut |states| {
        bar.set_position(states as u64);
        !interrupt::has_come()
    })
}

pub fn to_json(answer: &Answer) -> Value {
    let (moves, is_possible) = (answer.moves(), answer.verdict != Verdict::Unsolvable);
    json!({
        "status": answer.status(),
        "moves": moves.map(spell),
        "turns": moves.map(<[_]>::len),
        "shortest": moves.map(|_| answer.is_shortest()),
        "at_least": is_possible.then_some(answer.at_least),
        "states": answer.states,
    })
}

pub fn run(args: &SolveArgs) -> Result<ExitCode, Failure> {
    let game = args.host.game(&args.import.source(&args.level)?.open_aloud(Need::Playable)?)?;
    let missing = game.missing();
    host::warn(&missing);
    let question = Question {
        ghost: args.ghost,
        max_turns: args.max_turns,
        ..args.budget.question(Question::USUAL_STATES)
    };
    let answer = watched(question, |watch| solver::solve(&game, question, watch));
    if args.common.json {
        let mut json = to_json(&answer);
        json["missing"] = host::to_json(&missing);
        output::print_json(&json)?;
    } else {
        let mut out = output::stdout();
        writeln!(
            out,
            "{}\n{} stored.",
            describe(&answer, question),
            counted(answer.states, "state")
        )?;
        out.flush()?;
    }
    Ok(match answer.verdict {
        Verdict::Solved(_) => ExitCode::SUCCESS,
        Verdict::Unsolvable => NO.into(),
        Verdict::Unknown => UNDECIDED.into(),
    })
}

/// What a user can do about a question that was left open.
pub fn advice(limit: Option<Limit>) -> &'static str {
    match limit {
        Some(Limit::Cancelled) => "It was interrupted.",
        Some(Limit::Memory) => "A larger --max-memory may settle it.",
        Some(Limit::UnknownOutcome) => "It may depend on a task or a signal that is not modelled.",
        Some(Limit::NoOtherRoute) => "No other way differs enough.",
        Some(Limit::NotDeterministic) => "A win failed when it was replayed.",
        Some(Limit::NoPath) => "No path that is wide enough leads to the gem.",
        Some(Limit::OutOfMoves) => {
            "It tried every move that it knows, which are fewer than a person's."
        }
        _ => "A larger --max-states may settle it.",
    }
}

fn describe(answer: &Answer, question: Question) -> String {
    let win = if question.ghost { "unseen win" } else { "win" };
    let why_it_ended = advice(answer.limit);
    match answer.moves().zip(verdicts::length(answer)) {
        Some((moves, length)) if answer.is_shortest() => {
            format!("Solved: the shortest {win} takes {length}.\n{}", spell(moves))
        }
        Some((moves, length)) => {
            format!("Solved: the shortest {win} takes {length}. {why_it_ended}\n{}", spell(moves))
        }
        None if answer.verdict == Verdict::Unsolvable => {
            let within = question
                .max_turns
                .map(|turns| format!(" within {}", counted(turns, "turn")))
                .unwrap_or_default();
            format!("Unsolvable: there is no {win}{within}.")
        }
        None => format!(
            "Unknown: no {win} was found, and none takes fewer than {}. {why_it_ended}",
            counted(answer.at_least, "turn")
        ),
    }
}
