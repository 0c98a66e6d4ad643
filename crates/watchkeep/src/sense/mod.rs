//! Sight and hearing: the only code that reads where targets and noises really are.

mod percepts;
mod sight;
mod sound;

use std::cmp::Reverse;

pub(crate) use percepts::{Heard, PerceptBuffer, Percepts, Sighting};
pub use sight::Closeness;
pub(crate) use sight::{Miss, Sight};
pub use sound::SoundField;

use crate::format::{record, require};
use crate::id::{AgentId, TargetId};
use crate::math::{Cell, ONE, Point, scaled};
use crate::space::Space;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hearing {
    /// The range for a noise of loudness 1, in fixed point. Without a limit it is `u32::MAX`.
    pub range: u32,
    pub through_walls: bool,
}

impl Hearing {
    pub fn range_for(self, sound: &Sound) -> u32 {
        scaled(self.range, sound.loudness)
    }
}

/// With `None`, the agent is blind or deaf.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses {
    pub sight: Option<Sight>,
    pub hearing: Option<Hearing>,
}

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Target {
        pub position: Point = 1,
        /// From 0 to `ONE`.
        pub exposure: u32 = 2,
        pub team: Option<u32> = 3,
    }
    on_load = |target, _| require(target.exposure <= ONE as u32, "a target");
}

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Sound {
        pub position: Point = 1,
        /// `ONE` is an ordinary noise.
        pub loudness: u32 = 2,
        pub team: Option<u32> = 3,
    }
}

record! {
    /// A sighting that the host found with raycasts of its own.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct HostSighting {
        pub agent: AgentId = 1,
        pub target: TargetId = 2,
        pub clarity: u32 = 3,
    }
    on_load = |sighting, _| require(sighting.clarity <= ONE as u32, "a sighting");
}

/// Everything that can be perceived in one tick.
pub(crate) struct Scene<'a> {
    pub space: &'a Space,
    /// Sorted by x.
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

impl Senses {
    /// Hears sound that travels in a straight line. For the rest, see `SoundPropagation`.
    #[inline]
    pub fn listen(&self, scene: &Scene<'_>, ear: Observer, noises: &mut Vec<Heard>) {
        let is_straight =
            |hearing: &Hearing| hearing.through_walls || scene.space.terrain().is_none();
        let Some(hearing) = self.hearing.filter(is_straight) else { return };
        for (sound, index) in scene.sounds.iter().zip(0..) {
            let offset = scene.space.torus.offset(sound.position, ear.position);
            if sound.team != Some(ear.team) && offset.is_within(hearing.range_for(sound)) {
                let (cell, distance) = (sound.position.cell(), offset.length());
                noises.push(Heard { seems_at: cell, comes_from: cell, distance, sound: index });
            }
        }
    }

    /// `is_tracked` tells whether the agent saw that target in the last tick.
    #[inline]
    pub fn look(
        &self,
        scene: &Scene<'_>,
        eye: Observer,
        is_tracked: impl Fn(TargetId) -> bool,
        sightings: &mut Vec<Sighting>,
    ) {
        let Some(sight) = &self.sight else { return };
        let (mut targets, range) = (scene.targets, sight.max_range());
        if scene.space.terrain().is_some() {
            let left = eye.position.x.saturating_sub_unsigned(range);
            let right = eye.position.x.saturating_add_unsigned(range);
            targets = &targets[..targets.partition_point(|(_, target)| target.position.x <= right)];
            targets = &targets[targets.partition_point(|(_, target)| target.position.x < left)..];
        }
        for &(id, target) in targets.iter().filter(|(_, target)| target.team != Some(eye.team)) {
            let (at, exposure) = (target.position, target.exposure);
            if let Ok(clarity) = sight.sees(scene.space, eye, at, exposure, || is_tracked(id)) {
                sightings.push(self.sighting(scene.space, eye, (id, target), clarity));
            }
        }
    }

    pub fn look_at_doors(&self, scene: &Scene<'_>, eye: Observer, open_doors: &mut Vec<Cell>) {
        let Some(sight) = &self.sight else { return };
        let is_seen =
            |&&door: &&Cell| sight.would_see(scene.space, eye, Point::center_of(door), false);
        open_doors.extend(scene.open_doors.iter().filter(is_seen));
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

/// Puts the nearest last.
#[inline]
pub(crate) fn sort_sightings(sightings: &mut [Sighting]) {
    sightings.sort_unstable_by_key(|&Sighting { from_target, target, .. }| {
        (Reverse(from_target.length_squared()), from_target.y, from_target.x, target)
    });
}
