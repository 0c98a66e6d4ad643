//! `why` and `replay` on a recording of a host that names and directs its agents.

use serde_json::json;
use watchkeep::{AgentDef, Behavior, Grid, Vec2, World, WorldDef};

use crate::support::Folder;

const GUNNER: &str = "
version = 1
name = 'gunner'
extends = 'guard'
states.patrol.rules = [{ if = { sees = 'anyone' }, enter = 'shoot' }]
states.combat = {}
states.shoot.parent = 'combat'
states.shoot.on_entry = ['stop', { task = { name = 'fire', args = { shots = 3, spread = 0.1 } } }]
";

/// Agent 0 shoots at a target until tick 3, and is then sent away as a plain guard.
fn recorded() -> Result<Folder, watchkeep::Error> {
    let mut world = World::new(WorldDef::new(Grid::new(9, 3)?))?;
    let mut add = |behavior: &Behavior, x| {
        let def = AgentDef::new(behavior, Vec2::new(x, 1.5));
        world.add_agent(def.with_facing(Vec2::new(1.0, 0.0)).with_tag(17))
    };
    let (gunner, rival) = (add(&Behavior::from_toml(GUNNER)?, 0.5)?, add(&Behavior::guard(), 6.5)?);
    let thief = world.add_target(Vec2::new(2.5, 1.5))?;
    world.set_agent_name(gunner, "Bruno")?;
    world.set_agent_kind(gunner, "soldier")?;
    world.set_target_name(thief, "Vera")?;
    world.set_target_kind(thief, "burglar")?;
    world.set_agent_team(rival, 2)?;
    world.set_relation(0, 2, watchkeep::Relation::Hostile)?;
    world.start_recording();
    (0..3).for_each(|_| world.step());
    world.set_agent_behavior(gunner, &Behavior::guard())?;
    world.send_agent(gunner, Vec2::new(4.5, 0.5))?;
    world.set_agent_enabled(rival, false)?;
    world.set_agent_name(rival, "Ann\u{202e}")?;
    world.step();

    let folder = Folder::with(&[]);
    std::fs::write(folder.0.path().join("r"), world.recording().unwrap().save(&[])?).unwrap();
    Ok(folder)
}

#[test]
fn why_tells_who_an_agent_is_and_what_it_is_at_in_that_tick() {
    let folder = recorded().unwrap();
    let why =
        |tick, agent| folder.run(&format!("why r --tick {tick} --agent {agent} --json")).json();
    let expected = json!({
        "name": "Bruno", "tag": 17, "kind": "soldier", "team": 0, "enabled": true,
        "behavior": "gunner", "extends": ["guard"], "states": ["combat", "shoot"],
        "target": {
            "name": "Vera", "kind": "burglar", "agent": null, "at": [2, 1],
            "in_sight": true, "unseen_seconds": 0.0,
        },
        "task": { "name": "fire", "args": { "shots": 3, "spread": 0.1 } },
        "sent_to": null, "stuck": null,
    });
    assert_eq!(why(3, 0)["profile"], expected);
    assert_eq!(why(3, 0)["sight_of_agents"].as_array().unwrap().len(), 1);
    let text = folder.run("why r --tick 3 --agent Bruno").stdout;
    folder.run("why r --tick 3 --agent Vera").assert_refused("no agent is called \"Vera\"");
    for line in ["States: combat > shoot", "Task: \"fire\", shots = 3", "Sight of other agents"] {
        assert!(text.contains(line), "{text}");
    }

    let later = why(4, 0);
    assert_eq!(
        (&later["profile"]["extends"], &later["profile"]["sent_to"]),
        (&json!([]), &json!([4, 0]))
    );
    assert!(later["causes"].as_array().unwrap().iter().any(|cause| cause["kind"] == "order"));
    assert_eq!(why(4, 1)["profile"]["enabled"], false);
}

#[test]
fn replay_lists_the_names_and_they_stay_text() {
    let folder = recorded().unwrap();
    assert_eq!(
        folder.run("replay r --json").json()["names"][0],
        json!({ "agent": 0, "name": "Bruno" })
    );
    for command in ["replay r --verify", "replay r --json", "why r --tick 4 --agent 1"] {
        let text = folder.run(command).stdout;
        assert!(text.contains("Ann\\u") && !text.contains('\u{202e}'), "{text}");
    }
}
