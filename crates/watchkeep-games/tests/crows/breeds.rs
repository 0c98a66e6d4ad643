//! The breeds of later waves, stamina, and training.

use watchkeep::{Behavior, World};
use watchkeep_games::builtin;
use watchkeep_games::crows::{Breed, Control, Object, STAMINA, Settings, Sky, Waves};
use watchkeep_games::history::{History, Match};
use watchkeep_games::training::{Bouts, Contender, Set};

fn crows(sky: &Sky) -> impl Iterator<Item = &Object> {
    sky.objects().map(|(_, object)| object).filter(|object| sky.mind(object).is_some())
}

fn count(world: &World) -> [usize; 4] {
    Breed::ALL.map(|breed| world.agents().filter(|it| Breed::of(it.behavior()) == breed).count())
}

#[test]
fn each_of_the_first_waves_brings_a_breed_unless_one_behaviour_is_chosen() {
    let wave = |behavior, level| {
        count(Waves::new(Settings::default(), behavior, level).unwrap().sky().world())
    };
    assert_eq!(
        [1, 2, 3, 4].map(|level| wave(None, level)),
        [[8, 0, 0, 0], [7, 4, 0, 0], [5, 2, 7, 0], [5, 2, 7, 3]]
    );
    let stunt = builtin::stunt_crow();
    assert_eq!(wave(Some(&stunt), 4), [0, 17, 0, 0]);
    for name in builtin::behavior_names() {
        let warnings = builtin::behavior_named(name).unwrap().warnings().len();
        assert_eq!(warnings, usize::from(name == "crow"), "{name}");
    }
}

#[test]
fn a_mixed_wave_is_saved_and_recorded_exactly() {
    let mut waves = Waves::new(Settings::default(), None, 4).unwrap();
    let (mut twin, mut history) = (waves.clone(), History::new(Match::Crows(waves.clone())));
    for tick in 0..600 {
        let keys = [Control::Fire, Control::Left, [Control::Up, Control::Down][tick / 20 % 2]];
        history.tick(&mut waves, keys);
        twin.tick(keys);
        if tick % 25 == 0 {
            let Ok(Match::Crows(loaded)) = Match::load(&Match::Crows(twin).save().unwrap()) else {
                panic!()
            };
            twin = loaded;
        }
        assert_eq!(twin.sky().checksum(), waves.sky().checksum(), "{tick}");
    }
    assert!(twin.behavior().is_none() && waves.tally().hits > 0);
    let replay = watchkeep::Replay::new(history.record().unwrap().recording).unwrap();
    assert_eq!(replay.diverged_at(), None);
}

#[test]
fn a_stunt_crow_loops_and_keeps_off_the_ground() {
    let mut sky = Sky::new(Settings::default(), &builtin::stunt_crow()).unwrap();
    let (mut backward, mut at_an_edge) = (0, 0);
    for _ in 0..2000 {
        sky.tick([]);
        backward += crows(&sky).filter(|crow| crow.speed().x > 1.0).count();
        at_an_edge +=
            crows(&sky).filter(|crow| !(25.0..470.0).contains(&crow.position().y)).count();
    }
    assert!(backward > 300 && at_an_edge < 300, "{backward} {at_an_edge}");
}

#[test]
fn flocking_crows_gather() {
    let nearness = |sky: &Sky| {
        let wrap = watchkeep::Wrap::x(1280.0);
        let pairs = crows(sky)
            .flat_map(|a| crows(sky).map(move |b| wrap.offset(a.position(), b.position())));
        pairs.filter(|gap| (1.0..120.0).contains(&gap.x.hypot(gap.y))).count()
    };
    let mut sky = Sky::new(Settings::default(), &builtin::flocking_crow()).unwrap();
    let before = nearness(&sky);
    (0..1000).for_each(|_| _ = sky.tick([]));
    assert!(nearness(&sky) >= 20.max(3 * before), "{before} {}", nearness(&sky));
}

#[test]
fn a_crow_with_stamina_keeps_to_the_limits_tires_and_recovers() {
    let text = "version = 1\nstart = 'a'\nsignals = ['stamina']\non_birth = [{ vx = -9000 }]\n\
        [states.a]\nrules = [{ if = { after = 10000 }, do = [{ vx = -62.5 }] }]";
    let settings = Settings { crows: 1, ..Settings::default() };
    let mut sky = Sky::new(settings, &Behavior::from_toml(text).unwrap()).unwrap();
    let mut after = |ticks| {
        (0..ticks).for_each(|_| _ = sky.tick([]));
        let crow = crows(&sky).next().unwrap();
        (crow.speed().x, sky.mind(crow).unwrap().signal(STAMINA).unwrap())
    };
    assert_eq!([after(200), after(200), after(1)], [(-3.0, 50.0), (-3.0, 0.0), (-2.0, 0.0)]);
    assert_eq!(after(800), (-1.0, 100.0));
}

#[test]
fn a_new_behaviour_takes_over_in_flight_and_one_that_needs_places_changes_nothing() {
    let mut waves = Waves::new(Settings::default(), None, 1).unwrap();
    (0..50).for_each(|_| _ = waves.tick([]));
    let places = |waves: &Waves| Vec::from_iter(crows(waves.sky()).map(Object::position));
    let (before, checksum) = (places(&waves), waves.sky().checksum());
    assert!(waves.set_behavior(&Behavior::sentry()).is_err());
    assert_eq!(waves.sky().checksum(), checksum);
    waves.set_behavior(&builtin::trained_crow()).unwrap();
    assert_eq!((places(&waves), count(waves.sky().world())), (before, [0, 0, 0, 8]));
    assert!(Match::load(&Match::Crows(waves).save().unwrap()).is_ok());
}

#[test]
fn the_shipped_crow_outlives_the_rules_flat_out_flight_and_hiding_on_a_new_seed() {
    let seconds = |it: Contender| it.survival(Bouts { seed: 77, set: Set::Test, each: 20 }).mean();
    let trained = seconds(Contender::new(builtin::trained_crow()).unwrap());
    let constants = [(-187.5, 0.0), (-187.5, -125.0), (-62.5, 125.0), (0.0, 0.0)];
    let others = constants.map(|(vx, vy)| Contender::constant(vx, vy));
    for other in others.into_iter().chain([Contender::rules()]).map(seconds) {
        assert!(trained > 1.5 * other, "{trained} against {other}");
    }
    assert!(Contender::new(Behavior::crow()).is_none(), "it would never tire");
}
