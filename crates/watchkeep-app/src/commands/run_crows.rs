//! `watchkeep run crows`. Frames are written as they come, since a large flock's do not fit in
//! memory.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use watchkeep::Behavior;
use watchkeep_games::crows::{
    Control, Kind, Object, Settings, Sky, TICK_MILLIS, Tally, VIEW_HEIGHT, VIEW_WIDTH, Waves,
    parse_keys,
};
use watchkeep_games::history::Match;

use crate::cli::{Flight, Keep, RunCrowsArgs};
use crate::failure::Failure;
use crate::output::{self, note, printable};
use crate::source;
use crate::words::counted;

/// People get so many objects of a frame; JSON has them all.
const MAX_LISTED: usize = 60;
const PICTURE_SIZE: (usize, usize) = (64, 16);

#[derive(Serialize)]
struct ObjectRecord<'a> {
    slot: u32,
    kind: &'static str,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    frame: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a str>,
}

fn records(sky: &Sky) -> impl Iterator<Item = ObjectRecord<'_>> {
    sky.objects().map(|(slot, object)| {
        let ([x, y], [vx, vy]) =
            [object.position(), object.speed()].map(|v| [v.x, v.y].map(f64::from)).into();
        let state = sky.mind(object).map(|mind| mind.state());
        ObjectRecord {
            slot,
            kind: object.kind().name(),
            x,
            y,
            vx,
            vy,
            frame: object.frame(),
            state,
        }
    })
}

struct Frame<'a>(&'a Sky);

impl Serialize for Frame<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut frame = serializer.serialize_map(None)?;
        frame.serialize_entry("tick", &self.0.ticks())?;
        frame.serialize_entry("objects", &records(self.0).collect::<Vec<_>>())?;
        frame.end()
    }
}

pub fn run(args: &RunCrowsArgs) -> Result<ExitCode, Failure> {
    let (crows, bullets, width, seed) = (args.crows, args.bullets, args.width, args.common.seed);
    let settings = Settings { crows, bullets, width, seed, ..Settings::default() };
    args.keep.check(&Vec::from_iter(args.behavior.as_deref()), None)?;
    let behavior = args.behavior.as_deref().map_or(Ok(Behavior::crow()), source::behavior)?;
    Sky::admits(&behavior).map_err(Failure::in_flag("--behavior"))?;
    let waves = Waves::endless(settings, &behavior).map_err(Failure::message)?;
    fly(waves, args.ticks, &args.flight, &args.keep, args.common.json)
}

