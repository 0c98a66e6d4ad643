//! Level files, and maps from other editors.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};
use watchkeep_levels::{Imported, Importer, Level, LevelFile};

use super::bytes_of;

/// A level in Watchkeep's text, or from Tiled, LDtk or Moving AI. It is reloaded when it or a file
/// that it refers to changes.
///
/// Each level of an LDtk project is also a labelled asset, such as `"castle.ldtk#Cellar"`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(Contents);

#[derive(Clone, Debug)]
enum Contents {
    Plain(Arc<Level>),
    Imported(Arc<Imported>),
}

impl LevelAsset {
    /// What it holds.
    pub fn level(&self) -> &Level {
        match &self.0 {
            Contents::Plain(level) => level,
            Contents::Imported(imported) => &imported.level,
        }
    }

    /// For a Tiled or LDtk file: the importer's notes, what it left out, and the
    /// [`Placement`](watchkeep_levels::Placement) of the cells among the editor's pixels.
    pub fn imported(&self) -> Option<&Imported> {
        if let Contents::Imported(imported) = &self.0 { Some(imported) } else { None }
    }

    /// Loading one level of a project loads the others again, which must not count as an edit.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let placement = |asset: &Self| asset.imported().map(|imported| imported.placement);
        std::ptr::eq(self.level(), other.level())
            || (self.level() == other.level() && placement(self) == placement(other))
    }
}

impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self(Contents::Plain(Arc::new(level)))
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
    /// Which level of an LDtk project. Otherwise it is the first. Bevy keeps one asset for each
    /// path, whatever the settings, so to use several levels, load each by its [label](LevelAsset).
    pub level: Option<String>,
    /// How many cells each tile is cut into each way. Otherwise a tile is one cell.
    pub subdivision: Option<u32>,
}

impl LevelSettings {
    fn importer(&self) -> Result<Importer> {
        let Self { walls, floor, creaky, level, subdivision } = self;
        let mut importer = level.iter().fold(Importer::new(), Importer::with_level);
        importer = subdivision.iter().copied().fold(importer, Importer::with_subdivision);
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
        let (importer, mut files) = (settings.importer()?, Files::new());
        let main = import(&importer, &bytes, &mut files, context).await?;
        let labels = if settings.level.is_none() { &main.level_names[..] } else { &[] };
        if labels.is_empty() {
            log_notes(context.path(), &main);
        }
        for name in labels {
            let path = context.path().clone().with_label(name.clone());
            match import(&importer.clone().with_level(name), &bytes, &mut files, context).await {
                Ok(level) => {
                    log_notes(&path, &level);
                    context.add_labeled_asset(name.clone(), LevelAsset(Contents::Imported(level)));
                }
                Err(error) => tracing::warn!("{path}: {error}"),
            }
        }
        Ok(LevelAsset(Contents::Imported(main)))
    }

    /// Bevy finds the loader of a labelled path by its extension alone.
    fn extensions(&self) -> &[&str] {
        &["level.txt", "ldtk"]
    }
}

/// The bytes of each file that a map refers to, or why it cannot be read.
type Files = BTreeMap<String, Result<Vec<u8>, String>>;

/// The importer cannot await, so it is run again after each file that it asks for has been read.
async fn import(
    importer: &Importer,
    bytes: &[u8],
    files: &mut Files,
    context: &mut LoadContext<'_>,
) -> Result<Arc<Imported>> {
    loop {
        let resolve = |path: &str| files.get(path).cloned().unwrap_or(Err(String::new()));
        let missing = match importer.read(bytes, resolve) {
            Ok(imported) => return Ok(Arc::new(imported)),
            Err(error) => match &error.unresolved {
                Some(path) if !files.contains_key(path) => path.clone(),
                _ => return Err(error.into()),
            },
        };
        let path = context.path().resolve_embed(&AssetPath::from_path(missing.as_ref()));
        let file = context.read_asset_bytes(path).await.map_err(|cause| cause.to_string());
        files.insert(missing, file);
    }
}

/// The texts may quote the file, so they are escaped.
fn log_notes(path: &AssetPath<'_>, imported: &Imported) {
    for note in &imported.notes {
        tracing::info!("{path}: {note:?}");
    }
    for it in imported.left_out.iter().filter(|it| it.is_terrain) {
        tracing::warn!("{path}: {} of {:?} left out: {:?}", it.count, it.name, it.reason);
    }
}
