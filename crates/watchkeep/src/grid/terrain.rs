//! What one cell is made of.

use std::fmt;

use super::Grid;
use crate::error::{Error, within};

/// Set on a wall that lets sight through, and on floor that does not.
const INVERTED_SIGHT: u8 = 0x80;
/// In place of a cost, this marks a low wall.
pub(super) const LOW: u8 = 0x7f;
const _: () = assert!(Grid::MAX_COST < LOW);

/// A tile type: a cell's movement cost and, independently, whether it blocks sight.
///
/// ```
/// use watchkeep::Terrain;
///
/// let tall_grass = Terrain::costing(3)?.with_sight_blocked(true);
/// assert_eq!((tall_grass.cost(), tall_grass.blocks_sight()), (Some(3), true));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias = "tile")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Terrain(pub(super) u8);

impl Terrain {
    /// Blocks nothing, and costs 1 to enter.
    pub const FLOOR: Self = Self(1);
    /// Blocks movement and sight.
    pub const WALL: Self = Self(0);
    /// Blocks movement but not sight, like a window or a pit.
    pub const GLASS: Self = Self::WALL.with_sight_blocked(false);
    /// Blocks sight but not movement, like smoke. An agent in it neither sees nor is seen.
    pub const CURTAIN: Self = Self::FLOOR.with_sight_blocked(true);

    /// Stops feet, but neither sound nor sight. It hides a target that
    /// [crouches](crate::World::set_target_crouching) behind it.
    #[doc(alias("half cover", "fence"))]
    pub const LOW_WALL: Self = Self(LOW).with_sight_blocked(false);

    /// Floor with this movement cost. Costs affect which path is chosen, but not an agent's speed.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for 0 or more than [`Grid::MAX_COST`].
    #[doc(alias("weight", "movement cost"))]
    #[inline]
    pub fn costing(cost: u8) -> Result<Self, Error> {
        within("the cost", cost.into(), 1.0, Grid::MAX_COST.into()).map(|_| Self(cost))
    }

    /// The same for movement, but blocking sight or letting it through.
    #[must_use]
    pub const fn with_sight_blocked(self, blocked: bool) -> Self {
        if blocked == self.blocks_sight() { self } else { Self(self.0 ^ INVERTED_SIGHT) }
    }

    /// What entering it costs a path, or `None` if it blocks movement.
    #[inline]
    pub const fn cost(self) -> Option<u8> {
        match self.0 & !INVERTED_SIGHT {
            0 | LOW => None,
            cost => Some(cost),
        }
    }

    #[inline]
    pub(crate) const fn is_low_wall(self) -> bool {
        self.0 & !INVERTED_SIGHT == LOW
    }

    /// The terrain of a cell that both cover. It blocks whatever either blocks, and has the higher cost.
    #[must_use]
    pub fn combined_with(self, other: Self) -> Self {
        let rank = |it: &Self| (it.cost().is_none(), !it.is_low_wall(), it.cost());
        std::cmp::max_by_key(self, other, rank)
            .with_sight_blocked(self.blocks_sight() || other.blocks_sight())
    }

    /// Whether it blocks sight.
    #[inline]
    pub const fn blocks_sight(self) -> bool {
        self.cost().is_none() != (self.0 & INVERTED_SIGHT != 0)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cost, blocks_sight) = (self.cost(), self.blocks_sight());
        let mut fields = f.debug_struct("Terrain");
        fields.field("cost", &cost).field("blocks_sight", &blocks_sight);
        if self.is_low_wall() {
            fields.field("is_low_wall", &true);
        }
        fields.finish()
    }
}
