use watchkeep::{Error, Random, Replay, Vec2};

use super::{Field, behavior, fault};

const PILOT: &str = "signals = ['fuel', 'mood']
[sight]
[nets.pilot]
inputs = [{ name = 'dx', range = [-10, 10] }, { name = 'fuel', range = [0, 100] }, { name = 'sees' }]
hidden = [3, 2]
outputs = [{ name = 'vx', range = [-8, 2] }, { name = 'mood', range = [0, 1000] }]
weights = [] # Not yet trained.
[states.a]
rules = [{ do = [{ net = 'pilot' }] }]";

/// The net of the reference, in floating point.
fn reference(weights: &[f32], mut values: Vec<f32>) -> Vec<f32> {
    let mut weights = weights.iter();
    for neurons in [3, 2, 2] {
        let neuron = |_| {
            values.iter().chain(&[1.0]).map(|it| it * weights.next().unwrap()).sum::<f32>().tanh()
        };
        values = (0..neurons).map(neuron).collect();
    }
    vec![-3.0 + 5.0 * values[0], 500.0 + 500.0 * values[1]]
}

#[test]
fn a_net_gives_what_the_reference_describes() {
    let mut random = Random::new(1, 0);
    for case in 0..50 {
        let weights = Vec::from_iter((0..26).map(|_| random.range(-15_000..=15_000) as f32 / 1e4));
        let (dx, fuel) = (random.range(-15..=15) as f32, random.range(0..=100) as f32);
        let mut field = Field::open();
        let id = field
            .add(&behavior(PILOT).with_weights("pilot", &weights).unwrap(), Vec2::new(dx, 0.0));
        let mut inputs = vec![0.0, fuel / 50.0 - 1.0, -1.0];
        if case % 5 > 0 {
            field.0.add_target(Vec2::default()).unwrap();
            (inputs[0], inputs[2]) = ((dx / 10.0).clamp(-1.0, 1.0), 1.0);
        }
        field.0.set_agent_signal(id, "fuel", fuel).unwrap();
        field.run(1);
        let expected = reference(&weights, inputs);
        assert!((field.velocity(id).x - expected[0]).abs() < 0.01, "{case}");
        assert!((field.agent(id).signal("mood").unwrap() - expected[1]).abs() < 1.0, "{case}");
    }
}

#[test]
fn weights_are_written_into_the_text_and_read_back() {
    let windows = format!("\u{feff}# Krähe\n{}", super::text(PILOT)).replace('\n', "\r\n");
    let blank = watchkeep::Behavior::from_toml(&windows).unwrap();
    assert_eq!(blank.weights("pilot").unwrap(), [0.0; 26]);
    let weights = Vec::from_iter((0..26).map(|n| (n - 13) as f32 * 0.125));
    let trained =
        blank.with_weights("pilot", &[9.0; 26]).unwrap().with_weights("pilot", &weights).unwrap();
    assert_eq!(trained.weights("pilot").unwrap(), weights);
    assert!(trained.source().starts_with("# Krähe\r\n"));
    assert!(trained.source().contains("[1.25, 1.375, 1.5],\r\n] # Not yet trained.\r\n"));

    assert!(matches!(
        blank.with_weights("pilot", &[0.0]),
        Err(Error::WrongCount { needed: 26, .. })
    ));
    assert!(matches!(blank.with_weights("pilot", &[f32::NAN; 26]), Err(Error::OutOfRange { .. })));
    assert!(matches!(blank.weights("co-pilot"), Err(Error::UnknownName { .. })));
}

#[test]
fn an_explanation_has_the_inputs_and_outputs() {
    let (mut field, id) = Field::with(PILOT);
    field.0.start_recording();
    field.0.set_agent_signal(id, "fuel", 40.0).unwrap();
    field.run(1);
    let mut replay = Replay::new(field.0.recording().unwrap()).unwrap();
    replay.seek(0);
    assert_eq!(replay.why(id).unwrap().nets, []);
    replay.seek(1);
    let why = replay.why(id).unwrap();
    let values =
        why.nets[0].inputs.iter().chain(&why.nets[0].outputs).map(|it| (&*it.name, it.value));
    let expected = [
        ("dx", None),
        ("fuel", Some(40.0)),
        ("sees", Some(0.0)),
        ("vx", Some(-3.0)),
        ("mood", Some(500.0)),
    ];
    assert_eq!(Vec::from_iter(values), expected);
    assert!(why.rules[0].text.contains("run the net \"pilot\""));
    assert_eq!(why.memories, ["Signal \"fuel\": 40", "Signal \"mood\": 500"]);
}

#[test]
fn a_bad_net_is_refused_at_its_line() {
    for (old, new, line, cause) in [
        ("'fuel', range", "'feul', range", 4, "did you mean \"fuel\"?"),
        ("'dx', range = [-10, 10]", "'dx'", 4, "needs a `range`"),
        ("[-10, 10]", "[10, 10]", 4, "two different numbers"),
        ("'vx'", "'dy'", 6, "no output \"dy\""),
        ("[3, 2]", "[3, 65]", 5, "1 to 64 neurons"),
        ("weights = []", "weights = [[1]]", 7, "this net has 7"),
        ("weights = []", "weights = [[0, 0, 0, 0],\n[1], [], [], [], [], []]", 8, "not 4"),
        (
            "weights = []",
            "weights = [[0, inf, 0, 0], [], [], [], [], [], []]",
            7,
            "from -1000 to 1000",
        ),
        ("'mood']", "'mood', 'dx']", 1, "has a meaning"),
    ] {
        let found = fault(&PILOT.replace(old, new));
        assert!(found.0 == line && found.1.contains(cause), "{new}: {found:?}");
    }
}
