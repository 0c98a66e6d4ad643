//! `watchkeep trial`.

use std::io::{self, Write};
use std::process::ExitCode;

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use watchkeep::{Behavior, Cell, Direction};
use watchkeep_games::sentry::location;
use watchkeep_games::trial::{Episode, Estimate, Intruder, Referee, Score, Team, Trial, Unfit};
use watchkeep_levels::Location;

use crate::cli::TrialArgs;
use crate::failure::Failure;
use crate::output::{self, numbers, progress_bar};
use crate::source::{self, Need};
use crate::words::counted;

/// Their trace can come to 400 MB.
const MOST_TRACED: u32 = 2000;

#[derive(Serialize)]
struct Report<'e> {
    teams: Named<TeamRecord>,
    gap_closed: Option<f64>,
    gap_closed_interval: Option<[f64; 2]>,
    planner: PlannerRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<EpisodeRecord<'e>>>,
}

/// A JSON object whose fields keep their order.
struct Named<T>(Vec<(&'static str, T)>);

#[derive(Serialize)]
struct TeamRecord {
    episodes: usize,
    found: usize,
    interval: [f64; 2],
    gap_closed: Option<f64>,
    found_by_intruder: Named<usize>,
}

/// The squad against an intruder who simulates it. It is no part of the other figures.
#[derive(Clone, Copy, Serialize)]
struct PlannerRecord {
    episodes: u32,
    escaped: usize,
}

#[derive(Serialize)]
struct EpisodeRecord<'e> {
    team: &'static str,
    intruder: &'static str,
    found: bool,
    #[serde(serialize_with = "turns")]
    turns: (&'e Episode, &'e Trial),
}

#[derive(Serialize)]
struct TurnRecord {
    intruder: Vec<i32>,
    guards: [GuardRecord; 3],
}

#[derive(Serialize)]
struct GuardRecord {
    at: Vec<i32>,
    facing: char,
}

pub fn run(args: &TrialArgs) -> Result<ExitCode, Failure> {
    if args.trace && args.episodes > MOST_TRACED {
        return Err(Failure::Message(format!("--trace takes at most --episodes {MOST_TRACED}")));
    }
    let level = args.import.source(&args.level)?.open_aloud(Need::Terrain)?.level;
    let behavior = args.behavior.as_deref().map_or(Ok(Behavior::guard()), source::behavior)?;
    if level.links().iter().any(|link| link.is_one_way || link.key.is_some()) {
        return Err(Failure::message(Unfit::RestrictedLink));
    }
    let floors = Vec::from_iter(level.floors().iter().map(|floor| floor.grid().clone()));
    let stairs = level.links().iter().map(|link| link.ends().map(|end| (end.floor_id(), end.cell)));
    let trial = Trial::on_floors(&floors, &Vec::from_iter(stairs), &behavior, args.common.seed)
        .map_err(Failure::message)?;

    let (score, mut episodes) = play_all(&trial, args);
    let planner = plan_all(&trial, args.episodes);
    episodes.sort_by_key(|episode| episode.team as u8);
    if args.common.json {
        output::print_json(&report(&trial, &score, planner, args.trace.then_some(&episodes)))?;
    } else {
        print_for_people(&trial, &score, planner, &episodes, args)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The episodes are kept only for a trace.
fn play_all(trial: &Trial, args: &TrialArgs) -> (Score, Vec<Episode>) {
    let pairings: Vec<_> = Intruder::ALL
        .into_iter()
        .flat_map(|intruder| (0..args.episodes).map(move |number| (intruder, number)))
        .collect();
    let bar = progress_bar(pairings.len() as u64, "Searching");
    let play = |referee: &mut Referee<'_>, (intruder, number)| {
        let episodes = Team::ALL.map(|team| referee.play(team, intruder, number));
        bar.inc(1);
        let found = episodes.each_ref().map(|episode| episode.is_found);
        ((intruder, found), if args.trace { episodes.into() } else { Vec::new() })
    };
    // A referee costs the level's size to set up, so each takes a good many episodes.
    let batch = pairings.len().div_ceil(8 * rayon::current_num_threads());
    let played = pairings.into_par_iter().with_min_len(batch).map_init(|| trial.referee(), play);
    let (found, episodes): (Vec<_>, Vec<Vec<_>>) = played.unzip();
    (Score(found), episodes.into_iter().flatten().collect())
}

fn plan_all(trial: &Trial, episodes: u32) -> PlannerRecord {
    let bar = progress_bar(episodes.into(), "Planning");
    let escapes = |referee: &mut Referee<'_>, number| {
        bar.inc(1);
        usize::from(referee.plan_escape(number).is_some())
    };
    let batch = (episodes as usize).div_ceil(8 * rayon::current_num_threads());
    let numbers = (0..episodes).into_par_iter().with_min_len(batch);
    PlannerRecord { episodes, escaped: numbers.map_init(|| trial.referee(), escapes).sum() }
}

fn report<'e>(
    trial: &'e Trial,
    score: &Score,
    planner: PlannerRecord,
    trace: Option<&'e Vec<Episode>>,
) -> Report<'e> {
    let interval = |Estimate { low, high, .. }| [low, high];
    let team = |team: Team| {
        let found = |intruder: Intruder| (intruder.name(), score.against(intruder).found(team));
        let record = TeamRecord {
            episodes: score.episodes(),
            found: score.found(team),
            interval: interval(score.share_found(team)),
            gap_closed: score.gap_closed(team).map(|gap| gap.value),
            found_by_intruder: Named(Intruder::ALL.map(found).into()),
        };
        (team.name(), record)
    };
    let episode = |episode: &'e Episode| EpisodeRecord {
        team: episode.team.name(),
        intruder: episode.intruder.name(),
        found: episode.is_found,
        turns: (episode, trial),
    };
    let gap = score.gap_closed(Team::Squad);
    Report {
        teams: Named(Team::ALL.map(team).into()),
        gap_closed: gap.map(|gap| gap.value),
        gap_closed_interval: gap.map(interval),
        planner,
        trace: trace.map(|episodes| episodes.iter().map(episode).collect()),
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn turns<S: Serializer>(
    &(episode, trial): &(&Episode, &Trial),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(episode.turns.iter().map(|places| TurnRecord {
        intruder: numbers(place(trial, places.intruder)),
        guards: places.guards.map(|guard| GuardRecord {
            at: numbers(place(trial, guard.cell)),
            facing: letter(guard.facing),
        }),
    }))
}

fn place(trial: &Trial, cell: Cell) -> Location {
    let (floor, cell) = trial.locate(cell);
    location(floor, cell)
}

fn letter(direction: Direction) -> char {
    ['U', 'R', 'D', 'L'][direction as usize]
}

fn print_for_people(
    trial: &Trial,
    score: &Score,
    planner: PlannerRecord,
    trace: &[Episode],
    args: &TrialArgs,
) -> io::Result<()> {
    let mut out = output::stdout();
    for Episode { team, intruder, is_found, turns } in trace {
        let ending = if *is_found { "found" } else { "not found" };
        let count = counted(turns.len() - 1, "turn");
        writeln!(out, "{} against {}: {ending} in {count}", team.name(), intruder.name())?;
        for (number, places) in turns.iter().enumerate() {
            let guards = places
                .guards
                .map(|guard| format!("{} {}", place(trial, guard.cell), letter(guard.facing)));
            writeln!(
                out,
                "{number:>5}  intruder {}  guards {}",
                place(trial, places.intruder),
                guards.join("  ")
            )?;
        }
        writeln!(out)?;
    }

    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    let with_interval = |Estimate { value, low, high }| {
        format!("{:>4} ({:.0} to {:.0})", percent(value), low * 100.0, high * 100.0)
    };
    let mut row = |team: &str, each: [String; 3], all: &str, gap: &str| {
        let each = each.map(|share| format!("{share:>7}")).concat();
        writeln!(out, "{}", format!("{team:<10}{each}   {all:<18}  {gap}").trim_end())
    };
    row("found by", Intruder::ALL.map(|intruder| intruder.name().into()), " all", " gap closed")?;
    for team in Team::ALL {
        let share = |intruder| percent(score.against(intruder).share_found(team).value);
        let gap = score.gap_closed(team).filter(|_| !matches!(team, Team::Solo | Team::Omniscient));
        let all = with_interval(score.share_found(team));
        row(
            team.name(),
            Intruder::ALL.map(share),
            &all,
            &gap.map(with_interval).unwrap_or_default(),
        )?;
    }
    let (episodes, seed) = (counted(args.episodes, "episode"), args.common.seed);
    writeln!(
        out,
        "\n{episodes} against each intruder, with seed {seed}. In brackets are 95% intervals."
    )?;
    match score.gap_closed(Team::Squad) {
        Some(gap) => writeln!(
            out,
            "The squad closes {} of the gap between solo and omniscient guards.",
            percent(gap.value)
        )?,
        None => {
            writeln!(out, "There is no gap to close: solo guards do as well as omniscient ones.")?
        }
    }
    writeln!(
        out,
        "Apart from these, a planner who simulates the squad escapes it in {} of episodes.",
        percent(planner.escaped as f64 / f64::from(planner.episodes))
    )?;
    out.flush()
}
