//! A `.world` file, which lists maps with their places or gives patterns for their names.

use std::collections::BTreeMap;

use regex_lite::Regex;
use serde_json::Value as Tree;

use super::Reader;
use super::node::{self, list, number, pair, text};
use crate::import::drawing::Drawing;
use crate::import::error::{ImportError, Outcome, listed, refuse};
use crate::import::files::{path_of, stem_of};
use crate::import::outline::Pixel;
use crate::import::world::{self, Member};
use crate::import::{Importer, WorldLayout};

const MAX_PATTERNS: usize = 100;
const LONGEST_PATTERN: usize = 1000;

struct Entry {
    path: String,
    position: Pixel,
}

pub(super) fn is_a_world(tree: &Tree) -> bool {
    let has_maps = tree["maps"].is_array() || tree["patterns"].is_array();
    text(tree, "type") == "world" || (has_maps && tree["layers"].is_null())
}

pub(super) fn read(
    tree: &Tree,
    importer: &Importer,
    reader: &mut Reader<'_, '_>,
) -> Outcome<Drawing> {
    let mut entries = list(tree, "maps").iter().map(listed_map).collect::<Outcome<Vec<_>>>()?;
    if list(tree, "patterns").len() > MAX_PATTERNS {
        return refuse(format!("a world has at most {MAX_PATTERNS} patterns"));
    }
    for pattern in list(tree, "patterns") {
        let within = |error: ImportError| {
            error.within(format_args!("the pattern {:.80}", text(pattern, "regexp")))
        };
        entries.extend(matching_maps(pattern, &importer.file_names).map_err(within)?);
    }
    let level_names = distinct_names(&entries);
    let mut read = |(entry, name): (&Entry, &String)| {
        let document = reader.objects.files.open("map", &entry.path)?;
        let drawing = node::parse(&document).and_then(|map| match is_a_world(&map) {
            true => refuse("a world cannot hold another world"),
            false => reader.read_map(&map, &entry.path),
        });
        let mut drawing = drawing.map_err(|error| error.in_file(&entry.path))?;
        (drawing.maps[0].name, drawing.maps[0].world_offset) = (name.clone(), entry.position);
        Outcome::Ok(drawing)
    };
    let mut all = entries.iter().zip(&level_names);
    let drawing = match (&importer.level, importer.layout) {
        (Some(_), Some(_)) => {
            return refuse("name one map of this world, or a layout for all of them");
        }
        (Some(wanted), None) => {
            match all.find(|(it, name)| *name == wanted || it.path == *wanted) {
                Some(found) => read(found)?,
                None => {
                    let names = listed(level_names.iter().map(String::as_str));
                    return refuse(format!("there is no map \"{wanted}\"; it has {names}"));
                }
            }
        }
        (None, layout) => {
            let layout = layout.unwrap_or(WorldLayout::OneMap);
            layout.require_room(entries.len())?;
            let member = |entry| Ok(Member { drawing: read(entry)?, depth: 0, is_tiled: true });
            world::join(all.map(member).collect::<Outcome<_>>()?, layout)?
        }
    };
    Ok(Drawing { level_names, ..drawing })
}

fn listed_map(map: &Tree) -> Outcome<Entry> {
    match text(map, "fileName") {
        "" => refuse("one of its maps has no fileName"),
        name => Ok(Entry { path: path_of(name, ""), position: pair(map, ["x", "y"])? }),
    }
}

/// The two numbers that the pattern captures in a file's name give that map's place.
fn matching_maps(pattern: &Tree, file_names: &[String]) -> Outcome<Vec<Entry>> {
    let source = text(pattern, "regexp");
    if source.len() > LONGEST_PATTERN {
        return refuse(format!("it is longer than {LONGEST_PATTERN} bytes"));
    }
    let regex = Regex::new(source).map_err(|error| ImportError::new(error.to_string()))?;
    if regex.captures_len() != 3 {
        return refuse("it must capture two numbers");
    }
    let factors = [number(pattern, "multiplierX")?, number(pattern, "multiplierY")?];
    let offset = pair(pattern, ["offsetX", "offsetY"])?;
    let entry = |name: &String| {
        let found = regex.captures(name)?;
        let position = [0, 1].map(|axis| {
            let count: i32 =
                found.get(axis + 1).and_then(|it| it.as_str().parse().ok()).unwrap_or(0);
            (f64::from(count) * factors[axis].unwrap_or(1.0) + offset[axis]).clamp(-1e12, 1e12)
        });
        Some(Entry { path: name.clone(), position })
    };
    // A pattern with no `$` also matches backups, and the level that the editor saves beside a map.
    let is_a_map = |name: &&String| {
        let ending = name.rsplit('.').next().unwrap_or("").to_ascii_lowercase();
        matches!(&*ending, "tmx" | "tmj" | "json" | "xml") && !name.starts_with("._")
    };
    match Vec::from_iter(file_names.iter().filter(is_a_map).filter_map(entry)) {
        _ if file_names.is_empty() => {
            refuse("it needs the names of the files in the world's folder")
        }
        entries if entries.is_empty() => refuse("it matches no map in the world's folder"),
        entries => Ok(entries),
    }
}

/// Each file's name without its ending. A name that comes again gets a number.
fn distinct_names(entries: &[Entry]) -> Vec<String> {
    let mut counts = BTreeMap::new();
    let name = |stem| match *counts.entry(stem).and_modify(|count| *count += 1).or_insert(1) {
        1 => String::from(stem),
        count => format!("{stem} ({count})"),
    };
    entries.iter().map(|entry| stem_of(&entry.path)).map(name).collect()
}
