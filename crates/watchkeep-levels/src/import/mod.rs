//! Levels from Tiled and LDtk: each is read into a `drawing`, whose walls `rule`s pick out and
//! whose objects then `furnish` it.

mod drawing;
mod error;
mod files;
mod frame;
mod frames;
mod furnish;
mod guess;
mod int_grid;
mod ldtk;
mod left_out;
mod map_object;
mod marks;
mod names;
mod outline;
mod placement;
mod projection;
mod properties;
mod raster;
mod rule;
mod tiled;
mod tiles;
mod world;

use std::collections::BTreeMap;

use drawing::Drawing;
pub use error::ImportError;
use error::{Outcome, refuse};
use files::{Document, Files};
use frames::Frames;
pub use furnish::Purpose;
use guess::Guesser;
pub use left_out::LeftOut;
pub use map_object::{MapObject, ObjectShape, PropertyValue};
use marks::{Marker, Terrain};
pub use placement::Placement;
pub use rule::{Rule, RuleCount};
pub use world::WorldLayout;

use crate::decode::decode_text;
use crate::level::Level;
use crate::playable::Problem;
use crate::text;
use crate::tile::{self, Tile};

/// How to read a Tiled map or an LDtk project. Images are never needed.
///
/// ```
/// use watchkeep::{Cell, Vec2};
/// use watchkeep_levels::Importer;
///
/// let map = br#"<map width="3" height="1" tilewidth="16" tileheight="16">
///     <layer name="Rocks"><data encoding="csv">0,7,0</data></layer>
/// </map>"#;
/// let imported = Importer::new()
///     .with_walls("layer:Rocks".parse()?)
///     .read(map, |path| Err(format!("{path} is not among the assets")))?;
///
/// assert!(imported.level.grid().is_wall(Cell::new(1, 0)));
/// assert_eq!(imported.placement.cell_at(Vec2::new(40.0, 8.0)), Cell::new(2, 0));
/// # Ok::<(), watchkeep_levels::ImportError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Importer {
    walls: Vec<Rule>,
    floor: Vec<Rule>,
    creaky: Vec<Rule>,
    level: Option<String>,
    purposes: Vec<(String, Purpose)>,
    project: Option<String>,
    subdivision: Option<u32>,
    layout: Option<WorldLayout>,
    file_names: Vec<String>,
}

/// A level from another editor, and an account of how it was read. The texts may quote the file, so
/// escape them for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// It may be unfinished; [`Imported::problems`] says so.
    pub level: Level,
    /// Where its cells lie among the editor's pixels.
    pub placement: Placement,
    /// The same for each of its floors. The first is `placement`.
    pub placements: Vec<Placement>,
    /// Each rule for walls that was used, with how many cells it marks.
    pub walls: Vec<RuleCount>,
    /// Likewise for floor.
    pub floor: Vec<RuleCount>,
    /// Likewise for creaky floor.
    pub creaky: Vec<RuleCount>,
    /// How many objects served each purpose.
    pub placed: BTreeMap<Purpose, usize>,
    /// Every object or entity of the file, in its order, whether it was used or not.
    pub objects: Vec<MapObject>,
    /// What did not make it into the level.
    pub left_out: Vec<LeftOut>,
    /// What was decided without being asked for, in sentences.
    pub notes: Vec<String>,
    /// The names of all the levels of an LDtk project, or the maps of a Tiled world.
    pub level_names: Vec<String>,
    /// For a start or a gem that the file has and the level lacks: what became of it.
    lost_markers: Vec<(tile::Marker, String)>,
}

impl Imported {
    /// The level's [`problems`](Level::problems). Where a start or a gem is missing because it was
    /// left out, the message says why it was.
    pub fn problems(&self) -> Vec<Problem> {
        self.level.problems_given(&self.lost_markers)
    }
}

