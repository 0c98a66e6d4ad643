//! A search map in a checksum and in a save.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::SearchMap;
use super::area::SearchArea;
use super::flee_map::FleeMap;
use super::weights::{CERTAIN, CellWeights};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Bytes, Field, Reader, Writer, damaged, record, require};
use crate::math::{Cell, MAX_COORDINATE};

const PART: &str = "a search map";

record! {
    /// The two long lists are packed by `postcard` as variable-length integers.
    struct SavedMap {
        /// The x and y of each cell of the area, the nearest to the origin first.
        cells: Bytes = 1,
        is_origin_open: bool = 2,
        radius: u32 = 3,
        range: u32 = 4,
        /// Six weights for each cell within `reach`.
        weights: Bytes = 5,
        reach: u32 = 6,
        /// The searchers of the flee map, as indices into `cells`, and the steps that it has left.
        flee_map: Option<(Vec<u16>, u32)> = 7,
        miss_probability: u32 = 8,
    }
}

fn to_array(&CellWeights { fleeing, running: [a, b, c, d], hiding }: &CellWeights) -> [u32; 6] {
    [fleeing, a, b, c, d, hiding]
}

fn pack<T: serde::Serialize>(items: impl Iterator<Item = T>) -> Bytes {
    Bytes(postcard::to_stdvec(&Vec::from_iter(items)).expect("a list has a known length"))
}

fn unpack<T: DeserializeOwned>(bytes: &Bytes) -> Result<Vec<T>, Error> {
    postcard::from_bytes(&bytes.0).map_err(|_| damaged(PART))
}

impl SearchMap {
    fn saved_flee_map(&self) -> Option<(Vec<u16>, u32)> {
        self.flee_map.as_ref().map(|(map, steps_left)| (map.searchers.clone(), *steps_left))
    }
}

impl Field for SearchMap {
    fn digest(&self, sum: &mut Checksum) {
        // The area's other fields follow from these.
        let Self { area, weights, total: _, reach, flee_map: _, miss_probability } = self;
        area.cells.digest(sum);
        [area.radius, area.range, *reach, *miss_probability].digest(sum);
        weights.iter().for_each(|weights| to_array(weights).digest(sum));
        self.saved_flee_map().digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        let Self { area, weights, total: _, reach, flee_map: _, miss_probability } = self;
        let saved = SavedMap {
            cells: pack(area.cells.iter().map(|cell| [cell.x, cell.y])),
            is_origin_open: area.neighbours.get(1).is_some_and(|next| next.contains(&0)),
            radius: area.radius,
            range: area.range,
            weights: pack(weights.iter().map(to_array)),
            reach: *reach,
            flee_map: self.saved_flee_map(),
            miss_probability: *miss_probability,
        };
        saved.save(writer);
    }

    /// The walls may have changed since the area was built, so it is rebuilt from its own cells.
    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let saved @ SavedMap { radius, range, reach, miss_probability, .. } =
            SavedMap::load(reader)?;
        let cells = Vec::from_iter(
            unpack(&saved.cells)?.into_iter().map(|[x, y]: [i32; 2]| Cell::new(x, y)),
        );
        let is_in_range = |at: &Cell| at.manhattan(Cell::default()) <= 4 * MAX_COORDINATE as u32;
        let is_ordered = reach <= radius && radius <= range && range <= Self::MAX_RANGE;
        require(cells.first().is_some_and(is_in_range) && is_ordered, PART)?;
        let open = BTreeSet::from_iter(&cells[usize::from(!saved.is_origin_open)..]);
        let area = SearchArea::new(cells[0], radius, range, |cell| open.contains(&cell));

        let weights: Vec<[u32; 6]> = unpack(&saved.weights)?;
        let total: u64 = weights.as_flattened().iter().copied().map(u64::from).sum();
        let searchers =
            || saved.flee_map.iter().flat_map(|it| &it.0).map(|&node| usize::from(node));
        let is_valid = (&area.cells, area.radius) == (&cells, radius)
            && weights.len() == area.count_within(reach)
            && total < 2 * u64::from(CERTAIN)
            && searchers().all(|node| node < area.len());
        require(is_valid, PART)?;
        let from_array =
            |[fleeing, running @ .., hiding]: [u32; 6]| CellWeights { fleeing, running, hiding };
        let weights = Vec::from_iter(weights.into_iter().map(from_array));
        let flee_map = saved.flee_map.as_ref().map(|&(_, steps_left)| {
            let needs_refuges = weights.iter().any(CellWeights::may_flee);
            (Arc::new(FleeMap::new(&area, searchers(), needs_refuges)), steps_left)
        });
        let (area, weights) = (Arc::new(area), Arc::new(weights));
        Ok(Self { area, weights, total: total as u32, reach, flee_map, miss_probability })
    }
}
