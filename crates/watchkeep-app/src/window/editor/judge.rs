//! The solver's verdict on the level, worked out in the background as it changes.

use eframe::egui::{RichText, Ui};
use watchkeep_games::history::{History, Match};
use watchkeep_games::sentry::{Game, behavior_of};
use watchkeep_games::solver::report::Verdicts;
use watchkeep_games::solver::{Question, Verdict};
use watchkeep_levels::Level;

use crate::background::Background;
use crate::inspection::Inspection;
use crate::verdicts::sentences;
use crate::window::theme;
use crate::window::widgets::button;

/// It answers with few states at once, and with more if those left a doubt.
const STATES: [usize; 3] = [3000, 30_000, 300_000];
const BYTES: usize = 256 << 20;
/// It waits so long after an edit, since the next often follows at once.
const SETTLE_SECONDS: f64 = 0.15;
const POLL_SECONDS: f32 = 0.05;

#[derive(Default)]
pub struct Judge {
    /// Of the level, and when it was first seen.
    revision: Option<(u64, f64)>,
    /// How many searches have been begun for it.
    rounds: usize,
    search: Option<Background<Option<(Game, Verdicts)>>>,
    found: Option<(Game, Verdicts)>,
}

impl Judge {
    /// For a level that is playable. Gives whether the solution was asked for.
    pub fn show(&mut self, ui: &mut Ui, level: &Level, revision: u64) -> bool {
        self.keep_up(level, revision, ui.input(|input| input.time));
        if !self.is_done() {
            ui.ctx().request_repaint_after_secs(POLL_SECONDS);
        }
        let Some((_, verdicts)) = &self.found else {
            ui.weak("Looking for a win…");
            return false;
        };
        let answers = [(&verdicts.any, true), (&verdicts.ghost, true), (&verdicts.straight, false)];
        for (sentence, (answer, is_wanted)) in sentences(verdicts).into_iter().zip(answers) {
            let color = match answer.verdict {
                Verdict::Unknown => theme::DIM,
                _ if answer.moves().is_some() == is_wanted => theme::TEXT,
                _ => theme::AMBER,
            };
            ui.label(RichText::new(sentence).size(14.0).color(color));
        }
        if !self.is_done() {
            ui.weak("Still searching…");
        }
        verdicts.finest_win().is_some() && ui.add(button("Watch it won", "W")).clicked()
    }

    pub fn solution(&self, revision: u64) -> Option<Inspection> {
        let (start, verdicts) = self
            .found
            .as_ref()
            .filter(|_| self.revision.is_some_and(|(own, _)| own == revision))?;
        let (mut game, mut history) = (start.clone(), History::new(Match::Sentry(start.clone())));
        verdicts.finest_win()?.iter().for_each(|&action| _ = history.play(&mut game, action));
        Inspection::new(history.record().ok()?).ok()
    }

    fn is_done(&self) -> bool {
        let is_settled = |(_, Verdicts { any, ghost, straight }): &(Game, Verdicts)| {
            [any, ghost, straight]
                .iter()
                .all(|answer| answer.is_shortest() || answer.verdict == Verdict::Unsolvable)
        };
        self.search.is_none()
            && (self.rounds == STATES.len() || self.found.as_ref().is_some_and(is_settled))
    }

    fn keep_up(&mut self, level: &Level, revision: u64, now: f64) {
        if self.revision.is_none_or(|(own, _)| own != revision) {
            *self = Self { revision: Some((revision, now)), ..Self::default() };
        }
        if let Some(found) = self.search.as_ref().and_then(Background::result) {
            (self.search, self.found) = (None, found);
        }
        if self.search.is_none()
            && !self.is_done()
            && self.revision.is_some_and(|(_, seen)| now - seen >= SETTLE_SECONDS)
        {
            let (level, budget) = (
                level.clone(),
                Question { max_states: STATES[self.rounds], max_bytes: BYTES, ..Question::ANY_WIN },
            );
            self.rounds += 1;
            self.search = Some(Background::start(move |watch| {
                let behavior = behavior_of(&level);
                let game = Game::new(level, &behavior).ok()?;
                let verdicts = Verdicts::new(&game, budget, watch);
                Some((game, verdicts))
            }));
        }
    }
}
