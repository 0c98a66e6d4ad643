//! The rules that pick out cells, and their spelling.

use std::fmt;
use std::str::FromStr;

use super::error::{ImportError, Outcome, refuse};

/// Picks out cells of a Tiled map or an LDtk level. Make one with `parse`.
///
/// | Rule | Marks a cell when |
/// |---|---|
/// | `any` | any tile layer has a tile there |
/// | `layer:NAME`, `layer:NAME=ID,…` | that layer has something there, or one of those tiles |
/// | `tile:ID,…` | any tile layer has one of those tiles there |
/// | `property:NAME` | a tile or an object there, or its layer, has that property set to true |
/// | `class:NAME` | a tile or an object there, or its layer, has that class |
/// | `shape` | a tile's collision shape lies there |
/// | `objects:CLASS` | its centre lies in an object of that class |
/// | `intgrid:LAYER`, `intgrid:LAYER=V,…` | that IntGrid layer has a value there, or one of those |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(pub(super) Test);

/// A rule, with what it came to in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleCount {
    /// The rule.
    pub rule: Rule,
    /// How many cells it marks.
    pub cells: usize,
}

/// An empty list of numbers stands for all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Tiles(Vec<u32>),
    Layer(String, Vec<u32>),
    Property(String),
    Class(String),
    Shape,
    Objects(String),
    IntGrid(String, Vec<u32>),
}

impl FromStr for Rule {
    type Err = ImportError;

    /// # Errors
    /// The text is in none of the forms of a rule.
    fn from_str(text: &str) -> Outcome<Self> {
        let numbers = |list: &str| {
            list.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<u32>>>()
        };
        // A name may have an equals sign of its own.
        let named = |rest: &str| {
            let listed = rest
                .rsplit_once('=')
                .and_then(|(name, list)| Some((name.to_owned(), numbers(list)?)));
            listed.unwrap_or_else(|| (rest.to_owned(), Vec::new()))
        };
        let test = match text.split_once(':').unwrap_or((text, "")) {
            ("any", "") => Test::Tiles(Vec::new()),
            ("shape", "") => Test::Shape,
            ("tile", list) if let Some(ids) = numbers(list) => Test::Tiles(ids),
            ("tile", _) => {
                return refuse("tiles are whole numbers with commas between them, as in tile:3,4");
            }
            ("layer", rest) if text.contains(':') => {
                let (name, ids) = named(rest);
                Test::Layer(name, ids)
            }
            ("intgrid", rest) if !rest.is_empty() => {
                let (name, values) = named(rest);
                Test::IntGrid(name, values)
            }
            ("property", name) if !name.is_empty() => Test::Property(name.into()),
            ("class", class) if !class.is_empty() => Test::Class(class.into()),
            ("objects", class) if !class.is_empty() => Test::Objects(class.into()),
            _ => {
                let rules = "any, layer:NAME[=ID,…], tile:ID,…, property:NAME, class:NAME, shape, objects:CLASS or intgrid:LAYER[=V,…]";
                return refuse(format!("a rule is one of {rules}"));
            }
        };
        Ok(Self(test))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |before: &str, numbers: &[u32]| {
            let numbers: Vec<_> = numbers.iter().map(u32::to_string).collect();
            if numbers.is_empty() {
                String::new()
            } else {
                format!("{before}{}", numbers.join(","))
            }
        };
        f.pad(&match &self.0 {
            Test::Tiles(ids) if ids.is_empty() => "any".into(),
            Test::Tiles(ids) => list("tile:", ids),
            Test::Layer(name, ids) => format!("layer:{name}{}", list("=", ids)),
            Test::Property(name) => format!("property:{name}"),
            Test::Class(class) => format!("class:{class}"),
            Test::Shape => "shape".into(),
            Test::Objects(class) => format!("objects:{class}"),
            Test::IntGrid(name, values) => format!("intgrid:{name}{}", list("=", values)),
        })
    }
}
