//! The flags of `import`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use watchkeep_levels::{Importer, Location, Purpose, Rule, WorldLayout};

use super::Common;
use super::values::{parse_location, whole};
use crate::failure::Failure;
use crate::source::Source;
use crate::source::import::ImportOptions;

const RULES: &str = "\
A RULE marks a cell when:
  any                    any tile layer has a tile there
  layer:NAME[=ID,…]      that layer has a tile or an object there, or one of those tiles
  tile:ID,…              any tile layer has one of those global ids there
  property:NAME          a tile or an object there, or its layer, has that property set to true
  class:NAME             a tile or an object there, or its layer, has that class
  shape                  a tile's collision shape lies there
  objects:CLASS          its centre lies in an object of that class
  intgrid:LAYER[=V,…]    that IntGrid layer has a value there, or one of those

With no rule, the walls are whatever is called collision, collides, solid or walls.";

#[derive(Args)]
#[command(after_help = RULES, override_usage = "watchkeep import <FILE> [OPTIONS]")]
pub struct ImportArgs {
    /// A Tiled map in XML or JSON, a Tiled world, or an LDtk project
    pub file: PathBuf,
    /// Write the level to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub import: ImportFlags,
}

/// How a Tiled or LDtk file is read, wherever a command takes a level.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For a Tiled or LDtk file")]
pub struct ImportFlags {
    /// The cells that these rules mark are walls; `watchkeep import --help` lists the rules
    #[arg(long, value_name = "RULE", num_args = 1.., value_parser = parse_rule)]
    walls: Vec<Rule>,
    /// The cells that none of these marks are walls
    #[arg(long, value_name = "RULE", num_args = 1.., value_parser = parse_rule)]
    floor: Vec<Rule>,
    /// The floor that these mark creaks
    #[arg(long, value_name = "RULE", num_args = 1.., value_parser = parse_rule)]
    creaky: Vec<Rule>,
    /// Which level of an LDtk project, as Level or World/Level [default: the first], or which map of a Tiled world
    #[arg(long = "level", value_name = "NAME")]
    level_name: Option<String>,
    /// Read a whole LDtk or Tiled world, as one map or as floors [default for a .world: one-map]
    #[arg(long, value_name = "LAYOUT")]
    world: Option<Layout>,
    /// Make N × N cells of each tile, and a wall of every cell that a solid shape or line passes through
    #[arg(long, value_name = "N", value_parser = whole(1, 64_u32), allow_negative_numbers = true)]
    subdivide: Option<u32>,
    /// The Tiled project that defines the map's classes [default: the one beside or above the map]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// What objects of a class or name become, as in Orc=guard or Chest=gem
    #[arg(long, value_name = "NAME=PURPOSE", num_args = 1.., value_parser = parse_mapping)]
    map: Vec<(String, Purpose)>,
    /// Put the player's start on this cell
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse_location, allow_hyphen_values = true)]
    start: Option<Location>,
    /// Put the gem on this cell
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse_location, allow_hyphen_values = true)]
    gem: Option<Location>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Layout {
    OneMap,
    Floors,
}

impl ImportFlags {
    pub fn options(&self) -> ImportOptions {
        let importer = self.walls.iter().cloned().fold(Importer::new(), Importer::with_walls);
        let importer = self.floor.iter().cloned().fold(importer, Importer::with_floor);
        let importer = self.creaky.iter().cloned().fold(importer, Importer::with_creaky);
        let importer = self.level_name.iter().fold(importer, Importer::with_level);
        let importer = match self.world {
            Some(Layout::OneMap) => importer.with_world_layout(WorldLayout::OneMap),
            Some(Layout::Floors) => importer.with_world_layout(WorldLayout::Floors),
            None => importer,
        };
        let importer = self.subdivide.into_iter().fold(importer, Importer::with_subdivision);
        let importer = (self.map.iter())
            .fold(importer, |importer, (name, purpose)| importer.with_purpose(name, *purpose));
        ImportOptions { importer, project: self.project.clone(), start: self.start, gem: self.gem }
    }

    /// The level of that name, to be read with these flags.
    pub fn source(&self, level: &Path) -> Result<Source, Failure> {
        let source = Source::level(level)?;
        if !Importer::is_for(&source.bytes) {
            self.require_none(&source.name)?;
        }
        Ok(source.with_options(self.options()))
    }

    /// For a level on which they would have no effect.
    pub fn require_none(&self, level: &str) -> Result<(), Failure> {
        if *self == Self::default() {
            return Ok(());
        }
        Err(Failure::Message(format!(
            "{level}: this is no Tiled or LDtk file, and only those take --walls, --subdivide and the other flags of `import`"
        )))
    }
}

fn parse_mapping(text: &str) -> Result<(String, Purpose), String> {
    let (name, purpose) =
        text.rsplit_once('=').ok_or("it must be a name, =, and a purpose, as in Orc=guard")?;
    Ok((name.into(), purpose.parse::<Purpose>().map_err(|error| error.message)?))
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    let advice = if Path::new(text).is_file() { "; the file comes before the flags" } else { "" };
    text.parse().map_err(|error| format!("{error}{advice}"))
}
