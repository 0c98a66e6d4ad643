//! Evolves the net of a crow that stays alive, and measures it against the baselines.

mod arena;
mod gunner;

use rayon::prelude::*;
use watchkeep::{Behavior, Trainer, TrainerDef};

pub use arena::{BOUT_SECONDS, Bouts, Contender, Set, Survival};
pub use gunner::Style;

use crate::builtin;

pub const USUAL_GENERATIONS: u32 = 70;
pub const POPULATION: usize = 64;
/// Bouts against each gunner.
const TRAINING_BOUTS: u32 = 5;
const VALIDATION_BOUTS: u32 = 12;
pub const TEST_BOUTS: u32 = 50;
/// So many constant policies go on from the validation bouts to the test.
const CONSTANT_FINALISTS: usize = 3;

const NET: &str = "pilot";
const OWN_NET: &str = "the net and the settings are the game's own";

pub struct Training {
    seed: u64,
    trainer: Trainer,
    /// The winner of a generation that did best in the validation bouts, and how well.
    champion: (Contender, Survival),
    curve: Vec<Generation>,
}

/// In seconds.
#[derive(Clone, Copy, Debug)]
pub struct Generation {
    /// Of all its candidates, in their training bouts.
    pub mean: f64,
    /// Of the champion so far, in the validation bouts.
    pub best: f64,
}

/// In the test bouts, which are the same for all three.
#[derive(Clone, Copy, Debug)]
pub struct Scores {
    pub trained: Survival,
    pub rules: Survival,
    pub constant: Survival,
    /// That policy's `vx` and `vy`, in pixels a second.
    pub constant_velocity: (f32, f32),
}

impl Training {
    /// Only the shape of the shipped net is used: the weights begin at 0.
    pub fn new(seed: u64) -> Self {
        let blank = vec![0.0; builtin::trained_crow().weights(NET).expect(OWN_NET).len()];
        let champion = (pupil(&blank), Survival::default());
        let def = TrainerDef::new(blank).with_population(POPULATION).with_seed(seed);
        Self { seed, trainer: Trainer::new(def).expect(OWN_NET), champion, curve: Vec::new() }
    }

    /// Runs one generation, on the current pool of threads.
    pub fn advance(&mut self) -> Generation {
        let bouts = self.bouts(Set::Training(self.curve.len() as u32), TRAINING_BOUTS);
        let candidates = Vec::from_iter(self.trainer.candidates());
        let score = |weights: &&[f32]| pupil(weights).survival(bouts);
        let results: Vec<_> = candidates.par_iter().map(score).collect();
        let scores = Vec::from_iter(results.iter().map(|result| result.all_round() as f32));
        self.trainer.advance(&scores).expect(OWN_NET);

        let winner = pupil(self.trainer.best());
        let result = winner.survival(self.bouts(Set::Validation, VALIDATION_BOUTS));
        if result.all_round() >= self.champion.1.all_round() {
            self.champion = (winner, result);
        }
        let mean = results.iter().map(|result| result.mean()).sum::<f64>() / results.len() as f64;
        self.curve.push(Generation { mean, best: self.champion.1.mean() });
        self.curve[self.curve.len() - 1]
    }

    pub fn curve(&self) -> &[Generation] {
        &self.curve
    }

    /// The champion's behaviour file. Its first line is the command that makes it again.
    pub fn file(&self) -> String {
        let (_, rest) = self.champion.0.behavior().source().split_once('\n').expect(OWN_NET);
        let (generations, seed) = (self.curve.len(), self.seed);
        format!(
            "# Made by: watchkeep train crows --generations {generations} --seed {seed} -o FILE\n{rest}"
        )
    }

    pub fn scores(&self) -> Scores {
        let test = self.bouts(Set::Test, TEST_BOUTS);
        let (constant_velocity, constant) = self.best_constant(test);
        let (trained, rules) = (self.champion.0.survival(test), Contender::rules().survival(test));
        Scores { trained, rules, constant, constant_velocity }
    }

    /// The last pick is made on the test itself, which can only flatter this baseline.
    fn best_constant(&self, test: Bouts) -> ((f32, f32), Survival) {
        const CLIMBS: [f32; 9] = [0.0, -8.0, 8.0, -24.0, 24.0, -62.5, 62.5, -125.0, 125.0];
        let speeds = [0.0, -31.25, -62.5, -93.75, -125.0, -156.25, -187.5];
        let mut ranked =
            Vec::from_iter(speeds.into_iter().flat_map(|vx| CLIMBS.map(|vy| (vx, vy))));
        let mut best_first = |bouts: Bouts, kept: usize| {
            let survival = |(vx, vy)| ((vx, vy), Contender::constant(vx, vy).survival(bouts));
            let mut results = Vec::from_iter(ranked.drain(..).map(survival));
            results.sort_by(|a, b| b.1.mean().total_cmp(&a.1.mean()));
            ranked.extend(results.iter().take(kept).map(|result| result.0));
            results[0]
        };
        best_first(self.bouts(Set::Validation, VALIDATION_BOUTS), CONSTANT_FINALISTS);
        best_first(test, 0)
    }

    fn bouts(&self, set: Set, each: u32) -> Bouts {
        Bouts { seed: self.seed, set, each }
    }
}

fn pupil(weights: &[f32]) -> Contender {
    let behavior: Option<Behavior> = builtin::trained_crow().with_weights(NET, weights).ok();
    behavior.and_then(Contender::new).expect(OWN_NET)
}
