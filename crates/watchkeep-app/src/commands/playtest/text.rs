//! A playtest's findings, for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use watchkeep_games::sentry::{Game, ThiefAction, Use};
use watchkeep_levels::{Level, Location, Prop};
use watchkeep_solver::{Limit, Step, Win};

use super::{Report, cell_of};
use crate::cli::PlaytestArgs;
use crate::commands::solve::advice;
use crate::output::{self, printable};
use crate::terminal::{Frame, print_picture, tile_style};
use crate::words::{counted, floor_label};

const COLORS: [AnsiColor; 5] =
    [AnsiColor::Cyan, AnsiColor::Magenta, AnsiColor::Blue, AnsiColor::Green, AnsiColor::Yellow];
/// A sentence names so many places.
const MOST_NAMED: usize = 4;

/// The first are one for each route.
pub fn sentences(
    Report { findings, touches, .. }: &Report,
    args: &PlaytestArgs,
    level: &Level,
) -> Vec<String> {
    let mut sentences = Vec::from_iter(findings.wins.iter().enumerate().map(|(index, win)| {
        let slack = match win.slack {
            slack if findings.limit == Some(Limit::Cancelled) => format!("at least {slack} s"),
            0.0 => "under 0.1 s".into(),
            3.0.. => "3 s or more".into(),
            slack => format!("{slack} s"),
        };
        let how = if touches[index] {
            " He walks through a sentry, which --no-touch forbids."
        } else {
            ""
        };
        format!("Route {}: {:.1} s, with {slack} of slack.{how}", name(index), win.seconds)
    }));
    let win = if args.ghost { "unseen win" } else { "win" };
    match (findings.wins.len(), findings.limit) {
        (0, limit) => sentences.push(format!("No {win} was found. {}", advice(limit))),
        (_, limit @ Some(Limit::Cancelled)) => sentences.push(advice(limit).into()),
        (_, limit @ Some(_)) => {
            sentences.push(format!("No other route was found. {}", advice(limit)))
        }
        (_, None) => {}
    }
    let cells = Vec::from_iter(findings.must_pass.iter().map(|&point| cell_of(point)));
    sentences.extend(shared_places(&cells, level));
    sentences
}

fn name(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26) }
}

fn shared_places(cells: &[Location], level: &Level) -> Vec<String> {
    let are_joined = |one: &Location, next: &Location| {
        one.floor == next.floor
            && one.cell.x.abs_diff(next.cell.x).max(one.cell.y.abs_diff(next.cell.y)) <= 2
    };
    let stretches = cells.chunk_by(are_joined).map(|stretch| match stretch {
        [first, .., last] => format!("{first} to {last}"),
        _ => stretch[0].to_string(),
    });
    let things = cells.iter().filter_map(|&at| match level.floors()[at.floor].prop_at(at.cell) {
        Some(Prop::Door | Prop::LockedDoor(_)) => Some(format!("the door at {at}")),
        Some(Prop::Key(_)) => Some(format!("the key at {at}")),
        _ => level.link_from(at).map(|_| format!("the link at {at}")),
    });
    let list = |lead: &str, items: Vec<String>| {
        let more = items.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
        let more = more.map(|more| format!(", and {more} more")).unwrap_or_default();
        let named = items[..items.len().min(MOST_NAMED)].join(", ");
        (!items.is_empty()).then(|| format!("{lead} {named}{more}."))
    };
    let lists =
        [list("Every route passes", stretches.collect()), list("That includes", things.collect())];
    lists.into_iter().flatten().collect()
}

pub fn print(report: &Report, args: &PlaytestArgs, game: &Game) -> io::Result<()> {
    let (mut out, wins) = (output::stdout(), &report.findings.wins);
    if !wins.is_empty() {
        print_map(&mut out, wins, game)?;
    }
    for (index, sentence) in sentences(report, args, game.level()).iter().enumerate() {
        writeln!(out, "{sentence}")?;
        if let Some(win) = wins.get(index) {
            deeds(win).try_for_each(|deed| writeln!(out, "  {deed}"))?;
        }
        if let Some(Some(path)) = report.recordings.get(index) {
            writeln!(out, "  Recorded in {}", printable(&path.display().to_string()))?;
        }
    }
    for assertion in &report.assertions {
        let verdict = match assertion.holds {
            Some(true) => "holds",
            Some(false) => "FAILS",
            None => "is undecided",
        };
        let recording = assertion.recording.as_ref().map(|path| format!(" See {}", path.display()));
        let recording = printable(&recording.unwrap_or_default());
        writeln!(out, "{} {verdict}: {}.{recording}", assertion.flag, assertion.text)?;
    }
    writeln!(out, "{} stored.", counted(report.findings.states, "state"))?;
    out.flush()
}

fn print_map(out: &mut impl Write, wins: &[Win<ThiefAction>], game: &Game) -> io::Result<()> {
    let mut routes = BTreeMap::<Location, Option<usize>>::new();
    for (index, win) in wins.iter().enumerate() {
        for &point in &win.path {
            let route = routes.entry(cell_of(point)).or_insert(Some(index));
            *route = route.filter(|&first| first == index);
        }
    }
    for (number, floor) in game.level().floors().iter().enumerate() {
        floor_label(game.level(), number).iter().try_for_each(|label| writeln!(out, "{label}"))?;
        let grid = floor.grid();
        print_picture(out, grid, Frame::for_printing(grid, game.player()), |cell| {
            match routes.get(&Location::new(number, cell)) {
                _ if floor.marker_at(cell).is_some() => {
                    (floor.symbol_at(cell), Style::new().bold())
                }
                Some(&Some(index)) => (
                    char::from(b'a' + (index % 26) as u8),
                    COLORS[index % COLORS.len()].on_default(),
                ),
                Some(None) => ('*', Style::new().bold()),
                None => (floor.symbol_at(cell), tile_style(floor.tile(cell))),
            }
        })?;
    }
    let shared = if wins.len() > 1 { ", and * several" } else { "" };
    writeln!(out, "A small letter marks that route{shared}.\n")
}

/// What he does besides running and opening doors.
fn deeds(win: &Win<ThiefAction>) -> impl Iterator<Item = String> {
    win.steps.iter().filter_map(|(tick, step)| {
        let (here, seconds) =
            (win.path[*tick], win.seconds * *tick as f32 / (win.path.len() - 1) as f32);
        let deed = match *step {
            Step::Wait(seconds) => format!("wait {seconds:.1} s"),
            Step::Throw(position) => {
                format!(
                    "throw a pebble to {}",
                    cell_of(watchkeep_solver::FloorPoint { position, ..here })
                )
            }
            Step::Close(_) => "close the door".into(),
            Step::TakeLink(_) => "take the link".into(),
            Step::Act(ThiefAction::KnockOut(_)) => "knock out the guard".into(),
            Step::Act(ThiefAction::Use(Use::Hide)) => "hide".into(),
            Step::Act(ThiefAction::Use(Use::ComeOut)) => "come out".into(),
            Step::Act(ThiefAction::Use(Use::PutOut(_))) => "put out the lamp".into(),
            _ => return None,
        };
        Some(format!("{seconds:5.1} s  at {}, {deed}", cell_of(here)))
    })
}
