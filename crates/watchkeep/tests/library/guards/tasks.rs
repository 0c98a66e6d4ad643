//! Tasks, which the host carries out and answers.

use watchkeep::{AgentId, Behavior, Event, Replay, Subject, TaskId, World};

use super::{Host, Moves, behavior, refusal, room, warnings};
use crate::support::center;

const COOK: &str = "signals = ['fire']\nstates.fled = {}\nstates.served = {}\nstates.burnt = {}\n[states.only]\n\
    on_entry = [{ task = { name = 'stir', timeout = 2000 } }]\n\
    rules = [{ if = { signal.fire.above = 0 }, do = [{ task = 'scream' }], enter = 'fled' },\n\
    { if = { task = 'done' }, enter = 'served' }, { if = { task = 'failed' }, enter = 'burnt' }]";

fn cooking() -> (Host, AgentId, TaskId) {
    let mut host = Host::new(&room(3, 3), Moves::Freely);
    let id = host.spawn(COOK, 1, 1);
    host.world.start_recording();
    host.run(1.0);
    assert_eq!(host.said(), ["start stir"]);
    let task = host.agent(id).task().unwrap().id;
    (host, id, task)
}

#[test]
fn the_answer_decides_the_rule_and_can_be_given_only_once() {
    for (succeeded, state) in [(true, "served"), (false, "burnt")] {
        let (mut host, id, task) = cooking();
        assert!(host.why(id).summary.contains("waiting for the task \"stir\""));
        host.world.finish_task(task, succeeded).unwrap();
        host.refuses("has ended", |world| world.finish_task(task, true));
        host.run(3.0);
        assert_eq!((host.said(), host.agent(id).state()), (vec![], state));
        let timeline = Replay::new(host.world.recording().unwrap()).unwrap().timeline(id);
        assert!(
            timeline.iter().any(|cause| cause.text.contains("was told that the task \"stir\""))
        );
    }
}

#[test]
fn a_task_that_is_cut_short_is_cancelled_once_and_before_the_next_starts() {
    type Cut = fn(&mut World, AgentId);
    let cuts: [(Cut, &[&str]); 6] = [
        (|world, id| world.set_agent_signal(id, "fire", 1.0).unwrap(), &["start scream"]),
        (|world, id| world.set_agent_state(id, "only").unwrap(), &["start stir"]),
        (|world, id| world.set_agent_enabled(id, false).unwrap(), &[]),
        (|world, id| world.set_agent_behavior(id, &Behavior::guard()).unwrap(), &[]),
        (
            |world, id| {
                world.set_agent_behavior(id, &behavior(&COOK.replace("stir", "fry"))).unwrap()
            },
            &["start fry"],
        ),
        (|world, id| world.remove_agent(id).unwrap(), &[]),
    ];
    for (cut, after) in cuts {
        let (mut host, id, task) = cooking();
        cut(&mut host.world, id);
        host.bodies.clear();
        host.world = World::load(&host.world.save(&[]).unwrap()).unwrap().0;
        host.run(1.5);
        assert_eq!(host.said(), [&["cancel stir"], after].concat());
        host.refuses("has ended", |world| world.finish_task(task, true));
    }
}

#[test]
fn a_task_that_times_out_is_cancelled_and_has_failed() {
    let (mut host, id, _) = cooking();
    let seconds = host.run_until(2.0, |host| host.agent(id).state() == "burnt");
    assert!((seconds - 1.0).abs() < 0.1, "{seconds}");
    assert_eq!(host.said(), ["cancel stir"]);
}

#[test]
fn a_task_survives_a_save_a_rollback_and_an_edit_that_leaves_it_alone() {
    let (mut host, id, task) = cooking();
    let snapshot = host.world.clone();
    host.world.finish_task(task, false).unwrap();
    host.tick();
    host.world.clone_from(&snapshot);
    host.world = World::load(&host.world.save(&[]).unwrap()).unwrap().0;
    host.world.set_agent_behavior(id, &behavior(&format!("speed = 9\n{COOK}"))).unwrap();
    host.world.finish_task(TaskId::from_bits(task.to_bits()), true).unwrap();
    host.tick();
    assert_eq!((host.said(), host.agent(id).state()), (vec![], "served"));
}

#[test]
fn a_task_has_its_arguments_and_the_target_and_is_not_restarted_while_it_runs() {
    let mut host = Host::new(&room(6, 1), Moves::Freely);
    host.spawn("sight = {}\nstates.only.rules = [{ if = { sees_target = true }, do = [{ task = { name = 'shoot', args = { shots = 3, gun = 'rifle', aimed = true } } }] }]", 0, 0);
    let thief = host.world.add_target(center(4, 0)).unwrap();
    host.run(1.0);
    let [Event::TaskStarted { args, target, position, .. }] = &host.events[..] else {
        panic!("{:?}", host.events)
    };
    assert_eq!(
        (args.number("shots"), args.text("gun"), args.flag("aimed"), args.number("gun")),
        (Some(3.0), Some("rifle"), true, None)
    );
    assert_eq!((*target, *position), (Some(Subject::Target(thief)), Some(center(4, 0))));
}

#[test]
fn a_pattern_waits_for_a_task() {
    let mut host = Host::new(".", Moves::Freely);
    let id = host.spawn("patterns.p = [{ task = 'aim' }, { wait = 'task' }, { wait = 200 }, { task = 'fire' }, { wait = 'task' }, { emit = 'end' }]\nstates.only.on_entry = [{ play = 'p' }]", 0, 0);
    for said in ["start aim", "start fire", "end"] {
        host.run(1.0);
        assert_eq!(host.said(), [said]);
        let task = host.agent(id).task().map(|task| task.id);
        task.into_iter().for_each(|task| host.world.finish_task(task, true).unwrap());
    }
}

#[test]
fn slips_with_tasks_are_refused_or_warned_of() {
    assert!(
        refusal("states.only.on_entry = [{ task = { name = 'a', time_out = 1 } }]")
            .contains("did you mean `timeout`")
    );
    assert!(
        refusal("states.only.on_entry = [{ task = { name = 'a', args.b = [1] } }]")
            .contains("an argument is")
    );
    assert!(
        refusal("states.only.rules = [{ if = { task = 'reload' }, do = ['stop'] }]")
            .contains("`running`")
    );
    assert!(
        warnings("states.only.rules = [{ if = { task = 'done' }, do = ['stop'] }]")[0]
            .contains("nothing starts a task")
    );
    assert!(
        warnings("states.only.on_entry = [{ task = 'reload' }, { task = 'relaod' }]")[0]
            .contains("misspelling")
    );
}
