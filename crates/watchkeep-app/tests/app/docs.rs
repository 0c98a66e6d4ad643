//! The files shown in the docs are files that the program accepts.

use crate::support::Folder;

pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn every_level_and_behavior_in_the_docs_checks_clean() {
    let levels = blocks(include_str!("../../../../docs/levels.md"), "text");
    let behaviors = blocks(include_str!("../../../../docs/behaviors.md"), "toml");
    for (name, examples) in [("level.txt", levels), ("behavior.toml", behaviors)] {
        assert!(!examples.is_empty());
        for example in examples {
            let output = Folder::with(&[(name, example)]).run(&format!("check {name}"));
            assert_eq!((output.code, &*output.stderr), (0, ""), "{example}");
        }
    }
}
