//! Uses a world or a recording as a game and the debugger would.

use std::hint::black_box;

use watchkeep::{
    Behavior, Cell, ColliderId, Direction, LampId, LinkId, Overlay, Recording, Replay, SpotId,
    TargetId, Terrain, Vec2, World,
};

/// The first few agents stand for all, so that a crowd does not slow the fuzzer.
const AGENTS_ASKED: usize = 3;
const TICKS_REPLAYED: u64 = 12;

/// Steps the world, moves its agents as they ask, and finishes their tasks.
pub fn tick(world: &mut World) {
    world.step();
    let agents = world.agents().map(|it| {
        (it.id(), it.floor(), it.position(), it.intent(), it.task().map(|task| task.id), it.link())
    });
    for (id, floor, position, intent, task, link) in Vec::from_iter(agents) {
        let (floor, to) = match (link.and_then(|link| world.link(link)), intent.next_cell) {
            (Some(link), _) => {
                let [one, other] = link.ends();
                let exit = if one == (floor, world.cell_at(position)) { other } else { one };
                (exit.0, world.cell_center(exit.1))
            }
            (_, Some(cell)) if world.moves_by_cells() => (floor, world.cell_center(cell)),
            _ => (floor, position + intent.velocity * world.tick_seconds()),
        };
        _ = world.on_floor(floor).and_then(|mut world| world.set_agent_position(id, to));
        if let Some(task) = task.filter(|_| world.tick().is_multiple_of(5)) {
            _ = world.finish_task(task, world.tick().is_multiple_of(2));
        }
    }
}

/// Reads what a host can read.
pub fn inspect(world: &World) {
    black_box((world.checksum(), world.situation(), world.counters(), world.doors().count()));
    black_box((world.links().count(), world.obstacles().count(), world.trail("scent").count()));
    for position in world.targets().map(|it| it.1).chain(world.lamps().map(|it| it.1)).take(4) {
        _ = black_box(world.light_at(position));
    }
    for it in world.agents().take(AGENTS_ASKED) {
        black_box((it.state(), it.pattern(), it.kind(), it.name(), it.role(), it.stuck()));
        black_box((it.suspicion(), it.suspicion_level(), it.target(), it.clue(), it.sent_to()));
        black_box((it.destination(), it.ticks_since_think(), it.ticks_until_think(), it.spot()));
        black_box((it.path().last(), it.leads().last(), it.reports().last(), it.wanted_y()));
        black_box(it.search_map().map(|map| (map.likeliest(), map.cells().count())));
    }
    let first = world.agents().next().map(|agent| agent.id());
    for overlay in Overlay::all() {
        let near = world.cell_center(Cell::new(24, 24));
        black_box(world.shapes(overlay, (Vec2::ZERO, near), first));
    }
}

/// Plays a world for some ticks, and saves it again.
pub fn world(mut world: World, ticks: u32) {
    inspect(&world);
    let start = world.clone();
    for done in 0..ticks {
        if done == ticks / 2 {
            let position = world.agents().next().map(|agent| agent.position());
            _ = position.map(|position| (world.make_noise(position), world.add_target(position)));
        }
        tick(&mut world);
    }
    inspect(&world);
    black_box(world.save(&[]).expect("a small world can be saved"));
    world.clone_from(&start);
    meddle(&mut world);
    (0..2).for_each(|_| tick(&mut world));
}

/// Changes and removes the first thing of each kind.
fn meddle(world: &mut World) {
    let agents = Vec::from_iter(world.agents().take(2).map(|it| (it.id(), it.cell())));
    if let Some(&(agent, cell)) = agents.first() {
        _ = world.set_terrain(cell.step(Direction::ALL[0]), Terrain::WALL);
        _ = world.set_agent_behavior(agent, &Behavior::soldier());
    }
    _ = agents.get(1).map(|&(agent, _)| world.remove_agent(agent));
    let door = world.doors().next();
    _ = door.map(|(cell, _)| world.remove_door(cell));
    _ = world.remove_target(TargetId::from_bits(0));
    _ = world.remove_collider(ColliderId::from_bits(0));
    _ = world.remove_link(LinkId::from_bits(0));
    _ = world.remove_spot(SpotId::from_bits(0));
    _ = world.remove_lamp(LampId::from_bits(0));
}

/// Plays the first ticks of a replay, and asks why its agents acted so.
pub fn replay(replay: &mut Replay) {
    _ = replay.analyze(TICKS_REPLAYED);
    for tick in [replay.last_tick(), replay.first_tick() + 2] {
        replay.seek_partly(tick, TICKS_REPLAYED);
        for agent in replay.world().agents().take(AGENTS_ASKED) {
            let state = agent.behavior().states().last().unwrap_or_default();
            _ = black_box((replay.why(agent.id()), replay.why_not(agent.id(), state)));
        }
    }
    for (agent, _) in replay.agents().take(AGENTS_ASKED) {
        black_box(replay.timeline(agent));
    }
    inspect(replay.world());
}

/// Compares a recording with what another behaviour would have done.
pub fn compare(recording: &Recording) {
    let Some(recorded) = recording.behaviors().first() else { return };
    if let Ok(mut comparison) = recording.compare(recorded, &Behavior::guard()) {
        _ = black_box((comparison.run(4), comparison.change()));
    }
}