impl Importer {
    /// With no rules, so that walls are looked for under an obvious name.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the bytes are XML or JSON, and so are for an importer and not for
    /// [`LevelFile`](crate::LevelFile). A level whose title only begins as they do is not.
    pub fn is_for(bytes: &[u8]) -> bool {
        decode_text(bytes)
            .is_ok_and(|text| files::begins_as_xml_or_json(&text) && !text::is_a_picture(&text))
    }

    /// The cells that the rule marks are walls, besides those of other rules.
    #[must_use]
    pub fn with_walls(mut self, rule: Rule) -> Self {
        self.walls.push(rule);
        self
    }

    /// Every cell that no such rule marks is a wall.
    #[must_use]
    pub fn with_floor(mut self, rule: Rule) -> Self {
        self.floor.push(rule);
        self
    }

    /// The floor that the rule marks creaks.
    #[must_use]
    pub fn with_creaky(mut self, rule: Rule) -> Self {
        self.creaky.push(rule);
        self
    }

    /// Which level of an LDtk project, as `Level` or `World/Level`. Otherwise it is the first.
    /// Of a Tiled world, the one map whose file has that name, without its ending.
    #[must_use]
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Reads all the levels of an LDtk world, or all the maps of a Tiled world, in that way.
    ///
    /// The LDtk world is the first, unless [`with_level`](Self::with_level) names another or one of
    /// its levels. A Tiled world is one map without this, and a single Tiled map is not affected.
    #[must_use]
    pub fn with_world_layout(self, layout: WorldLayout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// The names of the files in a Tiled world's folder. Only a world that finds its maps by
    /// patterns needs them.
    #[must_use]
    pub fn with_file_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut file_names = Vec::from_iter(names.into_iter().map(Into::into));
        file_names.sort();
        Self { file_names, ..self }
    }

    /// Objects with this class or name serve that purpose, whatever convention says.
    #[must_use]
    pub fn with_purpose(mut self, name: impl Into<String>, purpose: Purpose) -> Self {
        self.purposes.push((name.into(), purpose));
        self
    }

    /// The `.tiled-project` whose classes give a Tiled map's tiles, layers and objects their default
    /// properties. [`read`](Self::read) resolves the path like any other. LDtk needs none.
    #[must_use]
    pub fn with_project(self, path: impl Into<String>) -> Self {
        Self { project: Some(path.into()), ..self }
    }

    /// Each tile becomes `cells` × `cells` cells, and every cell that a solid shape or line passes
    /// through is a wall. This keeps walls that are thinner than a tile.
    /// [`Placement::subdivision`] gives the number back, for the world that plays on the level.
    #[must_use]
    pub fn with_subdivision(self, cells: u32) -> Self {
        Self { subdivision: Some(cells), ..self }
    }

