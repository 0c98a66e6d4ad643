//! The game round the simulation: waves against a clock, and the score.

use watchkeep::{Behavior, Error, Random, World};

use super::{Breed, Control, Happenings, MAX_OBJECTS_OF_A_KIND, Settings, Sky, TICK_MILLIS};

/// Far past any game's, and far from overflowing.
pub const MAX_WAVE: u32 = 1_000_000;
const CROWS_PER_LEVEL: u32 = 3;
const BASE_SECONDS: u32 = 40;
const SECONDS_PER_CROW: u32 = 4;
const MAX_SECONDS: u32 = 150;
/// Long enough for the last crow to fall and the tally to be read.
const INTERVAL_MILLIS: u32 = 4000;

const POINTS_PER_CROW: u64 = 100;
const POINTS_PER_SECOND_LEFT: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Flying,
    /// Between waves.
    Cleared,
    GameOver,
    /// One wave with no clock, which goes on when its crows are gone.
    Endless,
}

/// The account of one wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub shots: u32,
    pub hits: u32,
    /// The bonuses are paid when the wave ends.
    pub accuracy_bonus: u64,
    pub time_bonus: u64,
}

impl Tally {
    pub fn accuracy_percent(self) -> u64 {
        (100 * u64::from(self.hits)).checked_div(self.shots.into()).unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub struct Waves {
    pub(super) first: Settings,
    /// Of every crow. Without it, the waves mix the game's own breeds.
    pub(super) behavior: Option<Behavior>,
    pub(super) sky: Sky,
    pub(super) level: u32,
    pub(super) phase: Phase,
    /// Of the wave, or of the interval after it.
    pub(super) millis_left: u32,
    pub(super) score: u64,
    pub(super) tally: Tally,
}

impl Waves {
    /// The settings are those of the first wave. Each later one has three more crows.
    pub fn new(first: Settings, behavior: Option<&Behavior>, level: u32) -> Result<Self, Error> {
        Self::at_level(first, behavior, level, 0)
    }

    pub fn endless(settings: Settings, behavior: &Behavior) -> Result<Self, Error> {
        Ok(Self { phase: Phase::Endless, ..Self::new(settings, Some(behavior), 1)? })
    }

    /// The crows that are flying change too. A refusal changes nothing.
    pub fn set_behavior(&mut self, behavior: &Behavior) -> Result<(), Error> {
        self.sky.change_minds(behavior)?;
        self.behavior = Some(behavior.clone());
        Ok(())
    }

    pub fn behavior(&self) -> Option<&Behavior> {
        self.behavior.as_ref()
    }

    /// The breed that first flies in this wave.
    pub fn newcomer(&self) -> Option<Breed> {
        let breed = Breed::ALL.get(self.level as usize - 1).copied();
        breed.filter(|_| self.behavior.is_none())
    }

    fn at_level(
        first: Settings,
        behavior: Option<&Behavior>,
        level: u32,
        score: u64,
    ) -> Result<Self, Error> {
        let crows = (first.crows + CROWS_PER_LEVEL * (level - 1)).min(MAX_OBJECTS_OF_A_KIND);
        let seed =
            if level == 1 { first.seed } else { Random::new(first.seed, level.into()).next_u64() };
        let breeds = Breed::ALL.map(Breed::behavior);
        let behavior_of =
            |number| behavior.unwrap_or(&breeds[Breed::in_wave(level, number) as usize]);
        let sky = Sky::mixed(Settings { crows, seed, ..first }, behavior_of)?;
        let (behavior, phase, tally) = (behavior.cloned(), Phase::Flying, Tally::default());
        Ok(Self {
            first,
            behavior,
            sky,
            level,
            phase,
            millis_left: millis_for(crows),
            score,
            tally,
        })
    }

    pub fn tick(&mut self, controls: impl IntoIterator<Item = Control>) -> Happenings {
        let phase = self.phase;
        // Outside a wave the plane flies on, but its gun is still.
        let may_fire = matches!(phase, Phase::Flying | Phase::Endless);
        let happenings =
            self.sky.tick(controls.into_iter().filter(|&c| may_fire || c != Control::Fire));
        self.millis_left = self.millis_left.saturating_sub(TICK_MILLIS);
        match phase {
            Phase::Flying => {
                self.keep_score(happenings);
                self.end_if_due();
            }
            Phase::Endless => self.keep_score(happenings),
            Phase::Cleared if self.millis_left == 0 => {
                let next = Self::at_level(self.first, self.behavior(), self.level + 1, self.score);
                *self = next.expect("these settings made the first wave");
            }
            Phase::Cleared | Phase::GameOver => {}
        }
        happenings
    }

    fn keep_score(&mut self, Happenings { fired, hits }: Happenings) {
        self.tally.shots += u32::from(fired);
        self.tally.hits += hits;
        self.score += POINTS_PER_CROW * u64::from(hits);
    }

    fn end_if_due(&mut self) {
        if self.sky.crows() == 0 {
            self.tally.time_bonus = POINTS_PER_SECOND_LEFT * u64::from(self.seconds_left());
            (self.phase, self.millis_left) = (Phase::Cleared, INTERVAL_MILLIS);
        } else if self.millis_left == 0 {
            self.phase = Phase::GameOver;
        } else {
            return;
        }
        // A wave without a miss earns its crows' points twice.
        let earned = POINTS_PER_CROW * u64::from(self.tally.hits);
        self.tally.accuracy_bonus = earned * self.tally.accuracy_percent() / 100;
        self.score += self.tally.accuracy_bonus + self.tally.time_bonus;
    }

    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.sky.world
    }

    /// Those of the first wave.
    pub fn settings(&self) -> Settings {
        self.first
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Of the wave, or of the interval after it, rounded up.
    pub fn seconds_left(&self) -> u32 {
        self.millis_left.div_ceil(1000)
    }
}

fn millis_for(crows: u32) -> u32 {
    1000 * (BASE_SECONDS + SECONDS_PER_CROW * crows).min(MAX_SECONDS)
}
