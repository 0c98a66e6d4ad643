//! The ready-made player.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Door, DoorState, Error, Grid, Link, Replay, Threads, Vec2,
    Waypoint, World, WorldDef,
};
use watchkeep_solver::{
    Body, Findings, FloorPoint, HostModel, Limit, Outcome, Player, Playtest, Rules, Step,
};

use crate::maps::{CELL, Map, Unseen};

fn run<R: Rules>(playtest: &Playtest<R>) -> Findings<R::Action> {
    playtest.run(&mut |_| true).unwrap()
}

/// A guard walks up and down across the player's way.
fn crossing() -> Map {
    let mut map = Map::new(
        "#####S##### #####.##### #####.##### #####.##### P.........G #####.##### #####.##### #####.##### #####x#####",
    );
    let route = [Waypoint::new(map.at('x')), Waypoint::new(map.at('S'))];
    let guard = AgentDef::new(&Behavior::guard(), map.at('S')).with_facing(Vec2::new(0.0, 1.0));
    map.world.add_agent(guard.with_route(route)).unwrap();
    map
}

#[test]
fn a_win_keeps_to_the_players_limits_and_its_recording_replays() {
    let map = crossing();
    let player = map.player().with_speed(4.0).with_acceleration(10.0);
    let win = &run(&map.playtest(player)).wins[0];
    let velocities = Vec::from_iter(
        win.path.windows(2).map(|it| (it[1].position - it[0].position) * (60.0 / CELL)),
    );
    assert!(velocities.iter().all(|it| it.length() < 4.01));
    assert!(velocities.windows(2).all(|it| (it[1] - it[0]).length() * 60.0 < 10.2));
    assert!((win.seconds - velocities.len() as f32 / 60.0).abs() < 0.01);
    assert!(win.steps.iter().any(|(_, step)| matches!(step, Step::Wait(_))));

    let mut replay = Replay::new(win.recording.clone()).unwrap();
    assert_eq!((replay.diverged_at(), replay.last_tick()), (None, velocities.len() as u64));
    for (tick, point) in win.path.iter().enumerate().skip(1) {
        replay.seek(tick as u64);
        let (world, guard) = (replay.world(), replay.world().agents().next().unwrap());
        assert!((world.targets().next().unwrap().1 - point.position).length() < 0.1);
        assert_eq!(guard.suspicion(), Some(0.0));
    }
}

/// A gate at x = 5 is open only between two times, in seconds.
#[derive(Clone)]
struct Gate(World, [f32; 2]);

impl Rules for Gate {
    type Action = ();

    fn world(&self) -> &World {
        &self.0
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.0
    }

    fn after_tick(&mut self, player: &Body) -> Result<Outcome, Error> {
        let is_open = (self.1[0]..self.1[1]).contains(&(self.0.tick() as f32 / 60.0));
        let is_crushed = !is_open && self.0.cell_at(player.position).x == 5;
        Ok(if is_crushed { Outcome::Lost } else { Outcome::Playing })
    }
}

#[test]
fn the_slack_is_half_of_the_window_that_a_gate_leaves() {
    let map = Map::new("P.........G");
    // He is in the gate for a fifth of a second.
    for (window, least, most) in
        [([2.0, 2.9], 0.2, 0.35), ([2.0, 4.5], 0.75, 1.15), ([0.0, 60.0], 3.0, 3.0)]
    {
        let findings =
            run(&Playtest::new(Gate(map.world.clone(), window), map.player(), map.at('G')));
        assert!(
            (least..=most).contains(&findings.wins[0].slack),
            "{window:?}: {}",
            findings.wins[0].slack
        );
    }
}

#[test]
fn routes_go_by_different_corridors_and_share_only_the_ends() {
    let map = Map::new(
        "###.....a.....### ###.#########.### ###.#########.### ###.#########.###
         P+......b.......G ###.#########.### ###.#########.### ###.#########.### ###.....c.....###",
    );
    let findings = run(&map.playtest(map.player()).with_max_routes(5));
    let taken = |win: &watchkeep_solver::Win<()>| {
        String::from_iter("abc".chars().filter(|&it| map.visits(&win.path, it)))
    };
    let mut taken = Vec::from_iter(findings.wins.iter().map(taken));
    taken.sort();
    assert_eq!((taken.join(" ").as_str(), findings.limit), ("a b c", Some(Limit::NoOtherRoute)));
    assert!(map.visits(&findings.must_pass, '+'));
    assert!(findings.must_pass.iter().all(|it| !(5.0..12.0).contains(&(it.position.x / CELL))));

    let hall = Map::new(&format!("{0}P..........G {0}", "............ ".repeat(3)));
    assert_eq!(run(&hall.playtest(hall.player()).with_max_routes(3)).wins.len(), 1);
}

