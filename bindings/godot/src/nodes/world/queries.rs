//! What a script can tell a world and ask of it.

use godot::prelude::*;
use watchkeep::{Noise, Relation};

use super::WatchkeepWorld;
use crate::convert::{optional, unsigned};
use crate::map::Location;
use crate::nodes::WatchkeepAgent;
use crate::problem::refuse;
use crate::simulation::Simulation;

fn locate(simulation: &Simulation, point: Vector2, floor_index: i32) -> Location {
    simulation.map.layout.locate(point, optional(floor_index), || None)
}

#[godot_api(secondary)]
impl WatchkeepWorld {
    /// Makes a noise, which agents hear in the next tick. Behaviours tell noises apart by `kind`, such as
    /// `gunshot`. `loudness` multiplies the range of hearing. Agents of `team` and their friends ignore it.
    #[func]
    fn make_noise(
        &self,
        point: Vector2,
        #[opt(default = "")] kind: GString,
        #[opt(default = 1.0)] loudness: f32,
        #[opt(default = -1)] team: i32,
        #[opt(default = -1)] floor_index: i32,
    ) {
        self.with("make_noise", |simulation| {
            simulation.at("the point", locate(simulation, point, floor_index), |world, at| {
                let noise = Noise::new(at).with_kind(kind.to_string()).with_loudness(loudness);
                world.make_noise(optional(team).into_iter().fold(noise, Noise::with_team))
            })
        });
    }

    /// Leaves a mark of a trail, such as `scent`, which fades over so many seconds. A target with a
    /// `trail_kind` does this by itself.
    #[func]
    fn leave_trail(
        &self,
        point: Vector2,
        kind: GString,
        seconds: f32,
        #[opt(default = -1)] floor_index: i32,
    ) {
        self.with("leave_trail", |simulation| {
            let location = locate(simulation, point, floor_index);
            simulation.at("the point", location, |world, at| {
                world.leave_trail(&kind.to_string(), at, seconds)
            })
        });
    }

    /// The marks of a trail on one floor, or with -1 on all. Each has its position in `x` and `y`, and in `z`
    /// how fresh it is, from 1 down to 0.
    #[func]
    fn get_trail(
        &self,
        kind: GString,
        #[opt(default = -1)] floor_index: i32,
    ) -> PackedVector3Array {
        let marks = self.with("get_trail", |Simulation { world, map, .. }| {
            let mut marks = PackedVector3Array::new();
            for floor in world
                .floors()
                .filter(|it| optional(floor_index).is_none_or(|only| only == it.number()))
            {
                marks.extend(world.floor(floor)?.trail(&kind.to_string()).map(
                    |(at, freshness)| {
                        let Vector2 { x, y } = map.layout.to_global(floor, at);
                        Vector3::new(x, y, freshness)
                    },
                ));
            }
            Ok(marks)
        });
        marks.unwrap_or_default()
    }

    /// Tells a squad that somebody was at a point, so many seconds ago. It hunts from there.
    #[func]
    fn tip_off(
        &self,
        squad: i32,
        point: Vector2,
        #[opt(default = 0.0)] age: f32,
        #[opt(default = -1)] floor_index: i32,
    ) {
        self.with("tip_off", |simulation| {
            let (squad, location) =
                (unsigned("the squad", squad)?, locate(simulation, point, floor_index));
            simulation.at("the point", location, |world, at| world.tip_off_with_age(squad, at, age))
        });
    }

    /// Makes two teams `HOSTILE`, `NEUTRAL` or `FRIENDLY`. Until then a team is friendly to itself, hostile to
    /// the targets of other teams, and neutral to their agents.
    #[func]
    fn set_relation(&self, team: i32, other_team: i32, relation: i32) {
        self.with("set_relation", |simulation| {
            let relation = match relation {
                Self::HOSTILE => Relation::Hostile,
                Self::NEUTRAL => Relation::Neutral,
                Self::FRIENDLY => Relation::Friendly,
                _ => {
                    return refuse(format!(
                        "the relation is {relation}, but must be HOSTILE, NEUTRAL or FRIENDLY"
                    ));
                }
            };
            Ok(simulation.world.set_relation(
                unsigned("a team", team)?,
                unsigned("a team", other_team)?,
                relation,
            )?)
        });
    }

