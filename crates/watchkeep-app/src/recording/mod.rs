//! A recording that is open, and what the debugger and the commands ask of it.

pub mod edited;
pub mod follow;
pub mod inspection;
pub mod profile;
pub mod why_not;
