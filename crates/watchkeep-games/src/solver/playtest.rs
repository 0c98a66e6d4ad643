//! The playtester on a level of the stealth game.

use watchkeep::{Behavior, Threads};
use watchkeep_levels::{Level, Location, Marker};
use watchkeep_solver::{Findings, Limit, Playtest, PlaytestError};

use super::Watch;
use crate::sentry::{Host, RealTime, Terms, Trick, Unplayable};

const USUAL_STATES: usize = 50_000;
/// With more sentries a state takes longer to play, so the usual budget has fewer.
const USUAL_SENTRIES: usize = 10;
const FEWEST_STATES: usize = 2000;
/// The part of the states that goes to a first search, for a win in which he touches nobody.
const SOLID_PART: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum Untestable {
    #[error(transparent)]
    Level(#[from] Unplayable),
    #[error(transparent)]
    Playtest(#[from] PlaytestError),
}

pub struct LevelTest<'a> {
    pub level: &'a Level,
    pub behavior: &'a Behavior,
    pub host: &'a Host,
    pub terms: Terms,
    pub max_states: usize,
    pub max_bytes: usize,
}

pub fn usual_states(level: &Level) -> usize {
    let sentries = level.locations_of(Marker::Sentry).count().max(USUAL_SENTRIES);
    (USUAL_STATES * USUAL_SENTRIES / sentries).max(FEWEST_STATES)
}

impl LevelTest<'_> {
    /// Also returns whether he had to keep clear of the sentries. Even if the terms let him walk
    /// through them, it first looks for a win in which he does not.
    pub fn find_routes(
        &self,
        routes: usize,
        threads: &dyn Threads,
        watch: Watch<'_>,
    ) -> Result<(Findings<Trick>, bool), Untestable> {
        let (mut is_solid, mut spent) = (true, 0);
        if !self.terms.is_solid {
            let first = self.playtest(true)?.with_max_states(self.max_states / SOLID_PART);
            let first = first.run_on(threads, watch)?;
            (is_solid, spent) = (!first.wins.is_empty(), first.states);
            if (is_solid && routes == 1) || first.limit == Some(Limit::Cancelled) {
                return Ok((first, true));
            }
        }
        let rest = self.max_states - if is_solid { 0 } else { spent };
        let playtest = self.playtest(is_solid)?.with_max_states(rest).with_routes(routes);
        let mut findings = playtest.run_on(threads, &mut |states| watch(spent + states))?;
        findings.states += spent;
        Ok((findings, is_solid))
    }

    /// Looks for a win in which he keeps out of that cell.
    pub fn find_a_win_without(
        &self,
        at: Location,
        threads: &dyn Threads,
        watch: Watch<'_>,
    ) -> Result<Findings<Trick>, Untestable> {
        Ok(self
            .playtest(self.terms.is_solid)?
            .avoiding(RealTime::point(at))
            .run_on(threads, watch)?)
    }

    pub fn playtest(&self, is_solid: bool) -> Result<Playtest<RealTime>, Unplayable> {
        let terms = Terms { is_solid, ..self.terms };
        let playtest = RealTime::playtest(self.level.clone(), self.behavior, self.host, terms)?;
        Ok(playtest.with_max_states(self.max_states).with_max_bytes(self.max_bytes))
    }
}
