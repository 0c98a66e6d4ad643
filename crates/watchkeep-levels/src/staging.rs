//! From a level to what stands in a `World`.

use watchkeep::{
    AgentDef, Behavior, Cell, Direction, Door, DoorState, Error, Vec2, Waypoint, World,
};

use crate::level::Level;
use crate::props::{Orders, Prop, Stop};

/// How long a guard with a route stays on his post in each round.
const SECONDS_ON_POST: f32 = 1.6;

impl Level {
    /// Gives a world on this level's [grid](Self::grid) its light, doors and lamps.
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
    /// Those of [`World::add_door`] and [`World::add_lamp`], if the world is on another grid. It is
    /// then left as it was.
    pub fn furnish(&self, world: &mut World) -> Result<(), Error> {
        if world.grid() != Some(self.grid()) {
            self.put_props(&mut world.clone())?;
        }
        self.put_props(world)
    }

    fn put_props(&self, world: &mut World) -> Result<(), Error> {
        world.set_ambient_light(f32::from(self.settings().light_percent) / 100.0)?;
        for (cell, prop) in self.props() {
            match prop {
                Prop::Door => world.add_door(cell, Door::new(DoorState::Shut))?,
                Prop::LockedDoor(key) => {
                    world.add_door(cell, Door::new(DoorState::Locked).with_key(key))?
                }
                Prop::Lamp(radius) => {
                    world
                        .add_lamp(world.cell_center(cell), f32::from(radius) * world.cell_size())?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The sentry on that post, in that world's units. He has his facing, route, squad and radio,
    /// every key, and the places `alarm` and `gem` if the level has them.
    pub fn sentry_def(&self, post: Cell, behavior: &Behavior, world: &World) -> AgentDef {
        let (at, facing) = (|cell| world.cell_center(cell), Vec2::from(self.facing_of(post)));
        let mut def = AgentDef::new(behavior, at(post)).with_facing(facing);
        if let Some(Orders { route, squad, has_radio, .. }) = self.orders(post) {
            let on_post = Waypoint::new(at(post)).with_pause(SECONDS_ON_POST).with_facing(facing);
            let waypoint = |stop: &Stop| {
                Waypoint::new(at(stop.cell)).with_pause(f32::from(stop.pause_millis) / 1000.0)
            };
            let stops = route.iter().filter(|stop| !self.grid().is_wall(stop.cell)).map(waypoint);
            if !route.is_empty() {
                def = def.with_route([on_post].into_iter().chain(stops));
            }
            if let &Some(squad) = squad {
                def = def.with_squad(squad.into());
                def = if *has_radio { def.with_radio() } else { def };
            }
        }
        let places =
            self.alarms().map(|cell| ("alarm", cell)).chain(self.gem().map(|it| ("gem", it)));
        let def = places.fold(def, |def, (name, cell)| def.with_place(name, at(cell)));
        Prop::KEYS.fold(def, AgentDef::with_key)
    }

    /// The way that a sentry faces on that post: as his orders say, or else to the longest view.
    pub fn facing_of(&self, post: Cell) -> Direction {
        self.ground().facing_of(post)
    }
}
