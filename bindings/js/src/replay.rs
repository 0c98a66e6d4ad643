//! Recordings and their replays.

use watchkeep::{AgentId, Recording, Replay, Subject};

use crate::events::event;
use crate::export::{forward, functions, handle, methods};
use crate::input::from_js;
use crate::output::{Bytes, count, list, object};
use crate::values::loaded;

handle!(RecordingHandle(Recording));
handle!(ReplayHandle(Replay));

/// What explanations call an agent and a target.
struct Nouns(String, String);

from_js! { Nouns as input => input.record(|it| Ok(Nouns(it.get("agent")?, it.get("target")?))); }

functions! {
    load_recording(bytes: Bytes) => Recording::load(&bytes.0).map(loaded);
    new_replay[recording: RecordingHandle](nouns: Option<Nouns>) => {
        let replay = Replay::new(recording.clone())?;
        match nouns {
            Some(Nouns(agent, target)) => replay.with_nouns(&agent, &target),
            None => replay,
        }
    };
}

methods! { RecordingHandle as recording;
    save(attachment: Bytes) => recording.save(&attachment.0).map(Bytes);
    start() => recording.start();
    is_from_this_revision() => recording.is_from_this_revision();
}

forward! { ReplayHandle;
    end_checksum();
    seek(tick: u64);
    why(agent: AgentId);
    timeline(agent: AgentId);
    name_of(subject: Subject);
}

methods! { ReplayHandle as replay;
    first_tick() => count(replay.first_tick());
    last_tick() => count(replay.last_tick());
    tick() => count(replay.world().tick());
    diverged_at() => replay.diverged_at().map(count);
    world() => replay.world().clone();
    why_not(agent: AgentId, state: String) => replay.why_not(agent, &state);
    events() => list(replay.world().events().iter().filter_map(|it| event(replay.world(), it)));
    agents() => list(replay.agents().map(|(id, behavior)| object! { id: id, behavior: behavior.clone() }));
}
