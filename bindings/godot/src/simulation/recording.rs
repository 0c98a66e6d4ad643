//! Streams a world's recording to its file.

use std::fs::{self, File};
use std::io;

use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::Simulation;
use crate::problem::{Outcome, Problem, log_error, refuse};

pub struct RecordingFile {
    /// If it is empty, the recording is kept only in memory.
    pub path: GString,
    pub max_megabytes: u32,
}

impl Simulation {
    /// Starts a recording, or with `None` ends it.
    pub fn set_recording(&mut self, file: Option<&RecordingFile>) {
        self.world.stop_recording();
        self.has_logged_stream_error = false;
        match file {
            Some(file) if file.path.is_empty() => self.world.start_recording(),
            Some(file) => {
                self.stream_to(file).unwrap_or_else(|cause| log_error("Watchkeep", &cause))
            }
            None => {}
        }
    }

    fn stream_to(&mut self, file: &RecordingFile) -> Outcome {
        let path = ProjectSettings::singleton().globalize_path(&file.path).to_string();
        // The old file is kept if the call would be refused, so that is first tried on a copy.
        let max_bytes = u64::from(file.max_megabytes) << 20;
        self.world.clone().stream_recording(io::empty(), max_bytes)?;
        // Another world may still have the old file open, and must not write into this one.
        if fs::symlink_metadata(&path).is_ok_and(|old| old.is_file()) {
            _ = fs::remove_file(&path);
        }
        let created = File::create(&path)
            .or_else(|cause| refuse(format!("{path} cannot be written: {cause}")))?;
        self.world.stream_recording(created, max_bytes)?;
        godot_print!("Watchkeep is recording. To watch, run: watchkeep replay \"{path}\" --follow");
        Ok(())
    }

    pub(super) fn log_stream_error(&mut self) {
        if let Some(error) = self.world.stream_error()
            && !std::mem::replace(&mut self.has_logged_stream_error, true)
        {
            log_error("Watchkeep", &Problem::from(error.clone()));
        }
    }
}
