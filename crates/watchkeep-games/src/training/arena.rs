//! Bouts of one crow against one gunner, in the crows game's own sky.

use rayon::prelude::*;
use watchkeep::{Behavior, Random};

use super::gunner::{Gunner, Style};
use crate::crows::{STAMINA, Settings, Sky, TICK_MILLIS};

pub const BOUT_SECONDS: u32 = 60;
const BOUT_TICKS: u64 = (BOUT_SECONDS * 1000 / TICK_MILLIS) as u64;
const CROW_SLOT: u32 = 1;
/// Among the streams of a bout's seed, this lies between the agents' and the sky's.
const GUNNER_STREAM: u64 = 1 << 63;

/// No two sets have a bout in common.
#[derive(Clone, Copy, Debug)]
pub enum Set {
    /// For scoring that generation.
    Training(u32),
    /// For picking the best of a run.
    Validation,
    /// For the scores that are reported, and nothing else.
    Test,
}

#[derive(Clone, Copy, Debug)]
pub struct Bouts {
    pub seed: u64,
    pub set: Set,
    /// Against each gunner.
    pub each: u32,
}

/// A behaviour that tires. Nothing else can enter the arena.
#[derive(Clone, Debug)]
pub struct Contender(Behavior);

/// The mean seconds that a crow lived, against each of [`Style::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Survival(pub [f64; Style::ALL.len()]);

impl Survival {
    pub fn mean(self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// The geometric mean, which one easy gunner cannot carry.
    pub fn all_round(self) -> f64 {
        self.0.iter().product::<f64>().sqrt().sqrt()
    }
}

impl Contender {
    /// The classic crow.
    pub fn rules() -> Self {
        Self::tiring(Behavior::crow().source())
    }

    /// Speeds are in pixels a second.
    pub fn constant(vx: f32, vy: f32) -> Self {
        let orders = format!("{{ vx = {vx} }}, {{ vy = {vy} }}, {{ think_every = 60000 }}");
        Self::tiring(&format!("version = 1\nstart = 'on'\non_birth = [{orders}]\n[states.on]"))
    }

    /// `None` if it has no stamina.
    pub fn new(behavior: Behavior) -> Option<Self> {
        let tires = behavior.signals().any(|signal| signal == STAMINA);
        tires.then_some(Self(behavior))
    }

    fn tiring(text: &str) -> Self {
        let text = format!("signals = ['{STAMINA}']\n{text}");
        Self(Behavior::from_toml(&text).expect("the tests enter each contender"))
    }

    pub fn behavior(&self) -> &Behavior {
        &self.0
    }

    /// Whole ticks are added up, so the answer is the same on any number of threads.
    pub fn survival(&self, Bouts { seed, set, each }: Bouts) -> Survival {
        let set: u64 = match set {
            Set::Test => 0,
            Set::Validation => 1,
            Set::Training(generation) => 2 + u64::from(generation),
        };
        Survival(Style::ALL.map(|style| {
            let seed_of = |bout| {
                Random::new(seed, set << 24 | (style as u64) << 20 | u64::from(bout)).next_u64()
            };
            let ticks: u64 =
                (0..each).into_par_iter().map(|bout| self.fly(style, seed_of(bout))).sum();
            (ticks * u64::from(TICK_MILLIS)) as f64 / f64::from(1000 * each)
        }))
    }

    /// Gives the ticks that it lived.
    fn fly(&self, style: Style, seed: u64) -> u64 {
        let settings = Settings { crows: 1, spare_slots: 4, seed, ..Settings::default() };
        let mut sky = Sky::new(settings, &self.0).expect("a contender needs no places");
        let mut gunner = Gunner::new(style, &mut Random::new(seed, GUNNER_STREAM));
        while let Some(crow) =
            sky.object(CROW_SLOT).filter(|_| sky.crows() > 0 && sky.ticks() < BOUT_TICKS)
        {
            let keys = gunner.keys(&sky, crow);
            sky.tick(keys);
        }
        sky.ticks()
    }
}
