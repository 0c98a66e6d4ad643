//! Stairs, a ladder, a vent or a teleporter.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{Link, LinkId};

use crate::convert::{byte, optional_key};
use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::{Outcome, refuse};
use crate::scene::NodeRef;
use crate::simulation::{Member, Membership, Record, Simulation, update};

/// Joins its own position to that of `exit`, on one floor or on two: stairs, a ladder, a vent or a teleporter.
///
/// Paths, sound and hunts follow it. An agent that reaches one end is put at the other, unless you turn
/// off its `crosses_links` to animate that. Your game moves the player across.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepLink {
    /// The other end, such as a `Marker2D`.
    #[export]
    #[var(get, set)]
    exit: PhantomVar<Option<Gd<Node2D>>>,
    /// A shut link passes neither agents nor sound.
    #[export]
    #[var(set)]
    #[init(val = true)]
    open: bool,
    /// Whether it leads only from this node to `exit`.
    #[export]
    #[var(set)]
    one_way: bool,
    /// Whether any number may use it at once. Otherwise agents take turns.
    #[export]
    #[var(set)]
    wide: bool,
    /// A word such as `ladder`. A behaviour with a list of `links` takes only those kinds, and links with none.
    #[export]
    #[var(set)]
    kind: GString,
    /// It counts for so many cells of a path.
    #[export(range = (1.0, 255.0))]
    #[var(set)]
    #[init(val = 1)]
    cost: i32,
    /// The key that an agent needs to take it, or -1 for none.
    #[export(range = (-1.0, 63.0))]
    #[var(set)]
    #[init(val = -1)]
    key: i32,
    /// So many cells are added to a sound that passes. At -1 none does.
    #[export(range = (-1.0, 255.0))]
    #[var(set)]
    muffling: i32,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,
    /// The same for `exit`.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    exit_floor_index: i32,

    exit_node: NodeRef,
    membership: Membership,
    base: Base<Node2D>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LinkRecord {
    pub id: u64,
    is_open: bool,
    /// From the link.
    exit_path: String,
    settings: Settings,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    /// The centres of their cells.
    ends: [Location; 2],
    floor_indices: (i32, i32),
    is_one_way: bool,
    is_wide: bool,
    kind: String,
    cost: i32,
    key: i32,
    muffling: i32,
}

impl Settings {
    fn add_to(&self, simulation: &mut Simulation) -> Outcome<LinkId> {
        let [from, to] = self.ends;
        simulation.require_walkable("its position", from)?;
        simulation.require_walkable("its exit", to)?;
        let world = &mut simulation.world;
        let mut link = Link::new(world.cell_at(from.at()), world.cell_at(to.at()))
            .between_floors(from.floor(), to.floor())
            .with_kind(&self.kind)
            .with_cost(byte("the cost", self.cost)?);
        link = optional_key(self.key)?.into_iter().fold(link, Link::with_key);
        link = if self.is_one_way { link.one_way() } else { link };
        link = if self.is_wide { link.wide() } else { link };
        Ok(world.add_link(match self.muffling {
            ..0 => link.soundproof(),
            cells => link.with_muffling(byte("the muffling", cells)?),
        })?)
    }
}

#[godot_api]
impl WatchkeepLink {
    #[func]
    fn get_exit(&self) -> Option<Gd<Node2D>> {
        self.exit_node.get()
    }

    #[func]
    fn set_exit(&mut self, exit: Option<Gd<Node2D>>) {
        self.exit_node = NodeRef::to(exit.as_ref());
        self.changed();
    }

    #[func]
    fn set_open(&mut self, open: bool) {
        self.open = open;
        self.changed();
    }

    #[func]
    fn set_one_way(&mut self, one_way: bool) {
        self.one_way = one_way;
        self.changed();
    }

    #[func]
    fn set_wide(&mut self, wide: bool) {
        self.wide = wide;
        self.changed();
    }

    #[func]
    fn set_kind(&mut self, kind: GString) {
        self.kind = kind;
        self.changed();
    }

    #[func]
    fn set_cost(&mut self, cost: i32) {
        self.cost = cost;
        self.changed();
    }

    #[func]
    fn set_key(&mut self, key: i32) {
        self.key = key;
        self.changed();
    }

    #[func]
    fn set_muffling(&mut self, muffling: i32) {
        self.muffling = muffling;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }

    #[func]
    fn set_exit_floor_index(&mut self, exit_floor_index: i32) {
        self.exit_floor_index = exit_floor_index;
        self.changed();
    }
}

#[godot_api]
impl INode2D for WatchkeepLink {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepLink {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let Some(exit) = self.exit_node.in_tree() else {
            record.take().inspect(|old| old.remove_from(&mut simulation.world));
            return refuse(
                "it leads nowhere. Set `exit` to a node at its other end, such as a Marker2D",
            );
        };
        let ends = [(self.node(), self.floor_index), (exit, self.exit_floor_index)].map(
            |(node, floor)| {
                let (location, world) = (simulation.locate(&node, floor), &simulation.world);
                Location::new(location.floor(), world.cell_center(world.cell_at(location.at())))
            },
        );
        let settings = Settings {
            ends,
            floor_indices: (self.floor_index, self.exit_floor_index),
            is_one_way: self.one_way,
            is_wide: self.wide,
            kind: self.kind.to_string(),
            cost: self.cost,
            key: self.key,
            muffling: self.muffling,
        };
        if !matches!(record, Some(Record::Link(old)) if old.settings == settings) {
            let id = settings.add_to(simulation)?.to_bits();
            simulation.replace(
                record,
                Record::Link(LinkRecord { id, is_open: true, exit_path: String::new(), settings }),
            );
        }
        let Some(Record::Link(link)) = record else { return Ok(()) };
        link.exit_path = self.exit_node.path_from(&self.base());
        let id = LinkId::from_bits(link.id);
        update(&mut link.is_open, &self.open, || {
            Ok(simulation.world.set_link_open(id, self.open)?)
        })
    }

    fn second_position(&self) -> Option<Vector2> {
        self.exit_node.in_tree().map(|it| it.get_global_position())
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Link(LinkRecord { is_open, exit_path, settings, .. }) = record {
            let node = self.node();
            self.exit_node.restore(&node, exit_path);
            (self.open, self.one_way, self.wide) =
                (*is_open, settings.is_one_way, settings.is_wide);
            (self.cost, self.key, self.muffling) = (settings.cost, settings.key, settings.muffling);
            (self.floor_index, self.exit_floor_index) = settings.floor_indices;
            self.kind = GString::from(&settings.kind);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        let Record::Link(record) = record else { return };
        let color = palette::ICE.with_alpha(if record.is_open { 1.0 } else { 0.35 });
        let ends = record.settings.ends.map(|end| painter.place(end));
        ends.iter().flatten().for_each(|&end| painter.marker(end, 0.38 * painter.tile, color));
        if let [Some(from), Some(to)] = ends {
            painter.dashes(from, to, color);
            if self.one_way {
                painter.arrowhead(from.lerp(to, 0.5), to - from, color);
            }
        }
    }
}
