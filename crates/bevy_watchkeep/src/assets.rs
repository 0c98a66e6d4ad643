//! Behaviours and levels as assets.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};
use watchkeep::Behavior;
use watchkeep_levels::{Importer, Level, LevelFile, decode_text};

/// A behaviour file. When it is reloaded, its agents begin anew where they stand, and keep their
/// posts. A broken edit is logged, and leaves them as they are.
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

/// A level in Watchkeep's text, or from Tiled, LDtk or Moving AI. It is reloaded when it or a file
/// that it refers to changes.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub(crate) Arc<Level>);

impl LevelAsset {
    /// What it holds.
    pub fn level(&self) -> &Level {
        &self.0
    }
}

impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self(Arc::new(level))
    }
}

/// How a Tiled map or an LDtk project is read. The fields are those of an [`Importer`], and each
/// rule is written as for `watchkeep import`, such as `"layer:Rocks"`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// Which cells are walls. With no rule, they are looked for under an obvious name.
    pub walls: Vec<String>,
    /// Every cell that none of these marks is a wall, unless there are none.
    pub floor: Vec<String>,
    /// Which floor creaks.
    pub creaky: Vec<String>,
    /// Which level of an LDtk project. Otherwise it is the first.
    pub level: Option<String>,
}

impl LevelSettings {
    fn importer(&self) -> Result<Importer> {
        let Self { walls, floor, creaky, level } = self;
        let mut importer = level.iter().fold(Importer::new(), Importer::with_level);
        for (rules, add) in [
            (walls, Importer::with_walls as fn(_, _) -> _),
            (floor, Importer::with_floor),
            (creaky, Importer::with_creaky),
        ] {
            for rule in rules {
                importer = add(importer, rule.parse()?);
            }
        }
        Ok(importer)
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
        let behavior = Behavior::from_toml(&decode_text(&bytes_of(reader).await?)?)?;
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

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let bytes = bytes_of(reader).await?;
        if !Importer::is_for(&bytes) {
            return Ok(LevelFile::parse(&bytes)?.into_level().into());
        }
        // The importer cannot wait, so each file that it misses is fetched and it is run again.
        let (importer, mut fetched) = (settings.importer()?, BTreeMap::new());
        loop {
            let resolve = |path: &str| fetched.get(path).cloned().unwrap_or(Err(String::new()));
            let missing = match importer.read(&bytes, resolve) {
                Ok(imported) => return Ok(imported.level.into()),
                Err(error) => match &error.unresolved {
                    Some(path) if !fetched.contains_key(path) => path.clone(),
                    _ => return Err(error.into()),
                },
            };
            let path = context.path().resolve_embed(&AssetPath::from_path(missing.as_ref()));
            let file = context.read_asset_bytes(path).await.map_err(|cause| cause.to_string());
            fetched.insert(missing, file);
        }
    }

    fn extensions(&self) -> &[&str] {
        &["level.txt"]
    }
}

async fn bytes_of(reader: &mut dyn Reader) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(bytes)
}
