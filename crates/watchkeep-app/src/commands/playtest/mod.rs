//! `watchkeep playtest`.

mod assertions;
mod json;
mod text;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use watchkeep::RayonThreads;
use watchkeep_games::sentry::{PlaytestSettings, ThiefAction, location};
use watchkeep_games::solver::Question;
use watchkeep_games::solver::playtest::{LevelTest, usual_states};
use watchkeep_games::solver::report::heat_map;
use watchkeep_levels::Location;
use watchkeep_solver::{Findings, FloorPoint, Win};

use super::host;
use super::solve::watched;
use crate::cli::PlaytestArgs;
use crate::failure::{Failure, NO, UNDECIDED};
use crate::source::Need;
use crate::{destination, output, window};
use assertions::Assertion;

struct Report {
    findings: Findings<ThiefAction>,
    /// For each win, whether he touches a sentry in it.
    touches: Vec<bool>,
    /// Where each win's recording was written, if anywhere.
    recordings: Vec<Option<PathBuf>>,
    assertions: Vec<Assertion>,
}

pub fn run(args: &PlaytestArgs) -> Result<ExitCode, Failure> {
    let inputs = Vec::from_iter([&*args.level].into_iter().chain(args.host.behavior.as_deref()));
    args.record
        .iter()
        .chain(&args.png)
        .try_for_each(|it| destination::require_a_place_for(it, &inputs))?;
    let opened = args.import.source(&args.level)?.open_aloud(Need::Playable)?;
    let game = args.host.game(&opened)?;
    assertions::check_cells(args, &game)?;
    host::warn(&game.missing());

    let &PlaytestArgs { ghost, no_touch, speed, acceleration, radius, noise, .. } = args;
    let budget = args.budget.question(usual_states(&opened.level));
    let settings =
        PlaytestSettings { ghost, forbids_touch: no_touch, speed, acceleration, radius, noise };
    let Question { max_states, max_bytes, .. } = budget;
    let test = LevelTest::new(
        game.level(),
        &game.behavior(),
        &args.host.host(),
        settings,
        max_states,
        max_bytes,
    )
    .map_err(Failure::message)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build();
    let pool = pool.map_err(|cause| Failure::Message(format!("--threads: {cause}")))?;

    let routes = args.routes.max(args.min_routes).unwrap_or(1);
    let find = || watched(budget, |watch| test.find_routes(routes, &RayonThreads, watch));
    let findings = pool.install(find).map_err(Failure::message)?;
    let touches_sentry =
        |win: &Win<ThiefAction>| test.touches_sentry(win).map_err(Failure::message);
    let record = |(index, win): (usize, &Win<ThiefAction>)| {
        record(args, &if index == 0 { String::new() } else { format!("-route-{}", index + 1) }, win)
    };
    let report = Report {
        recordings: findings.wins.iter().enumerate().map(record).collect::<Result<_, _>>()?,
        assertions: assertions::test(args, &findings, &touches_sentry, &|at| {
            let find =
                || watched(budget, |watch| test.find_a_win_without(at, &RayonThreads, watch));
            pool.install(find).map_err(Failure::message)
        })?,
        touches: findings.wins.iter().map(touches_sentry).collect::<Result<_, _>>()?,
        findings,
    };
    if let Some(path) = &args.png {
        let sentences = text::sentences(&report, args, game.level());
        let chart =
            window::routes_chart(game.level(), &heat_map(&game), &report.findings, &sentences);
        destination::write(path, chart)?;
    }
    if args.common.json {
        output::print_json(&json::of(&report))?;
    } else {
        text::print(&report, args, &game)?;
    }
    let any_is = |holds| report.assertions.iter().any(|it| it.holds == holds);
    Ok(if any_is(Some(false)) {
        NO.into()
    } else if any_is(None) || report.findings.wins.is_empty() {
        UNDECIDED.into()
    } else {
        ExitCode::SUCCESS
    })
}

/// Writes the win to the file of `--record`, if there is one, with that suffix before its extension.
fn record(
    args: &PlaytestArgs,
    suffix: &str,
    win: &Win<ThiefAction>,
) -> Result<Option<PathBuf>, Failure> {
    let write = |path: &Path| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(suffix);
        let path =
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
        destination::write(&path, win.recording.save(&[])).map(|()| path)
    };
    args.record.as_deref().map(write).transpose()
}

/// A level's cells are one unit wide.
fn cell_of(FloorPoint { floor, position }: FloorPoint) -> Location {
    location(floor, watchkeep::Cell::new(position.x as i32, position.y as i32))
}
