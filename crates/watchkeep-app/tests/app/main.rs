//! The built program, run as a user runs it.

mod check;
mod path;
mod run;
mod screens;
mod support;
mod without_display;
