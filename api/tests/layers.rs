//! The library's modules import each other in the order that `ARCHITECTURE.md` lists.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// In that list, the descriptions begin at this column.
const NAMES_WIDTH: usize = 38;

/// The code in a file or under a folder, without its comments.
fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path).unwrap();
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

#[test]
fn no_module_imports_from_a_later_line() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let architecture = fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let list = architecture.split("## The library").nth(1).unwrap().split("\n\n").nth(2).unwrap();
    let mut line_of = BTreeMap::new();
    for (number, line) in list.lines().enumerate() {
        line_of.extend(line[..NAMES_WIDTH].split_whitespace().map(|module| (module, number)));
    }
    for entry in fs::read_dir(root.join("crates/watchkeep/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "format"].contains(&module) {
            continue;
        }
        let own = line_of.get(module).unwrap_or_else(|| panic!("{module} is not listed"));
        for path in code_in(&path).split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(line_of.get(used).is_none_or(|its| its <= own), "{module} imports {used}");
        }
    }
}