    /// Reads a map, a world or a project. `resolve` gives the bytes of each tileset, template, map or
    /// level that it refers to, or else the cause. Its paths have `/` between their parts, and start
    /// from the main file's folder unless the file made them absolute.
    ///
    /// # Errors
    /// A file is missing, broken or past a limit, a rule names what is not there, or the walls
    /// come out as nothing or as everything.
    pub fn read(
        &self,
        bytes: &[u8],
        mut resolve: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Imported, ImportError> {
        let mut drawing = self.drawing(bytes, &mut Files::new(&mut resolve))?;
        let mut notes = std::mem::take(&mut drawing.notes);
        let (purposes, subdivision) =
            (furnish::purposes(&drawing, &self.purposes, &mut notes), self.subdivision);
        let [mut walls, floor] = match (&self.walls[..], &self.floor[..]) {
            ([], []) => guess::rules_in(&drawing, &mut notes),
            (walls, floor) => [walls.to_vec(), floor.to_vec()],
        };
        let is_guessed = walls.is_empty() && floor.is_empty();
        if is_guessed {
            let guesser = Guesser { drawing: &drawing, purposes: &purposes, subdivision };
            walls = guesser.walls(&mut notes)?;
        }
        let creaky =
            if self.creaky.is_empty() { guess::creaky(&drawing) } else { self.creaky.clone() };
        let frames = Frames::for_rules(&drawing, walls.iter().chain(&floor), subdivision)?;
        frames.align_objects(&mut drawing);

        let mut marker = Marker::new(&drawing, &purposes, &frames);
        let (is_wall, walls) = marker.mark_all(walls, Terrain::Wall)?;
        let (is_floor, floor) = marker.mark_all(floor, Terrain::Floor)?;
        let (is_creaky, creaky) = marker.mark_all(creaky, Terrain::Floor)?;
        let Marker { rasterizer, is_used, left_out, notes: marker_notes, .. } = marker;
        notes.extend(marker_notes);
        if is_guessed {
            let guesser = Guesser { drawing: &drawing, purposes: &purposes, subdivision };
            guesser.note_the_rest(&frames, (&walls, &is_wall), &mut notes)?;
        }

        let tile = |at: usize| match is_wall[at] || !(floor.is_empty() || is_floor[at]) {
            true => Tile::Wall,
            false if is_creaky[at] => Tile::Creaky,
            false => Tile::Floor,
        };
        let level = match lay_out(&drawing, &frames, tile) {
            Ok(level) => level,
            Err(error) => {
                return Err(error.after(&[&walls[..], &floor].concat(), &left_out.into_vec()));
            }
        };
        let things = purposes.iter().copied().zip(&drawing.things).zip(is_used);
        let things = things.filter(|&(_, is_used)| !is_used).map(|(thing, _)| thing).collect();
        let mut furnisher = furnish::Furnisher::new(level, &drawing, &frames, rasterizer, left_out);
        furnisher.furnish(things, &mut notes)?;
        let objects = map_object::all(&drawing, &frames, &purposes, |thing, purpose| {
            purpose.map_or(thing.anchor, |purpose| furnisher.standing_point(thing, purpose))
        });
        let furnish::Furnisher { level, placed, left_out, lost_markers, .. } = furnisher;
        Ok(Imported {
            level,
            placement: frames.placements[0],
            placements: frames.placements,
            walls,
            floor,
            creaky,
            placed,
            objects,
            left_out: left_out.into_vec(),
            notes,
            level_names: drawing.level_names,
            lost_markers,
        })
    }

    fn drawing(&self, bytes: &[u8], files: &mut Files<'_>) -> Outcome<Drawing> {
        match Document::of(bytes)? {
            Document::Json(text) if text.trim_start().starts_with('[') => {
                refuse("this is neither a Tiled map nor an LDtk project")
            }
            Document::Json(text) if ldtk::is_ldtk(&text)? => ldtk::read(&text, self, files),
            document => tiled::read(&document, self, files),
        }
    }
}

/// `tile` gives that of the cell with an index. The gaps between a world's maps are wall.
fn lay_out(drawing: &Drawing, frames: &Frames, tile: impl Fn(usize) -> Tile) -> Outcome<Level> {
    let plain = |floor: usize| {
        let [width, height] = frames.floors[floor].lattice.size;
        Level::new(width as u32, height as u32)
    };
    let mut level = plain(0)?;
    for floor in 1..frames.floors.len() {
        level.add_floor(plain(floor)?)?;
    }
    for map in drawing.maps.iter().filter(|_| frames.floors.len() > 1) {
        level.on_floor(map.floor)?.set_name(&map.floor_name.replace('_', " "))?;
    }
    let (mut has_walls, mut has_floor) = (false, false);
    for (index, is_in_a_map) in frames.cells_in_maps().into_iter().enumerate() {
        let tile = if is_in_a_map { tile(index) } else { Tile::Wall };
        if tile != Tile::Floor {
            let at = frames.location(index);
            level.on_floor(at.floor)?.set_tile(at.cell, tile)?;
        }
        has_walls |= is_in_a_map && tile == Tile::Wall;
        has_floor |= tile != Tile::Wall;
    }
    match () {
        _ if !has_walls => refuse("the level would have no walls"),
        _ if !has_floor => refuse("the level would have no floor"),
        _ => Ok(level),
    }
}
