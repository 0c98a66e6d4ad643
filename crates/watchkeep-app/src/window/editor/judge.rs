//! The solver's verdict on the level, worked out in the background as it changes.

use eframe::egui::{RichText, Ui};
use watchkeep_games::history::{History, Match};
use watchkeep_games::sentry::{Game, behavior_of};
use watchkeep_games::solver::Verdict;
use watchkeep_games::solver::report::Verdicts;
use watchkeep_levels::Level;

use crate::background::{Background, Job};
use crate::recording::inspection::Inspection;
use crate::verdicts::sentences;
use crate::window::caption::announce;
use crate::window::theme;
use crate::window::widgets::button;

/// It answers with few states at once, and with more if those left a doubt.
const STATES: [usize; 3] = [3000, 30_000, 300_000];
/// It waits so long after an edit, since the next often follows at once.
const SETTLE_SECONDS: f64 = 0.15;
const POLL_SECONDS: f32 = 0.05;

#[derive(Default)]
pub struct Judge {
    /// Of the level, and when it was first seen.
    revision: Option<(u64, f64)>,
    /// How many searches have been begun for it.
    rounds: usize,
    search: Option<Background>,
    found: Option<Verdicts>,
    /// Why a search did not run. No more are begun until the level changes.
    failure: Option<&'static str>,
}

impl Judge {
    /// For a level that is playable. Gives whether the solution was asked for.
    pub fn show(&mut self, ui: &mut Ui, level: &Level, revision: u64) -> bool {
        // One more frame follows the last answer, since egui styles a new button only in its second.
        let was_done = self.is_done();
        self.keep_up(level, revision, ui.input(|input| input.time));
        if !(was_done && self.is_done()) {
            ui.ctx().request_repaint_after_secs(POLL_SECONDS);
        }
        if let Some(cause) = self.failure {
            announce(ui.ctx(), cause);
            ui.label(RichText::new(cause).size(14.0).color(theme::AMBER));
        }
        let Some(verdicts) = &self.found else {
            if self.failure.is_none() {
                ui.weak("Looking for a win…");
            }
            return false;
        };
        let answers = [(&verdicts.any, true), (&verdicts.ghost, true), (&verdicts.straight, false)];
        for (sentence, (answer, is_wanted)) in sentences(verdicts).into_iter().zip(answers) {
            let color = match answer.verdict {
                Verdict::Unknown => theme::DIM,
                _ if answer.moves().is_some() == is_wanted => theme::TEXT,
                _ => theme::AMBER,
            };
            announce(ui.ctx(), &sentence);
            ui.label(RichText::new(sentence).size(14.0).color(color));
        }
        let is_asked =
            verdicts.finest_win().is_some() && ui.add(button("Watch it won", "W")).clicked();
        if !self.is_done() {
            ui.weak("Still searching…");
        }
        is_asked
    }

    pub fn solution(&self, level: &Level, revision: u64) -> Option<Inspection> {
        let verdicts = self
            .found
            .as_ref()
            .filter(|_| self.revision.is_some_and(|(own, _)| own == revision))?;
        let mut start = Game::new(level.clone(), &behavior_of(level)).ok()?;
        start.set_has_solver_moves(true);
        let (mut game, mut history) = (start.clone(), History::new(Match::Sentry(start)));
        verdicts.finest_win()?.iter().for_each(|&action| _ = history.play(&mut game, action));
        Inspection::new(history.record().ok()?).ok()
    }

    fn is_done(&self) -> bool {
        let is_settled = |Verdicts { any, ghost, straight }: &Verdicts| {
            [any, ghost, straight]
                .iter()
                .all(|answer| answer.is_shortest() || answer.verdict == Verdict::Unsolvable)
        };
        self.search.is_none()
            && (self.rounds == STATES.len()
                || self.failure.is_some()
                || self.found.as_ref().is_some_and(is_settled))
    }

    fn keep_up(&mut self, level: &Level, revision: u64, now: f64) {
        if self.revision.is_none_or(|(own, _)| own != revision) {
            *self = Self { revision: Some((revision, now)), ..Self::default() };
        }
        if let Some(result) = self.search.as_ref().and_then(Background::result) {
            self.failure = result.as_ref().err().copied();
            let answers = result.unwrap_or_default().answers;
            let found = answers.try_into().ok().map(|[any, ghost, straight]: [_; 3]| Verdicts {
                any,
                ghost,
                straight,
            });
            (self.search, self.found) = (None, found.or(self.found.take()));
        }
        if self.search.is_none()
            && !self.is_done()
            && self.revision.is_some_and(|(_, seen)| now - seen >= SETTLE_SECONDS)
        {
            let job = Job::Judge(level.clone().into(), STATES[self.rounds]);
            (self.search, self.rounds) = (Some(Background::start(job)), self.rounds + 1);
        }
    }
}
