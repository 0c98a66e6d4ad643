//! Searches that run elsewhere, so that no frame waits for them.

mod job;
#[cfg(not(target_family = "wasm"))]
mod thread;
#[cfg(target_family = "wasm")]
mod worker;

pub use job::Job;
#[cfg(not(target_family = "wasm"))]
pub use thread::Background;
#[cfg(target_family = "wasm")]
pub use worker::Background;
