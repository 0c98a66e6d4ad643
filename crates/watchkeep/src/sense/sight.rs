//! How well an agent sees something that no wall hides.

use crate::checksum::{Checksum, Digest};
use crate::grid::Spread;
use crate::math::{Cell, ONE, Point, scaled};

const FULL: u32 = ONE as u32;

/// How well an agent sees something that is in its sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Closeness {
    /// In sight, but too far off to make out.
    Distant,
    /// Within the behaviour's `sight.near`.
    Near,
}

/// Lengths are in fixed point. Without a limit they are `u32::MAX`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub range: u32,
    pub near: u32,
    /// The range for a target that was seen in the last tick.
    pub keep_range: u32,
    /// The range for one that has no light on it.
    pub dark_range: u32,
    /// So near, facing and light make no difference.
    pub touch: u32,
    pub cone: Option<Spread>,
    /// A wider cone, with its range.
    pub peripheral: Option<(Spread, u32)>,
}

/// Why something is not seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Miss {
    TooFar,
    OutsideCone,
    TooDark,
    Concealed,
    Blocked,
}

/// What bears on whether something is seen, besides walls and light.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    /// From the viewer.
    pub offset: Point,
    /// From 0 to `ONE`.
    pub exposure: u32,
    pub is_tracked: bool,
}

impl Sight {
    /// Nothing is seen beyond this.
    pub fn farthest(&self) -> u32 {
        self.keep_range.max(self.touch)
    }

    /// The part of the area between two corners in which it could catch sight of something.
    pub fn bounds(&self, here: Cell, min: Cell, max: Cell) -> (Cell, Cell) {
        let reach = (self.range.max(self.touch) / FULL + 1) as i32;
        let min = Cell::new(min.x.max(here.x - reach), min.y.max(here.y - reach));
        (min, Cell::new(max.x.min(here.x + reach), max.y.min(here.y + reach)))
    }

    pub fn closeness(&self, offset: Point) -> Closeness {
        if offset.is_within(self.near) { Closeness::Near } else { Closeness::Distant }
    }

    /// How clearly it is seen, up to `ONE`. That falls to a quarter at the edge of sight, and is
    /// halved in the corner of the eye.
    #[inline]
    pub fn clarity(
        &self,
        facing: Point,
        subject: Subject,
        light: impl FnOnce() -> u32,
    ) -> Result<u32, Miss> {
        let Subject { offset, exposure, is_tracked } = subject;
        if !offset.is_within(self.farthest()) {
            return Err(Miss::TooFar);
        }
        if exposure == 0 {
            return Err(Miss::Concealed);
        }
        if offset.is_within(self.touch) {
            return Ok(FULL);
        }
        let is_in = |spread: Spread| spread.facing(facing).contains(offset.x, offset.y);
        let (full_range, best, beyond_it) = match self.peripheral {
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
                [false, _] => beyond_it,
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

impl Digest for Sight {
    fn digest(&self, sum: &mut Checksum) {
        let Self { range, near, keep_range, dark_range, touch, cone, peripheral } = self;
        sum.add(range)
            .add(near)
            .add(keep_range)
            .add(dark_range)
            .add(touch)
            .add(cone)
            .add(peripheral);
    }
}
