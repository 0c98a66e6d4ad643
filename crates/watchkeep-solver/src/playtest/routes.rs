//! Compares the ways that wins take across the map.

use std::collections::BTreeMap;

use super::guide::{Guide, Objective};
use super::map::{FAR, Flood, Index, Map, STEP, WAYS};

/// A cell is near a route within so many tiles' walk of it...
const NEAR_BY_WALKING: u32 = 2;
/// ...or within so many in a straight line, so that another line across one room is no other route.
const NEAR_IN_THE_OPEN: u32 = 6;
/// A route is different if so many tiles of it are not near any other.
const LEAST_APART: u32 = 3;
/// Each way that passes a cell makes a step there dearer by so many steps.
const PENALTY: u32 = 3;
/// It gives up after so many shortest ways that are not different.
const MOST_PENALTIES: usize = 10;

/// The cells that a player crosses. A detour that ends where it began is left out, unless he gained
/// something by it.
#[derive(Default)]
pub(super) struct Route {
    pub cells: Vec<Index>,
    /// The place in `cells` of each that he has crossed since he last gained something.
    recent: BTreeMap<Index, usize>,
    gains: (u64, usize),
}

impl Route {
    /// `gains` are his keys and the number of goals that he has reached.
    pub fn visit(&mut self, cell: Index, gains: (u64, usize)) {
        if std::mem::replace(&mut self.gains, gains) != gains {
            self.recent.clear();
        }
        let place = *self.recent.entry(cell).or_insert(self.cells.len());
        if place == self.cells.len() {
            self.cells.push(cell);
        }
        self.cells.drain(place + 1..).for_each(|left| _ = self.recent.remove(&left));
    }
}

fn within(map: &Map, cells: &[Index], distance: u32) -> Vec<bool> {
    let flood = Flood { max_distance: distance * map.cells_a_tile, ..Flood::PLAIN };
    map.flood(cells, flood).into_iter().map(|distance| distance != FAR).collect()
}

/// For each cell of the map, whether it is near one of these.
fn near(map: &Map, cells: &[Index]) -> Vec<bool> {
    let mut is_near = within(map, cells, NEAR_BY_WALKING * STEP);
    for (&cell, &way) in cells.iter().flat_map(|cell| WAYS.iter().map(move |way| (cell, way))) {
        let step = |&from: &Index| map.step(from, way).filter(|&it| map.door(it).is_none());
        let line = std::iter::successors(step(&cell), step);
        line.take((NEAR_IN_THE_OPEN * map.cells_a_tile) as usize).for_each(|it| is_near[it] = true);
    }
    is_near
}

/// Proposes ways across the map that differ from those before them, by the penalty method: each
/// shortest way makes its surroundings dearer, until the shortest is a different one.
pub(super) struct Alternatives<'a> {
    map: &'a Map,
    start: Index,
    /// Lists of objectives that fetch different keys, which it tries in turn.
    plans: &'a [Vec<Objective>],
    /// For each cell, how many ways have passed it.
    penalties: Vec<u8>,
    /// The cells of the wins' routes.
    won: Vec<Index>,
    /// Those, and the cells of the ways that were proposed.
    tried: Vec<Index>,
}

impl<'a> Alternatives<'a> {
    /// The most that it takes besides one guide: the penalties, the four sets of cells that `next_way`
    /// holds, and the distances of one more flood.
    pub const BYTES_A_CELL: usize = size_of::<u8>() + 4 * size_of::<bool>() + size_of::<u32>();

    pub fn new(map: &'a Map, start: Index, plans: &'a [Vec<Objective>]) -> Self {
        let (won, tried) = Default::default();
        Self { map, start, plans, penalties: vec![0; map.len()], won, tried }
    }

    pub fn add_win(&mut self, route: &[Index]) {
        self.won.extend(route);
        self.tried.extend(route);
        self.penalize(route);
    }

    /// Whether it differs from the routes of the wins.
    pub fn is_new(&self, route: &[Index]) -> bool {
        self.is_apart(route, &near(self.map, &self.won))
    }

    /// A guide along a new way, and for each cell whether a search by that way must keep out of it.
    pub fn next_way(&mut self) -> Option<(Guide, Vec<bool>)> {
        let (map, is_tried) = (self.map, near(self.map, &self.tried));
        let mut rounds = self.plans.iter().cycle().take(MOST_PENALTIES * self.plans.len());
        let (way, objectives) = rounds.find_map(|objectives| {
            let weight = |cell: Index| 1 + PENALTY * u32::from(self.penalties[cell]);
            let way = Guide::new(map, self.start, objectives, &weight)?.path;
            self.penalize(&way);
            self.is_apart(&way, &is_tried).then_some((way, objectives))
        })?;
        let (is_won, is_on_the_way) =
            (near(map, &self.won), within(map, &way, NEAR_BY_WALKING * STEP));
        self.tried.extend(way);
        let is_barred =
            Vec::from_iter(is_won.iter().zip(is_on_the_way).map(|(&won, on)| won && !on));
        let weight = |cell: Index| u32::from(!is_barred[cell]);
        Some((Guide::new(map, self.start, objectives, &weight)?, is_barred))
    }

    fn penalize(&mut self, way: &[Index]) {
        for (penalty, is_near) in
            self.penalties.iter_mut().zip(within(self.map, way, NEAR_BY_WALKING * STEP))
        {
            *penalty = penalty.saturating_add(is_near.into());
        }
    }

    fn is_apart(&self, route: &[Index], is_near_others: &[bool]) -> bool {
        let apart = route.iter().filter(|&&cell| !is_near_others[cell]).count();
        apart as u32 >= LEAST_APART * self.map.cells_a_tile
    }
}

/// The cells of the first route that every other crosses or touches, each once and in order. A door or
/// a link must be crossed.
pub(super) fn shared<'r>(map: &Map, mut routes: impl Iterator<Item = &'r [Index]>) -> Vec<Index> {
    let (mut cells, mut is_listed) =
        (routes.next().unwrap_or_default().to_vec(), vec![false; map.len()]);
    cells.retain(|&cell| !std::mem::replace(&mut is_listed[cell], true));
    for route in routes {
        let (is_crossed, is_touched) = (within(map, route, 0), within(map, route, STEP));
        let is_a_way_through = |cell| map.door(cell).is_some() || map.has_exit(cell);
        cells.retain(
            |&cell| if is_a_way_through(cell) { is_crossed[cell] } else { is_touched[cell] },
        );
    }
    cells
}
