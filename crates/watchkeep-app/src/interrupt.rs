//! Ctrl-C, for long jobs that can end early with what they have.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::UNDECIDED;

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C is only noted. The second ends the program.
pub fn catch() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        _ = ctrlc::set_handler(|| {
            if HAS_COME.swap(true, Ordering::Relaxed) {
                std::process::exit(UNDECIDED.into())
            }
        });
    });
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
