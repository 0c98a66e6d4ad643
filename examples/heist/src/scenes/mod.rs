//! Each scene sets up a level, plays it, and asserts what must happen.

mod alert;
mod animation;
mod archer;
mod brute;
mod civilians;
mod companion;
mod cover;
mod cutscene;
mod difficulty;
mod disguise;
mod dog;
mod factions;
mod knockout;
mod lamp;
mod lockers;
mod noises;
mod patrols;
mod quick_save;
mod rollback;
mod stairs;
mod talk;

use crate::{Game, Mode, Result};

/// One thing that a game asks of its AI.
pub struct Scene {
    /// The name of its recording.
    pub name: &'static str,
    /// Plays it to its end, and panics if an assertion fails.
    pub play: fn(Mode) -> Result<Game>,
    /// Words that `why` must say of some agent in some tick of its recording.
    pub explanation: &'static str,
}

/// Every scene.
pub const SCENES: &[Scene] = &[
    Scene { name: "alert", play: alert::play, explanation: "it saw Otto (\"body\") at" },
    Scene { name: "noises", play: noises::play, explanation: "it heard a noise (\"explosion\")" },
    Scene {
        name: "factions",
        play: factions::play,
        explanation: "Red 0 (agent 0, tag 100) is in state \"shoot\"",
    },
    Scene { name: "cutscene", play: cutscene::play, explanation: "staying where the host sent it" },
    Scene { name: "difficulty", play: difficulty::play, explanation: "the host reported someone" },
    Scene {
        name: "animation",
        play: animation::play,
        explanation: "waiting for the task \"drink\"",
    },
    Scene { name: "archer", play: archer::play, explanation: "following, to (20, 10)" },
    Scene { name: "companion", play: companion::play, explanation: "is in state \"follow\"" },
    Scene { name: "brute", play: brute::play, explanation: "is in state \"patrol\"" },
    Scene {
        name: "stairs",
        play: stairs::play,
        explanation: "on floor 1 by the link (\"stairs\") at (22, 13) on floor 0",
    },
    Scene { name: "patrols", play: patrols::play, explanation: "walking its route to" },
    Scene {
        name: "cover",
        play: cover::play,
        explanation: "holding the token \"flank\" and making for the position \"flank\"",
    },
    Scene { name: "knockout", play: knockout::play, explanation: "waiting for the task \"wake\"" },
    Scene {
        name: "lockers",
        play: lockers::play,
        explanation: "going to open the hiding place at",
    },
    Scene { name: "disguise", play: disguise::play, explanation: "saw the target (\"servant\")" },
    Scene { name: "lamp", play: lamp::play, explanation: "making for a spot (\"switch\")" },
    Scene {
        name: "civilians",
        play: civilians::play,
        explanation: "it was told of something by agent 1",
    },
    Scene { name: "dog", play: dog::play, explanation: "it found a trail (\"scent\")" },
    Scene { name: "talk", play: talk::play, explanation: "keeping a spot (\"chat\")" },
    Scene { name: "quick_save", play: quick_save::play, explanation: "is in state \"search\"" },
    Scene { name: "rollback", play: rollback::play, explanation: "it heard a noise at (3, 12)" },
];

/// Three rooms above a hall.
pub(crate) const BASE: [&str; 15] = [
    "########################",
    "#......#........#......#",
    "#......#........#......#",
    "#......#........#......#",
    "#......#........#......#",
    "###..######..######..###",
    "#......................#",
    "#......................#",
    "#....##..........##....#",
    "#....##..........##....#",
    "#......................#",
    "#......................#",
    "#..........##..........#",
    "#......................#",
    "########################",
];
