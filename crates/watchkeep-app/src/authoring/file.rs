//! A behaviour that is being edited, and the file that it belongs in.

use std::io;
use std::path::{Path, PathBuf};

use watchkeep::Behavior;
use watchkeep_games::builtin;
use watchkeep_levels::decode_text;

use super::Document;
use crate::destination::{back_up_other_work, save_document};
use crate::failure::Failure;
use crate::files::{self, IN_BROWSER};
use crate::source::Source;

const EMPTY: &str = "version = 1\nstart = \"idle\"\n\n[states.idle]\n";
const BOM: &str = "\u{feff}";

/// Something that another program has done to the file, and that the user must decide about.
#[derive(Clone, Debug, PartialEq)]
pub enum Conflict {
    /// It has other contents, and there are unsaved edits.
    Changed,
    /// It is gone or is no longer text, for this cause.
    Unreadable(String),
}

/// The contents of the file at one time.
#[derive(Clone, PartialEq)]
struct Contents {
    bytes: Vec<u8>,
    /// With plain line ends, and no byte-order mark.
    text: String,
}

impl Contents {
    fn of(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.len() > Behavior::MAX_BYTES {
            return Err("a behaviour file may be at most 1 MiB".into());
        }
        Ok(Self { text: decode_text(&bytes).map_err(|error| error.message)?, bytes })
    }

    fn read(path: &Path) -> Result<Self, String> {
        if !files::is_file(path) {
            return Err("it has been deleted or moved".into());
        }
        Self::of(files::read(path).map_err(|error| error.to_string())?)
    }

    /// The other text, with the same line ends and byte-order mark. TOML is always UTF-8.
    fn with_text(&self, text: &str) -> Self {
        if text == self.text {
            return self.clone();
        }
        let count = |wanted: u8| self.bytes.iter().filter(|&&byte| byte == wanted).count();
        let line_end = if 2 * count(b'\r') > count(b'\n') { "\r\n" } else { "\n" };
        let mark = if self.bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
        Self { bytes: format!("{mark}{}", text.replace('\n', line_end)).into(), text: text.into() }
    }
}

pub struct OpenFile {
    pub document: Document,
    path: PathBuf,
    /// What was last read or written, or else what the document began as.
    known: Contents,
    /// Whether `known` came from the file at `path`, or went there.
    is_stored: bool,
    /// What the last look at the disk found.
    last_seen: Option<Result<Contents, String>>,
    /// What the user has seen on the disk, and has chosen not to load.
    dismissed: Option<Result<Contents, String>>,
}

