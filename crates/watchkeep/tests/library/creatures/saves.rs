use watchkeep::{Behavior, Random, Recording, Replay, Vec2, World, Wrap};

use super::{Field, behavior};
use crate::support::center;

/// All four techniques in one file.
fn medley() -> Behavior {
    behavior(
        "signals = ['nerve', 'echo']
[sight]
range = 4
[flock]
range = 5
[nets.n]
inputs = [{ name = 'dx', range = [-4, 4] }, { name = 'echo', range = [-1, 1] }, { name = 'chance' }]
outputs = [{ name = 'turn', range = [-40, 40] }, { name = 'echo', range = [-1, 1] }]
weights = [[1, 1, 0.5, 0], [0.5, -1, 1, 0.1]]
[patterns]
roam = [{ repeat = { times = [1, 3], steps = [{ choose = [
    { steps = ['wander', { flock = true }] },
    { steps = [{ heading = [0, 359] }] },
    { steps = ['stop', { face = [-90, 90] }] },
] }, { wait = [200, 900] }, { net = 'n' }] } }]
[states.a]
on_entry = [{ think_every = [100, 300] }]
rules = [{ if = { sees = 'anyone' }, enter = 'b' }, { do = [{ play = 'roam' }] }]
[states.b]
rules = [
    { if = { signal = { nerve = { above = 0 } } }, do = ['chase'] },
    { if = { signal = { nerve = { below = 0 } } }, do = ['flee'] },
    { if = { after = 1000 }, enter = 'a' },
]",
    )
}

fn scenes() -> [Field; 2] {
    let room =
        Vec::from_iter((0..9).map(|y| if y % 3 == 1 { "...#....#..." } else { "............" }));
    [Field::wrapping(Wrap::xy(12.0, 9.0)), Field::on(&room.join("/"))].map(|mut field| {
        (0..5).for_each(|x| _ = field.add(&medley(), center(x, 0)));
        field.0.add_target(center(7, 5)).unwrap();
        field
    })
}

fn play(field: &mut Field, tick: u64) {
    let id = field.0.agents().nth(tick as usize % 5).unwrap().id();
    field.0.set_agent_signal(id, "nerve", Random::new(0, tick).range(-2..=2) as f32).unwrap();
    field.run(1);
}

#[test]
fn saving_rewinding_and_replaying_change_nothing() {
    for mut field in scenes() {
        field.0.start_recording();
        let (mut saved, mut rewound, mut states) = (field.clone(), field.clone(), String::new());
        for tick in 0..150 {
            saved.0 = World::load(&saved.0.save(&[]).unwrap()).unwrap().0;
            let kept = rewound.0.clone();
            play(&mut rewound, tick + 1);
            rewound.0.clone_from(&kept);
            [&mut field, &mut saved, &mut rewound].into_iter().for_each(|field| play(field, tick));
            assert_eq!(
                [saved.0.checksum(), rewound.0.checksum()],
                [field.0.checksum(); 2],
                "{tick}"
            );
            states.extend(field.0.agents().map(|agent| agent.state()));
        }
        assert!(states.matches('a').count() > 50 && states.matches('b').count() > 50, "{states}");
        field.0.step();
        let mut replay = Replay::new(field.0.recording().unwrap()).unwrap();
        replay.seek(151);
        assert_eq!((replay.diverged_at(), replay.world().checksum()), (None, field.0.checksum()));
    }
}

#[test]
fn an_explanation_names_the_pattern_its_line_and_the_algorithm() {
    let mut field = Field::open();
    let id = field.add(
        &behavior("[patterns]\nstroll = ['wander',\n{ wait = 900 }]\n[states.a]\non_entry = [{ play = 'stroll' }]"),
        Vec2::default(),
    );
    field.0.start_recording();
    field.run(3);
    let mut replay = Replay::new(field.0.recording().unwrap()).unwrap();
    replay.seek(3);
    let why = replay.why(id).unwrap();
    assert!(why.summary.contains("playing \"stroll\" and wandering"), "{}", why.summary);
    assert_eq!(why.timers.last().unwrap(), "Pattern \"stroll\": waits 0.7 s more, on line 5");
}

#[test]
fn a_forged_save_is_refused_or_runs_without_a_panic() {
    let (mut random, mut refused) = (Random::new(2, 0), 0);
    for mut field in scenes() {
        (0..20).for_each(|tick| play(&mut field, tick));
        let save = field.0.save(&[]).unwrap();
        for _ in 0..400 {
            let forged = crate::support::forged(&save, medley().source().len(), &mut random);
            match World::load(&forged) {
                Ok((mut world, _)) => (0..8).for_each(|_| world.step()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!((100..700).contains(&refused), "{refused}");
}

/// This file is never made again.
#[test]
fn a_recording_of_version_1_with_all_four_techniques_opens() {
    let (recording, _) = Recording::load(include_bytes!("../../fixtures/v1/medley.wkrec")).unwrap();
    let replay = Replay::new(recording).unwrap();
    assert_eq!((replay.first_tick(), replay.last_tick()), (20, 120));
    assert_eq!(replay.diverged_at(), None);
}
