//! Recordings that are written to a file as they go, followed, cut and written over.

use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use watchkeep::{Cause, Error, Grid, Intent, Random, Recording, Replay, TargetId, World, WorldDef};

use super::mischief::{meddle, scene};
use super::recordings::intents;
use super::{Host, Moves};

/// A file that can be read while a world writes it, on a disk of some size.
#[derive(Clone)]
struct File(Arc<Mutex<Cursor<Vec<u8>>>>, u64);

impl File {
    fn new() -> Self {
        Self(Arc::default(), u64::MAX)
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().get_ref().clone()
    }

    fn replay(&self) -> Replay {
        Replay::new(Recording::load(&self.bytes()).unwrap().0).unwrap()
    }

    fn lazy_replay(&self) -> Replay {
        Replay::lazy(Recording::load(&self.bytes()).unwrap().0).unwrap()
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap();
        match self.1 - file.position() {
            0 => Err(io::Error::other("the disk is full")),
            room => file.write(&bytes[..bytes.len().min(room as usize)]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.lock().unwrap().seek(to)
    }
}

/// So small that a keyframe comes about every 300 ticks.
const RING: u64 = 130_000;

/// A game that notes the intents after each step.
struct Game {
    host: Host,
    thief: TargetId,
    random: Random,
    intents: Vec<Vec<Intent>>,
}

impl Game {
    fn streaming_to(file: &File, max_bytes: u64) -> Self {
        let mut random = Random::new(3, 0);
        let (mut host, thief) = scene(&mut random, Moves::Freely);
        host.world.stream_recording(file.clone(), max_bytes).unwrap();
        Self { intents: vec![Vec::new()], host, thief, random }
    }

    fn play(&mut self, ticks: u64) {
        for _ in 0..ticks {
            meddle(&mut self.random, &mut self.host, self.thief);
            self.host.tick_unchecked();
            self.intents.push(intents(&self.host.world));
        }
    }

    fn roll_back(&mut self, to: &Host) {
        self.host.world.clone_from(&to.world);
        self.host.bodies = to.bodies.clone();
        self.intents.truncate(to.world.tick() as usize + 1);
    }

    #[track_caller]
    fn is_shown_by(&self, replay: &mut Replay) {
        for tick in [replay.last_tick(), replay.first_tick() + 1, replay.last_tick() - 3] {
            replay.seek(tick);
            assert_eq!(intents(replay.world()), self.intents[tick as usize], "tick {tick}");
        }
        assert_eq!(replay.diverged_at(), None);
    }
}

/// Thirty ticks are a second.
#[track_caller]
fn is_within_a_second(replay: &Replay, world: &World) {
    assert!(replay.last_tick() + 30 > world.tick(), "{} of {}", replay.last_tick(), world.tick());
}

fn stories(replay: &Replay) -> Vec<Cause> {
    replay.agents().flat_map(|(id, _)| replay.timeline(id)).collect()
}

#[track_caller]
fn is_same_story(one: &[Cause], other: &[Cause]) {
    assert_eq!(one.iter().zip(other).find(|(one, other)| one != other), None);
    assert!(one.len() == other.len() && one.len() > 100);
}

#[test]
fn the_file_keeps_its_size_and_opens_up_to_the_last_second_at_any_moment() {
    let file = File::new();
    let mut game = Game::streaming_to(&file, RING);
    for _ in 0..8 {
        game.play(211);
        let mut replay = file.lazy_replay();
        assert!(file.bytes().len() as u64 <= RING);
        is_within_a_second(&replay, &game.host.world);
        game.is_shown_by(&mut replay);
    }
    assert!(file.lazy_replay().first_tick() > 0, "the ring has not gone round");
    let last = game.host.world.tick();
    drop(game);
    let replay = file.replay();
    assert_eq!((replay.last_tick(), replay.diverged_at()), (last, None));
}

#[test]
fn a_half_written_chunk_costs_only_the_oldest_and_the_newest_ticks() {
    let file = File::new();
    let mut game = Game::streaming_to(&file, RING);
    game.play(100);
    for _ in 0..250 {
        let (before, last) = (file.bytes(), game.host.world.tick());
        game.play(6);
        let mut torn = file.bytes();
        let differs = |&at: &usize| before.get(at) != Some(&torn[at]);
        let changed = Vec::from_iter((0..torn.len()).filter(differs));
        let middle = changed[changed.len() / 2];
        torn.truncate(middle);
        torn.extend(before.iter().skip(middle));
        if last.is_multiple_of(4) {
            let replay = Replay::lazy(Recording::load(&torn).unwrap().0).unwrap();
            assert!((last - 6..=last + 6).contains(&replay.last_tick()));
        }
    }
}

#[test]
fn a_follower_keeps_up_through_rollbacks_and_tells_what_a_whole_replay_does() {
    let file = File::new();
    let mut game = Game::streaming_to(&file, RING);
    let mut follower = file.lazy_replay();
    // One rollback is deep enough to go back past a keyframe.
    for (ticks, taken_back) in [(50, 5), (100, 40), (60, 350), (9, 1), (230, 20), (100, 3)] {
        let play = |game: &mut Game, follower: &mut Replay, ticks: u64| {
            for done in (0..ticks).step_by(50) {
                game.play(50.min(ticks - done));
                assert_eq!(follower.follow(&mut Cursor::new(file.bytes())), Ok(true));
            }
        };
        play(&mut game, &mut follower, ticks);
        let moment = game.host.clone();
        for is_final in [false, true] {
            play(&mut game, &mut follower, if is_final { 40 } else { taken_back });
            follower.seek(u64::MAX);
            follower.analyze(100).unwrap();
            if !is_final {
                game.roll_back(&moment);
            }
        }
        assert_eq!(follower.analyze(u64::MAX), Ok(0));
        is_within_a_second(&follower, &game.host.world);
        game.is_shown_by(&mut follower);
    }
    let mut in_memory = Replay::new(game.host.world.recording().unwrap()).unwrap();
    drop(game);
    assert_eq!(follower.follow(&mut Cursor::new(file.bytes())), Ok(true));
    follower.analyze(u64::MAX).unwrap();
    // Only the file lacks the calls since the last tick.
    let until_the_end = |replay: &Replay| {
        Vec::from_iter(stories(replay).into_iter().filter(|it| it.tick < replay.last_tick()))
    };
    in_memory.seek(follower.world().tick());
    is_same_story(&until_the_end(&follower), &until_the_end(&in_memory));
}

#[test]
fn segments_tell_the_same_story_in_any_order_and_after_a_save() {
    let file = File::new();
    Game::streaming_to(&file, RING).play(700);
    let whole = file.replay();
    let saved = whole.recording().save(&[]).unwrap();
    let mut lazy = Replay::lazy(Recording::load(&saved).unwrap().0).unwrap();
    assert!(
        !lazy.seek_partly(700, 1) && lazy.world().tick() > lazy.first_tick() + 50,
        "it began at no keyframe"
    );
    assert!(lazy.analyze(50).unwrap() >= 650 - lazy.first_tick());
    assert_eq!(lazy.analyze(u64::MAX), Ok(0));
    lazy.seek(0);
    is_same_story(&stories(&lazy), &stories(&whole));
    assert_eq!(lazy.diverged_at(), None);
    assert_eq!(lazy.end_checksum(), whole.end_checksum());
}

#[test]
fn a_file_that_is_cut_replaced_or_begun_anew_does_not_go_on_and_the_replay_is_kept() {
    let (file, other) = (File::new(), File::new());
    let mut game = Game::streaming_to(&file, 8 << 20);
    game.play(100);
    let mut follower = file.replay();
    let mut another = Game::streaming_to(&other, 8 << 20);
    another.random = Random::new(9, 9);
    another.play(150);
    let bytes = file.bytes();
    for changed in [&bytes[..bytes.len() - 1], &[], &other.bytes()] {
        assert_eq!(follower.follow(&mut Cursor::new(changed)), Ok(false));
    }
    game.is_shown_by(&mut follower);
    for length in (0..bytes.len()).step_by(211) {
        let ticks =
            Recording::load(&bytes[..length]).map(|it| Replay::lazy(it.0).unwrap().last_tick());
        assert!(matches!(ticks, Ok(0..=100) | Err(Error::TruncatedFile)), "{ticks:?}");
    }

    game.roll_back(&another.host);
    assert_eq!(follower.follow(&mut Cursor::new(file.bytes())), Ok(false));
    assert_eq!(file.replay().first_tick(), 150);
}

#[test]
fn a_file_that_is_created_anew_gets_nothing_of_the_recording_before() {
    let file = File::new();
    let mut game = Game::streaming_to(&file, 8 << 20);
    game.play(8);
    *file.0.lock().unwrap() = Cursor::default();
    game.host.world.stream_recording(file.clone(), 8 << 20).unwrap();
    game.play(12);
    let mut replay = file.replay();
    assert_eq!((replay.first_tick(), replay.last_tick()), (8, 20));
    game.is_shown_by(&mut replay);
}

#[test]
fn a_file_that_cannot_take_it_is_an_error_and_the_game_goes_on() {
    let file = File(Arc::default(), 30_000);
    let mut game = Game::streaming_to(&file, 8 << 20);
    assert_eq!(game.host.world.stream_error(), None);
    game.host.refuses("is not empty", |world| world.stream_recording(file.clone(), 8 << 20));
    game.host.refuses("needs at least", |world| world.stream_recording(File::new(), 5000));
    game.host.refuses("size is 0", |world| world.stream_recording(File::new(), 0));
    game.play(400);
    assert!(game.host.world.stream_error().unwrap().to_string().contains("the disk is full"));
    game.is_shown_by(&mut file.replay());
}

#[test]
fn a_refused_call_touches_neither_the_running_stream_nor_the_new_file() {
    let (file, other) = (File::new(), File::new());
    let mut game = Game::streaming_to(&file, 8 << 20);
    game.play(8);
    let before = file.bytes();
    game.host.refuses("needs at least", |world| world.stream_recording(other.clone(), 5000));
    assert!(file.bytes() == before && other.bytes().is_empty());

    // The file seems cut short for as long as the call takes.
    let whole = std::mem::take(file.0.lock().unwrap().get_mut());
    game.host.refuses("needs at least", |world| world.stream_recording(other.clone(), 5000));
    *file.0.lock().unwrap().get_mut() = whole;
    game.play(100);
    assert_eq!(game.host.world.stream_error(), None);
    is_within_a_second(&file.replay(), &game.host.world);
}

#[test]
fn a_stream_that_has_failed_makes_no_more_keyframes() {
    let mut world = World::new(WorldDef::new(Grid::new(1000, 1000).unwrap())).unwrap();
    world.stream_recording(File(Arc::default(), 1_001_000), 64 << 20).unwrap();
    (0..600).for_each(|_| world.step());
    assert!(world.stream_error().is_some());
    let used = allocation_counter::measure(|| (0..2500).for_each(|_| world.step()));
    assert!(used.bytes_total < 500_000, "a keyframe has a million bytes: {used:?}");
}
