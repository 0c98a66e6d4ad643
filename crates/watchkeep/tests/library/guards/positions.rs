//! Choosing a position by score.

use watchkeep::{
    AgentDef, AgentId, Grid, Overlay, Relation, Shape, Terrain, Vec2, World, WorldDef,
};

use super::{BOTH, Host, Moves, behavior, distance, refusal, room, warnings};
use crate::support::{center, grid};

const PILLAR: &str =
    "............./............./......##...../......##...../............./.............";

/// It takes the position `here` once it has a target, and then watches that.
fn chooser(table: &str) -> String {
    format!(
        "speed = 5\nbody = {{}}\nsight = {{}}\nsquad = {{}}\ntarget = {{}}\n[positions.here]\n{table}
        [states.only]\nrules = [{{ if = {{ has_target = true }}, enter = 'move' }}]
        [states.move]\non_entry = [{{ take_position = 'here' }}]
        rules = [{{ if = {{ no_way = true }}, enter = 'refused' }}]\n[states.refused]"
    )
}

/// Where an agent at (4, 0) ends up, with a threat at (0, 2).
fn chosen(table: &str, moves: Moves, furnish: impl FnOnce(&mut Host)) -> (Host, Vec2) {
    let mut host = Host::new(PILLAR, moves);
    let id = host.spawn(&chooser(table), 4, 0);
    host.world.add_target(center(0, 2)).unwrap();
    furnish(&mut host);
    host.run(5.0);
    let position = host.agent(id).position();
    (host, position)
}

#[test]
fn each_measure_leads_where_it_should() {
    let cases = [
        ("require = { hidden = true }", (8, 2)),
        ("score = [{ of = 'threat_distance', from = 0, to = 20 }]", (12, 0)),
        ("range = 3\nscore = [{ of = 'threat_distance', from = 0, to = 20 }]", (7, 0)),
        ("require = { threat_distance = { below = 1.2, above = 0.5 } }", (1, 2)),
        ("require = { line_of_fire = true, beside_cover = true }", (8, 1)),
        ("require = { line_of_fire = false, beside_fire = false }", (8, 3)),
        ("require = { flank_angle = { above = 110 } }", (0, 3)),
        ("require = { post_distance = { above = 7.5 } }", (12, 0)),
        ("require = { travel = { above = 7.9 } }", (12, 0)),
        ("require = { travel = { at_least = 8, at_most = 8 } }", (12, 0)),
    ];
    for (table, (x, y)) in cases {
        for moves in BOTH {
            let position = chosen(table, moves, |_| {}).1;
            assert!(distance(position, center(x, y)) < 0.1, "{table}: {position:?}");
        }
    }
}

#[test]
fn light_and_low_walls_are_measured() {
    let (_, lit) = chosen("score = [{ of = 'light', from = 0, to = 1 }]", Moves::Freely, |host| {
        host.world.set_ambient_light(0.0).unwrap();
        host.world.add_lamp(center(4, 5), 1.5).unwrap();
    });
    assert!(distance(lit, center(4, 5)) < 0.1, "{lit:?}");
    let (_, covered) =
        chosen("require = { low_cover = true, line_of_fire = true }", Moves::Freely, |host| {
            host.world.set_terrain(watchkeep::Cell::new(3, 4), Terrain::LOW_WALL).unwrap();
        });
    assert!(distance(covered, center(4, 4)) < 0.1, "{covered:?}");
}

#[test]
fn a_way_that_the_threat_overlooks_scores_less() {
    // Both ends are as far, but the way to the east passes the gap.
    let picture = "........./###.#####/.........";
    let table = "require = { travel = { above = 1.5, below = 2.5 } }\nscore = [{ of = 'exposed_travel', from = 3, to = 0 }]";
    for (from, to) in [(2, 0), (4, 6)] {
        let mut host = Host::new(picture, Moves::Freely);
        let id = host.spawn(&chooser(table), from, 0);
        let target = host.world.add_target(center(3, 2)).unwrap();
        host.world.report_sighting(id, target, 1.0).unwrap();
        host.run(2.0);
        assert_eq!(host.agent(id).cell().x, to);
    }
}

