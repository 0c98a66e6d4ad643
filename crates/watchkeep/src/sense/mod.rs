//! Sight and hearing: the only code that reads where targets and noises really are.

mod sight;
mod sound;

use std::cmp::Reverse;

pub use sight::Closeness;
use sight::Subject;
pub(crate) use sight::{Miss, Sight};
pub use sound::SoundField;

use crate::checksum::{Checksum, Digest};
use crate::id::TargetId;
use crate::math::{Cell, ONE, Point, scaled};
use crate::space::Space;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hearing {
    /// For a noise of loudness 1, in fixed point. Without a limit it is `u32::MAX`.
    pub range: u32,
    pub through_walls: bool,
}

/// An agent without one of these is blind, or deaf.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses {
    pub sight: Option<Sight>,
    pub hearing: Option<Hearing>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub position: Point,
    /// From 0 to `ONE`.
    pub exposure: u32,
    pub team: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sound {
    pub position: Point,
    /// `ONE` is an ordinary noise.
    pub loudness: u32,
    pub team: Option<u32>,
}

impl Hearing {
    pub fn range_for(self, sound: &Sound) -> u32 {
        scaled(self.range, sound.loudness)
    }
}

/// What there is to perceive in one tick.
pub(crate) struct Scene<'a> {
    pub space: &'a Space,
    /// In order of x.
    pub targets: &'a [(TargetId, Target)],
    pub sounds: &'a [Sound],
    /// Doors that were left open, and that nobody has noticed yet.
    pub open_doors: &'a [Cell],
}

#[derive(Clone, Copy)]
pub(crate) struct Observer {
    pub position: Point,
    pub facing: Point,
    pub team: u32,
}

/// What one agent perceives in one tick.
#[derive(Debug, Default)]
pub(crate) struct Percepts {
    /// In the order in which they were made.
    pub noises: Vec<Heard>,
    /// The nearest comes last.
    pub sightings: Vec<Sighting>,
    pub open_doors: Vec<Cell>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heard {
    pub seems_at: Cell,
    pub comes_from: Cell,
    /// How far it came, in fixed point.
    pub distance: u32,
    /// Its place among the tick's sounds.
    pub number: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub target: TargetId,
    pub cell: Cell,
    /// The agent's position less the target's, the short way round.
    pub from_target: Point,
    pub closeness: Closeness,
    /// Up to `ONE`.
    pub clarity: u32,
}

impl Percepts {
    pub fn clear(&mut self) {
        self.noises.clear();
        self.sightings.clear();
        self.open_doors.clear();
    }

    pub fn nearest(&self) -> Option<&Sighting> {
        self.sightings.last()
    }

    /// Adds a sighting in place of any other of that target.
    pub fn insert(&mut self, sighting: Sighting) {
        self.sightings.retain(|seen| seen.target != sighting.target);
        self.sightings.push(sighting);
    }

    #[inline]
    pub fn sort(&mut self) {
        self.sightings.sort_unstable_by_key(|&Sighting { from_target, target, .. }| {
            (Reverse(from_target.length_squared()), from_target.y, from_target.x, target)
        });
    }
}

impl Senses {
    /// Hears what comes straight. Sound that goes round walls is spread once for all listeners.
    #[inline]
    pub fn listen(&self, scene: &Scene<'_>, ear: Observer, percepts: &mut Percepts) {
        let is_straight =
            |hearing: &Hearing| hearing.through_walls || scene.space.terrain().is_none();
        let Some(hearing) = self.hearing.filter(is_straight) else { return };
        for (sound, number) in
            scene.sounds.iter().zip(0..).filter(|(sound, _)| sound.team != Some(ear.team))
        {
            let offset = scene.space.torus.offset(sound.position, ear.position);
            if offset.is_within(hearing.range_for(sound)) {
                let cell = sound.position.cell();
                percepts.noises.push(Heard {
                    seems_at: cell,
                    comes_from: cell,
                    distance: offset.length(),
                    number,
                });
            }
        }
    }

    #[inline]
    pub fn look(
        &self,
        scene: &Scene<'_>,
        eye: Observer,
        is_tracked: impl Fn(TargetId) -> bool,
        percepts: &mut Percepts,
    ) {
        let Some(sight) = &self.sight else { return };
        let (mut targets, reach) = (scene.targets, sight.farthest());
        if scene.space.terrain().is_some() {
            let (least, most) = (
                eye.position.x.saturating_sub_unsigned(reach),
                eye.position.x.saturating_add_unsigned(reach),
            );
            targets = &targets[..targets.partition_point(|(_, target)| target.position.x <= most)];
            targets = &targets[targets.partition_point(|(_, target)| target.position.x < least)..];
        }
        for &(id, target) in targets.iter().filter(|(_, target)| target.team != Some(eye.team)) {
            let clarity =
                sight.sees(scene.space, eye, target.position, target.exposure, || is_tracked(id));
            percepts.sightings.extend(
                clarity.ok().map(|clarity| self.sighting(scene.space, eye, (id, target), clarity)),
            );
        }
    }

    pub fn look_at_doors(&self, scene: &Scene<'_>, eye: Observer, percepts: &mut Percepts) {
        let Some(sight) = &self.sight else { return };
        let is_seen =
            |&&door: &&Cell| sight.would_see(scene.space, eye, Point::center_of(door), false);
        percepts.open_doors.extend(scene.open_doors.iter().filter(is_seen));
    }

    #[inline]
    pub fn sighting(
        &self,
        space: &Space,
        eye: Observer,
        (id, target): (TargetId, Target),
        clarity: u32,
    ) -> Sighting {
        let from_target = space.torus.offset(target.position, eye.position);
        let closeness =
            self.sight.as_ref().map_or(Closeness::Distant, |sight| sight.closeness(from_target));
        Sighting { target: id, cell: target.position.cell(), from_target, closeness, clarity }
    }
}

impl Sight {
    #[inline]
    pub fn sees(
        &self,
        space: &Space,
        eye: Observer,
        at: Point,
        exposure: u32,
        is_tracked: impl FnOnce() -> bool,
    ) -> Result<u32, Miss> {
        let offset = space.torus.offset(eye.position, at);
        if !offset.is_within(self.farthest()) {
            return Err(Miss::TooFar);
        }
        let subject =
            Subject { offset, exposure, is_tracked: self.keep_range > self.range && is_tracked() };
        let clarity = self.clarity(eye.facing, subject, || space.light_at(at))?;
        space.obstacle(eye.position, at).map_or(Ok(clarity), |_| Err(Miss::Blocked))
    }

    /// Whether a target that is fully exposed, and not yet in sight, would be seen there.
    pub fn would_see(&self, space: &Space, eye: Observer, at: Point, is_known_clear: bool) -> bool {
        let subject =
            Subject { offset: at - eye.position, exposure: ONE as u32, is_tracked: false };
        self.clarity(eye.facing, subject, || space.light_at(at)).is_ok()
            && (is_known_clear || space.is_clear(eye.position, at))
    }
}

impl Digest for Senses {
    fn digest(&self, sum: &mut Checksum) {
        let Self { sight, hearing } = self;
        sum.add(sight).add(&hearing.map(|Hearing { range, through_walls }| (range, through_walls)));
    }
}

impl Digest for Target {
    fn digest(&self, sum: &mut Checksum) {
        let Self { position, exposure, team } = self;
        sum.add(position).add(exposure).add(team);
    }
}

impl Digest for Sound {
    fn digest(&self, sum: &mut Checksum) {
        let Self { position, loudness, team } = self;
        sum.add(position).add(loudness).add(team);
    }
}
