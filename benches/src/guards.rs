//! A tick of patrolling guards, against one query of the baseline on the same map.

use watchkeep::{Cell, Error, Grid, SoundField};

use crate::baseline::Baseline;
use crate::maps::Map;
use crate::scene::{Count, Scene, Watch};
use crate::slow_ticks::on_threads;
use crate::timing::{Samples, WARM_UP};

const TICKS_A_ROUND: u32 = 600;
const TARGETS: usize = 20;

pub fn run(map: &Map, rounds: u32) -> Result<(), Error> {
    let scene =
        |guards, copies| Scene::new(map, Count { guards, targets: TARGETS }, copies, Watch::Alone);
    let mut scenes = [
        ("1,000", scene(1000, [1, 1])?),
        ("10,000", scene(10_000, [1, 1])?),
        ("ten copies", scene(1000, [5, 2])?),
    ];
    let [few, crowded, spread] = measure("Guards", map, &mut scenes, rounds)?;
    println!(
        "  Ten times the guards cost {:.1}×, or on ten copies of the map {:.1}×.",
        crowded / few,
        spread / few
    );
    for (name, scene) in &mut scenes {
        on_threads(name, 300, |threads| scene.tick_on(threads).expect("it has run before"));
    }
    sounds(rounds)
}

pub fn in_squads(map: &Map, rounds: u32) -> Result<(), Error> {
    let scene = |watch| Scene::new(map, Count { guards: 1000, targets: TARGETS }, [1, 1], watch);
    let mut scenes = [
        ("alone", scene(Watch::Alone)?),
        ("20 hunt", scene(Watch::TwentyHunt)?),
        ("20 shout", scene(Watch::TwentyShout)?),
        ("any hunt", scene(Watch::AnyHunt)?),
    ];
    measure("1,000 guards in squads of five", map, &mut scenes, rounds).map(drop)
}

/// Gives each scene's mean.
fn measure<const N: usize>(
    title: &str,
    map: &Map,
    scenes: &mut [(&str, Scene); N],
    rounds: u32,
) -> Result<[f64; N], Error> {
    let (peer, mut theirs) = (Baseline::new(&map.grid), Samples::default());
    for _ in 0..WARM_UP + rounds {
        theirs.time(|| map.queries.iter().filter_map(|row| peer.find(row.start, row.goal)).count());
        for (_, scene) in &mut *scenes {
            (0..TICKS_A_ROUND).try_for_each(|_| scene.tick())?;
        }
    }

    let query = theirs.median_millis() / map.queries.len() as f64;
    println!(
        "\n{title} on {}, where a baseline query takes {query:.2} ms: ms a tick, and in queries",
        map.name
    );
    println!("  {:<11}{:>14}{:>14}{:>14}  hunts   at the end", "", "mean", "99th", "worst");
    for (name, Scene { world, samples, hunts, .. }) in &*scenes {
        let times =
            [samples.mean_millis(), samples.percentile_millis(99), samples.percentile_millis(100)];
        let times = times.map(|millis| format!("{millis:8.2}{:6.2}", millis / query)).concat();
        let roused = world.agents().filter(|guard| guard.state() != "patrol").count();
        let stuck = world.agents().filter(|guard| guard.stuck().is_some()).count();
        let hunts = *hunts as f64 / world.tick() as f64;
        println!("  {name:<11}{times}{hunts:7.1}   {roused} roused, {stuck} stuck");
    }
    Ok(scenes.each_ref().map(|(_, scene)| scene.samples.mean_millis()))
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
