//! The stealth game, after David Pittman's "Sentry AI Demo".

mod floors;
mod game;
mod moves;
mod pace;
mod past;
mod saved;
mod thief;
mod watch;

pub use floors::{destination_of, floor_of, is_bound_for_a_link, location, location_of};
pub use game::{Game, Mood, Outcome, Race, Turn, Unplayable};
pub use moves::{BadMove, Move, parse_moves, spell};
pub use pace::{Pace, TURN_SECONDS};
pub use past::Stealth;
pub use thief::{Deed, Refusal, Thief, pebbles_of};
pub use watch::{behavior_of, is_camera, post_sentries, watched_cells};
