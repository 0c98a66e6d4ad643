//! A playtest's findings, for programs.

use std::path::PathBuf;

use serde_json::{Value, json};
use watchkeep::Vec2;
use watchkeep_games::sentry::{ThiefAction, Use};
use watchkeep_solver::{Limit, Step, Win};

use super::{Report, cell_of};
use crate::commands::host;
use crate::output::{numbers, pair};

pub fn of(Report { findings, touches, recordings, assertions }: &Report) -> Value {
    let easiest = findings.wins.first();
    let assertions = assertions.iter().map(|it| {
        json!({ "flag": it.flag, "holds": it.holds, "proven": it.is_proven, "text": it.text, "recording": name(&it.recording) })
    });
    json!({
        "status": if easiest.is_some() { "solved" } else { "unknown" },
        "seconds": easiest.map(|win| rounded(win.seconds)),
        "slack": easiest.map(|win| rounded(win.slack)),
        "touches_sentry": touches.first(),
        "routes": Value::from_iter(findings.wins.iter().zip(recordings).zip(touches).map(route)),
        "must_pass": Value::from_iter(findings.must_pass.iter().map(|&it| numbers(cell_of(it)))),
        "assertions": Value::from_iter(assertions),
        "missing": host::to_json(&findings.missing),
        "states": findings.states,
        "limit": findings.limit.map(limit),
    })
}

fn route(
    ((win, recording), touches_sentry): ((&Win<ThiefAction>, &Option<PathBuf>), &bool),
) -> Value {
    let mut cells = Vec::from_iter(win.path.iter().map(|&point| numbers(cell_of(point))));
    cells.dedup();
    let point = |at: Vec2| [rounded(at.x), rounded(at.y)];
    let step = |(tick, step): &(usize, Step<ThiefAction>)| {
        let mut json = match *step {
            Step::GoTo(to) => json!({ "do": "go", "to": point(to) }),
            Step::Wait(seconds) => json!({ "do": "wait", "seconds": rounded(seconds) }),
            Step::Throw(to) => json!({ "do": "throw", "to": point(to) }),
            Step::Open(door) => json!({ "do": "open", "door": pair(door) }),
            Step::Close(door) => json!({ "do": "close", "door": pair(door) }),
            Step::TakeLink(_) => json!({ "do": "take_link" }),
            Step::Act(ThiefAction::KnockOut(_)) => json!({ "do": "knock_out" }),
            Step::Act(ThiefAction::Use(Use::Hide)) => json!({ "do": "hide" }),
            Step::Act(ThiefAction::Use(Use::ComeOut)) => json!({ "do": "come_out" }),
            Step::Act(ThiefAction::Use(Use::PutOut(_))) => json!({ "do": "put_out" }),
            _ => json!({ "do": "other" }),
        };
        json["tick"] = (tick + 1).into();
        json["from"] = numbers(cell_of(win.path[*tick])).into();
        json
    };
    json!({
        "seconds": rounded(win.seconds),
        "slack": rounded(win.slack),
        "touches_sentry": touches_sentry,
        "steps": Value::from_iter(win.steps.iter().map(step)),
        "cells": cells,
        "recording": name(recording),
    })
}

fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::States => "states",
        Limit::Memory => "memory",
        Limit::Cancelled => "interrupted",
        Limit::UnknownOutcome => "model",
        Limit::OutOfMoves => "out_of_moves",
        Limit::NoPath => "no_path",
        Limit::NoOtherRoute => "no_other_route",
        _ => "other",
    }
}

fn name(path: &Option<PathBuf>) -> Option<String> {
    path.as_ref().map(|path| path.display().to_string())
}

fn rounded(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}
