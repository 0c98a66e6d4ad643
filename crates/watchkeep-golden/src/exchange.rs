//! A save that is handed from one binding to the next, each of which plays on.
//!
//! A binding's program takes the files `IN OUT RECORDING`. It loads `IN`, starts recording, and
//! plays 60 ticks: it steps, and moves each agent by `velocity * tick_seconds`, in `f32`. Then it
//! saves to `OUT` with the attachment that it was given, and writes the recording.

use watchkeep::World;

use crate::host::{Host, Movement};
use crate::{Result, Trace, guards};

/// It is neither UTF-8 nor a C string.
const ATTACHMENT: &[u8] = b"the game's\0own \xff state";

/// The first save, of squads in the middle of a hunt.
pub fn first_save() -> Result<Vec<u8>> {
    Ok(guards::hunt_in_progress()?.save(ATTACHMENT)?)
}

/// Checks that a save is what Rust would have made, and gives the number of ticks that were played.
pub fn check_save(bytes: &[u8]) -> Result<u64> {
    let (theirs, attachment) = World::load(bytes)?;
    let mut host = Host::new(guards::hunt_in_progress()?, Movement::Free);
    let ticks = theirs.tick().saturating_sub(host.world.tick());
    (0..ticks).try_for_each(|_| host.tick(&mut Trace::default()))?;
    if ticks == 0 {
        Err("no tick was played after the first save".into())
    } else if attachment != ATTACHMENT {
        Err("the attachment has changed".into())
    } else if theirs.checksum() != host.world.checksum() {
        Err(format!("after {ticks} ticks, its world differs from Rust's").into())
    } else {
        Ok(ticks)
    }
}
