//! From a level to what stands in a `World`.

use watchkeep::{
    AgentDef, Behavior, Cell, Direction, Door, DoorState, Error, FloorId, Link, Vec2, Waypoint,
    World,
};

use crate::floor::LevelFloor;
use crate::level::Level;
use crate::links::LevelLink;
use crate::location::Location;
use crate::props::{Orders, Prop, Stop};
use crate::tile::Marker;

/// How long a guard with a route stays on his post in each round.
const SECONDS_ON_POST: f32 = 1.6;

impl Level {
    /// Gives a world on this level's [grid](Self::grid) its other floors, which keep their numbers,
    /// and its links, light, doors and lamps. No sound passes a link of the kind `teleporter`. Chests
    /// and zones are left to the host, which needs their ids and chooses their kinds. An oil lamp is added
    /// as any other lamp, so find its id by its position in [`World::lamps`].
    ///
    /// ```
    /// use watchkeep::{Behavior, World, WorldDef};
    /// use watchkeep_levels::LevelFile;
    ///
    /// let level = LevelFile::parse(b"A.S.P.G\n---\ndoors = [{ at = [3, 0] }]")?.into_level();
    /// let mut world = World::new(WorldDef::new(level.grid().clone()).with_cell_size(32.0))?;
    /// level.furnish(&mut world)?;
    /// for post in level.sentries() {
    ///     world.add_agent(level.sentry_def(post, &Behavior::guard(), &world))?;
    /// }
    /// assert_eq!((world.doors().len(), world.agents().count()), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`World::add_door`], [`World::add_lamp`] and [`World::add_link`], if the world is on
    /// other grids, and those of [`World::add_floor`]. The world is then left as it was.
    pub fn furnish(&self, world: &mut World) -> Result<(), Error> {
        if world.grid() != Some(self.grid()) || self.has_floors_or_links() {
            self.put_everything(&mut world.clone())?;
        }
        self.put_everything(world)
    }

    pub(crate) fn has_floors_or_links(&self) -> bool {
        self.floors.len() > 1 || !self.links.is_empty()
    }

    /// A floor that the world has already is not added again.
    pub(crate) fn put_floors_and_links(&self, world: &mut World) -> Result<(), Error> {
        for floor in self.floors.iter().skip(world.floors().len()) {
            world.add_floor(floor.grid().clone())?;
        }
        self.links.iter().try_for_each(|link| world.add_link(link_of(link)).map(drop))
    }

    fn put_everything(&self, world: &mut World) -> Result<(), Error> {
        self.put_floors_and_links(world)?;
        world.set_ambient_light(f32::from(self.settings().light_percent) / 100.0)?;
        put_props(self.ground(), world)?;
        for (floor, number) in self.floors.iter().zip(0..).skip(1) {
            put_props(floor, &mut *world.on_floor(FloorId::new(number))?)?;
        }
        Ok(())
    }

    /// The sentry on that post, in that world's units. He has his facing, route, squad and radio,
    /// every key unless he is a dog, and the places `alarm` and `gem` if the level has them.
    pub fn sentry_def(&self, post: Cell, behavior: &Behavior, world: &World) -> AgentDef {
        self.sentry_def_at(post.into(), behavior, world)
    }

    /// As [`Level::sentry_def`], for a post on any floor. Add him on that floor:
    ///
    /// ```
    /// use watchkeep::{Behavior, World, WorldDef};
    /// use watchkeep_levels::{LevelFile, Marker};
    ///
    /// let text = "PA.\n===\n.SG\n---\nlinks = [{ from = [2, 0], to = [0, 0, 1] }]";
    /// let level = LevelFile::parse(text.as_bytes())?.into_level();
    /// let mut world = World::new(WorldDef::new(level.grid().clone()))?;
    /// level.furnish(&mut world)?;
    /// for post in level.locations_of(Marker::Sentry) {
    ///     let def = level.sentry_def_at(post, &Behavior::guard(), &world);
    ///     world.on_floor(post.floor_id())?.add_agent(def)?;
    /// }
    /// assert_eq!(world.agents().next().map(|guard| guard.floor().number()), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// The level has no such floor.
    pub fn sentry_def_at(&self, post: Location, behavior: &Behavior, world: &World) -> AgentDef {
        let floor = &self.floors[post.floor];
        let (at, facing) = (|cell| world.cell_center(cell), Vec2::from(floor.facing_of(post.cell)));
        let mut def = AgentDef::new(behavior, at(post.cell)).with_facing(facing);
        if let Some(Orders { route, squad, has_radio, .. }) = floor.orders(post.cell) {
            let on_post = Waypoint::new(at(post.cell)).with_pause(SECONDS_ON_POST);
            let waypoint = |stop: &Stop| {
                let place = stop.location(post.floor);
                let point = Waypoint::new(at(stop.cell));
                let point = stop.floor.map_or(point, |_| point.on_floor(place.floor_id()));
                let is_on_floor = !self.floors[place.floor].grid().is_wall(stop.cell);
                is_on_floor.then(|| point.with_pause(f32::from(stop.pause_millis) / 1000.0))
            };
            if !route.is_empty() {
                let stops = route.iter().filter_map(waypoint);
                def = def.with_route([on_post.with_facing(facing)].into_iter().chain(stops));
            }
            if let &Some(squad) = squad {
                def = def.with_squad(squad.into());
                def = if *has_radio { def.with_radio() } else { def };
            }
        }
        let alarms = self.alarm_locations().map(|alarm| ("alarm", alarm));
        for (name, place) in alarms.chain(self.locations_of(Marker::Gem).map(|gem| ("gem", gem))) {
            def = if place.floor == post.floor {
                def.with_place(name, at(place.cell))
            } else {
                def.with_place_on(place.floor_id(), name, at(place.cell))
            };
        }
        if floor.has_dog_at(post.cell) { def } else { Prop::KEYS.fold(def, AgentDef::with_key) }
    }

    /// The way that a sentry faces on that post: as his orders say, or else to the longest view.
    pub fn facing_of(&self, post: Cell) -> Direction {
        self.ground().facing_of(post)
    }
}

fn put_props(floor: &LevelFloor, world: &mut World) -> Result<(), Error> {
    for (cell, prop) in floor.props() {
        match prop {
            Prop::Door => world.add_door(cell, Door::new(DoorState::Shut))?,
            Prop::LockedDoor(key) => {
                world.add_door(cell, Door::new(DoorState::Locked).with_key(key))?
            }
            Prop::Lamp(radius) | Prop::OilLamp(radius) => {
                world.add_lamp(world.cell_center(cell), f32::from(radius) * world.cell_size())?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn link_of(LevelLink { from, to, is_one_way, cost, kind, key }: &LevelLink) -> Link {
    let link = Link::new(from.cell, to.cell).between_floors(from.floor_id(), to.floor_id());
    let link = key.iter().copied().fold(link.with_cost(*cost), Link::with_key);
    let link = kind.iter().fold(link, Link::with_kind);
    let link = if *is_one_way { link.one_way() } else { link };
    if link.kind() == "teleporter" { link.soundproof() } else { link }
}
