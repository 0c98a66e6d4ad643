//! A level's chests, oil lamps and zones in its world. The world holds all of their state.

use std::collections::BTreeMap;

use watchkeep::{Error, LampId, SpotDef, SpotId, Subject, TargetId, Vec2, World};
use watchkeep_levels::{Level, Location, Prop};

use super::floors::{floor_of, location};

/// Kinds, as `behaviors/watchman.toml` has them.
const DARK_LAMP: &str = "dark_lamp";
const ZONE: &str = "servants";
const SECONDS_TO_OPEN_A_CHEST: f32 = 1.0;
/// The team of every sentry. A lamp is on it, so that nobody takes it for a threat.
const SENTRIES: u32 = 0;

#[derive(Debug, Default)]
pub(super) struct Furniture {
    pub chests: BTreeMap<Location, SpotId>,
    pub oil_lamps: BTreeMap<Location, OilLamp>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OilLamp {
    at: Location,
    light: LampId,
    radius: u8,
    /// What the sentries see of it.
    pub target: TargetId,
}

impl Furniture {
    /// For a world that [`Level::furnish`] has given its lights.
    pub fn add(level: &Level, world: &mut World) -> Result<Self, Error> {
        let mut furniture = Self::default();
        for id in world.floors() {
            let number = id.number() as usize;
            let floor = &level.floors()[number];
            let lights = floor_of(world, number).lamps().map(|(id, at)| (world.cell_at(at), id));
            let lights = BTreeMap::from_iter(lights);
            for (cell, prop) in floor.props() {
                let (at, center) = (location(id, cell), world.cell_center(cell));
                if prop == Prop::Chest {
                    let chest = SpotDef::new("chest", center).hiding_place(SECONDS_TO_OPEN_A_CHEST);
                    furniture.chests.insert(at, world.on_floor(id)?.add_spot(chest)?);
                } else if let Prop::OilLamp(radius) = prop {
                    let target = world.on_floor(id)?.add_target(center)?;
                    world.set_target_team(target, Some(SENTRIES))?;
                    world.set_target_name(target, "an oil lamp")?;
                    let lamp = OilLamp { at, light: lights[&cell], radius, target };
                    furniture.oil_lamps.insert(at, lamp);
                }
            }
            for zone in floor.zones() {
                let half = Vec2::new(0.5, 0.5);
                let (min, max) = (world.cell_center(zone.min), world.cell_center(zone.max));
                world.on_floor(id)?.add_zone(ZONE, min - half, max + half)?;
            }
        }
        Ok(furniture)
    }
}

impl OilLamp {
    pub fn is_lit(self, world: &World) -> bool {
        world.kind_of(Subject::Target(self.target)) != Some(DARK_LAMP)
    }

    pub fn set_lit(self, world: &mut World, is_lit: bool) -> Result<(), Error> {
        let (radius, kind) = if is_lit { (self.radius.into(), "") } else { (0.0, DARK_LAMP) };
        let center = world.cell_center(self.at.cell);
        world.on_floor(self.at.floor_id())?.set_lamp(self.light, center, radius)?;
        world.set_target_kind(self.target, kind)
    }
}
