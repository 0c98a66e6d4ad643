//! A search on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::job::{Job, Reply};

/// Dropping it stops the search.
pub struct Background {
    results: Receiver<Reply>,
    is_wanted: Arc<AtomicBool>,
}

impl Background {
    pub fn start(job: Job) -> Self {
        let ((sender, results), is_wanted) = (mpsc::channel(), Arc::new(AtomicBool::new(true)));
        let goes_on = is_wanted.clone();
        // If no thread can be had, the sender is dropped, which `result` reports.
        _ = thread::Builder::new()
            .spawn(move || sender.send(job.run(&mut |_| goes_on.load(Ordering::Relaxed))));
        Self { results, is_wanted }
    }

    /// The reply once it has come, or a sentence that says why none will. It is given only once.
    pub fn result(&self) -> Option<Result<Reply, &'static str>> {
        match self.results.try_recv() {
            Ok(reply) => Some(Ok(reply)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("The solver could not run.")),
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}
