//! The flags of `import`.

use std::path::PathBuf;

use clap::Args;
use watchkeep::Cell;
use watchkeep_levels::{Purpose, Rule};

use super::Common;
use super::values::{parse_cell, whole};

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
    /// A Tiled map in XML or JSON, or an LDtk project
    pub file: PathBuf,
    /// The cells that these rules mark are walls
    #[arg(long, value_name = "RULE", num_args = 1.., value_parser = parse_rule)]
    pub walls: Vec<Rule>,
    /// The cells that none of these marks are walls
    #[arg(long, value_name = "RULE", num_args = 1.., value_parser = parse_rule)]
    pub floor: Vec<Rule>,
    /// The floor that these mark creaks
    #[arg(long, value_name = "RULE", num_args = 1.., value_parser = parse_rule)]
    pub creaky: Vec<Rule>,
    /// Which level of an LDtk project, as Level or World/Level [default: the first]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Make N × N cells of each tile, and a wall of every cell that a solid shape or line passes through
    #[arg(long, value_name = "N", value_parser = whole(1, 64_u32), allow_negative_numbers = true)]
    pub subdivide: Option<u32>,
    /// The Tiled project that defines the map's classes [default: the one beside or above the map]
    #[arg(long, value_name = "FILE")]
    pub project: Option<PathBuf>,
    /// What objects of a class or name become, as in Orc=guard or Chest=gem
    #[arg(long, value_name = "NAME=PURPOSE", num_args = 1.., value_parser = parse_mapping)]
    pub map: Vec<(String, Purpose)>,
    /// Put the player's start on this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    pub start: Option<Cell>,
    /// Put the gem on this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    pub gem: Option<Cell>,
    /// Write the level to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

fn parse_mapping(text: &str) -> Result<(String, Purpose), String> {
    let (name, purpose) =
        text.rsplit_once('=').ok_or("it must be a name, =, and a purpose, as in Orc=guard")?;
    Ok((name.into(), purpose.parse::<Purpose>().map_err(|error| error.message)?))
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    let advice =
        if std::path::Path::new(text).is_file() { "; the file comes before the flags" } else { "" };
    text.parse().map_err(|error| format!("{error}{advice}"))
}