pub fn fly(
    mut waves: Waves,
    ticks: u64,
    flight: &Flight,
    keep: &Keep,
    json: bool,
) -> Result<ExitCode, Failure> {
    let (first, last) = (waves.sky().ticks() + 1, waves.sky().ticks() + ticks);
    let mut keys = keys_between(flight, first, last)?.into_iter().peekable();
    let mut history = keep.begin(|| Match::Crows(waves.clone()), ticks)?;

    let (mut out, mut comma) = (output::stdout(), "");
    let mut printed = if json { write!(out, "{{\"frames\":[") } else { Ok(()) };
    for tick in first..=last {
        // Files are still written when nobody reads the output any more.
        if printed.is_err() && keep.save.is_none() && keep.record.is_none() {
            break;
        }
        let pressed =
            std::iter::from_fn(|| keys.next_if(|&(at, _)| at == tick).map(|(_, key)| key));
        let controls = pressed.chain(flight.autofire.then_some(Control::Fire));
        match &mut history {
            Some(history) => history.tick(&mut waves, controls),
            None => waves.tick(controls),
        };
        if flight.every.is_some_and(|every| tick.is_multiple_of(every)) {
            printed = printed.and_then(|()| match json {
                true => write!(out, "{}", std::mem::replace(&mut comma, ","))
                    .and_then(|()| output::write_json(&mut out, &Frame(waves.sky()))),
                false => print_table(&mut out, waves.sky()),
            });
        }
    }
    let end = Match::Crows(waves);
    keep.finish(history.as_ref(), &end)?;
    printed?;
    if let Match::Crows(waves) = &end {
        print_end(&mut out, waves, json)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn keys_between(flight: &Flight, first: u64, last: u64) -> Result<Vec<(u64, Control)>, Failure> {
    let mut keys = parse_keys(flight.keys.as_deref().unwrap_or(""))
        .map_err(|bad| Failure::Message(format!("--keys: {bad}")))?;
    if let Some((tick, _)) = keys.last().filter(|&&(tick, _)| tick > last) {
        note(format_args!("warning: --keys goes on to tick {tick}, but the run ends at {last}"));
    }
    if let Some((tick, _)) = keys.first().filter(|&&(tick, _)| tick < first) {
        note(format_args!(
            "warning: --keys begins at tick {tick}, but the run goes on from {first}"
        ));
    }
    keys.retain(|&(tick, _)| tick >= first);
    Ok(keys)
}

fn print_end(out: &mut impl Write, waves: &Waves, json: bool) -> io::Result<()> {
    let (sky, Tally { hits, shots, .. }) = (waves.sky(), waves.tally());
    let (left, checksum) = (sky.crows(), format!("{:016x}", sky.checksum()));
    if json {
        writeln!(
            out,
            "],\"hits\":{hits},\"shots\":{shots},\"crows_left\":{left},\"checksum\":\"{checksum}\"}}"
        )?;
    } else {
        print_view(out, sky)?;
        let (ticks, seconds) =
            (counted(sky.ticks(), "tick"), sky.ticks() as f64 * f64::from(TICK_MILLIS) / 1000.0);
        let (shots, hits) = (counted(shots, "shot"), counted(hits, "hit"));
        writeln!(
            out,
            "After {ticks} ({seconds:.1} s): {shots}, {hits}, {left} of {} left.",
            counted(sky.settings().crows, "crow")
        )?;
        writeln!(out, "Checksum {checksum}")?;
    }
    out.flush()
}

fn print_table(out: &mut impl Write, sky: &Sky) -> io::Result<()> {
    writeln!(
        out,
        "Tick {}\n   slot  kind               x       y    vx    vy  state",
        sky.ticks()
    )?;
    for ObjectRecord { slot, kind, x, y, vx, vy, state, .. } in records(sky).take(MAX_LISTED) {
        let state = state.map_or_else(String::new, |state| format!("  {}", printable(state)));
        writeln!(out, "{slot:>7}  {kind:<9} {x:>10.1} {y:>7.1} {vx:>5} {vy:>5}{state}")?;
    }
    match sky.objects().skip(MAX_LISTED).count() {
        0 => writeln!(out),
        more => writeln!(out, "and {more} more, which --json lists\n"),
    }
}

fn print_view(out: &mut impl Write, sky: &Sky) -> io::Result<()> {
    let (columns, rows) = PICTURE_SIZE;
    let mut picture = vec![vec![' '; columns]; rows];
    let symbol = |object: &Object| match object.kind() {
        Kind::Plane => 'P',
        Kind::Crow(_) if sky.mind(object).is_some_and(|mind| mind.state() == "avoiding") => '!',
        Kind::Crow(_) => 'v',
        Kind::Explosion => '*',
        Kind::Carcass => 'x',
        Kind::Bullet => '-',
    };
    for object in sky.objects().map(|(_, object)| object).chain([sky.plane()]) {
        let across = sky.right_of_plane(object) / VIEW_WIDTH as f32 + 0.5;
        let down = object.position().y / VIEW_HEIGHT as f32;
        if (0.0..1.0).contains(&across) {
            picture[((down * rows as f32) as usize).min(rows - 1)]
                [((across * columns as f32) as usize).min(columns - 1)] = symbol(object);
        }
    }
    let edge = "-".repeat(columns);
    writeln!(out, "+{edge}+")?;
    picture.iter().try_for_each(|row| writeln!(out, "|{}|", String::from_iter(row)))?;
    writeln!(out, "+{edge}+\nP plane  v cruising  ! avoiding  - bullet  * explosion  x carcass\n")
}
