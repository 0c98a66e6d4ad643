//! Four stock soldiers against four who stand and shoot, with the same weapons and senses.

use std::error::Error;
use std::path::Path;

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Event, Grid, Noise, Random, Relation, Subject, TaskId,
    Terrain, Vec2, World, WorldDef,
};

use crate::maps::{cells_by_distance, random_floor, read_grid};
use crate::physics::{Body, Response};

const TICK_SECONDS: f32 = 1.0 / 60.0;
const MOST_TICKS: u32 = 120 * 60;
const SIDE: usize = 4;
/// The soldier was tuned on none of these.
const MAPS: [&str; 5] = ["arena", "den312d", "room-64-64-8", "ht_chantry", "lak203d"];

const SHOT_TICKS: u32 = 24;
const RELOAD_TICKS: u32 = 120;
const HITS_TO_FALL: u32 = 5;
const RANGE: f32 = 14.0;

/// It differs from the stock soldier only in that it takes no position and never crouches.
const STANDER: &str = r#"
version = 1
extends = "soldier"
states.fire = { on_entry = ["stop", { play = "fire" }], rules = [] }
states.approach = { on_entry = [{ go_to = "target" }], rules = [] }
states.reload.on_entry = ["stop", { task = { name = "reload", timeout = 4000 } }]
states.reload.rules = [{ if = { task = "ended" }, do = [{ set_signal = { ammo = 6 } }] }]
"#;

struct Fighter {
    id: AgentId,
    body: Body,
    hits: u32,
    /// With the tick in which it ends, and whom it is aimed at if it is a shot.
    task: Option<(TaskId, u32, Option<AgentId>)>,
}

/// A shot flies to a random point across the victim's body, and a wall stops it. Distance makes it
/// less likely to hit. The shooter's running halves that, and so does a low wall just before the victim.
/// If he crouches, that wall stops the shot.
fn is_a_hit(
    world: &World,
    grid: &Grid,
    shooter: &Body,
    victim: &Fighter,
    random: &mut Random,
) -> Result<bool, watchkeep::Error> {
    let (is_crouching, victim) = (world.agent(victim.id)?.is_crouching(), &victim.body);
    let (way, mut draw) =
        (shooter.position - victim.position, || random.range(0..=999) as f32 / 1000.0);
    let (distance, toward_shooter) = (way.length(), way / way.length().max(0.01));
    let across =
        Vec2::new(-toward_shooter.y, toward_shooter.x) * (victim.radius * (2.0 * draw() - 1.0));
    let is_low_wall = |step: f32| {
        grid.terrain(world.cell_at(victim.position + toward_shooter * step)) == Terrain::LOW_WALL
    };
    let cover = if (1..=8).any(|step| is_low_wall(step as f32 / 4.0)) {
        0.5 * f32::from(!is_crouching)
    } else {
        1.0
    };
    let steadiness = if shooter.velocity.length() > 1.0 { 0.5 } else { 1.0 };
    Ok(draw() < (0.7 - 0.03 * distance) * cover * steadiness
        && distance <= RANGE
        && world.line_of_sight(shooter.position, victim.position + across)?)
}

/// The side that is left standing, if only one is.
fn fight(grid: &Grid, sides: [&Behavior; 2], seed: u64) -> Result<Option<usize>, Box<dyn Error>> {
    let mut random = Random::new(seed, 0);
    let starts = loop {
        let one = random_floor(grid, &mut random);
        let far = Vec::from_iter(
            cells_by_distance(grid, one, 28.0)?.into_iter().filter(|it| it.1 >= 20.0),
        );
        if !far.is_empty() {
            break [one, far[random.range(0..=far.len() as i32 - 1) as usize].0];
        }
    };
    let mut world =
        World::new(WorldDef::new(grid.clone()).with_tick_seconds(TICK_SECONDS).with_seed(seed))?;
    world.set_relation(0, 1, Relation::Hostile)?;
    let mut fighters = Vec::new();
    for (side, team) in [(0, 0), (1, 1)] {
        for (cell, _) in cells_by_distance(grid, starts[side], 6.0)?.into_iter().take(SIDE) {
            let (position, enemy) = (world.cell_center(cell), world.cell_center(starts[1 - side]));
            let def = AgentDef::new(sides[side], position).with_facing(enemy - position);
            let id = world.add_agent(def.with_team(team).with_squad(team).with_radio())?;
            fighters.push(Fighter { id, body: Body::new(position, 0.4), hits: 0, task: None });
        }
    }
    let mut winner = None;
    for tick in 0..MOST_TICKS {
        let standing = |team| world.agents().filter(move |it| it.team() == team && it.is_enabled());
        if let Some(beaten) = [0, 1].into_iter().find(|&team| standing(team).count() == 0) {
            winner = (standing(1 - beaten).count() > 0).then_some(1 - beaten as usize);
            break;
        }
        // A side that has lost the other is told where one of them is, so that each fight ends.
        let tips = [0, 1].map(|team| {
            let is_lost = tick % 300 == 0 && standing(team).all(|it| it.target().is_none());
            standing(1 - team).next().filter(|_| is_lost).map(|enemy| (team, enemy.position()))
        });
        tips.into_iter()
            .flatten()
            .try_for_each(|(team, position)| world.tip_off(team, position))?;
        world.step();
        play_tick(&mut world, grid, &mut fighters, tick, &mut random)?;
    }
    Ok(winner)
}

