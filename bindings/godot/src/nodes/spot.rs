//! A place that one agent or a pair claim and use.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{SpotDef, SpotId};

use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::{Outcome, refuse};
use crate::scene::NodeRef;
use crate::simulation::{Member, Membership, Record, Simulation};

/// A place to stand that one agent or a pair claim, such as a switch, a desk or a conversation.
///
/// A behaviour asks for the nearest free one of a kind with `use_spot`. Moving or changing it sends its
/// users away.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepSpot {
    /// The word by which behaviours ask for it. The stock civilian uses `work` and `chat`.
    #[export]
    #[var(set)]
    #[init(val = "work".into())]
    kind: GString,
    /// The task that each user starts when all are in place. It may be empty.
    #[export]
    #[var(set)]
    task: GString,
    /// Whether its user faces along this node's x axis. Otherwise a pair face each other.
    #[export]
    #[var(set)]
    sets_facing: bool,
    /// For a pair: where the second stands.
    #[export]
    #[var(get, set)]
    partner: PhantomVar<Option<Gd<Node2D>>>,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,

    partner_node: NodeRef,
    membership: Membership,
    base: Base<Node2D>,
}

/// For hiding places too.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SpotRecord {
    pub id: u64,
    pub(super) settings: SpotSettings,
    /// What a hiding place will become once nobody hides in it.
    pub(super) waiting: Option<Box<SpotSettings>>,
    /// From the spot. It is empty if there is none.
    partner_path: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SpotSettings {
    pub kind: String,
    pub task: String,
    pub location: Location,
    pub floor_index: i32,
    pub facing: Option<[f32; 2]>,
    pub partner: Option<Location>,
    pub open_seconds: Option<f32>,
}

impl SpotRecord {
    pub fn is_hiding_place(&self) -> bool {
        self.settings.open_seconds.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }
}

impl SpotSettings {
    /// The library cannot change a spot, so a changed one is replaced. That would throw out whoever
    /// hides in it, and hiding him again would show him going in, so it waits until it is empty.
    pub fn sync(self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        if let Some(Record::Spot(old)) = record {
            old.waiting = None;
            if old.settings == self {
                return Ok(());
            } else if old.is_hiding_place() && simulation.is_occupied(SpotId::from_bits(old.id)) {
                old.waiting = Some(Box::new(self));
                return Ok(());
            }
        }
        let mut def = SpotDef::new(&self.kind, self.location.at()).with_task(&self.task);
        def = self.facing.iter().fold(def, |def, &facing| def.with_facing(facing.into()));
        def = self.open_seconds.into_iter().fold(def, SpotDef::hiding_place);
        if let Some(partner) = self.partner {
            if partner.floor() != self.location.floor() {
                return refuse("its partner is on another floor");
            }
            simulation.require_walkable("its partner's position", partner)?;
            def = def.with_partner(partner.at());
        }
        let id = simulation.at("its position", self.location, |world, _| world.add_spot(def))?;
        let new = SpotRecord { id: id.to_bits(), settings: self, ..SpotRecord::default() };
        simulation.replace(record, Record::Spot(new));
        Ok(())
    }

    pub fn draw(&self, painter: &mut Painter, color: Color) {
        let Some(at) = painter.place(self.location) else { return };
        let radius = 0.3 * painter.tile;
        painter.marker(at, radius, color);
        if let Some(facing) = self.facing {
            painter.arrowhead(
                at + Vector2::from_array(facing).normalized_or_zero() * 1.6 * radius,
                Vector2::from_array(facing),
                color,
            );
        }
        if let Some(partner) = self.partner.and_then(|it| painter.place(it)) {
            painter.marker(partner, radius, color);
            painter.lines(vec![at, partner], color.with_alpha(0.5));
        }
        painter.caption(at, &self.kind, color);
    }
}

#[godot_api]
impl WatchkeepSpot {
    #[func]
    fn set_kind(&mut self, kind: GString) {
        self.kind = kind;
        self.changed();
    }

    #[func]
    fn set_task(&mut self, task: GString) {
        self.task = task;
        self.changed();
    }

    #[func]
    fn set_sets_facing(&mut self, sets_facing: bool) {
        self.sets_facing = sets_facing;
        self.changed();
    }

    #[func]
    fn get_partner(&self) -> Option<Gd<Node2D>> {
        self.partner_node.get()
    }

    #[func]
    fn set_partner(&mut self, partner: Option<Gd<Node2D>>) {
        self.partner_node = NodeRef::to(partner.as_ref());
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }
}

#[godot_api]
impl INode2D for WatchkeepSpot {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepSpot {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let location = simulation.locate(&self.node(), self.floor_index);
        let (layout, floor) = (&simulation.map.layout, Some(location.floor().number()));
        let settings = SpotSettings {
            kind: self.kind.to_string(),
            task: self.task.to_string(),
            location,
            floor_index: self.floor_index,
            facing: self.sets_facing.then(|| self.base().get_global_transform().a.to_array()),
            partner: self.second_position().map(|it| layout.locate(it, None, || floor)),
            open_seconds: None,
        };
        settings.sync(simulation, record)?;
        if let Some(Record::Spot(spot)) = record {
            spot.partner_path = self.partner_node.path_from(&self.base());
        }
        Ok(())
    }

    fn second_position(&self) -> Option<Vector2> {
        self.partner_node.in_tree().map(|it| it.get_global_position())
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Spot(SpotRecord { settings, partner_path, .. }) = record {
            let node = self.node();
            self.partner_node.restore(&node, partner_path);
            (self.kind, self.task) = (GString::from(&settings.kind), GString::from(&settings.task));
            (self.sets_facing, self.floor_index) =
                (settings.facing.is_some(), settings.floor_index);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        if let Record::Spot(record) = record {
            record.settings.draw(painter, palette::GREEN);
        }
    }
}