#[test]
fn he_fetches_only_the_key_that_he_needs_and_keeps_out_of_what_he_must_avoid() {
    let map = Map::new("k....P.u###### #####.######## #####.+...L..G");
    let playtest = map.playtest(map.player()).with_key(2, map.at('u'));
    assert!(run(&playtest).wins.is_empty());
    let playtest = playtest.with_key(1, map.at('k'));
    let path = &run(&playtest).wins[0].path;
    assert!(map.visits(path, 'k') && !map.visits(path, 'u'));
    assert_eq!(
        run(&playtest.clone().with_forbidden_cell_at(map.at('+'))).limit,
        Some(Limit::NoPath)
    );
    assert!(run(&playtest.with_forbidden_cell_at(map.at('k'))).wins.is_empty());
}

#[test]
fn another_route_may_need_another_key_and_a_key_in_a_trap_is_left_alone() {
    let mut map = Map::new(
        "k.P.L.......... ##.###########. ##.###########. ##.###########. j...M.........G ############### ...............",
    );
    let door = map.world.cell_at(map.at('M'));
    map.world.add_door(door, Door::new(DoorState::Locked).with_key(2)).unwrap();
    map.world.add_link(Link::new(Cell::new(2, 0), Cell::new(1, 6)).one_way()).unwrap();
    let keys = [(3, Vec2::new(1.5, 6.5) * CELL), (1, map.at('k')), (2, map.at('j'))];
    let playtest =
        keys.into_iter().fold(map.playtest(map.player()), |it, (key, at)| it.with_key(key, at));
    let wins = run(&playtest.clone().with_max_routes(2)).wins;
    assert!(wins.len() == 2 && map.visits(&wins[0].path, 'L') != map.visits(&wins[1].path, 'L'));
    let without_a_door = playtest.with_forbidden_cell_at(map.at('L'));
    for win in &wins {
        assert_eq!(
            without_a_door.replay(win).unwrap() == Outcome::Lost,
            map.visits(&win.path, 'L')
        );
    }
}

#[test]
fn he_takes_stairs_to_one_goal_and_comes_back_for_the_next() {
    let mut map = Map::new("P.G....");
    let loft = map.world.add_floor(Grid::new(6, 1).unwrap()).unwrap();
    let stairs =
        Link::new(Cell::new(6, 0), Cell::new(0, 0)).between_floors(Default::default(), loft);
    let loot = FloorPoint { floor: loft, position: Vec2::new(5.5, 0.5) * CELL };
    let play = |link: Link| {
        let mut world = map.world.clone();
        world.add_link(link).unwrap();
        run(&Playtest::new(Unseen(world), map.player(), loot).with_next_goal(map.at('G')))
    };
    let win = &play(stairs.clone()).wins[0];
    assert_eq!(win.steps.iter().filter(|(_, step)| matches!(step, Step::TakeLink(_))).count(), 2);
    assert_eq!(play(stairs.one_way()).limit, Some(Limit::NoPath));
}

#[test]
fn a_loud_or_a_wide_player_fails_where_another_wins() {
    let map = Map::new("####.#### ####S#### ####.#### ####.#### P.......G")
        .with_agent(&Behavior::guard(), [0.0, -1.0]);
    assert_eq!(run(&map.playtest(map.player())).wins.len(), 1);
    assert!(run(&map.playtest(map.player().with_footstep_loudness(1.0))).wins.is_empty());

    let map = Map::new(".....#..... .P.......G. .....#.....");
    assert_eq!(run(&map.playtest(map.player().with_radius(0.45))).wins.len(), 1);
    assert_eq!(run(&map.playtest(map.player().with_radius(0.9))).limit, Some(Limit::NoPath));
}

