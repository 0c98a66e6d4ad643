//! Behaviour files, and the files that they extend.

use std::collections::BTreeMap;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use watchkeep::Behavior;
use watchkeep_levels::decode_text;

use super::bytes_of;

/// A behaviour file. Its `extends` names a stock behaviour, or a file by a path relative to its own.
///
/// It is reloaded when it or a file that it extends changes. Its agents then
/// [keep what they know](watchkeep::World::set_agent_behavior). A broken edit is logged, and
/// changes nothing.
///
/// A stock one needs no file: `assets.add(BehaviorAsset::from(Behavior::guard()))`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BehaviorAsset(pub(crate) Behavior);

impl BehaviorAsset {
    /// What it holds.
    pub fn behavior(&self) -> &Behavior {
        &self.0
    }
}

impl From<Behavior> for BehaviorAsset {
    fn from(behavior: Behavior) -> Self {
        Self(behavior)
    }
}

#[derive(TypePath)]
pub(crate) struct BehaviorLoader;

impl AssetLoader for BehaviorLoader {
    type Asset = BehaviorAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BehaviorAsset> {
        let behavior = compile(&decode_text(&bytes_of(reader).await?)?, context).await?;
        for warning in behavior.warnings() {
            tracing::warn!("{}: {warning}", context.path());
        }
        Ok(BehaviorAsset(behavior))
    }

    /// A typed handle finds its loader under any name, so none that others use is claimed.
    fn extensions(&self) -> &[&str] {
        &["behavior.toml"]
    }
}

/// The compiler cannot await, so it is run again after each base that it asks for has been read.
async fn compile(text: &str, context: &mut LoadContext<'_>) -> Result<Behavior> {
    let (mut bases, mut path) = (BTreeMap::new(), context.path().clone());
    loop {
        let mut missing = None;
        let behavior = Behavior::from_toml_with(text, |name| {
            bases.get(name).cloned().unwrap_or_else(|| {
                missing = Some(name.to_owned());
                Err(String::new())
            })
        });
        let Some(name) = missing else { return Ok(behavior?) };
        // The bases form a chain, so the file that was read last is the one that names this one.
        path = path.resolve_embed(&AssetPath::from_path(name.as_ref()));
        let base = match context.read_asset_bytes(path.clone()).await {
            Ok(bytes) => decode_text(&bytes).map_err(|cause| cause.to_string()),
            Err(cause) => Err(cause.to_string()),
        };
        bases.insert(name, base);
    }
}
