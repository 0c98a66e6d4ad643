//! `watchkeep why`.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::Style;
use serde_json::json;
use watchkeep::{Cause, Explanation, FailedRule, Glance, NetReading, NetValue, Verdict};
use watchkeep_games::sentry::location;

use super::replay::{chosen_agent, go_to};
use crate::cli::WhyArgs;
use crate::failure::Failure;
use crate::output::{self, note, numbers, printable};
use crate::recording::profile::Profile;
use crate::recording::why_not::WhyNot;
use crate::source::Source;

pub fn explain(args: &WhyArgs) -> Result<ExitCode, Failure> {
    let mut inspection = Source::file(&args.file, "")?.recording_up_to(args.tick)?;
    go_to("--tick", args.tick, &mut inspection)?;
    let (id, replay) = (chosen_agent(&args.agent, &inspection)?, inspection.replay());
    if let Some(tick) = replay.diverged_at().filter(|&tick| tick <= args.tick) {
        note(format_args!(
            "warning: from tick {tick} on, the replay differs from what was recorded"
        ));
    }
    let why = replay.why(id).map_err(Failure::message)?;
    let agent = replay.world().agent(id).map_err(Failure::message)?;
    let profile = Profile::new(agent, replay);
    let why_not = args.not.as_ref().map(|state| WhyNot::new(replay, agent, state));
    let why_not = why_not.transpose().map_err(|cause| {
        let states = Vec::from_iter(agent.behavior().states()).join(", ");
        Failure::Message(format!("--not: {cause}; it has {states}"))
    })?;
    if args.common.json {
        print_json(agent.state(), &profile, &why, why_not)?;
    } else {
        print_for_people(&profile, &why, why_not)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_json(
    state: &str,
    profile: &Profile<'_>,
    why: &Explanation,
    why_not: Option<WhyNot>,
) -> io::Result<()> {
    let cause = |Cause { tick, kind, agent, at, floor, text, .. }: &Cause| {
        let (kind, at) = (kind.name(), numbers(location(*floor, *at)));
        json!({ "tick": tick, "kind": kind, "agent": agent.number(), "at": at, "text": text })
    };
    let glance = |Glance { at, floor, verdict, text, .. }: &Glance| {
        let place = |cell| numbers(location(*floor, cell));
        let blocked_by =
            if let Verdict::Blocked(cell) = *verdict { Some(place(cell)) } else { None };
        json!({ "at": place(*at), "verdict": verdict.name(), "blocked_by": blocked_by, "text": text })
    };
    let values = |values: &[NetValue]| {
        Vec::from_iter(values.iter().map(|it| json!({ "name": it.name, "value": it.value })))
    };
    let net = |net: &NetReading| json!({ "name": net.name, "inputs": values(&net.inputs), "outputs": values(&net.outputs) });
    let mut report = json!({
        "state": state,
        "profile": profile,
        "summary": why.summary,
        "causes": why.causes.iter().map(cause).collect::<Vec<_>>(),
        "rules": why.rules.iter().map(|rule| json!({ "line": rule.line, "text": rule.text })).collect::<Vec<_>>(),
        "sight": why.glances.iter().map(glance).collect::<Vec<_>>(),
        "sight_of_agents": Vec::from_iter(why.glances_at_agents.iter().map(|text| json!({ "text": text }))),
        "nets": why.nets.iter().map(net).collect::<Vec<_>>(),
        "memories": why.memories,
        "timers": why.timers,
    });
    if let Some(WhyNot { rules, .. }) = why_not {
        let rule =
            |it: &FailedRule| json!({ "line": it.line, "text": it.text, "active": it.is_active });
        report["why_not"] = rules.iter().map(rule).collect();
    }
    output::print_json(&report)
}

fn print_for_people(
    profile: &Profile<'_>,
    why: &Explanation,
    why_not: Option<WhyNot>,
) -> io::Result<()> {
    let (mut out, bold) = (output::stdout(), Style::new().bold());
    writeln!(out, "{bold}{}{bold:#}", output::wrapped(&why.summary, ["", ""]))?;
    let causes = why.causes.iter().map(|cause| format!("Tick {}: {}", cause.tick, cause.text));
    let values = |values: &[NetValue]| {
        Vec::from_iter(
            values.iter().map(|it| format!("{} {}", it.name, crate::words::net_value(it))),
        )
        .join(", ")
    };
    let net = |net: &NetReading| {
        format!("\"{}\" took {}, and gave {}.", net.name, values(&net.inputs), values(&net.outputs))
    };
    let question = why_not.as_ref().map(|it| printable(&format!("Why not \"{}\"", it.state)));
    for (title, lines) in [
        (
            question.as_deref().unwrap_or(""),
            why_not.as_ref().map(WhyNot::lines).unwrap_or_default(),
        ),
        ("Agent", profile.lines()),
        ("Causes, the newest first", causes.collect()),
        ("Rules in this tick", why.rules.iter().map(|rule| rule.text.clone()).collect()),
        ("Nets, when they last ran", why.nets.iter().map(net).collect()),
        ("Sight", why.glances.iter().map(|glance| glance.text.clone()).collect()),
        ("Sight of other agents", why.glances_at_agents.clone()),
        ("Memory", why.memories.clone()),
        ("Timers", why.timers.clone()),
    ] {
        if !lines.is_empty() {
            writeln!(out, "\n{bold}{title}{bold:#}")?;
        }
        for line in lines {
            writeln!(out, "{}", output::wrapped(&line, ["  ", "    "]))?;
        }
    }
    out.flush()
}
