//! Creatures that run on patterns, nets and steering.

use watchkeep::{AgentDef, Behavior, World, WorldDef, Wrap};

use crate::host::{Host, Movement, center};
use crate::{Result, Scene, Trace};

const MEDLEY: &str = include_str!("../behaviors/medley.toml");

/// Added to the medley, these tables make it a creature with a body, a memory and suspicion.
const GUARD_TABLES: &str = "
[body]
[memory]
capacity = 3
forget_after = 4000
[suspicion]
noise = 20
levels = [{ name = 'wary', enter = 30 }]";

const YARD: [&str; 10] = [
    "..............",
    "...#.....#....",
    "...#.....D....",
    ".........#....",
    "..22..........",
    "..22..##......",
    "..............",
    "...#......=...",
    "...#......=...",
    "..............",
];

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    for (name, tables) in [("creatures", ""), ("creatures-with-bodies", GUARD_TABLES)] {
        scenes.push(Scene::new(format!("{name}/open"), move |trace| {
            let def = WorldDef::without_grid(Wrap::xy(14.0, 10.0)).with_tick_seconds(0.05);
            roam(Host::new(World::new(def.with_seed(3))?, Movement::Free), tables, trace)
        }));
        scenes.extend(Movement::ALL.map(|movement| {
            Scene::new(format!("{name}/{}", movement.name()), move |trace| {
                roam(Host::on(&YARD, movement)?, tables, trace)
            })
        }));
    }
    scenes
}

fn roam(mut host: Host, tables: &str, trace: &mut Trace) -> Result {
    let behavior = Behavior::from_toml(&format!("{MEDLEY}{tables}"))?;
    let add =
        |x| host.world.add_agent(AgentDef::new(&behavior, center(x, 0)).with_team(x as u32 / 8));
    let agents: Vec<_> = (2..12).map(add).collect::<std::result::Result<_, _>>()?;
    let intruder = host.world.add_target(center(8, 6))?;
    for _ in 0..600 {
        let (agent, nerve) = (*host.pick(&agents), host.pick([-1.5, 0.0, 1.0]));
        host.world.set_agent_signal(agent, "nerve", nerve)?;
        host.move_intruder(intruder)?;
        host.tick(trace)?;
    }
    Ok(())
}
