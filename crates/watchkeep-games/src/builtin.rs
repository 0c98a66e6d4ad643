//! The levels and behaviours that are compiled in.

use std::sync::LazyLock;

use watchkeep::Behavior;
use watchkeep_levels::{Level, LevelFile};

use crate::sentry::parse_moves;

pub struct BuiltinLevel {
    /// What stands for it on the command line and in the file of progress.
    pub name: &'static str,
    pub text: &'static str,
    /// The shortest ghost's win that the solver has found.
    pub solution: &'static str,
}

macro_rules! campaign {
    ($($name:literal: $solution:literal,)*) => {
        [$(BuiltinLevel { name: $name, text: include_str!(concat!("../levels/", $name, ".txt")), solution: $solution }),*]
    };
}

/// In the order in which they are played.
pub const LEVELS: [BuiltinLevel; 19] = campaign! {
    "lure": "UUUUDDDDRRRRRRRRRRRRRRRRRRRR",
    "gallery": "DDDDUUUURRRRRRRRRRRRRRRRRRDDDDRRRDDDLLL",
    "silence": "DDDDRRDRRRRRRURRRRDRRRRURRRRDDRDD",
    "vault": "RRRRRRRRRRRRRRRRRRRRRDDDDDDLLLLLLLLDDLL",
    "rounds": "DRRRRRRRRRRRRRRRRRRRRDDDDLLDDLLLLLLLLLLLLLLLLLL",
    "curtain": "DDRRRRRRRRR.L.LLLUU................DD.RRRRRRRRRRRRRRRRRRDDLLLLLLLLLLLLLLLLLLLLLLLL",
    "pebble": "RURRRRRRTDRRRRRRDDDDDRRRRDDLLLLLLLLLLLLLLLLLL",
    "door": "RRRRLDLDDRRRRRRRRUUURRDDDRRRRDDLLLLLLLLLLLLLLLL",
    "lamplight": "DDRRRRDRTRRRTRRRRRRRRRRRRRUUUU",
    "camera": "DDRRRRRRRRRRR.RRRRR.RRRRRRRRRRUU",
    "keep": "DRDDDRRRRRRDRRRRRRDTDDRTDRDDRRRUURRRRRRLLLUUURUUUUU",
    "shout": "DDRRRRRRTRRRRRUTDTUDRRRRRRRDDDDDRRR",
    "hunt": "DDRDDRRRDDRRRRRRRRRTRTRDTUDRDRRRDRRUURRUURRRURUUUU",
    "radio": "DDRRRRDDDRRURRDRRUUURRRRRRRRRRDDDDRRRRRRUULLLUUUU",
    "blackjack": "RRRRRRRDDDDRRRRR.DDDRRRRRRRRRRRRRUULLLLLLLUUU",
    "chest": "LLI..........................IR.R.R.R.R.R.R.R.R.R.R.R.RRDDRRRRRRRRDDDLLLLLLLUI.........................DLLLLLLLLLLLLLLU",
    "lamp": "RRRIRRRRRRRRDDDRRRDRRRRIRRRRRRRUUU",
    "livery": "LRRRDDDRRRRRRRRRRRRRRRRRDDDDL.LRLLLLLLLLLLLLLLLLLDLLL",
    "hound": "RRRRLFDDRRRRRRUUFDDRDDDRRRRRRRRRRRLLLLLLLLLLLLLLLLLUULLLL",
};

type Read = fn() -> Behavior;

/// The games' own behaviours, with the names that stand for them on the command line.
const OWN_BEHAVIORS: [(&str, Read); 6] = [
    ("watchman", watchman),
    ("hound", hound),
    ("camera", camera),
    ("stunt", stunt_crow),
    ("flock", flocking_crow),
    ("trained", trained_crow),
];

macro_rules! behaviors {
    ($($function:ident: $file:literal,)*) => {$(
        pub fn $function() -> Behavior {
            static READ: LazyLock<Behavior> = LazyLock::new(|| {
                let text = include_str!(concat!("../behaviors/", $file));
                Behavior::from_toml(text).expect("the tests load every behaviour")
            });
            READ.clone()
        }
    )*};
}

behaviors! {
    watchman: "watchman.toml",
    hound: "hound.toml",
    camera: "camera.toml",
    stunt_crow: "stunt.toml",
    flocking_crow: "flock.toml",
    trained_crow: "trained.toml",
}

impl BuiltinLevel {
    /// The turns that its solution takes.
    pub fn par(&self) -> u64 {
        parse_moves(self.solution).map_or(0, |moves| moves.len() as u64)
    }

    pub fn level(&self) -> Level {
        LevelFile::parse(self.text.as_bytes()).expect("the tests load every level").into_level()
    }
}

/// Its place in [`LEVELS`].
pub fn level_named(name: &str) -> Option<usize> {
    LEVELS.iter().position(|level| level.name.eq_ignore_ascii_case(name))
}

/// The library's stock behaviours, and then the games' own. The default, `sentry`, comes first.
pub fn behavior_names() -> Vec<&'static str> {
    let mut names = Vec::from_iter(Behavior::stock_names().chain(OWN_BEHAVIORS.map(|it| it.0)));
    names.sort_by_key(|&name| name != "sentry");
    names
}

/// Case is ignored.
pub fn behavior_named(name: &str) -> Option<Behavior> {
    let name = name.to_ascii_lowercase();
    let own = || OWN_BEHAVIORS.iter().find(|it| it.0 == name).map(|(_, read)| read());
    Behavior::stock(&name).or_else(own)
}
