//! Behaviours and levels as assets.

mod behavior;
mod level;

use bevy_asset::io::Reader;
use bevy_ecs::error::Result;

pub use behavior::BehaviorAsset;
pub(crate) use behavior::BehaviorLoader;
pub(crate) use level::LevelLoader;
pub use level::{LevelAsset, LevelSettings};

async fn bytes_of(reader: &mut dyn Reader) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(bytes)
}
