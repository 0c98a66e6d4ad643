//! The work budget, preparation and threads.

mod floors;
mod scenes;
mod waiting;

use watchkeep::{Cell, Grid, Random, Terrain, Threads, World};

use crate::support::any_cell;
use floors::Floor;
use scenes::{EVENT_TICK, Kind, Scene, TABLE};

/// Rooms of 8 × 8 cells, with a door in each wall.
fn rooms(side: u32) -> Grid {
    let is_door = |Cell { x, y }| x % 8 + y % 8 == 1 + (x / 8 * 3 + y / 8 * 5) % 7;
    Grid::from_walls(side, side, |cell| (cell.x % 8 == 0 || cell.y % 8 == 0) && !is_door(cell))
        .unwrap()
}

fn scene(kind: Kind, side: u32, agents: usize, budget: Option<u32>) -> Scene {
    Scene::new(kind, (&rooms(side), Cell::new(1, 1)), agents, budget)
}

/// The benchmark's scenes, with a fifth of its agents and a tenth of its floor and budget.
#[test]
fn no_tick_does_much_more_work_than_its_budget_and_nearly_all_set_off() {
    const BUDGET: u32 = 4400;
    for kind in TABLE {
        let (mut scene, mut most) = (scene(kind, 160, 60, Some(BUDGET)), 0);
        while scene.world.tick() < EVENT_TICK + 120 {
            scene.load_if_due();
            scene.tick(None);
            let counters = scene.world.counters();
            // A squad finishes its step, and plans for all its hunters at once.
            let excess = if kind == Kind::Hunts { 12_000 } else { 900 };
            assert!(counters.work <= u64::from(BUDGET + excess), "{kind:?}: {counters:?}");
            most = most.max(counters.work);
        }
        assert!(most >= BUDGET.into() || matches!(kind, Kind::Sentries(_)), "{kind:?} is too easy");
        assert!(scene.share_under_way() >= 0.9, "{kind:?}: {}", scene.share_under_way());
    }
}

#[test]
fn a_dozen_guards_do_what_they_would_with_no_limit() {
    for kind in
        [Kind::Patrol, Kind::Noises(1), Kind::Keys(8), Kind::Hunts, Kind::Costly(Floor::Patches)]
    {
        let [mut usual, mut unlimited] =
            [None, Some(u32::MAX)].map(|budget| scene(kind, 64, 12, budget));
        for _ in 0..200 {
            usual.tick(None);
            unlimited.tick(None);
            assert_eq!(usual.agents, unlimited.agents, "{kind:?}");
            assert_eq!(usual.world.counters().waiting_paths, 0, "{kind:?}");
        }
    }
}

#[test]
fn a_horde_costs_about_one_search_and_so_does_a_noise() {
    let work = |kind, agents, of: fn(watchkeep::Counters) -> u64| {
        let mut scene = scene(kind, 64, agents, Some(u32::MAX));
        let ticks = (0..=EVENT_TICK).map(|_| (scene.tick(None), of(scene.world.counters())).1);
        ticks.max().unwrap()
    };
    let floor = rooms(64).cells().count() as u64;
    let horde = Kind::Horde { has_body: false, floor: Some(Floor::Patches) };
    assert!((floor / 2..floor + 200 * 130).contains(&work(horde, 200, |it| it.path_work)));
    assert!(
        (floor / 2..floor + 200 * 20).contains(&work(Kind::Noises(1), 200, |it| it.sound_work))
    );
}

/// A twin is loaded, rolled back or prepared in every tick, while searches span many ticks.
#[test]
fn no_result_depends_on_what_was_prepared_repaired_loaded_or_rolled_back() {
    let horde = |has_body| Kind::Horde { has_body, floor: Some(Floor::Scattered) };
    for kind in [
        Kind::Noises(3),
        Kind::Keys(8),
        Kind::Costly(Floor::Roads),
        horde(true),
        horde(false),
        Kind::Hunts,
    ] {
        let mut plain = scene(kind, 32, 10, Some(40));
        let (mut twin, mut ticks_with_a_queue) = (plain.clone(), 0);
        let play = |scene: &mut Scene, seed| {
            let (world, random) = (&mut scene.world, &mut Random::new(seed, 0));
            if random.range(0..=24) == 0 {
                let cell = any_cell(random, world.grid().unwrap());
                world
                    .set_terrain(
                        cell,
                        [Terrain::WALL, Terrain::FLOOR, Terrain::costing(5).unwrap()]
                            [seed as usize % 3],
                    )
                    .unwrap();
            }
            scene.tick(None);
        };
        for tick in 0..160 {
            match tick % 4 {
                0 => twin.world = World::load(&twin.world.save(&[]).unwrap()).unwrap().0,
                1 => twin.world.prepare(),
                turn => {
                    // It goes on the same way, or another, and comes back.
                    let kept = twin.clone();
                    (0..5).for_each(|ahead| play(&mut twin, tick + ahead + 1000 * (turn - 2)));
                    twin.world.clone_from(&kept.world);
                    twin.agents = kept.agents;
                }
            }
            play(&mut plain, tick);
            play(&mut twin, tick);
            let outcome = |world: &World| (world.checksum(), world.counters());
            assert_eq!(outcome(&twin.world), outcome(&plain.world), "{kind:?} in tick {tick}");
            ticks_with_a_queue += u32::from(plain.world.counters().waiting_paths > 0);
        }
        assert!(ticks_with_a_queue > 20, "{kind:?}: {ticks_with_a_queue}");
    }
}

/// It runs the tasks backward, and some on the caller's thread.
struct Scoped(usize);

impl Threads for Scoped {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let share = move |thread| (0..tasks).rev().skip(thread).step_by(self.0).for_each(task);
        std::thread::scope(|scope| {
            (1..self.0).for_each(|thread| _ = scope.spawn(move || share(thread)));
            share(0);
        });
    }
}

#[test]
fn one_two_and_eight_threads_give_the_same_checksums_and_events() {
    let horde = Kind::Horde { has_body: true, floor: None };
    for kind in [Kind::Noises(1), Kind::OpenDoors, Kind::Hunts, Kind::Enemies { lamps: 40 }, horde]
    {
        let mut scenes = [1, 2, 8].map(|threads| (scene(kind, 64, 280, None), Scoped(threads)));
        for tick in 0..EVENT_TICK + 15 {
            let [one, two, eight] = scenes.each_mut().map(|(scene, threads)| {
                scene.tick(Some(threads));
                (scene.world.checksum(), scene.world.events().to_vec())
            });
            assert!(one == two && one == eight, "{kind:?} in tick {tick}");
        }
    }
}

#[test]
fn a_squad_that_skips_ticks_can_be_saved_with_its_reports() {
    let (mut scene, mut skipped) = (scene(Kind::Hunts, 32, 20, Some(200)), 0);
    for _ in 0..80 {
        scene.world.make_noise(scene.agents[0].1).unwrap();
        scene.tick(None);
        skipped += scene.world.counters().waiting_squads;
        assert_eq!(
            World::load(&scene.world.save(&[]).unwrap()).unwrap().0.checksum(),
            scene.world.checksum()
        );
    }
    assert!(skipped > 20, "{skipped}");
}
