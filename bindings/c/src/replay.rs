//! Playing a recording again, and asking why.

use std::ffi::c_char;

use watchkeep::{Cause, Explanation, Recording, Replay};

use crate::basics::{WkBuffer, WkCell};
use crate::boundary::{Handle, List, Texts, WkResult, create, destroy, give, run, slice, text};
use crate::ids::{WkAgentId, WkReplayId, WkSubject, WkWorldId};

pub struct ReplayObject {
    replay: Replay,
    /// Those of the last explanation or timeline.
    texts: Texts,
}

/// Creates a replay of a recording, at its start. This plays it once, which takes about as long as
/// its ticks did. `attachment` gets your own bytes, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_load(
    bytes: *const u8,
    size: usize,
    replay: *mut WkReplayId,
    attachment: *mut WkBuffer,
) -> WkResult {
    give(replay, || {
        let (recording, own) = Recording::load(slice(bytes, size, "recording")?)?;
        let replay = Replay::new(recording)?;
        WkBuffer::give_if_wanted(attachment, own)?;
        Ok(create::<WkReplayId>(ReplayObject { replay, texts: Texts::default() }))
    })
}

/// Frees a replay.
#[unsafe(no_mangle)]
pub extern "C" fn wk_replay_destroy(replay: WkReplayId) -> WkResult {
    destroy(replay)
}

/// What is true of a whole replay.
#[repr(C)]
pub struct WkReplay {
    /// The tick that it is at.
    pub tick: u64,
    /// The tick after which the recording began.
    pub first_tick: u64,
    pub last_tick: u64,
    /// The first tick in which agents act differently from when they were recorded, or 0.
    pub diverged_at: u64,
    /// The world's checksum at the end.
    pub end_checksum: u64,
}

/// Reads a replay's ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_get(replay: WkReplayId, result: *mut WkReplay) -> WkResult {
    give(result, || {
        replay.with(|ReplayObject { replay, .. }| {
            Ok(WkReplay {
                tick: replay.world().tick(),
                first_tick: replay.first_tick(),
                last_tick: replay.last_tick(),
                diverged_at: replay.diverged_at().unwrap_or(0),
                end_checksum: replay.end_checksum(),
            })
        })
    })
}

/// Goes to that tick, or the nearest that the recording holds.
#[unsafe(no_mangle)]
pub extern "C" fn wk_replay_seek(replay: WkReplayId, tick: u64) -> WkResult {
    run(|| {
        replay.with(|it| {
            it.replay.seek(tick);
            Ok(())
        })
    })
}

/// Creates a snapshot of the world just after the current tick's step. You can draw it, or play on
/// from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_world(replay: WkReplayId, world: *mut WkWorldId) -> WkResult {
    give(world, || replay.with(|it| Ok(WkWorldId::new(it.replay.world().clone()))))
}

/// Lists every agent that is there in some tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_agents(
    replay: WkReplayId,
    agents: *mut WkAgentId,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        replay.with(|it| List(agents, capacity, count).fill(it.replay.agents().map(|(id, _)| id)))
    })
}

/// Which part of an explanation a `WkFact` is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkFactKind {
    /// One sentence: what the agent does, and the thing noticed that led to it. It comes first.
    #[default]
    Summary,
    /// Something that happened at `tick`, `cell` and `floor` to the agent in `subject`. `name` is its
    /// sort, such as "noise".
    Cause,
    /// A rule that applied in this tick. `line` is its line in the behaviour file.
    Rule,
    /// Whether the agent saw someone. For a target, that is `subject`, at `cell` and `floor`, and
    /// `name` is the verdict, such as "too_far".
    Glance,
    /// An input or an output of the net `name`. `text` is its name, and `value` its value or NaN.
    Net,
    /// Something that it remembers, or a signal.
    Memory,
    /// The state of a timer, its pattern or its task.
    Timer,
    /// A rule on `line` that could have entered a state.
    FailedRule,
}

