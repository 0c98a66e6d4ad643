//! Each row of the classic crow's table, with the plane put wherever the row needs it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use watchkeep::{Agent, AgentDef, AgentId, Behavior, Event, TargetId, Vec2, World, WorldDef, Wrap};

const FAR: (f32, f32) = (-500.0, 0.0);
const CLOSE_BEHIND: (f32, f32) = (-100.0, 0.0);

/// A crow held still beside the seam.
struct Crow {
    world: World,
    id: AgentId,
    plane: TargetId,
    y: f32,
}

fn crows(y: f32) -> impl Iterator<Item = Crow> {
    (0..150).map(move |seed| {
        let def = WorldDef::without_grid(Wrap::x(1280.0)).with_tick_seconds(0.016).with_seed(seed);
        let mut world = World::new(def).unwrap();
        let id = world.add_agent(AgentDef::new(&Behavior::crow(), Vec2::new(1270.0, y))).unwrap();
        let plane = world.add_target(Vec2::default()).unwrap();
        Crow { world, id, plane, y }
    })
}

impl Crow {
    fn mind(&self) -> Agent<'_> {
        self.world.agent(self.id).unwrap()
    }

    /// Runs to its next think, `h` to the right of the plane and `v` below it. Gives the time.
    fn think(&mut self, (h, v): (f32, f32)) -> u64 {
        self.world.set_target_position(self.plane, Vec2::new(1270.0 - h, self.y - v)).unwrap();
        (0..self.mind().ticks_until_think()).for_each(|_| self.world.step());
        self.world.tick() * 16
    }

    /// Thinks until what is watched changes, and gives the time.
    fn until_change<T: PartialEq>(&mut self, plane: (f32, f32), watch: impl Fn(&Self) -> T) -> u64 {
        let before = watch(self);
        (0..200).find_map(|_| Some(self.think(plane)).filter(|_| watch(self) != before)).unwrap()
    }

    fn speed(&self) -> (f32, f32) {
        let Vec2 { x, y } = self.mind().intent().velocity;
        (x / 62.5, y / 31.25)
    }

    fn desired(&self) -> u64 {
        self.mind().wanted_y().unwrap() as u64
    }

    fn think_interval(&self) -> u64 {
        u64::from(self.mind().ticks_until_think()) * 16
    }
}

/// The values fill the range, give or take `late` for the wait until a tick or a think. Now and
/// then a new desired height equals the old one and goes unseen, so the top two are let off.
#[track_caller]
fn assert_fills(values: impl Iterator<Item = u64>, range: RangeInclusive<u64>, late: u64) {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    let (low, high, tenth) = (*range.start(), *range.end(), (range.end() - range.start()) / 10);
    let (least, most) = (values[0], values[values.len() - if late > 16 { 3 } else { 1 }]);
    assert!(
        (low..=low + tenth + late).contains(&least) && (high - tenth..=high + late).contains(&most),
        "{least}..{most}"
    );
}

fn after(plane: (f32, f32), y: f32) -> impl Iterator<Item = Crow> {
    crows(y).map(move |mut crow| {
        assert_eq!(crow.think(plane), 16, "it thinks in its first tick");
        crow
    })
}

#[test]
fn cruising_rule_1_makes_for_a_desired_height_that_is_more_than_20_off() {
    for (y, vy) in [(219.5, 1.0), (220.0, 0.0), (260.0, 0.0), (260.5, -1.0)] {
        assert_eq!(after(FAR, y).next().unwrap().speed(), (-1.0, vy));
    }
}

#[test]
fn cruising_rule_2_picks_a_height_at_birth_and_then_every_15_to_20_seconds() {
    assert_fills(after(FAR, 240.0).map(|crow| crow.desired()), 150..=400, 0);
    assert_fills(
        after(FAR, 240.0).map(|mut crow| crow.until_change(FAR, Crow::desired) - 16),
        15_000..=20_000,
        608,
    );
}

#[test]
fn cruising_rule_3_dodges_a_plane_that_is_within_200_and_behind() {
    for (plane, state) in [
        ((-199.5, 0.0), "avoiding"),
        ((-120.0, 160.0), "cruising"),
        ((-5.5, 99.0), "avoiding"),
        ((-5.0, 0.0), "cruising"),
        ((50.0, 0.0), "cruising"),
    ] {
        assert_eq!(after(plane, 240.0).next().unwrap().mind().state(), state, "{plane:?}");
    }
}

