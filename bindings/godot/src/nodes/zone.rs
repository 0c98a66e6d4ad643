//! An area in which disguises pass or fail.

use godot::prelude::*;
use serde::{Deserialize, Serialize};

use crate::convert::to_library;
use crate::draw::{Painter, palette};
use crate::map::{Location, Outline, bounding_box};
use crate::problem::Outcome;
use crate::simulation::{Member, Membership, Record, Simulation};

/// A rectangle of one kind, such as `public`, for disguises.
///
/// A disguise is a target's `kind`. A behaviour says where it passes, as in
/// `kinds.servant = { allowed_in = ["public"] }`. Zones may overlap.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepZone {
    /// The word by which behaviours know it.
    #[export]
    #[var(set)]
    #[init(val = "public".into())]
    kind: GString,
    /// Its width and height, round the node. A turned zone takes the upright rectangle round it.
    #[export]
    #[var(set)]
    #[init(val = Vector2::splat(128.0))]
    size: Vector2,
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
pub struct ZoneRecord {
    pub id: u64,
    settings: Settings,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    kind: String,
    size: [f32; 2],
    floor_index: i32,
    center: Location,
    global_size: [f32; 2],
}

#[godot_api]
impl WatchkeepZone {
    #[func]
    fn set_kind(&mut self, kind: GString) {
        self.kind = kind;
        self.changed();
    }

    #[func]
    fn set_size(&mut self, size: Vector2) {
        self.size = size;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }
}

#[godot_api]
impl INode2D for WatchkeepZone {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepZone {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let corners = Outline::rect(self.size).transformed(self.base().get_global_transform());
        let size = bounding_box(corners.0).unwrap_or_default().size;
        let settings = Settings {
            kind: self.kind.to_string(),
            size: self.size.to_array(),
            floor_index: self.floor_index,
            center: simulation.locate(&self.node(), self.floor_index),
            global_size: size.to_array(),
        };
        if matches!(record, Some(Record::Zone(old)) if old.settings == settings) {
            return Ok(());
        }
        // The library refuses a corner that lies far outside its floor.
        let (layout, floor) = (&simulation.map.layout, settings.center.floor());
        let [one, other] = [-0.5, 0.5].map(|side| {
            let corner = layout.position_of(settings.center) + size * side;
            let inside =
                layout.rect(floor).map(|it| corner.coord_max(it.position).coord_min(it.end()));
            to_library(inside.unwrap_or(corner) - layout.origin(floor))
        });
        let id = simulation
            .at("it", settings.center, |world, _| world.add_zone(&settings.kind, one, other))?;
        simulation.replace(record, Record::Zone(ZoneRecord { id: id.to_bits(), settings }));
        Ok(())
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Zone(ZoneRecord { settings, .. }) = record {
            self.kind = GString::from(&settings.kind);
            (self.size, self.floor_index) =
                (Vector2::from_array(settings.size), settings.floor_index);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        if let Record::Zone(ZoneRecord { settings, .. }) = record
            && let Some(center) = painter.place(settings.center)
        {
            let size = Vector2::from_array(settings.global_size);
            painter.framed_rect(Rect2::new(center - size / 2.0, size), palette::TEAL, 0.08);
            painter.label(
                center + Vector2::new(0.0, 0.4 * painter.tile - size.y / 2.0),
                &settings.kind,
                palette::TEAL,
            );
        }
    }
}
