//! What makes a level unplayable.

use watchkeep::Cell;

use crate::diagnostic::Severity;
use crate::level::Level;

/// Something that stops a level from being played, or is probably a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// An error makes the level unplayable.
    pub severity: Severity,
    /// The cell that it concerns, unless it is the whole level.
    pub cell: Option<Cell>,
    /// The cause, and what to do.
    pub message: String,
}

impl Level {
    /// Everything that stands between this level and a game, errors first.
    ///
    /// A playable level has a start, a gem and, if there is a sentry, an alarm that every sentry
    /// can reach. A gem that cannot be reached is only a warning.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut error = |cell, message: String| {
            problems.push(Problem { severity: Severity::Error, cell, message });
        };
        if self.start().is_none() {
            error(None, "the player has no start; place one (P)".into());
        }
        if self.gem().is_none() {
            error(None, "there is no gem; place one (G)".into());
        }
        if let Some(alarm) = self.alarm() {
            for post in self.sentries().filter(|&post| !self.grid().can_reach(post, alarm)) {
                let cause = format!("the sentry at {post} cannot reach the alarm at {alarm}");
                error(Some(post), format!("{cause}; open a way or move one of them"));
            }
        } else if let Some(post) = self.sentries().next() {
            error(Some(post), "there is a sentry but no alarm; place one (A)".into());
        }
        if let (Some(start), Some(gem)) = (self.start(), self.gem())
            && !self.grid().can_reach(start, gem)
        {
            let message = format!("the player cannot reach the gem at {gem}; open a way to it");
            problems.push(Problem { severity: Severity::Warning, cell: Some(gem), message });
        }
        problems
    }
}
