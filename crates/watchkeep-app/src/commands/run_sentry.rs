//! `watchkeep run sentry`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;
use watchkeep_games::history::Match;
use watchkeep_games::sentry::{Game, Move, Turn, location_of, parse_moves, state_of};
use watchkeep_levels::Location;

use crate::cli::{Keep, RunSentryArgs};
use crate::failure::Failure;
use crate::output::{self, printable};
use crate::source;
use crate::terminal::{print_board, status_line};

/// The table has a column for so many sentries; JSON has them all.
const SENTRY_COLUMNS: usize = 6;

#[derive(Serialize)]
struct Report {
    outcome: &'static str,
    turns: Vec<TurnRecord>,
    checksum: String,
}

#[derive(Serialize)]
struct TurnRecord {
    #[serde(serialize_with = "output::as_numbers")]
    player: Location,
    creak: bool,
    sentries: Vec<SentryRecord>,
}

#[derive(Serialize)]
struct SentryRecord {
    #[serde(serialize_with = "output::as_numbers")]
    at: Location,
    state: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspicion: Option<f32>,
}

pub fn run(args: &RunSentryArgs) -> Result<ExitCode, Failure> {
    let moves = moves(&args.moves)?;
    args.keep.check(&[&args.level, args.behavior.as_ref().unwrap_or(&args.level)], None)?;
    let game = source::game(&args.import.source(&args.level)?, args.behavior.as_deref())?;
    play(game, &moves, &args.keep, args.common.json)
}

pub fn moves(text: &str) -> Result<Vec<Move>, Failure> {
    parse_moves(text).map_err(|bad| Failure::Message(format!("--moves: {bad}")))
}

pub fn play(mut game: Game, moves: &[Move], keep: &Keep, json: bool) -> Result<ExitCode, Failure> {
    let mut history = keep.begin(|| Match::Sentry(game.clone()), 0)?;
    let play_one = |&action: &Move| {
        let turn = match &mut history {
            Some(history) => history.play(&mut game, action),
            None => game.play(action),
        };
        Some(record_of(turn?, &game))
    };
    let turns = moves.iter().map_while(play_one).collect();
    keep.finish(history.as_ref(), &Match::Sentry(game.clone()))?;
    let checksum = format!("{:016x}", game.checksum());
    let report = Report { outcome: game.outcome().name(), turns, checksum };
    if json {
        output::print_json(&report)?;
    } else {
        print_for_people(&report, &game)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn record_of(turn: Turn, game: &Game) -> TurnRecord {
    let creak = turn.creak().is_some();
    let sentries = game.sentries().map(|s| SentryRecord {
        at: location_of(s),
        state: state_of(s).into(),
        suspicion: s.suspicion(),
    });
    TurnRecord { player: game.location(), creak, sentries: sentries.collect() }
}

fn print_for_people(report: &Report, game: &Game) -> io::Result<()> {
    let mut out = output::stdout();
    // Room for a floor after each cell.
    let more = if game.level().floors().len() > 1 { " on floor 0".len() } else { 0 };
    let (first, others) = (14 + more, 20 + more);
    let mut row = |turn: &str, player: &str, sentries: &mut dyn Iterator<Item = String>| {
        let sentries: String =
            sentries.take(SENTRY_COLUMNS).map(|s| format!("{s:<others$}  ")).collect();
        writeln!(out, "{}", format!("{turn:>4}  {player:<first$}  {sentries}").trim_end())
    };
    row("turn", "player", &mut (0..game.sentries().count()).map(|n| format!("sentry {n}")))?;
    for (turn, number) in report.turns.iter().zip(game.turns() + 1 - report.turns.len() as u64..) {
        let player = format!("{}{}", turn.player, if turn.creak { " creak" } else { "" });
        let describe = |s: &SentryRecord| format!("{} {}", s.at, printable(&s.state));
        row(&format!("{number}"), &player, &mut turn.sentries.iter().map(describe))?;
    }
    if game.sentries().count() > SENTRY_COLUMNS {
        writeln!(out, "The first {SENTRY_COLUMNS} sentries are listed; --json has them all.")?;
    }
    writeln!(out)?;
    print_board(&mut out, game)?;
    writeln!(out, "\n{}\nChecksum {}", status_line(game), report.checksum)?;
    out.flush()
}
