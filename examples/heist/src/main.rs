//! Writes a recording of each scene into the folder that is named.

use std::path::PathBuf;

use heist::{Mode, SCENES};

fn main() -> heist::Result {
    let folder =
        PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the recordings")?);
    std::fs::create_dir_all(&folder)?;
    for scene in SCENES {
        let recording =
            (scene.play)(Mode::Plain)?.world.recording().ok_or("it was not recorded")?;
        let path = folder.join(scene.name).with_extension("wkrec");
        std::fs::write(&path, recording.save(&[])?)?;
        println!("{}", path.display());
    }
    Ok(())
}
