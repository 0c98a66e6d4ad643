//! Follows the file of a recording that a game is still writing.

use std::fs::File;
use std::path::{Path, PathBuf};

use watchkeep::Replay;

use crate::files::short_name;
use crate::recording::inspection::Inspection;
use crate::source::Source;
use crate::source::watch::{Stamp, stamp};

/// How often the file is looked at.
pub const FOLLOW_SECONDS: f64 = 0.1;
/// After so long without a new tick, the game is said to have stopped.
const QUIET_SECONDS: f64 = 2.0;

pub struct Follower {
    path: PathBuf,
    /// The file as it was at the last look.
    stamp: Stamp,
    last_look: f64,
    last_news: Option<f64>,
    /// Why the file no longer goes on from the recording that is open.
    trouble: Option<String>,
    /// Whether it has changed again since then, and so has a game that writes it.
    has_new_recording: bool,
}

impl Follower {
    pub fn new(path: &Path) -> Self {
        let (stamp, last_look) = (stamp(path), f64::MIN);
        Self {
            path: path.into(),
            stamp,
            last_look,
            last_news: None,
            trouble: None,
            has_new_recording: false,
        }
    }

    /// Reads what is new into the replay, which never loses a tick to trouble with the file. `now` is in
    /// seconds. Returns whether the file has changed.
    pub fn look(&mut self, replay: &mut Replay, now: f64) -> bool {
        if now < self.last_look + FOLLOW_SECONDS {
            return false;
        }
        let before = std::mem::replace(&mut self.stamp, stamp(&self.path));
        let (has_changed, last_tick) = (before != self.stamp, replay.last_tick());
        self.last_look = now;
        if self.trouble.is_some() {
            self.has_new_recording |= has_changed && self.stamp.is_some();
            return false;
        }
        let name = short_name(&self.path);
        let followed = File::open(&self.path).map(|mut file| replay.follow(&mut file));
        self.trouble = match followed {
            _ if self.stamp.is_none() => Some(format!("{name} has been deleted.")),
            Ok(Ok(true)) => None,
            Ok(Ok(false)) if self.last_news.is_none() && !has_changed => {
                Some(format!("{name} is a finished recording. It opens again if it changes."))
            }
            Ok(Ok(false)) => Some(format!("{name} was cut or replaced, or its game began anew.")),
            Ok(Err(cause)) => Some(format!("{name}: {cause}.")),
            Err(cause) => Some(format!("{name} cannot be read: {cause}.")),
        };
        let has_news = has_changed || replay.last_tick() != last_tick;
        if has_news || self.last_news.is_none() {
            self.last_news = Some(now);
        }
        has_news
    }

    pub fn is_in_trouble(&self) -> bool {
        self.trouble.is_some()
    }

    pub fn has_new_recording(&self) -> bool {
        self.has_new_recording
    }

    /// The recording that the file has now, which is followed from here on.
    pub fn open_again(&mut self) -> Option<Inspection> {
        self.has_new_recording = false;
        let opened = Source::file(&self.path, "").and_then(|source| source.recording_to_browse());
        match &opened {
            Ok(_) => *self = Self::new(&self.path),
            Err(failure) => self.trouble = Some(format!("{failure}.")),
        }
        opened.ok()
    }

    /// What the user should know, if anything.
    pub fn status(&self) -> Option<String> {
        let quiet = self.last_look - self.last_news?;
        match &self.trouble {
            Some(trouble) => Some(format!("{trouble} What was read is kept, and S saves it.")),
            None => (quiet >= QUIET_SECONDS)
                .then(|| format!("The game has written nothing for {quiet:.0} s.")),
        }
    }
}
