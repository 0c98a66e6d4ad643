//! The memory that a file can take as it loads. The tests named `optimized_` go to the full limit, and
//! print what they measure.

use watchkeep::{AgentDef, Behavior, Error, Grid, Recording, World, WorldDef, Wrap};

use super::*;
use crate::support::{center, with_checksum};

/// As `World::load` and `Recording::load` state it.
const LIMIT: u64 = 3 << 30;
/// A little less than the largest file.
const FULL: usize = World::MAX_FILE_BYTES - (2 << 20);
const TOO_MUCH: &str = "there can be at most 2048 MiB of loaded data in a save or a recording";
const IDLE: &str = "version = 1\nstart = 'idle'\nstates.idle = {}\n";

fn empty_world() -> World {
    World::new(WorldDef::without_grid(Wrap::NONE)).unwrap()
}

fn empty_save() -> Vec<u8> {
    empty_world().save(&[]).unwrap()
}

fn empty_recording() -> Vec<u8> {
    let mut world = empty_world();
    world.start_recording();
    world.recording().unwrap().save(&[]).unwrap()
}

/// The outcome of loading a save or a recording, and the most bytes that were held at once.
fn load(file: &[u8]) -> (Result<(), Error>, u64) {
    let mut outcome = Ok(());
    let used = allocation_counter::measure(|| {
        outcome = match file.starts_with(b"WKEEPSAV") {
            true => World::load(file).map(drop),
            false => Recording::load(file).and_then(|loaded| loaded.0.start().map(drop)),
        };
    });
    (outcome, used.bytes_max)
}

#[track_caller]
fn is_refused_at_once(file: &[u8], message: &str) {
    let (outcome, used) = load(file);
    assert_eq!(outcome.unwrap_err().to_string(), message);
    assert!(used < 4 * file.len() as u64 + 100_000, "{used}");
}

#[track_caller]
fn keeps_to_the_limit(what: &str, file: &[u8]) -> Result<(), Error> {
    let (outcome, used) = load(file);
    println!("{:5} MiB  {what}: {outcome:?}", used >> 20);
    assert!(used <= LIMIT, "{what} took {used} bytes");
    outcome
}

#[track_caller]
fn is_too_much(what: &str, file: &[u8]) {
    assert_eq!(keeps_to_the_limit(what, file).unwrap_err().to_string(), TOO_MUCH);
}

/// A save of so many copies of one agent, after `edit` has changed its record.
fn crowd(behavior: &Behavior, count: usize, edit: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut world = World::new(WorldDef::new(Grid::new(4, 4).unwrap())).unwrap();
    world.add_agent(AgentDef::new(behavior, center(1, 1))).unwrap();
    let save = world.save(&[]).unwrap();
    let agent = edit(items(items(field(&world_of(&save), AGENTS))[0])[1]);
    let slot = [&[0x82, 0][..], &agent].concat();
    world_with(&save, AGENTS, &repeated(&slot, count.min(FULL / slot.len())))
}

/// Its patterns play `step` 10,000 times.
fn copying(step: &str) -> String {
    let plays = |name: &str| format!("{{ play = '{name}' }},").repeat(100);
    format!("{IDLE}[patterns]\na = [{step}]\nb = [{}]\nc = [{}]", plays("a"), plays("b"))
}

#[test]
fn a_list_is_paid_for_before_it_is_made() {
    // Two bytes in the file are more than a hundred in memory.
    let squads = repeated(EMPTY_RECORD, 22_000_000);
    is_refused_at_once(&world_with(&empty_save(), SQUADS, &squads), TOO_MUCH);
}

#[test]
fn a_list_that_claims_more_items_than_there_are_bytes_costs_nothing() {
    let set_route = [cbor(28), cbor(0), vec![0x9a, 1, 0, 0, 0]].concat();
    let file = file_with(&empty_recording(), CALLS, &bytes(&set_route));
    is_refused_at_once(&file, "the file is damaged: its layout is wrong");
}

#[test]
fn a_behavior_is_not_parsed_unless_there_is_room_for_that() {
    let bases = vec![("base", "#".repeat(Behavior::MAX_BYTES)); 4];
    let file = file_with(&empty_save(), BEHAVIORS, &cbor([IDLE]));
    is_refused_at_once(&file_with(&file, BASES, &cbor([(0, bases)])), TOO_MUCH);
}

#[test]
fn a_short_behavior_cannot_be_copied_into_gigabytes() {
    let kinds = format!("[{}]", format!("'{}',", "k".repeat(64)).repeat(1000));
    let options = "{ enter = 'idle' },".repeat(64);
    let choice = format!("{{ if.sees = {kinds}, choose = [{options}] }},");
    for text in [
        copying(&format!("{{ tell = {kinds} }}")),
        format!("{IDLE}shared.all = [{}]", choice.repeat(12)),
    ] {
        let used = allocation_counter::measure(|| {
            let error = Behavior::from_toml(&text).unwrap_err().to_string();
            assert!(error.contains("would take more than 128 MiB"), "{error}");
        });
        assert!(used.bytes_max < 140 << 20, "{used:?}");
    }
}

