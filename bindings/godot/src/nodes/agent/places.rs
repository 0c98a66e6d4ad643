//! An agent's named places: how they are read from the scene, and passed on one by one.

use std::collections::BTreeMap;

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::AgentId;

use super::WatchkeepAgent;
use crate::map::Location;
use crate::problem::{Outcome, Problem};
use crate::scene::{Point, points_of};
use crate::simulation::Simulation;

pub type Places = BTreeMap<String, Vec<Location>>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlacesRecord {
    given: Places,
    /// The library takes a living agent's place only once its behaviour lists the name.
    waiting: Places,
}

impl PlacesRecord {
    pub fn new(given: Places) -> Self {
        Self { given, waiting: Places::new() }
    }

    /// The latest points of each.
    pub fn all(&self) -> Places {
        self.given.clone().into_iter().chain(self.waiting.clone()).collect()
    }

    fn give(
        &mut self,
        simulation: &mut Simulation,
        id: AgentId,
        name: &str,
        locations: Vec<Location>,
    ) -> Outcome {
        if !simulation.world.agent(id)?.behavior().places().any(|it| it == name) {
            match self.given.get(name) == Some(&locations) {
                true => self.waiting.remove(name),
                false => self.waiting.insert(name.into(), locations),
            };
            return Ok(());
        }
        let points = locations.iter().map(|it| (it.floor(), it.at()));
        simulation.world.set_agent_place_on_floors(id, name, points)?;
        self.waiting.remove(name);
        self.given.insert(name.into(), locations);
        Ok(())
    }
}

impl WatchkeepAgent {
    fn place_points(&self, name: &str, value: &Variant) -> Outcome<Vec<Point>> {
        let at = |position| Point { position, ..Point::default() };
        let one = |value: &Variant| {
            let node = match value.get_type() {
                VariantType::VECTOR2 => return Ok(vec![at(value.to())]),
                VariantType::NODE_PATH => {
                    self.base().try_get_node_as::<Node2D>(&value.to::<NodePath>())
                }
                VariantType::OBJECT => {
                    value.try_to::<Gd<Node2D>>().ok().filter(|it| it.is_inside_tree())
                }
                _ => None,
            };
            node.as_ref().map(points_of).ok_or_else(|| {
                let fault = "which is neither a position nor a Node2D in the scene";
                Problem(format!("its place \"{name}\" is {value}, {fault}"))
            })
        };
        match value.get_type() {
            VariantType::NIL => Ok(Vec::new()),
            VariantType::PACKED_VECTOR2_ARRAY => {
                Ok(value.to::<PackedVector2Array>().as_slice().iter().copied().map(at).collect())
            }
            VariantType::ARRAY => {
                let values = value.to::<AnyArray>();
                Ok(values.iter_shared().map(|it| one(&it)).collect::<Outcome<Vec<_>>>()?.concat())
            }
            _ => one(value),
        }
    }

    fn locate_place(
        &self,
        simulation: &Simulation,
        name: &str,
        value: &Variant,
    ) -> Outcome<Vec<Location>> {
        let (what, floor) = (format!("its place \"{name}\""), self.place_floors.get(name).copied());
        let locate = |point: Point| {
            self.walkable(simulation, &what, &Point { floor: floor.or(point.floor), ..point })
        };
        self.place_points(name, value)?.into_iter().map(locate).collect()
    }

    fn place_values(&self) -> BTreeMap<String, Variant> {
        self.places.iter_shared().map(|(name, value)| (name.to_string(), value)).collect()
    }

    pub(super) fn locate_places(&self, simulation: &Simulation) -> Outcome<Places> {
        let place = |(name, value): (String, Variant)| {
            self.locate_place(simulation, &name, &value).map(|locations| (name, locations))
        };
        self.place_values().into_iter().map(place).collect()
    }

    /// Passes on the places that were set, and those that waited. One that is refused is tried again
    /// next time, and does not hold up the others.
    pub(super) fn sync_places(
        &self,
        simulation: &mut Simulation,
        id: AgentId,
        old: &mut PlacesRecord,
    ) -> Outcome {
        let mut names = self.assigned.place_names.take();
        if self.assigned.places.take() {
            names.extend(self.place_values().into_keys().chain(old.all().into_keys()));
        }
        let mut outcome = Ok(());
        for (name, locations) in old.waiting.clone() {
            if !names.contains(&name) {
                outcome = outcome.and(old.give(simulation, id, &name, locations));
            }
        }
        for name in names {
            let value = self.place_values().remove(&name).unwrap_or_default();
            let given = (self.locate_place(simulation, &name, &value))
                .and_then(|locations| old.give(simulation, id, &name, locations));
            if given.is_err() {
                self.assigned.place_names.borrow_mut().insert(name);
            }
            outcome = outcome.and(given);
        }
        outcome
    }

    /// Such a place is kept for a later behaviour, but is more often a typing mistake.
    pub(super) fn unknown_place(&self, name: &str) -> Option<Problem> {
        let behavior = self.given_behavior().ok()?.compiled;
        let known = Vec::from_iter(behavior.places());
        (!known.contains(&name)).then(|| {
            Problem(format!(
                "its behaviour has no place called \"{name}\". It has [{}]",
                known.join(", ")
            ))
        })
    }
}
