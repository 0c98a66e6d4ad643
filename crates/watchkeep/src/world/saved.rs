//! A world as bytes, and back.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::actor::{Actor, Body, Duty};
use super::cast::Cast;
use super::hearsay::Reported;
use super::stage::Stage;
use super::{State, World};
use crate::behavior::{Mind, Shelf};
use crate::door::Door;
use crate::error::Error;
use crate::format::{self, Kind, Loaded, Saved, require, saved_by_field, v1};
use crate::grid::{Grid, Terrain};
use crate::id::{AgentId, Slots};
use crate::math::{Cell, ONE, Point};
use crate::sense::{Sound, Target};
use crate::space::{Lamp, Space};
use crate::squad::Squad;

/// Far more than any game runs, and far enough from overflowing.
const LAST_TICK: u64 = 1 << 62;
const BLOCKS_SIGHT: u8 = 128;

impl World {
    /// The most bytes that a save or a recording may have, packed or unpacked.
    pub const MAX_FILE_BYTES: usize = format::MAX_BYTES;

    /// Everything in the world, with an `attachment` for what your game has besides. It needs no
    /// other file, and opens in every later release.
    ///
    /// ```
    /// use watchkeep::{Grid, World, WorldDef};
    ///
    /// let world = World::new(WorldDef::new(Grid::new(8, 8)?))?;
    /// let bytes = world.save(b"score: 12")?;
    ///
    /// let (loaded, attachment) = World::load(&bytes)?;
    /// assert_eq!((loaded.checksum(), &attachment[..]), (world.checksum(), &b"score: 12"[..]));
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::FileTooLarge`].
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, Error> {
        format::seal(Kind::Save, &v1::Save { world: self.to_v1(), attachment: attachment.into() })
    }

    /// The world that was [saved](Self::save), and the attachment. It goes on exactly as the
    /// original would, and the same ids name the same things.
    ///
    /// # Errors
    /// [`Error::WrongFile`], [`Error::TruncatedFile`], [`Error::DamagedFile`],
    /// [`Error::NewerFile`] and [`Error::FileTooLarge`].
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Error> {
        let v1::Save { world, attachment } = format::open(Kind::Save, bytes)?;
        Ok((Self::from_v1(world)?, attachment))
    }

    pub(super) fn to_v1(&self) -> v1::World {
        let State { tick, space, agents, squads, targets, sounds, sightings } = &self.state;
        let mut shelf = Shelf::default();
        v1::World {
            stage: self.stage.save(),
            tick: *tick,
            space: save_space(space),
            agents: agents.save(|body, actor| Box::new(save_agent(body, actor, &mut shelf))),
            behaviors: shelf.save(),
            squads: squads.iter().map(|(&number, squad)| (number, squad.save())).collect(),
            targets: targets.save(|_, target| target.save()),
            sounds: sounds.save(),
            sightings: sightings.save(),
        }
    }

    pub(super) fn from_v1(file: v1::World) -> Loaded<Self> {
        let v1::World { stage, tick, behaviors, space, agents, squads, targets, sounds, sightings } =
            file;
        require(tick < LAST_TICK, "the tick")?;
        let (stage, shelf) = (Stage::load(stage)?, Shelf::load(&behaviors)?);
        let space = load_space(space, &stage)?;
        let load_agent = |agent: Box<v1::Agent>| load_agent(*agent, &shelf, &stage, &space, tick);
        let state = State {
            tick,
            agents: Cast::load(agents, load_agent)?,
            squads: Vec::<(u32, Squad)>::load(squads, tick)?.into_iter().collect(),
            targets: Slots::load(targets, |target| Target::load(target, tick))?,
            sounds: Saved::load(sounds, tick)?,
            sightings: Saved::load(sightings, tick)?,
            space,
        };
        let mut points = (state.targets.iter().map(|(_, target)| target.position))
            .chain(state.sounds.iter().map(|sound| sound.position))
            .chain(state.space.lamps.iter().map(|(_, lamp)| lamp.position));
        require(points.all(|point| stage.holds(point)), "a position")?;
        drop(points);
        require(state.do_squads_agree(), "a squad's members")?;
        Ok(Self::from_parts(Arc::new(stage), state))
    }
}

impl State {
    /// Whether the squads list just those agents that are in them, and each once.
    fn do_squads_agree(&self) -> bool {
        let listed = self.squads.iter().flat_map(|(&number, squad)| {
            squad.members().iter().map(move |member| (member.id, number))
        });
        let enlisted = self
            .agents
            .keys()
            .filter_map(|key| Some((AgentId(key), self.agents.get(key).ok()?.1.squad()?)));
        let enlisted = BTreeSet::from_iter(enlisted);
        listed.clone().count() == enlisted.len() && BTreeSet::from_iter(listed) == enlisted
    }
}

fn save_agent(body: &Body, actor: &Actor, shelf: &mut Shelf) -> v1::Agent {
    let &Body { position, ticks_to_sleep, is_attentive: _, may_flock: _ } = body;
    let &Actor { ref mind, ref duty, velocity, facing, tag, team, is_sighted_by_host } = actor;
    let ([position, velocity, facing], duty) =
        ([position, velocity, facing].map(|point| point.save()), duty.save());
    let (behavior, beliefs) = mind.save(shelf);
    v1::Agent {
        position,
        ticks_to_sleep,
        behavior,
        beliefs,
        duty,
        velocity,
        facing,
        tag,
        team,
        is_sighted_by_host,
    }
}

fn load_agent(
    file: v1::Agent,
    shelf: &Shelf,
    stage: &Stage,
    space: &Space,
    now: u64,
) -> Loaded<(Body, Actor)> {
    let v1::Agent {
        position,
        ticks_to_sleep,
        behavior,
        beliefs,
        duty,
        velocity,
        facing,
        tag,
        team,
        is_sighted_by_host,
    } = file;
    let mind = Mind::load(shelf.get(behavior)?, beliefs, space.terrain().is_some(), now)?;
    let (position, velocity, facing) =
        (Point::load(position, now)?, Point::load(velocity, now)?, Point::load(facing, now)?);
    let (duty, program) = (Option::<Box<Duty>>::load(duty, now)?, mind.program());
    let fits = |duty: &Duty| {
        (duty.walker.is_some(), duty.route.is_some())
            == (program.body.is_some(), program.body.is_none())
            && (duty.squad.is_none() || program.squad.is_some())
    };
    let is_sound = duty.is_some() == (mind.errands().is_some() && space.terrain().is_some())
        && duty.as_deref().is_none_or(fits)
        && stage.holds(position)
        && facing != Point::ZERO
        && ticks_to_sleep < mind.ticks_per_think(stage.tick_micros());
    require(is_sound, "an agent")?;
    let body = Body::new(position, ticks_to_sleep, &mind);
    Ok((body, Actor { mind, duty, velocity, facing, tag, team, is_sighted_by_host }))
}

pub(super) fn save_terrain(terrain: Terrain) -> u8 {
    terrain.cost().unwrap_or(0) + BLOCKS_SIGHT * u8::from(terrain.blocks_sight())
}

pub(super) fn load_terrain(byte: u8) -> Result<Terrain, Error> {
    let cost = byte % BLOCKS_SIGHT;
    let terrain = if cost == 0 { Terrain::WALL } else { Terrain::costing(cost)? };
    Ok(terrain.with_sight_blocked(byte >= BLOCKS_SIGHT))
}

fn save_space(space: &Space) -> v1::Space {
    let grid = space.terrain().map(|grid| v1::Grid {
        width: grid.width(),
        height: grid.height(),
        cells: grid.cells().map(|cell| save_terrain(grid.terrain(cell))).collect(),
    });
    let (doors, lamps) =
        (space.doors().iter().map(Saved::save).collect(), space.lamps.save(|_, lamp| lamp.save()));
    v1::Space { grid, doors, lamps, ambient_light: space.ambient_light }
}

fn load_space(file: v1::Space, stage: &Stage) -> Loaded<Space> {
    let v1::Space { grid, doors, lamps, ambient_light } = file;
    let load_grid = |v1::Grid { width, height, cells }| {
        let is_whole = u64::from(width) * u64::from(height) == cells.len() as u64;
        let mut grid = is_whole.then(|| Grid::new(width, height).ok()).flatten()?;
        for (cell, byte) in grid.cells().zip(cells) {
            grid.set(cell, load_terrain(byte).ok()?).ok()?;
        }
        Some(grid).filter(|_| stage.torus.periods() == [0, 0])
    };
    let grid = grid.map(|grid| load_grid(grid).ok_or(Error::DamagedFile { part: "the map" }));
    let (mut space, doors) =
        (Space::new(grid.transpose()?, stage.torus), Vec::<(Cell, Door)>::load(doors, 0)?);
    require(doors.is_sorted_by(|a, b| a.0 < b.0), "the order of the doors")?;
    for (cell, door) in doors {
        require(space.terrain().is_some_and(|grid| !grid.is_wall(cell)), "the place of a door")?;
        space.put_door(cell, Some(door));
    }
    require(ambient_light <= ONE as u32, "the light")?;
    (space.lamps, space.ambient_light) =
        (Slots::load(lamps, |lamp| Lamp::load(lamp, 0))?, ambient_light);
    Ok(space)
}

saved_by_field!(Duty { keys, squad, has_radio, route, walker });
saved_by_field!(Lamp { position, radius });
saved_by_field!(Target { position, exposure, team }, "a target" if |it, _| it.exposure <= ONE as u32);
saved_by_field!(Sound { position, loudness, team });
saved_by_field!(Reported { agent, target, clarity }, "a sighting" if |it, _| it.clarity <= ONE as u32);
