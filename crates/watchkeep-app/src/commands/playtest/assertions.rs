//! What `playtest` asserts of a level, for CI.

use std::path::PathBuf;

use watchkeep_games::sentry::{Game, ThiefAction};
use watchkeep_levels::Location;
use watchkeep_solver::{Findings, Limit, Win};

use super::{cell_of, record};
use crate::cli::PlaytestArgs;
use crate::commands::solve::advice;
use crate::failure::Failure;
use crate::output::numbers;
use crate::words::counted;

pub struct Assertion {
    /// The flag that asked for it.
    pub flag: String,
    /// `None` if the search was cut short, or ran into something that is not modelled.
    pub holds: Option<bool>,
    /// Whether that is certain, and not only what a search came to.
    pub is_proven: bool,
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

type TouchesSentry<'a> = &'a dyn Fn(&Win<ThiefAction>) -> Result<bool, Failure>;
type PlayWithout<'a> = &'a dyn Fn(Location) -> Result<Findings<ThiefAction>, Failure>;

pub fn test(
    args: &PlaytestArgs,
    findings: &Findings<ThiefAction>,
    touches_sentry: TouchesSentry<'_>,
    play_without: PlayWithout<'_>,
) -> Result<Vec<Assertion>, Failure> {
    let easiest = findings.wins.first();
    // A search can show that there is enough of something, and only suggest that there is not.
    let at_least = |flag, is_enough: bool, can_fail: bool, text| {
        let can_fail = can_fail && easiest.is_some() && doubt(findings).is_none();
        let holds = (is_enough || can_fail).then_some(is_enough);
        let recording = args.record.clone().filter(|_| holds == Some(false));
        Assertion { flag, holds, is_proven: is_enough, text, recording }
    };
    let routes = args.min_routes.map(|least| {
        let (found, has_ended) = (findings.wins.len(), findings.limit != Some(Limit::States));
        let text = format!("it found {}", counted(found, "route"));
        at_least(format!("--min-routes {least}"), found >= least, has_ended, text)
    });
    let slack = args.min_slack.map(|least| {
        let text =
            easiest.map(|win| format!("the easiest route found has {} s of slack", win.slack));
        let is_enough = easiest.is_some_and(|win| win.slack >= least);
        at_least(
            format!("--min-slack {least}"),
            is_enough,
            true,
            text.unwrap_or("it found no win".into()),
        )
    });
    let without = args
        .not_without
        .iter()
        .map(|&at| not_without(args, findings, at, touches_sentry, play_without));
    routes.into_iter().chain(slack).map(Ok).chain(without).collect()
}

fn not_without(
    args: &PlaytestArgs,
    findings: &Findings<ThiefAction>,
    at: Location,
    touches_sentry: TouchesSentry<'_>,
    play_without: PlayWithout<'_>,
) -> Result<Assertion, Failure> {
    let numbers = Vec::from_iter(numbers(at).iter().map(i32::to_string));
    let flag = format!("--not-without {}", numbers.join(","));
    let broken_by = |win: &Win<ThiefAction>| {
        let how = if touches_sentry(win)? { ", by walking through a sentry" } else { "" };
        let text = format!("it can be won without {at}, in {:.1} s{how}", win.seconds);
        let recording = record(args, &format!("-without-{}", numbers.join("-")), win)?;
        Ok(Assertion { flag: flag.clone(), holds: Some(false), is_proven: true, text, recording })
    };
    if let Some(win) = findings.wins.iter().find(|win| win.path.iter().all(|&it| cell_of(it) != at))
    {
        return broken_by(win);
    }
    let searched = play_without(at)?;
    if let Some(win) = searched.wins.first() {
        return broken_by(win);
    }
    // A wider body may fit through a gap without fitting round the centre of any cell.
    let is_proven = searched.limit == Some(Limit::NoPath) && args.radius <= 0.5;
    let (holds, text) = match doubt(&searched) {
        _ if is_proven => (Some(true), format!("no path leads to the gem without {at}")),
        Some(doubt) => {
            (None, format!("no win was found without {at}. {}", doubt.trim_end_matches('.')))
        }
        None if findings.wins.is_empty() => {
            (None, format!("no win was found, with {at} or without"))
        }
        None => (Some(true), format!("no win was found without {at}, which is no proof")),
    };
    Ok(Assertion { flag, holds, is_proven, text, recording: None })
}

/// Why nothing follows from what the search did not find, if that is so.
fn doubt(findings: &Findings<ThiefAction>) -> Option<&'static str> {
    match findings.limit {
        limit @ Some(Limit::Cancelled | Limit::Memory | Limit::NotDeterministic) => {
            Some(advice(limit))
        }
        _ => (!findings.missing.is_empty()).then(|| advice(Some(Limit::UnknownOutcome))),
    }
}
