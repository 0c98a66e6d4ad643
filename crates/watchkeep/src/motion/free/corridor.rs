//! A body's path, and the farthest point of it that the body can walk straight to.

use smallvec::SmallVec;

use super::body_map::MARGIN;
use super::{BodyMap, CELL};
use crate::format::{require, state};
use crate::math::{Cell, ONE, Point, UNIT};

/// How many tiles of its path a body looks along for a straight line.
const LOOK_AHEAD: usize = 20;
/// On a detour it looks only this far, so as not to cut through the body that it goes round.
const DETOUR_LOOK_AHEAD: usize = 2;
/// A body this far to the side of its line checks that line again.
/// Any farther, and it could touch a wall that the line passes.
const OFF_COURSE: i64 = MARGIN as i64 - 4;
/// A body with inertia is seldom that near its line, and would check it in most ticks.
const OFF_COURSE_WITH_INERTIA: i64 = ONE as i64 / 16;

state! {
    #[derive(Debug, Default)]
    pub(super) struct Corridor {
        /// The anchor at which the body was last reported.
        pub at: Cell = 18,
        /// The anchors still to pass, in four-way steps, the next one last.
        pub cells: Vec<Cell> = 19,
        /// The anchor at the path's end, and the point there at which the body stops.
        pub end: Option<(Cell, Point)> = 20,
        /// The index of the cell that it heads for, and the point from which it set off.
        aim: Option<(u32, Point)> = 21,
        /// It is on a detour for as long as more cells than this are left.
        detour_end: Option<u32> = 22,
    }
    on_load = |it, _| {
        let is_in_range = it.end.is_none_or(|(_, goal)| goal.is_in_range());
        require(is_in_range && it.aim.is_none_or(|(index, from)| (index as usize) < it.cells.len() && from.is_in_range()), "a path")
    };
}

