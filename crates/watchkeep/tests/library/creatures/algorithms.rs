use std::collections::BTreeSet;

use watchkeep::{AgentDef, Cell, Error, Vec2, Wrap};

use super::{Field, bearing, behavior, length};
use crate::support::center;

const BODIES: [&str; 2] = ["", "[body]\n"];

fn doing(action: &str) -> String {
    format!("[sight]\n[states.a]\non_entry = [{action}]")
}

#[test]
fn a_chaser_follows_a_target_that_moves_and_stops_on_it() {
    let (mut field, id) = Field::with(&doing("'chase'"));
    let target = field.0.add_target(Vec2::new(3.0, 4.0)).unwrap();
    field.run(1);
    assert!(length(field.velocity(id) - Vec2::new(2.4, 3.2)) < 0.01);
    field.0.set_target_position(target, Vec2::new(-5.0, 1.0)).unwrap();
    field.run(30);
    assert!(length(field.agent(id).position() - Vec2::new(-5.0, 1.0)) < 0.01);
    assert!(length(field.velocity(id)) < 0.05);
}

#[test]
fn fleeing_goes_the_long_way_from_a_target_across_the_seam() {
    let mut field = Field::wrapping(Wrap::x(100.0));
    let id = field.add(&behavior(&doing("'flee'")), Vec2::new(1.0, 0.0));
    field.0.add_target(Vec2::new(98.0, 0.0)).unwrap();
    field.run(1);
    assert_eq!(field.velocity(id), Vec2::new(4.0, 0.0));
}

#[test]
fn a_chaser_goes_by_what_it_heard_and_not_by_where_the_target_is() {
    let (mut field, id) = Field::with("[hearing]\n[memory]\n[states.a]\non_entry = ['chase']");
    field.0.add_target(Vec2::new(-9.0, 0.0)).unwrap();
    field.run(3);
    assert_eq!(field.velocity(id), Vec2::default());
    field.0.make_noise(Vec2::new(0.5, 900.0)).unwrap();
    field.run(1);
    assert_eq!(bearing(field.velocity(id)), 90);
}

#[test]
fn a_heading_is_taken_at_once_from_rest_and_otherwise_at_the_turn_speed() {
    let rules = "rules = [{ if = { after = 100 }, do = [{ heading = 270 }] }]";
    let (mut field, id) =
        Field::with(&format!("turn_speed = 300\n{}\n{rules}", doing("{ heading = 180 }")));
    let bearings = [(); 5].map(|()| (field.run(1), bearing(field.velocity(id))).1);
    assert_eq!(bearings, [180, 210, 240, 270, 270]);
    assert!((length(field.velocity(id)) - 4.0).abs() < 0.01);
}

#[test]
fn a_later_order_calls_off_a_fixed_algorithm() {
    for (order, velocity) in [("'stop'", 0.0), ("{ vx = 1 }", 1.0)] {
        let rules = format!("rules = [{{ if = {{ after = 200 }}, do = [{order}] }}]");
        let (mut field, id) = Field::with(&format!("{}\n{rules}", doing("{ heading = 0 }")));
        field.run(5);
        assert_eq!(field.velocity(id), Vec2::new(velocity, 0.0));
    }
}

#[test]
fn a_wanderer_keeps_its_speed_and_goes_every_way_in_time_even_if_told_again_and_again() {
    let (mut field, id) =
        Field::with("turn_speed = 100\n[states.a]\nrules = [{ do = ['wander'] }]");
    let bearings = Vec::from_iter((0..1000).map(|_| {
        field.run(1);
        assert!((length(field.velocity(id)) - 4.0).abs() < 0.01);
        bearing(field.velocity(id))
    }));
    assert!(bearings.windows(2).all(|pair| (pair[0] - pair[1] + 11).rem_euclid(360) <= 22));
    assert!(bearings.windows(2).filter(|pair| pair[0] == pair[1]).count() > 300, "it dithers");
    assert_eq!(BTreeSet::from_iter(bearings.iter().map(|it| it / 45)).len(), 8);
}

#[test]
fn on_a_grid_a_chaser_walks_round_glass() {
    for body in BODIES {
        let mut field = Field::on("..=../..=../.....");
        let id = field.add(&behavior(&format!("{body}{}", doing("'chase'"))), center(0, 0));
        field.0.add_target(center(4, 0)).unwrap();
        field.run(8);
        assert_eq!(field.agent(id).cell(), Cell::new(4, 0), "{body}");
    }
}

