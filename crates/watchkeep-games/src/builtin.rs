//! The levels and behaviours that are compiled in.

use watchkeep::Behavior;
use watchkeep_levels::{Level, LevelFile};

pub struct BuiltinLevel {
    /// What stands for it on the command line.
    pub name: &'static str,
    pub text: &'static str,
}

/// In the order in which they are played.
pub const LEVELS: [BuiltinLevel; 6] = [
    BuiltinLevel { name: "lure", text: include_str!("../levels/lure.txt") },
    BuiltinLevel { name: "gallery", text: include_str!("../levels/gallery.txt") },
    BuiltinLevel { name: "vault", text: include_str!("../levels/vault.txt") },
    BuiltinLevel { name: "lamplight", text: include_str!("../levels/lamplight.txt") },
    BuiltinLevel { name: "keep", text: include_str!("../levels/keep.txt") },
    BuiltinLevel { name: "hunt", text: include_str!("../levels/hunt.txt") },
];

pub const BEHAVIOR_NAMES: [&str; 2] = ["sentry", "guard"];

impl BuiltinLevel {
    pub fn level(&self) -> Level {
        LevelFile::parse(self.text.as_bytes()).expect("the tests load every level").into_level()
    }
}

/// Its place in [`LEVELS`].
pub fn level_named(name: &str) -> Option<usize> {
    LEVELS.iter().position(|level| level.name.eq_ignore_ascii_case(name))
}

pub fn behavior_named(name: &str) -> Option<Behavior> {
    let index = BEHAVIOR_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
    Some([Behavior::sentry, Behavior::guard][index]())
}
