//! The search trial pooled over its four maps, for the squad and for plainer squads.

use std::error::Error;
use std::path::Path;

use watchkeep::{Behavior, FloorId, Random};
use watchkeep_games::trial::{Intruder, MOST_TURNS, Score, Team, Trial};

use crate::hunters::{Hunters, TICKS_A_SECOND};
use crate::maps::read_grid;

/// From the folder of Moving AI's maps.
const MAPS: [&str; 4] =
    ["../trial/maze.txt", "../trial/dungeon.txt", "den312d.map", "room-64-64-8.map"];
const EPISODES_A_ROUND: u32 = 200;
/// The squad's numbers were chosen on another seed.
const SEED: u64 = 0;
const TICKS_A_TURN: u32 = TICKS_A_SECOND / 5;
const LEAST_GAP: f64 = 0.85;

const NO_FORESIGHT: (&str, &str) = ("foresight = 40", "foresight = 0");
const NO_CUTTING_OFF: (&str, &str) = ("cuts_off = true", "cuts_off = false");
const SQUADS: [(&str, &[(&str, &str)]); 4] = [
    ("squad", &[]),
    ("no cutting off", &[NO_CUTTING_OFF]),
    ("no foresight", &[NO_FORESIGHT]),
    ("neither", &[NO_CUTTING_OFF, NO_FORESIGHT]),
];

pub fn run(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let episodes = rounds * EPISODES_A_ROUND;
    println!("\nThe search trial, {episodes} episodes a pairing: % of the gap closed");
    println!("  {:<16}{:<20}   hide   roam  evade   on each map", "", "pooled");
    let mut scores = vec![Score::default(); MAPS.len()];
    let mut pooled_gaps = Vec::new();
    for (name, changes) in SQUADS {
        let stock = Behavior::guard().source().to_owned();
        let text = changes.iter().fold(stock, |text, (old, new)| text.replace(old, new));
        let teams = if changes.is_empty() { &Team::ALL[..] } else { &[Team::Squad] };
        for (map, score) in MAPS.iter().zip(&mut scores) {
            let trial =
                Trial::new(&read_grid(&folder.join(map))?, &Behavior::from_toml(&text)?, SEED)?;
            play(&trial, teams, episodes, score);
        }
        if changes.is_empty() {
            [Team::Random, Team::Stale]
                .into_iter()
                .for_each(|team| _ = print_row(team.name(), team, &scores));
        }
        pooled_gaps.push(print_row(name, Team::Squad, &scores));
    }
    // The planner is far slower than the other intruders.
    print_planner(folder, episodes / 5)?;
    require_least_gap(pooled_gaps[0])
}

fn print_planner(folder: &Path, episodes: u32) -> Result<(), Box<dyn Error>> {
    let mut escapes = Vec::new();
    for map in MAPS {
        let trial = Trial::new(&read_grid(&folder.join(map))?, &Behavior::guard(), SEED)?;
        let mut referee = trial.referee();
        escapes.push((0..episodes).filter(|&number| referee.plan_escape(number).is_some()).count());
    }
    let all =
        100.0 * escapes.iter().sum::<usize>() as f64 / f64::from(episodes) / MAPS.len() as f64;
    println!(
        "  A planner who simulates the squad escapes in {all:.1}% of episodes: {escapes:?} on each map."
    );
    Ok(())
}

fn require_least_gap(gap: f64) -> Result<(), Box<dyn Error>> {
    if gap < LEAST_GAP {
        return Err(format!("the squad closes less than {LEAST_GAP} of the gap").into());
    }
    Ok(())
}

