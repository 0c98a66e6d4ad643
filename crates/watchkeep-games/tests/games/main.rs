//! The stealth game and its editor, without a screen.

mod builtin;
mod editor;
mod floors;
mod guards;
mod lessons;
mod pace;
mod past;
mod playtest;
mod reference;
mod reload;
mod report;
mod rewind;
mod saves;
mod scenarios;
mod solver;
mod support;
mod trial;
mod tricks;