#[test]
fn the_think_timer_is_drawn_once_for_each_stay_in_a_state() {
    assert_fills(after(FAR, 240.0).map(|crow| crow.think_interval()), 300..=600, 16);
    assert_fills(after(CLOSE_BEHIND, 240.0).map(|crow| crow.think_interval()), 200..=400, 16);
    let mut crow = after(FAR, 240.0).next().unwrap();
    let times = [(); 9].map(|()| crow.think(FAR));
    assert_eq!(times.windows(2).map(|pair| pair[1] - pair[0]).collect::<BTreeSet<_>>().len(), 1);
}

#[test]
fn entering_avoiding_sprints_caws_and_picks_a_height() {
    let crow = after(CLOSE_BEHIND, 240.0).next().unwrap();
    assert_eq!(crow.speed(), (-3.0, 0.0));
    assert!(matches!(crow.world.events(), [_, Event::Emitted { name, .. }] if &**name == "caw"));
    assert_fills(after(CLOSE_BEHIND, 240.0).map(|crow| crow.desired()), 100..=400, 0);
}

#[test]
fn avoiding_rule_1_darts_for_a_new_height_every_3_to_5_seconds() {
    let darts = after(CLOSE_BEHIND, 240.5).map(|mut crow| {
        let first = crow.until_change(CLOSE_BEHIND, Crow::desired);
        let (height, vy) = (crow.desired(), crow.speed().1);
        assert_eq!(vy, if height > 240 { 2.0 } else { -2.0 });
        (first - 16, height, crow.until_change(CLOSE_BEHIND, Crow::desired) - first)
    });
    let darts: Vec<_> = darts.collect();
    assert_fills(darts.iter().map(|dart| dart.0), 3000..=5000, 400);
    assert_fills(darts.iter().map(|dart| dart.1), 100..=450, 0);
    assert_fills(darts.iter().map(|dart| dart.2), 3000..=5000, 400);
}

#[test]
fn avoiding_rule_2_eases_off_and_sprints_by_turns() {
    let turns = after(CLOSE_BEHIND, 240.0).map(|mut crow| {
        [-2.0, -3.0, -2.0].map(|vx| {
            let time = crow.until_change(CLOSE_BEHIND, |crow| crow.speed().0);
            assert_eq!(crow.speed().0, vx);
            time
        })
    });
    let turns: Vec<_> = turns.collect();
    assert_fills(turns.iter().map(|times| times[0]), 5000..=7000, 416);
    assert_fills(turns.iter().map(|times| times[1] - times[0]), 5000..=7000, 400);
    assert_fills(turns.iter().map(|times| times[2] - times[1]), 10_000..=13_000, 400);
}

#[test]
fn avoiding_rules_3_and_4_drop_behind_and_calm_down() {
    for (plane, vx, state) in [
        ((-5.0, 0.0), -3.0, "avoiding"),
        ((-4.5, 0.0), -1.0, "avoiding"),
        ((-300.0, 0.0), -3.0, "avoiding"),
        ((-300.5, 0.0), -1.0, "cruising"),
        ((-50.0, 150.0), -3.0, "avoiding"),
        ((-50.0, -150.5), -1.0, "cruising"),
        ((-120.0, 160.0), -3.0, "avoiding"),
    ] {
        let mut crow = after(CLOSE_BEHIND, 240.0).next().unwrap();
        crow.think(plane);
        assert_eq!((crow.speed().0, crow.mind().state()), (vx, state), "{plane:?}");
    }
}

#[test]
fn entering_cruising_lengthens_the_height_timer_and_does_not_restart_it() {
    let waits = after(CLOSE_BEHIND, 240.0).map(|mut crow| {
        while crow.think(CLOSE_BEHIND) < 2000 {}
        crow.think(FAR);
        assert!((304..=608).contains(&crow.think_interval()));
        crow.until_change(FAR, Crow::desired)
    });
    assert_fills(waits, 8000..=13_000, 624);
}

#[test]
fn a_crow_close_ahead_but_far_above_changes_state_at_every_think() {
    let mut crow = crows(100.0).next().unwrap();
    for state in ["avoiding", "cruising"].repeat(5) {
        crow.think((-50.0, -170.0));
        assert_eq!(crow.mind().state(), state);
    }
}
