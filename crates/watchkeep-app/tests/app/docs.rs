//! The files shown in the docs are files that the program accepts, and the docs' links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Folder;

const TUTORIAL: &str = include_str!("../../../../docs/guide/creatures.md");
const REFERENCE: &str = include_str!("../../../../docs/reference/vocabulary.md");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// The Markdown files in a folder and its subfolders, without those that a build makes or copies.
fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_built = name.starts_with('.')
            || ["target", "node_modules", "dist", "addons", "bin", "obj"].contains(&&*name);
        if entry.file_type().unwrap().is_dir() && !is_built {
            pages.extend(pages_in(&path));
        } else if name.ends_with(".md") {
            pages.push(path);
        }
    }
    pages
}

fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// The file and the anchor of each link or picture that stays in the repository.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = prose(page);
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let resolve = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        (if file.is_empty() { page.into() } else { page.with_file_name(file) }, anchor.into())
    };
    targets.filter(|target| !target.contains("://")).map(resolve).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).collect()
}

/// The TOML blocks of the manual that are whole behaviour files.
pub fn whole_behaviors() -> Vec<String> {
    let pages = Vec::from_iter(pages_in(&root().join("docs")).iter().map(|page| read(page)));
    let all = pages.iter().flat_map(|page| blocks(page, "toml"));
    all.filter(|it| it.contains("\nversion = 1\n")).map(String::from).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let folders = ["docs", "bindings", "crates", "examples"].map(|it| pages_in(&root().join(it)));
    let top = ["README.md", "ARCHITECTURE.md"].map(|it| root().join(it));
    let mut broken = Vec::new();
    for page in folders.iter().flatten().chain(&top) {
        for (file, anchor) in links(page) {
            if !file.exists() || !(anchor.is_empty() || anchors(&file).contains(&anchor)) {
                broken.push(format!("{}: {}#{anchor}", page.display(), file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_index_lists_every_page() {
    let index = root().join("docs").join("README.md");
    let listed = Vec::from_iter(links(&index).into_iter().map(|(file, _)| file));
    for page in pages_in(&root().join("docs")) {
        assert!(page == index || listed.contains(&page), "docs/README.md lacks {}", page.display());
    }
}

#[test]
fn every_level_and_behavior_in_the_docs_checks_clean() {
    let levels = blocks(include_str!("../../../../docs/reference/levels.md"), "text");
    let whole = whole_behaviors();
    let behaviors = Vec::from_iter(whole.iter().map(String::as_str));
    for (name, examples) in [("level.txt", levels), ("behavior.toml", behaviors)] {
        assert!(!examples.is_empty());
        for example in examples {
            let output = Folder::with(&[(name, example)]).run(&format!("check {name}"));
            assert_eq!((output.code, &*output.stderr), (0, ""), "{example}");
        }
    }
}

#[test]
fn the_reference_names_every_key_condition_and_action() {
    let rule = |part: &str| format!("[states.a]\nrules = [{{ {part} }}]");
    let tables = ["sight", "hearing", "memory", "suspicion", "body", "flock", "nets.n", "states.a"];
    let wrong = tables.map(|table| format!("[{table}]\nqqq = 1"));
    for rest in
        wrong.into_iter().chain(["qqq = 1".into(), rule("if = { qqq = 1 }"), rule("do = ['qqq']")])
    {
        let error = watchkeep::Behavior::from_toml(&format!("version = 1\n{rest}"))
            .unwrap_err()
            .to_string();
        for word in error.split_once("expected").unwrap().1.split('`').skip(1).step_by(2) {
            let spellings = [
                format!("{word}`"),
                format!("{word} ="),
                format!("[{word}"),
                format!("`\"{word}\"`"),
            ];
            assert!(spellings.iter().any(|spelling| REFERENCE.contains(spelling)), "{word}");
        }
    }
}

#[test]
fn the_tutorials_dog_does_as_it_says() {
    let (yard, dogs) = (blocks(TUTORIAL, "text")[0].trim_start(), blocks(TUTORIAL, "toml"));
    let flipping =
        dogs[2].replace("sees = \"nobody\", has_lead = false", "distance = { above = 3 }");
    let folder =
        Folder::with(&[("yard.txt", yard), ("dog.toml", dogs[2]), ("flips.toml", &flipping)]);
    let play = |moves: String| {
        folder
            .run(&format!("run sentry yard.txt --behavior dog.toml --json --moves {moves}"))
            .json()
    };

    let lured = play(format!("RRRRRRLLLLLLDDDD{}", ".".repeat(60)));
    let mut states = Vec::from_iter(
        lured["turns"].as_array().unwrap().iter().map(|turn| turn["sentries"][0]["state"].clone()),
    );
    states.dedup();
    assert_eq!(states, ["dozing", "investigate", "search", "dozing"]);
    assert_eq!(play(format!("{}DDDD", "R".repeat(15)))["outcome"], "lost");
    assert_eq!(folder.run("solve yard.txt --behavior dog.toml --ghost").code, 0);
    assert!(
        folder.run("check flips.toml").stderr.contains("flips between \"chase\" and \"search\"")
    );
}
