//! Each scene must hold, and must survive saves, rollbacks and a `why`.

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

#[test]
fn the_code_of_each_recipe_is_from_a_scene() {
    // Formatting adds a comma where it breaks a line.
    let squeezed = |text: &str| String::from_iter(text.split_whitespace()).replace(",)", ")");
    let sources = String::from_iter(
        files_in("behaviors").chain(files_in("src/scenes")).map(|text| squeezed(&text)),
    );
    let blocks = Vec::from_iter(
        include_str!("../../../docs/guide/recipes.md").split("```").skip(1).step_by(2),
    );
    assert!(blocks.len() >= SCENES.len());
    for (_, code) in blocks.iter().filter_map(|block| block.split_once('\n')) {
        // A blank line may stand for code that is left out.
        for part in code.split("\n\n") {
            assert!(sources.contains(&squeezed(part)), "{part}");
        }
    }
}
