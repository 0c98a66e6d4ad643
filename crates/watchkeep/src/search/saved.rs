//! A search map in a checksum and in a save.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::SearchMap;
use super::area::{MAX_NODES, Node, SearchArea};
use super::flee_map::FleeMap;
use super::hiding::HidingPlace;
use super::weights::{CERTAIN, CellWeights};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Bytes, Field, Reader, Writer, damaged, record, require};
use crate::grid::{Floors, Grid};
use crate::id::LinkId;
use crate::math::{Cell, MAX_COORDINATE};
use crate::space::Space;

const PART: &str = "a search map";
/// In a packed list. Six weights take at most 30.
const MAX_BYTES_PER_NODE: usize = 32;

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
        /// Only for an area that is not plain.
        graph: Option<SavedGraph> = 9,
        floors: Floors = 10,
        hiding_places: Vec<HidingPlace> = 11,
    }
}

record! {
    struct SavedGraph {
        /// Each node's neighbours, and its steps from the origin.
        nodes: Bytes = 1,
        links: Vec<((Node, Node), LinkId)> = 2,
        subdivision: u8 = 3,
    }
}

impl SavedGraph {
    fn of(area: &SearchArea) -> Option<Self> {
        (!area.is_plain).then(|| Self {
            nodes: pack(area.neighbours.iter().zip(&area.steps)),
            links: area.links.clone(),
            subdivision: area.subdivision as u8,
        })
    }

    fn restore(&self, area: &mut SearchArea, cells: &[Cell]) -> Result<(), Error> {
        let nodes: Vec<([Node; 4], u8)> = unpack(&self.nodes)?;
        let steps_of = |node: Node| nodes.get(usize::from(node)).map_or(u32::MAX, |it| it.1.into());
        let is_sound = |&(next, steps): &([Node; 4], u8)| {
            u32::from(steps) <= area.radius
                && next.iter().all(|&it| steps_of(it) <= u32::from(steps) + 1)
        };
        let is_in_grid = |cell: &Cell| cell.manhattan(Cell::default()) <= 4 * Grid::MAX_SIDE;
        let is_ordered =
            steps_of(0) == 0 && nodes.is_sorted_by_key(|it| it.1) && self.links.is_sorted();
        let is_whole =
            nodes.len() == cells.len() && nodes.len() <= MAX_NODES && cells.iter().all(is_in_grid);
        require(is_whole && is_ordered && nodes.iter().all(is_sound), PART)?;
        require((1..=Space::MAX_SUBDIVISION).contains(&self.subdivision), PART)?;
        (area.is_plain, area.subdivision, area.links) =
            (false, self.subdivision.into(), self.links.clone());
        for (&cell, (neighbours, steps)) in cells.iter().zip(nodes) {
            area.add_node(cell, steps);
            area.neighbours.push(neighbours);
        }
        area.measure_floor_beyond();
        Ok(())
    }
}

fn to_array(&CellWeights { fleeing, running: [a, b, c, d], hiding }: &CellWeights) -> [u32; 6] {
    [fleeing, a, b, c, d, hiding]
}

fn pack<T: serde::Serialize>(items: impl Iterator<Item = T>) -> Bytes {
    Bytes(postcard::to_stdvec(&Vec::from_iter(items)).expect("a list has a known length"))
}

fn unpack<T: DeserializeOwned>(bytes: &Bytes) -> Result<Vec<T>, Error> {
    require(bytes.0.len() <= MAX_NODES * MAX_BYTES_PER_NODE, PART)?;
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
        let Self { area, weights, hiding_places, total: _, reach, flee_map: _, miss_probability } =
            self;
        area.cells.digest(sum);
        [area.radius, area.range, *reach, *miss_probability].digest(sum);
        weights.iter().for_each(|weights| to_array(weights).digest(sum));
        self.saved_flee_map().digest(sum);
        sum.field(9, &SavedGraph::of(area));
        sum.field(11, &**hiding_places);
    }

    fn save(&self, writer: &mut Writer) {
        let Self { area, weights, hiding_places, total: _, reach, flee_map: _, miss_probability } =
            self;
        let saved = SavedMap {
            cells: pack(area.cells.iter().map(|cell| [cell.x, cell.y])),
            is_origin_open: area.neighbours.get(1).is_some_and(|next| next.contains(&0)),
            radius: area.radius,
            range: area.range,
            weights: pack(weights.iter().map(to_array)),
            reach: *reach,
            flee_map: self.saved_flee_map(),
            miss_probability: *miss_probability,
            graph: SavedGraph::of(area),
            floors: area.floors.clone(),
            hiding_places: hiding_places.to_vec(),
        };
        saved.save(writer);
    }

    /// The walls may have changed since the area was built, so it is rebuilt from its own cells or graph.
    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let saved @ SavedMap { radius, range, reach, miss_probability, .. } =
            SavedMap::load(reader)?;
        let cells = Vec::from_iter(
            unpack(&saved.cells)?.into_iter().map(|[x, y]: [i32; 2]| Cell::new(x, y)),
        );
        let is_in_range = |at: &Cell| at.manhattan(Cell::default()) <= 4 * MAX_COORDINATE as u32;
        let is_ordered = reach <= radius && radius <= range && range <= Self::MAX_RANGE;
        require(cells.first().is_some_and(is_in_range) && is_ordered, PART)?;
        let mut area = SearchArea::empty(range, 1, saved.floors.clone());
        if let Some(graph) = &saved.graph {
            area.radius = radius;
            graph.restore(&mut area, &cells)?;
        } else {
            let open = BTreeSet::from_iter(&cells[usize::from(!saved.is_origin_open)..]);
            let beside = |cell: Cell, direction| {
                Some(cell.step(direction)).filter(|next| open.contains(next))
            };
            area.fill(cells[0], radius, Default::default(), beside);
        }

        let weights: Vec<[u32; 6]> = unpack(&saved.weights)?;
        let hidden = saved.hiding_places.iter().map(|place| place.weight);
        let total: u64 = weights.as_flattened().iter().copied().chain(hidden).map(u64::from).sum();
        let searchers =
            || saved.flee_map.iter().flat_map(|it| &it.0).map(|&node| usize::from(node));
        let is_valid = (&area.cells, area.radius) == (&cells, radius)
            && weights.len() == area.count_within(reach)
            && saved.hiding_places.is_sorted_by_key(HidingPlace::key)
            && total < 2 * u64::from(CERTAIN)
            && searchers().count() <= MAX_NODES
            && searchers().all(|node| node < area.len());
        require(is_valid, PART)?;
        // A flee map has 6 bytes for each node.
        let rest = weights.len() * size_of::<CellWeights>() + 6 * area.len();
        reader.allowance.spend((area.memory() + rest) as u64 + area.floors.memory())?;
        let from_array =
            |[fleeing, running @ .., hiding]: [u32; 6]| CellWeights { fleeing, running, hiding };
        let weights = Vec::from_iter(weights.into_iter().map(from_array));
        let flee_map = saved.flee_map.as_ref().map(|&(_, steps_left)| {
            let needs_refuges = weights.iter().any(CellWeights::may_flee);
            (Arc::new(FleeMap::new(&area, searchers(), needs_refuges)), steps_left)
        });
        let (area, weights) = (Arc::new(area), Arc::new(weights));
        Ok(Self {
            area,
            weights,
            hiding_places: Arc::new(saved.hiding_places),
            total: total as u32,
            reach,
            flee_map,
            miss_probability,
        })
    }
}
