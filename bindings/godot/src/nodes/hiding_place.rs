//! A spot that targets hide in, and that hunters open.

use godot::prelude::*;

use super::spot::{SpotRecord, SpotSettings};
use super::{WatchkeepAgent, WatchkeepTarget};
use crate::draw::{Painter, palette};
use crate::problem::Outcome;
use crate::simulation::{Member, Membership, Record, Simulation};

/// A locker, a cupboard or a bush that a target can hide in with `hide_in()`.
///
/// Put the node on the free floor in front of it. An agent that sees a target go in will open it, and a
/// hunting squad opens those that the target could have reached.
///
/// While a target hides in it, agents know it as it was. A move or a change counts once it is empty.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepHidingPlace {
    /// What it is, for behaviours that also use it as a spot.
    #[export]
    #[var(set)]
    #[init(val = "locker".into())]
    kind: GString,
    /// How long an agent takes to open it, up to a minute.
    #[export(range = (0.0, 60.0, 0.1, suffix = "s"))]
    #[var(set)]
    #[init(val = 1.0)]
    open_time: f32,
    /// Whether an agent that uses it faces along this node's x axis.
    #[export]
    #[var(set)]
    sets_facing: bool,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,

    membership: Membership,
    base: Base<Node2D>,
}

#[godot_api]
impl WatchkeepHidingPlace {
    /// An agent has opened it. `found` is the target that was inside and is now out, or `null`.
    #[signal]
    fn opened(agent: Option<Gd<WatchkeepAgent>>, found: Option<Gd<WatchkeepTarget>>);

    #[func]
    fn set_kind(&mut self, kind: GString) {
        self.kind = kind;
        self.changed();
    }

    #[func]
    fn set_open_time(&mut self, open_time: f32) {
        self.open_time = open_time;
        self.changed();
    }

    #[func]
    fn set_sets_facing(&mut self, sets_facing: bool) {
        self.sets_facing = sets_facing;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }
}

#[godot_api]
impl INode2D for WatchkeepHidingPlace {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepHidingPlace {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let settings = SpotSettings {
            kind: self.kind.to_string(),
            task: String::new(),
            location: simulation.locate(&self.node(), self.floor_index),
            floor_index: self.floor_index,
            facing: self.sets_facing.then(|| self.base().get_global_transform().a.to_array()),
            partner: None,
            open_seconds: Some(self.open_time),
        };
        settings.sync(simulation, record)
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Spot(SpotRecord { settings, waiting, .. }) = record {
            let settings = waiting.as_deref().unwrap_or(settings);
            (self.kind, self.open_time) =
                (GString::from(&settings.kind), settings.open_seconds.unwrap_or_default());
            (self.sets_facing, self.floor_index) =
                (settings.facing.is_some(), settings.floor_index);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        if let Record::Spot(record) = record {
            record.settings.draw(painter, palette::VIOLET);
        }
    }
}
