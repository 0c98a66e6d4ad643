//! `watchkeep report`.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde_json::json;
use watchkeep_games::sentry::{Game, Move, spell};
use watchkeep_games::solver::Verdict;
use watchkeep_games::solver::report::{self, TURNS_A_SLIP, Verdicts};
use watchkeep_levels::Location;
use watchkeep_solver::Missing;

use super::host;
use super::solve::{to_json, watched};
use crate::cli::{Budget, ReportArgs};
use crate::failure::{Failure, UNDECIDED};
use crate::output::{self, numbers, printable};
use crate::source::Need;
use crate::terminal::{Frame, link_symbols, print_picture, tile_style};
use crate::words::floor_label;
use crate::{destination, interrupt, verdicts, window};

/// A sentence names so many sentries.
const MOST_NAMED: usize = 8;

struct Report {
    verdicts: Verdicts,
    heat: Vec<Vec<f32>>,
    idle: Vec<(Location, Option<bool>)>,
    /// Of a clumsy player who follows the finest win.
    win_rate: Option<f64>,
    /// Of one who walks straight to the gem, if that wins.
    straight_win_rate: Option<f64>,
    missing: Vec<Missing>,
}

pub fn run(args: &ReportArgs) -> Result<ExitCode, Failure> {
    args.png.iter().try_for_each(|path| destination::require_a_place_for(path, &[&args.level]))?;
    let (game, budget) = (
        args.host.game(&args.import.source(&args.level)?.open_aloud(Need::Playable)?)?,
        args.budget.question(Budget::STATES_EACH),
    );
    let missing = game.missing();
    host::warn(&missing);
    let verdicts = watched(budget, |watch| Verdicts::new(&game, budget, watch));
    let win_rate = |plan: Option<&[Move]>| {
        let plan = plan.filter(|_| !interrupt::has_come())?;
        Some(report::clumsy_win_rate(&game, plan, args.common.seed))
    };
    let report = Report {
        idle: watched(budget, |watch| report::idle_sentries(&game, &verdicts, budget, watch)),
        heat: report::heat_map(&game),
        win_rate: win_rate(verdicts.finest_win()),
        straight_win_rate: win_rate(verdicts.straight.moves()),
        verdicts,
        missing,
    };
    if let Some(path) = &args.png {
        destination::write(
            path,
            window::chart(
                &game,
                &report.heat,
                report.verdicts.finest_win().unwrap_or_default(),
                &report.sentences(),
            ),
        )?;
    }
    if args.common.json { report.print_json(&game) } else { report.print_for_people(&game) }?;
    Ok(if report.verdicts.any.verdict == Verdict::Unknown {
        UNDECIDED.into()
    } else {
        ExitCode::SUCCESS
    })
}

impl Report {
    fn posts(&self, is_idle: Option<bool>) -> impl Iterator<Item = Location> {
        self.idle.iter().filter(move |sentry| sentry.1 == is_idle).map(|sentry| sentry.0)
    }

