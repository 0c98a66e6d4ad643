//! Plays in several states at once, on threads that the host lends.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use watchkeep::Threads;

pub(crate) struct Workers<'t, S> {
    threads: Option<&'t dyn Threads>,
    /// A state for each worker to play in.
    scratch: Vec<Mutex<S>>,
}

impl<'t, S: Clone + Send> Workers<'t, S> {
    pub fn new(threads: Option<&'t dyn Threads>, most: usize, start: &S) -> Self {
        let count = threads.map_or(1, Threads::count).min(most).max(1);
        Self { threads, scratch: (0..count).map(|_| Mutex::new(start.clone())).collect() }
    }

    /// The results of `work` for each number below `count`, in order. It is lent a state to play in.
    pub fn map<T: Send + Sync>(
        &self,
        count: usize,
        work: impl Fn(usize, &mut S) -> T + Sync,
    ) -> Vec<T> {
        let results = Vec::from_iter((0..count).map(|_| OnceLock::new()));
        let (next, scratch) = (AtomicUsize::new(0), &self.scratch);
        let worker = |number: usize| {
            let mut state = scratch[number].lock().expect("a worker's panic ends the search");
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(result) = results.get(index) else { break };
                _ = result.set(work(index, &mut state));
            }
        };
        match (self.threads, scratch.len().min(count)) {
            (Some(threads), workers @ 2..) => threads.run(workers, &worker),
            _ => worker(0),
        }
        results
            .into_iter()
            .map(|it| it.into_inner().expect("the workers took every index"))
            .collect()
    }
}
