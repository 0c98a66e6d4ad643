//! The editor's commands for the zones in which a disguise passes.

use watchkeep::Cell;
use watchkeep_levels::{EditError, Location, Zone};

use super::Editor;
use super::history::Change;
use crate::sentry::zone_at;

impl Editor {
    /// The first corner of a zone that waits for its second.
    pub fn zone_start(&self) -> Option<Location> {
        let is_shown = |it: &Location| {
            it.floor == self.floor_number() && self.floor().grid().contains(it.cell)
        };
        self.zone_start.filter(is_shown)
    }

    /// The first press chooses one corner and the second the opposite. A first press in a zone
    /// removes it.
    pub(super) fn zone(&mut self, cell: Cell) -> Result<(), EditError> {
        let mut zones = self.floor().zones().to_vec();
        match (self.zone_start(), zone_at(self.floor(), cell)) {
            (Some(start), _) => zones.push(Zone::new(start.cell, cell)),
            (None, Some(index)) => _ = zones.remove(index),
            (None, None) => {
                self.zone_start = Some(self.here(cell));
                return Ok(());
            }
        }
        self.zone_start = None;
        self.apply_alone(Change::Zones(self.floor_number(), zones))
    }
}