/// One line of an explanation or a timeline. Its texts are valid until the next of those from that
/// replay. They are for people, and their wording may change.
#[repr(C)]
#[derive(Default)]
pub struct WkFact {
    pub kind: WkFactKind,
    pub line: u32,
    pub text: *const c_char,
    pub name: *const c_char,
    pub tick: u64,
    pub subject: WkSubject,
    pub cell: WkCell,
    pub floor: u32,
    pub value: f32,
}

impl WkFact {
    fn new(kind: WkFactKind, text: &str, texts: &mut Texts) -> Self {
        Self { kind, text: texts.lend(text), ..Self::default() }
    }

    fn of_cause(cause: &Cause, texts: &mut Texts) -> Self {
        Self {
            name: texts.lend(cause.kind.name()),
            tick: cause.tick,
            subject: WkSubject { agent: cause.agent.into(), ..WkSubject::default() },
            cell: cause.at.into(),
            floor: cause.floor.number(),
            ..Self::new(WkFactKind::Cause, &cause.text, texts)
        }
    }
}

fn facts_of(why: &Explanation, texts: &mut Texts) -> Vec<WkFact> {
    let mut facts = vec![WkFact::new(WkFactKind::Summary, &why.summary, texts)];
    facts.extend(why.causes.iter().map(|cause| WkFact::of_cause(cause, texts)));
    for rule in &why.rules {
        facts.push(WkFact {
            line: rule.line as u32,
            ..WkFact::new(WkFactKind::Rule, &rule.text, texts)
        });
    }
    facts.extend(why.glances.iter().map(|glance| WkFact {
        name: texts.lend(glance.verdict.name()),
        subject: WkSubject { target: glance.target.into(), ..WkSubject::default() },
        cell: glance.at.into(),
        floor: glance.floor.number(),
        ..WkFact::new(WkFactKind::Glance, &glance.text, texts)
    }));
    for (kind, lines) in [
        (WkFactKind::Glance, &why.glances_at_agents),
        (WkFactKind::Memory, &why.memories),
        (WkFactKind::Timer, &why.timers),
    ] {
        facts.extend(lines.iter().map(|line| WkFact::new(kind, line, texts)));
    }
    for net in &why.nets {
        facts.extend(net.inputs.iter().chain(&net.outputs).map(|port| WkFact {
            name: texts.lend(&net.name),
            value: port.value.unwrap_or(f32::NAN),
            ..WkFact::new(WkFactKind::Net, &port.name, texts)
        }));
    }
    facts
}

/// Lists why an agent does what it does in the current tick. The causes come newest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_why(
    replay: WkReplayId,
    agent: WkAgentId,
    facts: *mut WkFact,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        replay.with(|ReplayObject { replay, texts }| {
            let why = replay.why(agent.into())?;
            texts.clear();
            List(facts, capacity, count).fill(facts_of(&why, texts))
        })
    })
}

/// Lists each rule that could have put an agent in that state in the current tick, with what failed.
/// There are none if it is in that state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_why_not(
    replay: WkReplayId,
    agent: WkAgentId,
    state: *const c_char,
    facts: *mut WkFact,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        replay.with(|ReplayObject { replay, texts }| {
            let rules = replay.why_not(agent.into(), text(state, "state")?)?;
            texts.clear();
            List(facts, capacity, count).fill(rules.iter().map(|rule| WkFact {
                line: rule.line as u32,

                ..WkFact::new(WkFactKind::FailedRule, &rule.text, texts)
            }))
        })
    })
}

/// Lists what an agent noticed, was told and did over the whole recording, as causes, the oldest
/// first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_replay_timeline(
    replay: WkReplayId,
    agent: WkAgentId,
    facts: *mut WkFact,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        replay.with(|ReplayObject { replay, texts }| {
            texts.clear();
            let causes = replay.timeline(agent.into());
            List(facts, capacity, count).fill(causes.iter().map(|it| WkFact::of_cause(it, texts)))
        })
    })
}
