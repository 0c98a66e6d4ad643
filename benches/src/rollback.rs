//! Keeping a moment and going back to it, saving to bytes, and recording, each against a tick.

use std::error::Error;
use std::io::{Read, Seek};

use watchkeep::{Cell, Grid, Random, Recording, Replay, World};

use crate::maps::Map;
use crate::scene::{Count, Scene, Watch};
use crate::timing::{Samples, WARM_UP};

const SIDE: u32 = 256;
/// With more targets a tick would be dearer, and the ratios kinder.
const COUNT: Count = Count { guards: 100, targets: 1 };
const TICKS_A_ROUND: u32 = 600;
/// The moments that a networked game keeps, which it writes over in turn.
const MOMENTS: usize = 8;

/// Ten minutes.
const LONG_TICKS: u64 = 36_000;

fn rooms() -> Result<Map, Box<dyn Error>> {
    let mut random = Random::new(1, 0);
    let is_wall = |cell: Cell| (cell.x % 16 == 8 || cell.y % 16 == 8) && random.range(0..=11) > 1;
    Ok(Map {
        name: "rooms".into(),
        grid: Grid::from_walls(SIDE, SIDE, is_wall)?,
        queries: Vec::new(),
    })
}

pub fn run(rounds: u32) -> Result<(), Box<dyn Error>> {
    let map = rooms()?;
    println!("\n{} guards in rooms of {SIDE}²: µs as a mean, and in ticks", COUNT.guards);
    for (name, watch) in
        [("Alone", Watch::Alone), ("In twenty squads that hunt", Watch::TwentyHunt)]
    {
        println!("  {name}");
        measure(&map, watch, rounds)?;
    }
    Ok(())
}

fn measure(map: &Map, watch: Watch, rounds: u32) -> Result<(), Box<dyn Error>> {
    let scene = || Scene::new(map, COUNT, [1, 1], watch);
    let (mut plain, mut rewound, mut recorded) = (scene()?, scene()?, scene()?);
    recorded.world.start_recording();
    let mut streamed = scene()?;
    streamed.world.stream_recording(tempfile::tempfile()?, 64 << 20)?;
    let mut moments = vec![rewound.world.clone(); MOMENTS];
    let [mut reused, mut cloned, mut checksum, mut saved, mut loaded]: [Samples; 5] =
        Default::default();
    let mut bytes = Vec::new();
    for _ in 0..WARM_UP + rounds {
        // Each scene runs a whole round, so that none of them has the others' data in its cache.
        (0..TICKS_A_ROUND).try_for_each(|_| plain.tick())?;
        (0..TICKS_A_ROUND).try_for_each(|_| recorded.tick())?;
        (0..TICKS_A_ROUND).try_for_each(|_| streamed.tick())?;
        for tick in 0..TICKS_A_ROUND as usize {
            rewound.tick()?;
            let (world, now, oldest) = (&mut rewound.world, tick % MOMENTS, (tick + 1) % MOMENTS);
            reused.time(|| {
                moments[now].clone_from(world);
                world.clone_from(&moments[oldest]);
            });
            world.clone_from(&moments[now]);
        }
        for _ in 0..TICKS_A_ROUND {
            cloned.time(|| {
                let moment = rewound.world.clone();
                rewound.world.clone_from(&moment);
            });
            checksum.time(|| plain.world.checksum());
        }
        bytes = saved.time(|| plain.world.save(&[]))?;
        let (copy, _) = loaded.time(|| World::load(&bytes))?;
        assert!(
            [&copy, &recorded.world].iter().all(|world| world.checksum() == plain.world.checksum())
        );
    }

    let tick = plain.samples.mean_millis();
    for (name, samples) in [
        ("a tick", &plain.samples),
        ("clone_from, there and back", &reused),
        ("clone, and clone_from back", &cloned),
        ("checksum", &checksum),
        ("a tick while recording", &recorded.samples),
        ("a tick while streaming", &streamed.samples),
        ("save to bytes", &saved),
        ("load from bytes", &loaded),
    ] {
        println!(
            "    {name:<28}{:9.1}{:8.2}",
            samples.mean_millis() * 1000.0,
            samples.mean_millis() / tick
        );
    }
    assert_eq!(streamed.world.stream_error(), None);
    let [usual, worst] = [&plain, &streamed].map(|it| it.samples.percentile_millis(100));
    println!("    The worst tick takes {usual:.2} ms, and while streaming {worst:.2} ms.");
    let recording = recorded.world.recording().expect("it was started");
    let (size, ticks) = (recording.save(&[])?.len(), recorded.world.tick());
    let mut replayed = Samples::default();
    assert_eq!(replayed.time(|| Replay::new(recording))?.diverged_at(), None);
    println!(
        "    A save has {} bytes, and a recording {} a tick.",
        bytes.len(),
        size as u64 / ticks
    );
    println!(
        "    Opening it to be explained takes {:.2} ticks a tick.",
        replayed.mean_millis() / ticks as f64 / tick
    );
    Ok(())
}

/// Opening ten minutes of play as the debugger does, and jumping about in them.
pub fn long_recording() -> Result<(), Box<dyn Error>> {
    println!("\nTen minutes of {} guards, in ms", COUNT.guards);
    for (name, watch) in [("Alone", Watch::Alone), ("Hunting", Watch::TwentyHunt)] {
        let (mut scene, mut file) =
            (Scene::new(&rooms()?, COUNT, [1, 1], watch)?, tempfile::tempfile()?);
        scene.world.stream_recording(file.try_clone()?, World::MAX_FILE_BYTES as u64)?;
        (0..LONG_TICKS).try_for_each(|_| scene.tick())?;
        drop(scene);
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;

        let [mut opened, mut ended, mut analyzed, mut jumps]: [Samples; 4] = Default::default();
        let mut replay = opened.time(|| Replay::lazy(Recording::load(&bytes)?.0))?;
        ended.time(|| replay.seek(LONG_TICKS));
        analyzed.time(|| replay.analyze(u64::MAX))?;
        assert_eq!(
            (replay.first_tick(), replay.world().tick(), replay.diverged_at()),
            (0, LONG_TICKS, None)
        );
        let mut random = Random::new(1, 0);
        (0..20)
            .for_each(|_| jumps.time(|| replay.seek(random.range(0..=LONG_TICKS as i32) as u64)));
        let [opened, ended, analyzed, jump] =
            [&opened, &ended, &analyzed, &jumps].map(Samples::mean_millis);
        println!(
            "  {name}: {} MB, open {opened:.0}, seek the end {ended:.0}, analyze all {analyzed:.0}, \
             a jump {jump:.0} and at worst {:.0}",
            bytes.len() / 1_000_000,
            jumps.percentile_millis(100)
        );
    }
    Ok(())
}
