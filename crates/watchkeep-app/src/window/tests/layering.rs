//! No file of the window imports, by any chain of others, from itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below `window`.
type Module = Vec<String>;

fn read_sources(folder: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [module.clone(), vec![name.clone()]].concat();
        match &*name {
            "tests" => {}
            _ if path.is_dir() => read_sources(&path, &child, sources),
            _ => {
                let text = fs::read_to_string(path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
                sources.insert(if name == "mod" { module.clone() } else { child }, code);
            }
        }
    }
}

/// Every path in the code, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
    };
    let mut paths = words(code);
    for (at, _) in code.match_indices("::{") {
        let stem = code[..at].rsplit(' ').next().unwrap();
        let members = words(code[at + 3..].split('}').next().unwrap());
        paths.extend(members.iter().map(|member| format!("{stem}::{member}")));
    }
    paths.retain(|path| path.contains("::") && !path.ends_with("::"));
    paths
}

/// The module that a path leads to, if it is one of the window's.
fn resolve(path: &str, from: &Module, sources: &BTreeMap<Module, String>) -> Option<Module> {
    let (mut module, rest) = match path.strip_prefix("crate::window::") {
        Some(rest) => (Vec::new(), rest),
        None => (from.clone(), path),
    };
    for part in rest.split("::") {
        let child = [module.clone(), vec![part.to_owned()]].concat();
        match part {
            "super" => _ = module.pop()?,
            _ if sources.contains_key(&child) => module = child,
            _ => break,
        }
    }
    Some(module).filter(|module| module != from)
}

#[test]
fn the_windows_imports_form_no_circle() {
    let mut sources = BTreeMap::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/window");
    read_sources(&folder, &Vec::new(), &mut sources);
    let mut imports = BTreeMap::from_iter(sources.iter().map(|(module, code)| {
        let targets = paths_in(code).into_iter().filter_map(|it| resolve(&it, module, &sources));
        (module.join("/"), BTreeSet::from_iter(targets.map(|target| target.join("/"))))
    }));
    assert!(imports["app"].contains("editor") && imports["editor/board"].contains("terrain"));

    // What imports nothing that is left cannot be in a circle.
    while let Some(leaf) =
        imports.keys().find(|it| imports[*it].iter().all(|to| !imports.contains_key(to))).cloned()
    {
        imports.remove(&leaf);
    }
    assert!(imports.is_empty(), "these are in a circle, or import from one: {:?}", imports.keys());
}
