//! A search on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use watchkeep_games::solver::Answer;

use super::Job;

/// Dropping it stops the search.
pub struct Background {
    results: Receiver<Vec<Answer>>,
    is_wanted: Arc<AtomicBool>,
}

impl Background {
    pub fn start(job: Job) -> Self {
        let ((sender, results), is_wanted) = (mpsc::channel(), Arc::new(AtomicBool::new(true)));
        let goes_on = is_wanted.clone();
        // With no thread to be had there is never a result, and all else works.
        _ = thread::Builder::new()
            .spawn(move || sender.send(job.run(&mut |_| goes_on.load(Ordering::Relaxed))));
        Self { results, is_wanted }
    }

    pub fn result(&self) -> Option<Vec<Answer>> {
        self.results.try_recv().ok()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}
