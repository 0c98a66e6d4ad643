//! What a debugger needs: why an agent does what it does, and shapes that show what it knows.

mod clues;
mod explanation;
mod glance;
mod journal;
mod outline;
mod overlay;
mod why;
mod why_not;
mod words;

pub use explanation::{
    AppliedRule, Cause, CauseKind, Explanation, FailedRule, NetReading, NetValue,
};
pub use glance::{Glance, Verdict};
pub(super) use journal::{InSight, Journal, NoiseSource};
pub use overlay::{Overlay, Shape};
pub(super) use why::Explainer;
pub(super) use words::{DISABLED, Nouns, SENT, sentence};