/// Each map is the ground floor under the next one, with stairs between random cells of the two.
pub fn on_two_floors(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let episodes = rounds * EPISODES_A_ROUND;
    println!(
        "\nThe search trial on two floors, {episodes} episodes a pairing: % of the gap closed"
    );
    let grids =
        MAPS.iter().map(|map| read_grid(&folder.join(map))).collect::<Result<Vec<_>, _>>()?;
    let mut gaps = Vec::new();
    for count in [2, 8] {
        let (mut scores, mut random) = (vec![Score::default(); MAPS.len()], Random::new(SEED, 0));
        for (index, score) in scores.iter_mut().enumerate() {
            let floors = [index, index + 1].map(|it| grids[it % grids.len()].clone());
            let open = floors
                .each_ref()
                .map(|it| Vec::from_iter(it.cells().filter(|&cell| !it.is_wall(cell))));
            let mut end = |floor: usize| {
                (
                    FloorId::new(floor as u32),
                    open[floor][random.range(0..=open[floor].len() as i32 - 1) as usize],
                )
            };
            let stairs = Vec::from_iter((0..count).map(|_| [end(0), end(1)]));
            play(
                &Trial::on_floors(&floors, &stairs, &Behavior::guard(), SEED)?,
                &Team::ALL,
                episodes,
                score,
            );
        }
        gaps.push(print_row(&format!("{count} stairs"), Team::Squad, &scores));
    }
    // Eight stairs show a weak case, and have no target.
    require_least_gap(gaps[0])
}

/// The other teams still move by cells. The squad's guards see from their real facing, in every tick.
pub fn moving_freely(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let episodes = rounds * EPISODES_A_ROUND / 5;
    println!(
        "\nThe search trial with free movement, {episodes} episodes a pairing: % of the gap closed"
    );
    let mut scores = vec![Score::default(); MAPS.len()];
    for (map, score) in MAPS.iter().zip(&mut scores) {
        let grid = read_grid(&folder.join(map))?;
        let trial = Trial::new(&grid, &Behavior::guard(), SEED)?;
        play(&trial, &Team::ALL, episodes, score);
        let mut referee = trial.referee();
        for ((intruder, found), number) in score.0.iter_mut().zip((0..episodes).cycle()) {
            let (start, mut runner) = referee.begin(*intruder, number);
            let poses = start.guards.map(|pose| (pose.cell, pose.facing.into()));
            let mut hunters = Hunters::new(&grid, trial.behavior(), poses)?;
            hunters.world.tip_off(0, hunters.world.cell_center(start.intruder))?;
            let (mut now, mut is_found) = (start, false);
            for tick in 0..MOST_TURNS as u32 * TICKS_A_TURN {
                if tick % TICKS_A_TURN == 0 {
                    now.intruder = referee.move_intruder(&mut runner, now);
                }
                hunters.tick(&grid)?;
                for (guard, pose) in hunters.world.agents().zip(&mut now.guards) {
                    pose.cell = guard.cell();
                    is_found |= referee.sees(pose.cell, guard.intent().facing, now.intruder);
                }
                if is_found {
                    break;
                }
            }
            found[Team::Squad as usize] = is_found;
        }
    }
    require_least_gap(print_row("squad", Team::Squad, &scores))
}

/// The other teams' results stand.
fn play(trial: &Trial, teams: &[Team], episodes: u32, score: &mut Score) {
    let mut referee = trial.referee();
    if score.0.is_empty() {
        score.0.extend(
            Intruder::ALL
                .into_iter()
                .flat_map(|intruder| vec![(intruder, [false; 5]); episodes as usize]),
        );
    }
    for ((intruder, found), number) in score.0.iter_mut().zip((0..episodes).cycle()) {
        for &team in teams {
            found[team as usize] = referee.play(team, *intruder, number).is_found;
        }
    }
}

/// Gives the pooled gap.
fn print_row(name: &str, team: Team, scores: &[Score]) -> f64 {
    let pooled = Score(scores.iter().flat_map(|score| score.0.clone()).collect());
    let percent = |score: &Score| {
        format!("{:7.0}", score.gap_closed(team).map_or(f64::NAN, |gap| gap.value * 100.0))
    };
    let Some(gap) = pooled.gap_closed(team) else { return 0.0 };
    let all =
        format!("{:.1} ({:.1} to {:.1})", gap.value * 100.0, gap.low * 100.0, gap.high * 100.0);
    let intruders = Intruder::ALL.map(|intruder| percent(&pooled.against(intruder))).concat();
    println!("  {name:<16}{all:<20}{intruders}{}", scores.iter().map(percent).collect::<String>());
    gap.value
}
