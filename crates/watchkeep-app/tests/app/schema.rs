//! `watchkeep schema`, and the command that opens the behaviour editor.

use crate::support::Folder;

#[test]
fn the_schema_is_the_whole_output_and_explains_each_key() {
    let schema = Folder::with(&[]).run("schema").json();
    let radius = &schema["properties"]["body"]["properties"]["radius"];
    assert_eq!((&radius["default"], &radius["maximum"]), (&0.4.into(), &4.into()));
    assert_eq!(radius["description"], "The radius of its body.");
    assert_eq!(Folder::with(&[]).run("schema --json").json(), schema);
}

#[test]
fn edit_says_why_it_cannot_open() {
    let folder = Folder::with(&[("map.txt", "P..G\n")]);
    folder.run("edit map.txt").assert_refused("this is no behaviour");
    folder.run("edit dog.toml").assert_refused("the behaviour editor needs a window");
    folder.run("edit gaurd").assert_refused("there is no such file");
}

mod screens {
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    use crate::docs::whole_behaviors;
    use crate::support::{Folder, finish};

    /// Reads a list of TOML texts, and prints for each its first error, or null.
    const VALIDATE: &str = "import json, sys, tomllib, jsonschema
schema = json.load(open('schema.json'))
jsonschema.Draft7Validator.check_schema(schema)
errors = jsonschema.Draft7Validator(schema).iter_errors
json.dump([next((it.message for it in errors(tomllib.loads(text))), None) for text in json.load(sys.stdin)], sys.stdout)";

    fn first_errors(texts: &[String]) -> Vec<Option<String>> {
        let folder = Folder::with(&[("schema.json", &Folder::with(&[]).run("schema").stdout)]);
        let mut python = Command::new("/usr/bin/python3");
        python.args(["-c", VALIDATE]).current_dir(folder.0.path());
        let pipe = std::process::Stdio::piped;
        let output = finish(
            python.stdin(pipe()).stdout(pipe()).stderr(pipe()),
            &serde_json::to_string(texts).unwrap(),
        );
        serde_json::from_value(output.json()).unwrap()
    }

    #[test]
    #[ignore = "needs Debian's python3-jsonschema"]
    fn a_real_validator_accepts_every_shipped_behaviour() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let folders = [
            "crates/watchkeep",
            "crates/watchkeep-games",
            "crates/watchkeep-golden",
            "examples/heist",
        ];
        let files =
            folders.iter().flat_map(|it| fs::read_dir(root.join(it).join("behaviors")).unwrap());
        let mut texts =
            Vec::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
        texts.extend(whole_behaviors());
        assert!(texts.len() > 35);
        for (text, error) in texts.iter().zip(first_errors(&texts)) {
            assert_eq!(error, None, "{text}");
        }
    }

    #[test]
    #[ignore = "needs Debian's python3-jsonschema"]
    fn a_real_validator_refuses_misspelt_keys_and_wrong_values() {
        let faults = [
            "sped = 3",
            "sight.rnage = 3",
            "sight = true",
            "sight.angle = 400",
            "memory.drop = ['reachd']",
            "states.a.on_enter = []",
            "states.a.on_entry = ['stpo']",
            "states.a.on_entry = [{ goto = 'post' }]",
            "states.a.on_entry = [{ look = 'up' }]",
            "states.a.on_entry = [{ vx = 1, vy = 1 }]",
            "states.a.on_entry = [{ wait = 100 }]",
            "states.a.rules = [{ if = { has_led = true }, enter = 'a' }]",
            "states.a.rules = [{ if = { sees = 'anybody' }, enter = 'a' }]",
            "states.a.rules = [{ if = { distance = { under = 2 } }, enter = 'a' }]",
            "patterns.p = [{ repeat = { times = 2 } }]",
            "positions.p.require.hiden = true",
        ];
        let texts = faults.map(|fault| format!("version = 1\nextends = 'guard'\n{fault}"));
        for (text, error) in texts.iter().zip(first_errors(&texts)) {
            assert!(error.is_some() && watchkeep::Behavior::from_toml(text).is_err(), "{text}");
        }
    }
}
