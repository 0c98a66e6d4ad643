//! A person playing a level, in a window or a terminal: pause, restart, and the two paces.

use watchkeep::Direction;
use watchkeep_games::sentry::{Game, Move, Outcome, Pace, Turn, behavior_of};

use crate::failure::Failure;
use crate::load::Opened;

pub struct Session {
    opened: Opened,
    at_start: Game,
    game: Game,
    pace: Pace,
    pub turn_based: bool,
    pub shows_minds: bool,
    is_paused: bool,
}

impl Session {
    pub fn new(opened: Opened, turn_based: bool) -> Result<Self, Failure> {
        let game = opened.game(&behavior_of(&opened.level))?;
        let (at_start, pace) = (game.clone(), Pace::default());
        Ok(Self { opened, at_start, game, pace, turn_based, shows_minds: false, is_paused: false })
    }

    pub fn opened(&self) -> &Opened {
        &self.opened
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused && self.game.outcome() == Outcome::Playing;
    }

    pub fn toggle_pace(&mut self) {
        self.turn_based = !self.turn_based;
        self.pace = Pace::default();
    }

    pub fn restart(&mut self) {
        self.game.clone_from(&self.at_start);
        (self.pace, self.is_paused) = (Pace::default(), false);
    }

    /// Which built-in level follows a win.
    pub fn next_level(&self) -> Option<usize> {
        (self.game.outcome() == Outcome::Won).then(|| self.opened.next()).flatten()
    }

    /// A key that moves: a turn at once, or in real time the move for the next one.
    pub fn press(&mut self, action: Move) -> Option<Turn> {
        match action {
            _ if self.is_paused => None,
            _ if self.turn_based => self.game.play(action),
            Move::Wait => None,
            _ => {
                self.pace.tap(action);
                None
            }
        }
    }

    /// How long until a turn is played unasked, if one will be.
    pub fn seconds_until_next_turn(&self) -> Option<f32> {
        let is_running =
            !self.turn_based && !self.is_paused && self.game.outcome() == Outcome::Playing;
        is_running.then(|| self.pace.seconds_until_next_turn())
    }

    pub fn pass_time(&mut self, seconds: f32, held: Option<Direction>) -> Option<Turn> {
        self.seconds_until_next_turn()?;
        self.game.play(self.pace.advance(seconds, held)?)
    }
}