#[test]
#[ignore = "it takes gigabytes"]
fn optimized_the_largest_real_saves_load() {
    let attached = file_with(&empty_save(), ATTACHMENT, &bytes(&vec![0; FULL]));
    assert_eq!(keeps_to_the_limit("an attachment", &attached), Ok(()));
    let idle = Behavior::from_toml(IDLE).unwrap();
    for (what, behavior, count) in [
        ("4,000,000 idle agents", idle, 4_000_000),
        ("2,000,000 crows", Behavior::crow(), 2_000_000),
        ("1,000,000 guards", Behavior::guard(), 1_000_000),
    ] {
        assert_eq!(keeps_to_the_limit(what, &crowd(&behavior, count, <[u8]>::to_vec)), Ok(()));
    }
    let largest = Grid::new(Grid::MAX_SIDE, Grid::MAX_SIDE).unwrap();
    let save = World::new(WorldDef::new(largest)).unwrap().save(&[]).unwrap();
    assert_eq!(keeps_to_the_limit("the largest map", &save), Ok(()));
}

#[test]
#[ignore = "it takes gigabytes"]
fn optimized_a_forged_world_keeps_to_the_limit() {
    let names = repeated(&cbor(""), 60_000_000);
    is_too_much("names", &file_with(&empty_save(), NAMES, &names));
    is_too_much("guards", &crowd(&Behavior::guard(), 4_000_000, <[u8]>::to_vec));

    let timers = Vec::from_iter((0..1000).map(|number| format!("t{number}")));
    let timed = Behavior::from_toml(&format!("{IDLE}timers = {timers:?}")).unwrap();
    is_too_much("timers that are left out", &crowd(&timed, 4_000_000, |agent| without(agent, 10)));

    let hunt = World::load(include_bytes!("../../fixtures/v1/hunt.wksave")).unwrap().0;
    let save = hunt.save(&[]).unwrap();
    let squad = items(field(&world_of(&save), SQUADS))[0].to_vec();
    let squads = repeated(&squad, FULL / squad.len());
    is_too_much("search maps", &world_with(&save, SQUADS, &squads));

    // Version 1: the settings, nine empty fields, and 100,000,000 noises.
    let start = [&[0; 4][..], &1_f32.to_le_bytes(), &[100], &[0; 9], &[0x80, 0xc2, 0xd7, 0x2f]];
    let plain = [start.concat(), vec![0; 400_000_002]].concat();
    let outcome = keeps_to_the_limit("version 1", &with_contents(b"WKEEPSAV\x01\0\0\0", &plain));
    assert!(matches!(outcome, Err(Error::FileTooLarge { .. })));
}

#[test]
#[ignore = "it takes gigabytes"]
fn optimized_forged_behaviors_keep_to_the_limit() {
    let filled = |start: &str, item: &str, end: &str| {
        format!("{IDLE}{start}{}{end}", item.repeat(1_000_000 / item.len()))
    };
    let long_name = format!("{{ emit = '{}' }},", "\u{10000}".repeat(64));
    for (what, text) in [
        ("short behaviours", IDLE.into()),
        ("patterns", copying(&long_name.repeat(7))),
        ("actions", filled("on_birth = [", "'stop',", "]")),
        ("rules", filled("shared.all = [", "{if.x={above=1,below=2},do=['stop']},", "]")),
    ] {
        let texts = repeated(&cbor(&text), 1_000_000.min(FULL / (text.len() + 8)));
        is_too_much(what, &file_with(&empty_save(), BEHAVIORS, &texts));
    }

    // Parsing takes the most when keys nest. These three files are as much as is parsed.
    let nested = |extends: &str| {
        let keys = (0..7000).map(|number| format!("{extends}{number}{}=1\n", ".a".repeat(70)));
        format!("extends = '{extends}'\n{}", String::from_iter(keys))
    };
    let bases = [("b", nested("c")), ("c", nested("d")), ("d", IDLE.into())];
    let file = file_with(&empty_save(), BEHAVIORS, &cbor([nested("b")]));
    let file = file_with(&file, BASES, &cbor([(0, bases)]));
    // A sound file with keys that this release does not know is taken for a newer one.
    assert!(matches!(keeps_to_the_limit("nested keys", &file), Err(Error::NewerFile { .. })));
}

#[test]
#[ignore = "it takes gigabytes"]
fn optimized_a_forged_recording_keeps_to_the_limit() {
    let steps = [0, 0, 0xf6].repeat(FULL / 3);
    is_too_much("steps", &file_with(&empty_recording(), CALLS, &bytes(&steps)));
    let keyframes = repeated(&[0x82, 1, 0x40], 60_000_000);
    is_too_much("keyframes", &file_with(&empty_recording(), KEYFRAMES, &keyframes));

    let stream = |contents: &dyn Fn(u64) -> Vec<u8>| {
        let (mut file, mut number) = (b"WKEEPSTR\x01\0\0\0".to_vec(), 0);
        loop {
            let contents = contents(number);
            if file.len() + contents.len() > FULL {
                return file;
            }
            let length = (contents.len() as u32).to_le_bytes();
            let chunk = [&b"\x89WKc"[..], &length, &number.to_le_bytes(), &contents];
            file.extend(with_checksum(chunk.concat()));
            number += 1;
        }
    };
    let outcome = keeps_to_the_limit("empty chunks", &stream(&|_| EMPTY_RECORD.into()));
    assert_eq!(outcome, Err(Error::TruncatedFile));
    let start = with(EMPTY_RECORD, WORLD, &bytes(&world_of(&empty_save())));
    let calls = with(EMPTY_RECORD, CALLS, &bytes(&steps[..3 * 30_000_000]));
    let chunk = |number: u64| match number.checked_sub(1) {
        None => start.clone(),
        Some(before) => with(&calls, 10, &cbor(before * 30_000_000)),
    };
    is_too_much("streamed steps", &stream(&chunk));
}
