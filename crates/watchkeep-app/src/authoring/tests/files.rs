//! Opening and saving, and what other programs do to the file meanwhile.

use std::fs;
use std::path::Path;

use super::shipped;
use crate::authoring::{Conflict, OpenFile, states};

const DOG: &str = "version = 1\nstart = \"a\"\n\n[states.a]\n";

fn opened(path: &Path, bytes: impl AsRef<[u8]>) -> OpenFile {
    fs::write(path, bytes).unwrap();
    OpenFile::named(path).unwrap()
}

fn add_a_state(file: &mut OpenFile) {
    file.document.edit(|values| states::add(values, "added", None)).unwrap();
}

fn look_twice(file: &mut OpenFile) -> bool {
    file.look_at_the_disk() | file.look_at_the_disk()
}

#[test]
fn saving_a_shipped_behaviour_changes_no_byte_but_those_of_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it.toml");
    for shipped in shipped() {
        let plain = fs::read_to_string(&shipped).unwrap().replace("\r\n", "\n");
        for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let text = format!("{mark}{}", plain.replace('\n', line_end));
            let mut file = opened(&path, &text);
            assert!(
                file.document.behavior().is_some() && !file.has_unsaved_changes(),
                "{shipped:?}"
            );
            let same = file.document.values().clone();
            file.document.set_values(&same).unwrap();
            file.save().unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text, "{shipped:?}");

            add_a_state(&mut file);
            file.save().unwrap();
            let saved = fs::read_to_string(&path).unwrap();
            assert_eq!(
                saved.replace(&"\n[states.added]\n".replace('\n', line_end), ""),
                text,
                "{shipped:?}"
            );
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_change_on_the_disk_loses_neither_version() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dog.toml");
    let mut file = opened(&path, DOG);
    fs::write(&path, format!("# One\n{DOG}")).unwrap();
    assert!(
        look_twice(&mut file)
            && file.document.text().starts_with("# One")
            && file.conflict().is_none()
    );

    add_a_state(&mut file);
    fs::write(&path, format!("# Two\n{DOG}")).unwrap();
    assert!(!look_twice(&mut file));
    assert_eq!(file.conflict(), Some(Conflict::Changed));
    file.load_theirs();
    assert!(file.document.text().starts_with("# Two") && file.conflict().is_none());
    file.document.undo();
    assert!(file.document.text().contains("added"));

    fs::write(&path, "# Three").unwrap();
    look_twice(&mut file);
    file.keep_mine();
    assert!(!look_twice(&mut file) && file.conflict().is_none());
    assert!(file.save().unwrap().contains("dog.toml.bak"));
    assert_eq!(fs::read_to_string(folder.path().join("dog.toml.bak")).unwrap(), "# Three");
    assert!(fs::read_to_string(&path).unwrap().contains("added"));
}

#[test]
fn a_deleted_file_counts_as_unsaved_and_can_be_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dog.toml");
    let mut file = opened(&path, DOG);
    fs::remove_file(&path).unwrap();
    look_twice(&mut file);
    assert!(
        matches!(file.conflict(), Some(Conflict::Unreadable(cause)) if cause.contains("deleted"))
    );
    assert!(file.has_unsaved_changes());
    file.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), DOG);
    assert!(
        file.save_as(&folder.path().join("no/dog.toml"))
            .unwrap_err()
            .contains("there is no folder")
    );
}

#[test]
fn a_broken_file_opens_with_its_cause_and_a_changed_base_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let mut broken = opened(&folder.path().join("broken.toml"), "version = 1\n[states\n");
    assert_eq!(broken.document.findings()[0].line, 2);
    assert!(
        broken
            .document
            .edit(|file| states::add(file, "a", None))
            .unwrap_err()
            .contains("not valid TOML")
    );
    fs::write(folder.path().join("binary.toml"), [b'a', b'b', 0, 0]).unwrap();
    assert!(
        OpenFile::named(&folder.path().join("binary.toml"))
            .is_err_and(|it| it.to_string().contains("not a text file"))
    );

    let mut file = opened(&folder.path().join("pup.toml"), "version = 1\nextends = 'base.toml'\n");
    assert!(file.document.findings()[0].message.contains("there is no file"));
    fs::write(folder.path().join("base.toml"), DOG).unwrap();
    file.look_at_the_disk();
    assert!(file.document.findings().is_empty() && file.document.graph().nodes.len() == 1);
}
