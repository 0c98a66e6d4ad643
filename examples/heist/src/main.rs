//! Writes a recording of each scene, and of the playtest's win, into the folder that is named.

use std::path::PathBuf;

use heist::{Mode, SCENES};
use watchkeep::Recording;

fn main() -> heist::Result {
    let folder =
        PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the recordings")?);
    std::fs::create_dir_all(&folder)?;
    let write = |name: &str, recording: Option<Recording>| -> heist::Result {
        let path = folder.join(name).with_extension("wkrec");
        std::fs::write(&path, recording.ok_or("there is nothing to record")?.save(&[])?)?;
        println!("{}", path.display());
        Ok(())
    };
    for scene in SCENES {
        write(scene.name, (scene.play)(Mode::Plain)?.world.recording())?;
    }
    write("playtest", heist::playtest(true)?.wins.pop().map(|win| win.recording))
}