    fn finest_name(&self) -> &'static str {
        if self.verdicts.ghost.moves().is_some() { "unseen win" } else { "best win" }
    }

    fn sentences(&self) -> Vec<String> {
        let mut sentences = verdicts::sentences(&self.verdicts).to_vec();
        sentences.extend(self.win_rate.map(|rate| {
            let (route, percent) = (self.finest_name(), 100.0 * rate);
            format!("A player who follows the {route}, and slips once in {TURNS_A_SLIP} turns, wins {percent:.0}% of games.")
        }));
        let is_another = self.verdicts.straight.moves() != self.verdicts.finest_win();
        sentences.extend(self.straight_win_rate.filter(|_| is_another).map(|rate| {
            let percent = 100.0 * rate;
            format!("The straight walk is a different route. On it he wins {percent:.0}% of games.")
        }));
        for (is_idle, words) in [
            (Some(true), "Removing any one of these sentries changes nothing"),
            (None, "Whether these sentries matter is not known"),
        ] {
            let posts: Vec<_> =
                self.posts(is_idle).take(MOST_NAMED).map(|post| post.to_string()).collect();
            let more = Some(self.posts(is_idle).count() - posts.len())
                .filter(|&more| more > 0)
                .map(|more| format!(" and {more} more"));
            sentences
                .extend((!posts.is_empty()).then(|| {
                    format!("{words}: {}{}.", posts.join(", "), more.unwrap_or_default())
                }));
        }
        sentences.extend(
            (!self.idle.is_empty() && self.posts(Some(false)).count() == self.idle.len())
                .then(|| "Every sentry matters.".into()),
        );
        sentences.extend(self.missing.iter().map(|missing| {
            printable(&format!("Play that needs {missing} is left out, and counts as not won."))
        }));
        sentences.extend(interrupt::has_come().then(|| "The search was interrupted.".into()));
        sentences
    }

    fn print_json(&self, game: &Game) -> io::Result<()> {
        let Verdicts { any, ghost, straight } = &self.verdicts;
        let row = |row: &[f32]| {
            row.iter()
                .map(|&share| (f64::from(share) * 1000.0).round() / 1000.0)
                .collect::<Vec<_>>()
        };
        let floors = self.heat.iter().zip(game.level().floors());
        let watched = Vec::from_iter(floors.map(|(heat, floor)| {
            Vec::from_iter(heat.chunks(floor.grid().width() as usize).map(row))
        }));
        let mut report = json!({
            "par": any.moves().map(<[_]>::len),
            "win": to_json(any),
            "ghost": to_json(ghost),
            "trivial": (straight.verdict != Verdict::Unknown).then(|| straight.moves().is_some()),
            "watched": watched[0],
            "idle_guards": self.posts(Some(true)).map(numbers).collect::<Vec<_>>(),
            "undecided_guards": self.posts(None).map(numbers).collect::<Vec<_>>(),
            "missing": host::to_json(&self.missing),
            "win_rate": self.win_rate,
            "straight_win_rate": self.straight_win_rate,
        });
        if watched.len() > 1 {
            report["watched_by_floor"] = json!(watched);
        }
        output::print_json(&report)
    }

    fn print_for_people(&self, game: &Game) -> io::Result<()> {
        let (mut out, level) = (output::stdout(), game.level());
        for (number, (floor, heat)) in level.floors().iter().zip(&self.heat).enumerate() {
            floor_label(level, number).iter().try_for_each(|label| writeln!(out, "{label}"))?;
            let (grid, links) = (floor.grid(), link_symbols(level, number));
            print_picture(&mut out, grid, Frame::for_printing(grid, game.player()), |cell| {
                match heat[cell.y as usize * grid.width() as usize + cell.x as usize] {
                    _ if floor.marker_at(cell).is_some() => {
                        (floor.symbol_at(cell), Style::new().bold())
                    }
                    // An `o` means something else here.
                    _ if let Some(&link) = links.get(&cell).filter(|&&link| link != 'o') => {
                        (link, Style::new().bold())
                    }
                    share if share == 0.0 || grid.is_wall(cell) => {
                        (floor.symbol_at(cell), tile_style(floor.tile(cell)))
                    }
                    ..0.25 => (':', AnsiColor::Green.on_default()),
                    ..0.75 => ('o', AnsiColor::Yellow.on_default()),
                    _ => ('x', AnsiColor::Red.on_default()),
                }
            })?;
        }
        writeln!(
            out,
            "Watched, while all is quiet:  : under a quarter of the time  o often  x over three quarters\n"
        )?;
        self.sentences().iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
        self.verdicts.finest_win().into_iter().try_for_each(|moves| {
            writeln!(out, "\nThe {}:\n{}", self.finest_name(), spell(moves))
        })?;
        out.flush()
    }
}
