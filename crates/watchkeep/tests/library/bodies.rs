//! Hosts that move bodies in continuous space.

use watchkeep::{AgentDef, AgentId, Behavior, Cell, Vec2, World, WorldDef};

use crate::support::{cells, center, grid, world_with};

const CELL: f32 = 16.0;

fn walker(picture: &str, start: Vec2, goal: Cell, ticks_a_second: f32) -> (World, AgentId) {
    let text = "version = 1\nstart = \"a\"\nplaces = [\"goal\"]\nspeed = 18.75\n\
                [states.a]\non_entry = [{ go_to = \"goal\" }]";
    let def = WorldDef::new(grid(picture)).with_cell_size(CELL);
    let mut world = World::new(def.with_tick_seconds(1.0 / ticks_a_second)).unwrap();
    let agent = AgentDef::new(&Behavior::from_toml(text).unwrap(), start);
    let agent = world.add_agent(agent.with_place("goal", world.cell_center(goal))).unwrap();
    (world, agent)
}

fn walk(world: &mut World, agent: AgentId, mut body: Vec2, ticks_a_second: f32) -> Vec<Vec2> {
    let step = |_| {
        world.step();
        body += world.agent(agent).unwrap().intent().velocity * (1.0 / ticks_a_second);
        world.set_agent_position(agent, body).unwrap();
        body
    };
    (0..2 * ticks_a_second as u32).map(step).collect()
}

fn distance(a: Vec2, b: Vec2) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

#[test]
fn a_body_stops_at_its_goal_and_never_turns_back() {
    for rate in [10.0, 60.0, 144.0] {
        let start = Vec2::new(14.0, 8.0);
        let (mut world, agent) = walker("..", start, Cell::new(1, 0), rate);
        let track = walk(&mut world, agent, start, rate);
        assert!(track.is_sorted_by(|a, b| a.x <= b.x), "{rate}: {track:?}");
        assert!(distance(track[track.len() - 1], Vec2::new(24.0, 8.0)) < 0.1);
        let intent = world.agent(agent).unwrap().intent();
        assert_eq!((intent.velocity, intent.facing), (Vec2::new(0.0, 0.0), Vec2::new(1.0, 0.0)));
    }
}

#[test]
fn a_wide_body_rounds_corners_without_touching_them() {
    for rate in [10.0, 60.0, 144.0] {
        let start = center(0, 0) * CELL;
        let (mut world, agent) = walker(".../##./...", start, Cell::new(0, 2), rate);
        let track = walk(&mut world, agent, start, rate);
        assert!(distance(track[track.len() - 1], center(0, 2) * CELL) < 0.1);
        for wall in cells(world.grid().unwrap())
            .into_iter()
            .filter(|&cell| world.grid().unwrap().is_wall(cell))
        {
            for body in track.iter().map(|&body| body * (1.0 / CELL)) {
                let (x, y) = (wall.x as f32, wall.y as f32);
                let nearest = Vec2::new(body.x.clamp(x, x + 1.0), body.y.clamp(y, y + 1.0));
                assert!(distance(body, nearest) >= 0.4, "{rate}: {body:?}");
            }
        }
    }
}

#[test]
fn a_shoved_agent_plans_again_and_one_in_a_wall_waits() {
    let (mut world, agent) = world_with(".../.#./...", &Behavior::sentry());
    world.step();
    let mut next_after_shove_to = |x, y| {
        world.set_agent_position(agent, center(x, y)).unwrap();
        world.step();
        world.agent(agent).unwrap().intent().next_cell
    };
    assert_eq!(next_after_shove_to(0, 2), Some(Cell::new(0, 1)));
    assert_eq!(next_after_shove_to(1, 1), None);
    assert_eq!(next_after_shove_to(-7, 900), None);
    assert_eq!(next_after_shove_to(2, 0), Some(Cell::new(1, 0)));
}

#[test]
fn a_tick_inside_a_wall_costs_no_memories() {
    let (mut world, agent) = world_with(".../.#./...", &Behavior::sentry());
    world.make_noise(center(2, 2)).unwrap();
    for (x, y) in [(0, 0), (1, 1), (0, 1)] {
        world.set_agent_position(agent, center(x, y)).unwrap();
        world.step();
    }
    assert_eq!(world.agent(agent).unwrap().destination(), Some(Cell::new(2, 2)));
}

#[test]
fn three_cells_are_near_at_any_cell_size() {
    for size in [0.1, 0.3, 0.64, 1.2] {
        for x in 0..100 {
            let mut world =
                World::new(WorldDef::new(grid(&".".repeat(103))).with_cell_size(size)).unwrap();
            let [post, target] = [x, x + 3].map(|x| world.cell_center(Cell::new(x, 0)));
            let sentry = AgentDef::new(&Behavior::sentry(), post).with_place("alarm", post);
            let sentry = world.add_agent(sentry).unwrap();
            world.add_target(target).unwrap();
            world.step();
            assert_eq!(world.agent(sentry).unwrap().state(), "alarm", "{size} at {x}");
        }
    }
}

#[test]
fn a_position_just_left_of_the_origin_is_in_cell_minus_one() {
    let (mut world, agent) = walker("..", Vec2::new(8.0, 8.0), Cell::new(1, 0), 60.0);
    for x in [-0.5, -0.000_01] {
        world.set_agent_position(agent, Vec2::new(x, 8.0)).unwrap();
        assert_eq!(world.agent(agent).unwrap().cell(), Cell::new(-1, 0));
    }
}
