//! Hiding places in a search map: how probability enters them, and who is sent to open which.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::SearchMap;
use super::walkable::Walkable;
use super::weights::{CERTAIN, CellWeights};
use crate::format::record;
use crate::id::SpotId;
use crate::math::Cell;
use crate::space::Space;
use crate::spot::Spot;
use crate::work::Work;

/// In each step, this fraction of the weight on and beside a hiding place's cell goes in.
const ENTRY_DIVISOR: u64 = 8;
/// And this fraction of the weight inside comes out.
const EXIT_DIVISOR: u32 = 256;
/// A hiding place gets this weight when the target could first have reached it, since he may have
/// run straight there. It is half as much `PRIOR_HALF_STEPS` from the origin.
const PRIOR: u32 = CERTAIN / 3;
const PRIOR_HALF_STEPS: u32 = 8;
/// If he was seen to enter one, this fraction of the weight stays outside.
const DOUBT_DIVISOR: u32 = 64;
/// About how long a searcher takes for a step.
const STEP_MICROS: u32 = 200_000;
/// Searching the floor is taken to cost this many steps, and one for each likely cell. That is more
/// than it does, since one who goes from hiding place to hiding place also sees much of the floor.
const APPROACH_STEPS: u64 = 32;

record! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct HidingPlace {
        /// The cell of its node.
        pub node_cell: Cell = 1,
        spot: SpotId = 2,
        /// The cell from which it is opened.
        cell: Cell = 3,
        open_steps: u32 = 4,
        pub weight: u32 = 5,
    }
}

/// A searcher who may be sent to a hiding place.
pub(crate) struct Opener {
    pub cell: Cell,
    pub heading_for: Option<SpotId>,
    /// The one that it has begun to open.
    pub opening: Option<SpotId>,
}

impl SearchMap {
    /// Call this on a new map, if the target was seen to enter that hiding place.
    pub(crate) fn saw_enter(&mut self, id: SpotId, walkable: &Walkable<'_>) {
        let spot = walkable.space.and_then(|space| space.spots.get(id.0).ok());
        let Some((_, place)) = spot.and_then(|spot| self.locate(id, spot)) else { return };
        self.hiding_places =
            Arc::new(vec![HidingPlace { weight: CERTAIN - CERTAIN / DOUBT_DIVISOR, ..place }]);
        let factor = (1 << 16) / u64::from(DOUBT_DIVISOR);
        self.set_weights(self.weights.iter().map(|weights| weights.scaled(factor)).collect());
    }

    pub(crate) fn rule_out_hiding_place(&mut self, id: SpotId) {
        let before = self.total;
        for place in
            Arc::make_mut(&mut self.hiding_places).iter_mut().filter(|place| place.spot == id)
        {
            self.total -= std::mem::take(&mut place.weight);
        }
        self.note_cleared(before);
    }

    pub(crate) fn likeliest_hiding_place(&self) -> Option<Cell> {
        let possible = self.hiding_places.iter().filter(|place| place.weight > 0);
        possible.max_by_key(|place| place.weight).map(|place| place.cell)
    }

    /// Sends a searcher to a hiding place if that gains more probability for each step than
    /// searching the floor would. Returns the index of each that is sent, and where.
    pub(crate) fn assign_hiding_places(
        &self,
        openers: &[Opener],
        mut can_reach: impl FnMut(usize, Cell) -> bool,
        work: &mut Work,
    ) -> Vec<(usize, SpotId, Cell)> {
        if self.likeliest_hiding_place().is_none() {
            return Vec::new();
        }
        let mut offers = Vec::new();
        for (index, opener) in openers.iter().enumerate() {
            let Some(start) = self.area.node(opener.cell) else { continue };
            let mut steps = vec![u16::MAX - 1; self.area.len()];
            self.area.lower_distances([start].into_iter(), &mut steps);
            work.spend(self.work() / 4 + self.hiding_places.len() as u64);
            for place in self.hiding_places.iter().filter(|place| place.weight > 0) {
                let Some(node) = self.area.node(place.node_cell) else { continue };
                let gain = (u64::from(place.weight) << 16)
                    / (u64::from(steps[node]) + u64::from(place.open_steps) + 2);
                // It finishes what it has begun, and does not turn back for a small gain.
                let gain = match Some(place.spot) {
                    spot if spot == opener.opening => u64::MAX,
                    spot if spot == opener.heading_for => gain + gain / 2,
                    _ => gain,
                };
                offers.push((gain, index, place));
            }
        }
        offers.sort_by_key(|&(gain, ..)| std::cmp::Reverse(gain));
        let (floor_gain, mut assigned) = (self.floor_gain(), Vec::<(usize, SpotId, Cell)>::new());
        for (gain, index, place) in offers {
            // Those who are left share what the floor gains.
            let is_better =
                gain.saturating_mul((openers.len() - assigned.len()) as u64) >= floor_gain;
            let is_free =
                assigned.iter().all(|&(other, spot, _)| other != index && spot != place.spot);
            if is_better && is_free && can_reach(index, place.cell) {
                assigned.push((index, place.spot, place.cell));
            }
        }
        assigned
    }

