//! Something round that moves, and that agents steer round.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::ObstacleId;

use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::Outcome;
use crate::simulation::{Member, Membership, Record, Simulation, update};

/// Something round that your game moves, such as a barrel or a cart. Agents steer round it.
///
/// It blocks neither sight nor sound. A static body that has one as a child is not read as a wall.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepObstacle {
    /// Its radius, up to 16 cells.
    #[export(range = (0.0, 256.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = 12.0)]
    radius: f32,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,

    membership: Membership,
    base: Base<Node2D>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ObstacleRecord {
    pub id: u64,
    location: Location,
    radius: f32,
    floor_index: i32,
}

#[godot_api]
impl WatchkeepObstacle {
    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.radius = radius;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }
}

#[godot_api]
impl INode2D for WatchkeepObstacle {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepObstacle {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let Self { radius, floor_index, .. } = *self;
        let location = simulation.locate(&self.node(), floor_index);
        if let Some(Record::Obstacle(old)) = record
            && old.radius == radius
        {
            let id = ObstacleId::from_bits(old.id);
            old.floor_index = floor_index;
            return update(&mut old.location, &location, || {
                simulation
                    .at("its position", location, |world, at| world.set_obstacle_position(id, at))
            });
        }
        let id =
            simulation.at("its position", location, |world, at| world.add_obstacle(at, radius))?;
        let new = ObstacleRecord { id: id.to_bits(), location, radius, floor_index };
        simulation.replace(record, Record::Obstacle(new));
        Ok(())
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Obstacle(record) = record {
            (self.radius, self.floor_index) = (record.radius, record.floor_index);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        if let Record::Obstacle(record) = record
            && let Some(at) = painter.place(record.location)
        {
            painter.disc(at, record.radius, palette::WOOD.with_alpha(0.3));
            painter.ring(at, record.radius, palette::WOOD);
        }
    }
}
