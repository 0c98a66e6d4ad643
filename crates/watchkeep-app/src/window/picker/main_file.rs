//! Tells a map from the tilesets, templates and other files that are uploaded with it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use watchkeep_levels::decode_text;

const MAIN_ENDINGS: [&str; 8] = ["world", "ldtk", "tmx", "tmj", "txt", "map", "wksave", "wkrec"];
const PART_ENDINGS: [&str; 10] =
    ["tsx", "tsj", "tx", "tj", "ldtkl", "tiled-project", "png", "jpg", "gif", "aseprite"];

/// Of several files, the least is the one to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// With its ending's place in the list, so that a map comes before the `.txt` of its licence.
    Main(usize),
    Unknown,
    /// It only serves another file.
    Part,
}

pub fn role_of(path: &Path, bytes: &[u8]) -> Role {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if let Some(place) = MAIN_ENDINGS.iter().position(|main| *main == ending) {
        return Role::Main(place);
    }
    if PART_ENDINGS.contains(&&*ending) {
        return Role::Part;
    }
    // Tiled saves maps, tilesets and templates alike as `.json` or `.xml`, so the contents decide.
    let text = decode_text(bytes).unwrap_or_default();
    let is_a_map = match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&text) {
        Ok(keys) => ["layers", "levels", "worlds"].iter().any(|key| keys.contains_key(*key)),
        Err(_) if ending == "xml" => text.contains("<map"),
        Err(_) => return Role::Unknown,
    };
    if is_a_map { Role::Main(0) } else { Role::Part }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_map_is_found_whatever_the_order_and_the_endings() {
        let main = |files: &[(&'static str, &str)]| {
            let role = |(name, text): &&(&str, &str)| role_of(name.as_ref(), text.as_bytes());
            files.iter().min_by_key(role).unwrap().0
        };
        let (set, template) = (r#"{"tiles": [], "type": "tileset"}"#, r#"{"object": {}}"#);
        let map = "\u{feff}{\"layers\": [], \"tilesets\": []}";
        assert_eq!(main(&[("a.json", set), ("b.json", template), ("c.JSON", map)]), "c.JSON");
        assert_eq!(main(&[("notes.txt", "P.G"), ("map.json", map)]), "map.json");
        assert_eq!(main(&[("set.xml", "<tileset/>"), ("yard.xml", "<map/>")]), "yard.xml");
        assert_eq!(main(&[("a.json", set), ("cut.json", r#"{"layers": ["#)]), "cut.json");
        assert_eq!(
            main(&[("level.ldtkl", "{}"), ("my.tiled-project", "{}"), ("mine", "P.G")]),
            "mine"
        );
    }
}