impl Corridor {
    /// Whether it has no path, and is not at the end of one.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.cells.is_empty() && self.end.is_none_or(|(anchor, _)| anchor != self.at)
    }

    /// Whether no cell of its path is in a straight line.
    #[inline]
    pub fn is_off_line(&self) -> bool {
        self.aim.is_none() && !self.cells.is_empty()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        (self.end, self.aim, self.detour_end) = (None, None, None);
    }

    /// Drops the path if the map has changed so that it is blocked.
    pub fn check(&mut self, map: &BodyMap<'_>) {
        self.aim = None;
        if self.cells.is_empty() || !map.fits_all(&self.cells) {
            self.clear();
        }
    }

    /// Call this when the wanted point may have moved within its cell.
    pub fn move_goal(&mut self, wanted: Point, map: &BodyMap<'_>) {
        if let Some((anchor, goal)) = &mut self.end {
            *goal = map.fit(wanted, *anchor);
            self.aim.take_if(|(index, _)| *index == 0);
        }
    }

    /// Takes a path that may begin beside the body, or pass it. Returns whether it could.
    pub fn take_proposal(&mut self, mut path: Vec<Cell>, map: &BodyMap<'_>) -> bool {
        let Some(&end) = path.first() else { return false };
        let Some(join) = path.iter().rposition(|cell| cell.manhattan(self.at) <= 1) else {
            return false;
        };
        let passed = path.iter().position(|&cell| cell == self.at);
        path.truncate(passed.unwrap_or(join + 1));
        let fits = map.fits(end) && map.fits_all(&path);
        if fits {
            self.set_path(path, end, map.center(end));
        }
        fits
    }

    /// As [`Corridor::take_proposal`] for a body that is wider than a cell, or for steps of a whole tile.
    /// The path lists cells for the body's centre, and it ends at `goal`.
    pub fn take_coarse_proposal(&mut self, path: &[Cell], goal: Point, map: &BodyMap<'_>) -> bool {
        let (stops, mut cells) =
            (path.iter().skip(1).rev().map(|&cell| Point::center_of(cell)), vec![self.at]);
        for stop in stops.chain([goal]).map(|point| map.anchor(point)) {
            let from = cells[cells.len() - 1];
            cells.extend(map.steps_toward(from, stop));
            if cells.last() != Some(&stop) {
                return false;
            }
        }
        let end = cells[cells.len() - 1];
        self.set_path(cells.drain(1..).rev().collect(), end, map.center(end));
        true
    }

    pub fn set_path(&mut self, cells: Vec<Cell>, end: Cell, goal: Point) {
        self.clear();
        (self.cells, self.end) = (cells, Some((end, goal)));
    }

    /// The anchors between which to search, if there is a path. A body in a wall starts on the floor
    /// beside it.
    pub fn find_ends(
        &self,
        wanted: Point,
        map: &BodyMap<'_>,
        mut can_reach: impl FnMut(Cell, Cell) -> bool,
    ) -> Option<[Cell; 2]> {
        let start = match map.fits(self.at) {
            true => Some(self.at),
            false if map.size == 1 => {
                map.exits(self.at).min_by_key(|it| it.manhattan(wanted.cell()))
            }
            false => map.anchors_near(map.center(self.at)).first().copied(),
        }?;
        let end = match map.size {
            1 => Some(wanted.cell()).filter(|&end| can_reach(start, end)),
            // It goes as near as it fits, on the same side of any wall.
            _ => map.anchors_near(wanted).into_iter().find(|&anchor| {
                can_reach(start, anchor)
                    && map.is_clear([map.center(anchor), wanted], 1, &[anchor, wanted.cell()])
            }),
        }?;
        Some([start, end])
    }

    /// Replaces the cells from that index on with a way round something.
    pub fn take_detour(&mut self, index: usize, cells: impl Iterator<Item = Cell>) {
        self.cells.truncate(index);
        self.cells.extend(cells);
        (self.aim, self.detour_end) = (None, Some(index as u32));
    }

    /// Updates the path for where the host has put the body.
    #[inline]
    pub fn report(&mut self, position: Point, map: &BodyMap<'_>) {
        let here = map.anchor(position);
        if here != self.at {
            self.enter(here, position, map);
        }
    }

    fn enter(&mut self, here: Cell, position: Point, map: &BodyMap<'_>) {
        let was = std::mem::replace(&mut self.at, here);
        let Some((end, _)) = self.end else { return };
        let near = self.cells.len().saturating_sub(map.tiles(LOOK_AHEAD + 2));
        if let Some(index) = self.cells[near..].iter().position(|&cell| cell == here) {
            self.cells.truncate(near + index);
            self.aim.take_if(|(aim, _)| *aim as usize >= near + index);
            return;
        }
        // It has left its cells, so the cell that it came from is the way back.
        if self.cells.is_empty() || self.cells.last().is_some_and(|next| next.manhattan(here) != 1)
        {
            self.cells.push(if self.cells.is_empty() { end } else { was });
        }
        let is_joined =
            self.cells.last().is_some_and(|&next| next.manhattan(here) == 1 && map.fits(next));
        // A wide body may round a corner through an anchor at which its square would not fit.
        if (map.size == 1 && !map.fits(here))
            || !(self.choose_aim(position, map, true) || is_joined)
        {
            self.clear();
        }
    }

    /// The point at that index. The last is the exact goal.
    #[inline]
    pub fn point(&self, index: usize, map: &BodyMap<'_>) -> Point {
        match self.end {
            Some((_, goal)) if index == 0 => goal,
            _ => map.center(self.cells[index]),
        }
    }

    /// The point to head for, and how many cells of the path lie beyond it.
    #[inline]
    pub fn waypoint(
        &mut self,
        position: Point,
        has_inertia: bool,
        map: &BodyMap<'_>,
    ) -> Option<(Point, usize)> {
        let (_, goal) = self.end?;
        if self.cells.is_empty() {
            return Some((goal, 0));
        }
        let slack = if has_inertia { OFF_COURSE_WITH_INERTIA } else { OFF_COURSE };
        let (is_due, is_off_course) = self.aim.map_or((true, true), |(index, from)| {
            let (line, gone) = (self.point(index as usize, map) - from, position - from);
            let length = line.length();
            let is_off_course =
                line.cross(gone).abs() > slack * map.tiles(1) as i64 * i64::from(length);
            (
                is_off_course
                    || (index > 0
                        && !gone.is_within((length / 5).max(map.tiles(CELL as usize) as u32 / 8))),
                is_off_course,
            )
        });
        if is_due {
            self.choose_aim(position, map, is_off_course);
        }
        Some(match self.aim {
            Some((index, _)) => (self.point(index as usize, map), index as usize),
            None if map.fits(self.at) => {
                // It closes in on the line between the centres of its cell and the next.
                let (center, next) = (map.center(self.at), self.cells[self.cells.len() - 1]);
                let way = (map.center(next) - center).unit();
                let ahead =
                    (position - center).along(way).max(-i64::from(ONE) / 4) + i64::from(ONE) / 4;
                (center + way.ratio(ahead, UNIT.into()), self.cells.len())
            }
            None => (self.point(self.cells.len() - 1, map), self.cells.len() - 1),
        })
    }

    /// Looks for the farthest cell that is in a straight line. Returns whether there is any.
    fn choose_aim(&mut self, position: Point, map: &BodyMap<'_>, is_in_doubt: bool) -> bool {
        let (length, clearance) = (self.cells.len(), map.clearance(position));
        self.detour_end.take_if(|end| *end as usize >= length);
        let farthest = length
            .saturating_sub(map.tiles(self.detour_end.map_or(LOOK_AHEAD, |_| DETOUR_LOOK_AHEAD)));
        let is_clear = |&index: &usize| {
            map.is_clear([position, self.point(index, map)], clearance, &self.cells[index..])
        };

        let kept = self
            .aim
            .map(|(index, _)| index as usize)
            .filter(|index| !is_in_doubt || is_clear(index));
        let nearest = || (length.saturating_sub(3)..length).rev().find(is_clear);
        let Some(mut best) = kept.or_else(|| Some(farthest).filter(is_clear)).or_else(nearest)
        else {
            self.aim = None;
            return false;
        };
        // It tries strides that double while they succeed, and then halve.
        let (mut stride, mut grows) = (1, true);
        while best > farthest && stride > 0 {
            let tried = best.saturating_sub(stride).max(farthest);
            let succeeds = is_clear(&tried);
            // The cell after one that is hidden behind a corner may be in sight again.
            let is_skipping =
                !succeeds && grows && stride == 1 && tried > farthest && is_clear(&(tried - 1));
            best = if succeeds {
                tried
            } else if is_skipping {
                tried - 1
            } else {
                best
            };
            grows &= succeeds || is_skipping;
            stride = if grows { 2 * stride } else { stride / 2 };
        }
        if is_in_doubt || Some(best) != kept {
            self.straighten(best, position, map);
        }
        self.aim = Some((best as u32, position));
        true
    }

    /// Replaces the cells up to that index with those on the straight line to it.
    fn straighten(&mut self, index: usize, position: Point, map: &BodyMap<'_>) {
        let (end, line) = (self.cells[index], self.point(index, map) - position);
        let (mut at, mut cells) = (self.at, SmallVec::<[Cell; 32]>::new());
        while at.manhattan(end) > 1 {
            let steps =
                [at.offset((end.x - at.x).signum(), 0), at.offset(0, (end.y - at.y).signum())];
            let steps = steps.into_iter().filter(|&step| step != at && map.fits(step));
            let Some(step) =
                steps.min_by_key(|&step| line.cross(map.center(step) - position).abs())
            else {
                return;
            };
            cells.push(step);
            at = step;
        }
        self.cells.truncate(index + 1);
        self.cells.extend(cells.into_iter().rev());
    }
}
