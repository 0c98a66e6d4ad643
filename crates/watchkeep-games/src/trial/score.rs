//! Counts of who found whom, and how sure they are.

use super::{Intruder, Team};

/// 95% of a normal distribution lies within so many standard deviations.
const Z: f64 = 1.96;

/// A fraction with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// For each episode, the intruder and whether each of [`Team::ALL`] found him.
#[derive(Clone, Debug, Default)]
pub struct Score(pub Vec<(Intruder, [bool; Team::ALL.len()])>);

impl Score {
    /// The episodes against one intruder.
    pub fn against(&self, intruder: Intruder) -> Self {
        Self(self.0.iter().copied().filter(|episode| episode.0 == intruder).collect())
    }

    pub fn episodes(&self) -> usize {
        self.0.len()
    }

    pub fn found(&self, team: Team) -> usize {
        self.0.iter().filter(|(_, found)| found[team as usize]).count()
    }

    /// With Wilson's interval, which holds near 0 and 1 too.
    pub fn share_found(&self, team: Team) -> Estimate {
        let count = self.episodes() as f64;
        let value = self.found(team) as f64 / count;
        let (weight, variance) = (Z * Z / count, value * (1.0 - value) / count);
        let middle = (value + weight / 2.0) / (1.0 + weight);
        let half = Z * (variance + weight / (4.0 * count)).sqrt() / (1.0 + weight);
        Estimate { value, low: (middle - half).max(0.0), high: (middle + half).min(1.0) }
    }

    /// `None` if there is no gap. The teams play the same episodes, so the interval is that of a
    /// ratio of paired differences, by the delta method.
    pub fn gap_closed(&self, team: Team) -> Option<Estimate> {
        let gains = |team: Team| {
            let gain = move |found: [bool; 5]| {
                f64::from(found[team as usize]) - f64::from(found[Team::Solo as usize])
            };
            self.0.iter().map(move |&(_, found)| gain(found))
        };
        let gap = Some(gains(Team::Omniscient).sum::<f64>()).filter(|&gap| gap != 0.0)?;
        let value = gains(team).sum::<f64>() / gap;
        let residuals =
            gains(team).zip(gains(Team::Omniscient)).map(|(own, all)| own - value * all);
        // As if one more episode had gone astray, or teams that never differ would seem certain.
        let squares = residuals.map(|residual| residual * residual).sum::<f64>() + 1.0;
        let half = Z * squares.sqrt() / gap.abs();
        Some(Estimate { value, low: value - half, high: value + half })
    }
}