    /// About the weight that one searcher clears from the floor in a step, times 2¹⁶.
    fn floor_gain(&self) -> u64 {
        let weights = || self.weights.iter().map(|weights| u64::from(weights.total()));
        let (sum, squares) = (weights().sum::<u64>(), weights().map(|it| it * it).sum::<u64>());
        // If the weight were even, it would lie on this many cells.
        let cells = sum * sum / squares.max(1);
        (sum << 16) / (APPROACH_STEPS + cells)
    }

    /// Moves weight between the floor and the hiding places. `factor` renormalises, as for the floor.
    pub(super) fn step_hiding_places(
        &mut self,
        factor: u64,
        floor: &mut [CellWeights],
        walkable: &Walkable<'_>,
    ) {
        let has_work = |space: &&Space| !(space.spots.is_empty() && self.hiding_places.is_empty());
        let Some(space) = walkable.space.filter(has_work) else { return };
        let known = BTreeMap::from_iter(self.hiding_places.iter().map(|it| (it.spot, it.weight)));
        let (mut places, mut spare) = (Vec::new(), CERTAIN / 2);
        for (id, spot) in space.spots.iter() {
            let located = self.locate(SpotId(id), spot).filter(|&(node, _)| node < floor.len());
            let Some((node, place)) = located else { continue };
            let mut weight = match known.get(&place.spot) {
                Some(&weight) => (((u64::from(weight) * factor) >> 16) as u32).max(weight.min(1)),
                None if floor[node].total() == 0 => continue,
                None => {
                    let prior = PRIOR / (PRIOR_HALF_STEPS + u32::from(self.area.steps[node]))
                        * PRIOR_HALF_STEPS;
                    let prior = prior.min(spare / 2);
                    spare -= prior;
                    prior.max(1)
                }
            };
            let leaving = weight / EXIT_DIVISOR;
            let beside =
                self.area.neighbours[node].map(usize::from).into_iter().filter(|&it| it != node);
            for near in beside.chain([node]) {
                if let Some(weights) = floor.get_mut(near) {
                    let staying = weights.scaled((1 << 16) - (1 << 16) / ENTRY_DIVISOR);
                    weight += std::mem::replace(weights, staying).total() - staying.total();
                }
            }
            floor[node].hiding += leaving;
            places.push(HidingPlace { weight: weight - leaving, ..place });
        }
        places.sort_unstable_by_key(HidingPlace::key);
        self.hiding_places = Arc::new(places);
    }

    /// Clears the hiding places that another map of the same sighting has cleared.
    pub(super) fn merge_opened(&mut self, other: &Self) {
        let opened = other.hiding_places.iter().filter(|place| place.weight == 0);
        opened.for_each(|place| self.rule_out_hiding_place(place.spot));
    }

    #[inline]
    pub(super) fn hidden_at(&self, cell: Cell) -> u32 {
        let from_first =
            &self.hiding_places[self.hiding_places.partition_point(|it| it.node_cell < cell)..];
        from_first.iter().take_while(|it| it.node_cell == cell).map(|it| it.weight).sum()
    }

    /// The node of a spot and its entry with no weight, if it is a hiding place within the area.
    fn locate(&self, id: SpotId, spot: &Spot) -> Option<(usize, HidingPlace)> {
        let (open_steps, cell) = (spot.open_micros? / STEP_MICROS, spot.seat.point.cell());
        let node = self.area.node(cell)?;
        Some((
            node,
            HidingPlace { node_cell: self.area.cells[node], spot: id, cell, open_steps, weight: 0 },
        ))
    }
}

impl HidingPlace {
    pub fn key(&self) -> (Cell, SpotId) {
        (self.node_cell, self.spot)
    }
}
