//! The level being edited, and the file that it belongs in.

use std::path::{Path, PathBuf};

use watchkeep_games::editor::Editor;

use crate::files::{self, short_name};
use crate::import;
use crate::load::{DEFAULT_FILE, Opened, Origin};

pub struct Document {
    pub editor: Editor,
    path: Option<PathBuf>,
    /// What that file held when it was last read or written.
    known_bytes: Option<Vec<u8>>,
}

impl Document {
    pub fn new(Opened { level, origin, .. }: Opened) -> Self {
        let (known_bytes, path) = match origin {
            Origin::File(path) => (files::read(&path).ok(), Some(path)),
            Origin::Imported(path) => (None, Some(path.with_added_extension("txt"))),
            Origin::Builtin(_) | Origin::Unsaved => (None, None),
        };
        // A legacy code page is only guessed at, so such a file is copied aside like a stranger's.
        let is_unicode = |bytes: &Vec<u8>| str::from_utf8(bytes).is_ok() || bytes.contains(&0);
        let known_bytes = known_bytes.filter(is_unicode);
        Self { editor: Editor::new(level), path, known_bytes }
    }

    pub fn opened(&self) -> Opened {
        let origin = self.path.clone().map_or(Origin::Unsaved, Origin::File);
        Opened::new(self.editor.level().clone(), origin)
    }

    /// Where a plain save goes.
    pub fn path(&self, folder: &Path) -> PathBuf {
        folder.join(self.path.as_deref().unwrap_or(Path::new(DEFAULT_FILE)))
    }

    /// Saves without a question. A file there that holds other work is first copied aside.
    /// Gives what to tell the user.
    pub fn save(&mut self, folder: &Path) -> Result<String, String> {
        let path = self.path(folder);
        let mut aside = String::new();
        if files::is_file(&path) && files::read(&path).ok() != self.known_bytes {
            let copy = files::back_up(&path).map_err(|error| not_saved(&path, &error))?;
            aside = format!(" What it held before is in {}.", short_name(&copy));
        }
        self.save_as(&path).map(|saved| saved + &aside)
    }

    pub fn save_as(&mut self, path: &Path) -> Result<String, String> {
        if import::is_anothers(path) {
            return Err(format!(
                "Not saved: {} belongs to another program. Choose another name.",
                short_name(path)
            ));
        }
        let bytes = self.editor.level().to_text().into_bytes();
        files::hand_over(path, &bytes).map_err(|error| not_saved(path, &error))?;
        (self.path, self.known_bytes) = (Some(path.to_owned()), Some(bytes));
        self.editor.mark_saved();
        Ok(format!("Saved to {}.", short_name(path)))
    }
}

fn not_saved(path: &Path, error: &std::io::Error) -> String {
    match path.parent().filter(|folder| !folder.exists()) {
        Some(folder) => format!("Not saved: there is no folder {}.", folder.display()),
        None => format!("Not saved to {}: {error}.", short_name(path)),
    }
}
