//! Each scene must hold, and must survive saves, rollbacks and a `why`.

use std::sync::Mutex;

use heist::{Mode, SCENES};
use watchkeep::{Recording, Replay};

#[test]
fn each_scene_ends_alike_through_saves_and_rollbacks_and_is_explained() {
    for scene in SCENES {
        let play = |mode| {
            (scene.play)(mode).unwrap_or_else(|error| panic!("{}: {error}", scene.name)).world
        };
        let [plain, saving, rolling_back] =
            [Mode::Plain, Mode::Saving, Mode::RollingBack].map(play);
        assert_eq!(
            [saving.checksum(), rolling_back.checksum()],
            [plain.checksum(); 2],
            "{}",
            scene.name
        );

        let bytes = rolling_back.recording().unwrap().save(&[]).unwrap();
        let mut replay = Replay::new(Recording::load(&bytes).unwrap().0).unwrap();
        assert_eq!(
            (replay.diverged_at(), replay.end_checksum()),
            (None, plain.checksum()),
            "{}",
            scene.name
        );
        let mut said = String::new();
        for tick in (0..replay.last_tick()).step_by(20) {
            replay.seek(tick);
            said.extend(
                replay.world().agents().map(|agent| replay.why(agent.id()).unwrap().summary + "\n"),
            );
        }
        assert!(said.contains(scene.explanation), "{}: {said}", scene.name);
    }
}

fn files_in(folder: &str) -> impl Iterator<Item = String> {
    let entries = std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
}

#[test]
fn no_behaviour_has_a_warning() {
    for text in files_in("behaviors") {
        assert_eq!(watchkeep::Behavior::from_toml(&text).unwrap().warnings(), [], "{text}");
    }
}

fn guide(page: &str) -> String {
    let path = format!("{}/../../docs/guide/{page}.md", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

/// The language and the code of each block of a page.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.split_once('\n')).map(|(tag, code)| (tag.trim(), code))
}

#[test]
fn the_code_of_each_recipe_is_from_a_scene() {
    // Formatting adds a comma where it breaks a line.
    let squeezed = |text: &str| String::from_iter(text.split_whitespace()).replace(",)", ")");
    let files = ["behaviors", "examples", "src/scenes"].into_iter().flat_map(files_in);
    let files = files.chain([include_str!("../src/playtest.rs").to_owned()]);
    let sources = String::from_iter(files.map(|text| squeezed(&text)));
    let pages =
        "concepts first-guard combat orders animations stealth stairs saving debugging playtesting";
    for name in pages.split(' ') {
        let page = guide(name).replace('\r', "");
        let code = Vec::from_iter(blocks(&page).filter(|it| !["sh", "text"].contains(&it.0)));
        assert!(!code.is_empty(), "{name}");
        // A blank line may stand for code that is left out.
        for part in code.iter().flat_map(|(_, code)| code.split("\n\n")) {
            assert!(sources.contains(&squeezed(part)), "{name}: {part}");
        }
    }
}

static PRINTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Takes the place of the standard macro in the module below.
macro_rules! println {
    ($($arguments:tt)*) => { crate::PRINTED.lock().unwrap().push(format!($($arguments)*)) };
}

#[path = "../examples/first_guard.rs"]
mod first_guard;

#[test]
fn the_first_guard_prints_what_the_guide_says() {
    first_guard::main().unwrap();
    let page = guide("first-guard");
    let (_, shown) = blocks(&page).find(|it| it.0 == "text").unwrap();
    assert_eq!(*PRINTED.lock().unwrap(), Vec::from_iter(shown.lines()));
}
