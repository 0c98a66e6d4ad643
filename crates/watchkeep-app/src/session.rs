//! A person playing a level, in a window or a terminal: pause, restart, saves and the two paces.

use std::path::Path;

use watchkeep::Direction;
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::history::{History, Match};
use watchkeep_games::sentry::{Game, Move, Outcome, Pace, Turn, behavior_of};

use crate::failure::Failure;
use crate::hint::Hint;
use crate::load::{Opened, Origin};
use crate::progress::Progress;
use crate::saves;
use crate::watch::{ChosenBehavior, Watch};

pub struct Session {
    opened: Opened,
    game: Game,
    history: History,
    pace: Pace,
    watch: Watch,
    chosen: Option<ChosenBehavior>,
    pub hint: Hint,
    pub turn_based: bool,
    pub shows_minds: bool,
    is_paused: bool,
}

impl Session {
    pub fn new(opened: Opened, turn_based: bool) -> Result<Self, Failure> {
        Self::with_behavior(opened, None, turn_based)
    }

    /// Without one, the level has its own.
    pub fn with_behavior(
        opened: Opened,
        chosen: Option<ChosenBehavior>,
        turn_based: bool,
    ) -> Result<Self, Failure> {
        let game = begin(&opened, chosen.as_ref())?;
        let (history, pace) = (History::new(Match::Sentry(game.clone())), Pace::default());
        Ok(Self {
            watch: Watch::new(&opened.origin),
            chosen,
            hint: Hint::Unasked,
            opened,
            game,
            history,
            pace,
            turn_based,
            shows_minds: false,
            is_paused: false,
        })
    }

    /// Goes on from a save or from the debugger. In real time it waits for the player.
    pub fn resumed(game: Game, history: History, turn_based: bool) -> Self {
        let (opened, pace) = (Opened::of(game.level()), Pace::default());
        let is_paused = !turn_based && game.outcome() == Outcome::Playing;
        Self {
            watch: Watch::default(),
            chosen: None,
            hint: Hint::Unasked,
            opened,
            game,
            history,
            pace,
            turn_based,
            shows_minds: false,
            is_paused,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Keeps what this session knows of its level's file, if it is the same level.
    pub fn go_on_from(&mut self, game: Game, history: History) {
        let mut next =
            Self { shows_minds: self.shows_minds, ..Self::resumed(game, history, self.turn_based) };
        if next.opened.level == self.opened.level {
            (next.opened.origin, next.watch) =
                (self.opened.origin.clone(), std::mem::take(&mut self.watch));
        }
        *self = Self { chosen: self.chosen.take(), ..next };
    }

    pub fn watches_a_file(&self) -> bool {
        self.watch.has_files() || self.chosen.is_some()
    }

    /// Begins anew if the file of the level or the behaviour has changed. Gives what to tell the
    /// player, which is an error if the game goes on as it was.
    pub fn follow_the_file(&mut self) -> Option<Result<String, String>> {
        let adopt = |behavior: &_| self.opened.game(behavior);
        if let Some(game) = self.chosen.as_mut().and_then(|chosen| chosen.follow(adopt)) {
            return Some(game.map(|game| {
                self.go_on_from(game.clone(), History::new(Match::Sentry(game)));
                self.is_paused = false;
                let warning = self.chosen.as_ref().map(ChosenBehavior::first_warning);
                format!(
                    "The behaviour has changed, so the game begins anew.{}",
                    warning.unwrap_or_default()
                )
            }));
        }
        let reopened = self
            .watch
            .look()?
            .and_then(|opened| Ok((begin(&opened, self.chosen.as_ref())?, opened)));
        match reopened {
            Ok((_, opened)) if opened.level == self.opened.level => {
                self.opened.warnings = opened.warnings;
                None
            }
            Ok((game, opened)) => {
                let watch = std::mem::take(&mut self.watch);
                self.go_on_from(game.clone(), History::new(Match::Sentry(game)));
                (self.opened, self.watch) = (opened, watch);
                Some(Ok("The level's file has changed, so the game begins anew.".into()))
            }
            Err(failure) => Some(Err(format!("Not reloaded. {failure}"))),
        }
    }

    /// Gives what to tell the player.
    pub fn quick_save(&self, folder: &Path) -> String {
        if self.game.outcome() != Outcome::Playing {
            return "The game is over, so the last save is kept.".into();
        }
        saves::quick_save(folder, &Match::Sentry(self.game.clone()))
    }

    /// Gives what to tell the player. A failure leaves the game as it is.
    pub fn quick_load(&mut self, folder: &Path) -> Result<String, String> {
        let saved = saves::quick_load(folder, saves::QUICK_SENTRY)?;
        let Match::Sentry(game) = saved.clone() else {
            return Err("That is a save of the crows game.".into());
        };
        self.go_on_from(game, History::new(saved));
        Ok(format!("Loaded turn {}.", self.game.turns()))
    }

    pub fn opened(&self) -> &Opened {
        &self.opened
    }

    /// What the level's reader left out or had to guess.
    pub fn warnings_mut(&mut self) -> &mut Vec<String> {
        &mut self.opened.warnings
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
        if let Ok(game) = self.opened.game(&self.game.behavior()) {
            (self.history, self.game) = (History::new(Match::Sentry(game.clone())), game);
        }
        (self.pace, self.is_paused, self.hint) = (Pace::default(), false, Hint::Unasked);
    }

    /// Only turn by turn. Gives whether there was a turn to take back.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.turn_based && self.history.undo(&mut self.game);
        if is_undone {
            self.hint = Hint::Unasked;
        }
        is_undone
    }

    /// In real time the game waits meanwhile.
    pub fn ask_for_a_hint(&mut self) {
        if self.game.outcome() == Outcome::Playing {
            (self.hint, self.is_paused) =
                (Hint::ask(&self.game), self.is_paused || !self.turn_based);
        }
    }

    /// For a level of the campaign that has just been won. Gives what to tell the player, if anything.
    pub fn note_a_win(&self, progress: &mut Progress) -> Option<String> {
        let Origin::Builtin(index) = self.opened.origin else { return None };
        let is_fair = self.game.behavior() == behavior_of(self.game.level());
        (self.game.outcome() == Outcome::Won && is_fair).then(|| {
            progress.record(LEVELS[index].name, self.game.turns(), self.history.is_a_ghosts())
        })?
    }

    /// Which built-in level follows a win.
    pub fn next_level(&self) -> Option<usize> {
        (self.game.outcome() == Outcome::Won && self.chosen.is_none())
            .then(|| self.opened.next())
            .flatten()
    }

    /// A key that moves: a turn at once, or in real time the move for the next one.
    pub fn press(&mut self, action: Move) -> Option<Turn> {
        match action {
            _ if self.is_paused => None,
            _ if self.turn_based => self.play(action),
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
        let action = self.pace.advance(seconds, held)?;
        self.play(action)
    }

    fn play(&mut self, action: Move) -> Option<Turn> {
        self.hint.follow(action);
        self.history.play(&mut self.game, action)
    }
}

fn begin(opened: &Opened, chosen: Option<&ChosenBehavior>) -> Result<Game, Failure> {
    opened.game(&chosen.map_or_else(|| behavior_of(&opened.level), |it| it.behavior().clone()))
}