#[test]
fn he_throws_to_lure_a_watcher_away() {
    let watcher = "version = 1\nstart = 'watch'\nsight = { range = 4, angle = 90 }\nhearing = {}\n
        states.watch.rules = [{ if = { sees = 'anyone' }, do = [{ emit = 'shout' }] }, { if = { hears = 'throw' }, enter = 'away' }]
        states.away = {}";
    let map = Map::new("######S# ######.# P......G")
        .with_agent(&Behavior::from_toml(watcher).unwrap(), [0.0, 1.0]);
    let play = |player| {
        run(&map.playtest(player).with_host_model(HostModel::new().with_fatal_event("shout")))
    };
    assert!(play(map.player()).wins.is_empty());
    let steps = &play(map.player().with_throws(3, 4.0)).wins[0].steps;
    assert_eq!(steps.iter().filter(|(_, step)| matches!(step, Step::Throw(_))).count(), 1);
}

#[test]
fn tiles_of_several_cells_take_as_long_to_cross() {
    let seconds = [1, 4].map(|cells| {
        let grid = Grid::from_walls(12 * cells, 3 * cells, |it| {
            it.x == 6 * cells as i32 && it.y < 2 * cells as i32
        });
        let def = WorldDef::new(grid.unwrap())
            .with_subdivision(cells)
            .with_cell_size(CELL / cells as f32);
        let mut world = World::new(def).unwrap();
        let player = Player::new(world.add_target(Vec2::new(0.5, 0.5) * CELL).unwrap());
        run(&Playtest::new(Unseen(world), player, Vec2::new(11.5, 0.5) * CELL)).wins[0].seconds
    });
    assert!((seconds[0] - seconds[1]).abs() < 0.4, "{seconds:?}");
}

/// Its bodies are slower than they ask to be, and its rules can fail once the player has gone far enough.
#[derive(Clone)]
struct Muddy(World, Option<AgentId>);

impl Rules for Muddy {
    type Action = ();

    fn world(&self) -> &World {
        &self.0
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.0
    }

    fn after_tick(&mut self, player: &Body) -> Result<Outcome, Error> {
        let stale = self.1.filter(|_| player.position.x > 3.0 * CELL);
        stale.map_or(Ok(()), |id| self.0.remove_agent(id)).map(|()| Outcome::Playing)
    }

    fn move_body(&self, body: &mut Body, _: Option<AgentId>) -> bool {
        body.position += body.desired_velocity * (0.75 / 60.0);
        true
    }
}

#[test]
fn a_games_own_physics_is_used_and_its_errors_come_back() {
    let mut map = Map::new("P.........G");
    let usual = run(&map.playtest(map.player())).wins[0].seconds;
    let slow = run(&Playtest::new(Muddy(map.world.clone(), None), map.player(), map.at('G')));
    assert!(slow.wins[0].seconds > 1.25 * usual);

    let gone = map.world.add_agent(AgentDef::new(&Behavior::guard(), map.at('G'))).unwrap();
    map.world.remove_agent(gone).unwrap();
    let failing = Playtest::new(Muddy(map.world.clone(), Some(gone)), map.player(), map.at('G'));
    assert_eq!(failing.run(&mut |_| true).unwrap_err().to_string(), Error::StaleId.to_string());
}

/// Its agents creep by less than the world can store, and the goal counts once one has crept far enough.
#[derive(Clone)]
struct Creeping(World);

impl Rules for Creeping {
    type Action = ();

    fn world(&self) -> &World {
        &self.0
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.0
    }

    fn after_tick(&mut self, _: &Body) -> Result<Outcome, Error> {
        Ok(Outcome::Playing)
    }

    fn accepts_goal(&self, _: usize) -> bool {
        self.0.agents().any(|agent| agent.position().x > 0.53 * CELL)
    }

    fn move_body(&self, body: &mut Body, agent: Option<AgentId>) -> bool {
        body.position.x += agent.map_or(0.0, |_| CELL / 4096.0);
        agent.is_some()
    }
}

#[test]
fn bodies_are_not_rounded_and_a_goal_waits_until_the_rules_accept_it() {
    let idle = Behavior::from_toml("version = 1\nstart = 'a'\nstates.a = {}").unwrap();
    let map = Map::new("S#P.G").with_agent(&idle, [1.0, 0.0]);
    let playtest = Playtest::new(Creeping(map.world.clone()), map.player(), map.at('G'));
    let ticks = run(&playtest).wins[0].path.len();
    assert!((120..300).contains(&ticks), "{ticks}");
}