#[test]
fn on_a_grid_fleeing_takes_the_way_out_and_never_runs_past_the_threat() {
    for body in BODIES {
        let flees = behavior(&format!("{body}{}", doing("'flee'")));
        let mut field = Field::on("...../###.#/###.#/###.#/###.#/###.#");
        let id = field.add(&flees, center(2, 0));
        field.0.add_target(center(0, 0)).unwrap();
        field.run(8);
        assert_eq!(field.agent(id).cell(), Cell::new(3, 5), "{body}");

        let mut field = Field::on("...........");
        let id = field.add(&flees, center(1, 0));
        field.0.add_target(center(3, 0)).unwrap();
        field.run(8);
        assert_eq!(field.agent(id).cell(), Cell::new(0, 0), "{body}");
    }
}

#[test]
fn on_a_grid_a_wanderer_gets_about_and_a_heading_slides_along_a_wall() {
    for body in BODIES {
        let mut field = Field::on(".....#..../.###.#.##./.#.....#../.#.#####.#/..........");
        let id = field.add(&behavior(&format!("{body}{}", doing("'wander'"))), center(0, 0));
        let visited =
            BTreeSet::from_iter((0..600).map(|_| (field.run(1), field.agent(id).cell()).1));
        assert!(visited.iter().all(|&cell| !field.0.grid().unwrap().is_wall(cell)));
        assert!(visited.len() > 30, "{body}: {}", visited.len());

        let mut field = Field::on("......../......../########");
        let id =
            field.add(&behavior(&format!("{body}{}", doing("{ heading = 45 }"))), center(0, 0));
        field.run(12);
        assert_eq!(field.agent(id).cell(), Cell::new(7, 1), "{body}");
    }
}

#[test]
fn one_that_stands_turns_from_the_way_it_faced_at_birth_between_its_thinks() {
    for body in BODIES {
        let text = format!(
            "turn_speed = 120\n{body}{}",
            doing("{ think_every = 9000 }, { face = -90 }, { turn = 15 }")
        );
        let mut field = Field::on("...");
        let def = AgentDef::new(&behavior(&text), center(1, 0)).with_facing(Vec2::new(0.0, 1.0));
        let id = field.0.add_agent(def).unwrap();
        let facings = [(); 4].map(|()| (field.run(1), bearing(field.agent(id).intent().facing)).1);
        assert_eq!(facings, [60, 30, 15, 15], "{body}");
    }
}

#[test]
fn signals_pass_between_the_host_and_the_rules() {
    let (mut field, id) = Field::with(
        "signals = ['health', 'fear']\n[states.a]\n\
        rules = [{ if = { signal = { health = { below = 20, above = 0 } }, x = { equals = 0 } }, do = [{ set_signal = { fear = 2.5 } }] }]",
    );
    for (health, fear) in [(0.0, 0.0), (20.0, 0.0), (19.5, 2.5), (90.0, 2.5)] {
        field.0.set_agent_signal(id, "health", health).unwrap();
        field.run(1);
        assert_eq!(field.agent(id).signal("fear"), Some(fear));
    }
    let unknown = field.0.set_agent_signal(id, "luck", 1.0).unwrap_err();
    assert_eq!(unknown.to_string(), "the behaviour has no signal called \"luck\"");
    assert!(matches!(
        field.0.set_agent_signal(id, "health", f32::NAN),
        Err(Error::OutOfRange { .. })
    ));
    assert_eq!(
        (field.agent(id).signal("health"), field.agent(id).signal("luck")),
        (Some(90.0), None)
    );
}

#[test]
fn on_a_grid_any_heading_is_kept_to_within_a_cell_even_if_a_net_gives_it() {
    let room = vec![".".repeat(41); 41].join("/");
    for (body, degrees) in
        BODIES.into_iter().flat_map(|body| [0, 20, 45, 100, 200, 270, 345].map(|it| (body, it)))
    {
        let range = format!("[{}, {}]", degrees - 1, degrees + 1);
        let net = format!(
            "[nets.n]\ninputs = [{{ name = 'sees' }}]\noutputs = [{{ name = 'heading', range = {range} }}]\nweights = []"
        );
        for orders in [
            doing(&format!("{{ heading = {degrees} }}")),
            format!("{net}\n{}", doing("{ net = 'n' }")),
        ] {
            let mut field = Field::on(&room);
            let id = field.add(&behavior(&format!("{body}{orders}")), center(20, 20));
            field.run(18);
            let (gone, angle) =
                (field.agent(id).position() - center(20, 20), (degrees as f32).to_radians());
            let aside = gone.y * libm::cosf(angle) - gone.x * libm::sinf(angle);
            assert!(length(gone) > 12.0 && aside.abs() < 1.42, "{body} {degrees}: {gone:?}");
        }
    }
}
