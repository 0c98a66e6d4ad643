use watchkeep::{Error, Trainer, TrainerDef, Vec2};

use super::{Field, behavior, length};

fn train(def: TrainerDef, generations: u32, fitness: impl Fn(&[f32]) -> f32) -> Trainer {
    let mut trainer = Trainer::new(def).unwrap();
    for _ in 0..generations {
        trainer.advance(&Vec::from_iter(trainer.candidates().map(&fitness))).unwrap();
    }
    trainer
}

#[test]
fn it_teaches_a_net_to_reach_targets_that_it_never_saw() {
    let blank = behavior(
        "[sight]\n[nets.n]\ninputs = [{ name = 'dx', range = [-5, 5] }, { name = 'dy', range = [-5, 5] }]\n\
        outputs = [{ name = 'vx', range = [-9, 9] }, { name = 'vy', range = [-9, 9] }]\nweights = []\n\
        [states.a]\nrules = [{ do = [{ net = 'n' }] }]",
    );
    let miss = |weights: &[f32], goals: &[[f32; 2]]| {
        let (mut field, pilot) = (Field::open(), blank.with_weights("n", weights).unwrap());
        field.0.add_target(Vec2::default()).unwrap();
        goals.iter().for_each(|&from| _ = field.add(&pilot, from.into()));
        field.run(10);
        field.0.agents().map(|agent| length(agent.position())).fold(0.0, f32::max)
    };
    let def = TrainerDef::new(blank.weights("n").unwrap()).with_population(24);
    let trainer = train(def, 30, |it| -miss(it, &[[4.0, 0.0], [-3.0, 3.0], [0.0, -4.0]]));
    let left = miss(trainer.best(), &[[-2.0, -3.0], [3.0, 2.0]]);
    assert!(left < 0.8, "{left}");
}

#[test]
fn the_best_is_never_lost_and_only_the_seed_and_the_order_of_scores_matter() {
    let fitness = |it: &[f32]| -it.iter().map(|gene| (gene - 2.0).abs()).sum::<f32>();
    let def = TrainerDef::new([0.0; 12]).with_population(9);
    let bests = Vec::from_iter((0..25).map(|n| fitness(train(def.clone(), n, fitness).best())));
    assert!(bests.is_sorted() && bests[24] > bests[0] / 2.0, "{bests:?}");

    let best = |def, factor: f32| train(def, 9, |it| factor * fitness(it)).best().to_vec();
    assert_eq!(best(def.clone(), 1.0), best(def.clone(), 8.0));
    assert_ne!(best(def.clone(), 1.0), best(def.with_seed(1), 1.0));
}

#[test]
fn bad_scores_and_settings_are_refused_and_change_nothing() {
    let def = TrainerDef::new([1.0]).with_population(2);
    let mut trainer = Trainer::new(def.clone()).unwrap();
    let before = format!("{trainer:?}");
    assert!(matches!(trainer.advance(&[1.0]), Err(Error::WrongCount { .. })));
    assert!(matches!(trainer.advance(&[1.0, f32::NAN]), Err(Error::OutOfRange { .. })));
    assert_eq!(format!("{trainer:?}"), before);
    trainer.advance(&[0.0, f32::NEG_INFINITY]).unwrap();
    assert_eq!((trainer.best(), trainer.generation()), (&[1.0][..], 1));

    for bad in [
        TrainerDef::new([]),
        TrainerDef::new([f32::INFINITY]),
        def.clone().with_population(1),
        def.clone().with_population(usize::MAX),
        def.clone().with_spread(-1.0),
        def.with_mutation(2.0, 0.1),
    ] {
        assert!(matches!(Trainer::new(bad), Err(Error::OutOfRange { .. })));
    }
}
