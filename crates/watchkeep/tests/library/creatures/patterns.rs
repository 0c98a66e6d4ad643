use watchkeep::Vec2;

use super::{Field, fault};

fn playing(steps: &str) -> String {
    format!("[patterns]\np = [{steps}]\n[states.a]\non_entry = [{{ play = 'p' }}]")
}

fn run(steps: &str, ticks: u32) -> String {
    Field::with(&playing(steps)).0.run(ticks)
}

#[test]
fn steps_run_in_order_and_waits_hold_them_up() {
    let (mut field, id) = Field::with(&playing(
        "{ emit = 'a' }, { emit = 'b' }, { wait = 200 }, { emit = 'c' }, { wait = 100 }",
    ));
    assert_eq!((field.run(3), field.agent(id).pattern()), ("ab||c|".into(), Some("p")));
    assert_eq!((field.run(2), field.agent(id).pattern()), ("||".into(), None));
}

#[test]
fn waits_add_up_exactly_whatever_the_pace_of_thinking() {
    let beat =
        |millis| format!("{{ repeat = {{ steps = [{{ emit = 'x' }}, {{ wait = {millis} }}] }} }}");
    assert_eq!(run(&beat(150), 7), "x||x|x||x|x|");
    assert_eq!(run(&beat(40), 3), "x|xx|xxx|");
    assert_eq!(run(&format!("{{ think_every = 300 }}, {}", beat(200)), 7), "x|||x|||xx|");
}

#[test]
fn repeats_nest_and_may_run_no_times() {
    let inner = "{ repeat = { times = 3, steps = [{ emit = 'i' }] } }";
    let never = "{ repeat = { times = 0, steps = [{ emit = 'n' }] } }";
    let steps = format!(
        "{{ repeat = {{ times = 2, steps = [{inner}, {never}, {{ wait = 100 }}, {{ emit = 'o' }}] }} }}, {{ emit = 'e' }}"
    );
    assert_eq!(run(&steps, 4), "iii|oiii|oe||");
}

#[test]
fn choices_follow_their_weights_and_go_on_after_the_choice() {
    let option = |name, weight| format!("{{ weight = {weight}, steps = [{{ emit = '{name}' }}] }}");
    let options =
        [option('a', 3.0), option('n', 0.0), option('b', 0.5), "{ steps = [] }".into()].join(", ");
    let emitted = run(
        &format!(
            "{{ repeat = {{ steps = [{{ choose = [{options}] }}, {{ emit = '.' }}, {{ wait = 10 }}] }} }}"
        ),
        451,
    );
    let [a, n, b, all] = ['a', 'n', 'b', '.'].map(|name| emitted.matches(name).count());
    assert!(a.abs_diff(3000) < 120 && b.abs_diff(500) < 80, "{a} {b}");
    assert_eq!((n, all), (0, 4501));
}

#[test]
fn rules_pick_and_interrupt_patterns_and_a_change_of_state_ends_them() {
    let (mut field, id) = Field::with(
        "signals = ['s']\n[patterns]\n\
        tick = [{ emit = 't' }, { wait = 200 }]\n\
        slow = [{ play = 'tick' }, { emit = 'u' }, { wait = 900 }]\n\
        quick = [{ emit = 'q' }, { wait = 200 }]\n\
        [states.a]\nrules = [\n\
        { if = { signal = { s = { equals = 1 } } }, do = [{ play = 'quick' }] },\n\
        { if = { signal = { s = { equals = 2 } }, playing = 'slow' }, do = ['stop_pattern'] },\n\
        { if = { signal = { s = { equals = 3 } } }, enter = 'b' },\n\
        { if = { playing = false }, do = [{ play = 'slow' }] }]\n[states.b]",
    );
    let mut after = |signal, ticks| {
        field.0.set_agent_signal(id, "s", signal).unwrap();
        field.run(ticks)
    };
    assert_eq!(after(0.0, 4), "t||u||");
    assert_eq!(after(1.0, 2), "q||", "playing it again is no restart");
    assert_eq!(after(0.0, 3), "|t||");
    assert_eq!(after(2.0, 1), "t|");
    assert_eq!(after(3.0, 4), "||||");
}

#[test]
fn a_loop_the_loop_comes_back_to_where_it_began() {
    let steps =
        "{ heading = 0 }, { repeat = { times = 4, steps = [{ turn = -90 }, { wait = 300 }] } }";
    let (mut field, id) = Field::with(&format!(
        "turn_speed = 300\non_birth = []\n{}",
        playing(&format!("{{ vx = 4 }}, {steps}"))
    ));
    field.run(6);
    assert!(field.agent(id).position().y < -1.4);
    field.run(6);
    assert!(super::length(field.agent(id).position()) < 0.02);
    assert!(super::length(field.velocity(id) - Vec2::new(4.0, 0.0)) < 0.01);
}

#[test]
fn no_pattern_holds_up_a_tick() {
    let nest =
        |inner: String, _| format!("{{ repeat = {{ times = 1000000, steps = [{inner}] }} }}");
    let emitted = run(&(0..8).fold("{ emit = 'x' }".into(), nest), 2);
    assert!((900..=1000).contains(&emitted.len()), "{}", emitted.len());
    let seldom = "{ choose = [{ weight = 0.001, steps = [{ wait = 100 }] }, { weight = 1000, steps = [] }] }";
    assert_eq!(run(&format!("{{ repeat = {{ steps = [{seldom}] }} }}"), 2), "||");
}

#[test]
fn a_bad_pattern_is_refused_with_its_cause() {
    let deep = (0..9).fold(String::new(), |inner, _| {
        format!("{{ repeat = {{ times = 1, steps = [{inner}] }} }}")
    });
    for (steps, cause) in [
        ("{ repeat = { steps = [{ wait = 0 }] } }", "needs a `wait`"),
        ("{ play = 'p' }", "would play itself"),
        ("{ play = 'pp' }", "Did you mean \"p\"?"),
        ("{ choose = [] }", "weight is above 0"),
        ("{ wiat = 1 }", "did you mean `wait`?"),
        ("{ flock = true }", "needs a [flock]"),
        (&deep, "at most 8 deep"),
    ] {
        let (line, message) = fault(&playing(steps));
        assert!(line == 2 && message.contains(cause), "{steps}: {line}: {message}");
    }
    assert!(fault("[states.a]\non_entry = [{ wait = 1 }]").1.contains("only a pattern"));

    let calls = |n| format!("p{n} = [{}]\n", format!("{{ play = 'p{}' }},", n + 1).repeat(50));
    let bomb = format!("[patterns]\n{}p8 = []\n[states.a]", String::from_iter((0..8).map(calls)));
    assert!(fault(&bomb).1.contains("100000 steps"));
}
