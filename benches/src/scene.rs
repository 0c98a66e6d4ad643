//! Guards on patrol, and targets who cross their map: a host for the benchmarks to time.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, DistanceField, Error, Grid, Mover, Pathfinder, Random,
    TargetId, Threads, Vec2, Waypoint, World, WorldDef,
};

use crate::maps::Map;
use crate::timing::Samples;

const TICK_SECONDS: f32 = 1.0 / 60.0;
const TICKS_A_FOOTSTEP: usize = 20;
const TICKS_A_CELL: usize = 15;
const ALARMS: usize = 16;
/// A route's three stops lie within so many steps of the guard's post.
const BEAT: f32 = 40.0;

const SQUAD: usize = 5;
const HUNTING_SQUADS: usize = 20;

#[derive(Clone, Copy)]
pub struct Count {
    pub guards: usize,
    pub targets: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Watch {
    Alone,
    /// In squads with radios. The targets are heard but not seen, and tips keep some squads hunting.
    TwentyHunt,
    /// Likewise, but they shout.
    TwentyShout,
    /// In squads with radios, which hunt whenever they see a target.
    AnyHunt,
}

pub struct Scene {
    watch: Watch,
    /// The squads that were hunting, summed over the ticks.
    pub hunts: usize,
    pub world: World,
    guards: Vec<(AgentId, Vec2)>,
    /// Each with the points that it walks, there and back.
    targets: Vec<(TargetId, Vec<Vec2>)>,
    pub samples: Samples,
}

impl Scene {
    /// So many guards and targets, and the usual alarms, on each of some copies of the map.
    pub fn new(
        map: &Map,
        count: Count,
        [across, down]: [i32; 2],
        watch: Watch,
    ) -> Result<Self, Error> {
        let (width, height) = (map.grid.width() as i32, map.grid.height() as i32);
        // A line of wall parts the copies.
        let is_wall =
            |cell: Cell| map.grid.is_wall(Cell::new(cell.x % (width + 1), cell.y % (height + 1)));
        let grid = Grid::from_walls(
            ((width + 1) * across - 1) as u32,
            ((height + 1) * down - 1) as u32,
            is_wall,
        )?;
        let world = World::new(WorldDef::new(grid).with_tick_seconds(TICK_SECONDS))?;
        let mut scene = Self {
            watch,
            hunts: 0,
            world,
            guards: Vec::new(),
            targets: Vec::new(),
            samples: Samples::default(),
        };
        for copy in 0..across * down {
            let corner = Cell::new(copy % across * (width + 1), copy / across * (height + 1));
            scene.populate(map, count, corner, Random::new(1, copy as u64))?;
        }
        scene.world.prepare();
        Ok(scene)
    }

