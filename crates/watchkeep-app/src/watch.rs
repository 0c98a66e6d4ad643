//! Notices that a level's file has changed, or one that it refers to.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use watchkeep_levels::Importer;

use crate::failure::Failure;
use crate::load::{Need, Opened, Origin, Source};

/// How often a front end should look.
pub const WATCH_SECONDS: f32 = 0.3;

type Stamp = Option<(SystemTime, u64)>;

/// It looks at a few files' dates, which works on any disk and however an editor saves.
#[derive(Default)]
pub struct Watch {
    /// The level's own comes first.
    files: Vec<PathBuf>,
    loaded: Vec<Stamp>,
    last_seen: Vec<Stamp>,
}

impl Watch {
    pub fn new(origin: &Origin) -> Self {
        let mut files = Vec::from_iter(origin.path().map(PathBuf::from));
        if let Some(Ok(source)) = origin.path().map(|path| Source::file(path, ""))
            && Importer::is_for(&source.bytes)
        {
            files.extend(source.import(&Importer::new()).1);
        }
        let loaded = stamps(&files);
        Self { last_seen: loaded.clone(), loaded, files }
    }

    /// The level anew, once its files have changed and then held still for one look.
    pub fn look(&mut self) -> Option<Result<Opened, Failure>> {
        let is_still =
            std::mem::replace(&mut self.last_seen, stamps(&self.files)) == self.last_seen;
        if !is_still || self.last_seen == self.loaded {
            return None;
        }
        *self = Self::new(&Origin::File(self.files[0].clone()));
        Some(
            Source::file(&self.files[0], "")
                .and_then(|source| source.open(Need::Playable))
                .map(|(opened, _)| opened),
        )
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp =
        |path| fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())));
    files.iter().map(stamp).collect()
}
