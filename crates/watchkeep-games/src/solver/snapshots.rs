//! Whole games for a few of a search's states. Any other is played again from an ancestor's.

use crate::sentry::Game;

/// More gain nothing, since a search stays near what it did last.
const MOST: usize = 8192;

/// Each new one takes the place of the oldest, in its buffers.
pub(super) struct Snapshots {
    /// A game that has never been played holds no pathfinder, and nor do its clones.
    pub start: Game,
    /// Each with its node.
    ring: Vec<(u32, Game)>,
    room: usize,
    next: usize,
}

impl Snapshots {
    pub fn new(start: Game, bytes: usize) -> Self {
        let grid = start.level().grid();
        let (cells, sentries) = ((grid.width() * grid.height()) as usize, start.sentries().count());
        // A door that moves gives a game a map of its own, and a hunt holds odds for its ground.
        let own_map = if start.world().doors().len() > 0 {
            8 * cells + 32 * start.world().doors().len()
        } else {
            0
        };
        let hunts = start.sentries().filter(|guard| guard.squad().is_some()).count()
            * 64
            * cells.min(45_000);
        let each = size_of::<Game>()
            + 1000
            + sentries * (1500 + 16 * (grid.width() + grid.height()) as usize)
            + own_map
            + hunts;
        Self { start, ring: Vec::new(), room: (bytes / each).clamp(1, MOST), next: 0 }
    }

    pub fn get(&self, slot: u16, node: u32) -> Option<&Game> {
        self.ring.get(usize::from(slot)).filter(|kept| kept.0 == node).map(|kept| &kept.1)
    }

    /// Gives its slot.
    pub fn keep(&mut self, node: u32, game: &Game) -> u16 {
        let slot = self.next;
        if slot == self.ring.len() {
            // Doubling would go past the memory that it was given.
            if slot == self.ring.capacity() {
                self.ring.reserve_exact(slot.max(1).min(self.room - slot));
            }
            self.ring.push((node, self.start.clone()));
        }
        self.ring[slot].0 = node;
        self.ring[slot].1.clone_from(game);
        self.next = (slot + 1) % self.room;
        slot as u16
    }
}
