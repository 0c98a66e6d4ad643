//! Notices that the file of a level or a behaviour has changed, or one that it refers to.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use watchkeep::{Behavior, Warning};
use watchkeep_levels::Importer;

use crate::failure::Failure;
use crate::source::import::ImportOptions;
use crate::source::{self, Need, Opened, Source};

/// How often a front end should look.
pub const WATCH_SECONDS: f32 = 0.3;

pub type Stamp = Option<(SystemTime, u64)>;

/// It looks at a few files' dates, which works on any disk and however an editor saves.
#[derive(Clone, Default)]
pub struct Watch {
    /// The level's or the behaviour's own comes first.
    files: Vec<PathBuf>,
    loaded: Vec<Stamp>,
    last_seen: Vec<Stamp>,
    options: ImportOptions,
}

impl Watch {
    pub fn new(opened: &Opened) -> Self {
        Self::of_level(opened.origin.path(), &opened.options)
    }

    fn of_level(path: Option<&Path>, options: &ImportOptions) -> Self {
        let mut files = Vec::from_iter(path.map(PathBuf::from));
        if let Some(Ok(source)) = path.map(|path| Source::file(path, ""))
            && Importer::is_for(&source.bytes)
        {
            files.extend(source.with_options(options.clone()).import().1);
        }
        Self { options: options.clone(), ..Self::of(files) }
    }

    fn of(files: Vec<PathBuf>) -> Self {
        let loaded = stamps(&files);
        Self { last_seen: loaded.clone(), loaded, files, options: ImportOptions::default() }
    }

    /// Call this before the file is read, so that no change is missed.
    fn add(&mut self, file: &Path) {
        let stamp = stamp(file);
        self.files.push(file.into());
        self.loaded.push(stamp);
        self.last_seen.push(stamp);
    }

    /// Whether its files have changed, and then held still for one look.
    fn has_changed(&mut self) -> bool {
        let is_still =
            std::mem::replace(&mut self.last_seen, stamps(&self.files)) == self.last_seen;
        is_still && self.last_seen != self.loaded
    }

    /// The level anew, if it has changed.
    pub fn look(&mut self) -> Option<Result<Opened, Failure>> {
        if !self.has_changed() {
            return None;
        }
        *self = Self::of_level(Some(&self.files[0]), &self.options);
        Some(
            Source::file(&self.files[0], "")
                .and_then(|source| source.with_options(self.options.clone()).open(Need::Playable))
                .map(|(opened, _)| opened),
        )
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }
}

/// A behaviour that was named on the command line.
#[derive(Clone)]
pub struct ChosenBehavior {
    behavior: Behavior,
    watch: Watch,
}

impl ChosenBehavior {
    pub fn open(name: &Path) -> Result<Self, Failure> {
        let mut watch = Watch::of(Vec::from_iter(name.is_file().then(|| name.into())));
        let behavior = source::behavior_noting_bases(name, |base| watch.add(base))?;
        Ok(Self { behavior, watch })
    }

    /// The last that worked.
    pub fn behavior(&self) -> &Behavior {
        &self.behavior
    }

    /// Words to add to the news that it was reloaded.
    pub fn first_warning(&self) -> String {
        let words = |it: &Warning| format!(" Warning for {it}.");
        self.behavior.warnings().first().map(words).unwrap_or_default()
    }

    /// If the file or a base has changed, gives what `adopt` made of it, or what to tell the player.
    pub fn follow<T, E: Display>(
        &mut self,
        adopt: impl FnOnce(&Behavior) -> Result<T, E>,
    ) -> Option<Result<T, String>> {
        if !self.watch.has_changed() {
            return None;
        }
        self.watch = Watch::of(self.watch.files[..1].into());
        let read = Source::file(&self.watch.files[0], "")
            .and_then(|source| source.behavior_noting_bases(|base| self.watch.add(base)));
        let adopted = read.and_then(|behavior| {
            let made = adopt(&behavior).map_err(Failure::message)?;
            self.behavior = behavior;
            Ok(made)
        });
        Some(adopted.map_err(|failure| format!("The old behaviour runs on. {failure}")))
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    files.iter().map(|file| stamp(file)).collect()
}

pub fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}
