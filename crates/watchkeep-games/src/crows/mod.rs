//! The crows game, after chapter 8 of Ian Parberry's "Learn Computer Game Programming with
//! DirectX 7.0".

mod breeds;
mod collisions;
mod controls;
mod free_slots;
mod object;
mod objects;
mod rewind;
mod saved;
mod sky;
mod stamina;
mod waves;

pub use breeds::Breed;
pub use controls::{BadKeys, Control, parse_keys};
pub use object::{Kind, Object};
pub(crate) use sky::{BULLET_SPEED, NOSE};
pub use sky::{Happenings, MAX_OBJECTS_OF_A_KIND, MAX_WIDTH, Settings, Sky};
pub use stamina::STAMINA;
pub use waves::{MAX_WAVE, Phase, Tally, Waves};

pub const TICK_MILLIS: u32 = 16;
pub const VIEW_WIDTH: u32 = 640;
pub const VIEW_HEIGHT: u32 = 480;
