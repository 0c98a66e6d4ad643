//! The worst tick of scenes that strain the budget, against one query of the baseline on the first map.

use std::time::Instant;

use watchkeep::{Cell, Grid, Random, RayonThreads, Threads};

use crate::baseline::Baseline;
use crate::maps::Map;
use crate::slow_scenes::{EVENT_TICK, Kind, Scene, TABLE};
use crate::timing::Samples;

const TICKS: u64 = 600;
const TWO_SECONDS: u64 = 120;

/// The mean and the worst tick in ms, the most work in a tick, and the share that set off in time.
struct Outcome {
    mean: f64,
    worst: f64,
    work: u64,
    under_way: f32,
}

/// The milliseconds of a query, which is measured again for each table.
fn query(map: &Map) -> f64 {
    let (peer, mut samples) = (Baseline::new(&map.grid), Samples::default());
    samples.time(|| map.queries.iter().filter_map(|row| peer.find(row.start, row.goal)).count());
    samples.mean_millis() / map.queries.len() as f64
}

pub fn run(maps: &[Map], rounds: u32) {
    for map in maps {
        let query = query(&maps[0]);
        println!("\n300 agents on {}, in queries of {query:.2} ms", map.name);
        println!("  {:<54} worst   mean   most work  set off", "");
        for kind in TABLE {
            let Outcome { mean, worst, work, under_way } =
                play(kind, (&map.grid, map.heart()), 300, rounds);
            println!(
                "  {:<54}{:6.2}{:7.2}{work:12}{:8.0}%",
                format!("{kind:?}"),
                worst / query,
                mean / query,
                under_way * 100.0
            );
        }
    }
}

/// `rooms` is the map for scenes that need no other.
pub fn growth(first: &Map, rooms: &Map, rounds: u32) {
    let query = query(first);
    println!("\nTen times the size: the mean tick in queries of {query:.2} ms");
    let report = |name: &str, kind, sizes: [((&Grid, Cell), usize); 2], larger_kind| {
        let [small, large] = [(kind, sizes[0]), (larger_kind, sizes[1])]
            .map(|(kind, (map, count))| play(kind, map, count, rounds));
        println!(
            "  {name:<44}{:7.2} →{:7.2} ({:.1}×), at worst {:.2} →{:7.2}",
            small.mean / query,
            large.mean / query,
            large.mean / small.mean,
            small.worst / query,
            large.worst / query
        );
    };
    let [on_first, on_rooms] = [first, rooms].map(|map| (&map.grid, map.heart()));
    let open = [100, 316].map(|side| Grid::new(side, side).expect("it is within the limit"));
    let on_open = [((&open[0], Cell::new(0, 0)), 1000), ((&open[1], Cell::new(0, 0)), 10_000)];
    let (horde, enemies) =
        (Kind::Horde { has_body: true, floor: None }, |lamps| Kind::Enemies { lamps });
    report("200 and 2,000 chase one target", horde, [(on_rooms, 200), (on_rooms, 2000)], horde);
    report(
        "2,100 and 21,000 open doors",
        Kind::OpenDoors,
        [(on_rooms, 300), (on_rooms, 3000)],
        Kind::OpenDoors,
    );
    report("1,000 on 100², and 10,000 on 316², see", enemies(0), on_open, enemies(0));
    report("The same with 500 and 5,000 lamps", enemies(500), on_open, enemies(5000));
    report(
        "1,000 and 10,000 see on the first map",
        enemies(0),
        [(on_first, 1000), (on_first, 10_000)],
        enemies(0),
    );

    let mut random = Random::new(1, 0);
    let doors = Vec::from_iter((0..128 * 128).map(|_| random.range(1..=15)));
    let is_door = |Cell { x, y }| x % 16 + y % 16 == doors[(y / 16 * 128 + x / 16) as usize];
    let large = Grid::from_walls(2048, 2048, |cell| {
        (cell.x % 16 == 0 || cell.y % 16 == 0) && !is_door(cell)
    });
    let large = large.expect("it is within the limit");
    for kind in [Kind::Load, Kind::Noises(1), Kind::Costly(crate::floors::Floor::Roads)] {
        report(
            &format!("{kind:?} on 512² and 2048²"),
            kind,
            [(on_rooms, 300), ((&large, Cell::new(1, 1)), 300)],
            kind,
        );
    }
}

/// Each tick does the same work in every round, so its time is the median over the rounds.
fn play(kind: Kind, map: (&Grid, Cell), count: usize, rounds: u32) -> Outcome {
    let (mut ticks, mut work, mut under_way) = (vec![Samples::default(); TICKS as usize], 0, 0.0);
    for _ in 0..rounds {
        let mut scene = Scene::new(kind, map, count, None);
        scene.world.prepare();
        for samples in &mut ticks {
            scene.load_if_due();
            samples.time(|| scene.tick(None));
            work = work.max(scene.world.counters().work);
            if scene.world.tick()
                == TWO_SECONDS + if matches!(kind, Kind::Noises(_)) { EVENT_TICK } else { 0 }
            {
                under_way = scene.share_under_way();
            }
        }
    }
    let times = || ticks.iter().map(|samples| samples.percentile_millis(50));
    Outcome {
        mean: times().sum::<f64>() / TICKS as f64,
        worst: times().fold(0.0, f64::max),
        work,
        under_way,
    }
}

/// The wall-clock time of a tick on one thread and on all of `rayon`'s, in turns.
pub fn on_threads(name: &str, ticks: u32, mut tick: impl FnMut(Option<&dyn Threads>)) {
    let mut seconds = [0.0; 2];
    for turn in 0..2 * ticks as usize {
        let (which, began) = (turn / 10 % 2, Instant::now());
        tick((which == 1).then_some(&RayonThreads));
        seconds[which] += began.elapsed().as_secs_f64();
    }
    let [one, all] = seconds.map(|it| it * 1000.0 / f64::from(ticks));
    println!(
        "  {name}: {one:.2} ms on one thread, {all:.2} on {} ({:.2}×)",
        RayonThreads.count(),
        one / all
    );
}
