//! A person playing a level, in a window or a terminal: pause, restart, saves and the two paces.

use std::path::Path;

use watchkeep::{Behavior, Direction};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::history::{History, Match};
use watchkeep_games::sentry::{Game, Move, Outcome, Pace, Refusal, Stealth, Turn, behavior_of};

use crate::failure::Failure;
use crate::hint::Hint;
use crate::progress::Progress;
use crate::quick_save;
use crate::source::watch::{ChosenBehavior, Watch};
use crate::source::{Opened, Origin};

/// In real time, a refusal is shown for so many turns.
const TURNS_A_REFUSAL_SHOWS: u64 = 12;

pub struct Session {
    opened: Opened,
    game: Game,
    history: History,
    pace: Pace,
    watch: Watch,
    chosen: Option<ChosenBehavior>,
    pub hint: Hint,
    /// Why the last move was not played, and in which turn it was tried.
    refused: Option<(Refusal, u64)>,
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
        let (history, watch) = (History::new(Match::Sentry(game.clone())), Watch::new(&opened));
        Ok(Self { watch, chosen, ..Self::of(opened, game, history, turn_based) })
    }

    /// Goes on from a save or from the debugger. In real time it waits for the player.
    pub fn resumed(game: Game, history: History, turn_based: bool) -> Self {
        let is_paused = !turn_based && game.outcome() == Outcome::Playing;
        Self { is_paused, ..Self::of(Opened::of(game.level()), game, history, turn_based) }
    }

    fn of(opened: Opened, game: Game, history: History, turn_based: bool) -> Self {
        Self {
            opened,
            game,
            history,
            pace: Pace::default(),
            watch: Watch::default(),
            chosen: None,
            hint: Hint::Unasked,
            refused: None,
            turn_based,
            shows_minds: false,
            is_paused: false,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Keeps what this session knows of its level's file, if it is the same level.
    fn go_on_from(&mut self, game: Game, history: History) {
        let mut next =
            Self { shows_minds: self.shows_minds, ..Self::resumed(game, history, self.turn_based) };
        if next.opened.level == self.opened.level {
            (next.opened.origin, next.watch) =
                (self.opened.origin.clone(), std::mem::take(&mut self.watch));
            next.opened.warnings = std::mem::take(&mut self.opened.warnings);
        }
        *self = Self { chosen: self.chosen.take(), ..next };
    }

    pub fn watches_a_file(&self) -> bool {
        self.watch.has_files() || self.chosen.is_some()
    }

    /// Goes on from an earlier tick of this game. As with an undo, the last reload stays in force.
    pub fn rewind_to(&mut self, mut game: Game, mut history: History) {
        if let Some(latest) = self.history.last_reload()
            && game.outcome() == Outcome::Playing
        {
            // These sentries have accepted it before.
            _ = history.reload_sentries(&mut game, latest);
        }
        self.go_on_from(game, history);
    }

    /// A game that is over begins anew. Gives what to tell the player.
    fn adopt(&mut self, behavior: &Behavior) -> Result<&'static str, Failure> {
        if self.game.outcome() == Outcome::Playing {
            self.history.reload_sentries(&mut self.game, behavior).map_err(Failure::message)?;
            self.hint = Hint::Unasked;
            return Ok("The behaviour has changed, and the game goes on.");
        }
        let game = self.opened.game(behavior)?;
        self.go_on_from(game.clone(), History::new(Match::Sentry(game)));
        self.is_paused = false;
        Ok("The behaviour has changed, so the game begins anew.")
    }

    fn follow_the_behavior(&mut self) -> Option<Result<String, String>> {
        let mut chosen = self.chosen.take()?;
        let news = chosen.follow(|behavior| self.adopt(behavior));
        let news = news.map(|news| news.map(|news| format!("{news}{}", chosen.first_warning())));
        self.chosen = Some(chosen);
        news
    }

    /// Takes in a change to the behaviour's file, or begins anew after one to the level's. Gives what
    /// to tell the player, which is an error if the game goes on as it was.
    pub fn follow_the_file(&mut self) -> Option<Result<String, String>> {
        if let Some(news) = self.follow_the_behavior() {
            return Some(news);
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
            Err(failure) => Some(Err(format!("Not reloaded. {}", failure.in_full()))),
        }
    }

    /// Gives what to tell the player.
    pub fn quick_save(&self, folder: &Path) -> String {
        if self.game.outcome() != Outcome::Playing {
            return "The game is over, so the last save is kept.".into();
        }
        quick_save::save(folder, &Match::Sentry(self.game.clone()))
    }

    /// Gives what to tell the player. A failure leaves the game as it is.
    pub fn quick_load(&mut self, folder: &Path) -> Result<String, String> {
        let saved = quick_save::load(folder, quick_save::QUICK_SENTRY)?;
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
        // A quick-load may have brought back a behaviour from before the file's last change.
        let behavior =
            self.chosen.as_ref().map_or_else(|| self.game.behavior(), |it| it.behavior().clone());
        if let Ok(game) = self.opened.game(&behavior) {
            (self.history, self.game) = (History::new(Match::Sentry(game.clone())), game);
        }
        (self.pace, self.is_paused, self.hint) = (Pace::default(), false, Hint::Unasked);
        self.refused = None;
    }

    /// Only turn by turn. Gives whether there was a turn to take back.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.turn_based && self.history.undo(&mut self.game);
        if is_undone {
            (self.hint, self.refused) = (Hint::Unasked, None);
        }
        is_undone
    }

    /// In real time the game then waits for each of the hint's moves, which makes a pause needless.
    pub fn ask_for_a_hint(&mut self) {
        if self.game.outcome() == Outcome::Playing {
            (self.hint, self.refused, self.is_paused) = (Hint::ask(&self.game), None, false);
            self.pace.cancel_tap();
        }
    }

    /// Why the move that was just tried was not played.
    pub fn refusal(&self) -> Option<Refusal> {
        let (refusal, turn) = self.refused.filter(|_| self.game.outcome() == Outcome::Playing)?;
        (self.game.turns() < turn + TURNS_A_REFUSAL_SHOWS).then_some(refusal)
    }

    /// What the player should read now: a refusal, the hint, or both.
    pub fn advice(&self) -> Option<String> {
        match (self.refusal(), self.hint.words(&self.game)) {
            (Some(refusal), Some(hint)) => Some(format!("{refusal} {hint}")),
            (Some(refusal), None) => Some(refusal.to_string()),
            (None, Some(hint)) if self.waits_for_a_key() => {
                Some(hint + " The clock waits for you.")
            }
            (None, hint) => hint,
        }
    }

    /// For a level of the campaign that has just been won. Gives what to tell the player, if anything.
    pub fn note_a_win(&self, progress: &mut Progress) -> Option<String> {
        let Origin::Builtin(index) = self.opened.origin else { return None };
        let game = &self.game;
        let is_fair = || {
            !game.has_solver_moves()
                && !game.has_changed_behavior()
                && game.behavior() == behavior_of(game.level())
        };
        (game.outcome() == Outcome::Won && is_fair()).then(|| {
            progress.record(LEVELS[index].name, game.turns(), game.stealth() == Stealth::Unseen)
        })?
    }

    /// Which built-in level follows a win.
    pub fn next_level(&self) -> Option<usize> {
        (self.game.outcome() == Outcome::Won && self.chosen.is_none())
            .then(|| self.opened.next())
            .flatten()
    }

    /// A key that moves: a turn at once, or in real time the move for the next one. A move that
    /// would come to nothing is refused, and costs no turn.
    pub fn press(&mut self, action: Move) -> Option<Turn> {
        if self.is_paused || self.game.outcome() != Outcome::Playing {
            return None;
        }
        self.refused = self.game.refusal(action).map(|refusal| (refusal, self.game.turns()));
        match action {
            _ if self.refused.is_some() => {}
            _ if self.turn_based => return self.play(action),
            Move::Wait if !self.waits_for_a_key() => {}
            _ => self.pace.tap(action),
        }
        None
    }

    /// How long until a turn is played unasked, if one will be.
    pub fn seconds_until_next_turn(&self) -> Option<f32> {
        let is_due = self.is_in_real_time() && (self.pace.has_a_tap() || !self.waits_for_a_key());
        is_due.then(|| self.pace.seconds_until_next_turn())
    }

    /// Whether a game in real time is going on, and is not paused.
    pub fn is_in_real_time(&self) -> bool {
        !self.turn_based && !self.is_paused && self.game.outcome() == Outcome::Playing
    }

    /// While a hint shows, real time passes by itself only where the hint says to wait.
    fn waits_for_a_key(&self) -> bool {
        self.is_in_real_time()
            && self.hint.is_asked()
            && self.hint.moves().first() != Some(&Move::Wait)
    }

    pub fn pass_time(&mut self, seconds: f32, held: Option<Direction>) -> Option<Turn> {
        if !self.is_in_real_time() {
            return None;
        }
        // A held key stops where the hint turns a corner. Only a new press leaves its way.
        let is_hinted = |way| self.hint.moves().first() == Some(&Move::Step(way));
        let held = held.filter(|&way| !self.hint.is_asked() || is_hinted(way));
        if held.is_none() && self.seconds_until_next_turn().is_none() {
            self.pace.idle(seconds);
            return None;
        }
        let mut action = self.pace.advance(seconds, held)?;
        // A held key has led him up to a locked door.
        if let Some(refusal) = self.game.refusal(action) {
            (self.refused, action) = (Some((refusal, self.game.turns())), Move::Wait);
        }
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
