//! Saves, rollback and recording.

use std::cmp::Ordering;
use std::ffi::c_char;
use std::fs::File;
use std::io;

use watchkeep::World;

use super::WorldObject;
use crate::basics::WkBuffer;
use crate::boundary::{Failure, Handle, Outcome, WkResult, give, run, slice, text};
use crate::ids::WkWorldId;

/// Saves everything in the world, with `size` bytes of your own. The save opens in every binding and
/// every later release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_save(
    world: WkWorldId,
    attachment: *const u8,
    size: usize,
    bytes: *mut WkBuffer,
) -> WkResult {
    world.get(bytes, |view| {
        Ok(WkBuffer::new(view.world.save(slice(attachment, size, "attachment")?)?))
    })
}

/// Creates the world that was saved. It goes on as the original would, and the same ids name the same
/// things. `attachment` gets your own bytes, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_load(
    bytes: *const u8,
    size: usize,
    world: *mut WkWorldId,
    attachment: *mut WkBuffer,
) -> WkResult {
    give(world, || {
        let (world, own) = World::load(slice(bytes, size, "save")?)?;
        WkBuffer::give_if_wanted(attachment, own)?;
        Ok(WkWorldId::new(world))
    })
}

/// Creates a snapshot: a world that goes on exactly as this one would. It has no events, and does not
/// record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_clone(world: WkWorldId, snapshot: *mut WkWorldId) -> WkResult {
    world.get(snapshot, |view| Ok(WkWorldId::new(view.world.clone())))
}

/// Makes a world equal to another, in the buffers that it has. Use it both to take a snapshot and to
/// roll back. A rollback takes the world's recording back too.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_copy_from(world: WkWorldId, source: WkWorldId) -> WkResult {
    run(|| {
        // Locking in the order of the keys keeps two threads from waiting for each other.
        match world.key().cmp(&source.key()) {
            Ordering::Less => world.with(|to| source.with(|from| copy(to, from))),
            Ordering::Greater => source.with(|from| world.with(|to| copy(to, from))),
            Ordering::Equal => world.with(|_| Ok(())),
        }
    })
}

fn copy(to: &mut WorldObject, from: &WorldObject) -> Outcome {
    to.world.clone_from(&from.world);
    Ok(())
}

/// A hash of everything that can affect the future. It is the same on every platform, within one
/// release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_checksum(world: WkWorldId, checksum: *mut u64) -> WkResult {
    world.get(checksum, |view| Ok(view.world.checksum()))
}

/// Records every call from now on, in place of any recording so far.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_start_recording(world: WkWorldId) -> WkResult {
    world.change(|world| {
        world.start_recording();
        Ok(())
    })
}

/// Records from now on, and writes the recording to the file at `path` as it goes, in place of any
/// file there. `watchkeep replay --follow` shows it live, and it opens after a crash. The file keeps
/// within `max_bytes`, up to 512 MiB, by dropping its oldest part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_stream_recording(
    world: WkWorldId,
    path: *const c_char,
    max_bytes: u64,
) -> WkResult {
    world.change(|world| {
        let path = text(path, "path")?;
        // Creating the file empties it, and a running stream may be writing to it. So a call that
        // would be refused is first tried on a copy.
        world.clone().stream_recording(io::empty(), max_bytes)?;
        let file = File::create(path)
            .map_err(|cause| Failure(WkResult::Io, format!("{path}: cannot write it: {cause}")))?;
        Ok(world.stream_recording(file, max_bytes)?)
    })
}

/// Fails with `WK_RESULT_IO` if the streamed recording has stopped, as when the disk is full. The
/// world goes on regardless.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_stream_error(world: WkWorldId) -> WkResult {
    world.read(|view| view.world.stream_error().cloned().map_or(Ok(()), |error| Err(error.into())))
}

/// Ends the recording, and drops it.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_stop_recording(world: WkWorldId) -> WkResult {
    world.change(|world| {
        world.stop_recording();
        Ok(())
    })
}

/// Gives what has been recorded so far, with `size` bytes of your own. Write it to a `.wkrec` file
/// for `watchkeep replay`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_recording(
    world: WkWorldId,
    attachment: *const u8,
    size: usize,
    bytes: *mut WkBuffer,
) -> WkResult {
    world.get(bytes, |view| {
        let recording = view
            .world
            .recording()
            .ok_or_else(|| Failure::invalid("this world is not recording"))?;
        Ok(WkBuffer::new(recording.save(slice(attachment, size, "attachment")?)?))
    })
}
