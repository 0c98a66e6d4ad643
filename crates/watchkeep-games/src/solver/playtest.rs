//! The playtester on a level of the stealth game.

use watchkeep::{Behavior, Threads};
use watchkeep_levels::{Level, Location, Marker};
use watchkeep_solver::{Findings, Limit, Outcome, Playtest, PlaytestError, Win};

use super::Watch;
use crate::sentry::{Host, PlaytestSettings, RealTime, ThiefAction, Unplayable};

const USUAL_STATES: usize = 50_000;
/// With more sentries a state takes longer to play, so the usual budget has fewer.
const USUAL_SENTRIES: usize = 10;
const FEWEST_STATES: usize = 2000;
/// One in so many states goes to a first search, for a win in which he touches nobody.
const NO_TOUCH_PART: usize = 10;

/// The searches that `watchkeep playtest` makes on one level.
pub struct LevelTest {
    /// By the settings that were given.
    playtest: Playtest<RealTime>,
    /// The same, but a touch loses. It is `None` if the settings say so already.
    no_touch: Option<Playtest<RealTime>>,
    max_states: usize,
}

pub fn usual_states(level: &Level) -> usize {
    let sentries = level.locations_of(Marker::Sentry).count().max(USUAL_SENTRIES);
    (USUAL_STATES * USUAL_SENTRIES / sentries).max(FEWEST_STATES)
}

impl LevelTest {
    pub fn new(
        level: &Level,
        behavior: &Behavior,
        host: &Host,
        settings: PlaytestSettings,
        max_states: usize,
        max_bytes: usize,
    ) -> Result<Self, Unplayable> {
        let rules = RealTime::new(level.clone(), behavior, host, settings)?;
        let playtest = |forbids_touch| {
            let mut rules = rules.clone();
            rules.settings.forbids_touch = forbids_touch;
            let playtest = rules.into_playtest(host.model.clone());
            playtest.with_max_states(max_states).with_max_bytes(max_bytes)
        };
        let no_touch = (!settings.forbids_touch).then(|| playtest(true));
        Ok(Self { playtest: playtest(settings.forbids_touch), no_touch, max_states })
    }

    /// A single search, by the settings that were given.
    pub fn playtest(&self) -> &Playtest<RealTime> {
        &self.playtest
    }

    /// Even if he may walk through the sentries, it first looks for wins in which he does not.
    pub fn find_routes(
        &self,
        routes: usize,
        threads: &dyn Threads,
        watch: Watch<'_>,
    ) -> Result<Findings<ThiefAction>, PlaytestError> {
        let search = |playtest: &Playtest<RealTime>, states, watch: Watch<'_>| {
            playtest.clone().with_max_routes(routes).with_max_states(states).run_on(threads, watch)
        };
        let Some(no_touch) = &self.no_touch else {
            return search(&self.playtest, self.max_states, watch);
        };
        let first = search(no_touch, self.max_states / NO_TOUCH_PART, watch)?;
        if first.wins.len() == routes || first.limit == Some(Limit::Cancelled) {
            return Ok(first);
        }
        let spent = if first.wins.is_empty() { first.states } else { 0 };
        let rest = self.max_states.saturating_sub(spent);
        let mut findings =
            search(&self.playtest, rest, &mut |states| watch(first.states + states))?;
        findings.states += first.states;
        if first.wins.len() >= findings.wins.len() {
            (findings.wins, findings.must_pass) = (first.wins, first.must_pass);
        }
        Ok(findings)
    }

    /// Whether he touches a sentry in a win that this test has found.
    pub fn touches_sentry(&self, win: &Win<ThiefAction>) -> Result<bool, PlaytestError> {
        let Some(no_touch) = &self.no_touch else { return Ok(false) };
        Ok(no_touch.replay(win)? != Outcome::Won)
    }

    /// Looks for a win in which he keeps out of that cell.
    pub fn find_a_win_without(
        &self,
        at: Location,
        threads: &dyn Threads,
        watch: Watch<'_>,
    ) -> Result<Findings<ThiefAction>, PlaytestError> {
        self.playtest.clone().with_forbidden_cell_at(RealTime::point(at)).run_on(threads, watch)
    }
}
