//! What `playtest` asserts of a level, for CI.

use std::path::PathBuf;

use watchkeep_games::sentry::{Game, Trick};
use watchkeep_levels::Location;
use watchkeep_solver::{Findings, Limit};

use super::{cell_of, record};
use crate::cli::PlaytestArgs;
use crate::commands::solve::advice;
use crate::failure::Failure;
use crate::output::{counted, numbers};

pub struct Assertion {
    /// The flag that asked for it.
    pub flag: String,
    /// `None` if the search was cut short, or ran into something that is not modelled.
    pub holds: Option<bool>,
    pub text: String,
    /// Of the win that breaks it, if there is one and `--record` was given.
    pub recording: Option<PathBuf>,
}

/// A slip in a cell's numbers would otherwise give an assertion that always holds.
pub fn check_cells(args: &PlaytestArgs, game: &Game) -> Result<(), Failure> {
    for &at in &args.not_without {
        let cause = match game.level().floors().get(at.floor).map(|floor| floor.grid()) {
            None => "the level has no such floor",
            Some(grid) if !grid.contains(at.cell) => "it is outside the level",
            Some(grid) if grid.is_wall(at.cell) => "it is a wall",
            _ if [game.location(), game.gem()].contains(&at) => "every win begins or ends there",
            _ => continue,
        };
        return Err(Failure::Message(format!("--not-without {at}: {cause}")));
    }
    Ok(())
}

pub fn test(
    args: &PlaytestArgs,
    findings: &Findings<Trick>,
    play_without: &dyn Fn(Location) -> Result<Findings<Trick>, Failure>,
) -> Result<Vec<Assertion>, Failure> {
    let (mut assertions, easiest) = (Vec::new(), findings.wins.first());
    let can_fail = easiest.is_some() && !is_cut_short(findings);
    let judge = |holds: bool| (holds || can_fail).then_some(holds);
    if let Some(least) = args.min_routes {
        let found = findings.wins.len();
        assertions.push(Assertion {
            flag: format!("--min-routes {least}"),
            holds: judge(found >= least),
            text: format!("it found {}", counted(found, "route")),
            recording: None,
        });
    }
    if let Some(least) = args.min_slack {
        let holds = judge(easiest.is_some_and(|win| win.slack >= least));
        let slack = easiest.map(|win| format!("the easiest route has {} s of slack", win.slack));
        assertions.push(Assertion {
            flag: format!("--min-slack {least}"),
            holds,
            text: slack.unwrap_or("it found no win".into()),
            recording: args.record.clone().filter(|_| holds == Some(false)),
        });
    }
    for &at in &args.not_without {
        let numbers = Vec::from_iter(numbers(at).iter().map(i32::to_string));
        let known = findings.wins.iter().find(|win| win.path.iter().all(|&it| cell_of(it) != at));
        let searched = if known.is_none() { Some(play_without(at)?) } else { None };
        let win = known.or(searched.as_ref().and_then(|it| it.wins.first()));
        let (holds, text) = match (win, &searched) {
            (Some(win), _) => {
                (Some(false), format!("it can be won without {at}, in {:.1} s", win.seconds))
            }
            (_, Some(it)) if it.limit == Some(Limit::NoPath) => {
                (Some(true), format!("no path leads to the gem without {at}"))
            }
            (_, Some(it)) if is_cut_short(it) => (
                None,
                format!(
                    "no win was found without {at}. {}",
                    advice(it.limit).trim_end_matches('.')
                ),
            ),
            _ => (Some(true), format!("no win was found without {at}, which is no proof")),
        };
        let recording =
            win.map(|win| record(args, &format!("-without-{}", numbers.join("-")), win));
        let (flag, recording) =
            (format!("--not-without {}", numbers.join(",")), recording.transpose()?);
        assertions.push(Assertion { flag, holds, text, recording: recording.flatten() });
    }
    Ok(assertions)
}

fn is_cut_short(findings: &Findings<Trick>) -> bool {
    matches!(findings.limit, Some(Limit::Cancelled | Limit::Memory | Limit::Model))
}
