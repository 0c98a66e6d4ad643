//! Explanations.

use watchkeep::{AgentId, CauseKind, Cell, Explanation, Noise, Replay, Verdict};

use super::{Host, Moves};
use crate::support::center;

const EAST: (f32, f32) = (1.0, 0.0);
const WEST: (f32, f32) = (-1.0, 0.0);

fn why(host: &Host, id: AgentId, tick: u64) -> Explanation {
    let mut replay =
        Replay::new(host.world.recording().unwrap()).unwrap().with_nouns("guard", "thief");
    replay.seek(tick);
    replay.why(id).unwrap()
}

#[test]
fn a_search_is_traced_to_the_mate_who_heard_a_footstep_through_a_door() {
    let mut host =
        Host::new(&format!("{0}#..../{0}D..../{0}#....", ".".repeat(30)), Moves::ByCells);
    let [far, near] = [host.member(0, 1, EAST), host.member(27, 1, WEST)];
    host.give_radios();
    host.world.start_recording();
    host.world.tip_off(0, center(28, 0)).unwrap();
    host.held = Some(near);
    host.run(2.2);
    assert_eq!(
        why(&host, far, 3).causes.iter().map(|cause| cause.kind).next_back(),
        Some(CauseKind::Tip)
    );
    host.world.make_noise(Noise::new(center(31, 1)).with_name("a footstep")).unwrap();
    host.run(1.0);

    let why = why(&host, far, 16);
    assert!(why.summary.starts_with("Guard 0 is in state \"hunt\", "), "{}", why.summary);
    let because = "because guard 1 reported a footstep at (30, 1) in tick 12, heard through the east door there.";
    assert!(why.summary.ends_with(because), "{}", why.summary);
    let chain: Vec<_> = why
        .causes
        .iter()
        .filter(|cause| cause.state.is_none())
        .map(|cause| (cause.tick, cause.kind, cause.agent))
        .collect();
    assert_eq!(chain[..2], [(14, CauseKind::Report, far), (12, CauseKind::Noise, near)]);
    let noise = why.causes.iter().find(|cause| cause.kind == CauseKind::Noise).unwrap();
    let text = "Guard 1 heard a footstep at (31, 1), through the east door at (30, 1), and took it to be at (30, 1).";
    assert_eq!((noise.at, &*noise.text), (Cell::new(31, 1), text));

    // A recording that begins now cannot know who it was.
    host.world.start_recording();
    host.tick();
    let summary = self::why(&host, far, 17).summary;
    assert!(
        summary.ends_with("because someone in its squad heard a noise at (30, 1) in tick 12."),
        "{summary}"
    );
}

#[test]
fn a_rule_is_given_with_its_line_and_the_values_that_it_saw() {
    let mut host = Host::new("........", Moves::ByCells);
    let guard = host.guard(0, 0, WEST);
    host.world.start_recording();
    host.world.make_noise(center(5, 0)).unwrap();
    host.run(1.0);
    let source = watchkeep::Behavior::guard().source().to_owned();
    let line = source.lines().position(|line| line.contains("at_least = \"curious\"")).unwrap() + 1;
    let reasons = "it had a place to check, and its suspicion was 35, at least \"curious\"";
    assert_eq!(
        why(&host, guard, 1)
            .rules
            .iter()
            .map(|rule| (rule.line, rule.text.clone()))
            .collect::<Vec<_>>(),
        [(line, format!("The rule on line {line} applied, since {reasons}: enter \"notice\"."))]
    );

    let later = why(&host, guard, 5);
    assert_eq!(later.rules, []);
    assert_eq!(later.memories, ["Lead 1: a noise at (5, 0), from tick 1"]);
    let chain: Vec<_> =
        later.causes.iter().map(|cause| (cause.tick, cause.state.as_deref())).collect();
    assert_eq!(chain, [(4, Some("investigate")), (1, Some("notice")), (1, None)]);
}

