//! Keeping a moment and going back to it, saving to bytes, and recording, each against a tick.

use watchkeep::{Cell, Error, Grid, Random, Replay, World};

use crate::maps::Map;
use crate::scene::{Count, Scene, Watch};
use crate::timing::{Samples, WARM_UP};

const SIDE: u32 = 256;
/// With more targets a tick would be dearer, and the ratios kinder.
const COUNT: Count = Count { guards: 100, targets: 1 };
const TICKS_A_ROUND: u32 = 600;
/// The moments that a networked game keeps, which it writes over in turn.
const MOMENTS: usize = 8;

pub fn run(rounds: u32) -> Result<(), Error> {
    let mut random = Random::new(1, 0);
    let is_wall = |cell: Cell| (cell.x % 16 == 8 || cell.y % 16 == 8) && random.range(0..=11) > 1;
    let map = Map {
        name: "rooms".into(),
        grid: Grid::from_walls(SIDE, SIDE, is_wall)?,
        queries: Vec::new(),
    };
    println!("\n{} guards in rooms of {SIDE}²: µs as a mean, and in ticks", COUNT.guards);
    for (name, watch) in
        [("Alone", Watch::Alone), ("In twenty squads that hunt", Watch::TwentyHunt)]
    {
        println!("  {name}");
        measure(&map, watch, rounds)?;
    }
    Ok(())
}

fn measure(map: &Map, watch: Watch, rounds: u32) -> Result<(), Error> {
    let scene = || Scene::new(map, COUNT, [1, 1], watch);
    let (mut plain, mut rewound, mut recorded) = (scene()?, scene()?, scene()?);
    recorded.world.start_recording();
    let mut moments = vec![rewound.world.clone(); MOMENTS];
    let [mut reused, mut cloned, mut checksum, mut saved, mut loaded]: [Samples; 5] =
        Default::default();
    let mut bytes = Vec::new();
    for _ in 0..WARM_UP + rounds {
        // Each scene runs a whole round, so that none of them has the others' data in its cache.
        (0..TICKS_A_ROUND).try_for_each(|_| plain.tick())?;
        (0..TICKS_A_ROUND).try_for_each(|_| recorded.tick())?;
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
        ("save to bytes", &saved),
        ("load from bytes", &loaded),
    ] {
        println!(
            "    {name:<28}{:9.1}{:8.2}",
            samples.mean_millis() * 1000.0,
            samples.mean_millis() / tick
        );
    }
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