#[test]
fn no_two_get_one_point_and_the_rest_have_no_way() {
    for moves in BOTH {
        let mut host = Host::new("......./..#..../.......", moves);
        let text = chooser("require = { hidden = true, threat_distance = { below = 4.3 } }");
        let ids = [(3, 0), (4, 0), (5, 0), (3, 2), (4, 2)].map(|(x, y)| host.spawn(&text, x, y));
        let target = host.world.add_target(center(0, 1)).unwrap();
        ids.iter().for_each(|&id| host.world.report_sighting(id, target, 1.0).unwrap());
        host.run(4.0);
        let (holders, refused): (Vec<AgentId>, Vec<_>) =
            ids.iter().partition(|&&id| host.agent(id).state() == "move");
        let cells = std::collections::BTreeSet::from_iter(
            holders.iter().map(|&id| host.agent(id).destination()),
        );
        assert!(
            cells.len() == holders.len() && holders.len() == 2 && !refused.is_empty(),
            "{cells:?}"
        );
    }
}

#[test]
fn mates_spread_out_and_an_enemy_s_claim_is_unknown() {
    let text = chooser("require = { mate_distance = { above = 4 } }");
    let mut host = Host::new(&room(14, 3), Moves::Freely);
    let ids = [(5, 1), (6, 1), (7, 1)]
        .map(|(x, y)| host.add(AgentDef::new(&behavior(&text), center(x, y)).with_squad(0)));
    host.world.add_target(center(0, 0)).unwrap();
    host.run(3.0);
    let [a, b, c] = ids.map(|id| host.agent(id).position());
    assert!(
        [(a, b), (b, c), (a, c)].iter().all(|&(one, other)| distance(one, other) > 3.9),
        "{a:?} {b:?} {c:?}"
    );

    let text = chooser("score = [{ of = 'light', from = 0, to = 1 }]");
    let mut host = Host::new(&room(9, 1), Moves::Freely);
    let ids = [(0, 0), (8, 1)]
        .map(|(x, team)| host.add(AgentDef::new(&behavior(&text), center(x, 0)).with_team(team)));
    host.world.set_relation(0, 1, Relation::Hostile).unwrap();
    host.world.set_ambient_light(0.0).unwrap();
    host.world.add_lamp(center(4, 0), 1.0).unwrap();
    host.run(0.1);
    assert_eq!(host.agent(ids[0]).destination(), host.agent(ids[1]).destination());
}

#[test]
fn it_chooses_again_only_with_review() {
    for (review, moves_on) in [("", false), ("review = 300", true)] {
        let mut host = Host::new(&room(12, 1), Moves::Freely);
        let id = host.spawn(
            &chooser(&format!("require = {{ threat_distance = {{ above = 2.5 }} }}\n{review}")),
            4,
            0,
        );
        let target = host.world.add_target(center(2, 0)).unwrap();
        host.run(1.0);
        assert_eq!(host.agent(id).cell().x, 5);
        host.world.set_target_position(target, center(4, 0)).unwrap();
        host.run(2.0);
        assert_eq!(host.agent(id).cell().x, if moves_on { 7 } else { 5 });
    }
}

#[test]
fn a_subdivided_world_and_a_wide_body_get_points_that_fit() {
    for (cells, radius, expected) in [(4, 0.4, center(8, 2)), (1, 0.9, Vec2::new(9.0, 3.0))] {
        let tiles = grid(PILLAR);
        let is_wall =
            |it: watchkeep::Cell| tiles.is_wall(watchkeep::Cell::new(it.x / cells, it.y / cells));
        let fine = Grid::from_walls(13 * cells as u32, 6 * cells as u32, is_wall).unwrap();
        let def =
            WorldDef::new(fine).with_subdivision(cells as u32).with_cell_size(1.0 / cells as f32);
        let mut host = Host::new(PILLAR, Moves::Freely);
        host.world = World::new(def.with_tick_seconds(host.tick_seconds)).unwrap();
        let text = chooser("require = { hidden = true }")
            .replace("body = {}", &format!("body.radius = {radius}"));
        let id = host.add(AgentDef::new(&behavior(&text), Vec2::new(4.0, 1.0)));
        host.world.add_target(center(0, 2)).unwrap();
        (0..120).for_each(|_| host.tick_unchecked());
        assert!(
            distance(host.agent(id).position(), expected) < 0.1,
            "{:?}",
            host.agent(id).position()
        );
    }
}

