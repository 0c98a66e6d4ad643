//! The list of what did not make it into the level.

use std::collections::BTreeMap;

use watchkeep::Cell;

use crate::location::Location;

/// Objects or tiles of one name that are not in the level, or not wholly, for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their class, or else their name or their layer's.
    pub name: String,
    /// Why.
    pub reason: String,
    /// How many.
    pub count: usize,
    /// Where the first is.
    pub first: Cell,
    /// The floor that the first is on.
    pub floor: usize,
    /// Whether a rule picked them as wall or floor, so that paths may differ from the game's.
    pub is_terrain: bool,
}

/// By name and reason.
#[derive(Default)]
pub(super) struct LeftOutList(BTreeMap<(String, String), LeftOut>);

impl LeftOutList {
    /// Counts one more, and gives its entry.
    pub fn add(&mut self, name: &str, reason: &str, at: Location) -> &mut LeftOut {
        let entry = self.0.entry((name.into(), reason.into())).or_insert_with(|| LeftOut {
            name: name.into(),
            reason: reason.into(),
            count: 0,
            first: at.cell,
            floor: at.floor,
            is_terrain: false,
        });
        entry.count += 1;
        entry
    }

    /// Terrain comes first.
    pub fn into_vec(self) -> Vec<LeftOut> {
        let mut all = Vec::from_iter(self.0.into_values());
        all.sort_by_key(|left_out| !left_out.is_terrain);
        all
    }
}
