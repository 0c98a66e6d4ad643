//! The order in which the player fetches keys and visits goals, and how far he still has to go.

use watchkeep::World;

use super::Rules;
use super::body::FloorPoint;
use super::map::{FAR, Flood, Index, Keys, Map, STEP};
use super::simulation::Simulation;

/// A lock counts as a detour of this length, since he may slip through behind an agent or find its key.
const LOCK_COST: u32 = 50 * STEP;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Key(u8),
    /// With its number among the goals.
    Goal(usize),
}

#[derive(Clone)]
pub(super) struct Objective {
    kind: Kind,
    /// The cells in which he reaches it.
    cells: Vec<Index>,
}

/// The goals in their order, each after the keys that it needs, and whether there are keys enough for
/// all of them. `None` if he cannot stand at a goal.
pub(super) fn objectives(
    (world, map): (&World, &Map),
    start: Index,
    goals: &[FloorPoint],
    keys: &[(u8, FloorPoint)],
) -> Option<(Vec<Objective>, bool)> {
    let objective = |kind, point| Objective { kind, cells: map.cells_at(world, point) };
    let mut keys =
        Vec::from_iter(keys.iter().map(|&(key, point)| objective(Kind::Key(key), point)));
    let (mut order, mut from, mut has_enough) = (Vec::<Objective>::new(), start, true);
    for (number, &goal) in goals.iter().enumerate() {
        let (goal, held) = (objective(Kind::Goal(number), goal), keys_of(&order));
        if !keys.is_empty() {
            // A key may lie beyond a one-way link from which there is no way back.
            let to_goal = map.flood(&goal.cells, Flood::PLAIN);
            keys.retain(|key| key.cells.iter().any(|&cell| to_goal[cell] != FAR));
        }
        let needed = keys_before(map, from, held, &goal, &keys);
        has_enough &= needed.is_some();
        let mut needed = needed.unwrap_or_default();
        // The nearest key was taken each time, whether or not it is of any use.
        for kind in Vec::from_iter(needed.iter().map(|key| key.kind)) {
            let others = Vec::from_iter(needed.iter().filter(|key| key.kind != kind).cloned());
            needed = keys_before(map, from, held, &goal, &others).unwrap_or(needed);
        }
        from = *goal.cells.first()?;
        order.extend(needed.into_iter().chain([goal]));
    }
    Some((order, has_enough))
}

impl<R: Rules> Simulation<'_, R> {
    /// The cell of that start, the objectives, and a guide along the shortest way through them.
    pub fn shortest_way(&self, start: FloorPoint) -> Option<(Index, Vec<Objective>, Guide)> {
        let (world, Self { map, playtest, .. }) = (self.world(), self);
        let from = map.index_at(world, start)?;
        let (objectives, _) = objectives((world, map), from, &playtest.goals, &playtest.keys)?;
        let guide = Guide::new(map, from, &objectives, &|_| 1)?;
        Some((from, objectives, guide))
    }
}

/// Takes the nearest of the keys until the goal can be reached, and returns those that it took.
fn keys_before(
    map: &Map,
    mut from: Index,
    held: Keys,
    goal: &Objective,
    keys: &[Objective],
) -> Option<Vec<Objective>> {
    let mut taken = Vec::new();
    loop {
        let held = Keys(held.0 | keys_of(&taken).0);
        let flood = Flood { is_outward: true, keys: held, lock_cost: None, ..Flood::PLAIN };
        let distances = map.flood(&[from], flood);
        let distance = |it: &Objective| {
            it.cells.iter().map(|&cell| distances[cell]).min().filter(|&distance| distance != FAR)
        };
        if distance(goal).is_some() {
            return Some(taken);
        }
        let new = keys.iter().filter(|it| matches!(it.kind, Kind::Key(key) if !held.has(key)));
        let (_, key) = new.filter_map(|it| Some((distance(it)?, it))).min_by_key(|it| it.0)?;
        from = key.cells[0];
        taken.push(key.clone());
    }
}

pub(super) fn keys_of(objectives: &[Objective]) -> Keys {
    objectives.iter().fold(Keys::default(), |keys, it| match it.kind {
        Kind::Key(key) => keys.with(key),
        Kind::Goal(_) => keys,
    })
}

/// The way to one objective.
struct Leg {
    kind: Kind,
    distances: Vec<u32>,
    /// The length of the legs after this one.
    rest: u32,
}

pub(super) struct Guide {
    legs: Vec<Leg>,
    /// The cells of a shortest way through all the objectives.
    pub path: Vec<Index>,
}

impl Guide {
    /// `weight` is as for a [`Flood`]. `None` if no way leads through the objectives.
    pub fn new(
        map: &Map,
        start: Index,
        objectives: &[Objective],
        weight: &dyn Fn(Index) -> u32,
    ) -> Option<Self> {
        let (mut legs, mut path, mut here) = (Vec::<Leg>::new(), vec![start], start);
        for (number, objective) in objectives.iter().enumerate() {
            let keys = keys_of(&objectives[..number]);
            let flood = Flood { keys, lock_cost: Some(LOCK_COST), weight, ..Flood::PLAIN };
            let distances = map.flood(&objective.cells, flood);
            let length = Some(distances[here]).filter(|&length| length != FAR)?;
            legs.iter_mut().for_each(|leg| leg.rest = leg.rest.saturating_add(length));
            while distances[here] > 0 {
                let by = |(next, length, key): (Index, _, _)| {
                    Some((distances[next].checked_add(map.cost(next, length, key, flood)?)?, next))
                };
                here = map.neighbors(here, true).filter_map(by).min()?.1;
                path.push(here);
            }
            legs.push(Leg { kind: objective.kind, distances, rest: 0 });
        }
        Some(Self { legs, path })
    }

    /// How far he has to go from there, with those keys and so many goals reached.
    pub fn distance(&self, from: Index, keys: Keys, goals: usize) -> Option<u32> {
        let is_reached = |leg: &Leg| matches!(leg.kind, Kind::Goal(number) if number < goals);
        let first = self.legs.iter().rposition(is_reached).map_or(0, |last| last + 1);
        let is_held = |leg: &&Leg| matches!(leg.kind, Kind::Key(key) if keys.has(key));
        let Some(leg) = self.legs[first..].iter().find(|leg| !is_held(leg)) else { return Some(0) };
        leg.distances[from].checked_add(leg.rest).filter(|&distance| distance != FAR)
    }
}
