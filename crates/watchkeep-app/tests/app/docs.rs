//! The files shown in the docs are files that the program accepts.

use crate::support::Folder;

const TUTORIAL: &str = include_str!("../../../../docs/creatures.md");
const REFERENCE: &str = include_str!("../../../../docs/behaviors.md");

pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn every_level_and_behavior_in_the_docs_checks_clean() {
    let levels = blocks(include_str!("../../../../docs/levels.md"), "text");
    let behaviors = [REFERENCE, TUTORIAL].map(|page| blocks(page, "toml")).concat();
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
