//! Whole ticks of the crows game.

use watchkeep::Behavior;
use watchkeep_games::crows::{Kind, Settings, Sky};

use crate::peers::{self, Scene};
use crate::timing::{Samples, WARM_UP};

/// Long enough for the crows' thinks, which all begin in the first tick, to spread out.
const SETTLING_TICKS: u32 = 300;
const TUNING_SCENES: usize = 7;

/// A flock that no bullet ever reaches, and a copy of it to shoot at. So every timed tick begins
/// with all of its crows, although each kills some thousands.
struct Range {
    flock: Sky,
    target: Sky,
    bullets: u32,
    samples: Samples,
    hits: u32,
}

impl Range {
    /// With a bullet for every ten crows.
    fn new(crows: u32, width: u32) -> Self {
        let bullets = crows / 10;
        let settings = Settings { crows, width, spare_slots: bullets, ..Settings::default() };
        let mut flock = Sky::new(settings, &Behavior::crow()).unwrap();
        (0..SETTLING_TICKS).for_each(|_| _ = flock.tick([]));
        Self { target: flock.clone(), flock, bullets, samples: Samples::default(), hits: 0 }
    }

    fn load(&mut self) {
        self.flock.tick([]);
        self.target.clone_from(&self.flock);
        self.target.scatter_bullets(self.bullets, self.flock.ticks());
    }

    fn fire(&mut self) {
        self.hits = self.samples.time(|| self.target.tick([])).hits;
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        for (_, object) in self.target.objects() {
            match object.kind() {
                Kind::Crow(_) => scene.points.push(object.position().into()),
                Kind::Bullet => scene.bullets.push(object.position().into()),
                _ => {}
            }
        }
        scene
    }
}

pub fn against_peers(rounds: u32) {
    let mut range = Range::new(100_000, 300_000);
    let next_scene = |_| {
        range.load();
        range.scene()
    };
    let mut peers = peers::at_their_best(&(0..TUNING_SCENES).map(next_scene).collect::<Vec<_>>());
    for _ in 0..WARM_UP + rounds {
        range.load();
        let scene = range.scene();
        assert_eq!((scene.points.len(), scene.bullets.len()), (100_000, 10_000));
        peers.iter_mut().for_each(|peer| _ = peer.run(&scene));
        range.fire();
    }

    println!(
        "\n100,000 crows and 10,000 bullets in a world 300,000 wide ({} hits): ms a tick",
        range.hits
    );
    for peer in &peers {
        println!(
            "  {:<56} {:7.2}",
            format!("collisions alone: {}", peer.name),
            peer.samples.median_millis()
        );
    }
    let ours = range.samples.median_millis();
    let share = ours / peers::fastest_millis(&peers);
    println!("  {:<56} {ours:7.2}  {share:.2} of the fastest", "a whole tick: watchkeep");
}

/// The widest world holds a million crows only at three times the usual density.
pub fn scaling(rounds: u32) {
    println!("\nTen times the crows and bullets at the same density: ms a tick");
    for (crows, width) in [(10_000, 30_000), (33_333, 100_000), (100_000, 100_000)] {
        let mut ranges = [Range::new(crows, width), Range::new(10 * crows, 10 * width)];
        for _ in 0..WARM_UP + rounds {
            for range in &mut ranges {
                range.load();
                range.fire();
            }
        }
        let [few, many] = ranges.map(|range| range.samples.median_millis());
        println!(
            "  {crows:>7} crows in {width:>7}: {few:6.3}; ten times that: {many:6.3}  {:5.1}×",
            many / few
        );
    }
}
