//! The built program, run as a user runs it.

mod check;
mod docs;
mod path;
mod run;
mod screens;
mod support;
mod without_display;