struct Scoped(usize);

impl Threads for Scoped {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            (0..tasks).rev().for_each(|it| _ = scope.spawn(move || task(it)))
        });
    }
}

#[test]
fn the_findings_are_the_same_on_any_number_of_threads() {
    let map = crossing();
    let playtest = map.playtest(map.player());
    let essence = |it: Findings<()>| (it.states, it.wins[0].path.clone(), it.wins[0].slack);
    for threads in [2, 5] {
        assert_eq!(
            essence(playtest.run_on(&Scoped(threads), &mut |_| true).unwrap()),
            essence(run(&playtest))
        );
    }
}

#[test]
fn it_stops_when_it_is_told_to_and_keeps_under_its_memory_cap() {
    let rows = format!("P.............#. {}..............LG", "..............#. ".repeat(14));
    let mut map = Map::new(&rows);
    let route = [Waypoint::new(map.at('G')), Waypoint::new(Vec2::new(15.5, 0.5) * CELL)];
    let blind = Behavior::from_toml(
        "version = 1\nextends = 'guard'\nsight.dark_range = 0\nsight.touch = 0",
    )
    .unwrap();
    map.world.add_agent(AgentDef::new(&blind, map.at('G')).with_route(route)).unwrap();
    let playtest = map.playtest(map.player()).with_max_states(usize::MAX);

    let findings = playtest.run(&mut |states| states < 100).unwrap();
    assert!(findings.limit == Some(Limit::Cancelled) && findings.states < 120);

    const CAP: usize = 1 << 20;
    let (playtest, mut limit) = (playtest.with_max_bytes(CAP), None);
    let used = allocation_counter::measure(|| limit = run(&playtest).limit);
    assert_eq!(limit, Some(Limit::Memory));
    assert!((CAP / 8..=CAP).contains(&(used.bytes_max as usize)), "{}", used.bytes_max);
}

#[test]
fn further_routes_count_toward_the_memory_cap() {
    // A ring of corridor in a large map, so that what is kept for each cell outweighs the rest.
    const SIDE: u32 = 200;
    let is_on_the_ring = |it: Cell| it.x.max(it.y) <= 10 && (it.x % 10 == 0 || it.y % 10 == 0);
    let grid = Grid::from_walls(SIDE, SIDE, |it| !is_on_the_ring(it)).unwrap();
    let mut world = World::new(WorldDef::new(grid)).unwrap();
    let player = Player::new(world.add_target(Vec2::new(0.5, 0.5)).unwrap());
    let playtest = Playtest::new(Unseen(world), player, Vec2::new(10.5, 10.5));
    let found = |routes, bytes_a_cell: usize| {
        let cap = bytes_a_cell * (SIDE * SIDE) as usize;
        let playtest = playtest.clone().with_max_routes(routes).with_max_bytes(cap);
        let mut found = (0, None);
        let used = allocation_counter::measure(|| {
            let findings = run(&playtest);
            found = (findings.wins.len(), findings.limit);
        });
        assert!(used.bytes_max as usize <= cap, "{} of {cap}", used.bytes_max);
        found
    };
    assert_eq!(found(1, 48), (1, None));
    assert_eq!(found(2, 48), (1, Some(Limit::Memory)));
    assert_eq!(found(2, 64), (2, None));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let map = Map::new("P.#.G");
    let refusal = |playtest: Playtest<Unseen>| playtest.run(&mut |_| true).unwrap_err().to_string();
    let usual = || map.playtest(map.player());
    assert!(
        refusal(map.playtest(map.player().with_speed(f32::NAN)))
            .contains("speed must be from 0.1 to 30")
    );
    assert!(refusal(usual().with_max_routes(0)).contains("number of routes"));
    assert!(refusal(usual().with_key(64, map.at('P'))).contains("a key must be"));
    assert!(refusal(usual().with_next_goal(map.at('#'))).contains("a goal is in a wall"));
    assert!(
        refusal(usual().with_forbidden_cell_at(Vec2::new(f32::NAN, 0.0)))
            .contains("a forbidden cell")
    );
    let by_cells = World::new(WorldDef::new(Grid::new(5, 1).unwrap()).moving_by_cells()).unwrap();
    assert!(
        refusal(Playtest::new(Unseen(by_cells), map.player(), Vec2::ZERO))
            .contains("free movement")
    );
}
