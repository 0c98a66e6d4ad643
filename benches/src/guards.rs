//! A tick of patrolling guards, against one query of the baseline on the same map.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, DistanceField, Error, Grid, Mover, Pathfinder, Random,
    SoundField, TargetId, Vec2, Waypoint, World, WorldDef,
};

use crate::baseline::Baseline;
use crate::maps::Map;
use crate::timing::{Samples, WARM_UP};

const TICK_SECONDS: f32 = 1.0 / 60.0;
const TICKS_A_ROUND: u32 = 600;
const TARGETS: usize = 20;
const TICKS_A_FOOTSTEP: usize = 20;
const TICKS_A_CELL: usize = 15;
const ALARMS: usize = 16;
/// A route's three stops lie within so many steps of the guard's post.
const BEAT: f32 = 40.0;

struct Scene {
    world: World,
    guards: Vec<(AgentId, Vec2)>,
    /// Each with the cells that it walks, there and back.
    targets: Vec<(TargetId, Vec<Cell>)>,
    samples: Samples,
}

impl Scene {
    fn new(map: &Map, count: usize) -> Result<Self, Error> {
        let (grid, mut random) = (&map.grid, Random::new(1, 0));
        let mut world = World::new(WorldDef::new(grid.clone()).with_tick_seconds(TICK_SECONDS))?;
        let mut floor: Vec<_> =
            map.cells().filter(|&cell| grid.can_reach(map.queries[0].start, cell)).collect();
        let mut take_cell = |random: &mut Random| {
            floor.swap_remove(random.range(0..=floor.len() as i32 - 1) as usize)
        };

        let (mut finder, mut targets) =
            (Pathfinder::without_landmarks(grid.clone(), Mover::FOUR_WAY), Vec::new());
        for _ in 0..TARGETS {
            let path = finder.find(take_cell(&mut random), take_cell(&mut random))?.into_path();
            let there = path.map(|path| path.cells).unwrap_or_default();
            let walk = there.iter().chain(there.iter().rev()).copied().collect();
            targets.push((world.add_target(world.cell_center(there[0]))?, walk));
        }
        let alarms = [(); ALARMS].map(|()| world.cell_center(take_cell(&mut random)));
        let (mut beat, mut guards) = (DistanceField::new(Mover::EIGHT_WAY), Vec::new());
        for _ in 0..count {
            let post = take_cell(&mut random);
            beat.toward(grid, &[post], BEAT)?;
            let mut offset = || random.range(-BEAT as i32..=BEAT as i32);
            let stops = std::iter::repeat_with(|| Cell::new(post.x + offset(), post.y + offset()))
                .filter(|&cell| beat.distance(cell).is_some());
            let route =
                stops.take(3).map(|cell| Waypoint::new(world.cell_center(cell)).with_pause(1.6));
            let guard =
                AgentDef::new(&Behavior::guard(), world.cell_center(post)).with_route(route);
            let guard = alarms.iter().fold(guard, |guard, &alarm| guard.with_place("alarm", alarm));
            guards.push((world.add_agent(guard)?, world.cell_center(post)));
        }
        Ok(Self { world, guards, targets, samples: Samples::default() })
    }

    /// All that the host does is timed too: reporting, stepping, and moving every body.
    fn tick(&mut self) -> Result<(), Error> {
        let Self { world, guards, targets, samples } = self;
        samples.time(|| {
            let tick = world.tick() as usize;
            for (number, (target, walk)) in targets.iter().enumerate() {
                let [from, to] = [0, 1]
                    .map(|next| world.cell_center(walk[(tick / TICKS_A_CELL + next) % walk.len()]));
                let position =
                    from + (to - from) * ((tick % TICKS_A_CELL) as f32 / TICKS_A_CELL as f32);
                world.set_target_position(*target, position)?;
                if (tick + number).is_multiple_of(TICKS_A_FOOTSTEP) {
                    world.make_noise(position)?;
                }
            }
            world.step();
            for (guard, position) in guards {
                *position += world.agent(*guard)?.intent().velocity * TICK_SECONDS;
                world.set_agent_position(*guard, *position)?;
            }
            Ok(())
        })
    }
}

pub fn run(map: &Map, rounds: u32) -> Result<(), Error> {
    let (peer, mut theirs) = (Baseline::new(&map.grid), Samples::default());
    let mut scenes = [Scene::new(map, 1000)?, Scene::new(map, 10_000)?];
    for _ in 0..WARM_UP + rounds {
        theirs.time(|| map.queries.iter().filter_map(|row| peer.find(row.start, row.goal)).count());
        for scene in &mut scenes {
            (0..TICKS_A_ROUND).try_for_each(|_| scene.tick())?;
        }
    }

    let query = theirs.median_millis() / map.queries.len() as f64;
    println!(
        "\nGuards on {}, where a baseline query takes {query:.2} ms: ms a tick, and in queries",
        map.name
    );
    println!("  {:<8}{:>14}{:>14}{:>14}   at the end", "", "mean", "99th", "worst");
    for Scene { world, guards, samples, .. } in &scenes {
        let times =
            [samples.mean_millis(), samples.percentile_millis(99), samples.percentile_millis(100)];
        let times = times.map(|millis| format!("{millis:8.2}{:6.2}", millis / query)).concat();
        let roused = world.agents().filter(|guard| guard.state() != "patrol").count();
        let stuck = world.agents().filter(|guard| guard.stuck().is_some()).count();
        println!("  {:<8}{times}   {roused} roused, {stuck} stuck", guards.len());
    }
    let [few, many] = scenes.map(|scene| scene.samples.mean_millis());
    println!("  Ten times the guards cost {:.1}×.", many / few);
    sounds(rounds)
}

fn sounds(rounds: u32) -> Result<(), Error> {
    const SOUNDS: i32 = 1000;
    for side in [64, 4096] {
        let (grid, mut field, mut samples) =
            (Grid::new(side, side)?, SoundField::new(), Samples::default());
        for _ in 0..WARM_UP + rounds {
            samples.time(|| {
                (0..SOUNDS).try_for_each(|i| {
                    field.spread(&grid, Cell::new(16 + i % 32, 16 + i / 32), 8.0, |_| 0)
                })
            })?;
        }
        println!(
            "  A sound of range 8 on open floor of {side}² takes {:.1} µs.",
            samples.median_millis() * 1000.0 / f64::from(SOUNDS)
        );
    }
    Ok(())
}
