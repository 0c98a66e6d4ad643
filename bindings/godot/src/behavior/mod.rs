//! Behaviours as resources.

mod file_format;

use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::FileAccess;
use godot::global::PrintLevel;
use godot::init::is_editor_hint;
use godot::prelude::*;
use watchkeep::{Behavior, Error};

pub use file_format::{register_file_format, unregister_file_format};

use crate::problem::log_at;

const DEFAULT_SOURCE: &str = "version = 1\nextends = \"guard\"\n";

static REVISION: AtomicU64 = AtomicU64::new(0);

/// A number that changes whenever any behaviour does.
pub fn revision() -> u64 {
    REVISION.load(Ordering::Relaxed)
}

/// An agent's senses, memory and states, written in TOML.
///
/// A `.toml` file loads as one of these if it has a `start`, an `extends` or `states`. The stock
/// behaviours are in `addons/watchkeep/behaviors`. Distances in the text are in tiles, and times in
/// milliseconds.
///
/// In a debug build, agents take up a file within a second after it is saved, and keep their state and
/// memory. A mistake is logged with its file and line, and the last text without one runs on.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WatchkeepBehavior {
    /// The text. Its `extends` names a stock behaviour, or a file relative to this one.
    #[export(multiline)]
    #[var(set)]
    #[init(val = DEFAULT_SOURCE.into())]
    source: GString,

    /// The last text that compiled, once any has been given.
    compiled: Option<Behavior>,
    errors: Vec<Diagnostic>,
    /// The file that it was loaded from.
    own_file: Option<ReadFile>,
    /// The files that it extends.
    bases: Vec<ReadFile>,
    base: Base<Resource>,
}

/// A file with the text that it had when it was last read.
struct ReadFile {
    path: GString,
    text: Result<GString, String>,
}

impl ReadFile {
    fn read(path: GString) -> Self {
        let text = match FileAccess::file_exists(&path) {
            true => Ok(FileAccess::get_file_as_string(&path)),
            false => Err(format!("there is no file {path}")),
        };
        Self { path, text }
    }

    fn has_changed(&self) -> bool {
        Self::read(self.path.clone()).text != self.text
    }
}

struct Diagnostic {
    line: usize,
    column: usize,
    message: String,
}

impl From<watchkeep::Warning> for Diagnostic {
    fn from(it: watchkeep::Warning) -> Self {
        Self { line: it.line, column: it.column, message: it.message }
    }
}

#[godot_api]
impl WatchkeepBehavior {
    #[func]
    fn set_source(&mut self, source: GString) {
        self.source = source;
        self.compile();
        // In the inspector, each key press gives a new text.
        if !is_editor_hint() {
            self.log_errors();
        }
        self.base_mut().emit_changed();
    }

    /// The mistakes that keep `source` from running, each as `file:line:column: message`.
    #[func]
    pub fn get_errors(&self) -> PackedStringArray {
        self.errors.iter().map(|error| GString::from(&self.describe(error))).collect()
    }

    /// What is probably a mistake, such as a state that is never entered, in the same form.
    #[func]
    pub fn get_warnings(&self) -> PackedStringArray {
        let warnings = self.behavior().filter(|_| self.errors.is_empty()).map(|it| it.warnings());
        warnings.into_iter().flatten().map(|it| GString::from(&self.describe(&it.into()))).collect()
    }

    /// The names of its states.
    #[func]
    fn get_states(&self) -> PackedStringArray {
        self.behavior().iter().flat_map(Behavior::states).map(GString::from).collect()
    }
}

impl WatchkeepBehavior {
    /// What agents run. There is none if no text has ever compiled.
    pub fn behavior(&self) -> Option<Behavior> {
        self.compiled.clone().or_else(|| self.errors.is_empty().then(Behavior::guard))
    }

    /// Takes up its file and its bases, if any of them has been saved since it was read.
    pub fn reload_if_changed(this: &mut Gd<Self>) {
        let mut behavior = this.bind_mut();
        match &behavior.own_file {
            Some(file) if file.has_changed() => {
                let path = file.path.clone();
                behavior.read_file(path);
            }
            _ if behavior.bases.iter().any(ReadFile::has_changed) => behavior.compile(),
            _ => return,
        }
        behavior.log_errors();
        drop(behavior);
        this.emit_changed();
    }

    fn read_file(&mut self, path: GString) {
        let file = self.own_file.insert(ReadFile::read(path));
        // Some editors remove a file for a moment while they save it.
        if let Ok(text) = &file.text {
            self.source = text.clone();
            self.compile();
        }
    }

    fn compile(&mut self) {
        let mut bases: Vec<ReadFile> = Vec::new();
        let compiled = Behavior::from_toml_with(&self.source.to_string(), |name| {
            let parent = bases.last().or(self.own_file.as_ref());
            let folder = parent.map_or_else(|| "res://".into(), |file| file.path.get_base_dir());
            let is_absolute = GString::from(name).is_absolute_path();
            let path = if is_absolute { name.into() } else { folder.path_join(name) };
            let file = ReadFile::read(path.simplify_path());
            let text = file.text.clone().map(String::from);
            bases.push(file);
            text
        });
        self.bases = bases;
        self.errors.clear();
        match compiled {
            Ok(behavior) => self.compiled = Some(behavior),
            Err(Error::Behavior { line, column, message, others, .. }) => {
                self.errors.push(Diagnostic { line, column, message });
                self.errors.extend(others.into_iter().map(Diagnostic::from));
            }
            Err(other) => {
                self.errors.push(Diagnostic { line: 1, column: 1, message: other.to_string() });
            }
        }
        REVISION.fetch_add(1, Ordering::Relaxed);
    }

    fn file_name(&self) -> String {
        let path =
            self.own_file.as_ref().map_or_else(|| self.base().get_path(), |it| it.path.clone());
        if path.is_empty() { "<source>".into() } else { path.into() }
    }

    fn describe(&self, Diagnostic { line, column, message }: &Diagnostic) -> String {
        format!("{}:{line}:{column}: {message}", self.file_name())
    }

    fn log_errors(&self) {
        for error in &self.errors {
            log_at(PrintLevel::Error, &self.describe(error), &self.file_name(), error.line as u32);
        }
    }
}
