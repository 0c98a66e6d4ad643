//! Ways round bodies that stand still, where stepping aside is not enough.

use super::neighbors::{Activity, Disc, DiscIndex, Neighbor};
use super::{BodyMap, CELL, Member};
use crate::math::{Cell, Point};
use crate::motion::detour::{EXTRA_FOR_STANDING, MICROS_BETWEEN_TRIES, search_detour};
use crate::nav::CellSearch;

/// How many tiles of its path a body checks for others.
const WATCHED_TILES: usize = 4;
/// A detour rejoins the path up to this many tiles beyond what is in the way.
const REJOIN_AFTER: usize = 6;
/// The most extra steps for a way round something that cannot make way.
const EXTRA_FOR_FIXED: u32 = 60;
/// On open floor, a body looks for a detour only after it has been held up for this long.
const FRUSTRATION_MICROS: u32 = 300_000;

impl Disc {
    fn obstructs(&self, other: &Self) -> bool {
        matches!(self.activity, Activity::Idle | Activity::Fixed)
            && self.velocity.is_within(other.tile() / 2)
            && !self.shares_goal_with(other)
    }

    fn blocks(&self, point: Point, radius: u32) -> bool {
        (self.position - point).is_within((self.radius + radius).saturating_sub(CELL / 16))
    }
}

/// Something that stands on a body's path.
#[derive(Clone, Copy)]
pub(super) struct Obstruction {
    /// The index of the first cell of the path that it blocks.
    blocked: usize,
    disc: Disc,
    /// Whatever the host has stopped the body against.
    bump: Option<Disc>,
}

impl Member {
    /// What it should look for a way round.
    pub(super) fn find_obstruction(
        &self,
        own: &Disc,
        (discs, neighbors): (&[Disc], &[Neighbor]),
        map: &BodyMap<'_>,
    ) -> Option<Obstruction> {
        let cells = &self.steerer.corridor.cells;
        let &next = cells.last()?;
        // It is taken to be round, and just ahead.
        let bump = self.has_bumped().then(|| Disc {
            position: self.position
                + self.steerer.inertia.intent.with_length(own.radius + own.tile() / 2),
            radius: own.tile() / 2,
            ..Disc::default()
        });
        let standing =
            neighbors.iter().map(|it| &discs[it.index]).filter(|it| it.obstructs(own)).chain(&bump);
        let watched =
            cells.len().saturating_sub(map.tiles(WATCHED_TILES) + map.size as usize).max(1)
                ..cells.len();
        let blocked = standing.filter_map(|disc| {
            Some((
                watched.clone().rev().find(|&it| disc.blocks(map.center(cells[it]), own.radius))?,
                disc,
            ))
        });
        let (blocked, &disc) = blocked.max_by_key(|&(index, _)| index)?;
        let is_cramped = || map.exits(cells[blocked]).count() < 3 || !map.is_open(next);
        (bump.is_some() || own.frustration_micros >= FRUSTRATION_MICROS || is_cramped())
            .then_some(Obstruction { blocked, disc, bump })
    }

    pub(super) fn plan_detour(
        &mut self,
        who: usize,
        Obstruction { blocked, disc, bump }: Obstruction,
        (discs, index, neighbors): (&[Disc], &DiscIndex, &[Neighbor]),
        map: &BodyMap<'_>,
        search: &mut CellSearch,
    ) {
        let (own, cells) = (&discs[who], &self.steerer.corridor.cells);
        let is_free = |cell: Cell| {
            let (center, mut is_free) = (map.center(cell), map.fits(cell));
            index.for_each_near(center, own.radius.saturating_sub(own.tile() / 2), |other| {
                let is_known =
                    discs[other].target.is_none() || neighbors.iter().any(|it| it.index == other);
                is_free &= other == who
                    || !(is_known
                        && discs[other].obstructs(own)
                        && discs[other].blocks(center, own.radius));
            });
            is_free && !bump.is_some_and(|bump| bump.blocks(center, own.radius))
        };
        let beyond =
            map.tiles(REJOIN_AFTER) + 2 * (disc.radius / CELL) as usize + map.size as usize;
        let rejoin = (blocked.saturating_sub(beyond)..blocked).find(|&index| is_free(cells[index]));
        let extra =
            if disc.activity == Activity::Fixed { EXTRA_FOR_FIXED } else { EXTRA_FOR_STANDING }
                * own.subdivision;
        let at = self.steerer.corridor.at;
        let found = rejoin.filter(|&it| {
            map.grid.contains(at)
                && search_detour(search, map.grid, at, &cells[it..], extra, is_free)
        });

        self.steerer.micros_to_detour = MICROS_BETWEEN_TRIES;
        if let Some(rejoin) = found {
            let (goal, before) = (cells[rejoin], cells.len());
            let corridor = &mut self.steerer.corridor;
            corridor
                .take_detour(rejoin, search.path_to_source(goal).take_while(|&cell| cell != at));
            let longer = corridor.cells.len().saturating_sub(before) as u32;
            self.steerer.patience.allow_longer_way(longer * CELL);
            self.steerer.patience.frustration_micros = 0;
        }
    }
}
