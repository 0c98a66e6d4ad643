//! Whole ticks of the crows game.

use watchkeep::Behavior;
use watchkeep_games::crows::{Control, Kind, Settings, Sky};

use crate::peers::{self, Scene};
use crate::timing::{Samples, WARM_UP};

/// Long enough for the crows' thinks, which all begin in the first tick, to spread out.
const SETTLING_TICKS: u32 = 300;
/// More than the longest time between a crow's thinks.
const PLAY_TICKS: u32 = 40;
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
        let pairs = peers.iter_mut().map(|peer| peer.run(&scene).count).min().unwrap();
        range.fire();
        // A bullet hits one crow at most. The game's own tests check which.
        assert!((pairs / 3..=pairs).contains(&range.hits.into()), "{} of {pairs}", range.hits);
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
    println!("\nTen times the crows at the same density: ms a tick, for the few and the many");
    for (crows, width) in [(1000, 3000), (10_000, 30_000), (100_000, 100_000)] {
        let mut ranges = [Range::new(crows, width), Range::new(10 * crows, 10 * width)];
        let mut in_play = [Samples::default(), Samples::default()];
        for _ in 0..WARM_UP + rounds {
            for range in &mut ranges {
                range.load();
                range.fire();
            }
        }
        for _ in 0..WARM_UP + rounds {
            for (range, samples) in ranges.iter_mut().zip(&mut in_play) {
                samples
                    .time(|| (0..PLAY_TICKS).for_each(|_| _ = range.flock.tick([Control::Fire])));
            }
        }
        println!("  {crows} crows in a world {width} wide");
        let in_play = in_play.map(|samples| samples.median_millis() / f64::from(PLAY_TICKS));
        let in_a_volley = ranges.map(|range| range.samples.median_millis());
        for (title, [few, many]) in
            [("the plane firing", in_play), ("a bullet for ten crows", in_a_volley)]
        {
            println!("    {title:<24} {few:7.3} {many:7.3} {:5.1}×", many / few);
        }
    }
}
