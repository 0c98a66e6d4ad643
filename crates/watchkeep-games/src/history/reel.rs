//! Winds a game to any tick of its history.

use super::{History, Match};

/// So many moments are kept on the way, to go back to.
const MOMENTS: u64 = 16;
const FEWEST_TICKS_A_MOMENT: u64 = 64;

pub struct Reel {
    history: History,
    /// Each with how many inputs led to it.
    now: (Match, usize),
    moments: Vec<(Match, usize)>,
    ticks_a_moment: u64,
}

impl Reel {
    pub fn new(history: History) -> Self {
        let (now, ticks_a_moment) =
            ((history.start.clone(), 0), FEWEST_TICKS_A_MOMENT.max(history.length() / MOMENTS));
        Self { history, now, moments: Vec::new(), ticks_a_moment }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn game(&self) -> &Match {
        &self.now.0
    }

    /// To just after that [tick](Match::tick), or as near as the history goes.
    pub fn seek(&mut self, tick: u64) {
        let tick_of = |(game, _): &(Match, usize)| game.tick();
        if tick < tick_of(&self.now) {
            let moment = self.moments.iter().rfind(|moment| tick_of(moment) <= tick).cloned();
            self.now = moment.unwrap_or_else(|| (self.history.start.clone(), 0));
        }
        while tick_of(&self.now) < tick && self.now.1 < self.history.inputs.len() {
            self.now.1 += self.history.advance(&mut self.now.0, self.now.1);
            let last = self.moments.last().map_or(self.history.start.tick(), tick_of);
            if tick_of(&self.now) >= last + self.ticks_a_moment {
                self.moments.push(self.now.clone());
            }
        }
    }

    /// The game as it is now and its history so far, to play on from.
    pub fn branch(&self) -> (Match, History) {
        if let Match::Sentry(game) = &self.now.0
            && game.turns() == 0
        {
            // None of the recorded moves is kept, whoever made them.
            let mut game = game.clone();
            game.set_has_solver_moves(false);
            return (Match::Sentry(game.clone()), History::new(Match::Sentry(game)));
        }
        let (start, inputs) =
            (self.history.start.clone(), self.history.inputs[..self.now.1].into());
        let reloads = self.history.reloads[..self.history.reloads_before(self.now.1)].into();
        (self.now.0.clone(), History { start, inputs, reloads })
    }
}