#[test]
fn a_crowd_is_answered_within_the_budget_and_nobody_starves() {
    let mut host = Host::new(&room(60, 60), Moves::Freely);
    let text = chooser(
        "range = 24\nscore = [{ of = 'hidden' }, { of = 'threat_distance', from = 0, to = 90 }]",
    );
    let ids = Vec::from_iter((0..30).map(|index| host.spawn(&text, 15 + index, 30)));
    host.world.add_target(center(30, 0)).unwrap();
    let answered =
        |host: &Host| ids.iter().filter(|&&id| host.agent(id).destination().is_some()).count();
    for tick in 1..=30 {
        host.tick_unchecked();
        assert!(
            host.world.counters().work < 2 * u64::from(WorldDef::DEFAULT_WORK_BUDGET),
            "{:?}",
            host.world.counters()
        );
        assert!(answered(&host) >= tick && (tick > 1 || answered(&host) < 5));
    }
}

#[test]
fn the_overlay_writes_each_score_and_why_names_the_position() {
    let table =
        "require = { hidden = true }\nscore = [{ of = 'beside_fire', weight = 2.5 }]\nbonus = 0";
    let (host, _) = chosen(table, Moves::Freely, |host| host.world.start_recording());
    let id = host.bodies[0].0;
    let shapes = host.world.shapes(Overlay::Tactics, host.world.bounds(), Some(id));
    let label = |x, y| {
        shapes.iter().find_map(|shape| match shape {
            Shape::Label { at, text, .. } if *at == center(x, y) => Some(text.as_str()),
            _ => None,
        })
    };
    assert_eq!([label(8, 2), label(8, 3), label(8, 0)], [Some("2.5"), Some("0.0"), None]);
    assert!(
        host.why(id).summary.contains("keeping the position \"here\" at (8, 2)"),
        "{}",
        host.why(id).summary
    );
}

#[test]
fn mistakes_are_named() {
    let wrong = |table: &str| refusal(&format!("[states.only]\n[positions.p]\n{table}"));
    assert!(wrong("require = { hiden = true }").contains("did you mean `hidden`"));
    assert!(wrong("require = { hidden = 1 }").contains("true or false"));
    assert!(
        wrong("require = { travel = { above = 3, below = 2 } }").contains("no number is within")
    );
    assert!(wrong("score = [{ of = 'travel' }]").contains("missing field `from`"));
    assert!(wrong("range = 25").contains("from 1 to 24"));
    assert!(
        refusal("[states.only]\non_entry = [{ take_position = 'cover' }]")
            .contains("add [positions.cover]")
    );
    assert_eq!(warnings("[states.only]\n[positions.p]"), ["nothing takes the position \"p\""]);
}

#[test]
fn exposure_counts_every_threat_that_it_has_seen() {
    // The pillar hides (8, 2) from the threat in the west, but not from one in the north.
    let table = "score = [{ of = 'exposure', from = 2, to = 0 }]";
    let alone = chosen(table, Moves::Freely, |_| {}).1;
    let mut host = Host::new(PILLAR, Moves::Freely);
    let id = host.spawn(&chooser(table).replace("target = {}", "memory = {}"), 4, 0);
    let threats = [center(0, 2), center(6, 0)];
    threats.iter().for_each(|&at| _ = host.world.add_target(at).unwrap());
    host.run(4.0);
    let is_seen = |at| threats.map(|threat| host.world.line_of_sight(threat, at).unwrap());
    assert_eq!([alone, host.agent(id).position()].map(is_seen), [[false, true], [false, false]]);
}

#[test]
fn one_who_crouches_by_a_low_wall_neither_sees_nor_is_seen_until_he_leaves_that_state() {
    let mut host = Host::new(&room(8, 1), Moves::Freely);
    host.world.set_terrain(watchkeep::Cell::new(1, 0), Terrain::LOW_WALL).unwrap();
    host.world.set_relation(0, 1, Relation::Hostile).unwrap();
    let text =
        "sight = {}\ntarget = {}\n[states.only]\n[states.ducked]\non_entry = [{ crouch = true }]";
    let ids = [(0, 0), (7, 1)]
        .map(|(x, team)| host.add(AgentDef::new(&behavior(text), center(x, 0)).with_team(team)));
    for (state, is_seen) in [("only", true), ("ducked", false), ("only", true)] {
        host.world.set_agent_state(ids[0], state).unwrap();
        host.run(0.1);
        assert_eq!(ids.map(|id| host.agent(id).target().unwrap().is_in_sight), [is_seen; 2]);
        assert_eq!(host.agent(ids[0]).is_crouching(), !is_seen);
    }
}