fn play_tick(
    world: &mut World,
    grid: &Grid,
    fighters: &mut [Fighter],
    tick: u32,
    random: &mut Random,
) -> Result<(), watchkeep::Error> {
    for event in world.events() {
        let task = &mut fighters[event.agent().number() as usize].task;
        match event {
            Event::TaskStarted { task: id, name, target, .. } if &**name == "shoot" => {
                *task = Some((*id, tick + SHOT_TICKS, target.and_then(Subject::agent)));
            }
            Event::TaskStarted { task: id, .. } => *task = Some((*id, tick + RELOAD_TICKS, None)),
            Event::TaskCancelled { .. } => *task = None,
            _ => {}
        }
    }
    for index in 0..fighters.len() {
        let Fighter { id, body, task, .. } = &mut fighters[index];
        let (wanted, team) = world.agent(*id).map(|it| (it.intent().velocity, it.team()))?;
        body.advance(wanted, Response::Inertia(15.0), TICK_SECONDS, grid);
        world.set_agent_position(*id, body.position)?;
        let (shooter, Some((task, _, victim))) = (*body, task.take_if(|it| it.1 <= tick)) else {
            continue;
        };
        world.finish_task(task, true)?;
        if let Some(victim) = victim.map(|id| &mut fighters[id.number() as usize]) {
            world.make_noise(
                Noise::new(shooter.position)
                    .with_kind("gunshot")
                    .with_loudness(2.0)
                    .with_team(team),
            )?;
            victim.hits += u32::from(is_a_hit(world, grid, &shooter, victim, random)?);
        }
    }
    // Shots in one tick all count, so neither side gains by coming first.
    fighters.iter().try_for_each(|it| world.set_agent_enabled(it.id, it.hits < HITS_TO_FALL))
}

/// Scatters low walls of one to three cells. None touches a wall or another, so no way is blocked.
fn with_low_walls(grid: &Grid) -> Result<Grid, watchkeep::Error> {
    let (mut grid, mut random) = (grid.clone(), Random::new(0, 1));
    let rectangle = |left: i32, top: i32, width: i32, height: i32| {
        (top..top + height).flat_map(move |y| (left..left + width).map(move |x| Cell::new(x, y)))
    };
    for Cell { x, y } in rectangle(0, 0, grid.width() as i32, grid.height() as i32) {
        let length = random.range(1..=3);
        let (width, height) = if random.range(0..=1) == 0 { (length, 1) } else { (1, length) };
        let is_clear =
            rectangle(x - 1, y - 1, width + 2, height + 2).all(|cell| !grid.is_wall(cell));
        if is_clear && random.range(1..=15) == 1 {
            rectangle(x, y, width, height)
                .try_for_each(|cell| grid.set(cell, Terrain::LOW_WALL))?;
        }
    }
    Ok(grid)
}

/// Each seed is fought twice, with the sides swapped. Returns the wins, losses and draws of `ours`.
fn tally(
    grid: &Grid,
    [ours, theirs]: [&Behavior; 2],
    seeds: std::ops::Range<u64>,
) -> Result<[u32; 3], Box<dyn Error>> {
    let mut counts = [0; 3];
    for (seed, (own, sides)) in
        seeds.flat_map(|seed| [(0, [ours, theirs]), (1, [theirs, ours])].map(|it| (seed, it)))
    {
        counts[fight(grid, sides, seed)?.map_or(2, |winner| usize::from(winner != own))] += 1;
    }
    Ok(counts)
}

pub fn run(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let sides = [&Behavior::soldier(), &Behavior::from_toml(STANDER)?];
    let seeds = 1_000_000..1_000_000 + 10 * u64::from(rounds);
    let print = |name: &str, [won, lost, drawn]: [u32; 3]| {
        let percent = 100.0 * f64::from(won) / f64::from(won + lost + drawn);
        println!("  {name:<22} {won:>4} {lost:>5} {drawn:>6} {percent:>6.1}%");
    };
    for has_low_walls in [true, false] {
        let title = if has_low_walls { "with low walls" } else { "on bare maps" };
        println!("\nFour stock soldiers against four who stand and shoot, {title}");
        println!("  {:<22}  won  lost  drawn", "");
        let mut all = [0; 3];
        for name in MAPS {
            let bare = read_grid(&folder.join(format!("{name}.map")))?;
            let counts = tally(
                &if has_low_walls { with_low_walls(&bare)? } else { bare },
                sides,
                seeds.clone(),
            )?;
            all.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            print(name, counts);
        }
        print("all five", all);
    }
    Ok(())
}
