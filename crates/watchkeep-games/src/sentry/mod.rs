//! The stealth game, after David Pittman's "Sentry AI Demo".

mod defeat;
mod floors;
mod furniture;
mod game;
mod mood;
mod moves;
mod pace;
mod past;
mod real_time;
mod saved;
mod tasks;
mod thief;
mod tricks;
mod turn;
mod watch;

pub use defeat::Race;
pub(crate) use floors::props_of;
pub use floors::{
    destination_of, floor_of, has_prop, is_bound_for_a_link, location, location_of, zone_at,
};
pub use game::{Game, Outcome, Unplayable};
pub use mood::{Mood, state_of};
pub use moves::{BadMove, Move, parse_moves, spell};
pub use pace::{Pace, TURN_SECONDS};
pub use past::Stealth;
pub use real_time::{PlaytestSettings, RealTime, ThiefAction};
pub use tasks::{Host, Stir};
pub use thief::{Deed, Refusal, Thief, pebbles_of};
pub use tricks::{SCENT, Use};
pub use turn::Turn;
pub use watch::{behavior_of, is_camera, is_dog, post_sentries, watched_cells};
