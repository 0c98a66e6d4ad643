//! The playtester on a level of the stealth game.

use watchkeep::{Behavior, Threads};
use watchkeep_levels::{Level, Location, Marker};
use watchkeep_solver::{Findings, Limit, Outcome, Playtest, PlaytestError, Win};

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
    /// Even if the terms let him walk through the sentries, it first looks for wins in which he does not.
    pub fn find_routes(
        &self,
        routes: usize,
        threads: &dyn Threads,
        watch: Watch<'_>,
    ) -> Result<Findings<Trick>, Untestable> {
        let solid = self.playtest(true)?.with_max_routes(routes);
        if self.terms.is_solid {
            return Ok(solid.run_on(threads, watch)?);
        }
        let solid = solid.with_max_states(self.max_states / SOLID_PART).run_on(threads, watch)?;
        if solid.wins.len() == routes || solid.limit == Some(Limit::Cancelled) {
            return Ok(solid);
        }
        let rest = self.max_states
            - if solid.wins.is_empty() { solid.states.min(self.max_states) } else { 0 };
        let any = self.playtest(false)?.with_max_states(rest).with_max_routes(routes);
        let mut findings = any.run_on(threads, &mut |states| watch(solid.states + states))?;
        findings.states += solid.states;
        if solid.wins.len() >= findings.wins.len() {
            (findings.wins, findings.must_pass) = (solid.wins, solid.must_pass);
        }
        Ok(findings)
    }

    /// Whether he touches no sentry in that win.
    pub fn is_solid(&self, win: &Win<Trick>) -> Result<bool, Untestable> {
        Ok(self.playtest(true)?.replay(win)? == Outcome::Won)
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
            .with_forbidden_cell_at(RealTime::point(at))
            .run_on(threads, watch)?)
    }

    pub fn playtest(&self, is_solid: bool) -> Result<Playtest<RealTime>, Unplayable> {
        let terms = Terms { is_solid, ..self.terms };
        let playtest = RealTime::playtest(self.level.clone(), self.behavior, self.host, terms)?;
        Ok(playtest.with_max_states(self.max_states).with_max_bytes(self.max_bytes))
    }
}
