//! A search map in a save.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::SearchMap;
use super::flight::Flight;
use super::ground::Ground;
use super::odds::{CERTAIN, Odds};
use crate::format::{Loaded, Saved, require, saved_by_field, v1};
use crate::math::Cell;

saved_by_field!(Odds { fleeing, running, hiding });

impl Saved for SearchMap {
    type V1 = v1::SearchMap;

    fn save(&self) -> Self::V1 {
        let Self { ground, odds, total: _, reach, flight, unsearched } = self;
        v1::SearchMap {
            cells: ground.cells.save(),
            is_origin_open: ground.neighbours.get(1).is_some_and(|next| next.contains(&0)),
            radius: ground.radius,
            range: ground.range,
            odds: odds.save(),
            reach: *reach,
            flight: flight
                .as_ref()
                .map(|(flight, steps_left)| (flight.seekers.clone(), *steps_left)),
            unsearched: *unsearched,
        }
    }

    /// The walls may have changed since the survey, so the ground is laid out from its own cells.
    fn load(file: Self::V1, now: u64) -> Loaded<Self> {
        const PART: &str = "a search map";
        let v1::SearchMap { cells, is_origin_open, radius, range, odds, reach, flight, unsearched } =
            file;
        let (cells, odds) = (Vec::<Cell>::load(cells, now)?, Vec::<Odds>::load(odds, now)?);
        require(
            !cells.is_empty() && reach <= radius && radius <= range && range <= Self::MAX_RANGE,
            PART,
        )?;
        let open = BTreeSet::from_iter(&cells[usize::from(!is_origin_open)..]);
        let ground = Ground::new(cells[0], radius, range, |cell| open.contains(&cell));

        let weights = odds
            .iter()
            .flat_map(|odds| odds.running.into_iter().chain([odds.fleeing, odds.hiding]));
        let total: u64 = weights.map(u64::from).sum();
        let seekers =
            || flight.iter().flat_map(|(seekers, _)| seekers).map(|&node| usize::from(node));
        let is_sound = (&ground.cells, ground.radius) == (&cells, radius)
            && odds.len() == ground.count_within(reach)
            && total < 2 * u64::from(CERTAIN)
            && seekers().all(|node| node < ground.len());
        require(is_sound, PART)?;
        let flight = flight.as_ref().map(|&(_, steps_left)| {
            (Arc::new(Flight::new(&ground, seekers(), odds.iter().any(Odds::may_flee))), steps_left)
        });
        Ok(Self {
            ground: Arc::new(ground),
            odds: Arc::new(odds),
            total: total as u32,
            reach,
            flight,
            unsearched,
        })
    }
}
