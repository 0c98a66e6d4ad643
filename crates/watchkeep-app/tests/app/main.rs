//! The built program, run as a user runs it.

mod behaviors;
mod check;
mod directed;
mod docs;
mod floors;
mod import;
mod output;
mod path;
mod playtest;
mod recordings;
mod run_crows;
mod run_sentry;
mod scen;
mod schema;
mod screens;
mod sight;
mod solving;
mod support;
mod trial;
mod without_display;