#[test]
fn each_reason_for_not_seeing_someone_is_told_from_the_others() {
    for ((x, y), light, exposure, team, verdict) in [
        ((7, 1), 1.0, 1.0, None, Verdict::Seen),
        ((0, 1), 1.0, 1.0, None, Verdict::OutsideCone),
        ((11, 1), 1.0, 1.0, None, Verdict::TooFar),
        ((19, 1), 1.0, 1.0, None, Verdict::TooFar),
        ((7, 1), 0.0, 1.0, None, Verdict::TooDark),
        ((7, 1), 1.0, 0.3, None, Verdict::Concealed),
        ((7, 1), 1.0, 1.0, Some(0), Verdict::OwnTeam),
        ((7, 0), 1.0, 1.0, None, Verdict::Blocked(Cell::new(5, 0))),
    ] {
        let mut host = Host::new(".....#............../....................", Moves::ByCells);
        let guard = host.guard(2, 1, EAST);
        let thief = host.world.add_target(center(x, y)).unwrap();
        host.world.start_recording();
        host.world.set_ambient_light(light).unwrap();
        host.world.set_target_exposure(thief, exposure).unwrap();
        host.world.set_target_team(thief, team).unwrap();
        host.tick();
        assert_eq!(why(&host, guard, 1).glances[0].verdict, verdict);
        assert_eq!(host.agent(guard).last_seen(thief).is_some(), verdict == Verdict::Seen);
    }
}

#[test]
fn a_target_is_said_to_be_seen_in_just_the_ticks_in_which_it_was() {
    let mut seen = 0;
    for (mut random, moves) in super::mischief::cases(1) {
        let (mut host, thief) = super::mischief::scene(&mut random, moves);
        host.world.start_recording();
        for _ in 0..300 {
            super::mischief::meddle(&mut random, &mut host, thief);
            host.tick_unchecked();
        }
        let mut replay = Replay::new(host.world.recording().unwrap()).unwrap();
        for tick in 1..=300 {
            replay.seek(tick);
            // A statue remembers no sighting.
            for guard in replay.world().agents().filter(|guard| guard.suspicion().is_some()) {
                let saw = guard.last_seen(thief).is_some_and(|seen| seen.tick == tick);
                let glance = &replay.why(guard.id()).unwrap().glances[0];
                assert_eq!(glance.verdict == Verdict::Seen, saw, "{tick}: {}", glance.text);
                seen += u32::from(saw);
            }
        }
    }
    assert!(seen > 20, "{seen}");
}

#[test]
fn a_noise_between_two_thinks_is_the_cause_of_what_follows() {
    let sleepy = super::behavior(
        "on_birth = [{ think_every = 1000 }]\n[hearing]\n[states.awake]\n[states.only]\nrules = [{ if = { hears = true }, enter = 'awake' }]",
    );
    let mut host = Host::new("....", Moves::ByCells);
    let dog = host.add(watchkeep::AgentDef::new(&sleepy, center(0, 0)));
    host.world.start_recording();
    host.run(0.4);
    host.world.make_noise(center(3, 0)).unwrap();
    host.run(2.0);
    let chain: Vec<_> =
        why(&host, dog, 12).causes.iter().map(|cause| (cause.tick, cause.kind)).collect();
    assert_eq!(chain, [(6, CauseKind::State), (3, CauseKind::Noise)]);
}

#[test]
fn all_that_built_up_a_suspicion_is_listed_and_so_is_the_mate_who_checks() {
    let mut host = Host::new("..........", Moves::ByCells);
    let [far, near] = [host.member(0, 0, WEST), host.member(2, 0, WEST)];
    host.world.start_recording();
    host.world.make_noise(center(7, 0)).unwrap();
    host.run(0.6);
    assert!(why(&host, far, 3).summary.ends_with("in tick 1, and guard 1 offered to check it."));

    host.world.add_target(center(5, 0)).unwrap();
    host.run_until(3.0, |host| host.agent(near).state() == "chase");
    let noticed = why(&host, near, host.world.tick())
        .causes
        .into_iter()
        .filter(|cause| cause.state.is_none());
    let kinds: Vec<_> = noticed.map(|cause| cause.kind).collect();
    assert!(
        kinds.starts_with(&[CauseKind::Sighting]) && kinds.ends_with(&[CauseKind::Noise]),
        "{kinds:?}"
    );
}
