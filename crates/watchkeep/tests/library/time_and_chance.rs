//! Timers, think intervals, random ranges, and worlds without a grid.

use std::collections::BTreeSet;

use watchkeep::{AgentDef, AgentId, Behavior, Random, Vec2, World, WorldDef, Wrap};

/// Ticks of 10 ms in a world 100 wide, with the agent at (2, 50).
fn open_world(body: &str) -> (World, AgentId) {
    let behavior =
        Behavior::from_toml(&format!("version = 1\nstart = 'a'\ntimers = ['t']\n{body}")).unwrap();
    let mut world =
        World::new(WorldDef::without_grid(Wrap::x(100.0)).with_tick_seconds(0.01)).unwrap();
    let agent =
        world.add_agent(AgentDef::new(&behavior, Vec2::new(2.0, 50.0)).with_tag(77)).unwrap();
    (world, agent)
}

fn eventful_ticks(world: &mut World, count: u64) -> Vec<u64> {
    let is_eventful = |_: &u64| {
        world.step();
        !world.events().is_empty()
    };
    (1..=count).filter(is_eventful).collect()
}

#[test]
fn an_agent_thinks_at_once_and_then_at_its_interval() {
    let (mut world, agent) = open_world(
        "on_birth = [{ think_every = 35 }]\nstates.a.rules = [{ do = [{ emit = 'hm' }] }]",
    );
    assert_eq!(eventful_ticks(&mut world, 10), [1, 5, 9]);
    let view = world.agent(agent).unwrap();
    assert_eq!((view.ticks_since_think(), view.ticks_until_think()), (1, 3));
    let awake_in_the_next_ticks = [(); 3].map(|()| {
        world.step();
        world.awake_agents().map(|agent| agent.tag()).collect::<Vec<_>>()
    });
    assert_eq!(awake_in_the_next_ticks, [vec![], vec![], vec![77]]);
}

#[test]
fn a_timer_fires_only_when_a_rule_looks_at_it() {
    let rule = "states.a.rules = [{ if = { timer = 't' }, do = [{ emit = 'ding' }] }]";
    let ticks =
        |birth| eventful_ticks(&mut open_world(&format!("on_birth = [{birth}]\n{rule}")).0, 20);
    assert_eq!(ticks("{ set_timer = { t = 50 } }"), [5, 10, 15, 20]);
    assert_eq!(ticks("{ set_timer = { t = 50 } }, { think_every = 40 }"), [5, 13]);
    assert_eq!(ticks(""), []);
}

#[test]
fn setting_a_timer_does_not_restart_it() {
    let rules = "[{ do = [{ set_timer = { t = 50 } }] }, { if = { timer = 't' }, do = [{ emit = 'ding' }] }]";
    assert_eq!(
        eventful_ticks(&mut open_world(&format!("states.a.rules = {rules}")).0, 10),
        [5, 10]
    );
}

#[test]
fn a_rule_that_does_not_apply_leaves_the_timer_for_the_next() {
    let rules = "[{ if = { timer = 't', hears = true }, do = ['stop'] }, { if = { timer = 't' }, do = [{ emit = 'ding' }] }]";
    let (mut world, _) = open_world(&format!(
        "on_birth = [{{ set_timer = {{ t = 30 }} }}]\nstates.a.rules = {rules}"
    ));
    assert_eq!(eventful_ticks(&mut world, 6), [3, 6]);
}

#[test]
fn a_noise_between_thinks_is_not_missed() {
    let rule = "states.a.rules = [{ if = { hears = true }, do = [{ emit = 'eh' }] }]";
    let (mut world, _) =
        open_world(&format!("on_birth = [{{ think_every = 50 }}]\nhearing.range = 5\n{rule}"));
    world.step();
    world.make_noise(Vec2::new(99.0, 50.0)).unwrap();
    assert_eq!(eventful_ticks(&mut world, 20), [5]);
}

#[test]
fn a_range_covers_both_ends_and_is_whole_only_if_they_are() {
    let draws = |range| {
        let (mut world, agent) =
            open_world(&format!("states.a.rules = [{{ do = [{{ want_y = {range} }}] }}]"));
        let draw = |_| {
            world.step();
            (world.agent(agent).unwrap().wanted_y().unwrap() * 1024.0) as i32
        };
        (0..200).map(draw).collect::<BTreeSet<_>>()
    };
    assert_eq!(draws("[-1, 2]"), BTreeSet::from([-1024, 0, 1024, 2048]));
    assert!(draws("[0.5, 1]").len() > 100);
}

#[test]
fn each_quantity_is_measured_from_the_nearest_target_across_the_seam() {
    for (condition, holds) in [
        ("distance = { equals = 5 }", true),
        ("distance = { below = 5 }", false),
        ("dx = { above = 2, below = 4 }", true),
        ("dy = { equals = -4 }", true),
        ("x_gap = { above = 3 }", false),
        ("y_gap = { equals = 4 }", true),
        ("vx = { equals = -2 }, vy = { above = 0 }", true),
    ] {
        let rule =
            format!("states.a.rules = [{{ if = {{ {condition} }}, do = [{{ emit = 'yes' }}] }}]");
        let (mut world, _) = open_world(&format!(
            "on_birth = [{{ vx = -2 }}, {{ vy = 0.5 }}]\nsight = {{}}\n{rule}"
        ));
        let needs_no_target = condition.starts_with('v');
        assert_eq!(
            eventful_ticks(&mut world, 1).len(),
            usize::from(needs_no_target),
            "{condition}"
        );
        for x in [99.0, 30.0] {
            world.add_target(Vec2::new(x, 54.0)).unwrap();
        }
        assert_eq!(eventful_ticks(&mut world, 1).len(), usize::from(holds), "{condition}");
    }
}

#[test]
fn without_a_grid_an_agent_heads_straight_for_its_lead_the_short_way() {
    let (mut world, agent) = open_world(
        "hearing = {}\nmemory = {}\nstates.a.on_entry = [{ vx = 9 }, { go_to = 'lead' }]",
    );
    world.make_noise(Vec2::new(-1.5, 50.2)).unwrap();
    world.set_agent_position(agent, Vec2::new(102.5, 47.2)).unwrap();
    world.step();
    let Vec2 { x, y } = world.agent(agent).unwrap().intent().velocity;
    assert!((x + 3.2).abs() < 0.01 && (y - 2.4).abs() < 0.01, "{x} {y}");
}

#[test]
fn streams_differ_and_ranges_hold_at_the_extremes() {
    let first = |seed, stream| Random::new(seed, stream).next_u64();
    assert_eq!(BTreeSet::from([first(0, 0), first(0, 1), first(1, 0), first(1, 1)]).len(), 4);
    let mut random = Random::new(0, 0);
    assert_eq!(random.range(i32::MAX..=i32::MAX), i32::MAX);
    let signs: BTreeSet<_> = (0..20).map(|_| random.range(i32::MIN..=i32::MAX).signum()).collect();
    assert_eq!(signs, BTreeSet::from([-1, 1]));
}
