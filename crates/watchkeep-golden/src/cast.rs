//! The stock soldier, dog, civilian and companion, with cover, spots, hiding places and a scent.

use watchkeep::{AgentDef, Behavior, Cell, SpotDef, Subject, Terrain};

use crate::host::{Host, Movement, center};
use crate::{Result, Scene, Trace};

const YARD: [&str; 9] = [
    "......#...........",
    "......#...........",
    "......D...........",
    "###D###...........",
    "..................",
    "..........##......",
    "..........##......",
    "..................",
    "..................",
];

pub fn scenes() -> Vec<Scene> {
    let scene = |movement: Movement| {
        Scene::new(format!("cast/{}", movement.name()), move |trace| play(movement, trace))
    };
    Movement::ALL.map(scene).into()
}

fn play(movement: Movement, trace: &mut Trace) -> Result {
    let mut host = Host::on(&YARD, movement)?;
    let world = &mut host.world;
    for (x, y) in [(4, 6), (4, 7), (12, 2), (13, 2), (15, 6)] {
        world.set_terrain(Cell::new(x, y), Terrain::LOW_WALL)?;
    }
    let locker = world.add_spot(SpotDef::new("locker", center(0, 0)).hiding_place(1.0))?;
    world.add_spot(SpotDef::new("locker", center(17, 8)).hiding_place(1.0))?;
    world.add_spot(
        SpotDef::new("chat", center(2, 1)).with_partner(center(4, 1)).with_task("talk"),
    )?;
    for (behavior, x) in [(Behavior::soldier(), 1), (Behavior::soldier(), 7), (Behavior::dog(), 13)]
    {
        world.add_agent(AgentDef::new(&behavior, center(x, 8)).with_squad(0).with_kind("guard"))?;
    }
    for x in [1, 5] {
        world.add_agent(
            AgentDef::new(&Behavior::civilian(), center(x, 2)).with_place("guard", center(6, 7)),
        )?;
    }
    let leader = world.add_agent(AgentDef::new(&Behavior::guard(), center(8, 0)))?;
    let companion = world.add_agent(AgentDef::new(&Behavior::companion(), center(9, 0)))?;
    world.set_agent_leader(companion, Some(Subject::Agent(leader)))?;
    let intruder = world.add_target(center(16, 1))?;

    let ticks_a_second = (1.0 / world.tick_seconds()).round() as u32;
    for tick in 0..60 * ticks_a_second {
        // He hides for the first half of every half minute.
        let is_hiding = (tick / (15 * ticks_a_second)).is_multiple_of(2);
        host.world.set_target_hiding(intruder, is_hiding.then_some(locker))?;
        if !is_hiding {
            host.move_intruder(intruder)?;
            let (_, position) = host.world.targets().next().ok_or("no intruder")?;
            host.world.leave_trail("scent", position, 10.0)?;
        }
        for task in Vec::from_iter(host.world.agents().filter_map(|agent| Some(agent.task()?.id))) {
            if host.one_in(ticks_a_second as i32 / 2) {
                host.world.finish_task(task, true)?;
            }
        }
        host.tick(trace)?;
    }
    Ok(())
}
