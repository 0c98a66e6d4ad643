//! The stealth game and its editor, without a screen.

mod builtin;
mod editor;
mod guards;
mod pace;
mod reference;
mod rewind;
mod saves;
mod scenarios;
mod support;
mod trial;
