//! Files that a release wrote. They are never made again.

use watchkeep::{Recording, Replay, World};
use watchkeep_games::history::Match;

use crate::host::{Host, Movement};
use crate::{Result, Scene, Trace, games};

/// A save or a recording.
pub struct Fixture {
    /// Its path from the folder `crates`.
    pub path: &'static str,
    /// Its contents.
    pub bytes: &'static [u8],
}

macro_rules! fixtures {
    ($($path:expr,)*) => {
        &[$(Fixture { path: $path, bytes: include_bytes!(concat!("../../", $path)) }),*]
    };
}

/// Saves of version 1.
pub const SAVES: &[Fixture] = fixtures![
    "watchkeep/tests/fixtures/v1/hunt.wksave",
    "watchkeep-games/tests/fixtures/v1/sentry.wksave",
    "watchkeep-games/tests/fixtures/v1/crows.wksave",
    "watchkeep-golden/fixtures/v1/squads.wksave",
    "watchkeep-golden/fixtures/v1/creatures.wksave",
    "watchkeep-golden/fixtures/v1/creatures-with-bodies.wksave",
];

/// Recordings of version 1.
pub const RECORDINGS: &[Fixture] = fixtures![
    "watchkeep/tests/fixtures/v1/hunt.wkrec",
    "watchkeep/tests/fixtures/v1/medley.wkrec",
    "watchkeep-games/tests/fixtures/v1/sentry.wkrec",
    "watchkeep-games/tests/fixtures/v1/crows.wkrec",
];

macro_rules! pairs {
    ($($name:literal,)*) => {
        &[$(fixtures![
            concat!("watchkeep-golden/fixtures/v2/", $name, ".wkrec"),
            concat!("watchkeep-golden/fixtures/v2/", $name, ".wksave"),
        ]),*]
    };
}

/// Files of version 2: each recording with a save from one of its ticks. `stream` is a streamed recording
/// whose oldest part has been overwritten. The others are from Heist.
pub const PAIRS: &[&[Fixture; 2]] = pairs![
    "alert",
    "companion",
    "cover",
    "disguise",
    "dog",
    "lockers",
    "stairs",
    "stream",
    "talk",
];

/// A won stealth game of version 2, and a save from its turn 33.
pub const HOUND: &[Fixture; 2] = pairs!["hound",][0];

impl Fixture {
    /// Its file name.
    pub fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }
}

pub(crate) fn scenes() -> Vec<Scene> {
    let saves = SAVES.iter().flat_map(|it| {
        [
            Scene::new(format!("opened/{}", it.name()), |trace| open(it.bytes, trace)),
            Scene::new(format!("resumed/{}", it.name()), |trace| resume(it.bytes, trace)),
        ]
    });
    let recordings = RECORDINGS
        .iter()
        .map(|it| Scene::new(format!("replayed/{}", it.name()), |trace| replay(it.bytes, trace)));
    saves.chain(recordings).collect()
}

/// No tick runs here, so these values must hold even after agents come to act differently.
fn open(bytes: &[u8], trace: &mut Trace) -> Result {
    let (world, attachment) = World::load(bytes)?;
    trace.entry(format_args!("{attachment:?}"));
    trace.entry(format_args!(
        "{} {} {}",
        world.cell_size(),
        world.tick_seconds(),
        world.moves_by_cells()
    ));
    for position in world.targets().map(|it| it.1).chain(world.lamps().map(|it| it.1)) {
        trace.line(format_args!("{} {} {}", position.x, position.y, world.light_at(position)?));
    }
    trace.entry("agents");
    for agent in world.agents() {
        let (id, source) = (agent.id().to_bits(), agent.behavior().source());
        trace.line(format_args!("{id} {} {} {source}", agent.tag(), agent.team()));
    }
    trace.tick(&world);
    Ok(())
}

fn resume(bytes: &[u8], trace: &mut Trace) -> Result {
    match Match::load(bytes) {
        Ok(Match::Sentry(mut game)) => {
            games::sneak(&mut game, &games::CARELESS_MOVES.repeat(6), trace)
        }
        Ok(Match::Crows(mut waves)) => games::fly(&mut waves, 200, trace),
        Err(_) => {
            let (world, _) = World::load(bytes)?;
            let movement = if world.moves_by_cells() { Movement::Cells } else { Movement::Free };
            let mut host = Host::new(world, movement);
            (0..200).try_for_each(|_| host.tick(trace))
        }
    }
}

fn replay(bytes: &[u8], trace: &mut Trace) -> Result {
    let mut replay = Replay::new(Recording::load(bytes)?.0)?;
    for tick in replay.first_tick()..=replay.last_tick() {
        replay.seek(tick);
        trace.tick(replay.world());
        for agent in replay.world().agents().take(5) {
            trace.explanation(&replay.why(agent.id())?);
        }
    }
    Ok(())
}
