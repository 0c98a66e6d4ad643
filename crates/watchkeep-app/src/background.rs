//! A search on another thread, so that no frame waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use watchkeep_games::solver::Watch;

/// Dropping it stops the search.
pub struct Background<T> {
    results: Receiver<T>,
    is_wanted: Arc<AtomicBool>,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl FnOnce(Watch<'_>) -> T + Send + 'static) -> Self {
        let ((sender, results), is_wanted) = (mpsc::channel(), Arc::new(AtomicBool::new(true)));
        let goes_on = is_wanted.clone();
        // With no thread to be had there is never a result, and all else works.
        _ = thread::Builder::new()
            .spawn(move || sender.send(work(&mut |_| goes_on.load(Ordering::Relaxed))));
        Self { results, is_wanted }
    }

    pub fn result(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}