    /// Sets a number, such as `alert`, for every agent whose behaviour lists it as a signal, and for those that
    /// join later. With a `squad`, it is set only for the members of that.
    #[func]
    fn set_signal_value(&self, name: GString, value: f32, #[opt(default = -1)] squad: i32) {
        self.with("set_signal_value", |Simulation { world, .. }| match optional(squad) {
            Some(squad) => Ok(world.set_squad_signal(squad, &name.to_string(), value)?),
            None => Ok(world.set_signal(&name.to_string(), value)?),
        });
    }

    /// A number that the whole world shares, or with a `squad` one that it shares. It is 0 until it is set.
    #[func]
    fn get_signal_value(&self, name: GString, #[opt(default = -1)] squad: i32) -> f32 {
        let value =
            self.with("get_signal_value", |Simulation { world, .. }| match optional(squad) {
                Some(squad) => Ok(world.squad_signal(squad, &name.to_string())),
                None => Ok(world.signal(&name.to_string())),
            });
        value.flatten().unwrap_or_default()
    }

    /// Whether two points are on one floor, with no wall, curtain or shut door between them.
    #[func]
    fn has_line_of_sight(
        &self,
        from: Vector2,
        to: Vector2,
        #[opt(default = -1)] floor_index: i32,
    ) -> bool {
        self.with("has_line_of_sight", |simulation| {
            let [from, to] = [from, to].map(|point| locate(simulation, point, floor_index));
            let floor = simulation.world.floor(from.floor())?;
            Ok(from.floor() == to.floor()
                && off_map_gives(false, floor.line_of_sight(from.at(), to.at()))?)
        })
        .unwrap_or_default()
    }

    /// The light at a point, from 0 to 1.
    #[func]
    fn get_light_at(&self, point: Vector2, #[opt(default = -1)] floor_index: i32) -> f32 {
        self.with("get_light_at", |simulation| {
            let location = locate(simulation, point, floor_index);
            Ok(off_map_gives(
                self.ambient_light,
                simulation.world.floor(location.floor())?.light_at(location.at()),
            )?)
        })
        .unwrap_or_default()
    }

    /// Whether an agent could stand at a point. A door does not count as a wall.
    #[func]
    fn is_walkable(&self, point: Vector2, #[opt(default = -1)] floor_index: i32) -> bool {
        self.with("is_walkable", |it| {
            Ok(point.is_finite() && it.require_walkable("", locate(it, point, floor_index)).is_ok())
        })
        .unwrap_or_default()
    }

    /// Its agents, in the order in which they joined.
    #[func]
    fn get_agents(&self) -> Array<Gd<WatchkeepAgent>> {
        let agents = self.with("get_agents", |simulation| {
            Ok(simulation
                .members()
                .filter_map(|(node, _)| node.into_gd().try_cast().ok())
                .collect())
        });
        agents.unwrap_or_default()
    }

    /// The number of ticks that it has run.
    #[func]
    fn get_tick(&self) -> i64 {
        self.with("get_tick", |it| Ok(it.world.tick().cast_signed())).unwrap_or_default()
    }

    /// A hash of all that the agents know and do. Two worlds that have had the same input have the same one.
    #[func]
    fn get_checksum(&self) -> i64 {
        self.with("get_checksum", |it| Ok(it.world.checksum().cast_signed())).unwrap_or_default()
    }
}

/// The library refuses a point far off the map only if there are several floors.
fn off_map_gives<T>(value: T, answer: Result<T, watchkeep::Error>) -> Result<T, watchkeep::Error> {
    if matches!(answer, Err(watchkeep::Error::OutsideGrid { .. })) { Ok(value) } else { answer }
}
