//! The squad, played through the library as any host would. Its world holds no target, so it has
//! no way to learn where the intruder is.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Direction, Error, Event, Grid, Link, Vec2, World, WorldDef,
};

use super::Stairs;
use super::arena::{SIGHT_DEGREES, SIGHT_RANGE};
use super::{GUARDS, Places, Pose, Unfit};
use crate::sentry::TURN_SECONDS;
use crate::side_by_side::SideBySide;

const OWN_IDS: &str = "the ids are the trial's own, and its cells are floor";

#[derive(Clone)]
pub(super) struct Squad {
    pub behavior: Behavior,
    /// Before any episode, with the guards anywhere.
    fresh: World,
    world: World,
    guards: [AgentId; GUARDS],
    pub layout: SideBySide,
}

impl Squad {
    pub fn new(
        (floors, stairs, layout): (&[Grid], &[Stairs], SideBySide),
        any_cell: Cell,
        behavior: &Behavior,
    ) -> Result<Self, Unfit> {
        let behavior = with_the_trials_eyes(behavior)?;
        let def = WorldDef::new(floors[0].clone()).moving_by_cells();
        let mut world = World::new(def.with_tick_seconds(TURN_SECONDS))?;
        floors[1..].iter().try_for_each(|floor| world.add_floor(floor.clone()).map(drop))?;
        for &[(first, from), (second, to)] in stairs {
            world.add_link(Link::new(from, to).between_floors(first, second))?;
        }
        let (floor, cell) = layout.split(any_cell);
        let guard = AgentDef::new(&behavior, world.cell_center(cell))
            .with_facing(Direction::Up.into())
            .with_squad(0)
            .with_radio();
        let [a, b, c] = [(); GUARDS].map(|()| world.on_floor(floor)?.add_agent(guard.clone()));
        Ok(Self { guards: [a?, b?, c?], fresh: world.clone(), world, behavior, layout })
    }

    pub fn begin(&mut self, start: Places) {
        self.world.clone_from(&self.fresh);
        let (floor, cell) = self.layout.split(start.intruder);
        let position = self.world.cell_center(cell);
        self.world.on_floor(floor).and_then(|mut world| world.tip_off(0, position)).expect(OWN_IDS);
    }

    /// Where the guards are after their moves.
    pub fn step(&mut self, poses: [Pose; GUARDS]) -> [Pose; GUARDS] {
        self.try_step(poses).expect(OWN_IDS)
    }

    fn try_step(&mut self, mut poses: [Pose; GUARDS]) -> Result<[Pose; GUARDS], Error> {
        for (id, Pose { cell, facing }) in self.guards.into_iter().zip(poses) {
            let (floor, cell) = self.layout.split(cell);
            let position = self.world.cell_center(cell);
            self.world.on_floor(floor)?.set_agent_position(id, position)?;
            self.world.set_agent_facing(id, facing.into())?;
        }
        self.world.step();
        for (id, pose) in self.guards.into_iter().zip(&mut poses) {
            let (intent, Pose { cell, facing }) = (self.world.agent(id)?.intent(), *pose);
            let exit = self.world.events().iter().find_map(|event| match *event {
                Event::LinkEntered { agent, exit, floor, .. } if agent == id => {
                    Some((floor, self.world.cell_at(exit)))
                }
                _ => None,
            });
            let next = exit.or(intent.next_cell.map(|next| (self.layout.split(cell).0, next)));
            let turned = || {
                let fit = |way: &Direction| {
                    Vec2::from(*way).x * intent.facing.x + Vec2::from(*way).y * intent.facing.y
                };
                let is_about_turn = |way| Cell::default().step(way).step(facing) == Cell::default();
                let ways = Direction::ALL.into_iter().filter(|&way| !is_about_turn(way));
                ways.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(facing)
            };
            *pose = match next {
                Some((floor, next)) => pose.moved_to(self.layout.join(floor, next)),
                None => Pose { cell, facing: turned() },
            };
        }
        Ok(poses)
    }
}

/// Every team has the same sight, and the squad must clear its map by no other.
fn with_the_trials_eyes(behavior: &Behavior) -> Result<Behavior, Unfit> {
    let texts = [behavior.source()].into_iter().chain(behavior.bases().map(|(_, text)| text));
    let parse = |text: &str| text.parse::<toml::Table>().expect("it was compiled from this text");
    let mut files = Vec::from_iter(texts.map(parse));
    if !files.iter().find_map(|file| file.get("squad")).is_some_and(toml::Value::is_table) {
        return Err(Unfit::NoSquad);
    }
    // Each base is renamed to its index, so that it cannot be taken for a stock behaviour.
    for (file, base) in files.iter_mut().zip(1..) {
        file.remove("sight");
        if let Some(name) = file.get_mut("extends") {
            *name = format!("{base}").into();
        }
    }
    let sight = [("range", SIGHT_RANGE), ("angle", SIGHT_DEGREES), ("touch", 1)];
    let sight = sight.map(|(key, number)| (key.to_owned(), toml::Value::from(number)));
    files[0].insert("sight".into(), toml::Table::from_iter(sight).into());
    let read = |index: &str| index.parse().map(|index: usize| files[index].to_string());
    Ok(Behavior::from_toml_with(&files[0].to_string(), read)?)
}
