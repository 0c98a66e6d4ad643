//! What can be measured about a candidate position.

use super::PositionQuery;
use super::candidates::Candidates;
use crate::math::{ONE, Point};

/// A wall that is farther from a candidate than this many tiles does not hide it.
const MAX_RAY_TILES: u32 = 64;

/// A flag is 0 or `ONE`. Lengths are in tiles, and everything is in fixed point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Travel,
    ThreatDistance,
    MateDistance,
    LeaderDistance,
    PostDistance,
    FlankAngle,
    LowCover,
    ThreatHasCover,
    LineOfFire,
    Hidden,
    BesideFire,
    BesideCover,
    ExposedTravel,
    Exposure,
    Light,
}

impl Measure {
    /// The cheapest first, which is the order in which requirements are tested.
    pub const ALL: [Self; 15] = [
        Self::Travel,
        Self::ThreatDistance,
        Self::MateDistance,
        Self::LeaderDistance,
        Self::PostDistance,
        Self::FlankAngle,
        Self::LowCover,
        Self::ThreatHasCover,
        Self::LineOfFire,
        Self::Hidden,
        Self::BesideFire,
        Self::BesideCover,
        Self::ExposedTravel,
        Self::Exposure,
        Self::Light,
    ];

    /// Its name in a behaviour file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Travel => "travel",
            Self::ThreatDistance => "threat_distance",
            Self::MateDistance => "mate_distance",
            Self::LeaderDistance => "leader_distance",
            Self::PostDistance => "post_distance",
            Self::FlankAngle => "flank_angle",
            Self::LowCover => "low_cover",
            Self::ThreatHasCover => "threat_has_cover",
            Self::LineOfFire => "line_of_fire",
            Self::Hidden => "hidden",
            Self::BesideFire => "beside_fire",
            Self::BesideCover => "beside_cover",
            Self::ExposedTravel => "exposed_travel",
            Self::Exposure => "exposure",
            Self::Light => "light",
        }
    }

    /// What it measures, for the designer.
    pub fn help(self) -> &'static str {
        match self {
            Self::Travel => "The length of the way there.",
            Self::ThreatDistance => "The straight distance to the threat.",
            Self::MateDistance => "The straight distance to the nearest squad mate.",
            Self::LeaderDistance => "The straight distance to its leader.",
            Self::PostDistance => "The straight distance to its post.",
            Self::FlankAngle => "The angle at the threat between the point and its squad mates.",
            Self::LowCover => "A low wall lies close by, toward the threat.",
            Self::ThreatHasCover => "A low wall lies close to the threat, toward the point.",
            Self::LineOfFire => "A line of sight leads to the threat.",
            Self::Hidden => "No part of its body would show to the threat.",
            Self::BesideFire => "A point one step away has a line of fire.",
            Self::BesideCover => "A point one step away is hidden.",
            Self::ExposedTravel => "How much of the way there the threat overlooks.",
            Self::Exposure => "The share of its body that would show, summed over the threats.",
            Self::Light => "How brightly the point is lit, from 0 to 1.",
        }
    }

    pub fn is_flag(self) -> bool {
        matches!(
            self,
            Self::LowCover
                | Self::ThreatHasCover
                | Self::LineOfFire
                | Self::Hidden
                | Self::BesideFire
                | Self::BesideCover
        )
    }
}

/// Measures candidates. It keeps the results that their neighbours need too.
pub(super) struct Survey<'a> {
    query: &'a PositionQuery<'a>,
    candidates: &'a Candidates,
    /// From the threat to the middle of the agent's mates, or else to the agent.
    front: Point,
    in_line: Vec<Option<bool>>,
    hidden: Vec<Option<bool>>,
    exposed_travel: Vec<Option<u32>>,
    pub work: u64,
}

impl<'a> Survey<'a> {
    pub fn new(query: &'a PositionQuery<'a>, candidates: &'a Candidates) -> Self {
        let (threat, count) = (query.threat.unwrap_or(query.from), candidates.all.len());
        let directions = query.mates.iter().map(|&mate| (mate - threat).unit());
        let front = directions.reduce(|sum, way| sum + way).unwrap_or(query.from - threat);
        let (in_line, hidden, exposed_travel) =
            (vec![None; count], vec![None; count], vec![None; count]);
        Self { query, candidates, front, in_line, hidden, exposed_travel, work: 0 }
    }

