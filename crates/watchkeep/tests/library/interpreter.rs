use watchkeep::{AgentId, Behavior, Cell, Closeness, Event, StimulusKind, World};

use crate::support::{center, path, world_with};

fn agent_with(picture: &str, body: &str) -> (World, AgentId) {
    let text = format!("version = 1\nstart = \"a\"\n{body}");
    world_with(picture, &Behavior::from_toml(&text).unwrap())
}

fn step(world: &mut World) -> Vec<String> {
    world.step();
    let describe = |event: &Event| match event {
        Event::StateChanged { from, to, .. } => format!("{from}>{to}"),
        Event::Emitted { name, .. } => name.to_string(),
        other => panic!("unexpected {other:?}"),
    };
    world.events().iter().map(describe).collect()
}

fn leads(world: &World, agent: AgentId) -> Vec<Cell> {
    world.agent(agent).unwrap().leads().map(|lead| lead.cell).collect()
}

#[test]
fn rules_run_in_order_up_to_one_change_of_state() {
    let (mut world, _) = agent_with(
        "..",
        r#"
        [states.a]
        on_entry = [{ emit = "in_a" }]
        rules = [
            { do = [{ emit = "first" }] },
            { if = { hears = true }, do = [{ emit = "unheard" }] },
            { do = [{ emit = "second" }], enter = "b" },
            { do = [{ emit = "too_late" }] },
        ]
        [states.b]
        on_entry = [{ emit = "in_b" }]
        rules = [{ enter = "a" }]
        "#,
    );
    assert_eq!(step(&mut world), ["in_a", "first", "second", "a>b", "in_b"]);
    assert_eq!(step(&mut world), ["b>a", "in_a"]);
}

#[test]
fn all_of_a_rules_conditions_must_hold() {
    let rule = r#"{ if = { hears = true, sees = "nobody" }, do = [{ emit = "eerie" }] }"#;
    let (mut world, _) =
        agent_with("...", &format!("[sight]\n[hearing]\n[states.a]\nrules = [{rule}]"));
    assert_eq!(step(&mut world), [""; 0]);
    world.make_noise(center(2, 0)).unwrap();
    assert_eq!(step(&mut world), ["eerie"]);
    world.add_target(center(2, 0)).unwrap();
    world.make_noise(center(2, 0)).unwrap();
    assert_eq!(step(&mut world), [""; 0]);
}

#[test]
fn senses_end_at_their_ranges() {
    let senses = "[sight]\nrange = 2\nnear = 1\n[hearing]\nrange = 4\n[memory]\n[states.a]";
    let (mut world, agent) = agent_with("......", senses);
    for x in [2, 3] {
        world.add_target(center(x, 0)).unwrap();
        world.make_noise(center(x + 2, 0)).unwrap();
    }
    world.step();
    let agent = world.agent(agent).unwrap();
    let leads: Vec<_> = agent.leads().map(|lead| (lead.kind, lead.cell.x, lead.tick)).collect();
    assert_eq!(leads, [(StimulusKind::Sighting, 2, 1), (StimulusKind::Noise, 4, 1)]);

    let mut view = agent.cells_in_sight(Cell::new(0, 0), Cell::new(9, 9));
    view.sort();
    let view: Vec<_> = view.into_iter().map(|(_, closeness)| closeness).collect();
    assert_eq!(view, [Closeness::Near, Closeness::Near, Closeness::Distant]);
}

#[test]
fn an_agent_without_senses_notices_nothing() {
    let (mut world, agent) = agent_with("..", "[memory]\n[states.a]");
    world.add_target(center(1, 0)).unwrap();
    world.make_noise(center(1, 0)).unwrap();
    world.step();
    assert_eq!(leads(&world, agent), []);
}

#[test]
fn the_nearest_of_several_targets_is_checked_first() {
    let (mut world, agent) = agent_with(".........", "[sight]\n[memory]\n[states.a]");
    for x in [6, 4, 8] {
        world.add_target(center(x, 0)).unwrap();
    }
    world.step();
    assert_eq!(leads(&world, agent), path(&[(4, 0), (6, 0), (8, 0)]));
}

#[test]
fn a_full_memory_forgets_its_oldest_lead() {
    let (mut world, agent) = agent_with(".....", "[hearing]\n[memory]\ncapacity = 2\n[states.a]");
    for x in [1, 2, 1, 3] {
        world.make_noise(center(x, 0)).unwrap();
        world.step();
    }
    assert_eq!(leads(&world, agent), path(&[(3, 0), (1, 0)]));
}

#[test]
fn rules_can_clear_leads_on_arrival_and_stop() {
    let (mut world, agent) = agent_with(
        "...",
        r#"
        [hearing]
        [memory]
        [states.a]
        on_entry = [{ go_to = "lead" }]
        rules = [{ if = { arrived = true }, do = [{ forget = "lead" }, "stop"] }]
        "#,
    );
    world.make_noise(center(2, 0)).unwrap();
    world.make_noise(center(1, 0)).unwrap();
    world.step();
    assert_eq!(world.agent(agent).unwrap().destination(), Some(Cell::new(1, 0)));
    world.set_agent_position(agent, center(1, 0)).unwrap();
    world.step();
    assert_eq!(leads(&world, agent), path(&[(2, 0)]));
    assert_eq!(world.agent(agent).unwrap().destination(), None);
}
