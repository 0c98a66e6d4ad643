//! The insides of the Watchkeep app that need no screen: the game's rules and the editor's
//! commands. This crate is no API, and any release may change all of it.

#![doc(hidden)]
#![forbid(unsafe_code)]

pub mod builtin;
pub mod editor;
pub mod sentry;
