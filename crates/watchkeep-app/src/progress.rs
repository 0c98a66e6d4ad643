//! The player's best results and his choice of pace, kept in the platform's data folder.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files;

const VERSION: u64 = 1;
/// These keys were added to version 1 later. A value of another type counts as none.
const TURN_BASED: &str = "turn_based";
const CROWS_SCORE: &str = "crows_score";

/// Version 1 of the file. Its keys are a public promise, and those that we do not know are kept.
#[derive(Default, Serialize, Deserialize)]
struct V1 {
    version: u64,
    levels: BTreeMap<String, Best>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl V1 {
    fn crows_score(&self) -> u64 {
        self.others.get(CROWS_SCORE).and_then(Value::as_u64).unwrap_or(0)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Best {
    pub turns: u64,
    /// Of the wins in which no sentry made sure of him.
    pub ghost_turns: Option<u64>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Default)]
pub struct Progress {
    /// Without one, it lasts only while the program runs.
    path: Option<PathBuf>,
    file: V1,
}

impl Progress {
    pub fn usual_path() -> Option<PathBuf> {
        let folder = if cfg!(target_family = "wasm") { PathBuf::new() } else { dirs::data_dir()? };
        Some(folder.join("watchkeep").join("progress.json"))
    }

    /// Also gives what the player should be told, if anything.
    pub fn open(path: Option<PathBuf>) -> (Self, Option<String>) {
        let mut progress = Self { path, file: V1::default() };
        let news = progress.read();
        (progress, news)
    }

    pub fn best(&self, level: &str) -> Option<&Best> {
        self.file.levels.get(level)
    }

    /// The pace that the player last chose, if he ever has.
    pub fn turn_based(&self) -> Option<bool> {
        self.file.others.get(TURN_BASED)?.as_bool()
    }

    /// The best score in the crows game.
    pub fn crows_score(&self) -> u64 {
        self.file.crows_score()
    }

    /// Gives what the player should be told, if anything.
    pub fn record(&mut self, level: &str, turns: u64, is_ghost: bool) -> Option<String> {
        self.change(|file| {
            let first = Best { turns, ghost_turns: None, others: Map::new() };
            let best = file.levels.entry(level.into()).or_insert(first);
            best.turns = best.turns.min(turns);
            best.ghost_turns = best.ghost_turns.into_iter().chain(is_ghost.then_some(turns)).min();
        })
    }

    /// Keeps the score if it is the best. Gives what the player should be told, if anything.
    pub fn record_crows_score(&mut self, score: u64) -> Option<String> {
        (score > self.crows_score()).then(|| {
            self.change(|file| {
                file.others.insert(CROWS_SCORE.into(), score.max(file.crows_score()).into());
            })
        })?
    }

    /// Gives what the player should be told, if anything.
    pub fn record_pace(&mut self, turn_based: bool) -> Option<String> {
        self.change(|file| _ = file.others.insert(TURN_BASED.into(), turn_based.into()))
    }

    fn change(&mut self, change: impl FnOnce(&mut V1)) -> Option<String> {
        // Another window may have written meanwhile.
        let news = self.read();
        change(&mut self.file);
        self.file.version = VERSION;
        let write = |path: &PathBuf| {
            path.parent().map(files::make_folder).transpose()?;
            files::write(path, &serde_json::to_vec_pretty(&self.file)?)
        };
        let written: io::Result<()> = self.path.as_ref().map_or(Ok(()), write);
        written.err().map(|error| format!("Your progress could not be saved: {error}.")).or(news)
    }

    /// A file that is not understood is never written over.
    fn read(&mut self) -> Option<String> {
        let path = self.path.take()?;
        let bytes = match files::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.path = Some(path);
                return None;
            }
            Err(error) => {
                return Some(format!(
                    "Progress is not kept, since {} cannot be read: {error}.",
                    path.display()
                ));
            }
        };
        let tree: Value = watchkeep_levels::decode_text(&bytes)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default();
        if tree["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Some(format!(
                "Progress is not kept, since {} is from a newer Watchkeep.",
                path.display()
            ));
        }
        let news = match V1::deserialize(tree) {
            Ok(file) => {
                self.file = file;
                None
            }
            Err(_) => {
                match files::back_up(&path).and_then(|copy| files::remove(&path).map(|()| copy)) {
                    Ok(copy) => Some(format!(
                        "Your progress file was damaged, and has been set aside as {}.",
                        copy.display()
                    )),
                    Err(error) => {
                        return Some(format!(
                            "Progress is not kept, since {} is damaged and cannot be moved: {error}.",
                            path.display()
                        ));
                    }
                }
            }
        };
        self.path = Some(path);
        news
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn open(text: &str) -> (tempfile::TempDir, PathBuf, Progress, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        fs::write(&path, text).unwrap();
        let (progress, news) = Progress::open(Some(path.clone()));
        (folder, path, progress, news)
    }

    #[test]
    fn version_1_opens_and_only_better_results_replace_its_own() {
        let (_folder, path, mut progress, news) = open(
            r#"{"version": 1, "levels": {"lure": {"turns": 30, "ghost_turns": null, "note": 1}}, "mine": 2}"#,
        );
        assert_eq!(
            [news, progress.record("lure", 40, true), progress.record("lure", 35, false)],
            [None, None, None]
        );
        let expected = serde_json::json!({"version": 1, "levels": {"lure": {"turns": 30, "ghost_turns": 40, "note": 1}}, "mine": 2});
        assert_eq!(serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap(), expected);
    }

    #[test]
    fn the_pace_and_the_crows_score_join_a_released_file_and_leave_the_rest_whole() {
        let released = r#"{"version": 1, "levels": {"lure": {"turns": 28, "ghost_turns": 28}}}"#;
        let (_folder, path, mut progress, news) = open(released);
        assert_eq!((news, progress.turn_based(), progress.crows_score()), (None, None, 0));
        Progress::open(Some(path.clone())).0.record_crows_score(900);
        progress.record_crows_score(500);
        progress.record_pace(true);
        let mut expected: Value = serde_json::from_str(released).unwrap();
        (expected["turn_based"], expected["crows_score"]) = (true.into(), 900.into());
        assert_eq!(serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap(), expected);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
        let (_folder, path, mut progress, news) = open(r#"{"version": 1, "lev"#);
        assert!(news.unwrap().contains("set aside") && progress.record("lure", 28, true).is_none());
        assert_eq!(
            fs::read_to_string(path.with_added_extension("bak")).unwrap(),
            r#"{"version": 1, "lev"#
        );
        assert_eq!(Progress::open(Some(path)).0.best("lure").unwrap().turns, 28);

        let (_folder, path, mut progress, news) = open(r#"{"version": 2}"#);
        progress.record("lure", 28, true);
        assert!(
            news.unwrap().contains("newer")
                && fs::read_to_string(path).unwrap() == r#"{"version": 2}"#
        );
    }
}
