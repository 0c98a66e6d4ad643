//! The level being edited, and the file that it belongs in.

use std::io;
use std::path::{Path, PathBuf};

use watchkeep_games::editor::Editor;
use watchkeep_levels::{Level, LevelFile, decode_text};

use crate::destination::{back_up_other_work, holds_other_work, save_document};
use crate::files::{self, IN_BROWSER};
use crate::source::{DEFAULT_FILE, Opened, Origin};

/// What to tell the user: news, or a warning.
pub type Message = Result<String, String>;

pub struct Document {
    pub editor: Editor,
    path: Option<PathBuf>,
    /// What that file held when it was last read or written, if saving over that loses nothing.
    known_bytes: Option<Vec<u8>>,
}

impl Document {
    pub fn new(level: Level, origin: Origin) -> Self {
        let (known_bytes, path) = match origin {
            Origin::File(path) => {
                (files::read(&path).ok().filter(|bytes| is_all_in(bytes, &level)), Some(path))
            }
            Origin::Imported(path) => (None, Some(path.with_added_extension("txt"))),
            Origin::Builtin(_) | Origin::Unsaved => (None, None),
        };
        let mut document = Self { editor: Editor::new(level), path, known_bytes };
        document.avoid_stored_levels();
        document
    }

    pub fn opened(&self) -> Opened {
        let origin = self.path.clone().map_or(Origin::Unsaved, Origin::File);
        Opened::new(self.editor.level().clone(), origin)
    }

    /// Where a plain save goes.
    pub fn path(&self, folder: &Path) -> PathBuf {
        folder.join(self.path.as_deref().unwrap_or(Path::new(DEFAULT_FILE)))
    }

    /// Saves without a question. A file there that holds other work is first copied aside, or in a
    /// browser keeps its name.
    pub fn save(&mut self, folder: &Path) -> Message {
        self.avoid_stored_levels();
        let path = self.path(folder);
        let aside = back_up_other_work(&path, self.known_bytes.as_deref())?;
        self.save_as(&path)?.map(|saved| saved + &aside)
    }

    /// As [`save_document`].
    pub fn save_as(&mut self, path: &Path) -> Result<Message, String> {
        let bytes = self.editor.level().to_text().into_bytes();
        let message = save_document(path, &bytes)?;
        self.path = Some(path.to_owned());
        self.editor.mark_saved();
        if message.is_ok() {
            self.known_bytes = Some(bytes);
        }
        Ok(message)
    }

    /// Writes `NAME.unsaved.txt` beside the level's file, and leaves that as it is.
    pub fn save_a_copy(&self, folder: &Path) -> io::Result<()> {
        let path = files::unused_name(&self.path(folder).with_extension("unsaved.txt"));
        files::write(&path, self.editor.level().to_text().as_bytes())
    }

    /// A browser keeps a list of levels, in which each gets a name of its own.
    fn avoid_stored_levels(&mut self) {
        let path = self.path(Path::new(""));
        if IN_BROWSER && holds_other_work(&path, self.known_bytes.as_deref()) {
            self.path = Some(files::unused_name(&path));
        }
    }
}

/// Whether the level has all that the file has. The file may have changed since the level was read,
/// and letters that saving would encode anew may have been misread.
fn is_all_in(bytes: &[u8], level: &Level) -> bool {
    let beyond_ascii =
        |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|it| !it.is_ascii()));
    // A byte-order mark may come before the letters.
    let keeps_its_letters =
        |text: String| beyond_ascii(bytes).ends_with(&beyond_ascii(text.as_bytes()));
    decode_text(bytes).is_ok_and(keeps_its_letters)
        && LevelFile::parse(bytes).is_ok_and(|file| file.level().to_text() == level.to_text())
}
