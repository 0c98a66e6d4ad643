//! The visibility test: range, view cone, light, exposure and line of sight.

use super::{Observer, Posture};
use crate::grid::ConeAngle;
use crate::math::{Cell, ONE, Point, scaled};
use crate::space::Space;

const FULL: u32 = ONE as u32;

/// How well an agent sees something that is in its sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Closeness {
    /// In sight, but too far away to identify.
    Distant,
    /// Within the behaviour's `sight.near`.
    Near,
}

/// The `[sight]` table of a behaviour. Lengths are in fixed point. Without a limit they are `u32::MAX`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub range: u32,
    pub near: u32,
    /// The range for a target that was seen in the last tick.
    pub keep_range: u32,
    /// The range for a target that has no light on it.
    pub dark_range: u32,
    /// Within this distance, facing and light make no difference.
    pub touch: u32,
    pub cone: Option<ConeAngle>,
    /// A wider cone, with its range.
    pub peripheral: Option<(ConeAngle, u32)>,
}

/// Why something is not seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Miss {
    TooFar,
    OutsideCone,
    TooDark,
    Concealed,
    Blocked,
    /// It crouches behind the low wall on this cell.
    Crouched(Cell),
    /// The viewer does.
    ViewerCrouched(Cell),
}

/// The facts about a target that decide whether it is seen, besides walls and light.
#[derive(Clone, Copy)]
struct Candidate {
    /// From the viewer.
    offset: Point,
    /// From 0 to `ONE`.
    exposure: u32,
    is_tracked: bool,
}

impl Sight {
    /// Multiplies its ranges by a fixed-point factor. At 0 it does not even notice a touch.
    pub fn scaled(self, factor: u32) -> Self {
        let scale = |range| scaled(range, factor);
        Self {
            range: scale(self.range),
            near: scale(self.near),
            keep_range: scale(self.keep_range),
            dark_range: scale(self.dark_range),
            touch: scaled(self.touch, factor.min(FULL)),
            peripheral: self.peripheral.map(|(angle, range)| (angle, scale(range))),
            cone: self.cone,
        }
    }

    /// Converts its ranges from tiles to cells.
    pub fn subdivided(self, cells: u32) -> Self {
        Self { touch: self.touch.saturating_mul(cells), ..self.scaled(cells * FULL) }
    }

    /// The low wall that would hide one who crouched there.
    pub fn low_wall(&self, space: &Space, eye: Point, at: Point) -> Option<Cell> {
        space.low_wall(eye, at).filter(|_| !(at - eye).is_within(self.touch))
    }

    /// One who crouches cannot see over the low wall that hides it.
    #[inline]
    fn own_low_wall(&self, space: &Space, eye: Observer, at: Point) -> Option<Cell> {
        eye.is_crouching.then(|| self.low_wall(space, at, eye.position))?
    }

    /// The clarity with which a target at this point is seen, or the reason why it is not.
    #[inline]
    pub fn sees(
        &self,
        space: &Space,
        eye: Observer,
        at: Point,
        Posture { exposure, is_crouching, ignores_dark }: Posture,
        is_tracked: impl FnOnce() -> bool,
    ) -> Result<u32, Miss> {
        let offset = space.torus.offset(eye.position, at);
        if !offset.is_within(self.max_range()) {
            return Err(Miss::TooFar);
        }
        let candidate = Candidate {
            offset,
            exposure,
            is_tracked: self.keep_range > self.range && is_tracked(),
        };
        let light = || if ignores_dark { FULL } else { space.light_at(at) };
        let clarity = self.clarity(eye.facing, candidate, light)?;
        space.obstacle(eye.position, at).map_or(Ok(()), |_| Err(Miss::Blocked))?;
        let low_wall = is_crouching.then(|| self.low_wall(space, eye.position, at)).flatten();
        low_wall.map_or(Ok(()), |cell| Err(Miss::Crouched(cell)))?;
        self.own_low_wall(space, eye, at)
            .map_or(Ok(clarity), |cell| Err(Miss::ViewerCrouched(cell)))
    }

