//! A genetic algorithm over lists of numbers.

use crate::error::{Error, within};
use crate::random::Random;

/// The limit of a gene's magnitude, which is also that of a neural net's weight.
const MAX_GENE: f32 = 1000.0;
const MAX_GENES: f64 = 1e8;
/// Elitism: the best one in this many candidates is kept unchanged.
const ELITE_DIVISOR: usize = 16;
/// Tournament selection: a parent is the best of this many random candidates.
const TOURNAMENT_SIZE: usize = 4;
/// Crossover switches parents once in this many genes on average, which keeps most neurons whole.
const CROSSOVER_RUN_LENGTH: i32 = 16;

/// The settings of a [`Trainer`].
#[derive(Clone, Debug)]
pub struct TrainerDef {
    start: Vec<f32>,
    population: usize,
    seed: u64,
    spread: f32,
    mutation_rate: f32,
    mutation_size: f32,
}

impl TrainerDef {
    /// `start` is the first candidate (genome), and sets the length of all others. It may be a
    /// neural net's [weights](crate::Behavior::weights), trained or all 0.
    pub fn new(start: impl Into<Vec<f32>>) -> Self {
        let start = start.into();
        Self { start, population: 64, seed: 0, spread: 1.0, mutation_rate: 0.1, mutation_size: 0.3 }
    }

    /// The number of candidates in a generation, at least 2. The default is 64.
    #[must_use]
    pub fn with_population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// The random seed. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The standard deviation of the first generation round the start. The default is 1; use less
    /// to refine a list that is already good.
    #[must_use]
    pub fn with_spread(self, spread: f32) -> Self {
        Self { spread, ..self }
    }

    /// The share of a child's numbers that mutate, and the standard deviation of a mutation. The
    /// defaults are 0.1 and 0.3.
    #[must_use]
    pub fn with_mutation(self, rate: f32, size: f32) -> Self {
        Self { mutation_rate: rate, mutation_size: size, ..self }
    }
}

/// A genetic algorithm. It hands out candidates and takes back their scores, so your game supplies
/// the fitness, on as many threads as it likes. The same scores give the same candidates on every
/// platform.
///
/// Each generation keeps the best of the last unchanged. The rest are children of two parents that
/// won tournaments, crossed over and mutated. Numbers stay within ±1,000.
///
/// ```
/// use watchkeep::{Trainer, TrainerDef};
///
/// let mut trainer = Trainer::new(TrainerDef::new([0.0, 0.0]))?;
/// for _ in 0..40 {
///     let miss = |it: &[f32]| (it[0] - 3.0).abs() + (it[1] + 2.0).abs();
///     let scores: Vec<f32> = trainer.candidates().map(|it| -miss(it)).collect();
///     trainer.advance(&scores)?;
/// }
/// assert!((trainer.best()[0] - 3.0).abs() < 0.1);
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("genetic algorithm", "neuroevolution"))]
#[derive(Clone, Debug)]
pub struct Trainer {
    def: TrainerDef,
    random: Random,
    /// The best of the last generation come first, in order.
    candidates: Vec<Vec<f32>>,
    generation: u64,
}

impl Trainer {
    /// Makes the first generation.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a setting or a number of the start, for an empty start, and for
    /// more than 100,000,000 numbers in a generation.
    pub fn new(def: TrainerDef) -> Result<Self, Error> {
        let most = f64::from(MAX_GENE);
        let genes =
            within("the length of a candidate", def.start.len() as f64, 1.0, MAX_GENES / 2.0)?;
        within("the population", def.population as f64, 2.0, (MAX_GENES / genes).floor().min(1e6))?;
        within("the spread", def.spread.into(), 0.0, most)?;
        within("the mutation rate", def.mutation_rate.into(), 0.0, 1.0)?;
        within("the mutation size", def.mutation_size.into(), 0.0, most)?;
        for &gene in &def.start {
            within("a number of the start", gene.into(), -most, most)?;
        }
        let mut random = Random::new(def.seed, 0);
        let mut candidates = vec![def.start.clone(); def.population];
        for gene in candidates[1..].iter_mut().flatten() {
            *gene = mutated(*gene, def.spread, &mut random);
        }
        Ok(Self { def, random, candidates, generation: 0 })
    }

    /// The generation that is waiting for its scores.
    #[doc(alias("population", "genomes"))]
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.candidates.iter().map(Vec::as_slice)
    }

    /// Takes a score for each candidate in order, and breeds the next generation. Higher is better,
    /// and only the order matters, so each generation may face another test.
    ///
    /// # Errors
    /// [`Error::WrongCount`], and [`Error::OutOfRange`] for NaN.
    #[doc(alias = "evolve")]
    pub fn advance(&mut self, scores: &[f32]) -> Result<(), Error> {
        let (given, needed) = (scores.len(), self.candidates.len());
        if given != needed {
            return Err(Error::WrongCount { what: "scores", given, needed });
        }
        for &score in scores {
            within("a score", score.into(), f64::NEG_INFINITY, f64::INFINITY)?;
        }
        let mut ranked: Vec<_> =
            std::mem::take(&mut self.candidates).into_iter().zip(scores).collect();
        ranked.sort_by(|a, b| (b.1 + 0.0).total_cmp(&(a.1 + 0.0)));
        let parents: Vec<_> = ranked.into_iter().map(|(genes, _)| genes).collect();
        self.candidates = parents[..needed.div_ceil(ELITE_DIVISOR)].to_vec();
        while self.candidates.len() < needed {
            let child = self.child_of(&parents);
            self.candidates.push(child);
        }
        self.generation += 1;
        Ok(())
    }

    /// The best candidate of the last scored generation, or the start list if none has been scored.
    pub fn best(&self) -> &[f32] {
        &self.candidates[0]
    }

    /// How many generations have been scored.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Breeds one child. `ranked` has the best candidate first.
    fn child_of(&mut self, ranked: &[Vec<f32>]) -> Vec<f32> {
        let Self { def, random, .. } = self;
        let mut parents = [(); 2].map(|()| {
            let entrants =
                [(); TOURNAMENT_SIZE].map(|()| random.range(0..=ranked.len() as i32 - 1));
            &ranked[entrants.into_iter().fold(i32::MAX, i32::min) as usize]
        });
        let gene = |place: usize| {
            if random.range(1..=CROSSOVER_RUN_LENGTH) == 1 {
                parents.swap(0, 1);
            }
            let gene = parents[0][place];
            if uniform(random) < def.mutation_rate {
                mutated(gene, def.mutation_size, random)
            } else {
                gene
            }
        };
        (0..def.start.len()).map(gene).collect()
    }
}

/// A uniform random number in `0.0..1.0`.
fn uniform(random: &mut Random) -> f32 {
    (random.next_u64() >> 40) as f32 / (1 << 24) as f32
}

/// Adds Gaussian noise. A sum of twelve uniform numbers is nearly normal, and needs no logarithm,
/// whose result differs between platforms.
fn mutated(gene: f32, deviation: f32, random: &mut Random) -> f32 {
    let normal = (0..12).fold(-6.0, |sum, _| sum + uniform(random));
    (gene + deviation * normal).clamp(-MAX_GENE, MAX_GENE)
}
