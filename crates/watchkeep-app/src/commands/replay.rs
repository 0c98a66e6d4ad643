//! `watchkeep replay`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;
use watchkeep::{Agent, AgentId, Subject};

use crate::authoring::OpenFile;
use crate::cli::ReplayArgs;
use crate::destination;
use crate::failure::{Failure, NO};
use crate::output::{self, note, printable};
use crate::recording::follow::Follower;
use crate::recording::inspection::Inspection;
use crate::source::Source;
use crate::window::{self, Film, Go};
use crate::words::counted;

/// The text lists so many names; JSON has them all.
const MOST_NAMES: usize = 20;

#[derive(Serialize)]
struct Report<'r> {
    checksum: String,
    diverged_at: Option<u64>,
    first_tick: u64,
    last_tick: u64,
    names: Vec<Name<'r>>,
}

/// An agent that the host gave a name.
#[derive(Serialize)]
struct Name<'r> {
    agent: u32,
    name: &'r str,
}

pub fn run(args: &ReplayArgs) -> Result<ExitCode, Failure> {
    let has_window = args.gif.is_none() && !args.verify && !args.common.json;
    let follower = args.follow.then(|| Box::new(Follower::new(&args.file)));
    let source = Source::file(&args.file, if args.follow { "; start the game first" } else { "" })?;
    let mut inspection =
        if has_window { source.recording_to_browse()? } else { source.recording()? };
    drop(source);
    if args.follow && args.from.is_none() && args.agent.is_some() {
        inspection.seek(u64::MAX);
    }
    if let Some(tick) = args.from {
        go_to("--from", tick, &mut inspection)?;
    }
    let agent = args.agent.as_ref().map(|it| chosen_agent(it, &inspection)).transpose()?;
    if let Some(path) = &args.gif {
        make_gif(path, args, agent, &mut inspection)?;
    }
    if args.verify || args.common.json {
        return verify(&inspection, args.common.json);
    }
    if has_window {
        let go = match follower {
            Some(follower) => Go::Follow {
                inspection: Box::new(inspection),
                agent,
                follower,
                is_live: args.from.is_none(),
            },
            None => Go::Debug(Box::new(inspection), agent),
        };
        let go = match &args.behavior {
            Some(path) => {
                OpenFile::named(path).map(|_| Go::WithBehaviorFile(Box::new(go), path.clone()))?
            }
            None => go,
        };
        window::run(go, false).map_err(|no_window| {
            let advice = "--verify, --gif and `watchkeep why` work without one";
            Failure::Message(format!("the debugger needs a window, but {no_window}; {advice}"))
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn go_to(flag: &str, tick: u64, inspection: &mut Inspection) -> Result<(), Failure> {
    let (first, last) = (inspection.replay().first_tick(), inspection.last_tick());
    if !(first..=last).contains(&tick) {
        return Err(Failure::Message(format!(
            "{flag} is {tick}, but the recording goes from {first} to {last}"
        )));
    }
    inspection.seek(tick);
    Ok(())
}

/// The agent that `--agent` gives by its number, or by the name that its host gave it.
pub fn chosen_agent(text: &str, inspection: &Inspection) -> Result<AgentId, Failure> {
    if let Ok(number) = text.trim().parse() {
        return agent_numbered(number, inspection);
    }
    let (noun, world) = (inspection.noun(), inspection.world());
    let named = Vec::from_iter(world.agents().filter(|it| it.name() == Some(text)).map(Agent::id));
    let cause = match named[..] {
        [only] => return Ok(only),
        [] => format!("no {noun} is called \"{text}\" in tick {}", world.tick()),
        _ => format!("{} are called \"{text}\"", named.len()),
    };
    Err(Failure::Message(format!("--agent: {cause}; give a whole number from 0")))
}

fn agent_numbered(number: u32, inspection: &Inspection) -> Result<AgentId, Failure> {
    inspection.agent_numbered(number).ok_or_else(|| {
        let (noun, tick) = (inspection.noun(), inspection.world().tick());
        let advice = match inspection.replay().agents().map(|(id, _)| id.number()).max() {
            Some(highest) if highest < number => format!("they are numbered from 0 to {highest}"),
            Some(_) => "it has been removed, or is yet to come".into(),
            None => "the recording has none".into(),
        };
        Failure::Message(format!("--agent: there is no {noun} {number} in tick {tick}; {advice}"))
    })
}

fn make_gif(
    path: &Path,
    args: &ReplayArgs,
    agent: Option<AgentId>,
    inspection: &mut Inspection,
) -> Result<(), Failure> {
    destination::require_a_place_for(path, &[&args.file])?;
    let (from, last) = (inspection.tick(), inspection.last_tick());
    let to = args.to.map_or(last, |to| to.min(last));
    if to < from {
        return Err(Failure::Message(format!("--to is {to}, but the GIF begins at tick {from}")));
    }
    let film = Film::new(inspection, to, args.width, agent).map_err(Failure::Message)?;
    let (frames, bar) = (film.frames(), output::progress_bar(film.frames(), "Drawing"));
    destination::write(path, film.shoot(inspection, || bar.inc(1)))?;
    drop(bar);
    note(format_args!(
        "Wrote {} to {}.",
        counted(frames, "frame"),
        printable(&path.to_string_lossy())
    ));
    Ok(())
}

fn verify(inspection: &Inspection, json: bool) -> Result<ExitCode, Failure> {
    let ((checksum, diverged_at), replay) = (inspection.verify(), inspection.replay());
    let (first_tick, last_tick, checksum) =
        (replay.first_tick(), replay.last_tick(), format!("{checksum:016x}"));
    let names = Vec::from_iter(replay.agents().filter_map(|(id, _)| {
        Some(Name { agent: id.number(), name: replay.name_of(Subject::Agent(id))? })
    }));
    if json {
        output::print_json(&Report { checksum, diverged_at, first_tick, last_tick, names })?;
    } else {
        let mut out = output::stdout();
        match diverged_at {
            None => writeln!(
                out,
                "It replays exactly, for {}.",
                counted(last_tick - first_tick, "tick")
            )?,
            Some(tick) => writeln!(out, "It diverges in tick {tick}.")?,
        }
        if !replay.recording().is_from_this_revision() {
            writeln!(
                out,
                "Another release made it, so its intents were compared and its checksums were not."
            )?;
        }
        for Name { agent, name } in names.iter().take(MOST_NAMES) {
            writeln!(out, "Agent {agent} is {}.", printable(name))?;
        }
        if names.len() > MOST_NAMES {
            writeln!(out, "The first {MOST_NAMES} names are listed; --json has them all.")?;
        }
        writeln!(out, "Checksum {checksum}")?;
        out.flush()?;
    }
    Ok(if diverged_at.is_some() { NO.into() } else { ExitCode::SUCCESS })
}
