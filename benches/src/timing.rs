//! Thread CPU time, which a busy neighbour disturbs less than the wall clock.

use cpu_time::ThreadTime;

/// Rounds that come before the timed ones, in which buffers grow to their size.
pub const WARM_UP: u32 = 2;

#[derive(Clone, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let began = ThreadTime::now();
        let result = std::hint::black_box(work());
        self.0.push(began.elapsed().as_secs_f64() * 1000.0);
        result
    }

    pub fn median_millis(&self) -> f64 {
        let mut timed = self.0[WARM_UP as usize..].to_vec();
        timed.sort_by(f64::total_cmp);
        timed[timed.len() / 2]
    }
}
