//! A source of light.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::LampId;

use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::Outcome;
use crate::simulation::{Member, Membership, Record, Simulation, update};

/// Light in which agents see farther. It matters only if the world's `ambient_light` is below 1.
///
/// It draws nothing in the game, so pair it with a `PointLight2D`. Whatever blocks sight casts a shadow.
/// It may be moved at any time.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepLamp {
    /// It gives full light out to half of this, and fades from there.
    #[export(range = (0.0, 1024.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = 160.0)]
    radius: f32,
    /// Whether it is on.
    #[export]
    #[var(set)]
    #[init(val = true)]
    lit: bool,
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
pub struct LampRecord {
    pub id: u64,
    settings: Settings,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    location: Location,
    radius: f32,
    is_lit: bool,
    floor_index: i32,
}

#[godot_api]
impl WatchkeepLamp {
    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.radius = radius;
        self.changed();
    }

    #[func]
    fn set_lit(&mut self, lit: bool) {
        self.lit = lit;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }
}

#[godot_api]
impl INode2D for WatchkeepLamp {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepLamp {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let location = simulation.locate(&self.node(), self.floor_index);
        let settings = Settings {
            location,
            radius: self.radius,
            is_lit: self.lit,
            floor_index: self.floor_index,
        };
        let radius = if self.lit { self.radius } else { 0.0 };
        if let Some(Record::Lamp(old)) = record {
            let id = LampId::from_bits(old.id);
            return update(&mut old.settings, &settings, || {
                simulation.at("its position", location, |world, at| world.set_lamp(id, at, radius))
            });
        }
        let id = simulation.at("its position", location, |world, at| world.add_lamp(at, radius))?;
        *record = Some(Record::Lamp(LampRecord { id: id.to_bits(), settings }));
        Ok(())
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Lamp(LampRecord { settings, .. }) = *record {
            (self.radius, self.lit, self.floor_index) =
                (settings.radius, settings.is_lit, settings.floor_index);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        if let Record::Lamp(LampRecord { settings, .. }) = record
            && let Some(at) = painter.place(settings.location)
        {
            let color = palette::LIGHT.with_alpha(if self.lit { 1.0 } else { 0.3 });
            painter.disc(at, 0.16 * painter.tile, color);
            painter.ring(at, self.radius, color.with_alpha(color.a * 0.25));
            painter.disc(at, self.radius / 2.0, color.with_alpha(color.a * 0.07));
        }
    }
}