    /// Whether a target that is fully exposed, and not yet in sight, would be seen there.
    pub fn would_see(&self, space: &Space, eye: Observer, at: Point, is_known_clear: bool) -> bool {
        let candidate =
            Candidate { offset: at - eye.position, exposure: ONE as u32, is_tracked: false };
        self.clarity(eye.facing, candidate, || space.light_at(at)).is_ok()
            && (is_known_clear || space.is_clear(eye.position, at))
            && self.own_low_wall(space, eye, at).is_none()
    }

    /// The same for a target that has this much light on it, whatever the lamps give.
    pub fn would_see_in(&self, space: &Space, eye: Observer, at: Point, light: u32) -> bool {
        let candidate = Candidate { offset: at - eye.position, exposure: FULL, is_tracked: false };
        self.clarity(eye.facing, candidate, || light).is_ok()
            && space.is_clear(eye.position, at)
            && self.own_low_wall(space, eye, at).is_none()
    }

    /// Nothing is seen beyond this.
    pub fn max_range(&self) -> u32 {
        self.keep_range.max(self.touch)
    }

    /// Clips the box from `min` to `max` to the cells that are within range of `here`.
    pub fn bounds(&self, here: Cell, min: Cell, max: Cell) -> (Cell, Cell) {
        let reach = (self.range.max(self.touch) / FULL + 1) as i32;
        let min = Cell::new(min.x.max(here.x - reach), min.y.max(here.y - reach));
        (min, Cell::new(max.x.min(here.x + reach), max.y.min(here.y + reach)))
    }

    pub fn closeness(&self, offset: Point) -> Closeness {
        if offset.is_within(self.near) { Closeness::Near } else { Closeness::Distant }
    }

    /// How clearly the candidate is seen, up to `ONE`, if no wall hides it. Clarity falls to a quarter
    /// at the edge of the range, and is halved in peripheral vision.
    #[inline]
    fn clarity(
        &self,
        facing: Point,
        candidate: Candidate,
        light: impl FnOnce() -> u32,
    ) -> Result<u32, Miss> {
        let Candidate { offset, exposure, is_tracked } = candidate;
        if !offset.is_within(self.max_range()) {
            return Err(Miss::TooFar);
        }
        if exposure == 0 {
            return Err(Miss::Concealed);
        }
        if offset.is_within(self.touch) {
            return Ok(FULL);
        }
        let is_in = |spread: ConeAngle| spread.facing(facing).contains(offset.x, offset.y);
        let (full_range, best, miss) = match self.peripheral {
            _ if self.cone.is_none_or(is_in) => (self.range, FULL, Miss::TooFar),
            Some((spread, range)) if is_in(spread) => {
                (range.min(self.range), FULL / 2, Miss::OutsideCone)
            }
            _ => return Err(Miss::OutsideCone),
        };
        let lit_range = match full_range.checked_sub(self.dark_range) {
            Some(by_light @ 1..) => self.dark_range + scaled(by_light, light()),
            _ => full_range,
        };
        let kept = |range: u32| match is_tracked && self.range > 0 {
            true => (u64::from(range) * u64::from(self.keep_range) / u64::from(self.range)) as u32,
            false => range,
        };
        let range = scaled(kept(lit_range), exposure);
        if range == u32::MAX {
            return Ok(best);
        }
        if !offset.is_within(range) {
            return Err(match [full_range, lit_range].map(|range| offset.is_within(kept(range))) {
                [false, _] => miss,
                [true, false] => Miss::TooDark,
                [true, true] => Miss::Concealed,
            });
        }
        let (beyond_near, span) =
            (offset.length().saturating_sub(self.near), range.saturating_sub(self.near));
        let lost = (u64::from(best * 3 / 4) * u64::from(beyond_near)).checked_div(span.into());
        Ok(best - lost.unwrap_or(0) as u32)
    }
}
