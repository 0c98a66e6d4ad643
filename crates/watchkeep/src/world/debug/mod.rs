//! What a debugger needs: why an agent does what it does, and shapes that show what it knows.

mod glance;
mod journal;
mod overlay;
mod why;
mod words;

pub use glance::{Glance, Verdict};
pub(super) use journal::{Journal, Trace};
pub use overlay::{Overlay, Shape};
pub(super) use why::Inquiry;
pub use why::{Cause, CauseKind, Explanation};
pub(super) use words::Nouns;
