//! What every screen may use.

use std::path::PathBuf;

use super::art::Art;
use super::notice::Notice;
use crate::progress::Progress;
use crate::sound::Sound;

pub struct Shared {
    pub art: Art,
    pub sound: Sound,
    pub turn_based: bool,
    /// Where `map.txt` lives.
    pub folder: PathBuf,
    pub progress: Progress,
    /// Whether going back leads to the editor.
    pub editor_waits: bool,
    /// Likewise to a game.
    pub game_waits: bool,
    pub(super) notice: Notice,
}

impl Shared {
    /// Shows the words for a few seconds, over whatever screen is up.
    pub fn tell(&mut self, words: String) {
        self.notice = Notice::new(&words);
    }

    /// Likewise, if there is any news.
    pub fn tell_any(&mut self, news: Option<String>) {
        news.into_iter().for_each(|words| self.tell(words));
    }

    /// The choice is kept for the next time that the program runs.
    pub fn choose_pace(&mut self, turn_based: bool) {
        self.turn_based = turn_based;
        let news = self.progress.record_pace(turn_based);
        self.tell_any(news);
    }

    /// An error stays, since whoever saved the file is looking at another window.
    pub fn tell_of_a_file(&mut self, news: Result<String, String>) {
        self.notice =
            news.map_or_else(|cause| Notice::lasting(&cause), |words| Notice::new(&words));
    }
}