    /// `None` if the agent has no threat, mate or leader to measure from.
    pub fn measure(&mut self, measure: Measure, index: usize) -> Option<i32> {
        let (query, candidates) = (self.query, self.candidates);
        let (space, point) = (query.space, candidates.all[index].point);
        let tiles = |to: Point| {
            space.offset(point, to).map_or(u32::MAX, |it| it.length() / space.subdivision())
        };
        let flag = |is_so: bool| u32::from(is_so) * ONE as u32;
        let on_this_floor = query.threat.filter(|&threat| space.floors().are_same(point, threat));
        let value = match measure {
            Measure::Travel => candidates.all[index].travel,
            Measure::ThreatDistance => tiles(query.threat?),
            Measure::MateDistance => {
                self.work += query.mates.len() as u64 / 4;
                query.mates.iter().map(|&mate| tiles(mate)).min()?
            }
            Measure::LeaderDistance => tiles(query.leader?),
            Measure::PostDistance => tiles(query.post),
            Measure::FlankAngle => {
                let way = point - on_this_floor?;
                let radians =
                    libm::atan2(self.front.cross(way).abs() as f64, self.front.dot(way) as f64);
                (radians.to_degrees() * f64::from(ONE)) as u32
            }
            Measure::LowCover => flag(space.low_wall(on_this_floor?, point).is_some()),
            Measure::ThreatHasCover => flag(space.low_wall(point, on_this_floor?).is_some()),
            Measure::LineOfFire => flag(self.is_in_line(index, query.threat?)),
            Measure::Hidden => flag(self.is_hidden(index, query.threat?)),
            Measure::BesideFire => {
                let threat = query.threat?;
                flag(candidates.beside(index).any(|next| self.is_in_line(next, threat)))
            }
            Measure::BesideCover => {
                let threat = query.threat?;
                flag(candidates.beside(index).any(|next| self.is_hidden(next, threat)))
            }
            Measure::ExposedTravel => self.exposed_travel(index, query.threat?),
            Measure::Exposure => {
                let threats = query.other_threats.iter().copied().chain([query.threat?]);
                threats.map(|threat| self.shown(point, threat)).sum()
            }
            Measure::Light => {
                self.work += 8;
                space.light_at(point)
            }
        };
        Some(value.try_into().unwrap_or(i32::MAX))
    }

    fn is_clear(&mut self, point: Point, threat: Point) -> bool {
        let space = self.query.space;
        let Some(way) = space.offset(point, threat) else { return false };
        let end = point + way.at_most(MAX_RAY_TILES * space.subdivision() * ONE as u32);
        self.work += 1 + u64::from(end.cell().manhattan(point.cell())) / 8;
        space.is_clear(point, end)
    }

    fn is_in_line(&mut self, index: usize, threat: Point) -> bool {
        let is_so = self.in_line[index]
            .unwrap_or_else(|| self.is_clear(self.candidates.all[index].point, threat));
        *self.in_line[index].insert(is_so)
    }

    /// The share of its body that would show, by its middle and both sides. A low wall hides half.
    fn shown(&mut self, point: Point, threat: Point) -> u32 {
        let side = (threat - point).turned_right().with_length(self.query.radius);
        let rays =
            [point, point + side, point - side].into_iter().filter(|&it| self.is_clear(it, threat));
        let share = rays.count() as u32 * ONE as u32 / 3;
        if share > 0 && self.query.space.low_wall(threat, point).is_some() {
            share / 2
        } else {
            share
        }
    }

    fn is_hidden(&mut self, index: usize, threat: Point) -> bool {
        let point = self.candidates.all[index].point;
        let is_so = self.hidden[index]
            .unwrap_or_else(|| !self.is_in_line(index, threat) && self.shown(point, threat) == 0);
        *self.hidden[index].insert(is_so)
    }

    fn exposed_travel(&mut self, index: usize, threat: Point) -> u32 {
        let (own, all) = (&self.candidates.all[index], &self.candidates.all);
        let length = match self.exposed_travel[index] {
            Some(known) => known,
            None if own.parent == index => 0,
            None => {
                let step = (own.travel - all[own.parent].travel)
                    * u32::from(self.is_in_line(index, threat));
                self.exposed_travel(own.parent, threat) + step
            }
        };
        *self.exposed_travel[index].insert(length)
    }
}
