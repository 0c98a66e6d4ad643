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

    /// Of every sample, the first ones too.
    pub fn mean_millis(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// Likewise.
    pub fn percentile_millis(&self, percent: usize) -> f64 {
        let mut all = self.0.clone();
        all.sort_by(f64::total_cmp);
        all[((all.len() - 1) * percent).div_ceil(100)]
    }

    pub fn median_millis(&self) -> f64 {
        let mut timed = self.0[WARM_UP as usize..].to_vec();
        timed.sort_by(f64::total_cmp);
        timed[timed.len() / 2]
    }
}
