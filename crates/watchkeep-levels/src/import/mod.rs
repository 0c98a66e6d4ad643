//! Levels from Tiled and LDtk: each is read into a `drawing`, whose walls `rule`s pick out and
//! whose objects then `furnish` it.

mod drawing;
mod error;
mod files;
mod furnish;
mod guess;
mod ldtk;
mod marks;
mod outline;
mod placement;
mod rule;
mod tiled;

use std::collections::BTreeMap;

use watchkeep::Cell;

pub use error::ImportError;
use error::{Outcome, refuse};
use files::{Document, Files};
pub use furnish::{LeftOut, Purpose};
use marks::{Frame, Marker};
pub use placement::Placement;
pub use rule::{Rule, RuleCount};

use crate::level::Level;
use crate::tile::Tile;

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
}

/// A level from another editor, and an account of how it was read. The texts may quote the file, so
/// escape them for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// It may be unfinished; [`Level::problems`] says so.
    pub level: Level,
    /// Where its cells lie among the editor's pixels.
    pub placement: Placement,
    /// Each rule for walls that was used, with how many cells it marks.
    pub walls: Vec<RuleCount>,
    /// Likewise for floor.
    pub floor: Vec<RuleCount>,
    /// Likewise for creaky floor.
    pub creaky: Vec<RuleCount>,
    /// How many objects served each purpose.
    pub placed: BTreeMap<Purpose, usize>,
    /// What did not make it into the level.
    pub left_out: Vec<LeftOut>,
    /// What was decided without being asked for, in sentences.
    pub notes: Vec<String>,
    /// The names of all the levels of an LDtk project.
    pub level_names: Vec<String>,
}

impl Importer {
    /// With no rules, so that walls are looked for under an obvious name.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the bytes begin as XML or JSON does, and so are for an importer and not for
    /// [`LevelFile`](crate::LevelFile).
    pub fn is_for(bytes: &[u8]) -> bool {
        files::is_xml_or_json(bytes)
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
    #[must_use]
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Objects with this class or name serve that purpose, whatever convention says.
    #[must_use]
    pub fn with_purpose(mut self, name: impl Into<String>, purpose: Purpose) -> Self {
        self.purposes.push((name.into(), purpose));
        self
    }

    /// Reads a map or a project. `resolve` gives the bytes of each tileset, template or level that
    /// it refers to, or else the cause. Its paths have `/` between their parts, and start from the
    /// main file's folder unless the file made them absolute.
    ///
    /// # Errors
    /// A file is missing, broken or past a limit, a rule names what is not there, or the walls
    /// come out as nothing or as everything.
    pub fn read(
        &self,
        bytes: &[u8],
        mut resolve: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Imported, ImportError> {
        let mut files = Files::new(&mut resolve);
        let mut drawing = match Document::of(bytes)? {
            Document::Json(text) if ldtk::is_ldtk(&text)? => {
                ldtk::read(&text, self.level.as_deref(), &mut files)?
            }
            _ if self.level.is_some() => {
                return refuse("a Tiled map is one level, so none can be named");
            }
            document => tiled::read(&document, &mut files)?,
        };
        let mut notes = std::mem::take(&mut drawing.notes);
        let (walls, floor) = match (&self.walls[..], &self.floor[..]) {
            ([], []) => guess::walls_and_floor(&drawing, &mut notes)?,
            (walls, floor) => (walls.to_vec(), floor.to_vec()),
        };
        let frame = Frame::for_rules(&drawing, walls.iter().chain(&floor))?;
        let mut marker = Marker::new(&drawing, frame);
        let ((is_wall, walls), (is_floor, floor)) =
            (marker.mark_all(walls)?, marker.mark_all(floor)?);
        let creaky =
            if self.creaky.is_empty() { guess::creaky(&drawing) } else { self.creaky.clone() };
        let (is_creaky, creaky) = marker.mark_all(creaky)?;

        let tile = |at: usize| match is_wall[at] || !(floor.is_empty() || is_floor[at]) {
            true => Tile::Wall,
            false if is_creaky[at] => Tile::Creaky,
            false => Tile::Floor,
        };
        let mut level =
            lay_out(frame, tile).map_err(|error| error.after(&[&walls[..], &floor].concat()))?;
        let (placed, left_out) =
            furnish::furnish(&mut level, &drawing, &mut marker, &self.purposes, &mut notes)?;
        let (placement, level_names) = (frame.placement(&drawing), drawing.level_names);
        Ok(Imported {
            level,
            placement,
            walls,
            floor,
            creaky,
            placed,
            left_out,
            notes,
            level_names,
        })
    }
}

fn lay_out(frame: Frame, tile: impl Fn(usize) -> Tile) -> Outcome<Level> {
    let (mut level, mut walls) = (Level::new(frame.width, frame.height)?, 0);
    for (at, tile) in
        (0..frame.area()).map(|at| (at as u32, tile(at))).filter(|&(_, tile)| tile != Tile::Floor)
    {
        level.set_tile(Cell::new((at % frame.width) as i32, (at / frame.width) as i32), tile)?;
        walls += usize::from(tile == Tile::Wall);
    }
    match walls {
        0 => refuse("the level would have no walls"),
        _ if walls == frame.area() => refuse("the level would have no floor"),
        _ => Ok(level),
    }
}