/// Whether a file that the user has picked is for this editor.
pub fn is_a_behavior(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

impl OpenFile {
    fn new(path: PathBuf, known: Contents, is_stored: bool, bases: Vec<(String, String)>) -> Self {
        let document = Document::new(known.text.clone(), folder_of(&path), bases);
        Self { document, path, known, is_stored, last_seen: None, dismissed: None }
    }

    fn unsaved(path: PathBuf, text: &str, bases: Vec<(String, String)>) -> Self {
        Self::new(path, Contents { bytes: text.into(), text: text.into() }, false, bases)
    }

    /// A behaviour with one state that does nothing.
    pub fn empty(folder: &Path) -> Self {
        Self::unsaved(files::unused_name(&folder.join("behavior.toml")), EMPTY, Vec::new())
    }

    /// A file that only extends that behaviour so far.
    pub fn extending(folder: &Path, base: &str) -> Self {
        let path = files::unused_name(&folder.join(format!("my-{base}.toml")));
        Self::unsaved(path, &format!("version = 1\nextends = \"{base}\"\n"), Vec::new())
    }

    /// A copy of a behaviour that has no file here, such as one from a recording.
    pub fn copy_of(path: PathBuf, behavior: &Behavior) -> Self {
        let text = behavior.source().trim_start_matches(BOM).replace("\r\n", "\n");
        Self::unsaved(path, &text, bases_of(behavior))
    }

    /// A file, or else a copy of the built-in behaviour of that name, or else a new file.
    pub fn named(path: &Path) -> Result<Self, Failure> {
        let name = path.to_string_lossy();
        match builtin::behavior_named(&name) {
            Some(behavior) if !files::is_file(path) => {
                Ok(Self::copy_of(files::unused_name(&path.with_extension("toml")), &behavior))
            }
            _ if is_a_behavior(path) && matches!(path.try_exists(), Ok(false)) => {
                Ok(Self::unsaved(path.into(), EMPTY, Vec::new()))
            }
            _ => Self::of(&Source::file(path, "; the name of a new behaviour ends in .toml")?),
        }
    }

    /// It opens even if it has errors, so that they can be mended.
    pub fn of(source: &Source) -> Result<Self, Failure> {
        let known = Contents::of(source.bytes.clone())
            .map_err(|cause| Failure::Message(format!("{}: {cause}", source.name)))?;
        // In a browser, an upload and its bases can be read only now, and are not in the storage.
        let bases = IN_BROWSER.then(|| source.behavior().ok()).flatten().map(|it| bases_of(&it));
        let path = source.path().unwrap_or(Path::new(""));
        let file = Self::new(path.into(), known, !IN_BROWSER, bases.unwrap_or_default());
        if !is_a_behavior(path) && !file.document.is_toml() {
            let advice = "`watchkeep sentry LEVEL --editor` edits a level";
            return Err(Failure::Message(format!(
                "{}: this is no behaviour; {advice}",
                source.name
            )));
        }
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stored(&self) -> bool {
        self.is_stored
    }

    /// Whether closing it would lose anything.
    pub fn has_unsaved_changes(&self) -> bool {
        self.document.text() != self.known.text || matches!(self.last_seen, Some(Err(_)))
    }

    pub fn conflict(&self) -> Option<Conflict> {
        match self.last_seen.as_ref().filter(|_| self.last_seen != self.dismissed)? {
            Ok(seen) => {
                (*seen != self.known && self.has_unsaved_changes()).then_some(Conflict::Changed)
            }
            Err(cause) => Some(Conflict::Unreadable(cause.clone())),
        }
    }

    /// Takes in what other programs have done. Gives whether the file was loaded anew, which happens
    /// unasked if there are no edits to lose and the file has held still for one look.
    pub fn look_at_the_disk(&mut self) -> bool {
        self.document.follow_bases(folder_of(&self.path));
        if !self.is_stored || IN_BROWSER {
            return false;
        }
        let seen = Contents::read(&self.path);
        let is_new = seen.as_ref().is_ok_and(|seen| *seen != self.known);
        let is_still = self.last_seen.replace(seen) == self.last_seen;
        let loads =
            is_new && is_still && !self.has_unsaved_changes() && self.last_seen != self.dismissed;
        if loads {
            self.load_theirs();
        }
        loads
    }

    /// This is an edit like any other, so undo brings back what it replaces.
    pub fn load_theirs(&mut self) {
        let Some(Ok(seen)) = self.last_seen.clone() else { return };
        self.document.end_gesture();
        self.document.set_text(seen.text.clone());
        self.document.end_gesture();
        self.known = seen;
    }

    pub fn keep_mine(&mut self) {
        self.dismissed = self.last_seen.clone();
    }

    /// A file there that holds other work is first copied aside. Gives what to tell the user.
    pub fn save(&mut self) -> Result<String, String> {
        let path = self.path.clone();
        let aside = back_up_other_work(&path, Some(&self.known.bytes))?;
        self.save_as(&path).map(|saved| saved + &aside)
    }

    /// A browser both downloads the file and stores it.
    pub fn save_as(&mut self, path: &Path) -> Result<String, String> {
        let contents = self.known.with_text(self.document.text());
        let (Ok(news) | Err(news)) = save_document(path, &contents.bytes)?;
        (self.path, self.known, self.is_stored) = (path.into(), contents, true);
        (self.last_seen, self.dismissed) = (None, None);
        Ok(news)
    }

    /// Writes `NAME.unsaved.toml` beside the file, and leaves that as it is.
    pub fn save_a_copy(&self) -> io::Result<()> {
        let path = files::unused_name(&self.path.with_extension("unsaved.toml"));
        files::write(&path, &self.known.with_text(self.document.text()).bytes)
    }
}

fn bases_of(behavior: &Behavior) -> Vec<(String, String)> {
    behavior.bases().map(|(name, text)| (name.into(), text.into())).collect()
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(Path::new("")).into()
}
