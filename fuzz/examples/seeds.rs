//! Writes each target's first inputs and its dictionary into the folder that is named, from the
//! project's own files.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use heist::{Mode, SCENES};
use watchkeep::{Behavior, Recording, Replay, World};
use watchkeep_fuzz::{FILE_SEPARATOR, envelope, play, yard};
use xxhash_rust::xxh3::xxh3_64;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const FOLDERS: [&str; 6] =
    ["crates", "docs", "examples", "fuzz", "bindings/godot/demo", "bindings/js/example/public"];
const IMPORT_OPTIONS: [&str; 4] = [
    "",
    "subdivision 2\nwalls shape\nlayout floors",
    "walls any\ncreaky tile:2\nproject demo.tiled-project\nlayout one",
    "floor layer:Floor\nwalls property:solid\nwalls objects:wall\nwalls class:wall\nNpc sentry",
];

/// For each target that reads text, the source whose words are its dictionary.
const READERS: [(&str, &[&str]); 4] = [
    ("behavior", &["watchkeep/src/behavior/vocabulary", "watchkeep/src/behavior/compile"]),
    ("level", &["watchkeep-levels/src/text", "watchkeep-levels/src/moving_ai"]),
    ("tiled", &["watchkeep-levels/src/import"]),
    ("ldtk", &["watchkeep-levels/src/import"]),
];

struct Seeds(PathBuf);

fn main() -> Result {
    let seeds = Seeds(std::env::args_os().nth(1).ok_or("name a folder for the seeds")?.into());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for folder in FOLDERS {
        files_in(&root.join(folder))?.iter().try_for_each(|path| seeds.add_file(path))?;
    }
    for (target, folders) in READERS {
        let mut words = BTreeSet::new();
        for folder in folders {
            for path in files_in(&root.join("crates").join(folder))? {
                words.extend(quoted_words(&fs::read_to_string(path)?));
            }
        }
        fs::write(seeds.0.join(target).with_extension("dict"), String::from_iter(words))?;
    }
    for scene in SCENES {
        let recording = (scene.play)(Mode::Plain)?.world.recording().ok_or("no recording")?;
        seeds.add_moments(recording)?;
    }
    for (index, name) in Behavior::stock_names().enumerate() {
        let behavior = Behavior::stock(name).ok_or("no such behaviour")?;
        for kind in [index, index + 2] {
            seeds.add_yard(yard::empty(kind)?, &behavior)?;
        }
    }
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_in(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}

/// Each word that stands alone between quotes, as a line of a dictionary.
fn quoted_words(source: &str) -> impl Iterator<Item = String> {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let is_word = move |text: &&str| (2..32).contains(&text.len()) && text.bytes().all(is_letter);
    source.split('"').filter(is_word).map(|word| format!("\"{word}\"\n"))
}

fn part(path: &str, bytes: &[u8]) -> Vec<u8> {
    [&[FILE_SEPARATOR], path.as_bytes(), b"\n", bytes].concat()
}

/// The file, and each file beside or below it whose name comes up in the input.
fn with_references(path: &Path) -> Result<Vec<u8>> {
    let (mut input, folder) = (fs::read(path)?, path.parent().ok_or("no folder")?);
    let mut others = files_in(folder)?;
    others.retain(|other| other != path);
    let is_wanted = |other: &Path, input: &[u8]| {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        String::from_utf8_lossy(input).contains(&*name) || name.ends_with(".tiled-project")
    };
    while let Some(index) = others.iter().position(|other| is_wanted(other, &input)) {
        let other = others.remove(index);
        input.extend(part(&other.strip_prefix(folder)?.to_string_lossy(), &fs::read(&other)?));
    }
    Ok(input)
}

impl Seeds {
    fn add(&self, target: &str, input: &[u8]) -> Result {
        let folder = self.0.join(target);
        fs::create_dir_all(&folder)?;
        Ok(fs::write(folder.join(format!("{:016x}", xxh3_64(input))), input)?)
    }

    fn add_unwrapped(&self, target: &str, file: &[u8]) -> Result {
        self.add(target, &envelope::unwrap(file).ok_or("a file cannot be unwrapped")?)
    }

    fn add_file(&self, path: &Path) -> Result {
        let imports = |target| {
            let input = with_references(path)?;
            IMPORT_OPTIONS.iter().try_for_each(|options| {
                self.add(target, &[&input[..], &part("options", options.as_bytes())].concat())
            })
        };
        match path.extension().and_then(|it| it.to_str()).unwrap_or_default() {
            "wksave" => {
                let file = fs::read(path)?;
                self.add("save", &[&[envelope::RAW], &file[..]].concat())?;
                self.add_unwrapped("save", &file)?;
                self.add_unwrapped("save", &World::load(&file)?.0.save(&[])?)
            }
            "wkrec" => {
                let file = fs::read(path)?;
                self.add("recording", &[&[envelope::RAW], &file[..]].concat())?;
                self.add_unwrapped("recording", &file)?;
                self.add_moments(Recording::load(&file)?.0)
            }
            "toml" if path.iter().any(|it| it == "behaviors" || it == "tests") => {
                self.add("behavior", &with_references(path)?)
            }
            "txt" | "map" | "scen" => self.add("level", &fs::read(path)?),
            "tmx" | "tmj" | "world" => imports("tiled"),
            "ldtk" => imports("ldtk"),
            _ => Ok(()),
        }
    }

    /// Saves from along a recording, and a short recording from its middle.
    fn add_moments(&self, recording: Recording) -> Result {
        let mut replay = Replay::lazy(recording)?;
        for quarters in [1, 3, 2] {
            let (first, last) = (replay.first_tick(), replay.last_tick());
            replay.seek(first + (last - first) * quarters / 4);
            self.add_unwrapped("save", &replay.world().save(&[])?)?;
        }
        let mut world = replay.world().clone();
        world.start_recording();
        (0..6).for_each(|_| play::tick(&mut world));
        self.add_unwrapped("recording", &world.recording().ok_or("no recording")?.save(&[])?)
    }

    /// Saves, a recording and a stream with a rollback. The small limit brings on keyframes.
    fn add_yard(&self, mut world: World, behavior: &Behavior) -> Result {
        let path = self.0.join("stream");
        world.stream_recording(File::create(&path)?, 60_000)?;
        // A world without a grid refuses some behaviours.
        _ = yard::fill(&mut world, behavior);
        for _ in 0..3 {
            self.add_unwrapped("save", &world.save(&[])?)?;
            play::tick(&mut world);
            let moment = world.clone();
            (0..2).for_each(|_| play::tick(&mut world));
            world.clone_from(&moment);
            (0..3).for_each(|_| play::tick(&mut world));
        }
        self.add_unwrapped("recording", &world.recording().ok_or("no recording")?.save(&[])?)?;
        drop(world);
        self.add_unwrapped("recording", &fs::read(&path)?)?;
        Ok(fs::remove_file(path)?)
    }
}
