use watchkeep::{AgentDef, Behavior, Random, Vec2, Wrap};

use super::{Field, bearing, behavior, length};

fn bird(settings: &str, orders: &str) -> Behavior {
    behavior(&format!("[flock]\nrange = 9\n{settings}\n[states.a]\non_entry = [{orders}]"))
}

const JOINS: &str = "{ flock = true }";

#[test]
fn each_of_the_three_rules_pulls_its_own_way() {
    let only = |rule: &str| {
        let weight = |key: &&str| format!("{key} = {}\n", u8::from(*key == rule));
        let bird = bird(
            &String::from_iter(["separation", "alignment", "cohesion"].iter().map(weight)),
            "{ think_every = 0 }",
        );
        let bird = Behavior::from_toml(&format!(
            "turn_speed = 9000\n{}\nrules = [{{ if = {{ after = 100, x = {{ below = 0.5 }} }}, do = [{JOINS}] }}, \
            {{ if = {{ x = {{ above = 0.5 }} }}, do = [{{ vy = 0.01 }}] }}]",
            bird.source()
        ))
        .unwrap();
        let mut field = Field::open();
        let id = field.add(&bird, Vec2::default());
        field.add(&bird, Vec2::new(2.0, 0.0));
        field.run(2);
        bearing(field.velocity(id))
    };
    assert_eq!(["separation", "alignment", "cohesion"].map(only), [180, 90, 0]);
}

#[test]
fn a_scatter_comes_to_fly_one_way_without_bunching() {
    let (mut field, mut random) = (Field::wrapping(Wrap::xy(40.0, 40.0)), Random::new(1, 0));
    let bird = bird("", "{ vx = [-3, 3] }, { vy = [-3, 3] }, { flock = true }");
    for _ in 0..60 {
        field.add(&bird, Vec2::new(random.range(0..=39) as f32, random.range(0..=39) as f32));
    }
    let order = |field: &Field| {
        let sum = field.0.agents().fold(Vec2::default(), |sum, bird| sum + bird.intent().velocity);
        length(sum) / (60.0 * 4.0)
    };
    field.run(1);
    assert!(order(&field) < 0.5, "{}", order(&field));
    field.run(400);
    assert!(order(&field) > 0.9, "{}", order(&field));
    for bird in field.0.agents() {
        let others = field.0.agents().filter(|other| other.id() != bird.id());
        let gaps =
            others.map(|it| length(Wrap::xy(40.0, 40.0).offset(bird.position(), it.position())));
        assert!(gaps.fold(f32::MAX, f32::min) > 1.0);
    }
}

#[test]
fn only_the_seven_nearest_of_its_own_kind_and_in_range_count() {
    let own = bird("separation = 0\nalignment = 0", JOINS);
    // It sets off toward the middle of those that count.
    let way = |extra: &dyn Fn(&mut Field), mates: u8| {
        let mut field = Field::wrapping(Wrap::x(999_000.0));
        let id = field.add(&own, Vec2::new(0.0, 900_000.0));
        (0..mates).for_each(|_| _ = field.add(&own, Vec2::new(998_999.0, 900_000.0)));
        extra(&mut field);
        field.run(1);
        bearing(field.velocity(id))
    };
    let below = |gap: f32| Vec2::new(0.0, 900_000.0 + gap);
    assert_eq!(way(&|_| {}, 1), 180);
    assert_eq!(way(&|field| _ = field.add(&own, below(9.0)), 0), 90);
    assert_eq!(way(&|field| _ = field.add(&own, below(9.0625)), 1), 180);
    assert!(way(&|field| _ = field.add(&own, below(2.0)), 6) < 170);
    assert_eq!(way(&|field| _ = field.add(&own, below(2.0)), 7), 180);
    assert_eq!(way(&|field| _ = field.add(&bird("", JOINS), below(2.0)), 1), 180);
    let stranger = AgentDef::new(&own, below(2.0)).with_team(5);
    assert_eq!(way(&|field| _ = field.0.add_agent(stranger.clone()), 1), 180);
}

#[test]
fn two_on_one_spot_part_and_still_hold_their_heading() {
    let (mut field, bird) = (Field::open(), bird("", "{ heading = 0 }, { flock = true }"));
    let pair = [(); 2].map(|()| field.add(&bird, Vec2::default()));
    field.run(50);
    let [one, other] = pair.map(|id| field.agent(id).position());
    assert!((2.0..3.0).contains(&length(one - other)) && one.x > 15.0, "{one:?} {other:?}");
}