    fn populate(
        &mut self,
        map: &Map,
        count: Count,
        corner: Cell,
        mut random: Random,
    ) -> Result<(), Error> {
        let (grid, at) = (&map.grid, |cell: Cell| {
            Vec2::new((corner.x + cell.x) as f32 + 0.5, (corner.y + cell.y) as f32 + 0.5)
        });
        let mut floor: Vec<_> =
            map.cells().filter(|&cell| grid.can_reach(map.heart(), cell)).collect();
        let mut take_cell = |random: &mut Random| {
            floor.swap_remove(random.range(0..=floor.len() as i32 - 1) as usize)
        };

        let mut finder = Pathfinder::without_landmarks(grid.clone(), Mover::FOUR_WAY);
        for _ in 0..count.targets {
            let path = finder.find(take_cell(&mut random), take_cell(&mut random))?.into_path();
            let there = path.map(|path| path.cells).unwrap_or_default();
            let walk = there.iter().chain(there.iter().rev()).copied().map(at).collect();
            let target = self.world.add_target(at(there[0]))?;
            self.world.set_target_exposure(target, if self.is_tipped_off() { 0.0 } else { 1.0 })?;
            self.targets.push((target, walk));
        }
        let alarms = [(); ALARMS].map(|()| at(take_cell(&mut random)));
        let mut beat = DistanceField::new(Mover::EIGHT_WAY);
        let mut next_post = None;
        for number in 0..count.guards {
            let is_mate = self.watch != Watch::Alone && number % SQUAD != 0;
            let post = next_post.filter(|_| is_mate).unwrap_or_else(|| take_cell(&mut random));
            beat.toward(grid, &[post], BEAT)?;
            let mut offset = || random.range(-BEAT as i32..=BEAT as i32);
            let stops = std::iter::repeat_with(|| Cell::new(post.x + offset(), post.y + offset()))
                .filter(|&cell| beat.distance(cell).is_some());
            let stops: Vec<_> = stops.take(3).collect();
            // A squad's posts lie on each other's rounds, so that its members work one part of the map.
            next_post = stops.first().copied();
            let route = stops.into_iter().map(|cell| Waypoint::new(at(cell)).with_pause(1.6));
            let guard = AgentDef::new(&Behavior::guard(), at(post)).with_route(route);
            let guard = alarms.iter().fold(guard, |guard, &alarm| guard.with_place("alarm", alarm));
            let guard = match self.watch {
                Watch::Alone => guard,
                Watch::TwentyShout => guard.with_squad((number / SQUAD) as u32),
                _ => guard.with_squad((number / SQUAD) as u32).with_radio(),
            };
            self.guards.push((self.world.add_agent(guard)?, at(post)));
        }
        Ok(())
    }

    fn is_tipped_off(&self) -> bool {
        matches!(self.watch, Watch::TwentyHunt | Watch::TwentyShout)
    }

    /// Counts the squads that hunt, and sends any of the twenty that has given up after a target
    /// who was beside its second guard.
    fn keep_hunting(&mut self) -> Result<(), Error> {
        for (number, squad) in self.guards.chunks(SQUAD).enumerate() {
            let has_clue = |&(id, _): &(AgentId, Vec2)| {
                self.world.agent(id).is_ok_and(|guard| guard.clue().is_some())
            };
            if squad.iter().any(has_clue) {
                self.hunts += 1;
            } else if number < HUNTING_SQUADS && self.is_tipped_off() {
                self.world.tip_off(number as u32, squad[1].1)?;
            }
        }
        Ok(())
    }

    pub fn target_positions(&self, tick: usize) -> impl Iterator<Item = Vec2> {
        self.targets.iter().map(move |(_, walk)| position_on(walk, tick))
    }

    /// All that the host does is timed too: reporting, stepping, and moving every body.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.tick_on(None)
    }

    pub fn tick_on(&mut self, threads: Option<&dyn Threads>) -> Result<(), Error> {
        if self.watch != Watch::Alone {
            self.keep_hunting()?;
        }
        let Self { world, guards, targets, samples, .. } = self;
        samples.time(|| {
            let tick = world.tick() as usize;
            for (number, (target, walk)) in targets.iter().enumerate() {
                let position = position_on(walk, tick);
                world.set_target_position(*target, position)?;
                if (tick + number).is_multiple_of(TICKS_A_FOOTSTEP) {
                    world.make_noise(position)?;
                }
            }
            match threads {
                Some(threads) => world.step_on(threads),
                None => world.step(),
            }
            let seconds = world.tick_seconds();
            for (guard, position) in guards {
                *position += world.agent(*guard)?.intent().velocity * seconds;
                world.set_agent_position(*guard, *position)?;
            }
            Ok(())
        })
    }
}

fn position_on(walk: &[Vec2], tick: usize) -> Vec2 {
    let [from, to] = [0, 1].map(|next| walk[(tick / TICKS_A_CELL + next) % walk.len()]);
    from + (to - from) * ((tick % TICKS_A_CELL) as f32 / TICKS_A_CELL as f32)
}
