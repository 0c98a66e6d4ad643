//! Sight and hearing: the only code that reads where targets and noises really are.

mod attention;
mod percepts;
mod relay;
mod sight;
mod sound;
mod sources;
mod trails;

use std::cmp::Reverse;

pub(crate) use attention::Attention;
pub(crate) use percepts::{Heard, HintOrigin, PerceptBuffer, Percepts, Sighting};
pub(crate) use relay::{MAX_RELAYS, Relay, relays};
pub use sight::Closeness;
pub(crate) use sight::{Miss, Sight};
pub use sound::SoundField;
pub(crate) use sound::{apparent_source, spread_sound};
pub(crate) use sources::{HostLead, HostSighting, Identity, Posture, Sound, Target, Visible};

use crate::kinds::{Relation, Relations, Significance};
use crate::math::{Cell, ONE, Point, scaled};
use crate::space::Space;
use crate::spatial::PointIndex;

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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Senses {
    pub sight: Option<Sight>,
    pub hearing: Option<Hearing>,
}

/// Things that may be seen, with an index of their positions.
pub(crate) struct Indexed<T> {
    items: Vec<T>,
    index: PointIndex,
}

impl<T> Default for Indexed<T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: PointIndex::default() }
    }
}

impl<T> Indexed<T> {
    pub fn rebuild(
        &mut self,
        items: impl Iterator<Item = T>,
        position: impl Fn(&T) -> Point,
        space: &Space,
    ) {
        const USUAL_RANGE: u32 = 8 * ONE as u32;
        self.items.clear();
        self.items.extend(items);
        self.index.rebuild(self.items.iter().map(position), USUAL_RANGE, space.torus);
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

/// Everything that can be perceived in one tick.
pub(crate) struct Scene<'a> {
    pub space: &'a Space,
    pub relations: &'a Relations,
    pub sounds: &'a [Sound],
    /// For each sound, the links that it passes. It is empty if there are none.
    pub relays: &'a [Vec<Relay>],
    /// Doors that were left open, and that nobody has noticed yet.
    pub open_doors: &'a Indexed<Cell>,
}

#[derive(Clone, Copy)]
pub(crate) struct Observer {
    pub position: Point,
    pub facing: Point,
    pub team: u32,
    pub is_crouching: bool,
}

impl Senses {
    /// The factors are in fixed point. At 0 the agent is blind or deaf.
    pub fn scaled(self, sight: u32, hearing: u32) -> Self {
        let scale = |it: Hearing| Hearing { range: scaled(it.range, hearing), ..it };
        Self {
            sight: self.sight.filter(|_| sight > 0).map(|it| it.scaled(sight)),
            hearing: self.hearing.filter(|_| hearing > 0).map(scale),
        }
    }

    /// Converts their ranges from tiles to cells.
    pub fn subdivided(self, cells: u32) -> Self {
        Self {
            sight: self.sight.map(|it| it.subdivided(cells)),
            hearing: self.hearing.map(|it| Hearing { range: it.range.saturating_mul(cells), ..it }),
        }
    }

    /// Hears sound that travels in a straight line. For the rest, see `SoundPropagation`.
    #[inline]
    pub fn listen(&self, scene: &Scene<'_>, ear: Observer, noises: &mut Vec<Heard>) {
        let is_straight =
            |hearing: &Hearing| hearing.through_walls || scene.space.terrain().is_none();
        let Some(hearing) = self.hearing.filter(is_straight) else { return };
        for (sound, index) in scene.sounds.iter().zip(0..) {
            let range = hearing.range_for(sound);
            let direct =
                scene.space.offset(sound.position, ear.position).filter(|it| it.is_within(range));
            let relays = scene.relays.get(index as usize).into_iter().flatten();
            let relayed = relays
                .filter_map(|it| it.distance_at(ear.position, scene.space))
                .filter(|&it| it <= range);
            if let Some(distance) = relayed.chain(direct.map(Point::length)).min()
                && !sound.is_friendly(ear.team, scene.relations)
            {
                let cell = sound.position.cell();
                let (kind, seems_at, origin) =
                    (sound.kind, sound.position, HintOrigin::Sound(index));
                noises.push(Heard { kind, seems_at, comes_from: cell, distance, origin });
            }
        }
    }

    #[inline]
    pub fn look(
        &self,
        scene: &Scene<'_>,
        visible: &Indexed<Visible>,
        eye: Observer,
        attention: &Attention<'_>,
        sightings: &mut Vec<Sighting>,
    ) {
        let Some(sight) = &self.sight else { return };
        let range = sight.max_range();
        visible.index.for_each_near(eye.position, range, |index| {
            let thing = &visible.items[index];
            if !scene.space.torus.offset(eye.position, thing.position).is_within(range) {
                return;
            }
            let relation = thing.relation_to(eye.team, scene.relations);
            let is_tracked = || attention.is_tracked(thing.subject);
            if let Some(significance) = attention.significance(thing, relation)
                && let Ok(clarity) = sight.sees(
                    scene.space,
                    eye,
                    thing.position,
                    attention.posture(thing),
                    is_tracked,
                )
            {
                sightings.push(self.sighting(
                    scene.space,
                    eye,
                    thing,
                    (relation, significance),
                    clarity,
                ));
            }
        });
    }

    pub fn look_at_doors(&self, scene: &Scene<'_>, eye: Observer, open_doors: &mut Vec<Cell>) {
        let Some(sight) = &self.sight else { return };
        let first = open_doors.len();
        scene.open_doors.index.for_each_near(eye.position, sight.max_range(), |index| {
            let door = scene.open_doors.items[index];
            if sight.would_see(scene.space, eye, Point::center_of(door), false) {
                open_doors.push(door);
            }
        });
        open_doors[first..].sort_unstable();
    }

    #[inline]
    pub fn sighting(
        &self,
        space: &Space,
        eye: Observer,
        &Visible { subject, position, kind, changes, hiding_place, .. }: &Visible,
        (relation, significance): (Relation, Significance),
        clarity: u32,
    ) -> Sighting {
        let from_target = space.torus.offset(position, eye.position);
        let closeness =
            self.sight.as_ref().map_or(Closeness::Distant, |sight| sight.closeness(from_target));
        #[rustfmt::skip]
        let seen = Sighting {
            subject, kind, changes, relation, significance, position, from_target, closeness, clarity,
            hiding_place,
        };
        seen
    }
}

/// Puts the threats last, and the nearest last among those.
#[inline]
pub(crate) fn sort_sightings(sightings: &mut [Sighting]) {
    sightings.sort_unstable_by_key(
        |&Sighting { significance, from_target: at, subject, .. }| {
            (significance, Reverse(at.length_squared()), at.y, at.x, subject)
        },
    );
}
