//! The insides of the Watchkeep app that need no screen: the games' rules, the editor's
//! commands, the solver, the search trial and the crows' training. This crate is no API, and any
//! release may change all of it.

#![doc(hidden)]
#![forbid(unsafe_code)]

pub mod builtin;
pub mod crows;
pub mod editor;
pub mod generator;
pub mod history;
pub mod sentry;
pub mod side_by_side;
pub mod solver;
pub mod training;
pub mod trial;
