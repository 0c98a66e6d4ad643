//! `watchkeep scen`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::Serialize;
use watchkeep::{Grid, Mover, Pathfinder};
use watchkeep_levels::{Diagnostic, Scenario, ScenarioRow};

use crate::cli::ScenArgs;
use crate::failure::{Failure, NO};
use crate::output::{self, Cost, printable, progress_bar};
use crate::source::{Need, Source};
use crate::words::counted;

/// Rows are timed in batches, so that neither the clock nor the progress bar is.
const BATCH: usize = 64;
const MAX_LISTED: usize = 10;

#[derive(Serialize)]
struct Report {
    lengths: Vec<Option<Cost>>,
    mismatches: usize,
    skipped: usize,
    prepare_seconds: f64,
    query_seconds: f64,
}

pub fn run(args: &ScenArgs) -> Result<ExitCode, Failure> {
    let source = Source::file(&args.file, "")?;
    let scenario = Scenario::parse(&source.bytes).map_err(|fault| source.failure(fault))?;
    let map = args.map.clone().map_or_else(|| map_beside(&args.file, &scenario), Ok)?;
    let level = Source::level(&map)?.open_aloud(Need::Terrain)?.level;
    let open = open_rows(&scenario, level.grid(), args.skip_blocked)
        .map_err(|fault| source.failure(fault))?;

    let mut report = measure(level.grid().clone(), open.rows()).map_err(Failure::message)?;
    report.skipped = scenario.rows().len() - open.rows().len();
    if args.common.json {
        // A skipped row keeps its place in the list.
        let mut found = open.rows().iter().zip(std::mem::take(&mut report.lengths)).peekable();
        let length = |row: &ScenarioRow| found.next_if(|(open, _)| open.line == row.line)?.1;
        report.lengths = scenario.rows().iter().map(length).collect();
        output::print_json(&report)?;
    } else {
        print_for_people(&map, &open, &report)?;
    }
    Ok(if report.mismatches == 0 { ExitCode::SUCCESS } else { ExitCode::from(NO) })
}

/// The rows to run. If every row is blocked, or another fault remains, the map is the wrong one.
fn open_rows(scenario: &Scenario, grid: &Grid, may_skip: bool) -> Result<Scenario, Diagnostic> {
    let open = scenario.without_blocked_rows(grid);
    match scenario.check(grid) {
        Err(fault) if open.rows().is_empty() || open.check(grid).is_err() => {
            Err(open.check(grid).err().filter(|_| may_skip).unwrap_or(fault))
        }
        Err(mut fault) if !may_skip => {
            let (all, blocked) = (scenario.rows().len(), scenario.rows().len() - open.rows().len());
            fault.message += &format!(
                ". If the map is right, --skip-blocked skips and counts the rows that start or end on water, trees or other walls: {blocked} of {all}"
            );
            Err(fault)
        }
        _ => Ok(open),
    }
}

/// `a.map.scen` and `a.scen` belong to `a.map`; failing that, the rows name the map.
fn map_beside(file: &Path, scenario: &Scenario) -> Result<PathBuf, Failure> {
    let stem = file.with_extension("");
    let is_map = stem.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"));
    let by_name = if is_map { stem } else { stem.with_added_extension("map") };
    let missing = format!("{}: there is no such map; name one with --map", by_name.display());
    let mut candidates = [by_name, file.with_file_name(scenario.map_name())].into_iter();
    candidates.find(|path| path.is_file() && path != file).ok_or(Failure::Message(missing))
}

fn measure(grid: Grid, rows: &[ScenarioRow]) -> Result<Report, watchkeep::Error> {
    let bar = progress_bar(rows.len() as u64, "Preparing");
    let began = Instant::now();
    let mut finder = Pathfinder::new(grid, Mover::EIGHT_WAY);
    let prepare_seconds = began.elapsed().as_secs_f64();

    bar.set_message("Searching");
    let (mut lengths, mut searching) = (Vec::with_capacity(rows.len()), Duration::ZERO);
    for batch in rows.chunks(BATCH) {
        let began = Instant::now();
        for row in batch {
            let result = std::hint::black_box(finder.find(row.start, row.goal)?);
            lengths.push(result.path().map(|path| Cost(path.cost)));
        }
        searching += began.elapsed();
        bar.inc(batch.len() as u64);
    }
    let mismatches = differing(rows, &lengths).count();
    let query_seconds = searching.as_secs_f64();
    Ok(Report { lengths, mismatches, skipped: 0, prepare_seconds, query_seconds })
}

fn differing<'a>(
    rows: &'a [ScenarioRow],
    lengths: &[Option<Cost>],
) -> impl Iterator<Item = (&'a ScenarioRow, Option<Cost>)> {
    rows.iter()
        .zip(lengths.iter().copied())
        .filter(|(row, length)| !row.matches(length.map(|cost| cost.0)))
}

fn print_for_people(map: &Path, scenario: &Scenario, report: &Report) -> io::Result<()> {
    let (mut out, rows) = (output::stdout(), scenario.rows());
    let describe = |length: Option<Cost>| length.map_or("no path".into(), |cost| cost.to_string());
    for (ScenarioRow { line, start, goal, length, .. }, found) in
        differing(rows, &report.lengths).take(MAX_LISTED)
    {
        let (found, published) = (describe(found), describe(length.map(Cost)));
        writeln!(
            out,
            "Line {line}, {start} to {goal}: found {found}, but the file says {published}."
        )?;
    }
    let (name, count) = (printable(&map.display().to_string()), counted(rows.len(), "row"));
    match report.mismatches {
        0 => writeln!(out, "{name}: {count}, and no length differs.")?,
        some => {
            let made_for = printable(scenario.map_name());
            writeln!(
                out,
                "{name}: the length differs in {some} of {count}. They were made for {made_for}."
            )?;
        }
    }
    if report.skipped > 0 {
        writeln!(out, "Skipped {} with an end on a wall.", counted(report.skipped, "more row"))?;
    }
    let (prepare, search) = (report.prepare_seconds * 1e3, report.query_seconds * 1e3);
    let each = search * 1e3 / rows.len().max(1) as f64;
    writeln!(
        out,
        "Prepared in {prepare:.1} ms. Searched in {search:.1} ms, which is {each:.1} µs a row."
    )?;
    out.flush()
}
